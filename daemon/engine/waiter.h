/* Waiting for something: a way to be woken, and a place in a queue. */
#pragma once

#include <glib.h>

/* Waking only asks for a later run, so it is safe at any moment, and harmless if needless. A zero
 * one wakes nobody. */
typedef struct {
    void (*wake)(gpointer data);
    gpointer data;
} Waker;

/* Starts as zero but for its waker. It is in at most one queue. */
typedef struct {
    Waker waker;
    GQueue *queue; /* NULL while it is in none */
    GList link;
} Waiter;

static inline void waker_wake(const Waker *waker)
{
    if (waker->wake)
        waker->wake(waker->data);
}

static inline void waiter_leave(Waiter *waiter)
{
    if (waiter->queue)
        g_queue_unlink(waiter->queue, &waiter->link);
    waiter->queue = NULL;
}

/* Joins at the back, unless it is in that queue already. */
static inline void waiter_join(Waiter *waiter, GQueue *queue)
{
    if (waiter->queue == queue)
        return;
    waiter_leave(waiter);
    waiter->link.data = waiter;
    waiter->queue = queue;
    g_queue_push_tail_link(queue, &waiter->link);
}

static inline void waiter_join_front(Waiter *waiter, GQueue *queue)
{
    waiter_leave(waiter);
    waiter->link.data = waiter;
    waiter->queue = queue;
    g_queue_push_head_link(queue, &waiter->link);
}

/* Takes out and wakes those that are in the queue now, in order. */
static inline void waiters_wake_all(GQueue *queue)
{
    for (guint count = queue->length; count > 0 && queue->head; count--) {
        Waiter *waiter = queue->head->data;

        waiter_leave(waiter);
        waker_wake(&waiter->waker);
    }
}
