/* JSON-RPC 2.0's own rules, and the limits of a request and a match. */
#include "../support/peer.h"

#include "common/protocol.h"

#define GAMES "'jsonrpc':'2.0','method':'games'"

/* The cap on memory is far below what the worst of these requests would take unchecked. */
static Peer *start(void)
{
    daemon_start(is_sanitized() ? "" : "ulimit -d 400000");
    return peer_new();
}

static void expect(Peer *peer, const char *line, const char *id, const char *code)
{
    peer_send(peer, "%s", line);

    g_autoptr(json_t) reply = peer_read(peer);
    g_assert_cmpstr(field(reply, "jsonrpc"), ==, "2.0");
    g_assert_cmpstr(field(reply, "id"), ==, id);
    g_assert_cmpuint(json_object_size(reply), ==, 3);
    g_assert_cmpstr(json_object_get(reply, "result") ? "none" : field(reply, "error.code"), ==,
                    code);
}

static void test_ids_and_codes(void)
{
    g_autoptr(Peer) peer = start();

    expect(peer, "{" GAMES ",'id':'é\\n'}", "é\\n", "none");
    expect(peer, "{" GAMES ",'id':-9007199254740993}", "-9007199254740993", "none");
    expect(peer, "{" GAMES ",'id':0.1}\r", "0.1", "none");
    expect(peer, "{" GAMES ",'id':null,'params':[]}", "-", "none");
    expect(peer, "{" GAMES ",'id':1", "-", "-32700");
    expect(peer, "{" GAMES ",'id':'\xff'}", "-", "-32700");
    expect(peer, "{" GAMES ",'id':{}}", "-", "-32600");
    expect(peer, "{" GAMES ",'id':2,'params':3}", "2", "-32600");
    expect(peer, "{'jsonrpc':'1.0','method':'games','id':3}", "3", "-32600");
    expect(peer, "{'jsonrpc':'2.0','method':1}", "-", "-32600");
    expect(peer, "7", "-", "-32600");
    expect(peer, "[]", "-", "-32600");
    expect(peer, "{'jsonrpc':'2.0','method':'dance','id':4}", "4", "-32601");
    expect(peer, "{'jsonrpc':'2.0','method':'new','id':5}", "5", "-32602");
    expect(peer, "{'jsonrpc':'2.0','method':'new','id':5,'params':['ninja']}", "5", "-32602");
    expect(peer, "{'jsonrpc':'2.0','method':'new','id':5,'params':{'game':'ninja','seed':'1'}}",
           "5", "-32602");
    expect(peer, "{'jsonrpc':'2.0','method':'move','id':5,'params':{'move':'up','atturn':1}}", "5",
           "-32602");
    expect(peer, "{'jsonrpc':'2.0','method':'show','id':5,'params':{'match':null}}", "5", "-32602");
    expect(peer, "{'jsonrpc':'2.0','method':'new','id':6,'params':{'game':'chess'}}", "6", "1");

    g_autoptr(json_t) reply =
        peer_exchange(peer, "new", json_pack("{ss ss}", "game", "ninja", "map", "\n1 2 x"));
    g_assert_cmpstr(field(reply, "error.data"), ==, "{\"name\":\"bad-map\",\"line\":2}");
}

static void test_notifications_and_arrays(void)
{
    g_autoptr(Peer) peer = start();

    peer_send(peer, "{'jsonrpc':'2.0','method':'new','params':{'game':'oregon','name':'a'}}\n\n"
                    "{'jsonrpc':'2.0','method':'dance'}\n[{" GAMES "},{" GAMES "}]");
    peer_send(peer, "[{'jsonrpc':'2.0','id':1,'method':'watch','params':{'match':'a'}},1,"
                    "{'jsonrpc':'2.0','method':'move','params':{'match':'a','move':'l'}},"
                    "{'jsonrpc':'2.0','id':2,'method':'solve','params':{'match':'a'}},"
                    "{'jsonrpc':'2.0','id':3,'method':'show','params':{'match':'a'}}]");

    g_autoptr(json_t) replies = peer_read(peer);
    g_assert_cmpuint(json_array_size(replies), ==, 4);
    g_assert_cmpstr(field(replies, "0.result.turn"), ==, "0");
    g_assert_cmpstr(field(replies, "1.error.code"), ==, "-32600");
    g_assert_cmpstr(field(replies, "2.result.proven"), ==, "true");
    g_assert_cmpstr(field(replies, "3.result.turn"), ==, "1");

    g_autoptr(json_t) event = peer_read(peer);
    g_assert_null(json_object_get(event, "id"));
    g_assert_cmpstr(field(event, "params.turn"), ==, "1");
}

