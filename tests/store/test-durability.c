/* No answered move is lost, and what is shown is what is stored. */
#include "../support/peer.h"

#include <signal.h>
#include <sys/resource.h>

/* A long mission that cannot be won, in which the dice show in every message. */
#define NEW_MISSION                                                                                \
    "'game':'ninja','seed':5,'options':{'hours':24},"                                              \
    "'map':'9 1 1 2 1 3 1 4 1 0 1 5 1 5 1 5 1 5 1 1 1 2 1 3 1 9'"
#define NEW_TRAIL                                                                                  \
    "'game':'oregon','options':{'food':5000},'map':'4 3 1\\nZOGH\\nORNF\\nHBCN\\nDENX'"

static int turn_of(const json_t *view)
{
    return (int)jsontext_get_integer(view, "turn");
}

static const char *mission_move(int turn)
{
    static const char *const moves[] = {"1 2", "2 2", "3 3", "1 1", "2 1"};

    return moves[turn % 5];
}

/* The stored match must look exactly like a temporary one that played `moves` straight through. */
static void assert_as_if_played_straight(Peer *peer, const char *name, const char *setup,
                                         const GPtrArray *moves)
{
    g_autoptr(Peer) straight = peer_new();

    peer_do(straight, "new", "{%s,'name':'%s','temporary':true}", setup, name);
    for (guint i = 0; i < moves->len; i++)
        peer_do(straight, "move", "{'match':'%s','move':'%s'}", name, (char *)moves->pdata[i]);
    peer_request(straight, "show", "{'match':'%s'}", name);
    peer_request(peer, "show", "{'match':'%s'}", name);
    g_assert_cmpstr(peer_read_line(peer), ==, peer_read_line(straight));
}

