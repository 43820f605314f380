/* No game can take the service down: each way in which a plugin goes wrong, and what goes on. */
#include "support/workers.h"

#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* Short, but with room for a loaded machine and a sanitizer. */
#define LIMITS "export GAMED_PLUGIN_TIMEOUT=2 GAMED_PLUGIN_MEMORY=300"
#define PATIENT "export GAMED_PLUGIN_TIMEOUT=1000 GAMED_PLUGIN_MEMORY=300"

static GPid start(const char *prelude)
{
    build_faulty("faulty", "");
    return daemon_start_with_plugins(prelude);
}

static void expect_fault(Peer *peer, const char *callback, const char *cause)
{
    g_autoptr(json_t) reply = peer_read(peer);
    g_autofree char *message =
        g_strdup_printf("the plugin of faulty is faulty: in %s(), it %s", callback, cause);

    g_assert_cmpstr(error_name(reply), ==, "plugin-fault");
    assert_contains(field(reply, "error.message"), message);
}

static void expect_turn(Peer *peer, const char *path, const char *turn)
{
    g_autoptr(json_t) message = peer_read(peer);

    g_assert_cmpstr(field(message, path), ==, turn);
}

static void await_workers(GPid daemon, guint count)
{
    for (;;) {
        g_autoptr(GArray) pids = workers_of(daemon);

        if (pids->len <= count)
            return;
        await_end(g_array_index(pids, GPid, 0));
    }
}

static void try_cause(Peer *peer, const char *fault, const char *cause)
{
    peer_request(peer, "move", "{'match':'a','move':'apply %s'}", fault);
    expect_fault(peer, "apply", cause);
    shell_ok("grep -F \"%s\" state/gamed.log | grep \"; match a; turn 1; move 'apply %s'\"", cause,
             fault);
    assert_output("step", "gamectl log -m a");
}

static void test_every_cause(void)
{
    const GPid daemon = start(PATIENT);
    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) watcher = peer_new();

    peer_do(peer, "new", "{'game':'faulty','name':'a'}");
    peer_do(peer, "move", "{'match':'a','move':'step'}");
    peer_do(peer, "new", "{'game':'faulty','name':'t','temporary':true}");
    peer_do(peer, "move", "{'match':'t','move':'step'}");
    peer_do(watcher, "watch", "{'match':'a'}");
    try_cause(peer, "segv", "crashed (Segmentation fault)");
    try_cause(peer, "abort", "crashed (Aborted)");
    try_cause(peer, "exit", "called exit() with status 0");
    try_cause(peer, "stack", "crashed with a stack overflow");
    try_cause(peer, "grow", "grew past 300 MiB of memory");
    try_cause(peer, "swell", "grew past 300 MiB of memory");
    try_cause(peer, "close", "spoilt its worker");
    try_cause(peer, "scribble", "spoilt its worker");

    peer_request(peer, "move", "{'match':'t','move':'step'}");
    expect_turn(peer, "result.turn", "2");
    peer_do(peer, "move", "{'match':'a','move':'step'}");
    expect_turn(watcher, "params.turn", "2");
    g_assert_cmpuint(count_workers(daemon), ==, 1);
}

static void test_hangs(void)
{
    start(LIMITS);

    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) stubborn = peer_new();
    g_autoptr(Peer) honest = peer_new();
    peer_do(peer, "new", "{'game':'faulty','name':'a'}");
    peer_do(peer, "move", "{'match':'a','move':'step'}");
    peer_do(peer, "new", "{'game':'faulty','name':'stubborn','map':'map!solve sleep'}");
    peer_do(peer, "new", "{'game':'faulty','name':'honest','map':'map!wait none'}");

    /* A solver has its own time first. */
    peer_request(stubborn, "solve", "{'match':'stubborn','time':1}");
    peer_request(honest, "solve", "{'match':'honest','time':3}");
    try_cause(peer, "sleep", "hangs: no answer in 2 seconds");
    try_cause(peer, "loop", "hangs: no answer in 2 seconds");
    peer_do(peer, "new", "{'game':'faulty','name':'d','map':'map!destroy loop'}");
    peer_do(peer, "rm", "{'matches':['d']}");
    await_success("grep 'in destroy(), it hangs' state/gamed.log");
    expect_fault(stubborn, "solve", "hangs: no answer in 3 seconds");
    assert_contains(peer_read_line(honest), "\"moves\":[\"step\"]");
}