static void test_temporary_matches(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(Peer) other = peer_new();

    peer_do(peer, "new", "{'game':'oregon','name':'t','temporary':true}");
    peer_do(peer, "move", "{'match':'t','move':'l'}");
    peer_do(peer, "fork", "{'match':'t'}");
    peer_do(peer, "new", "{'game':'ninja','name':'kept'}");

    g_autoptr(json_t) reply = peer_exchange(other, "show", json_pack("{ss}", "match", "t"));
    g_assert_cmpstr(error_name(reply), ==, "no-such-match");
    assert_output("kept\n2", "gamectl list -q; gamectl is playing 2>/dev/null; echo $?");
}

static void test_watching(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(Peer) watcher = peer_new();

    peer_do(peer, "new", "{'game':'oregon','use':true}");
    peer_do(watcher, "watch", "{'lasting':true}");
    peer_do(peer, "move", "{'move':'L'}");
    peer_do(peer, "move", "{'move':'exit'}");
    peer_do(peer, "undo", "{}");
    assert_contains(peer_read_line(watcher), ",\"move\":\"left\"}}");
    assert_contains(peer_read_line(watcher), ",\"move\":\"exit\"}}");
    assert_contains(peer_read_line(watcher), ",\"move\":null}}");
    peer_do(watcher, "unwatch", "{}");
    peer_do(peer, "move", "{'move':'r'}");
    peer_do(watcher, "status", "{}");
}

static void test_chained_moves(void)
{
    g_autoptr(Peer) peer = start();

    peer_do(peer, "new", "{'game':'oregon','name':'a','use':true}");
    peer_request(peer, "move", "{'move':'l','chained':true,'quiet':true}");
    peer_request(peer, "move", "{'move':'d','chained':true}");
    peer_request(peer, "move", "{'move':'r','chained':true}");
    peer_request(peer, "move", "{'move':'r','chained':true}");
    assert_contains(peer_read_line(peer),
                    "\"result\":{\"match\":\"a\",\"turn\":1,\"status\":\"playing\",\"score\":0}}");
    assert_contains(peer_read_line(peer), "\"reason\":\"you cannot go down: the ocean is there\","
                                          "\"moves\":[\"up\",\"left\",\"right\"]}");
    assert_contains(peer_read_line(peer), "wrong-turn");
    assert_contains(peer_read_line(peer), "wrong-turn");
    assert_output("left", "gamectl log");
}

static void test_every_method_is_documented(void)
{
    g_autofree char *count =
        shell_output("for method in $(sed -n 's/^ *{\"\\([a-z]*\\)\", method_.*/\\1/p' "
                     "\"$SRC/daemon/rpc/dispatch.c\"); do"
                     "  sed '/^| Parameter /q' \"$SRC/docs/protocol.md\" | grep -c \"^| .$method. "
                     "\"; done | sort -u");

    g_assert_cmpstr(count, ==, "1");
}

/* Limits */

static void expect_repeated(Peer *peer, const char *item, int count, const char *name)
{
    g_autoptr(GString) items = g_string_new(item);

    for (int i = 1; i < count; i++)
        g_string_append(g_string_append_c(items, ','), item);
    peer_send(peer, "{" GAMES ",'id':1,'padding':[%s]}", items->str);

    g_autoptr(json_t) reply = peer_read(peer);
    g_assert_cmpstr(error_name(reply), ==, name);
}

/* The request itself has 2 containers and 5 values. */
static void test_json_limits(void)
{
    g_autoptr(Peer) peer = start();

    expect_repeated(peer, "{}", 9998, "none");
    expect_repeated(peer, "{}", 9999, "limit");
    expect_repeated(peer, "{}", 2700000, "limit");
    expect_repeated(peer, "0", 299995, "none");
    expect_repeated(peer, "0", 299996, "limit");
    expect_repeated(peer, "'[{,\\''", 20000, "none");
}

static void test_json_that_jansson_refuses(void)
{
    g_autoptr(Peer) peer = start();

    peer_send(peer, "{" GAMES ",'id':'a\\u0000'}");
    assert_contains(peer_read_line(peer), "may not hold \\\\u0000\",\"data\":{\"name\":\"limit\"");
    peer_send(peer, "{" GAMES ",'id':9223372036854775808}");
    assert_contains(peer_read_line(peer), "a number is too large");
    peer_send(peer, "{" GAMES ",'id':1e999}");
    assert_contains(peer_read_line(peer), "a number is too large");
}

