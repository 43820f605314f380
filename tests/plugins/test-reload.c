/* Loading plugins, at the start and again, while the daemon goes on serving. */
#include "../support/workers.h"

#include <signal.h>
#include <unistd.h>

static void test_reload_holds_nobody_up(void)
{
    daemon_start_with_faulty(PATIENT);

    g_autoptr(Peer) peer = peer_new();
    build_faulty("faulty", "-DMOST=5");
    build_faulty("slow", "-DNAME='\"slow\"' -DON_LOAD='\"print\"'");
    gate_close();
    peer_request(peer, "reload", "{}");

    const int gate = gate_await();
    shell_ok("gamectl new slow 2>&1 | grep 'there is no game'");
    shell_ok("gamectl new faulty && gamectl move step && gamectl new ninja");
    await_success("gamectl new faulty | grep 'of 5'");
    close(gate);

    const char *report = peer_read_line(peer);
    assert_contains(report, "\"action\":\"loaded\",\"game\":\"faulty\"");
    assert_contains(report, "\"action\":\"loaded\",\"game\":\"slow\"");
    shell_ok("gamectl new slow");
}

static void test_hang_on_loading(void)
{
    build_faulty("a", "-DON_LOAD='\"sleep\"'");
    build_faulty("b", "-DON_LOAD='\"exit\"'");
    daemon_start_with_plugins(LIMITS);
    assert_output("while loading, it hangs: no answer in 2 seconds\n"
                  "while loading, it called exit() with status 0",
                  "gamectl reload | grep ^skipped | cut -f4 | cut -d';' -f1");
    shell_ok("gamectl new ninja");
}

static void test_stopped_while_starting(void)
{
    build_faulty("a", "-DON_LOAD='\"sleep\"'");
    gate_close();

    const GPid daemon =
        child_start("GAMED_PLUGIN_PATH=p GATE=$PWD/gate exec gamed 2>log", NULL, NULL);
    close(gate_await());
    kill(daemon, SIGTERM);
    g_assert_cmpint(child_wait(daemon), ==, 0);
    shell_ok("test -e log && ! grep listening log");
}

static guint count_descriptors(GPid daemon, guint workers)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/fd", daemon);
    g_autoptr(Peer) peer = peer_new();
    guint count = 0;

    await_success("test $(wc -w </proc/%d/task/%d/children) -le %u", daemon, daemon, workers);
    await_success("test $(gamectl status --format '{clients}') = 2");
    for (gint64 clients = 0; clients != 1;) {
        g_autoptr(json_t) status = peer_call(peer, "status", "{}");

        clients = jsontext_get_integer(status, "clients");
    }

    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    while (g_dir_read_name(dir))
        count++;
    return count;
}

static void reload_often(const char *prelude, guint workers)
{
    const GPid daemon = daemon_start_with_plugins(prelude);
    guint first = 0;

    for (int version = 10; version < 16; version++) {
        g_autofree char *flags = g_strdup_printf("-DMOST=%d", version);
        g_autofree char *text = g_strdup_printf("At 0 of %d.\nstep", version);

        build_faulty("faulty", flags);
        assert_output(text, "gamectl reload -q && gamectl new faulty && gamectl hint");
        if (version == 10)
            first = count_descriptors(daemon, workers);
    }
    g_assert_cmpuint(count_descriptors(daemon, workers), <=, first);
    shell_ok("gamectl stop");
    g_assert_cmpint(child_wait(daemon), ==, 0);
}

static void test_reload_leaks_nothing(void)
{
    reload_often("export GAMED_ISOLATE=all", 2);
    reload_often("export GAMED_ISOLATE=none", 1);
}

/* A worker that starts later must not find the file that is at the path by then. */
static void test_worker_gets_the_loaded_version(void)
{
    daemon_start_with_faulty(PATIENT);
    build_faulty("faulty", "-DMOST=5");
    assert_output("At 0 of 9.", "gamectl new faulty");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_slow_test("/reload/holds-nobody-up", test_reload_holds_nobody_up);
    sandbox_add_slow_test("/reload/hang-on-loading", test_hang_on_loading);
    sandbox_add_test("/reload/stopped-while-starting", test_stopped_while_starting);
    sandbox_add_slow_test("/reload/leaks-nothing", test_reload_leaks_nothing);
    sandbox_add_test("/reload/loaded-version", test_worker_gets_the_loaded_version);
    return g_test_run();
}
