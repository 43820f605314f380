#include "trials.h"

#include "common/failure.h"
#include "game/options.h"
#include "game/view.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_PLAY = 150,
    GARBLED_BYTES = 3,
};

#define SOLVE_SECONDS 0.1

typedef struct {
    const GamedGame *game;
    Witness *witness;
    guint64 seed;
    Dice dice; /* the tester's own, for choosing moves and spoiling maps */
} Tester;

/* A match as it was played: views[i] is what was seen before moves[i]. */
typedef struct {
    Record *beginning;
    GPtrArray *moves;
    GPtrArray *views;
} Transcript;

static void transcript_clear(Transcript *transcript)
{
    g_clear_pointer(&transcript->beginning, record_unref);
    g_clear_pointer(&transcript->moves, g_ptr_array_unref);
    g_clear_pointer(&transcript->views, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Transcript, transcript_clear)

static char *generate_map(const Tester *tester, guint64 seed, GError **error)
{
    g_autoptr(json_t) options = options_resolve(tester->game, NULL, OPTIONS_FOR_GENERATOR, NULL);

    witness_match(tester->witness, seed, "generated");
    return host_generate(tester->game, seed, options, error);
}

/* Odd seeds are played on generated maps, if there are any. */
static Record *choose_beginning(const Tester *tester, guint64 seed, GError **error)
{
    const GamedGame *game = tester->game;

    if (!game->generate || seed % 2 == 0) {
        witness_match(tester->witness, seed, game->builtin_map ? "built-in" : "none");
        return record_new(game->name, game->rules, seed, NULL, game->builtin_map);
    }

    g_autofree char *map = generate_map(tester, seed, error);
    return map ? record_new(game->name, game->rules, seed, NULL, map) : NULL;
}

static char *look(Replay *replay, GError **error)
{
    g_autoptr(GString) views = g_string_new(NULL);

    if (!view_write(views, replay, "check", GAMED_DRAW_BRIEF, error) ||
        !view_write(views, replay, "check", GAMED_DRAW_FULL, error))
        return NULL;
    return g_string_free(g_steal_pointer(&views), FALSE);
}

static gboolean expect_view(Replay *replay, const char *expected, const char *fault, GError **error)
{
    g_autofree char *view = look(replay, error);

    return view && (g_str_equal(view, expected) || fail(error, FAILURE_PLUGIN_FAULT, "%s", fault));
}

static GStrv split_lines(GString *lines)
{
    return g_strsplit(g_strchomp(lines->str), "\n", -1);
}

static GStrv legal_moves(Replay *replay, GError **error)
{
    g_autoptr(GString) moves = g_string_new(NULL);

    if (!replay_list_moves(replay, moves, error))
        return NULL;

    g_auto(GStrv) list = split_lines(moves);
    if (!list[0] || g_strv_contains((const char *const *)list, "exit")) {
        failure_set(error, FAILURE_PLUGIN_FAULT, "it lists %s",
                    list[0] ? "`exit`, which is the host's" : "no moves, yet the match goes on");
        return NULL;
    }
    return g_steal_pointer(&list);
}

static gboolean play_listed(const Tester *tester, Replay *replay, const char *move, GError **error)
{
    const gsize start = replay->record->moves->len;

    witness_move(tester->witness, move);
    if (!replay_move(replay, move, error)) {
        if ((*error)->code != FAILURE_PLUGIN_FAULT)
            g_prefix_error(error, "it offered the move '%s' and then refused it: ", move);
        return FALSE;
    }

    g_autofree char *spelled = g_strchomp(g_strdup(replay->record->moves->str + start));
    if (!g_str_equal(spelled, move))
        return fail(error, FAILURE_PLUGIN_FAULT, "it offered the move '%s' but spelled it '%s'",
                    move, spelled);
    return TRUE;
}

static gboolean play_on(Tester *tester, Replay *replay, Transcript *transcript, GError **error)
{
    transcript->moves = g_ptr_array_new_with_free_func(g_free);
    transcript->views = g_ptr_array_new_with_free_func(g_free);
    for (;;) {
        char *view = look(replay, error);

        if (!view)
            return FALSE;
        g_ptr_array_add(transcript->views, view);
        if (!replay_check_playing(replay, NULL) || transcript->moves->len == LONGEST_PLAY)
            return TRUE;

        g_auto(GStrv) moves = legal_moves(replay, error);
        if (!moves)
            return FALSE;

        const char *move = moves[dice_roll(&tester->dice, g_strv_length(moves) - 1)];
        g_ptr_array_add(transcript->moves, g_strdup(move));
        if (!play_listed(tester, replay, move, error))
            return FALSE;
    }
}

static gboolean play_at_random(Tester *tester, guint64 seed, Transcript *transcript, GError **error)
{
    transcript->beginning = choose_beginning(tester, seed, error);

    g_autoptr(Replay) replay =
        transcript->beginning ? replay_new(tester->game, transcript->beginning, error) : NULL;
    return replay && play_on(tester, replay, transcript, error);
}

/* Something done before each move of a repeat, which must make no difference to it. */
typedef gboolean (*Meddle)(Tester *tester, Replay *replay, gpointer data, GError **error);

static gboolean repeat(Tester *tester, const Transcript *transcript, Meddle meddle, gpointer data,
                       const char *fault, GError **error)
{
    tester->witness->moves[0] = '\0';

    g_autoptr(Replay) replay = replay_new(tester->game, transcript->beginning, error);
    for (guint turn = 0; replay; turn++) {
        if (meddle && !meddle(tester, replay, data, error))
            return FALSE;
        if (!expect_view(replay, transcript->views->pdata[turn], fault, error))
            return FALSE;
        if (turn == transcript->moves->len)
            return TRUE;
        if (!play_listed(tester, replay, transcript->moves->pdata[turn], error))
            return FALSE;
    }
    return FALSE;
}

/* The trials */

static gboolean try_random_play(Tester *tester, GError **error)
{
    g_auto(Transcript) transcript = {0};

    return play_at_random(tester, tester->seed, &transcript, error);
}

static gboolean try_repeating(Tester *tester, GError **error)
{
    g_auto(Transcript) transcript = {0};

    return play_at_random(tester, tester->seed, &transcript, error) &&
           repeat(tester, &transcript, NULL, NULL,
                  "the same seed and moves gave another view: it has randomness of its own, or "
                  "global state",
                  error);
}

/* Plays on in another match, beginning it again whenever it ends. */
static gboolean meddle_with_other(Tester *tester, Replay *replay, gpointer data, GError **error)
{
    Replay **other = data;

    if (!*other || !replay_check_playing(*other, NULL)) {
        g_autoptr(Record) beginning = record_new_like(replay->record);

        beginning->seed = dice_roll(&tester->dice, HIGHEST_SEED);
        g_clear_pointer(other, replay_free);
        *other = replay_new(tester->game, beginning, error);
        return *other != NULL;
    }

    g_auto(GStrv) moves = legal_moves(*other, error);
    return moves &&
           replay_move(*other, moves[dice_roll(&tester->dice, g_strv_length(moves) - 1)], error);
}

static gboolean try_interleaving(Tester *tester, GError **error)
{
    g_auto(Transcript) transcript = {0};
    g_autoptr(Replay) other = NULL;

    return play_at_random(tester, tester->seed, &transcript, error) &&
           repeat(tester, &transcript, meddle_with_other, &other,
                  "playing a second match in between changed this one: it has global state", error);
}

static gboolean expect_refusal(const Tester *tester, Replay *replay, const char *move,
                               GError **error)
{
    const gsize noted = strlen(tester->witness->moves);
    g_autoptr(GError) refusal = NULL;

    witness_move(tester->witness, move);
    if (replay_move(replay, move, &refusal))
        return fail(error, FAILURE_PLUGIN_FAULT, "it accepted '%s', which it does not list", move);
    if (refusal->code == FAILURE_PLUGIN_FAULT) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return FALSE;
    }
    tester->witness->moves[noted] = '\0';
    return TRUE;
}

