/* The store under a running daemon: moved, replaced, damaged, copied, emptied and out of room. */
#include "../support/peer.h"
#include "../support/pty.h"
#include "../support/smalldisk.h"
#include "../support/stores.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define STORE "state/store.db"

/* The request follows the mishap at once, on a connection that is already open. */
static void check_no_more_changes(const char *mishap)
{
    make_store("other.db", 3);

    const GPid daemon = daemon_start("");
    g_autoptr(Peer) peer = peer_new();
    static const char late[] = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"new\","
                               "\"params\":{\"game\":\"ninja\",\"name\":\"late\"}}\n";

    peer_do(peer, "new", "{'game':'ninja','name':'answered'}");
    if (mishap)
        shell_ok("%s", mishap);
    else
        g_assert_no_errno(rename(STORE, "moved.db"));
    peer_write(peer, late, strlen(late));

    const char *reply = peer_read_line(peer);
    if (reply)
        assert_contains(reply, "moved or replaced");
    g_assert_cmpint(child_wait(daemon), ==, 0);
    shell_ok("grep -r --include=gamed.log '.db: it was moved or replaced'");
}

static void test_moved(void)
{
    check_no_more_changes(NULL);
    assert_output("answered", "gamectl restore -q moved.db && gamectl list -q");
}

static void test_directory_moved(void)
{
    check_no_more_changes("mv state aside");
    assert_output("answered", "gamectl restore -q aside/store.db && gamectl list -q");
}

static void test_parent_directory_replaced(void)
{
    g_autofree char *state = g_canonicalize_filename("home/state", NULL);

    shell_ok("mkdir -p home/state && ln -s home/state state");
    g_setenv("GAMED_STATE_DIR", state, TRUE);
    check_no_more_changes("mv home aside && mkdir -p home/state");
    assert_output("answered", "gamectl restore -q aside/state/store.db && gamectl list -q");
}

static void test_link_replaced(void)
{
    shell_ok("gamectl start && gamectl stop && mv " STORE " real.db && ln -s ../real.db " STORE);
    check_no_more_changes("mv other.db " STORE);
    assert_output("answered", "gamectl restore -q real.db && gamectl list -q");
}

/* That is a copy and a deletion. */
static void test_moved_to_another_disk(void)
{
    check_no_more_changes("ln " STORE " other-name && cp " STORE " away.db && rm " STORE);
    shell_ok("gamectl list 2>&1 | grep 'is missing, but its log .*/store.db-wal is there'");
    assert_output("answered", "mv away.db " STORE " && gamectl list -q");
}

static void test_replaced_by_its_copy(void)
{
    check_no_more_changes("cp " STORE " copy.db && mv copy.db " STORE);
    assert_output("answered", "gamectl list -q");
}

static void test_replaced(void)
{
    check_no_more_changes("mv other.db " STORE);
    assert_output("oregon-1 oregon-2 oregon-3", "gamectl list -q | xargs");
}

/* The log stays, since the file may only have been touched. */
static void test_overwritten(void)
{
    check_no_more_changes("cp other.db " STORE);
    shell_ok("cmp other.db " STORE);
}

/* Nobody has to be refused, since a new client makes the daemon look. */
static void test_replaced_while_idle(void)
{
    make_store("other.db", 3);
    shell_ok("gamectl new ninja -q && while test -s " STORE "-wal; do sleep 0.05; done");
    assert_output("oregon-1 oregon-2 oregon-3", "cp other.db " STORE "; gamectl list -q | xargs");
}

static void test_touched(void)
{
    check_no_more_changes("touch -d yesterday " STORE);
    assert_output("answered", "gamectl list -q");
}

static void test_one_page_wiped(void)
{
    make_store(STORE, 30000);

    g_autofree char *offset = shell_output("grep -abo oregon-15001oregon " STORE " | cut -d: -f1");
    wipe_page(STORE, g_ascii_strtoll(offset, NULL, 10) / 1024 + 1);
    shell_ok("cp " STORE " damaged");

    g_autofree char *said = shell_output("! gamectl list >/dev/null && ! gamectl new ninja");
    assert_contains(said, "store.db: it is damaged");
    assert_contains(said, "`gamectl repair`");
    shell_ok("gamectl status --format '{damage}' | grep repair");
    assert_output("quit", "gamectl games -q && gamectl -m oregon-30000 get status");

    /* It is remembered, and the rest can still be read. */
    shell_ok("gamectl stop; gamectl start 2>&1 >/dev/null | grep damaged && ! gamectl new ninja");
    assert_output("quit", "gamectl -m oregon-30000 get status");

    g_autofree char *line = shell_output("gamectl repair --json");
    g_autoptr(json_t) result = json_loads(line, 0, NULL);
    const gint64 lost = jsontext_get_integer(result, "lost");
    g_assert_cmpint(lost, >, 0);
    g_assert_cmpint(lost, <, 40);
    g_assert_cmpint(jsontext_get_integer(result, "saved"), ==, 30000 - lost);
    g_assert_cmpint(json_array_size(json_object_get(result, "lost_matches")), ==, lost);
    assert_contains(line, "\"oregon-15001\"");
    shell_ok("cmp damaged %s", jsontext_get_string(result, "kept"));
    shell_ok("test $(gamectl list | wc -l) = %d", (int)(30000 - lost));
    assert_output("ninja-30001", "gamectl new ninja -d");
}

