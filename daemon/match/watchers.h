/* Who is watching which match. */
#pragma once

#include "loop/outbox.h"

typedef struct Watchers Watchers;

Watchers *watchers_new(void);
void watchers_free(Watchers *watchers);

/* A lasting watch goes on after the match has ended, since that can be undone. */
void watchers_add(Watchers *watchers, gint64 match_id, Outbox *outbox, gboolean is_lasting);
void watchers_remove(Watchers *watchers, gint64 match_id, Outbox *outbox);
void watchers_remove_all(Watchers *watchers, Outbox *outbox);

gboolean watchers_of_match(const Watchers *watchers, gint64 match_id);

/* What the last of some events is, and so whose watch it ends. */
typedef enum {
    NEWS_CHANGED,
    NEWS_ENDED,
    NEWS_REMOVED,
} News;

/* Sends whole lines to the match's watchers. */
void watchers_tell(Watchers *watchers, gint64 match_id, const GString *events, News news);
