#include "workermain.h"

#include "frames.h"

#include "common/failure.h"
#include "common/stdfds.h"
#include "game/perform.h"
#include "game/plugin.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024,
    SIGNAL_STACK = 64 * 1024,
    STACK_SLACK = 1024 * 1024,

    /* Answers go out together, but none is held back for longer than this. */
    HOLDING_MICROSECONDS = 1000,

    /* A run is cut short at either of these, so that the game's other clients get their turn. */
    RUN_MICROSECONDS = 10000,
    RUN_BYTES = 1024 * 1024,
};

/* For the signal handler. */
static struct {
    const char *top;
    gsize size;
} stack;

typedef struct {
    const GamedGame *game; /* NULL if it did not load, */
    GError *load_error;    /* for this reason */
    GHashTable *replays;   /* by the daemon's key */
    int socket;
    GString *input;
    GString *output;
    guint32 orders; /* that have been begun */
} Session;

/* How the run in hand has gone so far. */
typedef struct {
    gint64 deadline;
    gboolean has_failed;
    gboolean is_over;
} MoveRun;

/* Looking after the process */

/* After a failed malloc() a game may crash, exit or break the contract. The daemon must learn the
 * cause, since it may be the other matches that have filled the process. */
static void die_if_out_of_memory(void)
{
    if (errno != ENOMEM)
        return;
    callback_activity()->cause = CAUSE_MEMORY;
    _exit(EXIT_FAILURE);
}

/* The handler is reset as it is called, so the process then dies of the signal itself. */
static void on_crash(int number, siginfo_t *details, G_GNUC_UNUSED void *context)
{
    const gsize depth = (gsize)stack.top - (gsize)details->si_addr;

    /* This comes first, since GLib overflows the stack if it has no memory for its own report. */
    die_if_out_of_memory();
    if (number == SIGSEGV && details->si_code > 0 && depth < stack.size + STACK_SLACK)
        callback_activity()->cause = CAUSE_STACK;
    raise(number);
}

/* GLib's own handler would change errno before it aborts. */
static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                          gpointer data)
{
    die_if_out_of_memory();
    g_log_default_handler(domain, level, message, data);
}

static void watch_for_crashes(void)
{
    static char signal_stack[SIGNAL_STACK];
    const struct sigaction action = {.sa_sigaction = on_crash,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    struct rlimit limit = {0};

    getrlimit(RLIMIT_STACK, &limit);
    stack.top = __builtin_frame_address(0);
    stack.size = MIN(limit.rlim_cur, G_MAXINT32);
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
    atexit(die_if_out_of_memory);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
}

/* The allowance is on top of what the process starts with, which under a sanitizer is terabytes. */
static void limit_memory(gsize allowance)
{
    static const char label[] = "\nVmData:";
    g_autofree char *status = NULL;
    const char *line = g_file_get_contents("/proc/self/status", &status, NULL, NULL)
                           ? strstr(status, label)
                           : NULL;
    const guint64 held = line ? 1024 * g_ascii_strtoull(line + strlen(label), NULL, 10) : 0;
    struct rlimit limit = {0};

    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = MIN(limit.rlim_cur, held + allowance);
    setrlimit(RLIMIT_DATA, &limit);
}

/* Returns FALSE if it was not started by a daemon that is still there. */
static gboolean prepare_process(int activity, int niceness, gsize memory, pid_t daemon)
{
    Activity *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, activity, 0);

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (shared == MAP_FAILED || getppid() != daemon)
        return FALSE;
    if (lseek(activity, 0, SEEK_END) > 0)
        callback_share_activity(shared);
    close(activity);
    prctl(PR_SET_NAME, "gamed-worker");
    /* In a group of its own, it misses the terminal's Ctrl-C, and is killed with its children. */
    setpgid(0, 0);
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
    /* When the machine is short of memory, this is the process to lose. */
    g_file_set_contents_full("/proc/self/oom_score_adj", "1000", -1, G_FILE_SET_CONTENTS_NONE, 0,
                             NULL);
    setvbuf(stdout, NULL, _IONBF, 0);
    watch_for_crashes();
    limit_memory(memory);
    return TRUE;
}

/* Serving the daemon */

static void load(Session *session, int image, const char *path, gboolean must_fill)
{
    callback_enter(IN_LOAD);
    if (!must_fill || image_fill(image, path, &session->load_error))
        session->game = image_load(image, path, &session->load_error);
    callback_enter(IN_NONE);
}

