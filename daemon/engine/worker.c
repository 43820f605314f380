#include "worker.h"

#include "child.h"
#include "frames.h"

#include "common/failure.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    IDLE_SECONDS = 10,
    READ_SIZE = 64 * 1024,
    KEPT_ALLOCATION = 256 * 1024,

    /* Replays come into being faster than the matches in memory can be trimmed, so an order that
     * makes one is sent only when fewer than this many are unanswered. */
    MOST_AHEAD = 8,

    /* After this many deaths in a stretch of time, each new process is kept waiting. */
    FREE_DEATHS = 5,
    DEATH_SECONDS = 10,
    PAUSE_MILLISECONDS = 100,
    MOST_ATTEMPTS = 3,
};

struct Worker {
    Game *game;
    int niceness;
    GQueue waiting;    /* jobs not yet sent */
    Task task;         /* sends them, all in one write */
    guint pause;       /* a timer, after many deaths */
    guint idle;        /* a timer, which ends the process */
    gboolean was_used; /* since that last fired */

    /* Of the process, if there is one. */
    Child *child;
    guint32 generation; /* counts the processes */
    FdWatch socket;
    GString *output;
    GString *input;
    GQueue sent;          /* the job of each unanswered order, or NULL if nobody waits for it */
    guint32 first_serial; /* of the first of those; the others follow on */
    guint32 last_slot;
    guint replays; /* that it has a slot for */
};

static void consume(GString **buffer, gsize length)
{
    if (g_string_erase(*buffer, 0, (gssize)length)->len == 0)
        text_empty(buffer, KEPT_ALLOCATION);
}

static gboolean has_replay(const Worker *worker, const ReplayHandle *handle)
{
    return handle->slot != 0 && handle->generation == worker->generation;
}

/* The jobs that it was sent go back to the front of the queue. */
static void end_process(Worker *worker)
{
    if (!worker->child)
        return;
    g_clear_pointer(&worker->child, child_free);
    g_clear_handle_id(&worker->idle, g_source_remove);
    fd_watch_stop(&worker->socket);
    close(worker->socket.fd);
    text_empty(&worker->output, KEPT_ALLOCATION);
    text_empty(&worker->input, KEPT_ALLOCATION);
    while (worker->sent.length > 0) {
        Job *job = g_queue_pop_tail(&worker->sent);

        if (job)
            g_queue_push_head(&worker->waiting, job);
    }
    worker->generation++;
    worker->replays = 0;
}

/* While a game is first loading, the catalog names its file instead. */
static void name_faulty_game(Job *job)
{
    if (job->game->rules)
        failure_recast(&job->answer.error, FAILURE_PLUGIN_FAULT,
                       "the plugin of %s is faulty: ", job->game->name);
}

/* Answers */

static gboolean take_answer(Worker *worker, Frame frame)
{
    Job *job = g_queue_peek_head(&worker->sent);

    if (worker->sent.length == 0)
        return FALSE;
    if (job && !frame_read_answer(frame, worker->game->name, worker->first_serial, job->order.kind,
                                  &job->answer)) {
        answer_clear(&job->answer);
        answer_init(&job->answer);
        return FALSE;
    }
    g_queue_pop_head(&worker->sent);
    worker->first_serial++;
    if (!job)
        return TRUE;
    if (job->answer.error && job->answer.callback == IN_LOAD)
        name_faulty_game(job);
    if (job->answer.footprint == 0)
        worker->replays--;
    job_finish(job);
    return TRUE;
}

