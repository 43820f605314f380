/* Clients that misbehave, and the daemon's surroundings. */
#include "../support/peer.h"

#include "common/protocol.h"

#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    NOBODY = 65534,
};

/* Each of its views is some 30 KiB. */
static void make_wide_match(void)
{
    shell_ok("gamectl new oregon --name wide --set viewport=101");
}

/* Each answer is a turn of the daemon's loop, in which it does what else there is to do. */
static void await_clients(Peer *peer, gint64 count)
{
    const gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;

    for (gint64 clients = -1; clients != count;) {
        g_autoptr(json_t) status = peer_call(peer, "status", "{}");

        clients = jsontext_get_integer(status, "clients");
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
    }
}

static void test_half_lines_and_early_leavers(void)
{
    daemon_start("");
    shell_ok(
        "gamectl new oregon --random --set size=256 --name large; gamectl new oregon --name a");

    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) halting = peer_new();
    g_assert_true(peer_write(halting, "{\"jsonrpc\":\"2.0\",", 17));

    /* It leaves during a long search, which is called off; its move is played all the same. */
    Peer *leaver = peer_new();
    peer_request(leaver, "solve", "{'match':'large','time':3600}");
    peer_request(leaver, "move", "{'match':'a','move':'l'}");
    await_clients(peer, 3);
    peer_do(peer, "solve", "{'match':'a'}");
    peer_free(leaver);
    await_clients(peer, 2);
    assert_output("1", "gamectl get turn");

    peer_send(halting, "'id':1,'method':'games'}");
    assert_contains(peer_read_line(halting), "\"result\"");
}

static void test_half_closed(void)
{
    daemon_start("");
    make_wide_match();

    g_autoptr(Peer) peer = peer_new();
    for (int i = 0; i < 100; i++)
        peer_request(peer, "show", "{'match':'wide'}");
    peer_request(peer, "watch", "{'match':'wide'}");
    g_assert_no_errno(shutdown(peer->fd, SHUT_WR));
    for (int i = 0; i < 101; i++)
        assert_contains(peer_read_line(peer), "\"result\"");
    shell_ok("gamectl move exit");
    assert_contains(peer_read_line(peer), "\"status\":\"quit\"");
    g_assert_null(peer_read_line(peer));
}

/* Unchecked, these replies would take 120 MiB. */
static void test_client_that_never_reads(void)
{
    static const char request[] = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"show\"}";
    const GPid daemon = daemon_start("");
    g_autoptr(Peer) in_lines = peer_new();
    g_autoptr(Peer) in_array = peer_new();
    g_autoptr(Peer) peer = peer_new();
    g_autoptr(GString) requests = g_string_new(request);

    make_wide_match();
    for (int i = 1; i < 2000; i++)
        g_string_append_printf(requests, ",%s", request);
    peer_send(in_array, "[%s]", requests->str);
    g_string_replace(requests, "},", "}\n", 0);
    peer_send(in_lines, "%s", requests->str);
    for (int turn = 0; turn < 2000; turn++)
        peer_do(peer, "games", "{}");
    assert_peak_below(daemon, 48);
    for (int i = 0; i < 2000; i++)
        g_assert_nonnull(peer_read_line(in_lines));
}

static void test_stalled_watcher(void)
{
    const GPid daemon = daemon_start("");
    int fd = -1;

    make_wide_match();

    const GPid watcher = child_start("exec gamectl watch --json", NULL, &fd);
    g_autoptr(Peer) output = peer_for_fd(fd);
    g_assert_nonnull(peer_read_line(output));
    assert_output("1000",
                  "yes 'move l\nmove r' | head -1000 | gamectl batch --format '{turn}' | tail -1");
    assert_peak_below(daemon, 48);
    while (peer_read_line(output))
        continue;
    g_assert_cmpint(child_wait(watcher), ==, 3);
    shell_ok("grep 'dropped a watcher' state/gamed.log");
}

static void test_all_buffers_together(void)
{
    enum {
        HOARDERS = 40,
        HOARD = 7 * MIB,
        KEPT = 256 / 7
    };
    const GPid daemon = daemon_start("");
    g_autoptr(Peer) peer = peer_new();
    g_autoptr(GPtrArray) hoarders = g_ptr_array_new_with_free_func((GDestroyNotify)peer_free);
    g_autofree char *half_line = g_strnfill(HOARD, ' ');

    for (int i = 0; i < HOARDERS; i++) {
        g_ptr_array_add(hoarders, peer_new());
        peer_write(hoarders->pdata[i], half_line, HOARD);
    }
    await_clients(peer, KEPT + 1);
    assert_peak_below(daemon, 300);
    shell_ok("grep 'limit of 256 MiB' state/gamed.log");
}

