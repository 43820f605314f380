/* `rm`: the store removes the matches, and then they leave memory and their watchers are told. */
#include "filter.h"
#include "lookup.h"
#include "methods.h"

#include "store/removal.h"

enum {
    NAMES_BETWEEN_CLOCKS = 64,
    /* For no more than these, it is quicker to look each up than to go through the registry. */
    FEW_MATCHES = 1000,
};

typedef struct {
    FilterReading reading;
    Removal *removal;
    gsize named;   /* how many of the request's names have been found */
    gint64 listed; /* how many are in the result */
} Removing;

static void removing_free(gpointer data)
{
    Removing *removing = data;

    g_clear_pointer(&removing->removal, removal_free);
    g_free(removing);
}

static gboolean is_time_up(const Call *call, gint64 count)
{
    return count % NAMES_BETWEEN_CLOCKS == 0 && g_get_monotonic_time() >= call->deadline;
}

/* To free them all at the moment that they go would take long. One that stays is loaded again. */
static void unload_early(const char *name, gpointer registry)
{
    Match *match = registry_find(registry, NULL, name);

    if (match && match->claims.length == 0)
        registry_drop(registry, match);
}

static Removal *begin_removal(const Service *service, const Filter *filter)
{
    Removal *removal = removal_new(service->database, filter);

    removal_on_choice(removal, unload_early, service->registry);
    return removal;
}

static Outcome choose_named(Call *call, Removing *removing, GError **error)
{
    const json_t *names = call->params[PARAM_MATCHES];

    if (!removing->removal)
        removing->removal = begin_removal(call->service, NULL);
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
        if (is_time_up(call, (gint64)++removing->named))
            return call_yield(call);
    }
    return DONE;
}

static Outcome choose_filtered(Call *call, Removing *removing, GError **error)
{
    const Outcome outcome = filter_read(call, &removing->reading, error);

    if (outcome == DONE && !removing->removal)
        removing->removal = begin_removal(call->service, &removing->reading.filter);
    return outcome;
}

static gboolean is_removed(const Match *match, gconstpointer removal)
{
    return removal_includes(removal, match->id);
}

/* In the same run as they leave the store, or a move in one might yet be answered. */
static Outcome remove_matches(Call *call, Removal *removal, GError **error)
{
    if (removal_has_happened(removal))
        return DONE;

    const Step step = removal_step(removal, call->deadline, error);
    if (!removal_has_happened(removal))
        return outcome_of_step(call, step);
    if (removal_count(removal) > FEW_MATCHES)
        registry_drop_where(call->service->registry, is_removed, removal);
    return DONE;
}

static void forget_match(Call *call, gint64 id, const char *name)
{
    const Service *service = call->service;
    Match *match = registry_find(service->registry, id < 0 ? &call->temporaries : NULL, name);

    if (match && match->id == id)
        registry_drop(service->registry, match);
    if (watchers_of_match(service->watchers, id)) {
        g_autoptr(GString) event = g_string_new(NULL);

        jsontext_literal(event,
                         "{\"jsonrpc\":\"2.0\",\"method\":\"removed\",\"params\":{\"match\":");
        jsontext_string(event, name);
        jsontext_literal(event, "}}\n");
        watchers_tell(service->watchers, id, event, NEWS_REMOVED);
    }
}

/* At once, since growing may mean copying tens of megabytes. */
static void make_room_for_names(GString *result, const Removal *removal)
{
    const gsize length = result->len;

    g_string_set_size(result, length + removal_names_length(removal) +
                                  removal_count(removal) * strlen("\"\",") + strlen("]}"));
    g_string_truncate(result, length);
}

static Outcome announce(Call *call, Removing *removing)
{
    const gboolean is_few = removal_count(removing->removal) <= FEW_MATCHES;
    const char *name = NULL;
    gint64 id = 0;

    if (removing->listed == 0 && !call_flag(call, PARAM_QUIET))
        make_room_for_names(call->result, removing->removal);
    while (removal_take_next(removing->removal, &id, &name)) {
        forget_match(call, id, name);
        if (!call_flag(call, PARAM_QUIET)) {
            text_append(call->result, ",", removing->listed > 0 ? 1 : 0);
            jsontext_string(call->result, name);
        }
        if (is_time_up(call, ++removing->listed) && !is_few)
            return call_yield(call);
    }
    return DONE;
}

Outcome method_rm(Call *call, GError **error)
{
    const gboolean has_filter =
        call->params[PARAM_GAME] || call->params[PARAM_STATUS] || call->params[PARAM_OLDER_THAN];
    Removing *removing = call->work;

    if (has_filter == (call->params[PARAM_MATCHES] != NULL))
        return fail(error, FAILURE_USAGE, "give either the names of matches, or filters");
    if (!removing) {
        removing = call_keep(call, g_new0(Removing, 1), removing_free);
        jsontext_literal(call->result, "{\"removed\":[");
    }

    Outcome outcome = (has_filter ? choose_filtered : choose_named)(call, removing, error);
    if (outcome == DONE)
        outcome = remove_matches(call, removing->removal, error);
    if (outcome == DONE)
        outcome = announce(call, removing);
    if (outcome == DONE)
        outcome = outcome_of_step(call, removal_step(removing->removal, call->deadline, error));
    if (outcome != DONE)
        return outcome;
    if (call_flag(call, PARAM_QUIET))
        g_string_printf(call->result, "{\"count\":%" G_GINT64_FORMAT "}", removing->listed);
    else
        jsontext_literal(call->result, "]}");
    call->outbox->may_take_result = TRUE;
    return DONE;
}
