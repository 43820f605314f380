#include "worker.h"

#include "blame.h"
#include "frames.h"

#include "common/failure.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    IDLE_SECONDS = 10,
    START_GAP_MICROSECONDS = 200,
    READ_SIZE = 64 * 1024,
    KEPT_ALLOCATION = 256 * 1024,

    /* Replays come into being faster than the matches in memory can be trimmed, so only this much
     * is sent ahead: the bytes of the orders, and a guess for each replay that they make. */
    WINDOW = 512 * 1024,
    WEIGHT_OF_REPLAY = 64 * 1024,

    /* After this many deaths in a stretch of time, each new worker is kept waiting. */
    FREE_DEATHS = 5,
    DEATH_SECONDS = 10,
    PAUSE_MILLISECONDS = 100,
    MOST_ATTEMPTS = 3,
};

/* An order that the worker has been sent. */
typedef struct {
    Job *job; /* NULL if nobody waits for it */
    guint32 serial;
    OrderKind kind;
    gsize weight;
} Sent;

typedef struct {
    Engine engine;
    Game *game;
    int niceness;
    GQueue waiting; /* jobs not yet sent */
    Task task;      /* sends them, all in one write */
    guint pause;    /* timers */
    guint idle;
    gboolean was_used; /* since the idle timer was set */

    /* Of the worker, if there is one. */
    Child *child;
    guint32 worker; /* counts them */
    FdWatch socket;
    GString *output;
    GString *input;
    GQueue sent;
    gsize weight;
    guint32 last_serial;
    guint32 last_slot;
    guint replays; /* that it has a slot for */
} Remote;

static void schedule(Remote *remote)
{
    task_wake(&remote->task);
}

static void empty(GString **buffer, gsize length)
{
    g_string_erase(*buffer, 0, (gssize)length);
    if ((*buffer)->len == 0 && (*buffer)->allocated_len > KEPT_ALLOCATION) {
        g_string_free(*buffer, TRUE);
        *buffer = g_string_new(NULL);
    }
}

static gboolean is_in_worker(const Remote *remote, const ReplayHandle *handle)
{
    return handle->slot != 0 && handle->worker == remote->worker;
}

/* The jobs that it was sent go back to the front of the queue. */
static void end_worker(Remote *remote)
{
    if (!remote->child)
        return;
    g_clear_pointer(&remote->child, child_free);
    g_clear_handle_id(&remote->idle, g_source_remove);
    fd_watch_stop(&remote->socket);
    close(remote->socket.fd);
    empty(&remote->output, remote->output->len);
    empty(&remote->input, remote->input->len);
    while (remote->sent.length > 0) {
        g_autofree Sent *sent = g_queue_pop_tail(&remote->sent);

        if (sent->job)
            waiter_join_front(&sent->job->place, &remote->waiting);
    }
    remote->worker++;
    remote->weight = remote->replays = 0;
}

/* Answers */

static gboolean take_answer(Remote *remote, Frame frame)
{
    const Sent *first = g_queue_peek_head(&remote->sent);
    Answer answer;

    if (!first)
        return FALSE;
    answer_init(&answer);

    const gboolean is_sound =
        frame_read_answer(frame, game_name(remote->game), first->serial, first->kind, &answer);
    Job *job = first->job;
    if (is_sound) {
        remote->weight -= first->weight;
        g_free(g_queue_pop_head(&remote->sent));
    }
    if (!is_sound || !job) {
        answer_clear(&answer);
        return is_sound;
    }
    answer_clear(&job->answer);
    job->answer = answer;
    blame_for_loading(job);
    job_finish(job);
    return TRUE;
}

