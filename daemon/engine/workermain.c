#include "workermain.h"

#include "frames.h"

#include "common/failure.h"
#include "common/stdfds.h"
#include "game/image.h"
#include "game/perform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024,
    ANSWERS_PER_WRITE = 16, /* so that the daemon can get on with those while this plays the next */
    WEIGH_MICROSECONDS = 1000,
    SIGNAL_STACK = 64 * 1024,
    STACK_SLACK = 1024 * 1024,
};

/* For the signal handler and the check after each callback. */
static struct {
    const char *stack_top;
    gsize stack_size;
    gsize memory_limit;
    int statm;
    gint64 last_weighed;
} process;

typedef struct {
    const GamedGame *game; /* NULL if it did not load, */
    GError *load_error;    /* for this reason */
    GHashTable *replays;   /* by slot */
    int socket;
    GString *input;
    GString *output;
} Session;

/* Looking after the process */

gsize worker_private_bytes(int statm)
{
    char text[128] = "";
    char *rest = text;

    if (pread(statm, text, sizeof text - 1, 0) <= 0)
        return 0;
    g_ascii_strtoull(rest, &rest, 10);

    const guint64 resident = g_ascii_strtoull(rest, &rest, 10);
    const guint64 shared = g_ascii_strtoull(rest, &rest, 10);
    return (resident - MIN(shared, resident)) * getpagesize();
}

/* The daemon catches a callback that never stops growing; this catches one that has grown. */
static void check_memory(void)
{
    const gint64 now = g_get_monotonic_time();

    if (now - process.last_weighed < WEIGH_MICROSECONDS)
        return;
    process.last_weighed = now;
    if (worker_private_bytes(process.statm) > process.memory_limit) {
        callback_activity()->cause = CAUSE_MEMORY;
        _exit(EXIT_FAILURE);
    }
}

/* The handler is reset as it is called, so the process then dies of the signal itself. */
static void on_bad_address(int number, siginfo_t *details, G_GNUC_UNUSED void *context)
{
    const gsize depth = (gsize)process.stack_top - (gsize)details->si_addr;

    if (details->si_code > 0 && depth < process.stack_size + STACK_SLACK)
        callback_activity()->cause = CAUSE_STACK;
    raise(number);
}

static void watch_stack(void)
{
    static char signal_stack[SIGNAL_STACK];
    const struct sigaction action = {.sa_sigaction = on_bad_address,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    struct rlimit limit = {0};

    getrlimit(RLIMIT_STACK, &limit);
    process.stack_top = __builtin_frame_address(0);
    process.stack_size = MIN(limit.rlim_cur, G_MAXINT32);
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    sigaction(SIGSEGV, &action, NULL);
}

static void share_activity(int fd)
{
    Activity *activity = mmap(NULL, sizeof *activity, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

    close(fd);
    callback_supervise(activity == MAP_FAILED ? callback_activity() : activity, check_memory);
}

/* Returns FALSE if the daemon has died already. */
static gboolean prepare_process(int activity, int niceness, gsize memory_limit, pid_t daemon)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "gamed-worker");
    /* Out of reach of the terminal's Ctrl-C, and so that its own children can be killed with it. */
    setpgid(0, 0);
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
    /* When the machine is short of memory, this is the process to lose. */
    g_file_set_contents_full("/proc/self/oom_score_adj", "1000", -1, G_FILE_SET_CONTENTS_NONE, 0,
                             NULL);
    setvbuf(stdout, NULL, _IONBF, 0);
    process.memory_limit = memory_limit;
    process.statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    share_activity(activity);
    watch_stack();
    return getppid() == daemon;
}

/* Serving the daemon */

static void load(Session *session, int image, const char *path, gboolean must_fill)
{
    callback_enter(IN_LOAD);
    if (must_fill && !image_fill(image, path, &session->load_error))
        return;
    session->game = image_load(image, path, &session->load_error);
    callback_leave();
    callback_enter(IN_NONE);
}

static void answer_order(const Session *session, guint32 serial, gpointer slot, Order *order)
{
    Replay *replay = g_hash_table_lookup(session->replays, slot);
    g_auto(Answer) answer;

    answer_init(&answer);
    callback_activity()->order = serial;
    if (session->game) {
        perform(session->game, &replay, order, &answer);
    } else {
        answer.error = g_error_copy(session->load_error);
        answer.callback = IN_LOAD;
    }
    if (replay)
        g_hash_table_insert(session->replays, slot, replay);
    else
        g_hash_table_remove(session->replays, slot);
    frame_write_answer(session->output, serial, &answer);
    callback_activity()->order = 0;
    callback_enter(IN_NONE);
}

static gboolean send_answers(const Session *session)
{
    const gboolean is_sent =
        stdfds_write(session->socket, session->output->str, session->output->len);

    g_string_truncate(session->output, 0);
    return is_sent;
}

/* Answers go out together, unless the work is slow enough for them to be missed. */
static gboolean answer_all(const Session *session)
{
    Frame stream = {.bytes = session->input->str, .length = session->input->len};
    Frame frame;
    gint64 since = g_get_monotonic_time();

    for (guint count = 1; frame_take(&stream, &frame) == FRAME_WHOLE; count++) {
        guint32 serial = 0;
        guint32 slot = 0;
        Order order = {0};

        if (!frame_read_order(frame, session->game ? session->game->name : "", &serial, &slot,
                              &order))
            return FALSE;
        answer_order(session, serial, GUINT_TO_POINTER(slot), &order);
        frame_clear_order(&order);
        if (count % ANSWERS_PER_WRITE == 0 || g_get_monotonic_time() - since > WEIGH_MICROSECONDS) {
            send_answers(session);
            since = g_get_monotonic_time();
        }
    }
    g_string_erase(session->input, 0, (gssize)(session->input->len - stream.length));
    return send_answers(session);
}

static gboolean receive(const Session *session)
{
    char chunk[READ_SIZE];
    const gssize length = read(session->socket, chunk, sizeof chunk);

    if (length > 0)
        g_string_append_len(session->input, chunk, length);
    return length > 0 || (length < 0 && errno == EINTR);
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
    while (receive(&session) && answer_all(&session))
        continue;
    /* Nothing here is worth keeping, and the plugin's own way out may never end. */
    _exit(EXIT_SUCCESS);
}
