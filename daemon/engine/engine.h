/* Runs games. Above this, nobody knows whether a plugin runs in this process or in a worker, and
 * nobody calls it. Only the functions that end in `_now` wait for a worker. */
#pragma once

#include "job.h"

/* Begins to bring a plugin's file into use. A worker copies it, loads it and describes it, so a
 * file that is slow to read, or that hangs or crashes, holds nobody up. Workers are `program`
 * started again. If that is NULL, the game and its solver run in this process, as a debugger or a
 * fuzzer wants. `settings` and `program` must outlast the game. */
Job *game_load_start(const char *path, const Settings *settings, const char *program, Task *task,
                     GError **error);

/* Takes over that job, once it is done, and returns a reference to the game. This is `known` (which
 * may be NULL) if the file still has the bytes that `known` was loaded from. */
Game *game_load_finish(Job *job, Game *known, gboolean is_isolated, GError **error);

/* Both steps, for a program with no clients. */
Game *game_load_now(const char *path, const Settings *settings, const char *program,
                    gboolean is_isolated, GError **error);

/* A game's workers are killed when its last reference goes. */
Game *game_ref(Game *game);
void game_unref(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_unref)

ReplayHandle *replay_handle_new(Game *game);
void replay_handle_unref(ReplayHandle *handle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReplayHandle, replay_handle_unref)

/* Starts a copy of `wanted`, whose members from `is_done` on are zero. A job whose order `follows`
 * is only for an isolated game, and must be started straight after the one that it follows. */
Job *job_start(const Job *wanted);

/* The same for a program with no clients: it runs the main loop until the job is done. */
Job *job_run_now(const Job *wanted);

/* At any time. If the job played a move, add that to the record, or the replay is lost. */
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)
