#include "upkeep.h"

#include "internal.h"
#include "scores.h"

#include <glib-unix.h>

enum {
    /* The file is complete between one and two of these after the last change. */
    TICK_MILLISECONDS = 500,
    MOST_BUSY_TICKS = 10, /* or steady, slow play would keep the file hours behind */
    SLICE_MICROSECONDS = 2000,
};

struct Upkeep {
    Database *database;
    GMainLoop *loop;
    guint watch;
    guint timer;
    guint checkpointer;
    guint tallier;
    guint64 commits; /* at the last tick */
    guint ticks;
    Scoring *scoring;
};

static void stop_if_displaced(const Upkeep *upkeep)
{
    g_autoptr(GError) error = NULL;

    if (g_main_loop_is_running(upkeep->loop) && !database_check_place(upkeep->database, &error)) {
        g_warning("%s", error->message);
        g_main_loop_quit(upkeep->loop);
    }
}

static gboolean on_file_event(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition,
                              gpointer upkeep)
{
    stop_if_displaced(upkeep);
    return G_SOURCE_CONTINUE;
}

/* Only for what it stores on the way, which makes the next `scores` quick. */
static gboolean tally_some(gpointer data)
{
    Upkeep *upkeep = data;

    if (database_is_pending(upkeep->database) ||
        scoring_step(upkeep->scoring, g_get_monotonic_time() + SLICE_MICROSECONDS, NULL) ==
            STEP_MORE)
        return G_SOURCE_CONTINUE;
    g_clear_pointer(&upkeep->scoring, scoring_free);
    upkeep->tallier = 0;
    return G_SOURCE_REMOVE;
}

static gboolean on_tick(gpointer data)
{
    Upkeep *upkeep = data;
    Database *database = upkeep->database;
    const gboolean is_quiet = upkeep->commits == database->commits;

    upkeep->commits = database->commits;
    if (database_is_pending(database) || (!is_quiet && ++upkeep->ticks < MOST_BUSY_TICKS) ||
        checkpoint_should_wait(database))
        return G_SOURCE_CONTINUE;
    upkeep->ticks = 0;
    upkeep->timer = 0;
    if (checkpoint_now(database) && is_quiet && !upkeep->scoring) {
        upkeep->scoring = scoring_new(database);
        upkeep->tallier = g_idle_add(tally_some, upkeep);
    }
    stop_if_displaced(upkeep);
    return G_SOURCE_REMOVE;
}

static gboolean on_checkpoint_due(gpointer data)
{
    Upkeep *upkeep = data;
    Database *database = upkeep->database;

    upkeep->checkpointer = 0;
    if (database->is_checkpoint_due && !database_is_pending(database)) {
        database->is_checkpoint_due = FALSE;
        if (!checkpoint_should_wait(database))
            checkpoint_now(database);
    }
    stop_if_displaced(upkeep);
    return G_SOURCE_REMOVE;
}

/* A commit takes the file's events for itself. Its replies go out before any checkpoint. */
static void after_commit(gpointer data)
{
    Upkeep *upkeep = data;
    const Database *database = upkeep->database;

    if (database->is_lost || storefile_was_displaced(database->file))
        stop_if_displaced(upkeep);
    if (upkeep->timer == 0 && database->commits != upkeep->commits)
        upkeep->timer = g_timeout_add(TICK_MILLISECONDS, on_tick, upkeep);
    if (upkeep->checkpointer == 0 && database->is_checkpoint_due)
        upkeep->checkpointer = g_timeout_add(0, on_checkpoint_due, upkeep);
}

Upkeep *upkeep_new(Database *database, GMainLoop *loop)
{
    Upkeep *upkeep = g_new(Upkeep, 1);
    const Fd events = storefile_events(database->file);

    *upkeep = (Upkeep){.database = database, .loop = loop, .commits = database->commits};
    if (database->damage)
        g_warning("cannot use the store %s: %s", database->path, database->damage);
    /* Before the clients, so that none is served from a file that is no longer the store. */
    if (events >= 0)
        upkeep->watch =
            g_unix_fd_add_full(G_PRIORITY_HIGH, events, G_IO_IN, on_file_event, upkeep, NULL);
    database->after_commit = after_commit;
    database->after_commit_data = upkeep;
    return upkeep;
}

void upkeep_free(Upkeep *upkeep)
{
    upkeep->database->after_commit = NULL;
    g_clear_handle_id(&upkeep->watch, g_source_remove);
    g_clear_handle_id(&upkeep->timer, g_source_remove);
    g_clear_handle_id(&upkeep->checkpointer, g_source_remove);
    g_clear_handle_id(&upkeep->tallier, g_source_remove);
    g_clear_pointer(&upkeep->scoring, scoring_free);
    g_free(upkeep);
}