static void test_every_callback(void)
{
    static const char *const in_a_move[] = {"list_moves", "outcome", "describe", "draw",
                                            "footprint"};
    static const char *const aside[] = {"solve", "hint"};

    start(PATIENT);

    g_autoptr(Peer) peer = peer_new();
    peer_do(peer, "new", "{'game':'faulty','use':true}");
    for (gsize i = 0; i < G_N_ELEMENTS(in_a_move); i++) {
        peer_request(peer, "move", "{'move':'%s abort'}", in_a_move[i]);
        expect_fault(peer, in_a_move[i], "crashed");
    }
    assert_output("0", "gamectl get turn");
    for (gsize i = 0; i < G_N_ELEMENTS(aside); i++) {
        peer_do(peer, "move", "{'move':'%s abort'}", aside[i]);
        peer_request(peer, aside[i], "{}");
        expect_fault(peer, aside[i], "crashed");
    }
    peer_do(peer, "new", "{'game':'faulty','use':true,'map':'map!reveal abort'}");
    peer_do(peer, "review", "{}");
    peer_do(peer, "move", "{'move':'exit'}");
    peer_request(peer, "review", "{}");
    expect_fault(peer, "reveal", "crashed");
    peer_request(peer, "new", "{'game':'faulty','options':{'fault':2}}");
    expect_fault(peer, "create", "crashed");
    peer_request(peer, "generate", "{'game':'faulty','options':{'fault':2}}");
    expect_fault(peer, "generate", "crashed");

    /* Nobody waits for destroy(), so it fails nothing. */
    peer_do(peer, "new", "{'game':'faulty','name':'d','map':'map!destroy abort'}");
    peer_do(peer, "rm", "{'matches':['d']}");
    peer_do(peer, "show", "{}");
    shell_ok("grep 'no request has failed for it: in destroy(), it crashed' state/gamed.log");
    assert_output("2", "gamectl list -q | wc -l");
}

/* Some are sent to the worker behind the guilty one, and one waits for the guilty match itself. */
static void test_requests_beside_it(void)
{
    enum {
        OTHERS = 20
    };
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func((GDestroyNotify)peer_free);

    start(PATIENT);

    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) guilty = peer_new();
    peer_do(peer, "new", "{'game':'oregon','name':'o'}");
    for (int i = 0; i < OTHERS; i++) {
        peer_do(peer, "new", "{'game':'faulty','name':'m%d'}", i);
        g_ptr_array_add(others, peer_new());
    }
    gate_close();
    peer_request(guilty, "move", "{'match':'m0','move':'apply segv'}");

    const int gate = gate_await();
    for (int i = 0; i < OTHERS; i++)
        peer_request(others->pdata[i], "move", "{'match':'m%d','move':'step'}", i);
    peer_do(peer, "move", "{'match':'o','move':'left'}");
    peer_do(peer, "solve", "{'match':'o'}");
    peer_do(peer, "export", "{'match':'m0'}");
    close(gate);
    expect_fault(guilty, "apply", "crashed");
    for (int i = 0; i < OTHERS; i++)
        expect_turn(others->pdata[i], "result.turn", "1");
}

static void test_removed_while_it_hangs(void)
{
    start(PATIENT);

    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) waiting = peer_new();
    shell_ok("gamectl new faulty --name b; gamectl new faulty --name a");
    gate_close();
    peer_request(peer, "move", "{'match':'a','move':'apply print'}");

    const int gate = gate_await();
    peer_request(waiting, "show", "{'match':'a'}");
    shell_ok("gamectl rm a");
    assert_contains(peer_read_line(peer), "no-such-match");
    assert_contains(peer_read_line(waiting), "no-such-match");
    close(gate);
    assert_output("1", "gamectl move -m b step --format '{turn}'");
}

