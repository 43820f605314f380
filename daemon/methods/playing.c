/* Beginning a match, and playing it. */
#include "methods.h"

#include "game/options.h"
#include "game/view.h"

/* No game knows another, so the daemon asks them all whose map a refused one is. */
static void name_rightful_game(const Catalog *catalog, const Record *refused, GError **error)
{
    const GPtrArray *games = catalog_games(catalog);

    for (guint i = 0; i < games->len; i++) {
        const GamedGame *game = games->pdata[i];

        if (g_str_equal(game->name, refused->game))
            continue;

        g_autoptr(Record) trial = record_new(game->name, game->rules, 0, NULL, refused->map);
        g_autoptr(Replay) replay = replay_new(game, trial, NULL);
        if (replay) {
            failure_append(error, "; this is a map for %s, not %s", game->name, refused->game);
            return;
        }
    }
}

static Record *read_beginning(const Call *call, const GamedGame *game, GError **error)
{
    const gboolean is_random = call_flag(call, PARAM_RANDOM);
    const guint64 seed = call_integer(call, PARAM_SEED, (gint64)dice_random_seed());
    const char *map = call_string(call, PARAM_MAP);
    g_autofree char *generated = NULL;

    if (map && is_random) {
        failure_set(error, FAILURE_USAGE, "give a map or ask for a random one, not both");
        return NULL;
    }

    g_autoptr(json_t) options =
        options_resolve(game, call->params[PARAM_OPTIONS],
                        is_random ? OPTIONS_FOR_GENERATOR : OPTIONS_FOR_MATCH, error);
    if (!options)
        return NULL;
    if (is_random) {
        map = generated = host_generate(game, seed, options, error);
        if (!generated)
            return NULL;
    }
    if (!record_check_map(map, error))
        return NULL;

    g_autoptr(json_t) kept = options_for_match(game, options);
    return record_new(game->name, game->rules, seed, kept, map ? map : game->builtin_map);
}

gboolean method_new(Call *call, GError **error)
{
    const Catalog *catalog = call->service->catalog;
    const GamedGame *game = catalog_find(catalog, call_string(call, PARAM_GAME), error);
    g_autoptr(Record) beginning = game ? read_beginning(call, game, error) : NULL;

    if (!beginning)
        return FALSE;

    Replay *replay = replay_new(game, beginning, error);
    if (!replay && call->params[PARAM_MAP] && g_error_matches(*error, FAILURE, FAILURE_BAD_MAP))
        name_rightful_game(catalog, beginning, error);
    return replay && call_add_match(call, replay, error);
}

gboolean method_move(Call *call, GError **error)
{
    Match *match = call_playable_match(call, error);

    if (!match)
        return FALSE;

    const Progress before = match->record->progress;
    const gint64 at_turn = call_integer(call, PARAM_AT_TURN, before.turn);
    if (at_turn != before.turn)
        return fail(error, FAILURE_WRONG_TURN,
                    "the match is at turn %u, not %" G_GINT64_FORMAT "; nothing was played",
                    before.turn, at_turn);

    /* A move is stored only once its view is built, so one that breaks the plugin never is. */
    if (replay_move(match->replay, call_string(call, PARAM_MOVE), error) &&
        view_write(call->result, match->replay, match->name, GAMED_DRAW_BRIEF, error)) {
        commit_change(call->service->commit, match, call->result);
        return TRUE;
    }
    if (g_error_matches(*error, FAILURE, FAILURE_PLUGIN_FAULT)) {
        record_rewind(match->record, before);
        g_clear_pointer(&match->replay, replay_free);
    }
    return FALSE;
}

gboolean method_show(Call *call, GError **error)
{
    const Match *match = call_playable_match(call, error);

    return match && view_write(call->result, match->replay, match->name, GAMED_DRAW_FULL, error);
}

gboolean method_watch(Call *call, GError **error)
{
    const Match *match = call_playable_match(call, error);

    if (!match || !view_write(call->result, match->replay, match->name, GAMED_DRAW_FULL, error))
        return FALSE;
    if (match->record->progress.status == STATUS_PLAYING)
        watchers_add(call->service->watchers, match->id, call->outbox);
    return TRUE;
}

static gboolean start_solver(Call *call, GError **error)
{
    const json_t *time = call->params[PARAM_TIME];
    const Match *match = call_match(call, error);
    g_autoptr(Replay) replay =
        match ? call_replay_match(call, match, match->record->progress.turn, error) : NULL;

    if (!replay)
        return FALSE;
    if (!replay->game->solve)
        return fail(error, FAILURE_UNSUPPORTED, "%s has no solver", replay->game->name);
    if (!replay_check_playing(replay, error))
        return FALSE;
    call->job = solver_start(call->service->solver, g_steal_pointer(&replay),
                             time ? json_number_value(time) : DEFAULT_SOLVE_SECONDS,
                             call->outbox->wake, call->outbox->wake_data);
    return TRUE;
}

gboolean method_solve(Call *call, GError **error)
{
    if (!call->job && !start_solver(call, error))
        return FALSE;

    const SolveResult *result = solve_job_result(call->job);
    if (!result->is_done)
        return fail(error, FAILURE_UNFINISHED, "solving");
    if (result->error) {
        g_propagate_error(error, g_error_copy(result->error));
        return FALSE;
    }
    jsontext_literal(call->result, "{\"moves\":");
    jsontext_lines(call->result, result->moves);
    /* The daemon never sets a locale, so the decimal point is a point. */
    g_string_append_printf(call->result,
                           ",\"win_probability\":%.15g,\"expected_score\":%.15g,\"proven\":%s}",
                           result->solution.win_probability, result->solution.expected_score,
                           result->solution.proven ? "true" : "false");
    return TRUE;
}
