/* Carries out an order. The daemon and its workers both run a game through this, and through
 * nothing else, so a game answers the same wherever it runs. */
#pragma once

#include "order.h"
#include "replay.h"

/* `*replay` is where the last order about the match left it, or NULL. A replay that is of no more
 * use is freed. */
void perform(const GamedGame *game, Replay **replay, const Order *order, Answer *answer);