static gint64 processor_ticks(GPid pid)
{
    g_autofree char *ticks = shell_output("awk '{ print $14 + $15 }' /proc/%d/stat", pid);

    return g_ascii_strtoll(ticks, NULL, 10);
}

static void test_out_of_descriptors(void)
{
    const GPid daemon = daemon_start("ulimit -n 40; ulimit -Sn 20");
    g_autoptr(Peer) peer = peer_new();
    GPtrArray *crowd = g_ptr_array_new_with_free_func((GDestroyNotify)peer_free);
    struct rlimit limit;

    g_assert_no_errno(prlimit(daemon, RLIMIT_NOFILE, NULL, &limit));
    g_assert_cmpuint(limit.rlim_cur, ==, 40);
    for (int i = 0; i < 100; i++)
        g_ptr_array_add(crowd, peer_new());
    assert_contains(peer_read_line(crowd->pdata[99]), "limit of open descriptors");
    assert_output(
        "gamectl: the daemon is at its limit of open descriptors; close some connections\n1",
        "gamectl games; echo $?");
    peer_do(peer, "new", "{'game':'ninja'}");

    /* With not even a descriptor to refuse it on, a client waits, and the daemon rests. */
    g_assert_no_errno(prlimit(daemon, RLIMIT_NOFILE, &(struct rlimit){3, 40}, NULL));
    g_autoptr(Peer) waiting = peer_new();
    const gint64 before = processor_ticks(daemon);
    peer_request(waiting, "games", "{}");
    g_assert_cmpint(poll(&(struct pollfd){.fd = waiting->fd, .events = POLLIN}, 1, 500), ==, 0);
    g_assert_cmpint(processor_ticks(daemon) - before, <, sysconf(_SC_CLK_TCK) / 10);

    g_ptr_array_unref(crowd);
    await_clients(peer, 1);
    g_assert_no_errno(prlimit(daemon, RLIMIT_NOFILE, &limit, NULL));
    assert_contains(peer_read_line(waiting), "\"result\"");
    shell_ok("gamectl games && test $(wc -l <state/gamed.log) -lt 10");
}

static gboolean is_open_in(GPid pid, int fd)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", pid, fd);

    return g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

static void leave_descriptors(GPid daemon, int free)
{
    struct rlimit limit;

    g_assert_no_errno(prlimit(daemon, RLIMIT_NOFILE, NULL, &limit));
    for (limit.rlim_cur = 0; is_open_in(daemon, (int)limit.rlim_cur) || free-- > 0;)
        limit.rlim_cur++;
    g_assert_no_errno(prlimit(daemon, RLIMIT_NOFILE, &limit, NULL));
}

static void test_few_descriptors_for_a_worker(void)
{
    const GPid daemon = daemon_start("");
    g_autoptr(Peer) peer = peer_new();

    peer_do(peer, "new", "{'game':'ninja','use':true}");
    for (int free = 0; free <= 16; free++) {
        leave_descriptors(daemon, free);
        peer_request(peer, "reload", "{}");
        assert_contains(peer_read_line(peer), "\"kept\",\"game\":\"ninja\"");
        leave_descriptors(daemon, free);

        g_autoptr(json_t) reply = peer_exchange(peer, "hint", json_object());
        if (!json_object_get(reply, "result"))
            assert_contains(field(reply, "error.message"), "cannot start a worker for ninja");
    }
    leave_descriptors(daemon, 100);
    assert_output("kept kept", "gamectl hint -q && gamectl reload | cut -f1 | xargs");
}

static void test_solves_with_few_descriptors(void)
{
    daemon_start("ulimit -n 64");
    assert_output("",
                  "gamectl new oregon -q; for i in $(seq 50); do gamectl solve -q & done 2>&1 | "
                  "grep -v 'limit of open descriptors\\|Too many open files'; "
                  "gamectl solve -q --no-start");
}

static int connect_as_nobody(void)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = "state/socket"};
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

    g_assert_no_errno(seteuid(NOBODY));
    const int result = connect(fd, (const struct sockaddr *)&address, sizeof address);
    g_assert_no_errno(seteuid(0));
    if (result != 0)
        close(fd);
    return result == 0 ? fd : -1;
}

