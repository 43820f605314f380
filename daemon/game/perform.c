#include "perform.h"

#include "advice.h"
#include "plugin.h"
#include "replay.h"
#include "verify.h"

#include "common/failure.h"

#include <malloc.h>
#include <string.h>

/* Orders that need no match */

static char *generate(const GamedGame *game, const Record *record, json_t **kept, GError **error)
{
    g_autoptr(json_t) options =
        options_resolve(game, record->options, OPTIONS_FOR_GENERATOR, error);

    if (options && kept)
        *kept = options_for_match(game, options);
    return options ? host_generate(game, record->seed, options, error) : NULL;
}

static void write_generated(const GamedGame *game, const Order *order, Answer *answer)
{
    g_autofree char *map = generate(game, order->record, NULL, &answer->error);

    if (!map)
        return;
    jsontext_literal(answer->fields, "\"map\":");
    jsontext_string(answer->fields, map);
}

static void write_description(const GamedGame *game, Answer *answer)
{
    g_autoptr(json_t) rules = descriptor_describe(game);

    jsontext_fields(answer->fields, rules);
}

static void write_weight(Answer *answer)
{
    gsize bytes = 0;

#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    bytes = heap.uordblks + heap.hblkhd;
#endif
    g_string_append_printf(answer->fields, "\"bytes\":%zu", bytes);
}

/* The way to the turn in question */

/* What a new match keeps: its map, whatever that came from, and its options with the defaults. */
static Record *settle_beginning(const GamedGame *game, const Order *order, GError **error)
{
    const Record *asked = order->record;
    g_autoptr(json_t) options = NULL;
    g_autofree char *generated = NULL;

    if (order->is_random)
        generated = generate(game, asked, &options, error);
    else
        options = options_resolve(game, asked->options, OPTIONS_FOR_MATCH, error);

    const char *map = order->is_random ? generated : asked->map;
    if (*error || !record_check_map(map, error))
        return NULL;
    return record_new(game->name, game->rules, asked->seed, options, map ? map : game->builtin_map);
}

static Replay *begin(const GamedGame *game, const Order *order, Answer *answer)
{
    const Record *record = order->record;
    const gboolean is_export = order->kind == ORDER_IMPORT || order->kind == ORDER_VERIFY;

    if (order->kind == ORDER_BEGIN)
        record = answer->record = settle_beginning(game, order, &answer->error);
    if (!record)
        return NULL;

    Replay *replay =
        replay_new(game, record, is_export ? OPTIONS_FOR_MATCH : OPTIONS_AS_STORED, &answer->error);
    if (replay && order->kind == ORDER_IMPORT)
        answer->record =
            record_new(game->name, record->rules, record->seed, replay->host.options, record->map);
    return replay;
}

static gboolean follow_moves(Replay *replay, const Order *order, Answer *answer)
{
    for (gsize done = 0; done < order->length;) {
        const char *line = order->moves + done;
        g_autofree char *move = g_strndup(line, strcspn(line, "\n"));
        const guint turn = replay->progress.turn;

        callback_activity()->turn = turn;
        if (order->kind == ORDER_REVIEW && turn >= order->first_turn
                ? !advice_review_move(answer->fields, replay, move, &answer->error)
                : !replay_move(replay, move, &answer->error)) {
            g_prefix_error(&answer->error, "move %u: ", turn + 1);
            return FALSE;
        }
        if (answer->record)
            record_add_move(answer->record, replay->last_move);
        done += strlen(move) + 1;
    }
    return TRUE;
}

static gboolean check_claim(const Replay *replay, const Order *order, GError **error)
{
    const Progress *found = &replay->progress;

    if (order->has_claim &&
        (found->status != order->claimed_status || found->score != order->claimed_score))
        return fail(error, FAILURE_CANNOT_REPLAY,
                    "its result is recorded as %s with score %" G_GINT64_FORMAT
                    ", but its moves give %s with score %" G_GINT64_FORMAT,
                    status_names[order->claimed_status], order->claimed_score,
                    status_names[found->status], found->score);
    return TRUE;
}

/* The order itself */

static gboolean act(Replay *replay, const Order *order, Answer *answer, GError **error)
{
    switch (order->kind) {
    case ORDER_MOVE:
        if (!replay_move(replay, order->text, error))
            return FALSE;
        answer->move = g_strdup(replay->last_move);
        return view_write(answer->fields, replay,
                          order->detail == VIEW_BOTH ? VIEW_BOTH : VIEW_BRIEF, error);
    case ORDER_SCENE:
        return view_write(answer->fields, replay, VIEW_FULL, error) &&
               view_write_scene(answer->fields, replay, order->is_whole, error);
    case ORDER_VERIFY:
        return verify_assignment(replay, order, error);
    case ORDER_SOLVE:
        return advice_solve(answer->fields, replay, order->seconds, error);
    case ORDER_HINT:
        return advice_hint(answer->fields, replay, error);
    case ORDER_RATE:
        return advice_rate(answer->fields, replay, order->text, error);
    case ORDER_REVIEW:
        return advice_end_review(answer->fields, replay, error);
    default:
        return view_write(answer->fields, replay, order->detail, error);
    }
}

static void perform_on_match(const GamedGame *game, Replay **replay, const Order *order,
                             Answer *answer)
{
    if (!*replay)
        *replay = begin(game, order, answer);
    answer->is_early = !*replay || !follow_moves(*replay, order, answer) ||
                       !check_claim(*replay, order, &answer->error);
    if (answer->is_early)
        return;
    callback_activity()->turn = (*replay)->progress.turn;
    act(*replay, order, answer, &answer->error);
    answer->status = (*replay)->progress.status;
    answer->score = (*replay)->progress.score;
}

void perform(const GamedGame *game, Replay **replay, const Order *order, Answer *answer)
{
    if (order->kind == ORDER_DESCRIBE)
        write_description(game, answer);
    else if (order->kind == ORDER_WEIGH)
        write_weight(answer);
    else if (order->kind == ORDER_GENERATE)
        write_generated(game, order, answer);
    else
        perform_on_match(game, replay, order, answer);

    if (!answer->error && answer->fields->len > ANSWER_LIMIT)
        host_fault(game, "gave an answer of over 64 MiB", &answer->error);
    answer->callback = callback_activity()->callback;
    answer->turn = callback_activity()->turn;
    if (answer->is_early || (answer->error && answer->error->code == FAILURE_PLUGIN_FAULT))
        g_clear_pointer(replay, replay_free);
    answer->footprint = *replay ? replay_footprint(*replay) : 0;
}
