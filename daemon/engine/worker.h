/* A game at arm's length, as the daemon sees it: a queue of jobs, and a process that does them. The
 * process is started when there is work and ended when there is none. One message is in flight at a
 * time, and the next carries all the jobs that have come meanwhile. When the process dies, only the
 * guilty job fails, and the rest go to the next process. */
#pragma once

#include "job.h"

typedef struct Worker Worker;

/* `game` must outlast it. Its processes run with `niceness` added to the daemon's. */
Worker *worker_new(Game *game, int niceness);

/* Kills its process. Any job that it still has is never finished. */
void worker_free(Worker *worker);

/* Sees that job_finish() is called, though never before this returns. */
void worker_add(Worker *worker, Job *job);

/* Takes back a job that is not done. */
void worker_remove(Worker *worker, const Job *job);

/* Frees the handle's replay, if the process has it. */
void worker_forget(Worker *worker, const ReplayHandle *handle);
