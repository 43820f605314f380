/* The engine's three nouns: a game, a handle on a replay of it, and a job. All who use the engine
 * may read the members that come first in each. engine.h makes and frees them. */
#pragma once

#include "common/settings.h"
#include "game/order.h"
#include "game/replay.h"
#include "loop/loop.h"

/* Counts what happens in each stretch of time. Starts as zero. */
typedef struct {
    gint64 start;
    guint count;
} Rate;

/* Counts one more, and returns how many there have been since a stretch of `span` began. */
guint rate_count(Rate *rate, gint64 span);

/* One version of a plugin. */
typedef struct {
    char *path;
    const char *name;      /* the path, until it has loaded */
    json_t *rules;         /* the result of the `rules` method; NULL until it has loaded */
    gboolean is_isolated;  /* its matches are played in a worker */
    gboolean is_retired;   /* another version has replaced it */
    guint64 printed_bytes; /* by all its workers */
    char *stray_death;     /* how the last worker died that had no job in hand, or NULL */

    /* The engine's own. */
    const Settings *settings;
    const char *program; /* that workers run, or NULL for none */
    int image;
    struct Worker *worker;       /* where its matches are played; or, if that is NULL, */
    const GamedGame *descriptor; /* its code in this process */
    Rate deaths;
    Rate printed_lines;
} Game;

/* Whether the rules have a flag, such as `solves`. */
gboolean game_has(const Game *game, const char *flag);

/* Stands for a replay of one record, in whichever process that is. The replay is only a cache: if
 * it is lost, the next job plays the record again. A handle serves one job at a time. It may move
 * on to another record only if that begins alike and has the moves played so far. */
typedef struct {
    Game *game;
    gsize footprint; /* about the bytes that the replay holds */

    /* The engine's own. */
    gsize followed;     /* bytes of the record's moves that have been played */
    Replay *replay;     /* in this process; */
    guint32 slot;       /* or the number by which a worker's process knows it, or 0, */
    guint32 generation; /* and which of the worker's processes that is */
} ReplayHandle;

/* An order under way. What its pointers lead to must outlast it, but for the first three, which it
 * holds references to. */
typedef struct {
    Game *game;
    ReplayHandle *handle; /* or NULL to keep no replay; advice then goes to a solver */
    Record *record;       /* NULL for an order that needs no match */
    guint turn;           /* of the record, at which to carry out the order */
    Order order;
    const char *match; /* its name, for the log; may be NULL */
    Task *task;        /* woken when it is done, unless it is done at once */

    gboolean is_done;
    Answer answer; /* once it is done */

    /* The engine's own. */
    gsize end; /* bytes of the record's moves that come before the order */
    gboolean is_for_solver;
    guint attempts; /* processes that died without getting to it */
} Job;

/* The job's order, with the moves that its replay lacks. It is valid until the record changes. */
Order job_order(const Job *job);

/* Once its answer is filled in: brings its handle up to date, logs a fault, and wakes its task. */
void job_finish(Job *job);
