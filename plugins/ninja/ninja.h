/* Artifact Retrieval: four ninjas search a temple of 3x3 rooms for its four relics. */
#pragma once

#include <gamed/game.h>

enum {
    SIDE = 3,
    ROOMS = SIDE * SIDE,
    TEAM_SIZE = 4,
    RELICS = 4,
    MOST_HOURS = 24,
    LABEL_SIZE = 16,
};

/* The limits of a generated temple, which the fair player knows. */
enum {
    BEST_SKILL = 5,
    FEWEST_TRAPS = 1,
    MOST_TRAPS = 3,
};

/* The values are the map file's. */
enum item {
    TRAP,
    KATANA,
    SCROLL,
    JADE,
    MASK,
    NOTHING,
};

/* A room of the temple. */
struct map {
    int searchval;
    int item;
    int found;
};

/* A member of the team. */
struct ninja {
    int search;
    int stealth;
};

/* The state of a match. */
struct mission {
    struct map temple[SIDE][SIDE];
    struct ninja team[TEAM_SIZE];
    struct ninja recruits[TEAM_SIZE]; /* the team as it set out */
    int hours_left;
    int next;                 /* the ninja to send, from 0 */
    int last_room;            /* that was visited, row by row from 0; or -1 */
    enum item relics[RELICS]; /* in the order found */
    int n_relics;
};

/* The game */

/* rules.c */
gboolean is_relic(int item);
gboolean is_too_hard(const struct mission *mission, struct map room); /* for the next ninja */
const char *relic_name(enum item relic);
const char *room_move(int row, int column);
char *mission_apply(const GamedHost *host, gpointer state, const char *move, GError **error);
void mission_list_moves(const GamedHost *host, gconstpointer state);
GamedOutcome mission_outcome(gconstpointer state);

/* view.c */
const char *item_name(int item);
const char *room_label(struct map room, char buffer[LABEL_SIZE]);
void mission_describe(const GamedHost *host, gconstpointer state);
void mission_draw(const GamedHost *host, gconstpointer state, GamedDetail detail, GString *text);
void mission_reveal(const GamedHost *host, gconstpointer state, GString *text);

/* scene.c */
void mission_scene(const GamedHost *host, gconstpointer state, gboolean is_whole);

/* Its helpers, which only plugin.c calls on its behalf */

/* mapfile.c */
gboolean read_map(const GamedHost *host, struct map temple[SIDE][SIDE],
                  struct ninja team[TEAM_SIZE], GError **error);

/* generate.c */
gboolean could_be_recruited(struct ninja ninja);
char *mission_generate(const GamedHost *host, GError **error);

/* solve.c */
void mission_solve(const GamedHost *host, gconstpointer state, GamedSolution *solution);

/* hint/player.c */
void mission_hint(const GamedHost *host, gconstpointer state, GamedHint *hint);
double mission_move_chance(const GamedHost *host, gconstpointer state, const char *move);
double mission_move_score(const GamedHost *host, gconstpointer state, const char *move);
