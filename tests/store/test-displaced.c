/* The store's file is moved or replaced under a running daemon. */
#include "../support/peer.h"
#include "../support/stores.h"

#include <stdio.h>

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
    return g_test_run();
}
