/* No game can take the service down: each way in which a plugin goes wrong, and what goes on. */
#include "../support/workers.h"

#include <sys/resource.h>
#include <unistd.h>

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
    const GPid daemon = daemon_start_with_faulty(PATIENT);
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
    /* A sanitizer runs out of room for its own records first. */
    if (!is_sanitized())
        try_cause(peer, "drip", "grew past 300 MiB of memory");
    try_cause(peer, "swell", "grew past 300 MiB of memory");
    try_cause(peer, "scribble", "spoilt its worker");

    peer_request(peer, "move", "{'match':'t','move':'step'}");
    expect_turn(peer, "result.turn", "2");
    peer_do(peer, "move", "{'match':'a','move':'step'}");
    expect_turn(watcher, "params.turn", "2");
    g_assert_cmpuint(count_workers(daemon), ==, 1);
}

static void test_hangs(void)
{
    daemon_start_with_faulty(LIMITS);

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
    try_cause(peer, "close", "hangs: no answer in 2 seconds");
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

    daemon_start_with_faulty(PATIENT);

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

    daemon_start_with_faulty(PATIENT);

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
    daemon_start_with_faulty(PATIENT);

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
    const GPid daemon = daemon_start_with_faulty(PATIENT);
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

/* The plugin prints each time that it plays the move. */
static void test_commit_fails_for_another(void)
{
    const GPid daemon = daemon_start_with_faulty(PATIENT);
    g_autoptr(Peer) importer = peer_new();
    g_autoptr(Peer) forker = peer_new();
    g_autoptr(Peer) other = peer_new();
    g_autofree char *export =
        shell_output("gamectl new faulty -q --name other && gamectl new faulty -q && "
                     "gamectl move -q apply print && gamectl export");
    struct rlimit limit;

    gate_close();
    peer_request(importer, "import", "{'export':%s,'temporary':true}", export);
    const int gate = gate_await();
    peer_request(forker, "fork", "{'temporary':true}");
    peer_do(other, "games", "{}");

    g_assert_no_errno(prlimit(daemon, RLIMIT_FSIZE, NULL, &limit));
    g_assert_no_errno(prlimit(daemon, RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max}, NULL));
    peer_request(other, "use", "{'match':'other'}");
    assert_contains(peer_read_line(other), "storage");
    g_assert_no_errno(prlimit(daemon, RLIMIT_FSIZE, &limit, NULL));
    close(gate);
    expect_turn(importer, "result.turn", "1");
    expect_turn(forker, "result.turn", "1");
    assert_output("3", "gamectl stop; grep -c 'printed: hello' state/gamed.log");
}

static void test_match_that_cannot_be_drawn(void)
{
    daemon_start_with_faulty(PATIENT);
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
    daemon_start_with_faulty(PATIENT);
    shell_ok("gamectl new faulty --name a && gamectl move step");
    build_faulty("faulty", "-DALWAYS='\"apply abort\"'");
    assert_output("plugin-fault", "gamectl reload -q; gamectl show --json 2>&1 | cut -d'\"' -f6");
    shell_ok("grep \"match a; turn 0; replaying the move 'step'\" state/gamed.log");
    assert_output("0", "gamectl undo --format '{turn}'");
}

/* Four of these fit in a worker, so it is often too full; but no one of them is at fault. */
static void test_many_large_matches(void)
{
    static const char *const ways[] = {"abort()", "exit(1)", "return NULL"};

    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *flags = g_strdup_printf("-DBALLAST=70 '-DWITHOUT_MEMORY=%s'", ways[i]);

        build_faulty("faulty", flags);

        const GPid daemon = daemon_start_with_plugins(PATIENT);
        assert_output(
            "1 1 1 1 1 1",
            "for m in a b c d e f; do gamectl new faulty -q --name $m; done; "
            "for m in a b c d e f; do gamectl move -m $m step --format '{turn}'; done | xargs");
        shell_ok("grep 'no request has failed for it: in create(), it grew past' state/gamed.log");
        shell_ok("gamectl stop && rm -r state");
        child_wait(daemon);
    }
}

static void test_bad_map_is_shown_to_no_stranger(void)
{
    daemon_start_with_faulty("export ON_STRANGE_MAP=abort GAMED_ISOLATE=none");
    assert_output("this is a map for ninja, not oregon",
                  "gamectl generate ninja | gamectl new oregon - 2>&1 | grep -o 'this is.*'");
}

static void test_printing(void)
{
    daemon_start_with_faulty(PATIENT);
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
        PAUSE_MILLISECONDS = 50
    };

    daemon_start_with_faulty(PATIENT);

    g_autoptr(Peer) peer = peer_new();
    peer_do(peer, "new", "{'game':'faulty','use':true}");

    /* No machine is too slow for this. */
    const gint64 before = g_get_monotonic_time();
    for (int i = 0; i < CRASHES; i++) {
        peer_request(peer, "move", "{'move':'apply exit'}");
        expect_fault(peer, "apply", "called exit");
    }
    g_assert_cmpint((g_get_monotonic_time() - before) / 1000, >=,
                    (gint64)(CRASHES - 2) * PAUSE_MILLISECONDS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_slow_test("/faults/every-cause", test_every_cause);
    sandbox_add_slow_test("/faults/hangs", test_hangs);
    sandbox_add_test("/faults/every-callback", test_every_callback);
    sandbox_add_test("/faults/requests-beside-it", test_requests_beside_it);
    sandbox_add_test("/faults/removed-while-it-hangs", test_removed_while_it_hangs);
    sandbox_add_test("/faults/commit-fails-meanwhile", test_commit_fails_meanwhile);
    sandbox_add_test("/faults/commit-fails-for-another", test_commit_fails_for_another);
    sandbox_add_test("/faults/cannot-be-drawn", test_match_that_cannot_be_drawn);
    sandbox_add_test("/faults/crash-in-replay", test_crash_in_replay);
    sandbox_add_slow_test("/faults/many-large-matches", test_many_large_matches);
    sandbox_add_test("/faults/bad-map", test_bad_map_is_shown_to_no_stranger);
    sandbox_add_test("/faults/printing", test_printing);
    sandbox_add_slow_test("/faults/crash-loop", test_crash_loop);
    return g_test_run();
}
