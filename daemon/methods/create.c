/* Making a match: from a map, from another match, or from an export. */
#include "call.h"
#include "methods.h"

#include "game/dice.h"
#include "match/export.h"
#include "store/store.h"

#include <string.h>

/* Naming and keeping */

enum {
    LONGEST_MATCH_NAME = 64,
};

static gboolean is_taken(const Call *call, const char *name)
{
    return registry_find(call->service->registry, &call->temporaries, name) ||
           (!call->is_temporary && store_find(call->service->database, name) != 0);
}

static gboolean check_name(const Call *call, const char *name, GError **error)
{
    if (!g_ascii_isalnum(name[0]) || name[strspn(name, STORE_NAME_CHARACTERS)] != '\0' ||
        strlen(name) > LONGEST_MATCH_NAME)
        return fail(error, FAILURE_USAGE,
                    "'%s' cannot name a match: use 1 to 64 of A-Z a-z 0-9 . _ -, starting with a "
                    "letter or a digit",
                    name);
    if (is_taken(call, name))
        return fail(error, FAILURE_NAME_TAKEN,
                    "there is already a match '%s'; choose another name, or remove that one", name);
    return TRUE;
}

/* A default name holds the id, so it is never used twice. */
static char *choose_name(const Call *call, const char *game, gint64 *id, GError **error)
{
    Service *service = call->service;
    const char *given = call_string(call, PARAM_NAME);

    *id = call->is_temporary ? registry_next_temporary_id(service->registry)
                             : store_next_id(service->database);
    if (given)
        return check_name(call, given, error) ? g_strdup(given) : NULL;
    for (;;) {
        g_autofree char *name = g_strdup_printf("%s-%s%" G_GINT64_FORMAT, game,
                                                call->is_temporary ? "temporary-" : "", ABS(*id));

        if (!is_taken(call, name))
            return g_steal_pointer(&name);
        *id = call->is_temporary ? registry_next_temporary_id(service->registry) : *id + 1;
    }
}

/* Makes a match of `record`, as `name`, `use` and `temporary` say, and shows it. The call's job has
 * shown its last turn, in the call's replay. */
static Outcome keep_match(Call *call, Record *record, GError **error)
{
    const Answer *answer = &call->job->answer;
    Service *service = call->service;
    gint64 id = 0;

    if (call->params[PARAM_TEMPORARY])
        call->is_temporary = call_flag(call, PARAM_TEMPORARY);
    if (call->is_temporary && call_flag(call, PARAM_USE))
        return fail(error, FAILURE_USAGE, "a temporary match cannot be the current one");

    g_autofree char *name = choose_name(call, record->game, &id, error);
    if (!name || (!call->is_temporary && !database_check(service->database, error)))
        return FAILED;

    answer_note_outcome(answer, record);
    Match *match = registry_add(service->registry, call->is_temporary ? &call->temporaries : NULL,
                                id, name, record);
    if (!call->handle->game->is_retired)
        match->handle = g_steal_pointer(&call->handle);
    registry_touch(service->registry, match);
    if (!call->is_temporary)
        commit_add(service->commit, match);
    if (call_flag(call, PARAM_USE))
        store_set_current(service->database, id);
    return call_return_view(call, name);
}

/* New */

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

        g_autoptr(Record) trial = record_new(game->name, 0, 0, NULL, call_string(call, PARAM_MAP));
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
    if (outcome == DONE && call->params[PARAM_EXPORT])
        return fail(error, FAILURE_BAD_EXPORT,
                    "it is a match of %s, but the assigned map is for %s", call->record->game,
                    refusal->asked);
    g_propagate_error(error, g_steal_pointer(&refusal->error));
    if (outcome == DONE)
        failure_append(error, "; this is a map for %s, not %s", refusal->asked, call->record->game);
    return FAILED;
}

