#include "smalldisk.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <unistd.h>

static void write_setting(const char *path, const char *text)
{
    const int fd = open(path, O_WRONLY | O_CLOEXEC);

    g_assert_cmpint(write(fd, text, strlen(text)), ==, strlen(text));
    close(fd);
}

static void run_on_small_disk(void (*test)(void))
{
    g_autofree char *users = g_strdup_printf("0 %d 1", (int)geteuid());
    g_autofree char *groups = g_strdup_printf("0 %d 1", (int)getegid());

    /* Newer GLibs make a test's subprocess undumpable, which gives its /proc files to root. */
    g_assert_no_errno(prctl(PR_SET_DUMPABLE, 1));
    g_assert_no_errno(unshare(CLONE_NEWUSER | CLONE_NEWNS));
    write_setting("/proc/self/setgroups", "deny");
    write_setting("/proc/self/uid_map", users);
    write_setting("/proc/self/gid_map", groups);
    sandbox_enter();
    shell_ok("mkdir state elsewhere");

    g_autofree char *elsewhere = g_canonicalize_filename("elsewhere", NULL);
    g_setenv("TMPDIR", elsewhere, TRUE);
    g_assert_no_errno(mount("none", "state", "tmpfs", 0, "size=4m,mode=700"));
    test();
    shell_ok("gamectl stop");
    g_assert_no_errno(umount2("state", MNT_DETACH));
    sandbox_leave();
}

static void run_in_a_process(gconstpointer test)
{
    if (g_test_subprocess()) {
        run_on_small_disk((void (*)(void))test);
    } else if (shell(NULL, "unshare -rm mount -t tmpfs none /tmp") != 0) {
        g_test_skip("needs user namespaces");
    } else {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
    }
}

void small_disk_add_test(const char *name, void (*test)(void))
{
    g_test_add_data_func(name, (gconstpointer)test, run_in_a_process);
}

static void run_if_slow(gconstpointer test)
{
    if (g_test_subprocess() || !skip_as_slow())
        run_in_a_process(test);
}

void small_disk_add_slow_test(const char *name, void (*test)(void))
{
    g_test_add_data_func(name, (gconstpointer)test, run_if_slow);
}

void small_disk_fill(void)
{
    shell(NULL, "cat /dev/zero >>state/filler");
    g_assert_cmpint(shell(NULL, "echo >state/probe"), !=, 0);
    unlink("state/probe");
}
