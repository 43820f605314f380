#include "worker.h"

#include "child.h"
#include "frames.h"

#include "common/failure.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 50,
    IDLE_SECONDS = 5,
    READ_SIZE = 64 * 1024,
    MESSAGE_SIZE = 1024 * 1024, /* further jobs wait for the next message */
};

struct Worker {
    Game *game;
    int niceness;
    GQueue waiting; /* jobs not yet sent */
    Task task;      /* deferred, so that one message has all the jobs of a pass */
    guint timer;    /* runs from the start of a process to the first tick without it */

    /* Of the process, if there is one. */
    Child *child;
    FdWatch socket;
    GString *output;
    GString *input;
    GQueue sent;         /* the job of each unanswered order, or NULL if nobody waits for it */
    guint32 answered;    /* orders */
    GHashTable *handles; /* that it has a replay for */
    GString *to_free;    /* the keys of replays that it has yet to be told to free */
    guint32 calls;       /* into the plugin, at the last tick, */
    guint quiet_ticks;   /* and for how long there has been no other */
};

/* Ends the process. The jobs that it has not answered go back to the front of the queue. */
static void end_process(Worker *worker)
{
    fd_watch_stop(&worker->socket);
    g_clear_pointer(&worker->child, child_free);
    text_empty(&worker->output, READ_SIZE);
    text_empty(&worker->input, READ_SIZE);
    text_empty(&worker->to_free, READ_SIZE);
    g_hash_table_remove_all(worker->handles);
    worker->answered = 0;
    while (worker->sent.length > 0) {
        Job *job = g_queue_pop_tail(&worker->sent);

        if (job)
            g_queue_push_head(&worker->waiting, job);
    }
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
    if (job && !frame_read_answer(frame, worker->game->name, &job->order, &job->answer)) {
        answer_clear(&job->answer);
        answer_init(&job->answer);
        return FALSE;
    }
    g_queue_pop_head(&worker->sent);
    worker->answered++;
    if (job && job->answer.is_skipped) {
        job_finish(job);
    } else if (job) {
        if (job->answer.error && job->answer.callback == IN_LOAD)
            name_faulty_game(job);
        if (job->answer.footprint == 0)
            g_hash_table_remove(worker->handles, job->handle);
        job_note_answer(job);
    }
    return TRUE;
}

/* Returns FALSE if the input makes no sense. */
static gboolean take_answers(Worker *worker)
{
    Frame stream = {.bytes = worker->input->str, .length = worker->input->len};
    Frame answers;
    Frame answer;

    while (frame_take(&stream, &answers))
        while (answers.length > 0)
            if (!frame_take(&answers, &answer) || !take_answer(worker, answer))
                return FALSE;
    g_string_erase(worker->input, 0, (gssize)(worker->input->len - stream.length));
    return !stream.is_bad;
}

/* Returns whether there may be more to read. A process that hangs up is dying, or will time out. */
static gboolean receive(Worker *worker)
{
    char chunk[READ_SIZE];
    const gssize length = read(worker->socket.fd, chunk, sizeof chunk);

    if (length < 0 && (errno == EAGAIN || errno == EINTR))
        return FALSE;
    g_string_append_len(worker->input, chunk, MAX(length, 0));

    const gboolean makes_sense = take_answers(worker);
    if (!makes_sense)
        child_kill(worker->child, CAUSE_NONSENSE);
    if (!makes_sense || length <= 0)
        fd_watch_stop(&worker->socket);
    return worker->socket.is_active && length == sizeof chunk;
}

static void on_event(gpointer data, G_GNUC_UNUSED guint32 events)
{
    Worker *worker = data;

    while (receive(worker))
        continue;
    task_defer(&worker->task);
}

/* Deaths */

/* Skips the jobs that follow a sent one in its run. Returns whether there were any. */
static gboolean cut_run(Worker *worker, const GList *link)
{
    const guint length = worker->sent.length;

    while (link->next && link->next->data && ((const Job *)link->next->data)->order.follows) {
        Job *job = link->next->data;

        job->answer.is_skipped = TRUE;
        job_finish(job);
        g_queue_delete_link(&worker->sent, link->next);
    }
    return worker->sent.length < length;
}

static void fail_job(Job *job, const Child *dead)
{
    g_autofree char *fault = child_explain_death(dead);

    job->answer.death = g_strdup(dead->death);
    job->answer.callback = dead->activity->callback;
    job->answer.turn = dead->activity->turn;
    failure_set(&job->answer.error, FAILURE_PLUGIN_FAULT, "%s", fault);
    name_faulty_game(job);
    job_finish(job);
}

/* The job in hand is guilty, but for two causes: other matches may have used up the memory, and
 * nonsense may come from an earlier job. Then a job fails only if the process had answered nothing,
 * and so had begun no other run. A job that goes on killing processes soon comes first in one. */
static GList *find_guilty(Worker *worker)
{
    const Child *dead = worker->child;
    const guint32 order = dead->cause == CAUSE_NONSENSE ? 0 : dead->activity->order;
    GList *in_hand = g_queue_peek_nth_link(&worker->sent, order - worker->answered - 1);
    GList *first = worker->sent.head;

    if (in_hand && (dead->cause != CAUSE_MEMORY || worker->answered == 0))
        return in_hand;
    return worker->answered == 0 && first && !cut_run(worker, first) ? first : NULL;
}

