/* Whether an export was played with the map, the seed and the options that were assigned. */
#pragma once

#include "order.h"
#include "replay.h"

/* `replay` is of the order's beginning. A difference is a bad-export error. */
gboolean verify_assignment(const Replay *replay, const Order *order, GError **error);
