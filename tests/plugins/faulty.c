/* Goes wrong on demand. The move `CALLBACK FAULT` has that callback commit that fault from then on,
 * and `step` is harmless. For create and generate, the option `fault` is its place in the list.
 *
 * If $GATE is a FIFO, a fault first waits to read it, so that a test knows when it is under way. */
#include <fcntl.h>
#include <gamed/game.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef NAME
#define NAME "faulty"
#endif
#ifndef MOST
#define MOST 9
#endif
#ifndef ON_LOAD
#define ON_LOAD "none"
#endif
#ifndef ALWAYS
#define ALWAYS "step" /* as if every match began with this move */
#endif
#ifndef BALLAST
#define BALLAST 0 /* MiB in each state */
#endif
#ifndef WITHOUT_MEMORY
#define WITHOUT_MEMORY abort()
#endif

enum {
    MEBIBYTE = 1024 * 1024,
};

static const char *const faults[] = {
    "none",  "segv", "abort", "exit",  "stack",    "sleep", "loop", "grow", "swell", "print",
    "flood", "leak", "fork",  "close", "scribble", "hoard", "blot", "drip", NULL};

typedef struct {
    int steps;
    char armed[64];
    char *ballast;
} State;

static int descend(volatile int depth)
{
    volatile char frame[1024] = {1};

    return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

static char *fill(gsize bytes)
{
    char *volatile block = g_malloc(bytes);

    return bytes > 0 ? memset(block, 1, bytes) : NULL;
}

static void pass_gate(void)
{
    const int fd = g_getenv("GATE") ? open(g_getenv("GATE"), O_RDONLY) : -1;
    char byte = 0;

    while (fd >= 0 && read(fd, &byte, 1) > 0)
        continue;
    close(fd);
}

static int worker_socket(void)
{
    struct stat status;
    int fd = STDERR_FILENO + 1;

    while (fstat(fd, &status) != 0 || !S_ISSOCK(status.st_mode))
        fd++;
    return fd;
}

static void commit(const char *fault)
{
    if (g_str_equal(fault, "none"))
        return;
    pass_gate();
    if (g_str_equal(fault, "segv"))
        raise(SIGSEGV);
    if (g_str_equal(fault, "abort"))
        abort();
    if (g_str_equal(fault, "exit"))
        _exit(0);
    if (g_str_equal(fault, "stack"))
        descend(0);
    if (g_str_equal(fault, "fork") && fork() != 0)
        return;
    if (g_str_equal(fault, "close"))
        close(worker_socket());
    if (strstr("scribble blot", fault) && write(worker_socket(), "not a frame at all", 18) < 0)
        abort();
    if (g_str_equal(fault, "hoard"))
        fill((gsize)150 * MEBIBYTE);
    while (strstr("sleep fork close scribble hoard", fault))
        pause();
    for (volatile int spins = 0; g_str_equal(fault, "loop");)
        spins = !spins;
    while (g_str_equal(fault, "grow"))
        fill(MEBIBYTE);
    while (g_str_equal(fault, "drip"))
        fill(40);
    if (g_str_equal(fault, "swell"))
        fill((gsize)500 * MEBIBYTE);
    if (g_str_equal(fault, "leak"))
        fill(100);
    if (g_str_equal(fault, "print"))
        printf("hello \033[2J\n"), fputs("and to you", stderr), fputs("\n", stderr);
    for (int i = 0; g_str_equal(fault, "flood") && i < 100000; i++)
        printf("%099d\n", i);
}

static void enter(const State *state, const char *callback)
{
    if (g_str_has_prefix(state->armed, callback) && state->armed[strlen(callback)] == ' ')
        commit(state->armed + strlen(callback) + 1);
}

static gpointer create(const GamedHost *host, G_GNUC_UNUSED guint rules, const char *map,
                       GError **error)
{
    commit(faults[host->option(host, "fault", 0)]);
    if (!g_str_has_prefix(map, "map"))
        commit(g_getenv("ON_STRANGE_MAP") ? g_getenv("ON_STRANGE_MAP") : "none");
    if (!g_str_has_prefix(map, "map")) {
        host->bad_map(error, 1, "expected the word map");
        return NULL;
    }

    State *state = g_new0(State, 1);
    g_strlcpy(state->armed, strstr(map, "!") ? strstr(map, "!") + 1 : ALWAYS, sizeof state->armed);
    state->ballast = malloc((gsize)BALLAST * MEBIBYTE + 1);
    if (!state->ballast)
        WITHOUT_MEMORY;
    return state;
}

static void destroy(gpointer state)
{
    enter(state, "destroy");
    free(((State *)state)->ballast);
    g_free(state);
}

static char *apply(const GamedHost *host, gpointer data, const char *move, GError **error)
{
    State *state = data;
    const char *space = strchr(move, ' ');

    if (space && g_strv_contains(faults, space + 1)) {
        g_strlcpy(state->armed, move, sizeof state->armed);
    } else if (!g_str_equal(move, "step")) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE, "no");
        return NULL;
    }
    enter(state, "apply");
    state->steps++;
    return g_strdup(move);
}

