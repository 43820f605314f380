/* Many well-behaved clients at once: they wait their turn, and memory stays bounded. */
#include "../support/workers.h"

#include <unistd.h>

enum {
    CROWD = 150,
};

static GPtrArray *gather(guint count)
{
    GPtrArray *crowd = g_ptr_array_new_with_free_func((GDestroyNotify)peer_free);

    while (crowd->len < count)
        g_ptr_array_add(crowd, peer_new());
    return crowd;
}

static void expect_from_all(const GPtrArray *crowd, const char *part)
{
    for (guint i = 0; i < crowd->len; i++) {
        const char *line = peer_read_line(crowd->pdata[i]);

        g_assert_nonnull(line);
        assert_contains(line, part);
    }
}

static void write_big_map(void)
{
    g_autofree char *map = plain_map(256, 5, 'N');

    write_file("big", map);
}

/* The plugin prints each time that it plays the move. */
static void test_one_replay_serves_all(void)
{
    build_faulty("faulty", "");
    shell_ok("export GAMED_PLUGIN_PATH=p; gamectl new faulty && gamectl move apply print && "
             "gamectl stop && rm state/gamed.log");
    daemon_start_with_plugins("");

    g_autoptr(GPtrArray) crowd = gather(CROWD);
    gate_close();
    for (guint i = 0; i < CROWD; i++)
        peer_request(crowd->pdata[i], "show", "{}");
    close(gate_await());
    expect_from_all(crowd, "\"turn\":1,");
    assert_output("1", "gamectl stop; grep -c 'printed: hello' state/gamed.log");
}

static void test_long_match_shown_to_all(void)
{
    write_big_map();
    shell_ok("gamectl new oregon big -q && yes 'l\nr' | head -20000 | gamectl move -q - && "
             "gamectl stop");

    const GPid daemon = daemon_start("");
    g_autoptr(GPtrArray) crowd = gather(CROWD);
    for (guint i = 0; i < CROWD; i++)
        peer_request(crowd->pdata[i], "show", "{}");
    /* The first to ask leaves, and its replay is not wasted. */
    g_ptr_array_remove_index(crowd, 0);
    expect_from_all(crowd, "\"turn\":20000,");
    assert_peak_below(daemon, 48);
}

static void test_a_large_match_each(void)
{
    write_big_map();
    shell_ok("for i in $(seq 0 %d); do echo \"new oregon big --name m$i\"; done | "
             "gamectl batch >/dev/null && gamectl stop",
             CROWD - 1);

    const GPid daemon = daemon_start("");
    g_autoptr(GPtrArray) crowd = gather(CROWD);
    for (guint i = 0; i < CROWD; i++)
        peer_request(crowd->pdata[i], "move", "{'match':'m%u','move':'left'}", i);
    expect_from_all(crowd, "\"turn\":1,");
    assert_peak_below(daemon, 160);
}

static void test_moves_in_one_match(void)
{
    build_faulty("faulty", "-DMOST=1000");
    daemon_start_with_plugins("");
    shell_ok("gamectl new faulty");

    g_autoptr(GPtrArray) crowd = gather(CROWD);
    for (guint i = 0; i < CROWD; i++)
        peer_request(crowd->pdata[i], i % 3 ? "move" : "fork", i % 3 ? "{'move':'step'}" : "{}");
    expect_from_all(crowd, "\"result\"");
    assert_output("At 100 of 1000.\n100", "gamectl show; gamectl stop; gamectl log | wc -l");
}

static void test_busy_solvers(void)
{
    enum {
        SOLVES = 300,
        RUNNING = 6
    };

    build_faulty("faulty", "");

    const GPid daemon = daemon_start_with_plugins("");
    g_autoptr(Peer) peer = peer_new();
    GPtrArray *crowd = gather(SOLVES);
    peer_do(peer, "new", "{'game':'ninja','name':'n'}");
    peer_do(peer, "new", "{'game':'faulty','name':'short'}");
    peer_do(peer, "new", "{'game':'faulty','name':'long','map':'map!wait none'}");
    for (guint i = 0; i < SOLVES; i++)
        peer_request(crowd->pdata[i], "solve", "{'match':'long','time':3600}");
    await_success("test $(wc -w </proc/%d/task/%d/children) -gt %d", daemon, daemon, RUNNING - 1);

    peer_do(peer, "solve", "{'match':'n','time':3600}");
    peer_do(peer, "solve", "{'match':'short'}");
    peer_do(peer, "hint", "{'match':'long'}");
    g_assert_cmpuint(count_workers(daemon), <=, RUNNING + 5);

    /* Those who leave are called off, and the one behind them gets its turn. */
    peer_request(peer, "solve", "{'match':'short','time':3600}");
    g_ptr_array_unref(crowd);
    assert_contains(peer_read_line(peer), "\"result\"");
}