/* Tries nonsense, and a move of this match that is not legal just now. */
static gboolean meddle_with_junk(Tester *tester, Replay *replay, gpointer data, GError **error)
{
    static const char *const junk[] = {"qzx",  "%s%s%n", "-99999999999999999999 x",
                                       "\"\\", "½ ☃",    "q z x q z x q z x q z x"};
    const GPtrArray *played = data;
    g_autofree char *longest = g_strnfill(MOVE_LIMIT, 'z');

    if (!replay_check_playing(replay, NULL) || played->len == 0)
        return TRUE;

    g_auto(GStrv) legal = legal_moves(replay, error);
    const char *elsewhere = played->pdata[dice_roll(&tester->dice, played->len - 1)];
    g_autofree char *before = legal ? look(replay, error) : NULL;
    const char *const tries[] = {junk[dice_roll(&tester->dice, G_N_ELEMENTS(junk) - 1)], longest,
                                 elsewhere};
    for (gsize i = 0; before && i < G_N_ELEMENTS(tries); i++) {
        g_autofree char *fault =
            g_strdup_printf("it refused the move '%.40s', but changed its state", tries[i]);

        if (!g_strv_contains((const char *const *)legal, tries[i]) &&
            (!expect_refusal(tester, replay, tries[i], error) ||
             !expect_view(replay, before, fault, error)))
            return FALSE;
    }
    return before != NULL;
}