/* Passes on an outcome that is not DONE. If the request's map was refused, it asks whose it is. */
static Outcome explain_refused_map(Call *call, Outcome outcome, GError **error)
{
    if (!call->params[PARAM_MAP] || !g_error_matches(*error, FAILURE, FAILURE_BAD_MAP))
        return outcome;

    Refusal *refusal = call_keep(call, g_new0(Refusal, 1), refusal_free);
    refusal->error = g_steal_pointer(error);
    return name_rightful_game(call, refusal, error);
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
        return keep_match(call, call->job->answer.record, error);
    return explain_refused_map(call, outcome, error);
}

/* Fork */

Outcome method_fork(Call *call, GError **error)
{
    Outcome outcome =
        call->job ? DONE : ask_about_turn(call, "fork at", (Order){.kind = ORDER_SHOW}, error);

    if (outcome == DONE)
        outcome = ask_wait_for_match(call, error);
    if (outcome != DONE)
        return outcome;

    g_autoptr(Record) record = record_new_cut(call->record, call->job->turn);

    /* The end of a match shows all that was hidden. */
    if (call->record->progress.status != STATUS_PLAYING)
        record_add_aid(record);
    return keep_match(call, record, error);
}

/* Import, and verify, which is an import that keeps nothing */

/* Whether a failure to replay an export is the document's fault rather than the daemon's. */
static gboolean is_fault_of_export(const Job *job)
{
    const Answer *answer = &job->answer;

    if (answer->error->code == FAILURE_CANNOT_REPLAY)
        return job->record->rules == jsontext_get_integer(job->game->rules, "rules");
    return answer->is_early && answer->error->code != FAILURE_LIMIT &&
           answer->error->code != FAILURE_PLUGIN_FAULT;
}

/* Frees the parsed moves, since many imports that wait for a worker would exceed the limit on
 * clients' memory. */
static Record *take_export(Call *call, GError **error)
{
    json_t *moves = json_object_get(call->params[PARAM_EXPORT], "moves");
    Record *record = export_read(call->params[PARAM_EXPORT], error);

    call->message_bytes -= MIN(call->message_bytes, json_array_size(moves) * BYTES_PER_JSON_VALUE);
    json_array_clear(moves);
    return record;
}

static Outcome replay_export(Call *call, Order order, GError **error)
{
    if (!call->job) {
        call->record = take_export(call, error);

        Game *game =
            call->record ? catalog_find(call->service->catalog, call->record->game, error) : NULL;
        if (!game)
            return FAILED;
        call->handle = replay_handle_new(game);
        ask_start(call, (Job){.game = game,
                              .handle = call->handle,
                              .record = call->record,
                              .turn = call->record->progress.turn,
                              .order = order});
    }

    const Outcome outcome = ask_wait(call, error);
    if (outcome == FAILED && is_fault_of_export(call->job))
        failure_recast(error, FAILURE_BAD_EXPORT, "%s",
                       (*error)->code == FAILURE_BAD_MAP ? "its map: " : "");
    return outcome;
}

Outcome method_import(Call *call, GError **error)
{
    const Outcome outcome = replay_export(call, (Order){.kind = ORDER_IMPORT}, error);

    if (outcome != DONE)
        return outcome;
    call->job->answer.record->aids = call->record->aids;
    return keep_match(call, call->job->answer.record, error);
}

Outcome method_verify(Call *call, GError **error)
{
    const Order order = {.kind = ORDER_VERIFY,
                         .text = call_string(call, PARAM_MAP),
                         .options = call->params[PARAM_OPTIONS],
                         .is_random = call_flag(call, PARAM_RANDOM),
                         .seed = call_integer(call, PARAM_SEED, -1)};

    if (call->work)
        return name_rightful_game(call, call->work, error);
    if (order.text && order.is_random)
        return fail(error, FAILURE_USAGE, "give a map or ask for a random one, not both");

    const Outcome outcome =
        record_check_map(order.text, error) ? replay_export(call, order, error) : FAILED;
    if (outcome != DONE)
        return explain_refused_map(call, outcome, error);

    const Progress *progress = &call->record->progress;
    return call_return(call,
                       json_pack("{ss ss sI sI}", "game", call->record->game, "status",
                                 status_names[progress->status], "score",
                                 (json_int_t)progress->score, "turn", (json_int_t)progress->turn));
}
