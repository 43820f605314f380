/* Beginning a match. */
#include "adding.h"
#include "ask.h"
#include "methods.h"

#include "game/dice.h"

/* A map that its game has refused, while other games are asked whether it is theirs. */
typedef struct {
    GError *error;
    guint next; /* in the catalog */
    char *asked;
} Refusal;

static void refusal_free(gpointer data)
{
    Refusal *refusal = data;

    g_clear_error(&refusal->error);
    g_free(refusal->asked);
    g_free(refusal);
}

/* Only games that come with gamed are asked, so that a typo cannot set off a stranger's bug. */
static gboolean ask_next_game(Call *call, Refusal *refusal)
{
    const GPtrArray *games = catalog_games(call->service->catalog);

    while (refusal->next < games->len) {
        Game *game = games->pdata[refusal->next++];

        if (g_str_equal(game->name, call->record->game) || !catalog_is_bundled(game->path))
            continue;

        g_autoptr(Record) trial = record_new(game->name, 0, 0, NULL, call->record->map);
        g_free(refusal->asked);
        refusal->asked = g_strdup(game->name);
        job_free(call->job);
        ask_start(call, (Job){.game = game, .record = trial, .order.kind = ORDER_BEGIN});
        return TRUE;
    }
    return FALSE;
}

/* No game knows another, so the daemon asks them whose map a refused one is. */
static Outcome name_rightful_game(Call *call, Refusal *refusal, GError **error)
{
    Outcome outcome = ask_wait(call, NULL);

    while (outcome == FAILED && ask_next_game(call, refusal))
        outcome = ask_wait(call, NULL);
    if (outcome == PENDING)
        return PENDING;
    g_propagate_error(error, g_steal_pointer(&refusal->error));
    if (outcome == DONE)
        failure_append(error, "; this is a map for %s, not %s", refusal->asked, call->record->game);
    return FAILED;
}

static Outcome start_game(Call *call, GError **error)
{
    const gboolean is_random = call_flag(call, PARAM_RANDOM);
    const char *map = call_string(call, PARAM_MAP);
    Game *game = lookup_game(call, error);

    if (!game)
        return FAILED;
    if (map && is_random)
        return fail(error, FAILURE_USAGE, "give a map or ask for a random one, not both");
    if (!record_check_map(map, error))
        return FAILED;

    call->record =
        record_new(game->name, 0, call_integer(call, PARAM_SEED, (gint64)dice_random_seed()),
                   (json_t *)call->params[PARAM_OPTIONS], map);
    call->handle = replay_handle_new(game);
    ask_start(call, (Job){.game = game,
                          .handle = call->handle,
                          .record = call->record,
                          .order = {.kind = ORDER_BEGIN, .is_random = is_random}});
    return DONE;
}

Outcome method_new(Call *call, GError **error)
{
    if (call->work)
        return name_rightful_game(call, call->work, error);

    Outcome outcome = call->job ? DONE : start_game(call, error);
    if (outcome == DONE)
        outcome = ask_wait(call, error);
    if (outcome == DONE)
        return adding_finish(call, call->job->answer.record, error);
    if (!call->params[PARAM_MAP] || !g_error_matches(*error, FAILURE, FAILURE_BAD_MAP))
        return outcome;

    Refusal *refusal = call_keep(call, g_new0(Refusal, 1), refusal_free);
    refusal->error = g_steal_pointer(error);
    return name_rightful_game(call, refusal, error);
}
