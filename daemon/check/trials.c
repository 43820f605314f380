#include "trials.h"

#include "tester.h"

#include "common/failure.h"
#include "common/stdfds.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    GARBLED_BYTES = 3,
    HINTS_PER_MATCH = 20,
    WEIGHINGS = 6,
    MATCHES_PER_WEIGHING = 40,
    ADVISED_MATCHES = 3, /* of those; advice is slow, and takes more at a time */
    LEAST_LEAK = 8,      /* bytes a match; the smallest allocation in every third takes more */

    /* These budgets bound the time for a game that random play never ends. */
    MOVES_PER_TRIAL = 4000,
    MOVES_PER_WEIGHING = 1000,
};

#define SOLVE_SECONDS 0.1
#define SAME_CHANCE 1e-9

/* Random play has no budget, since its moves are cheap and it has to reach the rare states. */
static gboolean try_random_play(Tester *tester, GError **error)
{
    const gint64 moves_left = tester->moves_left;
    g_auto(Playthrough) playthrough = {0};

    tester->moves_left = G_MAXINT64;

    const gboolean has_passed = playthrough_at_random(tester, &playthrough, error);
    tester->moves_left = moves_left;
    return has_passed;
}

static gboolean try_repeating(Tester *tester, GError **error)
{
    g_auto(Playthrough) playthrough = {0};

    return playthrough_at_random(tester, &playthrough, error) &&
           playthrough_repeat(
               tester, &playthrough, NULL, NULL,
               "the same seed and moves gave another view: it has randomness of its own, or "
               "global state",
               error);
}

/* Plays on in another match, beginning it again whenever it ends. */
static gboolean meddle_with_other(Tester *tester, Play *play, gpointer data, GError **error)
{
    Play **other = data;

    if (!*other || play_is_over(*other)) {
        g_clear_pointer(other, play_free);
        *other = play_again(tester, play->record, dice_roll(&tester->dice, HIGHEST_SEED), error);
        return *other != NULL;
    }

    g_autoptr(json_t) view = playthrough_look(*other, error);
    const char *move = view ? playthrough_pick_move(tester, view, error) : NULL;
    g_autofree char *spelled = move ? play_move(*other, move, NULL, error) : NULL;
    return spelled != NULL;
}

static gboolean try_interleaving(Tester *tester, GError **error)
{
    g_auto(Playthrough) playthrough = {0};
    g_autoptr(Play) other = NULL;

    return playthrough_at_random(tester, &playthrough, error) &&
           playthrough_repeat(
               tester, &playthrough, meddle_with_other, &other,
               "playing a second match in between changed this one: it has global state", error);
}

static gboolean expect_refusal(Tester *tester, Play *play, const char *move, GError **error)
{
    const gsize noted = tester->moves->len;
    g_autoptr(GError) refusal = NULL;

    tester_note_move(tester, move);

    g_autofree char *spelled = play_move(play, move, NULL, &refusal);
    if (spelled)
        return fail(error, FAILURE_PLUGIN_FAULT, "it accepted '%s', which it does not list", move);
    if (refusal->code == FAILURE_PLUGIN_FAULT) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return FALSE;
    }
    g_string_truncate(tester->moves, noted);
    return TRUE;
}

/* Tries nonsense, and a move of this match that is not legal just now. */
static gboolean meddle_with_junk(Tester *tester, Play *play, gpointer data, GError **error)
{
    static const char *const junk[] = {"qzx",  "%s%s%n", "-99999999999999999999 x",
                                       "\"\\", "½ ☃",    "q z x q z x q z x q z x"};
    const GPtrArray *played = data;
    g_autofree char *longest = g_strnfill(MOVE_LIMIT, 'z');

    if (play_is_over(play) || played->len == 0)
        return TRUE;

    g_autoptr(json_t) before = playthrough_look(play, error);
    const char *elsewhere = played->pdata[dice_roll(&tester->dice, played->len - 1)];
    const char *const tries[] = {junk[dice_roll(&tester->dice, G_N_ELEMENTS(junk) - 1)], longest,
                                 elsewhere};
    for (gsize i = 0; before && i < G_N_ELEMENTS(tries); i++) {
        g_autofree char *fault =
            g_strdup_printf("it refused the move '%.40s', but changed its state", tries[i]);

        if (!view_lists(before, tries[i]) && (!expect_refusal(tester, play, tries[i], error) ||
                                              !playthrough_expect_view(play, before, fault, error)))
            return FALSE;
    }
    return before != NULL;
}