/* The index's entry for one name is made to lead to the next match. */
static void test_changed_index(void)
{
    make_store(STORE, 30000);
    shell_ok(". \"$SRC/tests/store/crash.sh\"; spoil " STORE " 'oregon-100d' 'oregon-100e'");

    g_autofree char *said = shell_output("! gamectl rm oregon-100");
    assert_contains(said, "the match oregon-100 is not as it was stored");
    assert_output("30000 0", "gamectl repair --format '{saved} {lost}'");
}

static void test_large_old_store_with_a_bad_match(void)
{
    make_old_store(STORE, 30000);
    store_sql(STORE, "UPDATE matches SET turn = 99 WHERE id = 5");
    assert_output("quit", "gamectl -m oregon-30000 get status");
    shell_ok("gamectl new ninja 2>&1 | grep 'the match oregon-5 is not as it was stored'");
    assert_output("29999 oregon-5", "gamectl repair --format '{saved} {lost_matches}'");
}

static void test_damage_that_a_backup_finds(void)
{
    make_store(STORE, 30000);
    wipe_page(STORE, file_size(STORE) / 1024 / 2);
    assert_output("", "gamectl start >/dev/null");
    shell_ok(
        "gamectl backup b.db 2>&1 | grep damaged && gamectl status 2>&1 >/dev/null | grep damaged");
    shell_ok("gamectl stop; ! gamectl new ninja && gamectl stop");

    /* The note does not outlast the file that it is about. */
    make_store(STORE, 3);
    assert_output("ninja-4", "gamectl new ninja -d && gamectl status >/dev/null");
}

/* The log starts over several times meanwhile. */
static void test_backups_under_load(void)
{
    make_store(STORE, 5000);
    daemon_start("");

    const GPid load = child_start(
        "until test -e enough; do yes 'new ninja -d' | head -2000 | gamectl batch; done", NULL,
        NULL);
    for (int round = 0; round < 5; round++) {
        shell_ok("gamectl new oregon --name round%d -d && gamectl backup b.db", round);
        g_assert_cmpint(store_sql("b.db", "SELECT count(*) FROM matches WHERE name LIKE 'round%%'"),
                        ==, round + 1);
    }
    write_file("enough", "");
    g_assert_cmpint(child_wait(load), ==, 0);
}

/* Too quick for the daemon to be idle, and too slow to fill the log. */
static void test_steady_play_reaches_the_file(void)
{
    shell_ok("gamectl new ninja --name first-of-many && for i in $(seq 200); do "
             "grep -q first-of-many " STORE
             " && exit; gamectl new ninja -d; sleep 0.1; done; false");
}

static void test_idle_daemon_sleeps(void)
{
    make_store(STORE, 5000);

    const GPid daemon = daemon_start("");

    shell_ok("gamectl new ninja && while test -s " STORE "-wal; do sleep 0.1; done");
    shell_ok("wakes() { grep ^voluntary /proc/%d/status; }; "
             "for try in $(seq 20); do a=$(wakes); sleep 1.2; test \"$a\" = \"$(wakes)\" && exit; "
             "done; false",
             daemon);
}

static void test_list_by_prefix(void)
{
    make_store(STORE, 120);
    daemon_start("");

    g_autoptr(Peer) peer = peer_new();
    g_autoptr(json_t) first = peer_call(peer, "list", "{'prefix':'oregon-1','limit':3}");
    g_assert_cmpstr(field(first, "matches.2.match"), ==, "oregon-100");

    g_autoptr(json_t) rest =
        peer_call(peer, "list", "{'prefix':'oregon-1','after':%s}", field(first, "next"));
    g_assert_cmpstr(field(rest, "matches.0.match"), ==, "oregon-101");
    g_assert_cmpuint(json_array_size(json_object_get(rest, "matches")), ==, 32 - 3);

    g_autoptr(json_t) last = peer_call(peer, "list", "{'prefix':'','reverse':true,'limit':1}");
    g_assert_cmpstr(field(last, "matches.0.match"), ==, "oregon-99");

    g_autoptr(json_t) none = peer_call(peer, "list", "{'prefix':'%%'}");
    g_assert_cmpuint(json_array_size(json_object_get(none, "matches")), ==, 0);
    peer_do(peer, "rm", "{'matches':['oregon-100']}");
    peer_request(peer, "list", "{'prefix':'oregon-1','after':100}");
    assert_contains(peer_read_line(peer), "list again");
}

