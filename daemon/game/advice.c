#include "advice.h"

#include "common/failure.h"

#include <math.h>
#include <string.h>

/* No program here sets a locale, so the decimal point is a point. */
static void append_real(GString *out, double real)
{
    g_string_append_printf(out, "%.15g", real);
}

static gboolean check_able(const Replay *replay, gboolean is_able, GError **error)
{
    if (!is_able)
        return fail(error, FAILURE_UNSUPPORTED, "%s cannot do that", replay->game->name);
    return progress_check_playing(&replay->progress, error);
}

static gboolean check_utf8(const GString *out, const Replay *replay, GError **error)
{
    return text_is_utf8(out->str, out->len) ||
           host_fault(replay->game, "gave text that is not valid UTF-8", error);
}

gboolean advice_solve(GString *out, Replay *replay, double seconds, GError **error)
{
    Host *host = &replay->host;
    GamedSolution solution = {.size = sizeof solution};
    g_autoptr(GString) moves = g_string_new(NULL);

    if (!check_able(replay, replay->game->solve != NULL, error))
        return FALSE;
    host->deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    replay->game->solve(host_enter(host, IN_SOLVE, moves), replay->state, &solution);
    if (!isfinite(solution.win_probability) || !isfinite(solution.expected_score))
        host->fault = "solved to a figure that is not a number";
    if (!host_leave(host, error))
        return FALSE;
    if (moves->len == 0)
        return fail(error, FAILURE_LIMIT,
                    "no way to win was found within the limit of %g seconds; try a longer --time",
                    seconds);

    jsontext_literal(out, "{\"moves\":");
    jsontext_lines(out, moves);
    jsontext_literal(out, ",\"win_probability\":");
    append_real(out, solution.win_probability);
    jsontext_literal(out, ",\"expected_score\":");
    append_real(out, solution.expected_score);
    g_string_append(out, solution.proven ? ",\"proven\":true}" : ",\"proven\":false}");
    return TRUE;
}

/* Appends the move, and then the member `win_chance`. */
static gboolean write_hint(GString *out, Replay *replay, GError **error)
{
    Host *host = &replay->host;
    GamedHint hint = {.size = sizeof hint};
    g_autoptr(GString) move = g_string_new(NULL);

    replay->game->hint(host_enter(host, IN_HINT, move), replay->state, &hint);
    if (!host->fault && strcspn(move->str, "\n") + 1 != move->len)
        host->fault = "offered other than one move as its hint";
    if (hint.has_win_chance && !(hint.win_chance >= 0 && hint.win_chance <= 1))
        host->fault = "gave a chance of winning that is not from 0 to 1";
    if (!host_leave(host, error))
        return FALSE;

    jsontext_string_len(out, move->str, move->len - 1);
    jsontext_literal(out, ",\"win_chance\":");
    if (hint.has_win_chance)
        append_real(out, hint.win_chance);
    else
        jsontext_literal(out, "null");
    return TRUE;
}

gboolean advice_hint(GString *out, Replay *replay, GError **error)
{
    jsontext_literal(out, "{\"move\":");
    if (!check_able(replay, replay->game->hint != NULL, error) || !write_hint(out, replay, error))
        return FALSE;
    g_string_append_c(out, '}');
    return TRUE;
}

gboolean advice_review_move(GString *out, Replay *replay, const char *move, GError **error)
{
    g_string_append_printf(out, "%s{\"turn\":%u,\"move\":", out->len > 0 ? "," : "{\"turns\":[",
                           replay->progress.turn + 1);
    jsontext_string(out, move);
    jsontext_literal(out, ",\"hint\":");
    if (!replay->game->hint || replay->progress.status != STATUS_PLAYING)
        jsontext_literal(out, "null,\"win_chance\":null");
    else if (!write_hint(out, replay, error))
        return FALSE;
    if (!replay_move(replay, move, error))
        return FALSE;
    jsontext_literal(out, ",\"messages\":");
    jsontext_lines(out, replay->host.messages);
    g_string_append_c(out, '}');
    return TRUE;
}

gboolean advice_end_review(GString *out, Replay *replay, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_append(out, out->len > 0 ? "],\"reveal\":" : "{\"turns\":[],\"reveal\":");
    if (!replay->game->reveal || replay->progress.status == STATUS_PLAYING) {
        jsontext_literal(out, "null");
    } else {
        replay->game->reveal(host_enter(&replay->host, IN_REVEAL, NULL), replay->state, text);
        if (!host_leave(&replay->host, error))
            return FALSE;
        jsontext_string_len(out, text->str, text->len);
    }
    g_string_append_c(out, '}');
    return check_utf8(out, replay, error);
}
