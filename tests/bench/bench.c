/* `make bench`: gamed beside tmux, Redis and itself. docs/performance.md has the method. */
#include "compare.h"
#include "load.h"
#include "scripts.h"
#include "store.h"

#include "../support/peer.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    COMMANDS = 200,
    IDLE_CLIENTS = 5000,
    STORED_MATCHES = 100000,
    LARGE_MATCHES = 100,
    LONGEST_MATCH = 250000,
};

static const char gamed_socket[] = "state/socket";
static const char redis_socket[] = "redis.sock";

/* Whole processes */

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
                         1.3,
                         TRUE,
                         {commands_a_second, commands_a_second},
                         {"gamectl", NULL}});
    shell_ok("tmux -S tmux.sock kill-server");
}

/* The socket */

static char *move_request(guint client, gboolean is_odd)
{
    return g_strdup_printf("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"move\","
                           "\"params\":{\"match\":\"m%u\",\"move\":\"%s\"}}\n",
                           client, is_odd ? "right" : "left");
}

static char *incr_request(guint client, G_GNUC_UNUSED gboolean is_odd)
{
    return g_strdup_printf("*2\r\n$4\r\nINCR\r\n$3\r\nm%02u\r\n", client);
}

/* Plays on new matches m0, m1... and checks that every move was played. `map` may be NULL. */
static double play_load(Load load, const char *map)
{
    g_autoptr(Peer) peer = peer_new();

    for (guint i = 0; i < load.clients; i++) {
        g_autofree char *name = g_strdup_printf("m%u", i);

        json_decref(peer_exchange(peer, "rm", json_pack("{s[s]}", "matches", name)));
        json_decref(peer_exchange(
            peer, "new", json_pack("{ss ss ss?}", "game", "oregon", "name", name, "map", map)));
    }
    load.socket = gamed_socket;
    load.request = move_request;

    const double rate = load_run(&load);
    for (guint i = 0; i < load.clients; i++) {
        g_autoptr(json_t) view = peer_call(peer, "show", "{'match':'m%u'}", i);

        g_assert_cmpint(jsontext_get_integer(view, "turn"), ==, load.requests);
    }
    return rate;
}

static double gamed_rate(gconstpointer load)
{
    return play_load(*(const Load *)load, NULL) / 1000;
}

static double redis_rate(gconstpointer setting)
{
    Load load = *(const Load *)setting;

    load.socket = redis_socket;
    load.request = incr_request;
    return load_run(&load) / 1000;
}

static void beside_redis(const char *name, double target, Load load)
{
    compare((Comparison){
        name, "thousand a second", target, TRUE, {gamed_rate, redis_rate}, {&load, &load}});
}

static void bench_socket(void)
{
    int fd = -1;
    const GPid redis = child_start("exec redis-server --port 0 --unixsocket redis.sock --dir . "
                                   "--appendonly yes --save '' --maxclients 6000",
                                   NULL, &fd);
    g_autoptr(Peer) log = peer_for_fd(fd);
    const Load single = {.clients = 1, .depth = 1, .requests = 20000};
    int idle[IDLE_CLIENTS][2];

    for (const char *line = ""; !strcasestr(line, "ready to accept"); line = peer_read_line(log))
        g_assert_true(!log->input.ended);

    beside_redis("1 client : Redis", 0.7, single);
    for (int i = 0; i < IDLE_CLIENTS; i++) {
        idle[i][0] = connect_to(gamed_socket);
        idle[i][1] = connect_to(redis_socket);
    }
    beside_redis("beside 5,000 idle : Redis", 0.7, single);
    for (int i = 0; i < IDLE_CLIENTS; i++) {
        close(idle[i][0]);
        close(idle[i][1]);
    }
    beside_redis("50 clients : Redis", 0.3, (Load){.clients = 50, .depth = 1, .requests = 1500});
    beside_redis("64 pipelined : Redis", 0.25,
                 (Load){.clients = 1, .depth = 64, .requests = 192000});
    kill(redis, SIGKILL);
    child_wait(redis);
}