static gboolean try_junk(Tester *tester, GError **error)
{
    g_auto(Playthrough) playthrough = {0};

    return playthrough_at_random(tester, &playthrough, error) &&
           playthrough_repeat(tester, &playthrough, meddle_with_junk, playthrough.moves,
                              "moves that it refused along the way changed its state", error);
}

static char *spoil(Tester *tester, const char *map)
{
    g_autofree char *copy = g_strdup(map);
    const gsize length = strlen(map);

    if (length > 0 && tester->seed % 2 == 0)
        copy[dice_roll(&tester->dice, length - 1)] = '\0';
    else
        for (int i = 0; length > 0 && i <= (int)(tester->seed % GARBLED_BYTES); i++) {
            const gsize place = dice_roll(&tester->dice, length - 1);

            copy[place] = (char)(1 + dice_roll(&tester->dice, 126));
        }
    return g_utf8_make_valid(copy, -1);
}

/* A spoilt map may happen to be a good one, so it must be refused or else play; nonsense cannot. */
static gboolean try_spoilt_map(Tester *tester, GError **error)
{
    const gboolean is_nonsense = tester->seed == 0;
    const char *whole =
        tester->map ? tester->map : jsontext_get_string(tester->game->rules, "builtin_map");
    g_autofree char *map = is_nonsense ? g_strdup("\x01 ☃ \x02\n") : spoil(tester, whole);
    g_auto(Playthrough) playthrough = {0};
    g_autoptr(GError) refusal = NULL;

    tester_note_match(tester, map);

    g_autoptr(Play) play = play_begin(tester, tester->seed, map, FALSE, &refusal);
    if (play && is_nonsense)
        return fail(error, FAILURE_PLUGIN_FAULT, "it accepted nonsense as a map");
    if (play)
        return playthrough_finish(tester, play, &playthrough, error);
    if (refusal->code == FAILURE_BAD_MAP)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&refusal));
    return FALSE;
}

static gboolean try_generating(Tester *tester, GError **error)
{
    tester_note_match(tester, "generated");

    g_autoptr(Play) play = play_begin(tester, tester->seed, NULL, TRUE, error);
    g_autoptr(Play) again = play ? play_begin(tester, tester->seed, NULL, TRUE, error) : NULL;
    return again && (g_str_equal(play->record->map, again->record->map) ||
                     fail(error, FAILURE_PLUGIN_FAULT, "the same seed generated another map"));
}

static gboolean try_solving(Tester *tester, GError **error)
{
    g_autoptr(Play) play = playthrough_begin(tester, error);

    if (!play || play_is_over(play))
        return play != NULL;

    g_autoptr(json_t) solution =
        play_ask(play, (Order){.kind = ORDER_SOLVE, .seconds = SOLVE_SECONDS}, error);
    if (!solution && (*error)->code == FAILURE_LIMIT)
        g_clear_error(error);

    const json_t *moves = json_object_get(solution, "moves");
    for (gsize i = 0; i < json_array_size(moves); i++)
        if (!playthrough_move(tester, play, json_string_value(json_array_get(moves, i)), error))
            return FALSE;
    return *error == NULL;
}

static gboolean try_hints(Tester *tester, GError **error)
{
    g_autoptr(Play) play = playthrough_begin(tester, error);

    for (int i = 0; play && i < HINTS_PER_MATCH && !play_is_over(play); i++) {
        g_autoptr(json_t) hint = play_ask(play, (Order){.kind = ORDER_HINT}, error);
        g_autoptr(json_t) again = hint ? play_ask(play, (Order){.kind = ORDER_HINT}, error) : NULL;

        if (again && !json_equal(hint, again))
            return fail(error, FAILURE_PLUGIN_FAULT, "it gave two hints for the same turn");
        if (!again || !playthrough_move(tester, play, jsontext_get_string(hint, "move"), error))
            return FALSE;
    }
    return play != NULL;
}

