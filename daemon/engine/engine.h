/* The interface to "a game". Above it nobody knows whether the plugin runs in this process or in a
 * worker, and nobody sees its descriptor or its state.
 *
 * A match is its record, and the record stays with the caller. What an engine keeps is only a
 * cache: if it is lost, the next job replays. */
#pragma once

#include "common/settings.h"
#include "game/order.h"
#include "loop/loop.h"

/* What all games share. */
typedef struct Engines Engines;

/* Workers are `program` started again. If that is NULL there are none: every game and every solver
 * then runs in this process, as a debugger or a fuzzer wants. Both pointers must outlast it. */
Engines *engines_new(const Settings *settings, const char *program);

/* A path to the very file that this process runs, even once that has been replaced. */
const char *engines_own_program(void);

/* After every game has been released. Returns once the workers have gone. */
void engines_free(Engines *engines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engines, engines_free)

/* One version of a plugin. Counted by reference. */
typedef struct Game Game;

Game *game_ref(Game *game);
void game_unref(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_unref)

const char *game_name(const Game *game);
gboolean game_is_isolated(const Game *game);

/* The result of the `rules` method, and one of its flags, such as `solves`. */
const json_t *game_rules(const Game *game);
gboolean game_has(const Game *game, const char *flag);

/* What its workers have done amiss without failing a job: how much they have printed, and how the
 * last one died that had no job in hand (or NULL). */
guint64 game_printed_bytes(const Game *game);
const char *game_stray_death(const Game *game);

/* How far a game has replayed one record. It may be used with no other, unless that begins alike
 * and has the moves played so far; and by one job at a time. */
typedef struct ReplayHandle ReplayHandle;

ReplayHandle *replay_handle_new(Game *game);
void replay_handle_unref(ReplayHandle *handle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReplayHandle, replay_handle_unref)

Game *replay_handle_game(const ReplayHandle *handle);

/* About the bytes that it holds, in whichever process. */
gsize replay_handle_footprint(const ReplayHandle *handle);

/* An order on its way. */
typedef struct Job Job;

/* What the pointers lead to must last until the job is freed, but for those that are counted. */
typedef struct {
    Game *game;
    ReplayHandle *handle; /* or NULL to keep none; a solve, hint or review then runs aside */
    Record *record;       /* NULL for an order that needs no match */
    guint turn;           /* of the record, at which to carry out the order */
    Order order;
    const char *match; /* its name, for the log; may be NULL */
    Task *task;        /* woken when the answer comes, unless it is there at once */
} JobRequest;

Job *job_start(const JobRequest *request);

const JobRequest *job_request(const Job *job);

/* NULL until it has come. */
const Answer *job_answer(const Job *job);

/* At any time. If it played a move, add that to the record first: the position has it. */
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

/* For a program with no clients: runs the main loop until the answer is there. */
Job *job_run(const JobRequest *request);
