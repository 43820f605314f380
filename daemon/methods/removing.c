/* `rm`: as the store removes the matches, they leave memory and their watchers are told. */
#include "filter.h"
#include "lookup.h"
#include "methods.h"

#include "store/removal.h"

enum {
    NAMES_BETWEEN_CLOCKS = 64,
};

typedef struct {
    Call *call;
    FilterReading reading;
    Removal *removal;
    gsize named;  /* how many of the request's names have been found */
    gint64 count; /* how many matches are gone */
    gboolean is_quiet;
    gboolean has_failed;
} Removing;

/* In the same run as it leaves the store, or a move in it might yet be answered. */
static void forget_match(gint64 id, const char *name, gpointer data)
{
    Removing *removing = data;
    Call *call = removing->call;
    const Service *service = call->service;
    Match *match = registry_find(service->registry, id < 0 ? &call->temporaries : NULL, name);

    if (match)
        registry_drop(service->registry, match);
    else if (id < 0)
        return; /* it was named twice */
    if (watchers_of_match(service->watchers, id)) {
        g_autoptr(GString) event = g_string_new(NULL);

        jsontext_literal(event,
                         "{\"jsonrpc\":\"2.0\",\"method\":\"removed\",\"params\":{\"match\":");
        jsontext_string(event, name);
        jsontext_literal(event, "}}\n");
        watchers_tell(service->watchers, id, event, NEWS_REMOVED);
    }
    if (!removing->is_quiet) {
        text_append(call->result, ",", removing->count > 0 ? 1 : 0);
        jsontext_string(call->result, name);
    }
    removing->count++;
}

static void begin_removal(Removing *removing, const Filter *filter)
{
    Service *service = removing->call->service;

    removing->removal = removal_new(service->database, filter, forget_match, removing);
    service->removals = g_slist_prepend(service->removals, removing->removal);
}

/* One that is half done is finished, even if its client is dropped or the daemon is stopping. */
static void removing_free(gpointer data)
{
    Removing *removing = data;
    Service *service = removing->call->service;

    removing->is_quiet = TRUE;
    while (removing->removal && removal_is_half_done(removing->removal) && !removing->has_failed)
        removing->has_failed = removal_step(removing->removal, G_MAXINT64, NULL) == STEP_FAILED;
    service->removals = g_slist_remove(service->removals, removing->removal);
    g_clear_pointer(&removing->removal, removal_free);
    g_free(removing);
}

static Outcome choose_named(Call *call, Removing *removing, GError **error)
{
    const json_t *names = call->params[PARAM_MATCHES];

    if (!removing->removal)
        begin_removal(removing, NULL);
    while (removing->named < json_array_size(names)) {
        const char *name = json_string_value(json_array_get(names, removing->named));

        if (!name)
            return fail(error, FAILURE_USAGE, "'matches' must be an array of names");

        const Match *match = lookup_loaded(call, name);
        const gint64 id = match ? match->id : store_find(call->service->database, name);
        if (id == 0) {
            lookup_no_such_match(call, name, error);
            failure_append(error, "; nothing was removed");
            return FAILED;
        }
        removal_add(removing->removal, id, name);
        if (++removing->named % NAMES_BETWEEN_CLOCKS == 0 &&
            g_get_monotonic_time() >= loop_deadline())
            return call_defer(call);
    }
    return DONE;
}

static Outcome choose_filtered(Call *call, Removing *removing, GError **error)
{
    const Outcome outcome = filter_read(call, &removing->reading, error);

    if (outcome == DONE && !removing->removal)
        begin_removal(removing, &removing->reading.filter);
    return outcome;
}

Outcome method_rm(Call *call, GError **error)
{
    const gboolean has_filter =
        call->params[PARAM_GAME] || call->params[PARAM_STATUS] || call->params[PARAM_OLDER_THAN];
    Removing *removing = call->work;

    if (has_filter == (call->params[PARAM_MATCHES] != NULL))
        return fail(error, FAILURE_USAGE, "give either the names of matches, or filters");
    if (!removing) {
        removing = call_keep(call, g_new(Removing, 1), removing_free);
        *removing = (Removing){.call = call, .is_quiet = call_flag(call, PARAM_QUIET)};
        jsontext_literal(call->result, "{\"removed\":[");
    }

    Outcome outcome = (has_filter ? choose_filtered : choose_named)(call, removing, error);
    if (outcome == DONE)
        outcome = outcome_of_step(call, removal_step(removing->removal, loop_deadline(), error));
    removing->has_failed = outcome == FAILED;
    if (outcome != PENDING && call->service->file && !database_is_pending(call->service->database))
        storefile_shrink(call->service->file);
    if (outcome != DONE)
        return outcome;
    if (removing->is_quiet)
        g_string_printf(call->result, "{\"count\":%" G_GINT64_FORMAT "}", removing->count);
    else
        jsontext_literal(call->result, "]}");
    return DONE;
}
