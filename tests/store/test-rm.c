/* Removing many matches, also on a full disk. */
#include "../support/peer.h"
#include "../support/pty.h"
#include "../support/smalldisk.h"
#include "../support/stores.h"

#include <signal.h>

#define STORE "state/store.db"

static void test_great_rm(void)
{
    make_store(STORE, 30000);
    daemon_start("");

    const gint64 size = file_size(STORE);
    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) watcher = peer_new();
    peer_do(watcher, "watch", "{'match':'oregon-29999'}");
    peer_do(peer, "show", "{'match':'oregon-2'}");

    g_autoptr(json_t) result = peer_call(peer, "rm", "{'status':'playing'}");
    const json_t *names = json_object_get(result, "removed");
    g_assert_cmpuint(json_array_size(names), ==, 20000);
    g_assert_cmpstr(json_string_value(json_array_get(names, 0)), ==, "oregon-1");
    g_assert_cmpstr(json_string_value(json_array_get(names, 19999)), ==, "oregon-29999");
    assert_contains(peer_read_line(watcher), "\"removed\",\"params\":{\"match\":\"oregon-29999\"}");
    g_assert_cmpint(shell(NULL, "gamectl -m oregon-2 move left"), ==, 1);
    assert_output("oregon-30001\n10001", "gamectl new oregon -d; gamectl list | wc -l");
    shell_ok("gamectl rm --status quit");
    g_assert_cmpint(file_size(STORE), <, size / 100);
}

static void test_rm_of_a_few_among_many(void)
{
    make_store(STORE, 100000);

    const GPid daemon = daemon_start("");
    g_autofree char *inode = shell_output("stat -c %%i " STORE);
    shell_ok("gamectl rm $(seq -f oregon-%%g 50000 51000)");
    assert_output("98999", "gamectl status --format '{matches}'");
    assert_output(inode, "stat -c %%i " STORE);

    g_autofree char *written = shell_output("sed -n 's/^wchar: //p' /proc/%d/io", daemon);
    g_assert_cmpint(g_ascii_strtoll(written, NULL, 10), <, file_size(STORE) / 4);
}

/* The daemon is stopped once the first matches are gone. */
static void test_stopped_during_rm(void)
{
    make_store(STORE, 30000);

    const GPid daemon = daemon_start("");
    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) watcher = peer_new();
    peer_do(watcher, "watch", "{'match':'oregon-1'}");
    peer_request(peer, "rm", "{'status':'playing'}");
    assert_contains(peer_read_line(watcher), "removed");
    kill(daemon, SIGTERM);
    g_assert_cmpint(child_wait(daemon), ==, 0);
    g_assert_cmpint(store_sql(STORE, "SELECT count(*) FROM matches"), ==, 10000);
}

/* The names are sent in pieces, which nothing else may come between. */
static void test_long_answer_among_others(void)
{
    make_store(STORE, 30000);
    daemon_start("");

    g_autoptr(Peer) peer = peer_new();
    peer_do(peer, "watch", "{'match':'oregon-1'}");
    peer_send(peer, "[{'jsonrpc':'2.0','id':1,'method':'rm','params':{'older_than':0}},"
                    "{'jsonrpc':'2.0','id':2,'method':'status'}]");

    int events = 0;
    for (int i = 0; i < 2; i++) {
        g_autoptr(json_t) message = peer_read(peer);

        if (json_is_array(message)) {
            g_assert_cmpstr(field(message, "0.result.removed.29999"), ==, "oregon-30000");
            g_assert_cmpstr(field(message, "1.result.matches"), ==, "0");
        } else {
            events += g_str_equal(field(message, "method"), "removed");
        }
    }
    g_assert_cmpint(events, ==, 1);
}

static void test_a_few_large_matches_removed(void)
{
    shell_ok("yes 'new oregon -d --random --set size=256' | head -4 | gamectl batch; gamectl stop");

    const gint64 size = file_size(STORE);
    shell_ok("gamectl rm oregon-1 oregon-2 oregon-3");
    g_assert_cmpint(file_size(STORE), <, size / 2);
    assert_output("oregon-4", "gamectl get match -m oregon-4");
}