/* Returns whether there may be more to read. */
static gboolean receive(Worker *worker)
{
    char chunk[READ_SIZE];
    const gssize length = read(worker->socket.fd, chunk, sizeof chunk);
    Frame frame;
    FrameState state = FRAME_INCOMPLETE;

    if (length < 0 && (errno == EAGAIN || errno == EINTR))
        return FALSE;
    g_string_append_len(worker->input, chunk, MAX(length, 0));

    Frame stream = {.bytes = worker->input->str, .length = worker->input->len};
    while ((state = frame_take(&stream, &frame)) == FRAME_WHOLE && take_answer(worker, frame))
        continue;
    consume(&worker->input, worker->input->len - stream.length);
    if (length <= 0 || state != FRAME_INCOMPLETE) {
        fd_watch_stop(&worker->socket);
        child_give_up(worker->child);
    }
    return worker->socket.is_active;
}

static void on_event(gpointer data, guint32 events)
{
    Worker *worker = data;

    if (events != EPOLLOUT)
        receive(worker);
    if (worker->sent.length == 0 && worker->socket.is_active)
        child_rest(worker->child);
    if (worker->waiting.length > 0 || worker->output->len > 0)
        task_wake(&worker->task);
}

/* Deaths */

static void fail_job(Worker *worker, Job *job, const Death *death)
{
    Answer *answer = &job->answer;
    g_autofree char *fault = death_explain(death);

    g_queue_remove(&worker->waiting, job);
    answer->death = death_describe(death);
    answer->callback = death->callback;
    answer->turn = death->turn;
    failure_set(&answer->error, FAILURE_PLUGIN_FAULT, "%s", fault);
    name_faulty_game(job);
    job_finish(job);
}

static void note_stray_death(Game *game, const Death *death)
{
    g_free(game->stray_death);
    game->stray_death = death_explain(death);
    g_warning("a worker of %s has ended, and no request has failed for it: %s", game->name,
              game->stray_death);
}

/* NULL if it was about nobody's job, or if it may have been too full of other matches. */
static Job *find_guilty(Worker *worker, const Death *death)
{
    if (death->order == 0 || (death->kind == DEATH_MEMORY && worker->replays > 1))
        return NULL;
    return g_queue_peek_nth(&worker->sent, death->order - worker->first_serial);
}

/* With nobody to blame, the first job is tried again alone, but not for ever. */
static Job *find_suspect(Worker *worker)
{
    Job *first = g_queue_peek_head(&worker->waiting);

    return first && ++first->attempts >= MOST_ATTEMPTS ? first : NULL;
}

static gboolean end_pause(gpointer data)
{
    Worker *worker = data;

    worker->pause = 0;
    task_wake(&worker->task);
    return G_SOURCE_REMOVE;
}

static void on_death(gpointer data, const Death *death)
{
    Worker *worker = data;

    while (worker->socket.is_active && receive(worker))
        continue;

    Job *guilty = find_guilty(worker, death);
    end_process(worker);
    if (death->callback == IN_LOAD)
        while (worker->waiting.head)
            fail_job(worker, worker->waiting.head->data, death);
    else if (guilty || (guilty = find_suspect(worker)) != NULL)
        fail_job(worker, guilty, death);
    else
        note_stray_death(worker->game, death);

    if (rate_count(&worker->game->deaths, DEATH_SECONDS * G_TIME_SPAN_SECOND) > FREE_DEATHS)
        worker->pause = g_timeout_add(PAUSE_MILLISECONDS, end_pause, worker);
    else
        task_wake(&worker->task);
}

/* Orders */

static gboolean on_idle(gpointer data)
{
    Worker *worker = data;
    const gboolean stays = worker->was_used || worker->sent.length > 0;

    worker->was_used = FALSE;
    if (stays)
        return G_SOURCE_CONTINUE;
    worker->idle = 0;
    end_process(worker);
    task_wake(&worker->task);
    return G_SOURCE_REMOVE;
}