static void list_moves(const GamedHost *host, gconstpointer state)
{
    enter(state, "list_moves");
    host->offer(host, "step");
}

static GamedOutcome outcome(gconstpointer data)
{
    const State *state = data;

    enter(state, "outcome");
    return (GamedOutcome){.status = state->steps >= MOST ? GAMED_WON : GAMED_PLAYING};
}

static void describe(const GamedHost *host, gconstpointer state)
{
    enter(state, "describe");
    host->put_number(host, "size", host->option(host, "size", 0));
}

static void draw(G_GNUC_UNUSED const GamedHost *host, gconstpointer state, GamedDetail detail,
                 GString *text)
{
    enter(state, "draw");
    if (detail == GAMED_DRAW_FULL)
        enter(state, "full");
    g_string_append_printf(text, "At %d of %d.\n", ((const State *)state)->steps, MOST);
}

static char *generate(const GamedHost *host, G_GNUC_UNUSED GError **error)
{
    commit(faults[host->option(host, "fault", 0)]);
    return g_strdup("map\n");
}

/* `wait` searches for as long as it is allowed to. */
static void solve(const GamedHost *host, gconstpointer state, G_GNUC_UNUSED GamedSolution *solution)
{
    enter(state, "solve");
    while (g_str_equal(((const State *)state)->armed, "wait none") && !host->out_of_time(host))
        g_usleep(1000);
    host->offer(host, "step");
}

static gsize footprint(gconstpointer state)
{
    enter(state, "footprint");
    return sizeof(State);
}

static void hint(const GamedHost *host, gconstpointer state, G_GNUC_UNUSED GamedHint *advice)
{
    enter(state, "hint");
    host->offer(host, "step");
}

static void reveal(G_GNUC_UNUSED const GamedHost *host, gconstpointer state, GString *text)
{
    enter(state, "reveal");
    g_string_append(text, "Nothing was hidden.\n");
}

const GamedGame *gamed_game(void)
{
    static const GamedOption options[] = {
        {.name = "fault", .help = "its number", .highest = G_N_ELEMENTS(faults) - 2},
        {.name = "size", .help = "only shown", .highest = MOST},
        {0},
    };
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = NAME,
        .title = "Faulty",
        .rules = 1,
        .instructions = "Step.\n",
        .options = options,
        .builtin_map = "map\n",
        .create = create,
        .destroy = destroy,
        .apply = apply,
        .list_moves = list_moves,
        .outcome = outcome,
        .describe = describe,
        .draw = draw,
        .generate = generate,
        .solve = solve,
        .footprint = footprint,
        .hint = hint,
        .reveal = reveal,
    };

    commit(ON_LOAD);
    return &game;
}
