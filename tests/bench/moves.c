#include "moves.h"

#include "compare.h"
#include "load.h"

#include "../support/peer.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    IDLE_CLIENTS = 5000,
    SLOW_MOVES = 200,
    SLOW_PER_SECOND = 50,
};

static const char gamed_socket[] = "state/socket";
static const char redis_socket[] = "redis.sock";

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
    load.socket = load.socket ? load.socket : gamed_socket;

    g_autoptr(Peer) peer = peer_for_fd(connect_to(load.socket));

    for (guint i = 0; i < load.clients; i++) {
        g_autofree char *name = g_strdup_printf("m%u", i);

        json_decref(peer_exchange(peer, "rm", json_pack("{s[s]}", "matches", name)));
        json_decref(peer_exchange(
            peer, "new", json_pack("{ss ss ss?}", "game", "oregon", "name", name, "map", map)));
    }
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

void bench_redis(void)
{
    int fd = -1;

    daemon_start("");

    const GPid redis =
        child_start("exec redis-server --port 0 --unixsocket redis.sock --dir . "
                    "--appendonly yes --appendfsync always --save '' --maxclients 6000",
                    NULL, &fd);
    g_autoptr(Peer) log = peer_for_fd(fd);
    const Load single = {.clients = 1, .depth = 1, .requests = 4000};
    int idle[IDLE_CLIENTS][2];

    for (const char *line = ""; !strcasestr(line, "ready to accept"); line = peer_read_line(log))
        g_assert_true(!log->input.ended);

    beside_redis("1 client : Redis", 1.1, single);
    for (int i = 0; i < IDLE_CLIENTS; i++) {
        idle[i][0] = connect_to(gamed_socket);
        idle[i][1] = connect_to(redis_socket);
    }
    beside_redis("beside 5,000 idle : Redis", 1.1, single);
    for (int i = 0; i < IDLE_CLIENTS; i++) {
        close(idle[i][0]);
        close(idle[i][1]);
    }
    beside_redis("50 clients : Redis", 0.8, (Load){.clients = 50, .depth = 1, .requests = 1500});
    beside_redis("64 pipelined : Redis", 0.8,
                 (Load){.clients = 1, .depth = 64, .requests = 192000});
    kill(redis, SIGKILL);
    child_wait(redis);
}

static double microseconds_a_move(gconstpointer map)
{
    return 1e6 / play_load((Load){.clients = 1, .depth = 64, .requests = 64000}, map);
}

void bench_map_size(void)
{
    g_autofree char *large = plain_map(256, 5, 'N');
    g_autofree char *small = plain_map(8, 5, 'N');

    daemon_start("");
    compare((Comparison){"a move on 256x256 : on 8x8",
                         "microseconds",
                         1.5,
                         FALSE,
                         {microseconds_a_move, microseconds_a_move},
                         {large, small}});
}

static void beside_daemon(const char *name, double target, Load in_daemon)
{
    Load in_worker = in_daemon;

    in_worker.socket = "isolated/socket";
    compare((Comparison){name,
                         "thousand a second",
                         target,
                         TRUE,
                         {gamed_rate, gamed_rate},
                         {&in_worker, &in_daemon}});
}

static void beside_other(const char *name, Load here)
{
    Load there = here;

    there.socket = "other/socket";
    compare((Comparison){
        name, "thousand a second", 0.9, TRUE, {gamed_rate, gamed_rate}, {&here, &there}});
}

void bench_other_build(void)
{
    if (!g_getenv("OTHER_BUILD"))
        return;
    daemon_start("");
    shell_ok("\"$OTHER_BUILD/gamectl\" start --state-dir other");
    beside_other("1 client : the other build", (Load){.clients = 1, .depth = 1, .requests = 4000});
    beside_other("50 clients : the other build",
                 (Load){.clients = 50, .depth = 1, .requests = 1500});
    beside_other("64 pipelined : the other build",
                 (Load){.clients = 1, .depth = 64, .requests = 192000});
    shell_ok("gamectl stop --state-dir other");
}

void bench_workers(void)
{
    daemon_start("");
    daemon_start("export GAMED_STATE_DIR=isolated GAMED_ISOLATE=all");
    beside_daemon("1 client, in a worker : the daemon", 0.35,
                  (Load){.clients = 1, .depth = 1, .requests = 4000});
    beside_daemon("50 clients, in a worker : the daemon", 0.6,
                  (Load){.clients = 50, .depth = 1, .requests = 1000});
    shell_ok("gamectl stop --state-dir isolated");
}

static double processor_microseconds(GPid pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/schedstat", pid);
    g_autofree char *nanoseconds = read_file(path);

    return g_ascii_strtod(nanoseconds, NULL) / 1000;
}

void bench_slow_client(void)
{
    const GPid daemon = daemon_start("");
    g_autoptr(Peer) peer = peer_new();

    peer_do(peer, "new", "{'game':'oregon','name':'a'}");

    const double before = processor_microseconds(daemon);
    for (int i = 0; i < SLOW_MOVES; i++) {
        g_usleep(G_USEC_PER_SEC / SLOW_PER_SECOND);
        peer_do(peer, "move", "{'match':'a','move':'%s'}", i % 2 ? "right" : "left");
    }
    printf("%-38s %5.0f microseconds of CPU\n", "a move at 50 a second",
           (processor_microseconds(daemon) - before) / SLOW_MOVES);
}