/* The fork is replaying a move when that move's commit fails. */
static void test_commit_fails_meanwhile(void)
{
    const GPid daemon = start(PATIENT);
    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) chainer = peer_new();
    struct rlimit limit;

    peer_do(peer, "new", "{'game':'faulty','use':true}");
    g_assert_no_errno(prlimit(daemon, RLIMIT_FSIZE, NULL, &limit));
    g_assert_no_errno(prlimit(daemon, RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max}, NULL));
    peer_request(chainer, "move", "{'move':'step'}");
    assert_contains(peer_read_line(chainer), "storage");

    gate_close();
    peer_send(peer, "{'jsonrpc':'2.0','id':1,'method':'move','params':{'move':'apply print'}}\n"
                    "{'jsonrpc':'2.0','id':2,'method':'fork'}");
    const int in_move = gate_await();
    gate_close();
    close(in_move);
    assert_contains(peer_read_line(peer), "storage");
    g_assert_no_errno(prlimit(daemon, RLIMIT_FSIZE, &limit, NULL));
    close(gate_await());
    expect_turn(peer, "result.turn", "0");

    peer_request(chainer, "move", "{'move':'step','chained':true}");
    assert_contains(peer_read_line(chainer), "wrong-turn");
}

static void test_match_that_cannot_be_drawn(void)
{
    start(PATIENT);
    shell_ok("gamectl new faulty --name a && gamectl move full abort && gamectl move step");
    assert_output("gamectl: the plugin of faulty is faulty: in draw(), it crashed (Aborted)\n"
                  "At 1 of 9.\n[\"full abort\"]\nAt 0 of 9.",
                  "gamectl show; gamectl undo; gamectl export | grep -o '\\[.*\\]'; gamectl undo");

    shell_ok("gamectl move step");
    build_faulty("faulty", "-DALWAYS='\"describe abort\"'");
    assert_output("The game's plugin cannot draw this turn.",
                  "gamectl reload -q; gamectl undo && gamectl rm a >/dev/null && gamectl list");
}

static void test_crash_in_replay(void)
{
    start(PATIENT);
    shell_ok("gamectl new faulty --name a && gamectl move step");
    build_faulty("faulty", "-DALWAYS='\"apply abort\"'");
    assert_output("plugin-fault", "gamectl reload -q; gamectl show --json 2>&1 | cut -d'\"' -f6");
    shell_ok("grep \"match a; turn 0; replaying the move 'step'\" state/gamed.log");
    assert_output("0", "gamectl undo --format '{turn}'");
}

/* Four of these fit in a worker, so it is often too full; but no one of them is at fault. */
static void test_many_large_matches(void)
{
    build_faulty("faulty", "-DBALLAST=70");
    daemon_start_with_plugins(PATIENT);
    assert_output(
        "1 1 1 1 1 1",
        "for m in a b c d e f; do gamectl new faulty -q --name $m; done; "
        "for m in a b c d e f; do gamectl move -m $m step --format '{turn}'; done | xargs");
    shell_ok("grep 'no request has failed for it: in create(), it grew past' state/gamed.log");
}

static void test_bad_map_is_shown_to_no_stranger(void)
{
    start("export ON_STRANGE_MAP=abort GAMED_ISOLATE=none");
    assert_output("this is a map for ninja, not oregon",
                  "gamectl generate ninja | gamectl new oregon - 2>&1 | grep -o 'this is.*'");
}

static void test_printing(void)
{
    start(PATIENT);
    shell_ok("gamectl new faulty && gamectl move apply print");
    await_success("grep 'faulty printed: and to you' state/gamed.log");
    shell_ok("grep -F 'faulty printed: hello \\x1b[2J' state/gamed.log");
    shell_ok("gamectl move apply flood && grep 'the rest are left out' state/gamed.log");
    shell_ok("test $(cat state/gamed.log* | wc -c) -lt 2000000");
}

static void test_crash_loop(void)
{
    enum {
        CRASHES = 15,
        FREE = 6,
        PAUSE_MILLISECONDS = 100
    };

    start(PATIENT);

    g_autoptr(Peer) peer = peer_new();
    peer_do(peer, "new", "{'game':'faulty','use':true}");

    /* No machine is too slow for this. */
    const gint64 before = g_get_monotonic_time();
    for (int i = 0; i < CRASHES; i++) {
        peer_request(peer, "move", "{'move':'apply exit'}");
        expect_fault(peer, "apply", "called exit");
    }
    g_assert_cmpint((g_get_monotonic_time() - before) / 1000, >=,
                    (gint64)(CRASHES - FREE) * PAUSE_MILLISECONDS);
}

static void test_idle_workers_leave(void)
{
    const GPid daemon = start(PATIENT);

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
    const GPid daemon = start(PATIENT);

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
    const GPid daemon = start(PATIENT);

    shell_ok("gamectl new faulty && gamectl move apply fork");

    g_autoptr(GArray) workers = workers_of(daemon);
    g_autoptr(GArray) children = workers_of(g_array_index(workers, GPid, 0));
    g_assert_cmpuint(children->len, ==, 1);
    shell_ok("gamectl move apply abort; test $? = 1");
    await_end(g_array_index(children, GPid, 0));
}

