/* Carries out an order. The daemon and its workers both run a game through this, and through
 * nothing else, so a game answers the same wherever it runs. */
#pragma once

#include "order.h"
#include "replay.h"

/* `*replay` is where the last order about the match left it, or NULL; a replay that is of no more
 * use is freed. Returns FALSE if the monotonic `deadline` came while it was playing the order's
 * moves: those played have left the order, and it is to be called again. */
gboolean perform(const GamedGame *game, Replay **replay, Order *order, gint64 deadline,
                 Answer *answer);
