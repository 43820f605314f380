/* The insides of engine.h, for this folder alone. */
#pragma once

#include "engine.h"
#include "waiter.h"

struct Engines {
    const Settings *settings;
    const char *program;
    struct Solvers *solvers;
    gint64 last_start; /* monotonic: when a worker was last started */
    GQueue dying;      /* workers that have been killed and not yet reaped */
};

/* Where a game runs: local.c in this process, remote.c in a worker. */
typedef struct Engine Engine;
typedef struct {
    /* Sees that job_finish() is called, now or later. */
    void (*start)(Engine *engine, Job *job);

    /* For a job that was started and is not finished; it is about to be freed. */
    void (*abandon)(Engine *engine, Job *job);

    /* Frees what it keeps for the position, if anything. */
    void (*close)(Engine *engine, ReplayHandle *handle);

    /* When no job or position is left. */
    void (*free)(Engine *engine);
} EngineClass;

struct Engine {
    const EngineClass *class;
};

/* Counts what happens in each stretch of time. Starts as zero. */
typedef struct {
    gint64 start;
    guint count;
} Rate;

struct Game {
    Engines *engines;
    char *path;
    int image;
    json_t *rules;    /* NULL until it has loaded, */
    const char *name; /* as is this */
    char *checksum;
    Engine *engine;
    gboolean is_isolated;
    gboolean is_retired; /* another version has replaced it */

    /* Of all its workers. */
    Rate deaths;
    char *stray_death; /* the last that no request was failed for */
    Rate printed_lines;
    guint64 printed_bytes;
};

struct ReplayHandle {
    Game *game;
    Engine *engine;
    gsize followed; /* bytes of the record's moves that have been played */
    gsize footprint;

    gpointer replay; /* a local engine's */
    guint32 slot;    /* a remote engine's: the number by which a worker knows it, or 0, */
    guint32 worker;  /* and which worker that was */
};

struct Job {
    JobRequest request; /* with references of its own; its position is NULL only while it waits for
                           a solver */
    gsize end;          /* bytes of the record's moves that come before the order */
    Answer answer;
    gboolean is_done;
    gboolean is_starting;
    gboolean is_aside; /* in solvers.c */
    Waiter place;      /* in the queue of whichever part has it */
    guint attempts;    /* workers that died without getting to it */
};

static inline Job *job_at(const GList *link)
{
    return ((const Waiter *)link->data)->waker.data;
}

/* With no engine yet. Takes over `image`. */
Game *game_new(Engines *engines, const char *path, int image);

ReplayHandle *replay_handle_new_in(Game *game, Engine *engine);

/* Has the next job begin again from the start of the record. */
void replay_handle_forget(ReplayHandle *handle);

/* The job's order, with the moves that its position lacks. It is valid until the record changes. */
Order job_order(const Job *job);

/* Once its answer is filled in. */
void job_finish(Job *job);

/* Counts one more, and returns how many there have been since a stretch of `span` began. */
guint rate_count(Rate *rate, gint64 span);