static void free_replays(const Session *session, Frame keys)
{
    for (gsize offset = 0; offset < keys.length; offset += sizeof(gpointer)) {
        gpointer key = NULL;

        memcpy(&key, keys.bytes + offset, sizeof key);

        g_autoptr(Replay) replay = g_hash_table_lookup(session->replays, key);
        g_hash_table_remove(session->replays, key);
    }
    callback_enter(IN_NONE);
}

static void answer_order(Session *session, gpointer key, const Order *order, MoveRun *run)
{
    Replay *replay = g_hash_table_lookup(session->replays, key);
    g_auto(Answer) answer;

    answer_init(&answer);
    callback_activity()->order = ++session->orders;
    errno = 0;
    run->is_over = order->follows &&
                   (run->is_over || !replay || (order->is_chained && run->has_failed) ||
                    session->output->len > RUN_BYTES || g_get_monotonic_time() > run->deadline);
    if (run->is_over) {
        answer.is_skipped = TRUE;
    } else if (session->game) {
        perform(session->game, &replay, order, &answer);
    } else {
        answer.error = g_error_copy(session->load_error);
        answer.callback = IN_LOAD;
    }
    if (g_error_matches(answer.error, FAILURE, FAILURE_PLUGIN_FAULT))
        die_if_out_of_memory();
    if (!order->follows)
        *run = (MoveRun){.deadline = g_get_monotonic_time() + RUN_MICROSECONDS};
    run->has_failed |= answer.error != NULL;
    if (replay)
        g_hash_table_insert(session->replays, key, replay);
    else
        g_hash_table_remove(session->replays, key);
    frame_write_answer(session->output, &answer);
    callback_activity()->order = 0;
    callback_enter(IN_NONE);
}

/* The output is always an open frame. */
static void send_answers(Session *session)
{
    if (session->output->len > sizeof(gsize)) {
        frame_end(session->output, sizeof(gsize));
        if (!stdfds_write(session->socket, session->output->str, session->output->len))
            _exit(EXIT_FAILURE);
    }
    frame_begin(text_empty(&session->output, RUN_BYTES));
}

/* The answers of a run go out together, so that after a crash the daemon has all of them or none.
 * The first run of a process goes out alone, so that the daemon knows if it was the one to crash.
 */
static void answer_message(Session *session, Frame message)
{
    gint64 due = session->orders > 0 ? g_get_monotonic_time() + HOLDING_MICROSECONDS : 0;
    MoveRun run = {0};
    Frame frame;

    frame_take(&message, &frame);
    free_replays(session, frame);
    while (frame_take(&message, &frame)) {
        Order order = {0};
        gpointer key = frame_read_order(frame, session->game ? session->game->name : "", &order);

        if (!order.follows && run.deadline != 0 && g_get_monotonic_time() >= due) {
            send_answers(session);
            due = g_get_monotonic_time() + HOLDING_MICROSECONDS;
        }
        answer_order(session, key, &order, &run);
        frame_clear_order(&order);
    }
    send_answers(session);
}

static void serve(Session *session)
{
    char chunk[READ_SIZE];

    for (gssize length = 0; (length = stdfds_read(session->socket, chunk, sizeof chunk)) > 0;) {
        GString *input = g_string_append_len(session->input, chunk, length);
        Frame stream = {.bytes = input->str, .length = input->len};
        Frame message;

        while (frame_take(&stream, &message))
            answer_message(session, message);
        g_string_erase(input, 0, (gssize)(input->len - stream.length));
    }
}

int worker_main(char **arguments)
{
    enum {
        SOCKET,
        IMAGE,
        ACTIVITY,
        NICENESS,
        MEMORY,
        DAEMON,
        FILL,
        NUMBERS
    };
    char *rest = g_strv_length(arguments) == 2 ? arguments[1] : NULL;
    gint64 numbers[NUMBERS] = {0};

    for (int i = 0; rest && i < NUMBERS; i++)
        numbers[i] = g_ascii_strtoll(rest, &rest, 10);
    if (!rest || !prepare_process((int)numbers[ACTIVITY], (int)numbers[NICENESS], numbers[MEMORY],
                                  (pid_t)numbers[DAEMON])) {
        fputs("gamed: " WORKER_OPTION " is for the daemon's own use\n", stderr);
        return EXIT_FAILURE;
    }

    Session session = {
        .replays = g_hash_table_new(NULL, NULL),
        .socket = (int)numbers[SOCKET],
        .input = g_string_new(NULL),
        .output = g_string_new(NULL),
    };
    fcntl(session.socket, F_SETFD, FD_CLOEXEC);
    load(&session, (int)numbers[IMAGE], arguments[0], numbers[FILL] != 0);
    frame_begin(session.output);
    serve(&session);
    /* Nothing here is worth keeping, and the plugin's own way out may never end. */
    _exit(EXIT_SUCCESS);
}
