/* What a game can say of a match beside its view: the solver, the fair player, and a review. Each
 * appends the fields of a JSON object, and leaves `out` untidy if it fails. */
#pragma once

#include "replay.h"

gboolean advice_solve(GString *out, Replay *replay, double seconds, GError **error);
gboolean advice_hint(GString *out, Replay *replay, GError **error);
gboolean advice_rate(GString *out, Replay *replay, const char *move, GError **error);

/* A review is written into an empty `out`: any number of moves, which are played, then its end. */
gboolean advice_review_move(GString *out, Replay *replay, const char *move, GError **error);
gboolean advice_end_review(GString *out, Replay *replay, GError **error);
