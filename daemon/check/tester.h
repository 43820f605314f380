/* Plays a game as the daemon does, through its engine, and remembers how it got to a failure. */
#pragma once

#include "engine/engine.h"
#include "game/dice.h"

typedef struct {
    Game *game;
    const char *map;       /* to play on, or NULL for the game's own and its generator's */
    json_t *options;       /* for the generator */
    json_t *match_options; /* those of them that are part of a match */
    guint64 seed;          /* of this round of the trial */
    Dice dice;             /* its own, for choosing moves and spoiling maps */
    gint64 moves_left;     /* of the trial's budget; after it, matches are cut short */

    /* The evidence. */
    const char *trial;
    char *shown_map; /* where it came from or, if it was spoilt, its text; NULL before any match */
    GString *moves;  /* the last may be the one that never returned */
} Tester;

void tester_clear(Tester *tester);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tester, tester_clear)

void tester_note_match(Tester *tester, const char *shown_map);
void tester_note_move(Tester *tester, const char *move);

/* An order that needs no match but, perhaps, a beginning. Returns the answer. */
json_t *tester_ask(const Tester *tester, Record *record, OrderKind kind, GError **error);

/* A match of the tester's. */
typedef struct {
    Record *record;
    ReplayHandle *handle;
} Play;

/* `map` may be NULL, for the built-in one or else a generated one. */
Play *play_begin(const Tester *tester, guint64 seed, const char *map, gboolean is_random,
                 GError **error);

/* Another that begins as the record does. */
Play *play_again(const Tester *tester, const Record *record, guint64 seed, GError **error);

void play_free(Play *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

gboolean play_is_over(const Play *play);

/* An order about the match as it stands. Returns the answer. */
json_t *play_ask(const Play *play, Order order, GError **error);

/* Returns the move as the game spelled it. `view`, unless it is NULL, gets VIEW_BOTH after it. */
char *play_move(Play *play, const char *move, json_t **view, GError **error);

/* A match as it was played: views[i] is what was seen before moves[i]. */
typedef struct {
    Record *record;
    GPtrArray *moves;
    json_t *views;
} Playthrough;

void playthrough_clear(Playthrough *playthrough);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Playthrough, playthrough_clear)

gboolean tester_generates(const Tester *tester);

/* Odd seeds are played on generated maps, if there are any. */
Play *playthrough_begin(Tester *tester, GError **error);

/* The full view, and the brief one's text beside it. */
json_t *playthrough_look(const Play *play, GError **error);

gboolean playthrough_expect_view(const Play *play, const json_t *expected, const char *fault,
                                 GError **error);

gboolean view_lists(const json_t *view, const char *move);

const char *playthrough_pick_move(Tester *tester, const json_t *view, GError **error);

gboolean playthrough_move(Tester *tester, Play *play, const char *move, GError **error);

gboolean playthrough_finish(Tester *tester, Play *play, Playthrough *playthrough, GError **error);

gboolean playthrough_at_random(Tester *tester, Playthrough *playthrough, GError **error);

/* Something done before each move of a repeat, which must make no difference to it. */
typedef gboolean (*Meddle)(Tester *tester, Play *play, gpointer data, GError **error);

gboolean playthrough_repeat(Tester *tester, const Playthrough *playthrough, Meddle meddle,
                            gpointer data, const char *fault, GError **error);