static void test_another_user(void)
{
    if (geteuid() != 0) {
        g_test_skip("needs root");
        return;
    }
    shell_ok("chmod 755 . && umask 0 && gamectl start");
    g_assert_cmpint(connect_as_nobody(), ==, -1);
    shell_ok("chmod 777 state state/socket");

    g_autoptr(Peer) stranger = peer_for_fd(connect_as_nobody());
    g_autoptr(json_t) refusal = peer_read(stranger);
    g_assert_cmpstr(error_name(refusal), ==, "forbidden");
    g_assert_null(peer_read(stranger));
}

static int bind_to(const char *path, int type)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const int fd = socket(AF_UNIX, type | SOCK_CLOEXEC, 0);

    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    g_assert_no_errno(bind(fd, (const struct sockaddr *)&address, sizeof address));
    return fd;
}

static void test_notify_socket(void)
{
    const int manager = bind_to("notify", SOCK_DGRAM);
    const GPid daemon = child_start("NOTIFY_SOCKET=$PWD/notify exec gamed --sync", NULL, NULL);
    char states[2][32] = {""};

    alarm(PATIENCE_SECONDS);
    g_assert_cmpint(recv(manager, states[0], sizeof states[0] - 1, 0), >, 0);
    g_assert_cmpstr(states[0], ==, "READY=1");
    shell_ok("gamectl new ninja --no-start");
    kill(daemon, SIGTERM);
    g_assert_cmpint(child_wait(daemon), ==, 0);
    g_assert_cmpint(recv(manager, states[1], sizeof states[1] - 1, MSG_DONTWAIT), >, 0);
    g_assert_cmpstr(states[1], ==, "STOPPING=1");
    close(manager);
}

static void test_state_directory_removed(void)
{
    const GPid daemon = daemon_start("");

    shell_ok("gamectl new ninja --name old; rm -rf state; gamectl new ninja --name new");
    g_assert_cmpint(child_wait(daemon), ==, 0);
    assert_output("new", "kill -9 $(gamectl status --format '{pid}'); gamectl list -q");
}

/* A stand-in that answers everything as a later version might, and has the lock. */
static void test_other_protocol(void)
{
    int fd = -1;

    write_file(
        "later.pl",
        "use Fcntl; use IO::Socket::UNIX; $| = 1; $SIG{TERM} = sub { exit };"
        "open $lock, '>>', 'state/lock'; fcntl $lock, F_SETLK, $range = pack('s x62', F_WRLCK);"
        "$server = IO::Socket::UNIX->new(Local => 'state/socket', Listen => 5) or die;"
        "print qq(ready\\n);"
        "while ($client = $server->accept) { while (<$client>) {"
        "  print; print $client qq({\"id\":1,\"result\":{\"protocol\":2,\"version\":\"9.0\"}}\\n);"
        "} }");

    const GPid later = child_start("mkdir state && exec perl later.pl", NULL, &fd);
    g_autoptr(Peer) heard = peer_for_fd(fd);
    g_autofree char *message = NULL;
    g_assert_cmpstr(peer_read_line(heard), ==, "ready");
    g_assert_cmpint(shell(&message, "gamectl move up"), ==, 1);
    assert_contains(message, "(version 9.0) speaks protocol 2");
    assert_contains(message, "protocol 1; run `gamectl stop`");
    shell_ok("gamectl stop");
    g_assert_cmpint(child_wait(later), ==, 0);
    assert_contains(peer_read_line(heard), "status");
    g_assert_null(peer_read_line(heard));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/clients/half-lines-and-early-leavers", test_half_lines_and_early_leavers);
    sandbox_add_test("/clients/half-closed", test_half_closed);
    sandbox_add_test("/clients/never-reads", test_client_that_never_reads);
    sandbox_add_test("/clients/stalled-watcher", test_stalled_watcher);
    sandbox_add_test("/clients/all-buffers-together", test_all_buffers_together);
    sandbox_add_test("/clients/out-of-descriptors", test_out_of_descriptors);
    sandbox_add_test("/clients/few-descriptors-for-a-worker", test_few_descriptors_for_a_worker);
    sandbox_add_test("/clients/solves-with-few-descriptors", test_solves_with_few_descriptors);
    sandbox_add_test("/clients/another-user", test_another_user);
    sandbox_add_test("/service/notify-socket", test_notify_socket);
    sandbox_add_test("/service/state-directory-removed", test_state_directory_removed);
    sandbox_add_test("/service/other-protocol", test_other_protocol);
    return g_test_run();
}
