/* A match's past, which every game has without any code of its own. */
#include "methods.h"

#include "game/options.h"
#include "game/view.h"
#include "match/export.h"

gboolean method_log(Call *call, GError **error)
{
    const Match *match = call_match(call, error);

    if (match)
        jsontext_lines(call->result, match->record->moves);
    return match != NULL;
}

gboolean method_undo(Call *call, GError **error)
{
    Match *match = call_match(call, error);
    const gint64 count = call_integer(call, PARAM_COUNT, 1);

    if (!match)
        return FALSE;

    const guint turn = match->record->progress.turn;
    if (count > turn)
        return fail(error, FAILURE_NO_SUCH_TURN,
                    "cannot take back %" G_GINT64_FORMAT " move%s: the match is at turn %u", count,
                    count == 1 ? "" : "s", turn);

    g_autoptr(Replay) replay = call_replay_match(call, match, turn - count, error);
    if (!replay || !view_write(call->result, replay, match->name, GAMED_DRAW_FULL, error))
        return FALSE;
    registry_set_replay(call->service->registry, match, g_steal_pointer(&replay));
    commit_change(call->service->commit, match, call->result);
    return TRUE;
}

gboolean method_fork(Call *call, GError **error)
{
    const Match *match = call_match(call, error);

    if (!match)
        return FALSE;

    const guint last = match->record->progress.turn;
    const gint64 turn = call_integer(call, PARAM_TURN, last);
    if (turn > last)
        return fail(error, FAILURE_NO_SUCH_TURN,
                    "cannot fork at turn %" G_GINT64_FORMAT ": the match is at turn %u", turn,
                    last);

    Replay *replay = call_replay_match(call, match, turn, error);
    return replay && call_add_match(call, replay, error);
}

gboolean method_export(Call *call, GError **error)
{
    const Match *match = call_match(call, error);

    if (match)
        export_write(call->result, match->record);
    return match != NULL;
}

/* Whether an error from replaying an export is the document's fault rather than the daemon's. */
static gboolean is_fault_of_export(const GError *error, const GamedGame *game, const Record *record)
{
    if (error->code == FAILURE_CANNOT_REPLAY)
        return record->rules == game->rules;
    return error->code != FAILURE_UNFINISHED && error->code != FAILURE_LIMIT &&
           error->code != FAILURE_PLUGIN_FAULT;
}

static Replay *replay_export(Call *call, GError **error)
{
    if (!call->source)
        call->source = export_read(call->params[PARAM_EXPORT], error);

    Record *record = call->source;
    const GamedGame *game =
        record ? catalog_find(call->service->catalog, record->game, error) : NULL;
    if (!game)
        return NULL;

    Replay *replay = call_replay(call, game, record, record->progress.turn, error);
    if (!replay) {
        if (is_fault_of_export(*error, game, record))
            failure_recast(error, FAILURE_BAD_EXPORT, "%s",
                           (*error)->code == FAILURE_BAD_MAP ? "its map: " : "");
        return NULL;
    }

    /* The match keeps its options as `new` would have: tidied, and with the defaults. */
    json_decref(replay->record->options);
    replay->record->options = json_deep_copy(replay->host.options);
    return replay;
}

gboolean method_import(Call *call, GError **error)
{
    Replay *replay = replay_export(call, error);

    return replay && call_add_match(call, replay, error);
}

/* If the game reads maps by lines, it does not matter how either file was saved. */
static gboolean is_same_map(const Replay *replay, const char *assigned)
{
    if (!replay->host.read_lines)
        return g_strcmp0(replay->record->map, assigned) == 0;

    g_autoptr(MapLines) played = map_lines_read(replay->record->map, replay->host.is_data);
    g_autoptr(MapLines) wanted = map_lines_read(assigned, replay->host.is_data);
    return map_lines_equal(played, wanted);
}

static gboolean check_options(const Call *call, const Replay *replay, GError **error)
{
    g_autoptr(json_t) assigned =
        options_resolve(replay->game, call->params[PARAM_OPTIONS], OPTIONS_FOR_MATCH, error);

    if (!assigned)
        return FALSE;
    for (const GamedOption *option = replay->game->options; option->name; option++) {
        const char *played = jsontext_get_string(replay->record->options, option->name);
        const char *wanted = jsontext_get_string(assigned, option->name);

        if (g_strcmp0(played, wanted) != 0)
            return fail(error, FAILURE_BAD_EXPORT,
                        "its option %s is %s, not %s; --set says which options were assigned",
                        option->name, played ? played : "unset", wanted ? wanted : "unset");
    }
    return TRUE;
}

gboolean method_verify(Call *call, GError **error)
{
    const char *map = call_string(call, PARAM_MAP);
    g_autoptr(Replay) replay = record_check_map(map, error) ? replay_export(call, error) : NULL;

    if (!replay || !check_options(call, replay, error))
        return FALSE;

    const Record *record = replay->record;
    const guint64 seed = call_integer(call, PARAM_SEED, (gint64)record->seed);
    if (seed != record->seed)
        return fail(error, FAILURE_BAD_EXPORT,
                    "its seed is %" G_GUINT64_FORMAT ", not the assigned %" G_GUINT64_FORMAT,
                    record->seed, seed);
    if (map && !is_same_map(replay, map))
        return fail(error, FAILURE_BAD_EXPORT, "its map is not the assigned one");
    return call_return(call, json_pack("{ss ss sI sI}", "game", record->game, "status",
                                       status_names[record->progress.status], "score",
                                       (json_int_t)record->progress.score, "turn",
                                       (json_int_t)record->progress.turn));
}
