/* The life of a worker process: it leaves when idle, and never outlives the daemon. */
#include "../support/workers.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

static void await_workers(GPid daemon, guint count)
{
    for (;;) {
        g_autoptr(GArray) pids = workers_of(daemon);

        if (pids->len <= count)
            return;
        await_end(g_array_index(pids, GPid, 0));
    }
}

static void test_idle_workers_leave(void)
{
    const GPid daemon = daemon_start_with_faulty(PATIENT);

    shell_ok("gamectl new faulty && gamectl move step && gamectl hint");
    g_assert_cmpuint(count_workers(daemon), ==, 2);
    await_workers(daemon, 0);
    await_success("test -z \"$(cat /proc/%d/task/*/children)\"", daemon);

    /* The next thing that the daemon waits for is minutes away. */
    await_success("grep -q '^State:.S' /proc/%d/status", daemon);
    const gint64 wakes = process_kib(daemon, "\nvoluntary_ctxt_switches");
    g_assert_cmpint(poll(NULL, 0, 1500), ==, 0);
    g_assert_cmpint(process_kib(daemon, "\nvoluntary_ctxt_switches") - wakes, <=, 1);
    assert_output("2", "gamectl move step --format '{turn}'");
}

static void test_killed_worker(void)
{
    const GPid daemon = daemon_start_with_faulty(PATIENT);

    shell_ok("gamectl new faulty && gamectl move step");

    g_autoptr(GArray) pids = workers_of(daemon);
    kill(g_array_index(pids, GPid, 0), SIGKILL);
    assert_output("2", "gamectl move step --format '{turn}'");
    shell_ok("grep 'its worker was killed from outside' state/gamed.log");
}

static void end_during_hangs(int signal_number, int status)
{
    const GPid daemon = daemon_start_with_plugins(PATIENT);
    g_autoptr(Peer) mover = peer_new();
    g_autoptr(Peer) solver = peer_new();

    peer_do(solver, "new", "{'game':'faulty','map':'map!solve loop','use':true}");
    gate_close();
    peer_request(solver, "solve", "{}");
    close(gate_await());
    gate_close();
    peer_request(mover, "move", "{'move':'apply sleep'}");
    close(gate_await());

    g_autoptr(GArray) pids = workers_of(daemon);
    g_assert_cmpuint(pids->len, ==, 2);
    if (signal_number != 0)
        kill(daemon, signal_number);
    else
        shell_ok("gamectl stop --socket state/socket --state-dir elsewhere");
    g_assert_cmpint(child_wait(daemon), ==, status);
    for (guint i = 0; i < pids->len; i++)
        await_end(g_array_index(pids, GPid, i));
}

static void test_no_worker_outlives_the_daemon(void)
{
    build_faulty("faulty", "");
    end_during_hangs(0, 0);
    end_during_hangs(SIGTERM, 0);
    end_during_hangs(SIGKILL, 128 + SIGKILL);
}

static void test_children_of_a_worker(void)
{
    const GPid daemon = daemon_start_with_faulty(PATIENT);

    shell_ok("gamectl new faulty && gamectl move apply fork");

    g_autoptr(GArray) workers = workers_of(daemon);
    g_autoptr(GArray) children = workers_of(g_array_index(workers, GPid, 0));
    g_assert_cmpuint(children->len, ==, 1);
    shell_ok("gamectl move apply abort; test $? = 1");
    await_end(g_array_index(children, GPid, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_slow_test("/workers/idle-ones-leave", test_idle_workers_leave);
    sandbox_add_test("/workers/killed", test_killed_worker);
    sandbox_add_test("/workers/none-outlives-the-daemon", test_no_worker_outlives_the_daemon);
    sandbox_add_test("/workers/their-children", test_children_of_a_worker);
    return g_test_run();
}
