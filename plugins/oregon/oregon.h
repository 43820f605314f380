/* The Oregon Trail: cross an unexplored land before the food runs out. */
#pragma once

#include "viewport.h"

#include <gamed/game.h>

/* The state of a match. */
typedef struct {
    Layout *layout; /* the map as it began; play does not read it */
    Land land;
    Viewport viewport;
    int food;
    gboolean in_encounter;
    Direction facing; /* where the encounter is */
} Trail;

/* The game */

/* rules.c */
gboolean apply_options(const GamedHost *host, Layout *layout, GError **error);
Trail *trail_new(Layout *layout); /* which it takes over */
void trail_destroy(gpointer state);
const Node *trail_encounter(const Trail *trail); /* NULL outside one */
char *trail_apply(const GamedHost *host, gpointer state, const char *move, GError **error);
void trail_list_moves(const GamedHost *host, gconstpointer state);
GamedOutcome trail_outcome(gconstpointer state);
gsize trail_footprint(gconstpointer state);

/* view.c */
char trail_shown_letter(const Trail *trail, const Node *node);
void trail_describe(const GamedHost *host, gconstpointer state);
void trail_draw(const GamedHost *host, gconstpointer state, GamedDetail detail, GString *text);
void trail_reveal(const GamedHost *host, gconstpointer state, GString *text);

/* scene.c */
void trail_scene(const GamedHost *host, gconstpointer state, gboolean is_whole);

/* Its helpers, a folder each, which only plugin.c calls */

/* mapfile/: the map that create() was given. */
Layout *read_layout(const GamedHost *host, GError **error);

/* generator/ */
char *trail_generate(const GamedHost *host, GError **error);

/* solver/ */
void trail_solve(const GamedHost *host, gconstpointer state, GamedSolution *solution);

/* hint/ */
void trail_hint(const GamedHost *host, gconstpointer state, GamedHint *hint);
double trail_move_chance(const GamedHost *host, gconstpointer state, const char *move);
double trail_move_score(const GamedHost *host, gconstpointer state, const char *move);
