/* The engine's three nouns: a game, a handle on a replay of it, and a job. All who use the engine
 * may read the members that come first in each. engine.h makes and frees them. */
#pragma once

#include "common/settings.h"
#include "game/order.h"
#include "game/replay.h"
#include "loop/loop.h"

/* One version of a plugin. */
typedef struct {
    char *path;
    const char *name;      /* the path, until it has loaded */
    json_t *rules;         /* the result of the `rules` method; NULL until it has loaded */
    gboolean is_isolated;  /* its matches are played in a worker */
    gboolean is_retired;   /* another version has replaced it */
    guint64 printed_bytes; /* by all its workers */
    char *stray_death;     /* how the last worker died that failed no job, or NULL */

    /* The engine's own. */
    const Settings *settings;
    const char *program; /* that workers run, or NULL for none */
    int image;
    struct Worker *worker;       /* where its matches are played; or, if that is NULL, */
    const GamedGame *descriptor; /* its code in this process */
    struct Solver *solvers;      /* the pool for its solves, hints and reviews, */
    GQueue waiting_advice;       /* and the jobs that wait for a place there */
    gint64 printing_second;      /* the latest in which its workers printed, */
    guint printed_lines;         /* and how much */
} Game;

/* Whether the rules have a flag, such as `solves`. */
gboolean game_has(const Game *game, const char *flag);

/* Stands for a replay of one record, in whichever process that is. The replay is only a cache: if
 * it is lost, the next job plays the record again. A handle serves one job, or one run of jobs, at
 * a time. It may move on to another record only if that begins alike and has the moves played so
 * far. */
typedef struct {
    Game *game;
    gsize footprint; /* about the bytes that the replay holds */

    /* The engine's own. */
    gsize followed;        /* bytes of moves that have been played */
    struct Worker *worker; /* that has the replay; or, if that is NULL, */
    Replay *replay;        /* the replay in this process */
} ReplayHandle;

/* An order under way. It keeps all that its pointers lead to, except the task and the order's
 * options, which must outlast it. */
typedef struct {
    Game *game;
    ReplayHandle *handle; /* or NULL to keep no replay; advice then goes to a solver */
    Record *record;       /* NULL for an order that needs no match */
    guint turn;           /* of the record, at which to carry out the order */
    Order order;
    const char *match; /* its name; may be NULL */
    Task *task;        /* woken when it is done, unless it is done at once */

    gboolean is_done;
    Answer answer; /* once it is done */

    /* The engine's own. */
    gsize end;             /* bytes of the record's moves that come before the order */
    struct Solver *solver; /* that has lent it the handle, or NULL */
} Job;

/* The job's order, with the moves that its replay lacks. It is valid until the record changes. */
Order job_order(const Job *job);

/* Once a game has answered the job: brings the handle up to date, and finishes the job. */
void job_note_answer(Job *job);

/* Marks the job as done, logs a fault, and wakes its task. */
void job_finish(Job *job);
