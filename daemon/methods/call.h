/* One client's request as a method sees it. A client has one Call, and one request at a time.
 *
 * A method that has to wait returns PENDING, and is run again from its start when the client's task
 * is woken, which may be needlessly. So it changes nothing before its last wait, and keeps its work
 * in the Call. A step that may wait returns an Outcome too, and goes straight on the next time if
 * it was done. */
#pragma once

#include "request.h"
#include "service.h"

#include "common/failure.h"
#include "common/linebuffer.h"

/* FAILED is FALSE and DONE is TRUE, so `return fail(...)` and `return a && b` are outcomes. */
typedef enum {
    FAILED, /* and the error is set */
    DONE,   /* and the result is written */
    PENDING,
} Outcome;

typedef struct {
    /* The client's. */
    Service *service;
    Task task;
    LineBuffer input;
    Outbox outbox;
    MatchSet temporaries;
    gboolean is_gone; /* nobody will read the replies; what it sent is still carried out */

    /* The message's, which is one request or an array of them. */
    gboolean has_message;
    char plain_line[LONGEST_PLAIN_LINE]; /* the message, if it is short and plain; */
    json_t *message;                     /* or else parsed, */
    gsize message_bytes;                 /* into about this much memory */
    gsize next;                          /* in an array, the request to answer */

    /* The request's. */
    Request request;
    const struct Method *method;  /* NULL between requests */
    const json_t *params[PARAMS]; /* of the right types; NULL if absent */
    GString *result;              /* the method appends its JSON here; it is kept while it waits */
    gboolean is_temporary;        /* about a temporary match, so the store cannot fail it */
    gboolean awaits_commit;       /* it has let one pass go by, to see only what is stored */

    /* Kept while it waits, and released when the request ends. */
    Match *match; /* the one claimed, */
    Claim claim;  /* by this */
    guint scan;   /* the number of the scan of the plugins that it waits for, or 0 */
    Record *record;
    ReplayHandle *handle;
    Job *job;
    gpointer work; /* anything else */
    GDestroyNotify free_work;

    /* The jobs that have been started for the requests after this one, which are about the claimed
     * match. The claim lasts until they are used up. */
    GQueue ahead;
} Call;

/* Drops all that was kept, so that the method begins afresh. */
void call_reset(Call *call);

/* Goes on to the next request, which gets the job that was started for it, if that still holds. */
void call_advance(Call *call, gboolean has_failed);

/* Gives `work` to the call, which frees it when the request ends, however it does. */
gpointer call_keep(Call *call, gpointer work, GDestroyNotify free_work);

/* Has the method run again when the loop has time for it. */
static inline Outcome call_defer(Call *call)
{
    task_defer(&call->task);
    return PENDING;
}

/* A step of the store's as a method's outcome. */
Outcome outcome_of_step(Call *call, Step step);

const char *call_string(const Call *call, Param param);
gint64 call_integer(const Call *call, Param param, gint64 absent);
gboolean call_flag(const Call *call, Param param);

/* Appends `value` (taken over) as the result, and returns DONE. */
Outcome call_return(Call *call, json_t *value);

/* The same with the fields of `first` (taken over; may be NULL), and then those of the job's
 * answer. */
Outcome call_return_answer(Call *call, json_t *first);

/* The same with the view that the job has answered, as that of the match `name`. */
Outcome call_return_view(Call *call, const char *name);

/* The steps that methods share: finding the match or the game that a request is about, putting an
 * order to that game as `call->job`, and waiting for the answer. */

/* A match that is in memory; the connection's temporary ones hide stored ones of their name. */
Match *lookup_loaded(const Call *call, const char *name);

/* The same, but loaded if need be. */
Match *lookup_named(const Call *call, const char *name, GError **error);

/* Sets the error for a name that the store lacks, and returns FALSE. */
gboolean lookup_no_such_match(const Call *call, const char *name, GError **error);

/* The request's match, loaded if need be. It is good until the method returns. */
Match *lookup_match(Call *call, GError **error);

/* Waits to have the request's match to itself, as `call->match`. */
Outcome lookup_claim_match(Call *call, GError **error);

Game *lookup_game(const Call *call, GError **error);
Game *lookup_game_of(const Call *call, const Match *match, GError **error);

void ask_start(Call *call, Job request);

/* The job's outcome so far. */
Outcome ask_wait(const Call *call, GError **error);

/* The same for a job about a match, which explains a failure to replay it. */
Outcome ask_wait_for_match(const Call *call, GError **error);

/* An order about a match at any turn, which leaves the match alone. The call keeps its record,
 * and `handle` (may be NULL). */
void ask_aside(Call *call, const Match *match, Game *game, ReplayHandle *handle, guint turn,
               Order order);

/* Starts an order about the request's match at its `turn`, or else at its last. `verb` is for the
 * error if there is no such turn. */
Outcome ask_about_turn(Call *call, const char *verb, Order order, GError **error);