/* Removing */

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

/* A refusal has the log emptied, so the next request finds the room that it took. */
static void test_log_gives_way(void)
{
    shell_ok("{ gamectl generate oregon; head -c 500000 /dev/zero | tr '\\0' '#'; } >map && "
             "yes 'new oregon map -d' | head -12 | gamectl batch >/dev/null; "
             "for i in 1 2 3 4 5 6; do gamectl new oregon map -d; done; test $(gamectl list | wc "
             "-l) -ge 5");
}

static void test_full_with_no_reserve(void)
{
    make_store(STORE, 12000);
    small_disk_fill();
    shell_ok("gamectl rm --status quit 2>&1 | grep 'disk is full$'");
    assert_output("12000", "gamectl list | wc -l");
    assert_output("12000", "gamectl backup b.db --format '{matches}'");
}

/* The disk is given a little more room each time, so the upgrade fails at each of its stages. */
static void test_upgrade_on_a_full_disk(void)
{
    int refusals = 0;

    make_old_store(STORE, 9000);
    shell_ok("cp " STORE " before");
    small_disk_fill();
    for (g_autofree char *said = NULL; shell(&said, "gamectl start") != 0; refusals++) {
        assert_contains(said, "disk is full; it was to be upgraded, and is left as it was");
        g_clear_pointer(&said, g_free);
        shell_ok("cmp before " STORE " && test -s state/filler && truncate -s -96K state/filler");
    }
    g_assert_cmpint(refusals, >, 5);
    assert_output("9000 9000", "echo $(gamectl list | wc -l) $(gamectl backup b.db --format "
                               "'{matches}') && gamectl stop && test ! -e " STORE "-wal");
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
    sandbox_add_test("/displaced/moved", test_moved);
    sandbox_add_test("/displaced/directory-moved", test_directory_moved);
    sandbox_add_test("/displaced/parent-directory-replaced", test_parent_directory_replaced);
    sandbox_add_test("/displaced/link-replaced", test_link_replaced);
    sandbox_add_test("/displaced/moved-to-another-disk", test_moved_to_another_disk);
    sandbox_add_test("/displaced/replaced-by-its-copy", test_replaced_by_its_copy);
    sandbox_add_test("/displaced/replaced", test_replaced);
    sandbox_add_test("/displaced/overwritten", test_overwritten);
    sandbox_add_test("/displaced/replaced-while-idle", test_replaced_while_idle);
    sandbox_add_test("/displaced/touched", test_touched);
    sandbox_add_test("/upkeep/one-page-wiped", test_one_page_wiped);
    sandbox_add_test("/upkeep/a-changed-index", test_changed_index);
    sandbox_add_test("/upkeep/damage-that-a-backup-finds", test_damage_that_a_backup_finds);
    sandbox_add_slow_test("/upkeep/backups-under-load", test_backups_under_load);
    sandbox_add_slow_test("/upkeep/steady-play-reaches-the-file",
                          test_steady_play_reaches_the_file);
    sandbox_add_slow_test("/upkeep/idle-daemon-sleeps", test_idle_daemon_sleeps);
    sandbox_add_test("/list/by-prefix", test_list_by_prefix);
    sandbox_add_test("/rm/great", test_great_rm);
    sandbox_add_slow_test("/rm/a-few-among-many", test_rm_of_a_few_among_many);
    sandbox_add_test("/rm/stopped-meanwhile", test_stopped_during_rm);
    sandbox_add_test("/rm/long-answer-among-others", test_long_answer_among_others);
    sandbox_add_test("/rm/a-few-large-matches", test_a_few_large_matches_removed);
    small_disk_add_test("/rm/full-before-the-start", test_full_before_the_start);
    small_disk_add_test("/rm/filled-again-and-again", test_filled_again_and_again);
    small_disk_add_test("/upkeep/log-gives-way", test_log_gives_way);
    sandbox_add_test("/upgrade/a-bad-match", test_large_old_store_with_a_bad_match);
    small_disk_add_test("/upgrade/on-a-full-disk", test_upgrade_on_a_full_disk);
    small_disk_add_test("/rm/full-with-no-reserve", test_full_with_no_reserve);
    small_disk_add_test("/rm/filled-before-a-checkpoint", test_filled_before_a_checkpoint);
    small_disk_add_test("/rm/filled-by-matches", test_filled_by_matches);
    sandbox_add_slow_test("/rm/progress-on-a-terminal", test_progress_on_a_terminal);
    return g_test_run();
}
