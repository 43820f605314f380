/* Runs: the requests that a client has sent at once go to a worker together, and are answered just
 * as if each had gone alone. */
#include "../support/workers.h"

#include <unistd.h>

#define MOVE(move) "{'jsonrpc':'2.0','id':1,'method':'move','params':{'move':'" move "'}}\n"
#define SHOW "{'jsonrpc':'2.0','id':1,'method':'show'}\n"

/* Two matches in turn make runs of every length. Some moves are refused, and some lines are no
 * moves, are not plain, or ask for what does not hold. */
static GString *make_requests(GRand *rand, guint count)
{
    static const char *const moves[] = {"left", "right", "up", "down", "retreat", "☃", "\\u006c"};
    static const char *const extras[] = {
        "", "", "", "", ",'quiet':true", ",'chained':true", ",'at_turn':3", ",'turn':0"};
    static const char *const others[] = {"show", "show", "show", "undo", "log", "watch"};
    GString *lines = g_string_new(NULL);
    const char *match = "a";

    for (guint id = 0; id < count; id++) {
        if (g_rand_int_range(rand, 0, 20) == 0)
            match = *match == 'a' ? "b" : "a";
        g_string_append_printf(lines, "{'jsonrpc':'2.0','id':%u,'params':{'match':'%s'", id, match);
        if (g_rand_int_range(rand, 0, 8) == 0)
            g_string_append_printf(lines, "},'method':'%s'}\n",
                                   others[g_rand_int_range(rand, 0, G_N_ELEMENTS(others))]);
        else
            g_string_append_printf(lines, ",'move':'%s'%s},'method':'move'}\n",
                                   moves[g_rand_int_range(rand, 0, G_N_ELEMENTS(moves))],
                                   extras[g_rand_int_range(rand, 0, G_N_ELEMENTS(extras))]);
    }
    return lines;
}

static char *hear_replies(const char *isolate, const char *requests, guint count)
{
    g_autofree char *prelude = g_strconcat("export GAMED_ISOLATE=", isolate, NULL);
    const GPid daemon = daemon_start(prelude);
    g_autoptr(Peer) peer = peer_new();
    g_autofree char *map = plain_map(9, 3, 'N');
    GString *replies = g_string_new(NULL);

    write_file("map", map);
    shell_ok("gamectl new oregon map --name a --seed 1; gamectl new oregon --name b --seed 1");
    peer_send(peer, "%s", requests);
    while (count > 0) {
        const char *line = peer_read_line(peer);

        if (!strstr(line, "\"method\":\"changed\"") && count-- > 0)
            g_string_append_printf(replies, "%s\n", line);
    }

    g_autofree char *stored = shell_output("gamectl log -m a; gamectl log -m b; gamectl stop");
    g_assert_cmpint(child_wait(daemon), ==, 0);
    shell_ok("rm -r state");
    return g_string_free(g_string_append(replies, stored), FALSE);
}

static void test_same_as_in_the_daemon(void)
{
    enum {
        REQUESTS = 1500
    };
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(GString) requests = make_requests(rand, REQUESTS);
    g_autofree char *here = hear_replies("none", requests->str, REQUESTS);
    g_autofree char *there = hear_replies("all", requests->str, REQUESTS);

    assert_contains(here, "illegal-move");
    assert_contains(here, "wrong-turn");
    g_assert_cmpstr(there, ==, here);
}

static void test_fault_within_a_run(void)
{
    static const char *const faults[] = {"abort", "scribble", "blot", "swell"};

    build_faulty("faulty", "-DMOST=1000");
    daemon_start_with_plugins(PATIENT);
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++)
        assert_output("1 2 3 error 4 5",
                      "gamectl new faulty -q; printf 'move %%s\\n' step step step 'apply %s' step "
                      "step >lines; gamectl batch --format '{turn}' <lines | cut -d' ' -f1 | xargs",
                      faults[i]);
    assert_output("1",
                  "grep -c \"crashed (Aborted).*; turn 3; move 'apply abort'\" state/gamed.log");
}

static void test_nothing_is_tried_after_a_refusal(void)
{
    daemon_start_with_faulty(PATIENT);
    assert_output("2 0",
                  "gamectl new faulty -q; printf 'step\\nstep\\nno\\napply abort\\n' >moves; "
                  "gamectl move - <moves 2>/dev/null; "
                  "echo $(gamectl get turn) $(grep -c crashed state/gamed.log)");
}

