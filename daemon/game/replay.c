#include "replay.h"

#include "create.h"

#include "common/failure.h"
#include "common/text.h"

#include <string.h>

enum {
    REPLAY_OVERHEAD = 2048,
    GUESSED_BYTES_PER_MAP_BYTE = 64,
    KEPT_SCRATCH = 64 * 1024,
};

static gboolean note_outcome(Replay *replay, GError **error)
{
    callback_enter(IN_OUTCOME);
    const GamedOutcome outcome = replay->game->outcome(replay->state);

    if ((guint)outcome.status > GAMED_LOST)
        return host_fault(replay->game, "gave a status that does not exist", error);
    replay->progress.status = (Status)outcome.status;
    replay->progress.score = outcome.score;
    return TRUE;
}

Replay *replay_new(const GamedGame *game, const Record *record, OptionsUse use, GError **error)
{
    if (record->rules > game->rules) {
        failure_set(error, FAILURE_CANNOT_REPLAY,
                    "it follows version %u of the rules of %s, and the plugin has only version %u",
                    record->rules, game->name, game->rules);
        return NULL;
    }
    if ((record->map == NULL) != (game->builtin_map == NULL)) {
        failure_set(error, FAILURE_BAD_MAP, "%s %s", game->name,
                    record->map ? "takes no map" : "needs a map");
        return NULL;
    }

    json_t *options = options_resolve(game, record->options, use, error);
    if (!options)
        return NULL;

    g_autoptr(Replay) replay = g_new0(Replay, 1);
    Host *host = &replay->host;
    host_init(host, game, options, (Dice){.state = record->seed});
    replay->game = game;
    replay->map_length = record->map ? g_ref_string_length(record->map) : 0;
    host->map = record->map;
    callback_activity()->turn = 0;
    if (!create_state(host, record->rules, &replay->state, error) || !note_outcome(replay, error))
        return NULL;
    host->map = NULL;
    return g_steal_pointer(&replay);
}

void replay_free(Replay *replay)
{
    if (replay->state) {
        callback_enter(IN_DESTROY);
        replay->game->destroy(replay->state);
    }
    host_clear(&replay->host);
    g_free(replay);
}

gboolean replay_list_moves(Replay *replay, GString *moves, GError **error)
{
    if (replay->progress.status != STATUS_PLAYING)
        return TRUE;
    replay->game->list_moves(host_enter(&replay->host, IN_LIST_MOVES, moves), replay->state);
    return host_leave(&replay->host, error);
}

static void add_legal_moves(Replay *replay, GError **error)
{
    g_autoptr(GString) moves = g_string_new(NULL);

    if (!replay_list_moves(replay, moves, NULL))
        g_string_truncate(moves, 0);
    failure_set_refusal(*error, (*error)->message, moves->str);
    if (moves->len == 0)
        return;

    g_auto(GStrv) list = g_strsplit(g_string_truncate(moves, moves->len - 1)->str, "\n", -1);
    g_autofree char *joined = g_strjoinv(", ", list);
    failure_append(error, LEGAL_MOVES_ARE "%s", joined);
}

static void note_move(Replay *replay, const char *move)
{
    g_strlcpy(replay->last_move, move, sizeof replay->last_move);
    progress_add_move(&replay->progress, move);
}

static void play_exit(Replay *replay)
{
    g_string_assign(replay->host.messages, "You have left the game.\n");
    note_move(replay, "exit");
    replay->progress.status = STATUS_QUIT;
    replay->progress.score = 0;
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
    note_move(replay, canonical);
    return TRUE;
}

gboolean replay_move(Replay *replay, const char *move, GError **error)
{
    g_autoptr(GError) refusal = NULL;

    if (!progress_check_playing(&replay->progress, error))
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
    else if (progress_check_room(&replay->progress, tidy, &refusal) && play(replay, tidy, &refusal))
        return TRUE;

    if (g_error_matches(refusal, FAILURE, FAILURE_ILLEGAL_MOVE))
        add_legal_moves(replay, &refusal);
    g_propagate_error(error, g_steal_pointer(&refusal));
    return FALSE;
}