/* Returns whether there may be more to read. */
static gboolean receive(Remote *remote)
{
    char chunk[READ_SIZE];
    const gssize length = read(remote->socket.fd, chunk, sizeof chunk);
    Frame frame;
    FrameState state = FRAME_INCOMPLETE;

    if (length < 0 && (errno == EAGAIN || errno == EINTR))
        return FALSE;
    g_string_append_len(remote->input, chunk, MAX(length, 0));

    Frame stream = {.bytes = remote->input->str, .length = remote->input->len};
    while ((state = frame_take(&stream, &frame)) == FRAME_WHOLE && take_answer(remote, frame))
        continue;
    empty(&remote->input, remote->input->len - stream.length);
    if (length <= 0 || state != FRAME_INCOMPLETE) {
        fd_watch_stop(&remote->socket);
        child_give_up(remote->child);
    }
    return remote->socket.is_active;
}

static void on_event(gpointer data, guint32 events)
{
    Remote *remote = data;

    if (events != EPOLLOUT)
        receive(remote);
    if (remote->sent.length == 0 && remote->socket.is_active)
        child_rest(remote->child);
    if (remote->waiting.length > 0 || remote->output->len > 0)
        schedule(remote);
}

/* Deaths */

static gboolean end_pause(gpointer data)
{
    Remote *remote = data;

    remote->pause = 0;
    schedule(remote);
    return G_SOURCE_REMOVE;
}

/* NULL if it was about nobody's job, or if it may have been too full of other matches. */
static Job *find_guilty(const Remote *remote, const Death *death)
{
    if (death->kind == DEATH_MEMORY && remote->replays > 1)
        return NULL;
    for (const GList *link = remote->sent.head; link; link = link->next)
        if (((const Sent *)link->data)->serial == death->order)
            return ((const Sent *)link->data)->job;
    return NULL;
}

/* With nobody to blame, the first job is tried again alone, but not for ever. */
static Job *find_suspect(Remote *remote)
{
    Job *first = remote->waiting.head ? job_at(remote->waiting.head) : NULL;

    return first && ++first->attempts >= MOST_ATTEMPTS ? first : NULL;
}

static void on_death(gpointer data, const Death *death)
{
    Remote *remote = data;

    while (remote->socket.is_active && receive(remote))
        continue;

    Job *guilty = find_guilty(remote, death);
    end_worker(remote);
    if (death->callback == IN_LOAD)
        while (remote->waiting.head)
            blame_job(job_at(remote->waiting.head), death);
    else if (guilty || (guilty = find_suspect(remote)) != NULL)
        blame_job(guilty, death);
    else
        blame_game(remote->game, death);

    if (rate_count(&remote->game->deaths, DEATH_SECONDS * G_TIME_SPAN_SECOND) > FREE_DEATHS)
        remote->pause = g_timeout_add(PAUSE_MILLISECONDS, end_pause, remote);
    else
        schedule(remote);
}

/* Orders */

static gboolean on_idle(gpointer data)
{
    Remote *remote = data;
    const gboolean stays = remote->was_used || remote->sent.length > 0;

    remote->was_used = FALSE;
    if (stays)
        return G_SOURCE_CONTINUE;
    remote->idle = 0;
    end_worker(remote);
    schedule(remote);
    return G_SOURCE_REMOVE;
}

static void start_worker(Remote *remote)
{
    Engines *engines = remote->game->engines;
    g_autoptr(GError) error = NULL;

    /* A start holds up the daemon for a moment, so clients are served between one and the next. */
    if (g_get_monotonic_time() - engines->last_start < START_GAP_MICROSECONDS) {
        schedule(remote);
        return;
    }
    remote->child =
        child_spawn(remote->game, remote->niceness, on_death, remote, &remote->socket.fd, &error);
    engines->last_start = g_get_monotonic_time();
    if (remote->child) {
        if (!fd_watch_set(&remote->socket, EPOLLIN))
            child_give_up(remote->child);
        remote->idle = g_timeout_add(IDLE_SECONDS * 1000 / 2, on_idle, remote);
        return;
    }
    g_warning("%s", error->message);
    while (remote->waiting.head) {
        Job *job = job_at(remote->waiting.head);

        job->answer.error = g_error_copy(error);
        job_finish(job);
    }
}

