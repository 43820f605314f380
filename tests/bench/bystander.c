#include "bystander.h"

#include "compare.h"

#include "../support/peer.h"

#include <stdio.h>

enum {
    WEIGH_MILLISECONDS = 20,
};

struct Bystander {
    Peer *peer;
    GPid daemon;
    gint is_finished; /* atomic */
    GThread *mover;
    GThread *weigher;
    gint64 start;
    gint64 worst_delay;
    gint64 peak_kib;
};

static gpointer keep_moving(gpointer data)
{
    Bystander *bystander = data;

    for (guint moves = 0; !g_atomic_int_get(&bystander->is_finished); moves++) {
        const gint64 asked = g_get_monotonic_time();

        peer_request(bystander->peer, "move", "{'match':'bystander','move':'%s'}",
                     moves % 2 ? "right" : "left");
        assert_contains(peer_read_line(bystander->peer), "\"result\"");
        bystander->worst_delay = MAX(bystander->worst_delay, g_get_monotonic_time() - asked);
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
    return NULL;
}

/* 0 for a worker that has just ended. */
static gint64 resident_kib(const char *pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%s/status", pid);
    g_autofree char *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, "VmRSS:") : NULL;

    return line ? g_ascii_strtoll(line + strlen("VmRSS:"), NULL, 10) : 0;
}

static gpointer keep_weighing(gpointer data)
{
    Bystander *bystander = data;
    g_autofree char *path =
        g_strdup_printf("/proc/%d/task/%d/children", bystander->daemon, bystander->daemon);

    while (!g_atomic_int_get(&bystander->is_finished)) {
        g_autofree char *children = read_file(path);
        g_auto(GStrv) workers = g_strsplit(g_strstrip(children), " ", -1);
        gint64 total = process_kib(bystander->daemon, "VmRSS");

        for (char **worker = workers; *worker; worker++)
            total += resident_kib(*worker);
        bystander->peak_kib = MAX(bystander->peak_kib, total);
        g_usleep(WEIGH_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
    }
    return NULL;
}

Bystander *bystander_start(void)
{
    Bystander *bystander = g_new0(Bystander, 1);

    bystander->peer = peer_new();

    g_autoptr(json_t) status = peer_call(bystander->peer, "status", "{}");
    peer_do(bystander->peer, "new", "{'game':'oregon','name':'bystander'}");
    bystander->daemon = (GPid)jsontext_get_integer(status, "pid");
    bystander->start = g_get_monotonic_time();
    bystander->mover = g_thread_new("mover", keep_moving, bystander);
    bystander->weigher = g_thread_new("weigher", keep_weighing, bystander);
    return bystander;
}

void bystander_finish(Bystander *bystander, const char *name, int most_milliseconds, int most_mib)
{
    const double seconds = (double)(g_get_monotonic_time() - bystander->start) / G_USEC_PER_SEC;

    g_atomic_int_set(&bystander->is_finished, TRUE);
    g_thread_join(bystander->mover);
    g_thread_join(bystander->weigher);

    const double worst = (double)bystander->worst_delay / 1000;
    printf("delay: %-31s %5.1f ms", name, worst);
    if (most_milliseconds > 0)
        printf("           <= %-4d %-6s", most_milliseconds,
               verdict(worst, most_milliseconds, FALSE));
    printf("  in %.2f s\n", seconds);
    if (most_mib > 0)
        report_memory("  its memory, with the workers", bystander->peak_kib, most_mib);
    fflush(stdout);
    peer_do(bystander->peer, "rm", "{'matches':['bystander']}");
    peer_free(bystander->peer);
    g_free(bystander);
}

void report_delay(const char *name, const char *command, int most_milliseconds)
{
    Bystander *bystander = bystander_start();

    g_assert_cmpint(child_wait(child_start(command, NULL, NULL)), ==, 0);
    bystander_finish(bystander, name, most_milliseconds, 0);
}

void report_memory(const char *name, gint64 kibibytes, int most_mib)
{
    const double peak = (double)kibibytes / 1024;

    printf("%-38s %5.1f MiB          <= %-4d %s\n", name, peak, most_mib,
           verdict(peak, most_mib, FALSE));
}
