/* The crash test for work on the store. Each piece of work is run again and again, and killed one
 * step later each time, where a step is a system call that changes a file. */
#include "../support/smalldisk.h"
#include "../support/stores.h"

#include <signal.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MATCHES = 3300,
    /* Of the writes since a call of another kind, the first few are steps, and then each nth. */
    FIRST_WRITES = 2,
    WRITES_IN_A_STEP = 150,
};

static gboolean is_step(guint64 call, int *writes)
{
    static const long changes[] = {
#ifdef SYS_rename
        SYS_rename,    SYS_link,      SYS_unlink,   SYS_symlink,   SYS_renameat,
#endif
        SYS_renameat2, SYS_linkat,    SYS_unlinkat, SYS_symlinkat, SYS_ftruncate,
        SYS_fsync,     SYS_fdatasync, SYS_sendfile,
    };

    if (call == SYS_pwrite64)
        return ++*writes <= FIRST_WRITES || *writes % WRITES_IN_A_STEP == 0;
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        if (call == (guint64)changes[i]) {
            *writes = 0;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean start_tracing(GPid pid)
{
    if (ptrace(PTRACE_SEIZE, pid, NULL, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL) == 0)
        return ptrace(PTRACE_INTERRUPT, pid, NULL, NULL) == 0 && waitpid(pid, NULL, 0) == pid;
    kill(pid, SIGKILL);
    g_test_skip("needs ptrace");
    return FALSE;
}

/* Returns whether it was killed, rather than came to its end. */
static gboolean kill_before_step(GPid pid, int step)
{
    struct __ptrace_syscall_info call;
    int writes = 0;
    int status = 0;

    for (long pending = 0; step >= 0;) {
        ptrace(PTRACE_SYSCALL, pid, NULL, pending);
        g_assert_cmpint(waitpid(pid, &status, 0), ==, pid);
        if (!WIFSTOPPED(status)) {
            g_assert_cmpint(status, ==, 0);
            return FALSE;
        }
        pending = WSTOPSIG(status) == SIGTERM ? SIGTERM : 0;
        if (ptrace(PTRACE_GET_SYSCALL_INFO, pid, sizeof call, &call) > 0 &&
            call.op == PTRACE_SYSCALL_INFO_ENTRY && is_step(call.entry.nr, &writes))
            step--;
    }
    kill(pid, SIGKILL);
    child_wait(pid);
    return TRUE;
}

/* LeakSanitizer cannot run in a process that is traced. */
#define TRACEABLE "export ASAN_OPTIONS=\"$ASAN_OPTIONS:detect_leaks=0\""

static gboolean kill_maintenance(const char *arguments, int step)
{
    g_autofree char *command =
        g_strconcat(TRACEABLE "; read -r _; exec gamed --maintenance ", arguments, NULL);
    int input = -1;
    const GPid pid = child_start(command, &input, NULL);
    const gboolean is_traced = start_tracing(pid);

    close(input);
    return is_traced && kill_before_step(pid, step);
}

/* The count of matches in a sound store, on which `list` and `status` agree. */
static int count_matches(void)
{
    g_autofree char *counts =
        shell_output("gamectl list -q | wc -l; gamectl status --format '{matches}'; gamectl stop; "
                     "gamectl repair --format '{saved} {kept}'");
    const int count = (int)g_ascii_strtoll(counts, NULL, 10);
    g_autofree char *expected = g_strdup_printf("%d\n%d\n%d -", count, count, count);

    g_assert_cmpstr(counts, ==, expected);
    return count;
}

/* The count of matches must be the one or the other. */
typedef struct {
    int before;
    int after;
    int befores;
    int afters;
} Outcomes;

static void note_outcome(Outcomes *outcomes, int count)
{
    if (count != outcomes->after)
        g_assert_cmpint(count, ==, outcomes->before);
    ++*(count == outcomes->after ? &outcomes->afters : &outcomes->befores);
}

static void assert_both_seen(const Outcomes *outcomes)
{
    g_test_message("%d kills left the old, and %d the new", outcomes->befores, outcomes->afters);
    if (g_test_failed())
        return;
    g_assert_cmpint(outcomes->befores, >, 0);
    g_assert_cmpint(outcomes->afters, >, 0);
}

/* Leaves in `crashed` a store of MATCHES + 1, whose last is only in the log. */
static void make_crashed_store(void)
{
    make_store("state/store.db", MATCHES);

    const GPid daemon = daemon_start("");
    shell_ok("gamectl new ninja -q && kill -9 %d", daemon);
    child_wait(daemon);
    shell_ok("mkdir crashed && cp state/store.db* crashed");
}

static void test_backup(void)
{
    Outcomes outcomes = {.before = 4, .after = MATCHES + 1};

    make_crashed_store();
    for (int step = 0, was_killed = TRUE; was_killed; step++) {
        shell_ok("cat \"$SRC/tests/frozen/store-1.db\" >backup.db");
        was_killed = kill_maintenance("backup --maintenance-file backup.db", step);
        note_outcome(&outcomes, (int)store_sql("backup.db", "SELECT count(*) FROM matches"));
    }
    assert_both_seen(&outcomes);
    assert_output("backup.db", "gamectl backup backup.db && ls backup*");
    g_assert_cmpint(count_matches(), ==, MATCHES + 1);
}

static void check_restore(int before)
{
    Outcomes outcomes = {.before = before, .after = 300};

    make_store("backup.db", outcomes.after);
    for (int step = 0, was_killed = TRUE; was_killed; step++) {
        shell_ok("rm -rf state && cp -r crashed state");
        was_killed = kill_maintenance("restore --maintenance-file backup.db", step);

        const int count = count_matches();
        note_outcome(&outcomes, count);
        if (count == outcomes.after) {
            shell_ok("gamectl restore state/replaced-*.db");
            g_assert_cmpint(count_matches(), ==, before);
        }
    }
    assert_both_seen(&outcomes);
}

static void test_restore(void)
{
    make_crashed_store();
    check_restore(MATCHES + 1);
}

static void test_restore_over_the_first_release(void)
{
    shell_ok("mkdir crashed && for end in db db-wal; do "
             "cat \"$SRC/tests/frozen/crashed-1.$end\" >crashed/store.$end; done");
    check_restore(4);
}

static void test_repair(void)
{
    Outcomes outcomes = {.before = 0, .after = MATCHES + 1};

    make_crashed_store();
    wipe_page("crashed/store.db", 4);
    for (int step = 0, was_killed = TRUE; was_killed; step++) {
        shell_ok("rm -rf state && cp -r crashed state");
        was_killed = kill_maintenance("repair", step);
        shell(NULL, "gamectl start; gamectl stop");

        const gboolean is_as_it_was = shell(NULL, "cmp state/store.db crashed/store.db") == 0;
        shell_ok("%s", is_as_it_was ? "cmp state/store.db-wal crashed/store.db-wal"
                                    : "cmp state/damaged-*.db crashed/store.db");
        /* Page 4 has the chunks of two matches. */
        note_outcome(&outcomes, is_as_it_was ? 0 : count_matches() + 2);
    }
    assert_both_seen(&outcomes);
}

/* The version that a copy of the files shows is the old or the new, and so are all the matches. */
static void test_upgrade(void)
{
    Outcomes outcomes = {.before = 1, .after = 2};

    make_old_store("crashed/store.db", MATCHES);
    for (int step = 0, was_killed = TRUE; was_killed; step++) {
        shell_ok("rm -rf state look && cp -r crashed state && touch state/store.db-wal");
        was_killed = kill_maintenance("checkpoint", step);
        shell_ok("cp -r state look");

        const gint64 version = store_sql("look/store.db", "PRAGMA user_version");
        note_outcome(&outcomes, (int)version);
        if (version == outcomes.after)
            g_assert_cmpint(store_sql("look/store.db", "SELECT count(row_sum) FROM matches"), ==,
                            MATCHES);
        g_assert_cmpint(count_matches(), ==, MATCHES);
    }
    assert_both_seen(&outcomes);
}

static void check_rm(const char *arguments, int left, gboolean is_full)
{
    Outcomes outcomes = {.before = MATCHES + 1, .after = left};
    g_autofree char *command =
        g_strdup_printf("gamectl --no-start rm %s && : >answered; gamectl --no-start status && "
                        "kill \"$(gamectl status --format '{pid}')\"",
                        arguments);

    make_crashed_store();
    for (int step = 0, was_killed = TRUE; was_killed; step++) {
        shell_ok("rm -f answered state/* state/.gamed-reserve && cp crashed/* state");

        const GPid daemon = daemon_start(TRACEABLE);
        if (is_full)
            small_disk_fill();
        if (!start_tracing(daemon))
            return;

        const GPid client = child_start(command, NULL, NULL);
        was_killed = kill_before_step(daemon, step);
        child_wait(client);
        shell_ok("rm -f state/filler");

        const int count = count_matches();
        note_outcome(&outcomes, count);
        if (access("answered", F_OK) == 0)
            g_assert_cmpint(count, ==, left);
        assert_output("store.db", "ls state elsewhere 2>/dev/null | grep store");
    }
    assert_both_seen(&outcomes);
}

static void test_great_rm(void)
{
    check_rm("--status playing", MATCHES / 3, FALSE);
}

static void test_small_rm(void)
{
    check_rm("$(seq -f oregon-%g 2 2 60)", MATCHES + 1 - 30, FALSE);
}

static void test_rm_on_a_full_disk(void)
{
    check_rm("--status playing", MATCHES / 3, TRUE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_slow_test("/kills/backup", test_backup);
    sandbox_add_slow_test("/kills/restore", test_restore);
    sandbox_add_slow_test("/kills/restore-over-the-first-release",
                          test_restore_over_the_first_release);
    sandbox_add_slow_test("/kills/repair", test_repair);
    sandbox_add_slow_test("/kills/upgrade", test_upgrade);
    sandbox_add_slow_test("/kills/small-rm", test_small_rm);
    sandbox_add_slow_test("/kills/great-rm", test_great_rm);
    small_disk_add_slow_test("/kills/rm-on-a-full-disk", test_rm_on_a_full_disk);
    return g_test_run();
}
