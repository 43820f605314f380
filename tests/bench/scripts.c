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

typedef struct {
    const char *state_dir;
    const char *command; /* or NULL for the bare socket */
} Script;

/* Plays a new match, and checks that all the moves arrived. */
static double thousands_a_second(gconstpointer data)
{
    const Script *script = data;
    g_autofree char *usual_dir = g_strdup(g_getenv("GAMED_STATE_DIR"));

    g_setenv("GAMED_STATE_DIR", script->state_dir, TRUE);
    shell_ok("gamectl new oregon -q --name script");

    const double rate = script->command ? command_rate(script->command) : socket_rate();
    g_autofree char *turn = shell_output("gamectl get turn && gamectl rm script");
    g_assert_cmpint(g_ascii_strtoll(turn, NULL, 10), ==, MOVES);
    g_setenv("GAMED_STATE_DIR", usual_dir, TRUE);
    return rate / 1000;
}

static void beside(const char *name, double target, Script one, Script other)
{
    compare((Comparison){name,
                         "thousand a second",
                         target,
                         TRUE,
                         {thousands_a_second, thousands_a_second},
                         {&one, &other}});
}

void bench_scripts(void)
{
    static const char batch[] = "gamectl batch --format '{turn}' <commands >turns";
    static const char stream[] = "gamectl move -q - <moves";
    const Script socket = {"state", NULL};

    daemon_start("");
    daemon_start("export GAMED_STATE_DIR=isolated GAMED_ISOLATE=all");
    shell_ok("yes 'left\nright' | head -n %d >moves && sed 's/^/move /' moves >commands", MOVES);
    beside("batch --format '{turn}' : socket", 0.6, (Script){"state", batch}, socket);
    beside("move -q - : socket", 0.6, (Script){"state", stream}, socket);
    beside("batch, in a worker : the daemon", 0.5, (Script){"isolated", batch},
           (Script){"state", batch});
    beside("move -q -, in a worker : the daemon", 0.5, (Script){"isolated", stream},
           (Script){"state", stream});
    shell_ok("gamectl stop --state-dir isolated");
}