/* A stream of moves is sent, and the daemon is killed after a random number of its answers. */
static void test_kill_9(void)
{
    enum {
        MATCHES = 10,
        MOVES = 18
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    int answered[MATCHES] = {0};

    for (int round = 0; round <= 50; round++) {
        const GPid daemon = daemon_start("");
        const int match = round % MATCHES;
        const int previous = (round + MATCHES - 1) % MATCHES;
        g_autoptr(Peer) peer = peer_new();

        if (round > 0) {
            g_autofree char *name = g_strdup_printf("m%d", previous);
            g_autoptr(json_t) view = peer_call(peer, "show", "{'match':'%s'}", name);
            g_autoptr(GPtrArray) moves = g_ptr_array_new();

            g_assert_cmpint(turn_of(view), >=, answered[previous]);
            answered[previous] = turn_of(view);
            while ((int)moves->len < turn_of(view))
                g_ptr_array_add(moves, (gpointer)mission_move((int)moves->len));
            assert_as_if_played_straight(peer, name, NEW_MISSION, moves);
        }
        if (round == 50)
            return;
        if (round < MATCHES)
            peer_do(peer, "new", "{" NEW_MISSION ",'name':'m%d'}", match);

        const int first = answered[match];
        const int awaited = g_rand_int_range(random, 0, MOVES - 2);
        for (int i = 0; i < awaited + 3; i++) {
            peer_request(peer, "move", "{'match':'m%d','move':'%s','at_turn':%d}", match,
                         mission_move(first + i), first + i);
            if (i >= 3 && strstr(peer_read_line(peer), "\"result\""))
                answered[match]++;
        }
        kill(daemon, SIGKILL);
        g_assert_cmpint(answered[match], ==, first + awaited);
        while (peer_read_line(peer))
            answered[match]++;
        child_wait(daemon);
    }
}

/* Sends moves in bursts until some fail. Returns how many were answered with a view. */
static int play_until_full(Peer *peer, int turn)
{
    int failures = 0;

    while (failures == 0) {
        g_assert_cmpint(turn, <, 200000);
        for (int i = 0; i < 20; i++)
            peer_request(peer, "move", "{'match':'a','move':'%s','at_turn':%d}",
                         (turn + i) % 2 ? "r" : "l", turn + i);
        for (int i = 0; i < 20; i++) {
            g_autoptr(json_t) reply = peer_read(peer);

            if (failures == 0 && json_object_get(reply, "result"))
                turn++;
            else if (failures++ == 0)
                g_assert_cmpstr(error_name(reply), ==, "storage");
            else
                g_assert_null(json_object_get(reply, "result"));
        }
    }
    return turn;
}

static void check_running_out_of_room(GPid daemon, void (*set_room)(GPid daemon, gboolean has_room))
{
    g_autoptr(Peer) peer = peer_new();
    g_autoptr(Peer) watcher = peer_new();
    g_autofree char *comment = g_strnfill(900000, '#');
    int turn = 0;

    peer_do(peer, "new", "{" NEW_TRAIL ",'name':'a'}");
    peer_do(watcher, "watch", "{'match':'a'}");
    set_room(daemon, FALSE);
    for (int round = 0; round < 3; round++) {
        turn = play_until_full(peer, turn);

        g_autoptr(json_t) view = peer_call(peer, "show", "{'match':'a'}");
        g_assert_cmpint(turn_of(view), ==, turn);
    }
    peer_request(peer, "new", "{'game':'oregon','name':'b','map':'2 1 1\\nZN\\nNX%s'}", comment);
    assert_contains(peer_read_line(peer), "\"storage\"");
    peer_do(peer, "new", "{'game':'ninja','temporary':true}");

    set_room(daemon, TRUE);
    peer_do(peer, "move", "{'match':'a','move':'exit','at_turn':%d}", turn++);
    for (int expected = 1; expected <= turn; expected++) {
        g_autoptr(json_t) event = peer_read(watcher);

        g_assert_cmpint(turn_of(json_object_get(event, "params")), ==, expected);
    }

    g_autoptr(json_t) page = peer_call(peer, "list", "{}");
    g_assert_cmpuint(json_array_size(json_object_get(page, "matches")), ==, 1);
    g_assert_cmpint(turn_of(json_array_get(json_object_get(page, "matches"), 0)), ==, turn);
}

static void set_file_size_limit(GPid daemon, gboolean has_room)
{
    const struct rlimit limit = {has_room ? RLIM_INFINITY : 20000, RLIM_INFINITY};

    g_assert_no_errno(prlimit(daemon, RLIMIT_FSIZE, &limit, NULL));
}

static void test_file_size_limit(void)
{
    const GPid daemon = daemon_start("");

    check_running_out_of_room(daemon, set_file_size_limit);

    /* It also starts under a limit that leaves no room to copy a plugin. */
    g_autofree char *before = shell_output("gamectl export -m a");
    kill(daemon, SIGKILL);
    child_wait(daemon);
    daemon_start("ulimit -f 40");
    assert_output(before, "gamectl -m a is quit && gamectl export -m a");
}

static void set_disk_room(GPid daemon, gboolean has_room)
{
    shell(NULL,
          has_room ? "rm /proc/%d/root$PWD/disk/filler"
                   : "cat /dev/zero >/proc/%d/root$PWD/disk/filler",
          daemon);
}

/* The daemon gets a small file system of its own, in its own namespace. */
static void test_full_disk(void)
{
    int fd = -1;

    if (shell(NULL, "mkdir disk state && unshare -rm mount -t tmpfs none disk") != 0) {
        g_test_skip("needs user namespaces");
        return;
    }

    const GPid daemon =
        child_start("exec unshare -rm sh -c 'mount -t tmpfs -o size=1m none disk && "
                    "exec gamed --state-dir disk --socket state/socket 2>&1'",
                    NULL, &fd);
    g_autoptr(Peer) log = peer_for_fd(fd);
    while (!strstr(peer_read_line(log), "listening"))
        continue;
    check_running_out_of_room(daemon, set_disk_room);
    assert_contains(peer_read_line(log), "disk is full");
    kill(daemon, SIGTERM);
    g_assert_cmpint(child_wait(daemon), ==, 0);
}

/* History */

typedef struct {
    GRand *random;
    GPid daemon;
    Peer *peer;
    char name[16];
    int names;
    GPtrArray *moves; /* what the match should have */
} History;

static int roll(History *history, guint below)
{
    return g_rand_int_range(history->random, 0, (int)below);
}

/* With no budget, a match leaves memory whenever another is used. */
static void restart(History *history)
{
    if (history->peer) {
        peer_free(history->peer);
        kill(history->daemon, roll(history, 2) ? SIGKILL : SIGTERM);
        child_wait(history->daemon);
    }
    history->daemon = daemon_start("export GAMED_MEMORY=0");
    history->peer = peer_new();
}

static void play_some(History *history)
{
    json_t *view = peer_call(history->peer, "show", "{'match':'%s'}", history->name);

    for (int i = roll(history, 40); i > 0 && json_array_size(json_object_get(view, "moves")) > 0;
         i--) {
        const json_t *legal = json_object_get(view, "moves");
        char *move = g_strdup(
            json_string_value(json_array_get(legal, roll(history, json_array_size(legal)))));

        g_ptr_array_add(history->moves, move);
        json_decref(view);
        view = peer_call(history->peer, "move", "{'match':'%s','move':'%s'}", history->name, move);
    }
    json_decref(view);
}

static void do_something(History *history)
{
    const int back = roll(history, MIN(history->moves->len, 35) + 1);
    const int kept = (int)history->moves->len - back;
    g_autofree char *name = g_strdup(history->name);
    const int choice = roll(history, 12);

    if (choice < 5) {
        play_some(history);
    } else if (choice < 7) {
        peer_do(history->peer, "undo", "{'match':'%s','count':%d}", name, back);
        g_ptr_array_set_size(history->moves, kept);
    } else if (choice == 7) {
        g_snprintf(history->name, sizeof history->name, "m%d", ++history->names);
        peer_do(history->peer, "fork", "{'match':'%s','turn':%d,'name':'%s'}", name, kept,
                history->name);
        g_ptr_array_set_size(history->moves, kept);
    } else if (choice == 8) {
        shell_ok("gamectl export -m %s >saved && gamectl rm %s && gamectl import saved --name %s",
                 name, name, name);
    } else if (choice == 9) {
        restart(history);
    } else {
        peer_do(history->peer, "new", "{'game':'ninja'}");
    }
}

static void check_history(const char *setup)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GPtrArray) moves = g_ptr_array_new_with_free_func(g_free);
    History history = {.random = random, .name = "m0", .moves = moves};

    restart(&history);
    peer_do(history.peer, "new", "{%s,'name':'m0'}", setup);
    for (int step = 0; step < 100; step++) {
        do_something(&history);
        assert_as_if_played_straight(history.peer, history.name, setup, moves);
    }
    peer_free(history.peer);
}

static void test_history_of_ninja(void)
{
    check_history(NEW_MISSION);
}

static void test_history_of_oregon(void)
{
    check_history(NEW_TRAIL);
}

/* Unchecked, these would take 150 MiB. */
static void test_memory_budget(void)
{
    const GPid daemon = daemon_start("export GAMED_MEMORY=16");
    g_autofree char *map = plain_map(256, 3, 'N');

    write_file("large", map);
    assert_output("255", "yes 'new oregon large\nmove l' | head -80 | gamectl batch >/dev/null && "
                         "gamectl -m oregon-1 get x");
    if (!is_sanitized())
        g_assert_cmpint(process_kib(daemon, "VmHWM"), <, 40000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/durability/kill-9", test_kill_9);
    sandbox_add_test("/durability/file-size-limit", test_file_size_limit);
    sandbox_add_test("/durability/full-disk", test_full_disk);
    sandbox_add_slow_test("/history/ninja", test_history_of_ninja);
    sandbox_add_slow_test("/history/oregon", test_history_of_oregon);
    sandbox_add_test("/history/memory-budget", test_memory_budget);
    return g_test_run();
}