/* `job` is NULL if nobody waits for the answer. */
static void write_order(Remote *remote, Job *job, guint32 slot, const Order *order)
{
    const gsize start = remote->output->len;
    Sent *sent = g_new(Sent, 1);

    remote->last_serial = remote->last_serial % G_MAXUINT32 + 1;
    frame_write_order(remote->output, remote->last_serial, slot, order);
    *sent = (Sent){job, remote->last_serial, order->kind,
                   remote->output->len - start + (order->record ? WEIGHT_OF_REPLAY : 0)};
    remote->weight += sent->weight;
    g_queue_push_tail(&remote->sent, sent);
    child_supervise(remote->child, order->seconds);
}

static void add_order(Remote *remote, Job *job)
{
    ReplayHandle *handle = job->request.handle;
    const gboolean is_new = !is_in_worker(remote, handle);

    if (is_new) {
        remote->last_slot = remote->last_slot % G_MAXUINT32 + 1;
        handle->slot = remote->last_slot;
        handle->worker = remote->worker;
        handle->followed = 0;
        remote->replays++;
    }

    Order order = job_order(job);
    if (!is_new)
        order.record = NULL;
    waiter_leave(&job->place);
    write_order(remote, job, handle->slot, &order);
    remote->was_used = TRUE;
}

static gboolean has_room(const Remote *remote)
{
    const Sent *first = remote->sent.head ? remote->sent.head->data : NULL;

    return !first || (remote->weight < WINDOW && !(first->job && first->job->attempts > 0));
}

static void send_orders(gpointer data)
{
    Remote *remote = data;

    if (!remote->child && remote->waiting.length > 0 && remote->pause == 0)
        start_worker(remote);
    if (!remote->child || !remote->socket.is_active)
        return;
    while (remote->waiting.head && has_room(remote))
        add_order(remote, job_at(remote->waiting.head));
    if (remote->output->len == 0)
        return;

    const gssize length =
        send(remote->socket.fd, remote->output->str, remote->output->len, MSG_NOSIGNAL);
    empty(&remote->output, MAX(length, 0));
    fd_watch_set(&remote->socket, EPOLLIN | (remote->output->len ? EPOLLOUT : 0));
}

/* The engine */

static void start(Engine *engine, Job *job)
{
    Remote *remote = (Remote *)engine;

    waiter_join(&job->place, &remote->waiting);
    schedule(remote);
}

/* Nobody will know where the order left the position. */
static void abandon(Engine *engine, Job *job)
{
    for (const GList *link = ((Remote *)engine)->sent.head; link; link = link->next) {
        Sent *sent = link->data;

        if (sent->job == job) {
            sent->job = NULL;
            replay_handle_forget(job->request.handle);
        }
    }
}

static void close_replay(Engine *engine, ReplayHandle *handle)
{
    Remote *remote = (Remote *)engine;

    if (is_in_worker(remote, handle)) {
        write_order(remote, NULL, handle->slot, &(Order){.kind = ORDER_CLOSE});
        remote->replays--;
        schedule(remote);
    }
    handle->slot = 0;
}

static void free_engine(Engine *engine)
{
    Remote *remote = (Remote *)engine;

    end_worker(remote);
    task_cancel(&remote->task);
    g_clear_handle_id(&remote->pause, g_source_remove);
    g_string_free(remote->output, TRUE);
    g_string_free(remote->input, TRUE);
    g_free(remote);
}

Engine *remote_engine_new(Game *game, int niceness)
{
    static const EngineClass class = {start, abandon, close_replay, free_engine};
    Remote *remote = g_new(Remote, 1);

    *remote = (Remote){
        .engine.class = &class,
        .game = game,
        .niceness = niceness,
        .task = {.run = send_orders, .data = remote},
        .socket = {.on_event = on_event, .data = remote},
        .output = g_string_new(NULL),
        .input = g_string_new(NULL),
    };
    return &remote->engine;
}

void remote_engine_dismiss(Engine *engine)
{
    end_worker((Remote *)engine);
}