static void handle_death(Worker *worker)
{
    Game *game = worker->game;

    while (worker->socket.is_active && receive(worker))
        continue;

    GList *guilty = find_guilty(worker);
    if (guilty && guilty->data) {
        cut_run(worker, guilty);
        fail_job(guilty->data, worker->child);
        guilty->data = NULL;
    } else {
        g_free(game->stray_death);
        game->stray_death = child_explain_death(worker->child);
        g_warning("a worker of %s has ended, and no request has failed for it: %s", game->name,
                  game->stray_death);
    }
    end_process(worker);
}

/* The timer */

/* Time is counted in ticks, so that a pause of all the processes is not taken for a hang. */
static void supervise(Worker *worker, Child *child)
{
    worker->quiet_ticks = child->activity->calls == worker->calls ? worker->quiet_ticks + 1 : 0;
    worker->calls = child->activity->calls;

    const Job *job = g_queue_peek_head(&worker->sent);
    const double quiet = worker->quiet_ticks * (TICK_MILLISECONDS / 1000.0);
    const double allowed = worker->game->settings->plugin_timeout +
                           (job && child->activity->callback == IN_SOLVE ? job->order.seconds : 0);
    const gboolean is_busy = worker->sent.length > 0 || child->activity->callback != IN_NONE;
    if (is_busy && quiet > allowed) {
        child->seconds = allowed;
        child_kill(child, CAUSE_HANG);
    } else if (!is_busy && quiet > IDLE_SECONDS) {
        end_process(worker);
    }
}

/* After a death the next process waits for a tick, so that a crashing game cannot hog the machine.
 */
static gboolean on_tick(gpointer data)
{
    Worker *worker = data;

    if (worker->child)
        supervise(worker, worker->child);
    if (worker->child)
        return G_SOURCE_CONTINUE;
    worker->timer = 0;
    task_defer(&worker->task);
    return G_SOURCE_REMOVE;
}

/* Orders */

static void start_process(Worker *worker)
{
    g_autoptr(GError) error = NULL;

    worker->child = child_spawn(worker->game, worker->niceness, &worker->task, &error);
    if (worker->child) {
        worker->socket.fd = worker->child->socket;
        worker->timer = g_timeout_add(TICK_MILLISECONDS, on_tick, worker);
        fd_watch_set(&worker->socket, EPOLLIN);
        return;
    }
    g_warning("%s", error->message);
    while (worker->waiting.head) {
        Job *job = g_queue_pop_head(&worker->waiting);

        job->answer.error = g_error_copy(error);
        job_finish(job);
    }
}

static void write_order(Worker *worker, Job *job)
{
    const gboolean is_new = !job->order.follows && g_hash_table_add(worker->handles, job->handle);

    if (is_new)
        job->handle->followed = 0;

    Order order = job_order(job);
    if (!is_new)
        order.record = NULL;
    frame_write_order(worker->output, job->handle, &order);
    g_queue_push_tail(&worker->sent, job);
}

static void write_message(Worker *worker)
{
    GString *out = worker->output;
    const gsize message = frame_begin(out);
    const gsize keys = frame_begin(out);

    text_append(out, worker->to_free->str, worker->to_free->len);
    frame_end(out, keys);
    g_string_truncate(worker->to_free, 0);
    for (const Job *next = NULL; (next = g_queue_peek_head(&worker->waiting)) != NULL &&
                                 (out->len - message < MESSAGE_SIZE || next->order.follows);)
        write_order(worker, g_queue_pop_head(&worker->waiting));
    frame_end(out, message);
    worker->quiet_ticks = 0;
}

static void attend(gpointer data)
{
    Worker *worker = data;

    if (worker->child && worker->child->death)
        handle_death(worker);
    if (worker->timer == 0 && worker->waiting.head)
        start_process(worker);
    if (!worker->socket.is_active)
        return;
    if (worker->sent.length == 0 && (worker->waiting.head || worker->to_free->len > 0))
        write_message(worker);
    if (worker->output->len == 0)
        return;

    const gssize length =
        send(worker->socket.fd, worker->output->str, worker->output->len, MSG_NOSIGNAL);
    g_string_erase(worker->output, 0, MAX(length, 0));
    fd_watch_set(&worker->socket, EPOLLIN | (worker->output->len ? EPOLLOUT : 0));
}

/* The worker itself */

void worker_add(Worker *worker, Job *job)
{
    g_queue_push_tail(&worker->waiting, job);
    task_defer(&worker->task);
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

void worker_forget(Worker *worker, const ReplayHandle *handle)
{
    const gconstpointer key = handle;

    if (g_hash_table_remove(worker->handles, key)) {
        text_append(worker->to_free, (const char *)&key, sizeof key);
        task_defer(&worker->task);
    }
}

Worker *worker_new(Game *game, int niceness)
{
    Worker *worker = g_new(Worker, 1);

    *worker = (Worker){
        .game = game,
        .niceness = niceness,
        .task = {.run = attend, .data = worker},
        .socket = {.on_event = on_event, .data = worker},
        .output = g_string_new(NULL),
        .input = g_string_new(NULL),
        .handles = g_hash_table_new(NULL, NULL),
        .to_free = g_string_new(NULL),
    };
    return worker;
}

void worker_free(Worker *worker)
{
    end_process(worker);
    g_queue_clear(&worker->waiting);
    task_cancel(&worker->task);
    g_clear_handle_id(&worker->timer, g_source_remove);
    g_string_free(worker->output, TRUE);
    g_string_free(worker->input, TRUE);
    g_hash_table_unref(worker->handles);
    g_string_free(worker->to_free, TRUE);
    g_free(worker);
}