static void start_process(Worker *worker)
{
    g_autoptr(GError) error = NULL;

    worker->first_serial = 1;
    worker->child =
        child_spawn(worker->game, worker->niceness, on_death, worker, &worker->socket.fd, &error);
    if (worker->child) {
        if (!fd_watch_set(&worker->socket, EPOLLIN))
            child_give_up(worker->child);
        worker->idle = g_timeout_add(IDLE_SECONDS * 1000 / 2, on_idle, worker);
        return;
    }
    g_warning("%s", error->message);
    while (worker->waiting.head) {
        Job *job = g_queue_pop_head(&worker->waiting);

        job->answer.error = g_error_copy(error);
        job_finish(job);
    }
}

/* `job` is NULL if nobody waits for the answer. */
static void write_order(Worker *worker, Job *job, guint32 slot, const Order *order)
{
    frame_write_order(worker->output, worker->first_serial + worker->sent.length, slot, order);
    g_queue_push_tail(&worker->sent, job);
    child_supervise(worker->child, order->seconds);
}

static void write_job(Worker *worker, Job *job)
{
    ReplayHandle *handle = job->handle;
    const gboolean is_new = !has_replay(worker, handle);

    if (is_new) {
        worker->last_slot = worker->last_slot % G_MAXUINT32 + 1;
        handle->slot = worker->last_slot;
        handle->generation = worker->generation;
        handle->followed = 0;
        worker->replays++;
    }

    Order order = job_order(job);
    if (!is_new)
        order.record = NULL;
    write_order(worker, job, handle->slot, &order);
    worker->was_used = TRUE;
}

static gboolean may_send(const Worker *worker, const Job *job)
{
    const Job *first = worker->sent.head ? worker->sent.head->data : NULL;

    if (first && first->attempts > 0)
        return FALSE;
    return worker->sent.length < MOST_AHEAD || has_replay(worker, job->handle);
}

static void send_orders(gpointer data)
{
    Worker *worker = data;
    const gboolean must_start = !worker->child && worker->waiting.head && worker->pause == 0;

    if (must_start)
        start_process(worker);
    if (!worker->child || !worker->socket.is_active)
        return;
    while (worker->waiting.head && may_send(worker, worker->waiting.head->data))
        write_job(worker, g_queue_pop_head(&worker->waiting));
    if (worker->output->len == 0)
        return;

    const gssize length =
        send(worker->socket.fd, worker->output->str, worker->output->len, MSG_NOSIGNAL);
    consume(&worker->output, MAX(length, 0));
    fd_watch_set(&worker->socket, EPOLLIN | (worker->output->len ? EPOLLOUT : 0));
}

/* The worker itself */

void worker_add(Worker *worker, Job *job)
{
    g_queue_push_tail(&worker->waiting, job);
    task_wake(&worker->task);
}

/* Once an order is sent, only its answer would tell where it left the replay. */
void worker_remove(Worker *worker, const Job *job)
{
    GList *sent = g_queue_find(&worker->sent, job);

    if (sent) {
        sent->data = NULL;
        worker_forget(worker, job->handle);
    } else {
        g_queue_remove(&worker->waiting, job);
    }
}

void worker_forget(Worker *worker, ReplayHandle *handle)
{
    if (has_replay(worker, handle)) {
        write_order(worker, NULL, handle->slot, &(Order){.kind = ORDER_CLOSE});
        worker->replays--;
        task_wake(&worker->task);
    }
    handle->followed = handle->footprint = handle->slot = 0;
}

Worker *worker_new(Game *game, int niceness)
{
    Worker *worker = g_new(Worker, 1);

    *worker = (Worker){
        .game = game,
        .niceness = niceness,
        .task = {.run = send_orders, .data = worker},
        .socket = {.on_event = on_event, .data = worker},
        .output = g_string_new(NULL),
        .input = g_string_new(NULL),
    };
    return worker;
}

void worker_free(Worker *worker)
{
    end_process(worker);
    g_queue_clear(&worker->waiting);
    task_cancel(&worker->task);
    g_clear_handle_id(&worker->pause, g_source_remove);
    g_string_free(worker->output, TRUE);
    g_string_free(worker->input, TRUE);
    g_free(worker);
}
