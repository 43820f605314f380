#include "advice.h"

#include "common/failure.h"

#include <math.h>
#include <string.h>

/* Two chances are equal if they differ by less than this share, which covers rounding errors. */
#define ROUNDING 1e-9

typedef struct {
    char move[MOVE_LIMIT + 1]; /* empty if there is no hint */
    double chance;             /* or NAN */
} Hint;

/* NAN is null. No program here sets a locale, so the decimal point is a point. */
static void append_real(GString *out, double real)
{
    if (isnan(real))
        jsontext_literal(out, "null");
    else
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

    jsontext_literal(out, "\"moves\":");
    jsontext_lines(out, moves);
    jsontext_literal(out, ",\"win_probability\":");
    append_real(out, solution.win_probability);
    jsontext_literal(out, ",\"expected_score\":");
    append_real(out, solution.expected_score);
    g_string_append(out, solution.proven ? ",\"proven\":true" : ",\"proven\":false");
    return TRUE;
}

/* The fair player */

static void check_chance(Host *host, double chance)
{
    if (!(chance >= 0 && chance <= 1))
        host->fault = "gave a chance of winning that is not from 0 to 1";
}

/* The hint is empty if the game has no fair player, or the match is over. */
static gboolean ask_hint(Replay *replay, Hint *hint, GError **error)
{
    Host *host = &replay->host;
    GamedHint given = {.size = sizeof given};
    g_autoptr(GString) move = g_string_new(NULL);

    *hint = (Hint){.chance = NAN};
    if (!replay->game->hint || replay->progress.status != STATUS_PLAYING)
        return TRUE;
    replay->game->hint(host_enter(host, IN_HINT, move), replay->state, &given);
    if (!host->fault && strcspn(move->str, "\n") + 1 != move->len)
        host->fault = "offered other than one move as its hint";
    if (given.has_win_chance) {
        check_chance(host, given.win_chance);
        hint->chance = given.win_chance;
    }
    g_strlcpy(hint->move, move->str, MIN(move->len, sizeof hint->move));
    return host_leave(host, error);
}

static gboolean ask_move_chance(Replay *replay, const char *move, double *chance, GError **error)
{
    Host *host = &replay->host;

    *chance =
        replay->game->move_chance(host_enter(host, IN_MOVE_CHANCE, NULL), replay->state, move);
    check_chance(host, *chance);
    return host_leave(host, error);
}

/* It is NAN if the game cannot say. Giving up scores nothing. */
static gboolean ask_move_score(Replay *replay, const char *move, double *score, GError **error)
{
    Host *host = &replay->host;

    *score = replay->game->move_score ? 0 : NAN;
    if (!replay->game->move_score || g_str_equal(move, "exit"))
        return TRUE;
    *score = replay->game->move_score(host_enter(host, IN_MOVE_SCORE, NULL), replay->state, move);
    if (!isfinite(*score))
        host->fault = "expected a score that is not a number";
    return host_leave(host, error);
}

/* Appends the move, and then the member `win_chance`. */
static void write_hint(GString *out, const Hint *hint)
{
    if (*hint->move)
        jsontext_string(out, hint->move);
    else
        jsontext_literal(out, "null");
    jsontext_literal(out, ",\"win_chance\":");
    append_real(out, hint->chance);
}

gboolean advice_hint(GString *out, Replay *replay, GError **error)
{
    Hint hint;

    if (!check_able(replay, replay->game->hint != NULL, error) || !ask_hint(replay, &hint, error))
        return FALSE;
    jsontext_literal(out, "\"move\":");
    write_hint(out, &hint);
    return TRUE;
}

gboolean advice_rate(GString *out, Replay *replay, const char *move, GError **error)
{
    Hint hint;
    double chance = NAN;
    double score = NAN;

    if (!ask_hint(replay, &hint, error) ||
        (!isnan(hint.chance) && replay->game->move_chance &&
         !ask_move_chance(replay, move, &chance, error)) ||
        !ask_move_score(replay, move, &score, error))
        return FALSE;
    jsontext_literal(out, "\"win_chance\":");
    append_real(out, chance);
    jsontext_literal(out, ",\"score\":");
    append_real(out, score);
    return TRUE;
}

