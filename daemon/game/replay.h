/* A game being played: a plugin's state, and how far it has got. Restart, undo, fork, import and
 * reload are all a new replay that is given an old record's moves. */
#pragma once

#include "host.h"
#include "options.h"
#include "order.h"

typedef struct {
    Host host;
    const GamedGame *game;
    gpointer state;
    gsize map_length;
    Progress progress;
    char last_move[MOVE_LIMIT + 1]; /* as the game spelled it */
    double last_move_chance;        /* during a review: as it was before the dice, or NAN */
} Replay;

/* At turn 0 of a match that begins as the record does. */
Replay *replay_new(const GamedGame *game, const Record *record, OptionsUse use, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* Plays a move as a person typed it. After a plugin-fault the replay is of no more use; after any
 * other failure nothing has changed. */
gboolean replay_move(Replay *replay, const char *move, GError **error);

/* Appends the legal moves, a line each. */
gboolean replay_list_moves(Replay *replay, GString *moves, GError **error);

gsize replay_footprint(const Replay *replay);

/* Appends the view, which is what every command shows of a match, as the fields of a JSON object.
 * It lacks the match's name, which only the daemon knows. Fails, leaving `out` untidy, if the
 * plugin is at fault. */
gboolean view_write(GString *out, Replay *replay, ViewDetail detail, GError **error);

/* Appends the field `scene` to those. */
gboolean view_write_scene(GString *out, Replay *replay, gboolean is_whole, GError **error);
