#include "replay.h"

#include "create.h"
#include "options.h"

#include "common/failure.h"
#include "common/text.h"

#include <math.h>
#include <string.h>

enum {
    MOVES_BETWEEN_CLOCKS = 16,
    REPLAY_OVERHEAD = 2048,
    GUESSED_BYTES_PER_MAP_BYTE = 64,
};

static gboolean note_outcome(Replay *replay, GError **error)
{
    const GamedOutcome outcome = replay->game->outcome(replay->state);

    if ((guint)outcome.status > GAMED_LOST)
        return host_blame(replay->game, "gave a status that does not exist", error);
    replay->record->progress.status = (Status)outcome.status;
    replay->record->progress.score = outcome.score;
    return TRUE;
}

Replay *replay_new(const GamedGame *game, const Record *source, GError **error)
{
    if (source->rules > game->rules) {
        failure_set(error, FAILURE_CANNOT_REPLAY,
                    "it follows version %u of the rules of %s, and the plugin has only version %u",
                    source->rules, game->name, game->rules);
        return NULL;
    }
    if ((source->map == NULL) != (game->builtin_map == NULL)) {
        failure_set(error, FAILURE_BAD_MAP, "%s %s", game->name,
                    source->map ? "takes no map" : "needs a map");
        return NULL;
    }

    json_t *options = options_resolve(game, source->options, OPTIONS_FOR_MATCH, error);
    if (!options)
        return NULL;

    g_autoptr(Replay) replay = g_new0(Replay, 1);
    Host *host = &replay->host;
    host_init(host, game, options, (Dice){.state = source->seed});
    replay->game = game;
    replay->record = record_new_like(source);
    host->map = replay->record->map;
    if (!create_state(host, source->rules, &replay->state, error) || !note_outcome(replay, error))
        return NULL;
    return g_steal_pointer(&replay);
}

void replay_free(Replay *replay)
{
    if (replay->state)
        replay->game->destroy(replay->state);
    host_clear(&replay->host);
    record_unref(replay->record);
    g_free(replay);
}

gboolean replay_list_moves(Replay *replay, GString *moves, GError **error)
{
    if (replay->record->progress.status != STATUS_PLAYING)
        return TRUE;
    replay->game->list_moves(host_enter(&replay->host, IN_LIST_MOVES, moves), replay->state);
    return host_leave(&replay->host, error);
}

gboolean replay_check_playing(const Replay *replay, GError **error)
{
    const Status status = replay->record->progress.status;

    if (status != STATUS_PLAYING)
        return fail(error, FAILURE_MATCH_OVER,
                    "the match is over (%s); undo a move, or make a new match",
                    status_names[status]);
    return TRUE;
}

static void append_legal_moves(Replay *replay, GError **error)
{
    g_autoptr(GString) moves = g_string_new(NULL);

    if (!replay_list_moves(replay, moves, NULL) || moves->len == 0)
        return;
    g_string_replace(g_string_truncate(moves, moves->len - 1), "\n", ", ", 0);
    failure_append(error, LEGAL_MOVES_ARE "%s", moves->str);
}

static void play_exit(Replay *replay)
{
    g_string_assign(replay->host.messages, "You have left the game.\n");
    record_add_move(replay->record, "exit");
    replay->record->progress.status = STATUS_QUIT;
    replay->record->progress.score = 0;
}

/* Whatever the plugin rolled or said before it refused the move is taken back. */
static gboolean play(Replay *replay, const char *move, GError **error)
{
    Host *host = &replay->host;
    const Dice dice = host->dice;
    const gsize old_messages = host->messages->len;
    GError *refusal = NULL;

    g_autofree char *canonical =
        replay->game->apply(host_enter(host, IN_APPLY, NULL), replay->state, move, &refusal);
    if (canonical && !host_is_valid_move(canonical))
        host->fault = "spelled a move as other than 1 to 256 bytes of printable UTF-8";
    if (!host_leave_with(host, canonical, refusal, error)) {
        host->dice = dice;
        g_string_truncate(host->messages, old_messages);
        return FALSE;
    }
    if (!note_outcome(replay, error))
        return FALSE;
    g_string_erase(host->messages, 0, (gssize)old_messages);
    record_add_move(replay->record, canonical);
    return TRUE;
}

