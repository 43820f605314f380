/* A match played at random and written down, and the same match played again to compare. */
#pragma once

#include "tester.h"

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
