#include "crowd.h"

#include "bystander.h"
#include "compare.h"

#include "../support/workers.h"

#include <stdio.h>

enum {
    USUAL_DELAY = 50,  /* milliseconds */
    HEAVY_DELAY = 250, /* for input near a limit */
    ANY_DELAY = 0,     /* A crowd of replays takes as long as it takes. */
    CROWD = 150,
    SOLVES = 300,
    WATCHERS = 5000,
    SOLVING_SECONDS = 10,
    MOST_FOR_CLIENTS = 256, /* MiB */
    MOST_FOR_SOLVES = 400,
    MOST_IN_ALL = 700, /* as gamed(1) adds it up */
};

/* `params` may have a %u, for the client's number. */
static GPtrArray *ask_all(guint count, const char *method, const char *params)
{
    GPtrArray *crowd = g_ptr_array_new_with_free_func((GDestroyNotify)peer_free);

    for (guint i = 0; i < count; i++) {
        g_autoptr(GString) own = g_string_new(params);
        g_autofree char *number = g_strdup_printf("%u", i + 1);

        g_string_replace(own, "%u", number, 1);
        g_ptr_array_add(crowd, peer_new());
        peer_request(crowd->pdata[i], method, "%s", own->str);
    }
    return crowd;
}

static void hear_all(const GPtrArray *crowd)
{
    for (guint i = 0; i < crowd->len; i++) {
        const char *line = peer_read_line(crowd->pdata[i]);

        g_assert_nonnull(line);
        assert_contains(line, "\"result\"");
    }
}

static GPtrArray *show_long(void)
{
    return ask_all(CROWD, "show", "{'match':'long'}");
}

static GPtrArray *move_in_each(void)
{
    static guint round;

    return ask_all(CROWD, "move",
                   round++ % 2 ? "{'match':'big%u','move':'r'}" : "{'match':'big%u','move':'l'}");
}

static GPtrArray *solve_hard(void)
{
    return ask_all(SOLVES, "solve", "{'match':'hard','time':60}");
}

/* Until every watcher has been dropped for not reading. */
#define OUTRUN_WATCHERS "yes 'l\nr' | head -30000 | gamectl move -q -m watched -"

static GPtrArray *watch(guint count)
{
    GPtrArray *crowd = ask_all(count, "watch", "{'match':'watched'}");

    hear_all(crowd);
    return crowd;
}

#define IMPORT "gamectl import -d longest.json"
#define LARGE_MAPS "gamectl new oregon -d roomy && ! gamectl new oregon -d junk"
#define FAULTS                                                                                     \
    "for fault in segv stack sleep loop flood; do gamectl move -m f apply $fault; done; :"

static void prepare(void)
{
    g_autofree char *map = plain_map(256, 5, 'N');

    write_file("big", map);
    build_faulty("faulty", "");
    shell_ok(
        "export GAMED_PLUGIN_PATH=p; gamectl new faulty --name f && "
        "gamectl new oregon --name watched && "
        "gamectl new oregon --name hard --random --seed 1 --set size=256 && "
        "gamectl new oregon big --name long && yes 'l\nr' | head -250000 | gamectl move -q - && "
        "gamectl export >longest.json && gamectl undo 50000 && "
        "seq -f 'new oregon big --name big%%.0f' %d | gamectl batch && "
        "(cat big; yes '# a comment') | head -c 1048576 >roomy && "
        "yes a | head -c 1048576 >junk && gamectl stop",
        CROWD);
}

static void restart(void)
{
    shell_ok("gamectl stop && GAMED_PLUGIN_PATH=p GAMED_PLUGIN_TIMEOUT=1 gamectl start");
}

static void report_crowd(const char *name, GPtrArray *(*gather)(void))
{
    restart();

    Bystander *bystander = bystander_start();
    g_autoptr(GPtrArray) crowd = gather();
    hear_all(crowd);
    bystander_finish(bystander, name, ANY_DELAY, MOST_FOR_CLIENTS);
}

static void report_solves(void)
{
    restart();

    Bystander *bystander = bystander_start();
    g_autoptr(GPtrArray) crowd = solve_hard();
    g_usleep(SOLVING_SECONDS * G_TIME_SPAN_SECOND);

    const gint64 start = g_get_monotonic_time();
    shell_ok("gamectl solve -m $(gamectl new ninja -d)");

    const double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    bystander_finish(bystander, "300 solves of 256x256", USUAL_DELAY, MOST_FOR_SOLVES);
    printf("%-38s %5.2f s            <= 2    %s\n", "  a solve for ninja behind them", seconds,
           verdict(seconds, 2, FALSE));
}

static void report_watchers(const char *name, guint count)
{
    restart();

    g_autoptr(GPtrArray) crowd = watch(count);
    Bystander *bystander = bystander_start();
    shell_ok(OUTRUN_WATCHERS);
    bystander_finish(bystander, name, USUAL_DELAY, MOST_FOR_CLIENTS);
}

static void report_all_at_once(void)
{
    restart();

    g_autoptr(GPtrArray) watchers = watch(WATCHERS);
    Bystander *bystander = bystander_start();
    g_autoptr(GPtrArray) solvers = solve_hard();
    g_usleep(SOLVING_SECONDS * G_TIME_SPAN_SECOND);

    const GPid others[] = {child_start(OUTRUN_WATCHERS, NULL, NULL),
                           child_start(IMPORT, NULL, NULL), child_start(LARGE_MAPS, NULL, NULL)};
    g_autoptr(GPtrArray) viewers = show_long();
    g_autoptr(GPtrArray) movers = move_in_each();
    hear_all(viewers);
    hear_all(movers);
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        g_assert_cmpint(child_wait(others[i]), ==, 0);
    bystander_finish(bystander, "all of those at once", ANY_DELAY, MOST_IN_ALL);
}

static double microseconds_in_turn(gconstpointer count)
{
    enum {
        MOVES = 320
    };
    g_autoptr(Peer) peer = peer_new();
    const guint matches = GPOINTER_TO_UINT(count);
    const gint64 start = g_get_monotonic_time();

    for (guint i = 0; i < MOVES; i++)
        peer_do(peer, "move", "{'match':'big%u','move':'%s'}", 1 + i % matches,
                i / matches % 2 ? "down" : "up");
    return (double)(g_get_monotonic_time() - start) / MOVES;
}

void bench_crowd(void)
{
    prepare();
    report_crowd("150 shows of 200,000 moves", show_long);
    report_crowd("150 moves, each on a 256x256", move_in_each);
    report_solves();
    report_watchers("1,000 watchers that do not read", 1000);
    report_watchers("5,000 of them", WATCHERS);
    restart();
    report_delay("an import of 250,000 moves", IMPORT, HEAVY_DELAY);
    report_delay("1 MiB maps, good and bad", LARGE_MAPS, HEAVY_DELAY);
    report_delay("another game's faults", FAULTS, USUAL_DELAY);
    build_faulty("hangs", "-DON_LOAD='\"sleep\"'");
    report_delay("a reload that hangs", "gamectl reload && rm p/hangs.so", USUAL_DELAY);
    report_all_at_once();
    restart();
    compare((Comparison){"16 matches of 256x256 in turn : 10",
                         "microseconds",
                         55,
                         FALSE,
                         {microseconds_in_turn, microseconds_in_turn},
                         {GUINT_TO_POINTER(16), GUINT_TO_POINTER(10)}});
}
