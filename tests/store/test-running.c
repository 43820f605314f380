/* How a running daemon keeps up a large store: damage, backups, its log and upgrades. */
#include "../support/peer.h"
#include "../support/smalldisk.h"
#include "../support/stores.h"

#define STORE "state/store.db"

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

/* A refusal has the log emptied, so the next request finds the room that it took. */
static void test_log_gives_way(void)
{
    shell_ok("{ gamectl generate oregon; head -c 500000 /dev/zero | tr '\\0' '#'; } >map && "
             "yes 'new oregon map -d' | head -12 | gamectl batch >/dev/null; "
             "for i in 1 2 3 4 5 6; do gamectl new oregon map -d; done; test $(gamectl list | wc "
             "-l) -ge 5");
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/upkeep/one-page-wiped", test_one_page_wiped);
    sandbox_add_test("/upkeep/a-changed-index", test_changed_index);
    sandbox_add_test("/upkeep/damage-that-a-backup-finds", test_damage_that_a_backup_finds);
    sandbox_add_slow_test("/upkeep/backups-under-load", test_backups_under_load);
    sandbox_add_slow_test("/upkeep/steady-play-reaches-the-file",
                          test_steady_play_reaches_the_file);
    sandbox_add_slow_test("/upkeep/idle-daemon-sleeps", test_idle_daemon_sleeps);
    sandbox_add_test("/list/by-prefix", test_list_by_prefix);
    small_disk_add_test("/upkeep/log-gives-way", test_log_gives_way);
    sandbox_add_test("/upgrade/a-bad-match", test_large_old_store_with_a_bad_match);
    small_disk_add_test("/upgrade/on-a-full-disk", test_upgrade_on_a_full_disk);
    return g_test_run();
}
