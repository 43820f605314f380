#include "local.h"

#include "game/image.h"
#include "game/perform.h"

enum {
    SMALL_JOB = 8 * 1024, /* bytes of map and moves */
    SLICE_MICROSECONDS = 1000,
};

typedef struct {
    Engine engine;
    const GamedGame *descriptor;
    GQueue jobs; /* oldest first */
    Task task;
} Local;

/* In bytes still to be read. Nobody knows how large a generated map will be. */
static gsize cost_of(const Job *job)
{
    const JobRequest *request = &job->request;
    gsize cost = job->end - request->handle->followed;

    if (request->order.is_random || request->order.kind == ORDER_GENERATE)
        cost += SMALL_JOB;
    if (!request->handle->replay && request->record && request->record->map)
        cost += g_ref_string_length(request->record->map);
    return cost;
}

static void work_on(const Local *local, Job *job, gint64 deadline)
{
    ReplayHandle *handle = job->request.handle;
    Order order = job_order(job);
    Replay *replay = handle->replay;
    const gboolean is_done = perform(local->descriptor, &replay, &order, deadline, &job->answer);

    handle->replay = replay;
    handle->followed = job->end - order.length;
    if (is_done)
        job_finish(job);
}

static Job *cheapest_job(const Local *local)
{
    Job *cheapest = job_at(local->jobs.head);

    for (const GList *link = local->jobs.head; link; link = link->next)
        if (cost_of(job_at(link)) < cost_of(cheapest))
            cheapest = job_at(link);
    return cheapest;
}

/* The oldest job, so that none starves, and the cheapest, so that a short one waits for no crowd.
 * The rest hold no replay meanwhile. */
static void work(gpointer data)
{
    Local *local = data;

    if (local->jobs.head)
        work_on(local, job_at(local->jobs.head), g_get_monotonic_time() + SLICE_MICROSECONDS);
    if (local->jobs.head)
        work_on(local, cheapest_job(local), g_get_monotonic_time() + SLICE_MICROSECONDS);
    if (local->jobs.head)
        task_defer(&local->task);
}

static void start(Engine *engine, Job *job)
{
    Local *local = (Local *)engine;
    const gsize cost = cost_of(job);

    if (cost < SMALL_JOB)
        work_on(local, job, cost == 0 ? G_MAXINT64 : g_get_monotonic_time() + SLICE_MICROSECONDS);
    if (!job->is_done) {
        waiter_join(&job->place, &local->jobs);
        task_defer(&local->task);
    }
}

/* The position keeps what has been replayed, for whoever waits next. */
static void abandon(G_GNUC_UNUSED Engine *engine, Job *job)
{
    ReplayHandle *handle = job->request.handle;

    if (handle->replay)
        handle->footprint = replay_footprint(handle->replay);
}

static void close_replay(G_GNUC_UNUSED Engine *engine, ReplayHandle *handle)
{
    if (handle->replay)
        replay_free(g_steal_pointer(&handle->replay));
}

static void free_engine(Engine *engine)
{
    task_cancel(&((Local *)engine)->task);
    g_free(engine);
}

Engine *local_engine_new(const Game *game, GError **error)
{
    static const EngineClass class = {start, abandon, close_replay, free_engine};
    const GamedGame *descriptor = image_load(game->image, game->path, error);

    if (!descriptor)
        return NULL;

    Local *local = g_new(Local, 1);
    *local = (Local){
        .engine.class = &class,
        .descriptor = descriptor,
        .task = {.run = work, .data = local},
    };
    return &local->engine;
}