/* The room is used again, if it is not given back. */
static void assert_room_was_made(void)
{
    shell_ok("gamectl new oregon --name after -q && gamectl move left -q && gamectl stop");
    assert_output("1", "gamectl get turn && gamectl backup b.db && ls elsewhere");
}

/* An earlier daemon has set some room aside. */
static void test_full_before_the_start(void)
{
    make_store(STORE, 12000);
    shell_ok("gamectl start && gamectl stop");
    small_disk_fill();
    g_assert_cmpint(shell(NULL, "gamectl new ninja"), !=, 0);
    assert_output("11999", "gamectl rm oregon-7 && gamectl list | wc -l");
    small_disk_fill();
    assert_output("7999", "gamectl rm --status quit && gamectl list | wc -l");
    assert_room_was_made();
}

static void test_filled_again_and_again(void)
{
    make_store(STORE, 100);
    shell_ok("gamectl start");
    for (int id = 1; id <= 10; id++) {
        small_disk_fill();
        shell_ok("gamectl rm oregon-%d && gamectl stop", id);
    }
}

static void test_full_with_no_reserve(void)
{
    make_store(STORE, 12000);
    small_disk_fill();
    shell_ok("gamectl rm --status quit 2>&1 | grep 'disk is full$'");
    assert_output("12000", "gamectl list | wc -l");
    assert_output("12000", "gamectl backup b.db --format '{matches}'");
}

/* Without the reserve, the log would then have pages for which the file has no room. */
static void test_filled_by_matches(void)
{
    shell_ok("head -c 1500000 /dev/zero >state/filler; for i in $(seq 1000); do "
             "gamectl new oregon -d --random --set size=128 >>made 2>said || break; done; "
             "grep 'disk is full' said");
    small_disk_fill();
    shell_ok("gamectl rm $(head -5 made) && gamectl list -q >left && tail -n +6 made | cmp - left");
    assert_room_was_made();
}

/* The log has far more new pages than the usual reserve has room for. */
static void test_filled_before_a_checkpoint(void)
{
    const GPid daemon = daemon_start("");

    shell_ok("{ gamectl generate oregon; head -c 900000 /dev/zero | tr '\\0' '#'; } >map && "
             "gamectl new oregon map --name large -q && kill -9 %d",
             daemon);
    child_wait(daemon);
    small_disk_fill();
    assert_output("", "gamectl stop && test ! -e " STORE "-wal && gamectl start >/dev/null");
    small_disk_fill();
    assert_output("", "gamectl rm large && gamectl list");
    assert_room_was_made();
}

/* Whatever the machine's speed, it is held up until there is progress to show. */
static void test_progress_on_a_terminal(void)
{
    make_store(STORE, 60000);

    const GPid daemon = daemon_start("");
    g_autofree char *slow = g_strdup_printf(
        "while kill -STOP %d; do sleep 0.3; kill -CONT %d; sleep 0.01; test -e seen && exit; done",
        daemon, daemon);
    g_autoptr(Pty) pty = pty_start("gamectl rm --status quit; echo \"done $?\"");
    const GPid brake = child_start(slow, NULL, NULL);

    pty_await(pty, "removing: ");
    write_file("seen", "");
    child_wait(brake);
    pty_await(pty, "\r\033[Kdone 0");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/rm/great", test_great_rm);
    sandbox_add_slow_test("/rm/a-few-among-many", test_rm_of_a_few_among_many);
    sandbox_add_test("/rm/stopped-meanwhile", test_stopped_during_rm);
    sandbox_add_test("/rm/long-answer-among-others", test_long_answer_among_others);
    sandbox_add_test("/rm/a-few-large-matches", test_a_few_large_matches_removed);
    small_disk_add_test("/rm/full-before-the-start", test_full_before_the_start);
    small_disk_add_test("/rm/filled-again-and-again", test_filled_again_and_again);
    small_disk_add_test("/rm/full-with-no-reserve", test_full_with_no_reserve);
    small_disk_add_test("/rm/filled-before-a-checkpoint", test_filled_before_a_checkpoint);
    small_disk_add_test("/rm/filled-by-matches", test_filled_by_matches);
    sandbox_add_slow_test("/rm/progress-on-a-terminal", test_progress_on_a_terminal);
    return g_test_run();
}
