/* The changes of one pass of the main loop, and the replies and events that wait for them. They
 * are stored together, or fail together. Nothing may be sent to a client, and no client freed,
 * while a commit is pending. */
#pragma once

#include "registry.h"
#include "store/database.h"
#include "watchers.h"

typedef struct Commit Commit;

Commit *commit_new(Database *database, Registry *registry, Watchers *watchers);
void commit_free(Commit *commit);

/* A stored match, just added to the registry. */
void commit_add(Commit *commit, Match *match);

/* The match's record has changed, by `move` or else (NULL) by an undo. The view is for its
 * watchers, and is as a game gave it. */
void commit_change(Commit *commit, Match *match, const char *move, const GString *view);

/* The same for a change that watchers cannot see. */
void commit_touch(Commit *commit, Match *match);

/* The end of the outbox, from `start`, is a reply's `result` or `error` member that is true only
 * if the pending changes are stored. Does nothing if there are none. */
void commit_hold_reply(Commit *commit, Outbox *outbox, gsize start);

/* Whether any change or event waits. */
gboolean commit_is_pending(const Commit *commit);

/* Whether the latest reply that waits is in that outbox. */
gboolean commit_last_held_for(const Commit *commit, const Outbox *outbox);

/* Stores what is pending. Matches may leave memory here, so call it only between requests. */
void commit_finish(Commit *commit);