static void test_reload_holds_nobody_up(void)
{
    start(PATIENT);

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
    assert_output("it hangs when it is loaded\nit ends the process when it is loaded",
                  "gamectl reload | grep ^skipped | cut -f4");
    shell_ok("gamectl new ninja");
}

static void test_stopped_while_starting(void)
{
    build_faulty("a", "-DON_LOAD='\"sleep\"'");
    gate_close();

    const GPid daemon =
        child_start("GAMED_PLUGIN_PATH=p GATE=$PWD/gate exec gamed --background", NULL, NULL);
    close(gate_await());
    kill(daemon, SIGTERM);
    g_assert_cmpint(child_wait(daemon), ==, 0);
    shell_ok("! grep listening state/gamed.log");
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
    start(PATIENT);
    build_faulty("faulty", "-DMOST=5");
    assert_output("At 0 of 9.", "gamectl new faulty");
}

/* A sanitizer has the heap to itself, and will not run under valgrind. */
static void test_check_finds_a_leak(void)
{
    if (is_sanitized()) {
        g_test_skip("needs a build without sanitizers");
        return;
    }
    build_faulty("f", "-DALWAYS='\"destroy leak\"'");
    assert_output("gamed: p/f.so: it leaks: its memory grows by about 112 bytes with each match",
                  "gamed --check p/f.so 2>&1 >/dev/null | cut -d';' -f1");
    build_faulty("f", "-DALWAYS='\"hint leak\"'");
    shell_ok("gamed --check p/f.so 2>&1 | grep 'it leaks'");
}

static void test_check_under_valgrind(void)
{
    g_autofree char *valgrind = g_find_program_in_path("valgrind");

    if (is_sanitized() || !valgrind) {
        g_test_skip("needs valgrind, and a build without sanitizers");
        return;
    }
    build_faulty("f", "-g -DMOST=1 -DALWAYS='\"destroy leak\"'");
    assert_output(
        "faulty keeps to the plugin interface.\nvalgrind found it",
        "valgrind -q --leak-check=full --error-exitcode=9 gamed --check p/f.so >out 2>err;"
        "test $? = 9 && tail -1 out && grep -q faulty.c err && echo valgrind found it");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/faults/every-cause", test_every_cause);
    sandbox_add_test("/faults/hangs", test_hangs);
    sandbox_add_test("/faults/every-callback", test_every_callback);
    sandbox_add_test("/faults/requests-beside-it", test_requests_beside_it);
    sandbox_add_test("/faults/removed-while-it-hangs", test_removed_while_it_hangs);
    sandbox_add_test("/faults/commit-fails-meanwhile", test_commit_fails_meanwhile);
    sandbox_add_test("/faults/cannot-be-drawn", test_match_that_cannot_be_drawn);
    sandbox_add_test("/faults/crash-in-replay", test_crash_in_replay);
    sandbox_add_test("/faults/many-large-matches", test_many_large_matches);
    sandbox_add_test("/faults/bad-map", test_bad_map_is_shown_to_no_stranger);
    sandbox_add_test("/faults/printing", test_printing);
    sandbox_add_test("/faults/crash-loop", test_crash_loop);
    sandbox_add_test("/workers/idle-ones-leave", test_idle_workers_leave);
    sandbox_add_test("/workers/killed", test_killed_worker);
    sandbox_add_test("/workers/none-outlives-the-daemon", test_no_worker_outlives_the_daemon);
    sandbox_add_test("/workers/their-children", test_children_of_a_worker);
    sandbox_add_test("/reload/holds-nobody-up", test_reload_holds_nobody_up);
    sandbox_add_test("/reload/hang-on-loading", test_hang_on_loading);
    sandbox_add_test("/reload/stopped-while-starting", test_stopped_while_starting);
    sandbox_add_test("/reload/leaks-nothing", test_reload_leaks_nothing);
    sandbox_add_test("/reload/loaded-version", test_worker_gets_the_loaded_version);
    sandbox_add_test("/check/finds-a-leak", test_check_finds_a_leak);
    sandbox_add_test("/check/under-valgrind", test_check_under_valgrind);
    return g_test_run();
}
