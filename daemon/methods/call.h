/* One request as a method sees it.
 *
 * A method that has to wait returns PENDING, and is run again from its start when it is woken. So
 * it changes nothing before its last wait, and keeps its work in the Call. A step that may wait
 * returns an Outcome too, and goes straight on the next time if it was done. */
#pragma once

#include "params.h"
#include "service.h"

#include "common/failure.h"
#include "rpc/dispatcher.h"

typedef struct {
    /* The connection's. */
    Service *service;
    Outbox *outbox;
    Waker waker;
    MatchSet temporaries;

    /* The request's. */
    const struct Method *method;  /* NULL between requests */
    const json_t *params[PARAMS]; /* of the right types; NULL if absent */
    GString *result;              /* the method appends its JSON here; it is kept between runs */
    gint64 deadline;              /* monotonic: when to let other clients in */
    gboolean is_temporary;        /* about a temporary match, so the store cannot fail it */
    guint times_put_off;

    /* Kept from one run to the next, and released when the request ends. */
    Match *match;      /* the one claimed, */
    Waiter claim;      /* by this */
    Waiter scan;       /* for a scan of the plugins, */
    guint scan_number; /* which is this */
    char *name;        /* of the match, which may be gone before the job is */
    Record *record;
    Position *position;
    Job *job;
    gpointer work; /* anything else */
    GDestroyNotify free_work;
} Call;

/* Drops all that was kept, so that the next run is like the first. */
void call_reset(Call *call);

/* Gives `work` to the call, which frees it when the request ends, however it does. */
gpointer call_keep(Call *call, gpointer work, GDestroyNotify free_work);

/* For a method that has reached the deadline: has it run again after the other clients. */
Outcome call_yield(Call *call);

/* Whether work that may take milliseconds is to wait, since this pass has had its fill of such. A
 * crowd that all ask for some then holds up nobody who does not. */
gboolean call_must_put_off(Call *call);

const char *call_string(const Call *call, Param param);
gint64 call_integer(const Call *call, Param param, gint64 absent);
gboolean call_flag(const Call *call, Param param);

/* Appends `value` (taken over) as the result, and returns DONE. */
Outcome call_return(Call *call, json_t *value);

/* The same with the members of `first` (taken over) and then those of a game's answer. */
Outcome call_return_joined(Call *call, json_t *first, const GString *answer);
