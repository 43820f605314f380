#include "loop.h"

#include "common/failure.h"

#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    EVENTS_PER_PASS = 256,
    SLICE_MICROSECONDS = 2000,
};

/* There is one loop in a process, as there is one default main context. */
static struct {
    GSource *source;
    int epoll_fd;
    GQueue woken;
    GQueue deferred;
    guint64 pass;
    gint64 deadline;
    void (*pass_end)(gpointer data);
    gpointer pass_end_data;
} loop;

/* Tasks */

void task_cancel(Task *task)
{
    if (task->queue)
        g_queue_unlink(task->queue, &task->link);
    task->queue = NULL;
}

static void enqueue(Task *task, GQueue *queue)
{
    task_cancel(task);
    task->queue = queue;
    task->link.data = task;
    g_queue_push_tail_link(queue, &task->link);
}

void task_wake(Task *task)
{
    if (task && task->queue != &loop.woken)
        enqueue(task, &loop.woken);
}

void task_defer(Task *task)
{
    if (task && !task->queue)
        enqueue(task, &loop.deferred);
}

gint64 loop_deadline(void)
{
    return loop.deadline;
}

void loop_set_pass_end(void (*func)(gpointer data), gpointer data)
{
    loop.pass_end = func;
    loop.pass_end_data = data;
}

/* Descriptors */

gboolean fd_watch_set(FdWatch *watch, guint32 interest)
{
    struct epoll_event event = {.events = interest, .data.ptr = watch};
    const int operation = watch->is_active ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;

    if (watch->is_active && watch->interest == interest)
        return TRUE;
    if (epoll_ctl(loop.epoll_fd, operation, watch->fd, &event) != 0)
        return FALSE;
    watch->is_active = TRUE;
    watch->interest = interest;
    return TRUE;
}

void fd_watch_stop(FdWatch *watch)
{
    if (watch->is_active)
        epoll_ctl(loop.epoll_fd, EPOLL_CTL_DEL, watch->fd, NULL);
    watch->is_active = FALSE;
}

static void collect_events(void)
{
    struct epoll_event events[EVENTS_PER_PASS];
    const int count = epoll_wait(loop.epoll_fd, events, EVENTS_PER_PASS, 0);

    for (int i = 0; i < count; i++) {
        const FdWatch *watch = events[i].data.ptr;

        watch->on_event(watch->data, events[i].events);
    }
}

/* Passes */

/* Returns FALSE if there is none, or if the first has already run in this pass. */
static gboolean run_first(GQueue *queue)
{
    Task *task = g_queue_peek_head(queue);

    if (!task || task->pass == loop.pass)
        return FALSE;
    task_cancel(task);
    task->pass = loop.pass;
    task->run(task->data);
    return TRUE;
}

/* Clients whose requests arrive meanwhile join the pass, so that one commit serves them all. */
static void run_slice(GQueue *queue)
{
    gint64 now = g_get_monotonic_time();

    for (const gint64 end = now + SLICE_MICROSECONDS; now < end; now = g_get_monotonic_time()) {
        loop.deadline = now + SLICE_MICROSECONDS;
        if (!run_first(queue))
            return;
        if (!queue->head)
            collect_events();
    }
}

static gboolean prepare(G_GNUC_UNUSED GSource *source, int *timeout)
{
    *timeout = -1;
    return loop.woken.head || loop.deferred.head;
}

static gboolean dispatch(G_GNUC_UNUSED GSource *source, G_GNUC_UNUSED GSourceFunc callback,
                         G_GNUC_UNUSED gpointer data)
{
    collect_events();
    loop.pass++;
    run_slice(&loop.woken);
    run_slice(&loop.deferred);
    if (loop.pass_end)
        loop.pass_end(loop.pass_end_data);
    return G_SOURCE_CONTINUE;
}

gboolean loop_init(GError **error)
{
    static GSourceFuncs functions = {.prepare = prepare, .dispatch = dispatch};

    loop.epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    if (loop.epoll_fd < 0)
        return fail(error, FAILURE_OTHER, "cannot watch sockets: %s", g_strerror(errno));
    loop.source = g_source_new(&functions, sizeof(GSource));
    /* The source never recurses, but without this flag GLib wakes itself around every dispatch. */
    g_source_set_can_recurse(loop.source, TRUE);
    g_source_add_unix_fd(loop.source, loop.epoll_fd, G_IO_IN);
    g_source_attach(loop.source, NULL);
    return TRUE;
}