static void test_line_limit(void)
{
    static const char request[] = "{\"jsonrpc\":\"2.0\",\"method\":\"games\",\"id\":1}";
    g_autoptr(Peer) peer = start();
    g_autofree char *spaces = g_strnfill(REQUEST_LIMIT - strlen(request), ' ');

    peer_send(peer, "%s%s", spaces, request);
    g_autoptr(json_t) reply = peer_read(peer);
    g_assert_cmpstr(error_name(reply), ==, "none");

    g_autofree char *longer = g_strnfill(REQUEST_LIMIT + 1, ' ');
    peer_write(peer, longer, REQUEST_LIMIT + 1);
    g_autoptr(json_t) refusal = peer_read(peer);
    assert_contains(field(refusal, "error.message"), "limit of 8 MiB");
    g_assert_null(peer_read(peer));
}

static void test_map_limit(void)
{
    g_autoptr(Peer) peer = start();
    g_autofree char *comment = g_strnfill(MAP_LIMIT - strlen("2 1 1\nZN\nNX"), '#');

    peer_do(peer, "new", "{'game':'oregon','map':'2 1 1\\nZN\\nNX%s'}", comment);
    peer_request(peer, "new", "{'game':'oregon','map':'2 1 1\\nZN\\nNX%s#'}", comment);

    g_autoptr(json_t) reply = peer_read(peer);
    g_assert_cmpstr(error_name(reply), ==, "limit");
}

/* Also: a batch of this length neither deadlocks nor grows, and its export can be imported. */
static void test_longest_match(void)
{
    shell_ok("printf '2 1 9\\nZN\\nNX' | gamectl new oregon - --name a");
    assert_output(
        "250000",
        "%s yes 'move l\nmove r' | head -250000 | gamectl batch --format '{turn}' | tail -1",
        is_sanitized() ? "" : "ulimit -d 8000;");
    assert_output("gamectl: the match is at the limit of 250,000 moves; `exit` and undo still "
                  "work\n250001 quit\n249999",
                  "gamectl move l; gamectl move exit -q; gamectl export | gamectl import - "
                  "--format '{turn} {status}'"
                  "&& gamectl undo 2 --format '{turn}'");
}

/* Backslashes take twice their room in JSON, which is what has to fit an import. */
static void test_most_bytes_of_moves(void)
{
    g_autofree char *move = g_strnfill(MOVE_LIMIT, '\\');

    shell_ok("\"$SRC/tests/support/build-plugin.sh\" p/c.so tests/plugins/counter.c "
             "-DFAULT=ACCEPTS_JUNK -DGOAL=99999");
    daemon_start("export GAMED_PLUGIN_PATH=p");
    assert_output("8192\nerror limit the match is at the limit of 4 MiB of moves; `exit` and undo "
                  "still work\n8193",
                  "gamectl new counter -q; yes \"move '%s%s'\" | head -8193 | gamectl batch "
                  "--format '{turn}' | tail -2;"
                  "gamectl move exit -q && gamectl export | gamectl import - --format '{turn}'",
                  move, move);
}

static void test_last_event_of_a_temporary_match(void)
{
    daemon_start("");

    g_autoptr(Peer) peer = peer_new();
    int events = 0;

    peer_do(peer, "new", "{'game':'ninja','name':'t','temporary':true}");
    peer_do(peer, "watch", "{'match':'t'}");
    peer_send(peer, "{'jsonrpc':'2.0','id':1,'method':'move','params':{'match':'t','move':'1 1'}}\n"
                    "{'jsonrpc':'2.0','id':2,'method':'unwatch','params':{'match':'t'}}");
    for (const char *line = ""; !strstr(line, "\"id\":2,"); line = peer_read_line(peer))
        events += strstr(line, "\"changed\"") != NULL;
    g_assert_cmpint(events, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/protocol/ids-and-codes", test_ids_and_codes);
    sandbox_add_test("/protocol/notifications-and-arrays", test_notifications_and_arrays);
    sandbox_add_test("/protocol/temporary-matches", test_temporary_matches);
    sandbox_add_test("/protocol/watching", test_watching);
    sandbox_add_test("/protocol/chained-moves", test_chained_moves);
    sandbox_add_test("/protocol/every-method-is-documented", test_every_method_is_documented);
    sandbox_add_test("/limits/json", test_json_limits);
    sandbox_add_test("/limits/what-jansson-refuses", test_json_that_jansson_refuses);
    sandbox_add_test("/limits/line", test_line_limit);
    sandbox_add_test("/limits/map", test_map_limit);
    sandbox_add_slow_test("/limits/longest-match", test_longest_match);
    sandbox_add_slow_test("/limits/most-bytes-of-moves", test_most_bytes_of_moves);
    sandbox_add_test("/protocol/last-event-of-a-temporary-match",
                     test_last_event_of_a_temporary_match);
    return g_test_run();
}