static double microseconds_a_move(gconstpointer map)
{
    return 1e6 / play_load((Load){.clients = 1, .depth = 64, .requests = 64000}, map);
}

static void bench_map_size(void)
{
    g_autofree char *large = plain_map(256, 5, 'N');
    g_autofree char *small = plain_map(8, 5, 'N');

    compare((Comparison){"a move on 256x256 : on 8x8",
                         "microseconds",
                         1.5,
                         FALSE,
                         {microseconds_a_move, microseconds_a_move},
                         {large, small}});
}

/* A large store */

static void bench_memory(GPid daemon)
{
    shell_ok("yes 'new oregon -d' | head -n %d | gamectl batch >/dev/null", STORED_MATCHES);
    shell_ok("yes 'new oregon -d --random --set size=256' | head -n %d | gamectl batch >/dev/null",
             LARGE_MATCHES);

    const double peak = (double)process_kib(daemon, "VmHWM") / 1024;
    printf("%-38s %5.1f MiB          <= 128  %s\n", "peak memory", peak, verdict(peak, 128, FALSE));
}

static double cold_start(gconstpointer state_dir)
{
    const char *const show[] = {"gamectl", "--state-dir", state_dir, "show", NULL};

    shell_ok("gamectl --state-dir %s stop", (const char *)state_dir);
    return time_command(show);
}

static void bench_cold_start(void)
{
    shell_ok("gamectl new oregon && gamectl --state-dir empty new oregon");
    compare((Comparison){"cold start, 100,000 matches : 1",
                         "ms",
                         2,
                         FALSE,
                         {cold_start, cold_start},
                         {"state", "empty"}});
    shell_ok("gamectl --state-dir empty stop");
}

/* The slowest of another client's requests while a command runs. */
static void report_delay(const char *name, const char *command)
{
    g_autoptr(Peer) peer = peer_new();
    gint64 worst = 0;

    peer_do(peer, "new", "{'game':'ninja','name':'bystander','temporary':true}");

    const gint64 start = g_get_monotonic_time();
    const GPid pid = child_start(command, NULL, NULL);
    struct pollfd ended = {.fd = (int)syscall(SYS_pidfd_open, pid, 0), .events = POLLIN};
    while (poll(&ended, 1, 1) == 0) {
        const gint64 asked = g_get_monotonic_time();

        peer_do(peer, "show", "{'match':'bystander'}");
        worst = MAX(worst, g_get_monotonic_time() - asked);
    }
    g_assert_cmpint(child_wait(pid), ==, 0);
    close(ended.fd);
    printf("worst delay during %-28s %6.1f ms (of %.0f ms)\n", name, (double)worst / 1000,
           (double)(g_get_monotonic_time() - start) / 1000);
}

static void bench_delays(void)
{
    g_autofree char *map = plain_map(256, 21, 'N');

    play_load((Load){.clients = 1, .depth = 50, .requests = LONGEST_MATCH}, map);
    shell_ok("gamectl export -m m0 >long.json && gamectl stop && gamectl new oregon --random "
             "--seed 1 --set size=256");
    report_delay("a replay of 250,000 moves", "gamectl show -m m0");
    report_delay("an import of the same", "gamectl import -d long.json");
    report_delay("a list of 100,000", "gamectl list");
    report_delay("a solve of 256x256", "gamectl solve");
}

int main(void)
{
    static const char *const needed[] = {"redis-server", "tmux"};

    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        g_autofree char *path = g_find_program_in_path(needed[i]);

        if (!path) {
            fprintf(stderr, "bench: %s is missing; install the package of that name\n", needed[i]);
            return EXIT_FAILURE;
        }
    }
    sandbox_enter();

    const GPid daemon = daemon_start("");
    printf("%-38s %-18s %-15s %s\n", "work : beside", "median (range)", "target", "medians");
    bench_commands();
    bench_scripts();
    bench_socket();
    bench_map_size();
    bench_memory(daemon);
    bench_cold_start();
    bench_delays();
    bench_store();
    sandbox_leave();
    return EXIT_SUCCESS;
}