/* A review */

/* What the move that was played comes to beside the hint. Either is NAN if the game cannot say. */
typedef struct {
    double chance; /* which is never above the hint's */
    double score_cost;
} Rating;

/* A stored move is not shown to a plugin that has changed and no longer lists it. */
static gboolean rate_played(Replay *replay, const Hint *hint, const char *move, Rating *rating,
                            GError **error)
{
    const GamedGame *game = replay->game;
    g_autoptr(GString) legal = g_string_new(NULL);
    g_autofree char *line = g_strconcat("\n", move, "\n", NULL);
    double best = NAN;
    double score = NAN;

    *rating =
        (Rating){game->move_chance ? hint->chance : NAN, game->move_score && *hint->move ? 0 : NAN};
    if (!*hint->move || g_str_equal(move, hint->move))
        return TRUE;
    if (!replay_list_moves(replay, legal, error))
        return FALSE;
    if (!strstr(g_string_prepend(legal, "\nexit\n")->str, line)) {
        *rating = (Rating){NAN, NAN};
        return TRUE;
    }
    if (!isnan(rating->chance) && g_str_equal(move, "exit"))
        rating->chance = 0;
    else if (!isnan(rating->chance) && !ask_move_chance(replay, move, &rating->chance, error))
        return FALSE;
    if (rating->chance >= hint->chance * (1 - ROUNDING))
        rating->chance = hint->chance;
    if (!ask_move_score(replay, hint->move, &best, error) ||
        !ask_move_score(replay, move, &score, error))
        return FALSE;
    rating->score_cost = best - score <= fabs(best) * ROUNDING ? 0 : best - score;
    return TRUE;
}

/* A turn's luck is known only with the next turn's chance, so each turn is ended by the next. */
static void end_turn(GString *out, const Replay *replay, const Hint *next)
{
    const Status status = replay->progress.status;
    const double chance = status == STATUS_PLAYING ? next->chance : status == STATUS_WON;
    const double luck = chance - replay->last_move_chance;

    jsontext_literal(out, ",\"luck\":");
    append_real(out, fabs(luck) <= chance * ROUNDING ? 0 : luck);
    g_string_append_c(out, '}');
}

gboolean advice_review_move(GString *out, Replay *replay, const char *move, GError **error)
{
    Hint hint;
    Rating rating;

    if (!ask_hint(replay, &hint, error))
        return FALSE;
    if (out->len > 0)
        end_turn(out, replay, &hint);
    g_string_append_printf(out, "%s{\"turn\":%u,\"move\":", out->len > 0 ? "," : "\"turns\":[",
                           replay->progress.turn + 1);
    jsontext_string(out, move);
    jsontext_literal(out, ",\"hint\":");
    write_hint(out, &hint);
    if (!rate_played(replay, &hint, move, &rating, error) || !replay_move(replay, move, error))
        return FALSE;
    replay->last_move_chance = rating.chance;
    jsontext_literal(out, ",\"messages\":");
    jsontext_lines(out, replay->host.messages);
    jsontext_literal(out, ",\"choice_cost\":");
    append_real(out, hint.chance - rating.chance);
    jsontext_literal(out, ",\"score_cost\":");
    append_real(out, rating.score_cost);
    return TRUE;
}

gboolean advice_end_review(GString *out, Replay *replay, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Hint next = {.chance = NAN};

    if (out->len > 0) {
        if (!isnan(replay->last_move_chance) && !ask_hint(replay, &next, error))
            return FALSE;
        end_turn(out, replay, &next);
    }
    g_string_append(out, out->len > 0 ? "],\"reveal\":" : "\"turns\":[],\"reveal\":");
    if (!replay->game->reveal || replay->progress.status == STATUS_PLAYING) {
        jsontext_literal(out, "null");
    } else {
        replay->game->reveal(host_enter(&replay->host, IN_REVEAL, NULL), replay->state, text);
        if (!host_leave(&replay->host, error))
            return FALSE;
        jsontext_string_len(out, text->str, text->len);
    }
    return check_utf8(out, replay, error);
}
