/* Puts a worker's end into words, for the client and the log. */
#pragma once

#include "child.h"

/* Finishes the job with a plugin-fault. */
void blame_job(Job *job, const Death *death);

/* Logs a death that no request is failed for. */
void blame_game(Game *game, const Death *death);

/* Rewords an answer which says that a game that had loaded before no longer does. */
void blame_for_loading(Job *job);
