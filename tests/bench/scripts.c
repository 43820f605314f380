#include "scripts.h"

#include "compare.h"
#include "load.h"

#include "../support/sandbox.h"

enum {
    MOVES = 60000,
    DEPTH = 500,
};

static char *move_request(G_GNUC_UNUSED guint client, gboolean is_odd)
{
    return g_strdup_printf("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"move\","
                           "\"params\":{\"match\":\"script\",\"move\":\"%s\"}}\n",
                           is_odd ? "right" : "left");
}

static double socket_rate(void)
{
    return load_run(&(Load){.socket = "state/socket",
                            .clients = 1,
                            .depth = DEPTH,
                            .requests = MOVES,
                            .request = move_request});
}

/* The time includes starting the shell and gamectl. */
static double command_rate(const char *command)
{
    const gint64 start = g_get_monotonic_time();

    shell_ok("%s", command);
    return (double)MOVES * G_USEC_PER_SEC / (double)(g_get_monotonic_time() - start);
}

/* Plays a new match by a command, or by the socket if that is NULL, and checks that all arrived. */
static double thousands_a_second(gconstpointer command)
{
    shell_ok("gamectl new oregon -q --name script");

    const double rate = command ? command_rate(command) : socket_rate();
    g_autofree char *turn = shell_output("gamectl get turn && gamectl rm script");
    g_assert_cmpint(g_ascii_strtoll(turn, NULL, 10), ==, MOVES);
    return rate / 1000;
}

static void beside_socket(const char *name, const char *command)
{
    compare((Comparison){name,
                         "thousand a second",
                         0.6,
                         TRUE,
                         {thousands_a_second, thousands_a_second},
                         {command, NULL}});
}

void bench_scripts(void)
{
    daemon_start("");
    shell_ok("yes 'left\nright' | head -n %d >moves && sed 's/^/move /' moves >commands", MOVES);
    beside_socket("batch --format '{turn}' : socket",
                  "gamectl batch --format '{turn}' <commands >turns");
    beside_socket("move -q - : socket", "gamectl move -q - <moves");
}