static gboolean try_junk(Tester *tester, GError **error)
{
    g_auto(Transcript) transcript = {0};

    return play_at_random(tester, tester->seed, &transcript, error) &&
           repeat(tester, &transcript, meddle_with_junk, transcript.moves,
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
    const GamedGame *game = tester->game;
    const gboolean is_nonsense = tester->seed == 0;
    g_autofree char *map =
        is_nonsense ? g_strdup("\x01 ☃ \x02\n") : spoil(tester, game->builtin_map);
    g_auto(Transcript) transcript = {
        .beginning = record_new(game->name, game->rules, tester->seed, NULL, map)};
    g_autoptr(GError) refusal = NULL;

    witness_match(tester->witness, tester->seed, map);
    g_autoptr(Replay) replay = replay_new(game, transcript.beginning, &refusal);
    if (replay && is_nonsense)
        return fail(error, FAILURE_PLUGIN_FAULT, "it accepted nonsense as a map");
    if (replay)
        return play_on(tester, replay, &transcript, error);
    if (refusal->code == FAILURE_BAD_MAP)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&refusal));
    return FALSE;
}

static gboolean try_generating(Tester *tester, GError **error)
{
    const GamedGame *game = tester->game;
    g_autofree char *map = generate_map(tester, tester->seed, error);
    g_autofree char *again = map ? generate_map(tester, tester->seed, error) : NULL;

    if (!again)
        return FALSE;
    if (!g_str_equal(map, again))
        return fail(error, FAILURE_PLUGIN_FAULT, "the same seed generated another map");

    g_autoptr(Record) beginning = record_new(game->name, game->rules, tester->seed, NULL, map);
    g_autoptr(Replay) replay = replay_new(game, beginning, error);
    return replay != NULL;
}

static gboolean try_solving(Tester *tester, GError **error)
{
    static const gint never_cancelled = FALSE;
    g_autoptr(Record) beginning = choose_beginning(tester, tester->seed, error);
    g_autoptr(Replay) solved = beginning ? replay_new(tester->game, beginning, error) : NULL;
    g_autoptr(Replay) played = solved ? replay_new(tester->game, beginning, error) : NULL;
    g_autoptr(GString) moves = g_string_new(NULL);
    GamedSolution solution;

    if (!played || !replay_check_playing(played, NULL))
        return played != NULL;
    if (!replay_solve(solved, SOLVE_SECONDS, &never_cancelled, moves, &solution, error)) {
        if ((*error)->code != FAILURE_LIMIT)
            return FALSE;
        g_clear_error(error);
        return TRUE;
    }

    g_auto(GStrv) list = split_lines(moves);
    for (char **move = list; *move; move++)
        if (!play_listed(tester, played, *move, error))
            return FALSE;
    return TRUE;
}

gboolean trials_run(const GamedGame *game, Witness *witness, GError **error)
{
    const struct {
        const char *name;
        gboolean (*run)(Tester *tester, GError **error);
        guint seeds;
    } trials[] = {
        {"generated maps load, and are the same for a seed", try_generating,
         game->generate ? 50 : 0},
        {"every listed move is accepted, and every view is sound", try_random_play, 200},
        {"the same seed gives the same match", try_repeating, 50},
        {"two matches do not affect each other", try_interleaving, 50},
        {"junk moves are refused and change nothing", try_junk, 50},
        {"spoilt maps get an error, or play", try_spoilt_map, game->builtin_map ? 300 : 0},
        {"the solver's moves are legal", try_solving, game->solve ? 20 : 0},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(trials); i++) {
        witness_trial(witness, trials[i].name);
        for (guint seed = 0; seed < trials[i].seeds; seed++) {
            Tester tester = {.game = game,
                             .witness = witness,
                             .seed = seed,
                             .dice = dice_for_map(~(guint64)seed)};

            if (!trials[i].run(&tester, error))
                return FALSE;
        }
        if (trials[i].seeds > 0)
            printf("passed: %s\n", trials[i].name);
        fflush(stdout);
    }
    return TRUE;
}