/* Seven hints hang, and the one place that is left is not kept from a long solve. */
static void test_hints_starve_no_solve(void)
{
    enum {
        HINTS = 7
    };
    const GPid daemon = daemon_start_with_faulty(PATIENT);
    g_autoptr(Peer) peer = peer_new();
    g_autoptr(GPtrArray) crowd = gather(HINTS);

    peer_do(peer, "new", "{'game':'faulty','map':'map!hint sleep','use':true}");
    for (guint i = 0; i < HINTS; i++)
        peer_request(crowd->pdata[i], "hint", "{}");
    await_success("test $(wc -w </proc/%d/task/%d/children) -ge %d", daemon, daemon, HINTS);
    assert_output("step", "timeout 20 gamectl solve --time 3600");
}

static void test_solves_in_little_address_space(void)
{
    if (is_sanitized()) {
        g_test_skip("a sanitizer needs more address space");
        return;
    }
    daemon_start("ulimit -v 524288");
    shell_ok("gamectl new oregon --random --seed 1 --set size=256");

    g_autoptr(GPtrArray) crowd = gather(8);
    for (guint i = 0; i < crowd->len; i++)
        peer_request(crowd->pdata[i], "solve", "{'time':1}");
    for (guint i = 0; i < crowd->len; i++) {
        const char *reply = peer_read_line(crowd->pdata[i]);

        /* A busy machine may need more time, which is no refusal. */
        for (int seconds = 2; reply && strstr(reply, "try a longer --time"); seconds *= 2) {
            peer_request(crowd->pdata[i], "solve", "{'time':%d}", seconds);
            reply = peer_read_line(crowd->pdata[i]);
        }
        g_assert_nonnull(reply);
        assert_contains(reply, "\"result\":{\"moves\":[\"");
    }
}

/* Each is sent 6 MiB, which would make 6 GiB. The one that reads is kept. */
static void test_watchers_that_do_not_read(void)
{
    enum {
        WATCHERS = 1000,
        MOVES = 200
    };
    const GPid daemon = daemon_start("");
    g_autoptr(GPtrArray) crowd = gather(WATCHERS);

    shell_ok("gamectl new oregon --set viewport=101");
    for (guint i = 0; i < WATCHERS; i++)
        peer_do(crowd->pdata[i], "watch", "{}");
    for (int turn = 1; turn <= MOVES; turn++) {
        shell_ok("gamectl move -q %s", turn % 2 ? "left" : "right");

        g_autoptr(json_t) event = peer_read(crowd->pdata[0]);
        g_assert_cmpint(jsontext_get_integer(json_object_get(event, "params"), "turn"), ==, turn);
    }
    assert_peak_below(daemon, 256);
}

/* Parsed all at once, these would be over the limit for all clients together. */
static void test_long_imports(void)
{
    enum {
        IMPORTS = 12
    };

    daemon_start("");
    shell_ok("gamectl new oregon -q && yes 'l\nr' | head -200000 | gamectl move -q -");

    g_autofree char *export = shell_output("gamectl export");
    g_autoptr(GPtrArray) crowd = gather(IMPORTS);
    for (guint i = 0; i < IMPORTS; i++)
        peer_request(crowd->pdata[i], "import", "{'export':%s}", export);
    expect_from_all(crowd, "\"turn\":200000,");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/crowd/one-replay-serves-all", test_one_replay_serves_all);
    sandbox_add_test("/crowd/long-match-shown-to-all", test_long_match_shown_to_all);
    sandbox_add_slow_test("/crowd/a-large-match-each", test_a_large_match_each);
    sandbox_add_test("/crowd/moves-in-one-match", test_moves_in_one_match);
    sandbox_add_test("/crowd/busy-solvers", test_busy_solvers);
    sandbox_add_test("/crowd/hints-starve-no-solve", test_hints_starve_no_solve);
    sandbox_add_slow_test("/crowd/little-address-space", test_solves_in_little_address_space);
    sandbox_add_slow_test("/crowd/watchers-that-do-not-read", test_watchers_that_do_not_read);
    sandbox_add_slow_test("/crowd/long-imports", test_long_imports);
    return g_test_run();
}