gsize replay_footprint(const Replay *replay)
{
    if (!replay->game->footprint)
        return REPLAY_OVERHEAD + GUESSED_BYTES_PER_MAP_BYTE * replay->map_length;
    callback_enter(IN_FOOTPRINT);
    const gsize bytes = replay->game->footprint(replay->state);
    return REPLAY_OVERHEAD + MIN(bytes, G_MAXINT32);
}

/* The view */

static gboolean write_state(GString *out, Replay *replay, ViewDetail detail, GError **error)
{
    if (detail == VIEW_UNDRAWN) {
        jsontext_literal(out, "{}");
        return TRUE;
    }
    g_string_append_c(out, '{');
    replay->game->describe(host_enter(&replay->host, IN_DESCRIBE, out), replay->state);
    g_string_append_c(out, '}');
    return host_leave(&replay->host, error);
}

static gboolean draw(GString *text, Replay *replay, ViewDetail detail, GError **error)
{
    if (detail == VIEW_UNDRAWN) {
        g_string_append(text, "The game's plugin cannot draw this turn.\n");
        return TRUE;
    }
    replay->game->draw(host_enter(&replay->host, IN_DRAW, NULL), replay->state,
                       detail == VIEW_BRIEF ? GAMED_DRAW_BRIEF : GAMED_DRAW_FULL, text);
    return host_leave(&replay->host, error);
}

/* The text is the messages, an empty line, and what the game draws. After `exit` nothing is drawn,
 * since the game would still ask for a move. */
static gboolean compose_text(GString *text, Replay *replay, ViewDetail detail, GError **error)
{
    const GString *messages = replay->host.messages;

    if (replay->progress.status != STATUS_QUIT && !draw(text, replay, detail, error))
        return FALSE;
    if (text->len > 0 && messages->len > 0)
        g_string_prepend_c(text, '\n');
    g_string_prepend_len(text, messages->str, (gssize)messages->len);
    if (text->len == 0 || text->str[text->len - 1] != '\n')
        g_string_append_c(text, '\n');
    return TRUE;
}

gboolean view_write(GString *out, Replay *replay, ViewDetail detail, GError **error)
{
    static GString *scratch; /* one for the whole process, which has one thread */
    const gsize start = out->len;

    text_empty(&scratch, KEPT_SCRATCH);
    jsontext_literal(out, "\"game\":");
    jsontext_string(out, replay->game->name);
    progress_write(out, &replay->progress);
    jsontext_literal(out, ",\"messages\":");
    jsontext_lines(out, replay->host.messages);

    jsontext_literal(out, ",\"state\":");
    if (!write_state(out, replay, detail, error) ||
        (detail != VIEW_UNDRAWN && !replay_list_moves(replay, scratch, error)))
        return FALSE;
    jsontext_literal(out, ",\"moves\":");
    jsontext_lines(out, scratch);

    if (detail == VIEW_BOTH) {
        if (!compose_text(g_string_truncate(scratch, 0), replay, VIEW_BRIEF, error))
            return FALSE;
        jsontext_literal(out, ",\"brief\":");
        jsontext_string_len(out, scratch->str, scratch->len);
    }
    if (!compose_text(g_string_truncate(scratch, 0), replay, detail, error))
        return FALSE;
    jsontext_literal(out, ",\"text\":");
    jsontext_string_len(out, scratch->str, scratch->len);

    return text_is_utf8(out->str + start, out->len - start) ||
           host_fault(replay->game, "gave text that is not valid UTF-8", error);
}

/* After `exit` there is only the whole map, since the game would still ask for a move. */
gboolean view_write_scene(GString *out, Replay *replay, gboolean is_whole, GError **error)
{
    const Status status = replay->progress.status;

    if (is_whole && status == STATUS_PLAYING)
        return fail(error, FAILURE_USAGE, "the whole map is shown only once the match is over");
    if (!replay->game->scene || (status == STATUS_QUIT && !is_whole)) {
        jsontext_literal(out, ",\"scene\":null");
        return TRUE;
    }
    jsontext_literal(out, ",\"scene\":[");
    replay->game->scene(host_enter(&replay->host, IN_SCENE, out), replay->state, is_whole);
    g_string_append_c(out, ']');
    return host_leave(&replay->host, error) &&
           (text_is_utf8(out->str, out->len) ||
            host_fault(replay->game, "gave text that is not valid UTF-8", error));
}
