/* The daemon's one scheduler. It works in passes: each runs the tasks that have been woken for a
 * slice of time, and then those that have been deferred for another. So a move waits for a few
 * slices at most, however much deferred work there is, and no such work starves.
 *
 * It is one GSource in the default main context, with every descriptor behind one of epoll's. With
 * a source each, a pass would cost as much as there are idle clients. GLib's timers and signals run
 * between passes. */
#pragma once

#include <glib.h>

/* Once in a process. */
gboolean loop_init(GError **error);

/* Starts as zero but for the first two members. It runs once for each time that it is queued, and
 * at most once in a pass. */
typedef struct {
    void (*run)(gpointer data);
    gpointer data;

    GQueue *queue; /* that it is in, or NULL */
    GList link;
    guint64 pass; /* in which it last ran */
} Task;

/* These only ask for a later run, so they are safe at any moment. A NULL task is nobody. */
void task_wake(Task *task);
void task_defer(Task *task);
void task_cancel(Task *task);

/* The monotonic time at which the running task should stop, and defer the rest of its work. */
gint64 loop_deadline(void);

/* Has `func`, which may be NULL, called at the end of every pass. */
void loop_set_pass_end(void (*func)(gpointer data), gpointer data);

/* Starts as zero but for the first three members. `on_event` gets epoll's events between tasks,
 * when a commit may be pending. It must not free any FdWatch, but may wake a task that does. */
typedef struct {
    int fd;
    void (*on_event)(gpointer data, guint32 events);
    gpointer data;

    gboolean is_active;
    guint32 interest;
} FdWatch;

/* Begins or changes the watch. A hang-up is reported whatever the interest. Sets errno on failure.
 */
gboolean fd_watch_set(FdWatch *watch, guint32 interest);
void fd_watch_stop(FdWatch *watch);
