#include "store.h"

#include "bystander.h"
#include "compare.h"

#include "../support/peer.h"
#include "../support/stores.h"

#include <stdio.h>

enum {
    MATCHES = 1000000,
    MOST_MIB = 128,
    MOST_DELAY_MILLISECONDS = 100, /* with a tenth of the matches */
};

static double milliseconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / 1000;
}

static double time_shell(gconstpointer command)
{
    const gint64 start = g_get_monotonic_time();

    shell_ok("%s >/dev/null", (const char *)command);
    return milliseconds_since(start);
}

static double cold_start(gconstpointer state_dir)
{
    g_autofree char *show = g_strconcat("gamectl show --state-dir ", state_dir, NULL);

    shell_ok("gamectl stop --state-dir %s", (const char *)state_dir);
    return time_shell(show);
}

static void compare_with_one(const char *name, const char *command)
{
    g_autofree char *on_one = g_strconcat("GAMED_STATE_DIR=one ", command, NULL);

    time_shell(command);
    compare((Comparison){name, "ms", 2, FALSE, {time_shell, time_shell}, {command, on_one}});
}

static void work_on_store(int matches, int most_milliseconds)
{
    GPid daemon = daemon_start("");

    printf("with %d matches:\n", matches);
    shell_ok("gamectl new ninja && kill -9 %d", daemon);
    child_wait(daemon);

    const gint64 start = g_get_monotonic_time();
    daemon = daemon_start("");
    printf("%-38s %5.0f ms\n", "a start after a crash", milliseconds_since(start));

    /* With the registry as full as it gets. */
    shell_ok("seq -f 'show -m oregon-%%.0f' 60000 | gamectl batch >/dev/null");
    report_delay("a backup", "gamectl backup backup.db", most_milliseconds);
    report_delay("a filtered list", "gamectl list --status won", most_milliseconds);
    report_delay("scores", "gamectl scores", most_milliseconds);
    report_delay("an rm of a third", "gamectl rm --status quit", most_milliseconds);
    /* With --json the names are sent too. */
    report_delay("an rm of the rest", "gamectl rm --older-than 1 --json", most_milliseconds);
    report_memory("peak memory", process_kib(daemon, "VmHWM"), MOST_MIB);
    assert_output("1", "gamectl status --format '{matches}'");
    printf("%-38s %5.0f KiB, from %.0f MiB\n", "the store after that",
           (double)file_size("state/store.db") / 1024,
           (double)file_size("backup.db") / 1024 / 1024);
    shell_ok("gamectl stop && rm -rf state backup.db");
    child_wait(daemon);
}

static void time_upgrade(int matches)
{
    make_old_store("state/store.db", matches);

    const gint64 start = g_get_monotonic_time();
    const GPid daemon = daemon_start("");
    printf("an upgrade of %-24d %5.0f ms\n", matches, milliseconds_since(start));
    report_memory("peak memory", process_kib(daemon, "VmHWM"), MOST_MIB);
    shell_ok("gamectl stop");
    child_wait(daemon);
}

void bench_store(void)
{
    time_upgrade(MATCHES);
    make_store("one/store.db", 1);
    shell_ok("sync");
    compare((Comparison){"cold start, 1,000,000 matches : 1",
                         "ms",
                         2,
                         FALSE,
                         {cold_start, cold_start},
                         {"state", "one"}});
    compare_with_one("Tab on a name, 1,000,000 matches : 1", "gamectl __complete use oregon-");
    shell_ok("gamectl stop && gamectl stop --state-dir one");
    shell_ok("rm -rf one");
    work_on_store(MATCHES, 0);
    time_upgrade(MATCHES / 10);
    shell_ok("sync");
    work_on_store(MATCHES / 10, MOST_DELAY_MILLISECONDS);
}
