#include "verify.h"

#include "samemap.h"

#include "common/failure.h"

static gboolean check_options(const Replay *replay, const json_t *resolved, GError **error)
{
    g_autoptr(json_t) assigned = options_for_match(replay->game, resolved);

    for (const GamedOption *option = replay->game->options; option->name; option++) {
        const char *played = jsontext_get_string(replay->host.options, option->name);
        const char *wanted = jsontext_get_string(assigned, option->name);

        if (g_strcmp0(played, wanted) != 0)
            return fail(error, FAILURE_BAD_EXPORT,
                        "its option %s is %s, not %s; --set says which options were assigned",
                        option->name, played ? played : "unset", wanted ? wanted : "unset");
    }
    return TRUE;
}

gboolean verify_assignment(const Replay *replay, const Order *order, GError **error)
{
    const Record *record = order->record;
    g_autoptr(json_t) options =
        options_resolve(replay->game, order->options,
                        order->is_random ? OPTIONS_FOR_GENERATOR : OPTIONS_FOR_MATCH, error);

    if (!options || !check_options(replay, options, error))
        return FALSE;
    if (order->seed >= 0 && (guint64)order->seed != record->seed)
        return fail(error, FAILURE_BAD_EXPORT,
                    "its seed is %" G_GUINT64_FORMAT ", not the assigned %" G_GINT64_FORMAT,
                    record->seed, order->seed);
    if (!order->is_random)
        return !order->text || is_same_map(&replay->host, record, order->text) ||
               fail(error, FAILURE_BAD_EXPORT, "its map is not the assigned one");

    g_autofree char *generated = host_generate(replay->game, record->seed, options, error);
    return generated &&
           (is_same_map(&replay->host, record, generated) ||
            fail(error, FAILURE_BAD_EXPORT, "its map is not the one that its seed generates"));
}