gboolean replay_move(Replay *replay, const char *move, GError **error)
{
    g_autoptr(GError) refusal = NULL;

    if (!replay_check_playing(replay, error))
        return FALSE;
    if (strlen(move) > MOVE_LIMIT)
        return fail(error, FAILURE_LIMIT, "the move is over the limit of 256 bytes");

    g_autofree char *tidy = text_tidy_move(move);
    if (g_str_equal(tidy, "exit")) {
        play_exit(replay);
        return TRUE;
    }
    if (!host_is_valid_move(tidy))
        failure_set(&refusal, FAILURE_ILLEGAL_MOVE, "'%s' is not a move", tidy);
    else if (record_check_room(replay->record, tidy, &refusal) && play(replay, tidy, &refusal))
        return TRUE;

    if (g_error_matches(refusal, FAILURE, FAILURE_ILLEGAL_MOVE))
        append_legal_moves(replay, &refusal);
    g_propagate_error(error, g_steal_pointer(&refusal));
    return FALSE;
}

gboolean replay_follow(Replay *replay, const Record *source, guint turn, gint64 deadline,
                       GError **error)
{
    const Progress *progress = &replay->record->progress;

    while (progress->turn < turn) {
        const char *line = source->moves->str + replay->followed;
        const gsize length = strcspn(line, "\n");
        g_autofree char *move = g_strndup(line, length);

        if (!replay_move(replay, move, error)) {
            g_prefix_error(error, "move %u: ", progress->turn + 1);
            return FALSE;
        }
        replay->followed += length + (line[length] != '\0');
        if (progress->turn % MOVES_BETWEEN_CLOCKS == 0 && g_get_monotonic_time() >= deadline)
            break;
    }
    return TRUE;
}

gboolean replay_check_result(const Replay *replay, const Record *source, GError **error)
{
    const Progress *found = &replay->record->progress;
    const Progress *claimed = &source->progress;

    if (found->status != claimed->status || found->score != claimed->score)
        return fail(error, FAILURE_CANNOT_REPLAY,
                    "its result is recorded as %s with score %" G_GINT64_FORMAT
                    ", but its moves give %s with score %" G_GINT64_FORMAT,
                    status_names[claimed->status], claimed->score, status_names[found->status],
                    found->score);
    return TRUE;
}

gboolean replay_solve(Replay *replay, double seconds, const gint *cancelled, GString *moves,
                      GamedSolution *solution, GError **error)
{
    Host *host = &replay->host;

    *solution = (GamedSolution){.size = sizeof *solution};
    host->dice = (Dice){0}; /* the coming dice are not even there to be seen */
    host->deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    host->cancelled = cancelled;
    replay->game->solve(host_enter(host, IN_SOLVE, moves), replay->state, solution);
    if (!isfinite(solution->win_probability) || !isfinite(solution->expected_score))
        host->fault = "solved to a figure that is not a number";
    if (!host_leave(host, error))
        return FALSE;
    if (moves->len == 0)
        return fail(error, FAILURE_LIMIT,
                    "no way to win was found within the limit of %g seconds; try a longer --time",
                    seconds);
    return TRUE;
}

gsize replay_footprint(const Replay *replay)
{
    if (replay->game->footprint)
        return REPLAY_OVERHEAD + replay->game->footprint(replay->state);
    if (replay->record->map)
        return REPLAY_OVERHEAD +
               GUESSED_BYTES_PER_MAP_BYTE * g_ref_string_length(replay->record->map);
    return REPLAY_OVERHEAD;
}
