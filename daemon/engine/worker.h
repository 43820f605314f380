/* The engine for a game in a worker process. It starts one when there is work, lets it go when
 * there is none, and when it dies fails only the job that was in its hands. */
#pragma once

#include "parts.h"

/* `game` must outlast it. Its workers run with `niceness` added to the daemon's. */
Engine *remote_engine_new(Game *game, int niceness);

/* Ends its worker now. No job may be waiting. */
void remote_engine_dismiss(Engine *engine);