/* The plugin prints each time that it plays the first move, and so with each replay. */
static void test_refusals_cost_no_replay(void)
{
    build_faulty("faulty", "-DMOST=1000");
    daemon_start_with_plugins(PATIENT);
    shell_ok("gamectl new faulty && gamectl move apply print && gamectl move apply none");

    Peer *peer = peer_new();
    peer_send(peer, MOVE("step") "{'jsonrpc':'2.0','id':1,'method':'move','params':"
                                 "{'move':'apply abort','at_turn':0}}\n" MOVE("step"));
    assert_contains(peer_read_line(peer), "\"turn\":3,");
    assert_contains(peer_read_line(peer), "wrong-turn");
    assert_contains(peer_read_line(peer), "\"turn\":4,");

    /* The shows of a client that has gone are refused, and its moves are played. */
    gate_close();
    peer_send(peer, MOVE("apply leak") SHOW MOVE("apply none") SHOW MOVE("step") SHOW MOVE("step"));

    const int gate = gate_await();
    peer_free(peer);
    shell_ok("gamectl games");
    close(gate);
    await_success("test $(gamectl get turn) = 8");
    assert_output("1", "gamectl stop; grep -c 'printed: hello\\|crashed' state/gamed.log");
}

/* The second move takes longer than a run may, so the other client is next. */
static void test_slow_run_gives_way(void)
{
    daemon_start_with_faulty(PATIENT);

    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) other = peer_new();
    peer_do(peer, "new", "{'game':'faulty','use':true}");
    gate_close();
    peer_send(peer, MOVE("step") MOVE("apply print") MOVE("step"));

    const int gate = gate_await();
    peer_request(other, "show", "{}");
    await_success("test $(($(date +%%s%%N) / 1000)) -gt %" G_GINT64_FORMAT,
                  g_get_real_time() + 20000);
    shell_ok("gamectl games");
    close(gate);
    assert_contains(peer_read_line(other), "\"turn\":2,");
    for (int turn = 1; turn <= 3; turn++) {
        g_autoptr(json_t) reply = peer_read(peer);

        g_assert_cmpint(jsontext_get_integer(json_object_get(reply, "result"), "turn"), ==, turn);
    }
}

static void test_removed_during_a_run(void)
{
    daemon_start_with_faulty(PATIENT);

    g_autoptr(Peer) peer = peer_new();
    shell_ok("gamectl new faulty --name b; gamectl new faulty --name a");
    gate_close();
    peer_send(peer, MOVE("step") MOVE("apply print") MOVE("step"));

    const int gate = gate_await();
    shell_ok("gamectl rm a");
    for (int i = 0; i < 3; i++)
        assert_contains(peer_read_line(peer), "no-such-match");
    close(gate);
    assert_output("1", "gamectl move -m b step --format '{turn}'");
}

/* The daemon stops playing its moves once 8 MiB of replies are unread. */
static void test_client_that_does_not_read(void)
{
    const GPid daemon = daemon_start("export GAMED_ISOLATE=all");
    g_autoptr(Peer) peer = peer_new();
    g_autoptr(GString) requests = g_string_new(NULL);

    shell_ok("gamectl new oregon --set viewport=101");
    for (int i = 0; i < 1000; i++)
        g_string_append(requests, MOVE("left") MOVE("right"));
    peer_send(peer, "%s", requests->str);
    await_success(
        "test $(gamectl get turn) -gt 200 && test $(gamectl get turn) = $(gamectl get turn)");
    shell_ok("test $(gamectl get turn) -lt 600");
    assert_peak_below(daemon, 48);
    for (int i = 0; i < 2000; i++)
        g_assert_nonnull(peer_read_line(peer));
    assert_output("2000", "gamectl get turn");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/runs/same-as-in-the-daemon", test_same_as_in_the_daemon);
    sandbox_add_test("/runs/fault-within-one", test_fault_within_a_run);
    sandbox_add_test("/runs/nothing-after-a-refusal", test_nothing_is_tried_after_a_refusal);
    sandbox_add_test("/runs/refusals-cost-no-replay", test_refusals_cost_no_replay);
    sandbox_add_test("/runs/slow-one-gives-way", test_slow_run_gives_way);
    sandbox_add_test("/runs/removed-during-one", test_removed_during_a_run);
    sandbox_add_test("/runs/client-that-does-not-read", test_client_that_does_not_read);
    return g_test_run();
}
