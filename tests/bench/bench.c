/* `make bench`: gamed beside tmux, Redis and itself. docs/performance.md has the method. */
#include "bystander.h"
#include "compare.h"
#include "crowd.h"
#include "moves.h"
#include "scripts.h"
#include "store.h"

#include "../support/peer.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <unistd.h>

enum {
    COMMANDS = 200,
    STORED_MATCHES = 100000,
    LARGE_MATCHES = 100,
};

static double time_command(const char *const *argv)
{
    posix_spawn_file_actions_t actions;
    pid_t pid = 0;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

    g_autofree char *program = g_find_program_in_path(argv[0]);
    const gint64 start = g_get_monotonic_time();
    g_assert_cmpint(posix_spawn(&pid, program, &actions, NULL, (char **)argv, environ), ==, 0);
    g_assert_cmpint(child_wait(pid), ==, 0);
    posix_spawn_file_actions_destroy(&actions);
    return (double)(g_get_monotonic_time() - start) / 1000;
}

static double commands_a_second(gconstpointer is_gamectl)
{
    const char *const tmux[] = {"tmux", "-S", "tmux.sock", "display", "-p", "x", NULL};
    double milliseconds = 0;

    for (int i = 0; i < COMMANDS; i++) {
        const char *const gamectl[] = {"gamectl", "move", i % 2 ? "right" : "left", NULL};

        milliseconds += time_command(is_gamectl ? gamectl : tmux);
    }
    return 1000 * COMMANDS / milliseconds;
}

static void bench_commands(void)
{
    shell_ok("gamectl new oregon && tmux -S tmux.sock -f /dev/null new-session -d cat");
    compare((Comparison){"gamectl move : tmux display",
                         "a second",
                         1.1,
                         TRUE,
                         {commands_a_second, commands_a_second},
                         {"gamectl", NULL}});
    shell_ok("tmux -S tmux.sock kill-server");
}

static void bench_memory(void)
{
    const GPid daemon = daemon_start("");

    shell_ok("yes 'new oregon -d' | head -n %d | gamectl batch >/dev/null", STORED_MATCHES);
    shell_ok("yes 'new oregon -d --random --set size=256' | head -n %d | gamectl batch >/dev/null",
             LARGE_MATCHES);
    report_memory("peak memory, making matches", process_kib(daemon, "VmHWM"), 128);
}

/* With no words, all of them. */
static void run_parts(const char *const *words)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {
        {"commands", bench_commands}, {"scripts", bench_scripts}, {"redis", bench_redis},
        {"workers", bench_workers},   {"size", bench_map_size},   {"slow", bench_slow_client},
        {"memory", bench_memory},     {"crowd", bench_crowd},     {"store", bench_store},
        {"other", bench_other_build},
    };

    printf("%-38s %-18s %-15s %s\n", "work : beside", "median (range)", "target", "medians");
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (words[0] && !g_strv_contains(words, parts[i].name))
            continue;
        sandbox_enter();
        parts[i].run();
        sandbox_leave();
    }
}

int main(int argc, char **argv)
{
    static const char *const needed[] = {"redis-server", "tmux"};

    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        g_autofree char *path = g_find_program_in_path(needed[i]);

        if (!path) {
            fprintf(stderr, "bench: %s is missing; install the package of that name\n", needed[i]);
            return EXIT_FAILURE;
        }
    }
    g_unsetenv("GAMED_ISOLATE");
    run_parts((const char *const *)argv + MIN(argc, 1));
    return EXIT_SUCCESS;
}