/* A legal move's chance and score, either of which may be null. */
static json_t *rate(const Play *play, const char *move, GError **error)
{
    return *error ? NULL : play_ask(play, (Order){.kind = ORDER_RATE, .text = move}, error);
}

static gboolean meddle_with_ratings(Tester *tester, Play *play, G_GNUC_UNUSED gpointer data,
                                    GError **error)
{
    if (play_is_over(play) || play->record->progress.turn >= HINTS_PER_MATCH)
        return TRUE;

    g_autoptr(json_t) view = playthrough_look(play, error);
    g_autoptr(json_t) hint = view ? play_ask(play, (Order){.kind = ORDER_HINT}, error) : NULL;
    const char *hinted = jsontext_get_string(hint, "move");
    const char *move = hint ? playthrough_pick_move(tester, view, error) : NULL;
    g_autoptr(json_t) first = rate(play, move, error);
    g_autoptr(json_t) second = rate(play, move, error);
    if (second && !json_equal(first, second))
        return fail(error, FAILURE_PLUGIN_FAULT, "it gave two chances or scores for the move '%s'",
                    move);

    g_autoptr(json_t) own = hint && view_lists(view, hinted) ? rate(play, hinted, error) : NULL;
    const json_t *chance = json_object_get(own, "win_chance");
    if (json_is_number(chance) &&
        ABS(json_number_value(chance) - json_number_value(json_object_get(hint, "win_chance"))) >
            SAME_CHANCE)
        return fail(error, FAILURE_PLUGIN_FAULT,
                    "hint() and move_chance() gave different chances for the hint '%s'", hinted);
    return *error == NULL;
}

static gboolean rates_moves(const Game *game)
{
    return game_has(game, "rates_moves") || game_has(game, "scores_moves");
}

static gboolean try_rating(Tester *tester, GError **error)
{
    g_auto(Playthrough) playthrough = {0};

    return playthrough_at_random(tester, &playthrough, error) &&
           playthrough_repeat(tester, &playthrough, meddle_with_ratings, NULL,
                              "asking for the chance of a move changed its state", error);
}

/* Plays at random, and gives the match up if that does not end it. */
static gboolean play_out(Tester *tester, Play *play, Playthrough *playthrough, GError **error)
{
    return playthrough_finish(tester, play, playthrough, error) &&
           (play_is_over(play) || playthrough_move(tester, play, "exit", error));
}

static gboolean try_revealing(Tester *tester, GError **error)
{
    g_auto(Playthrough) playthrough = {0};
    g_autoptr(Play) play = playthrough_begin(tester, error);

    if (!play || !play_out(tester, play, &playthrough, error))
        return FALSE;

    const Order order = {.kind = ORDER_REVIEW, .first_turn = play->record->progress.turn};
    g_autoptr(json_t) review = play_ask(play, order, error);
    return review != NULL;
}

static gboolean check_scene_move(const json_t *view, const json_t *part, const char *key,
                                 GError **error)
{
    const char *move = jsontext_get_string(part, key);

    return !move || view_lists(view, move) ||
           fail(error, FAILURE_PLUGIN_FAULT, "its scene has the move '%s', which it does not list",
                move);
}

/* A screen passes over a word that it does not know, so nothing else would tell the author. */
static gboolean check_style(const char *style, GError **error)
{
    static const char *const known[] = {"",      "bold",   "dim",  "reverse", "red",
                                        "green", "yellow", "blue", "magenta", "cyan",
                                        "white", "on",     NULL};
    g_auto(GStrv) words = g_strsplit(style ? style : "", " ", -1);

    for (char **word = words; *word; word++)
        if (!g_strv_contains(known, *word) &&
            !(**word == '#' && strlen(*word) == strlen("#ffd700") &&
              g_ascii_string_to_unsigned(*word + 1, 16, 0, G_MAXINT, NULL, NULL)))
            return fail(error, FAILURE_PLUGIN_FAULT,
                        "its scene has the style '%s'; gamed/game.h lists the words of a style",
                        style);
    return TRUE;
}

/* A board's cells are parts too. */
static gboolean check_scene_parts(const json_t *view, const json_t *parts, GError **error)
{
    for (gsize i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);

        if (!check_scene_move(view, part, "move", error) ||
            !check_scene_move(view, part, "other_move", error) ||
            !check_style(jsontext_get_string(part, "style"), error) ||
            !check_style(jsontext_get_string(part, "color"), error) ||
            !check_scene_parts(view, json_object_get(part, "cells"), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean meddle_with_scenes(G_GNUC_UNUSED Tester *tester, Play *play,
                                   G_GNUC_UNUSED gpointer data, GError **error)
{
    const Order order = {.kind = ORDER_SCENE};
    g_autoptr(json_t) view = play_ask(play, order, error);
    g_autoptr(json_t) again = view ? play_ask(play, order, error) : NULL;

    if (again && !json_equal(view, again))
        return fail(error, FAILURE_PLUGIN_FAULT, "it gave two scenes for the same turn");
    return again && check_scene_parts(view, json_object_get(view, "scene"), error);
}

static gboolean try_scenes(Tester *tester, GError **error)
{
    g_auto(Playthrough) playthrough = {0};
    g_autoptr(Play) play = playthrough_begin(tester, error);

    if (!play || !play_out(tester, play, &playthrough, error) ||
        !playthrough_repeat(tester, &playthrough, meddle_with_scenes, NULL,
                            "asking for its scene changed its state", error))
        return FALSE;

    g_autoptr(json_t) whole = play_ask(play, (Order){.kind = ORDER_SCENE, .is_whole = TRUE}, error);
    return whole && check_scene_parts(whole, json_object_get(whole, "scene"), error);
}

static void begin_round(Tester *tester, guint64 seed)
{
    tester->seed = seed;
    tester->dice = dice_for_map(~seed);
}

static void show_progress(const Tester *tester, double done)
{
    if (stdfds_is_terminal(STDERR_FILENO))
        stdfds_printf(STDERR_FILENO, "\r\033[K%s: %.0f%%", tester->trial, 100 * done);
}

void trials_clear_progress(void)
{
    if (stdfds_is_terminal(STDERR_FILENO))
        stdfds_printf(STDERR_FILENO, "\r\033[K");
}

static gboolean try_advice(Tester *tester, GError **error)
{
    return (!game_has(tester->game, "solves") || try_solving(tester, error)) &&
           (!game_has(tester->game, "hints") || try_hints(tester, error)) &&
           (!rates_moves(tester->game) || try_rating(tester, error)) &&
           (!game_has(tester->game, "reveals") || try_revealing(tester, error)) &&
           (!game_has(tester->game, "has_scene") || try_scenes(tester, error));
}

/* The same matches are played again and again. Buffers soon stop growing, and a leak does not. */
static gboolean try_weighing(Tester *tester, GError **error)
{
    const Game *game = tester->game;
    const int advisers = game_has(game, "solves") + game_has(game, "hints") +
                         game_has(game, "reveals") + 2 * rates_moves(game) +
                         2 * game_has(game, "has_scene");
    gint64 before = 0;
    gint64 leak = G_MAXINT64;

    for (int weighing = 0; weighing < WEIGHINGS && leak >= LEAST_LEAK; weighing++) {
        int matches = 2 * MATCHES_PER_WEIGHING + advisers * ADVISED_MATCHES; /* Junk uses two. */

        tester->moves_left = MOVES_PER_WEIGHING;
        for (guint seed = 0; seed < MATCHES_PER_WEIGHING; seed++) {
            const gboolean is_cut_short = tester->moves_left <= 0;

            show_progress(tester, (double)(weighing * MATCHES_PER_WEIGHING + seed) /
                                      (WEIGHINGS * MATCHES_PER_WEIGHING));
            begin_round(tester, seed);
            matches += is_cut_short;
            if (is_cut_short && !try_random_play(tester, error))
                return FALSE;
            if (!try_junk(tester, error) || (seed < ADVISED_MATCHES && !try_advice(tester, error)))
                return FALSE;
        }

        g_autoptr(json_t) weight = tester_ask(tester, NULL, ORDER_WEIGH, error);
        if (!weight)
            return FALSE;
        leak = MIN(leak, (jsontext_get_integer(weight, "bytes") - before) / matches);
        before = jsontext_get_integer(weight, "bytes");
    }
    tester_note_match(tester, NULL);
    if (leak >= LEAST_LEAK)
        return fail(error, FAILURE_PLUGIN_FAULT,
                    "it leaks: its memory grows by about %" G_GINT64_FORMAT
                    " bytes with each match; valgrind --leak-check=full shows where",
                    leak);
    return TRUE;
}

static gboolean try_silence(Tester *tester, GError **error)
{
    if (tester->game->printed_bytes > 0)
        return fail(error, FAILURE_PLUGIN_FAULT,
                    "it printed %" G_GUINT64_FORMAT " bytes; a game does no I/O, and tells the "
                    "player things with say()",
                    tester->game->printed_bytes);
    return TRUE;
}

/* A crash in destroy() comes after the answer, and fails no order. */
static gboolean check_alive(const Tester *tester, GError **error)
{
    g_autoptr(json_t) reply = tester_ask(tester, NULL, ORDER_WEIGH, error);

    if (reply && tester->game->stray_death)
        return fail(error, FAILURE_PLUGIN_FAULT, "%s", tester->game->stray_death);
    return reply != NULL;
}

typedef gboolean (*Trial)(Tester *tester, GError **error);

static gboolean run_rounds(Tester *tester, Trial trial, guint seeds, GError **error)
{
    gboolean has_passed = TRUE;

    tester->moves_left = MOVES_PER_TRIAL;
    for (guint seed = 0; has_passed && seed < seeds; seed++) {
        show_progress(tester, (double)seed / seeds);
        begin_round(tester, seed);
        has_passed = trial(tester, error) && check_alive(tester, error);
    }
    trials_clear_progress();
    return has_passed;
}

gboolean trials_run(Tester *tester, GError **error)
{
    const Game *game = tester->game;
    const struct {
        const char *name;
        Trial run;
        guint seeds;
    } trials[] = {
        {"generated maps load, and are the same for a seed", try_generating,
         tester_generates(tester) ? 50 : 0},
        {"every listed move is accepted, and every view is sound", try_random_play, 200},
        {"the same seed gives the same match", try_repeating, 50},
        {"two matches do not affect each other", try_interleaving, 50},
        {"junk moves are refused and change nothing", try_junk, 50},
        {"spoilt maps get an error, or play", try_spoilt_map,
         game_has(game, "takes_map") ? 300 : 0},
        {"the solver's moves are legal", try_solving, game_has(game, "solves") ? 20 : 0},
        {"hints are legal, and the same each time", try_hints, game_has(game, "hints") ? 10 : 0},
        {"each move has one chance, and the hint has its own", try_rating,
         rates_moves(game) ? 10 : 0},
        {"a finished match is revealed", try_revealing, game_has(game, "reveals") ? 20 : 0},
        {"scenes are sound, and their moves are legal", try_scenes,
         game_has(game, "has_scene") ? 10 : 0},
        /* A debugger shows printing as it happens, and valgrind knows leaks better. */
        {"its memory does not grow from match to match", try_weighing, game->is_isolated},
        {"it prints nothing", try_silence, game->is_isolated},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(trials); i++) {
        tester->trial = trials[i].name;
        tester_note_match(tester, NULL);
        if (!run_rounds(tester, trials[i].run, trials[i].seeds, error))
            return FALSE;
        if (trials[i].seeds > 0)
            stdfds_printf(STDOUT_FILENO, "passed: %s\n", trials[i].name);
    }
    return TRUE;
}
