#include "filter.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/sockios.h>
#include <seccomp.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    FIRST_UNREVIEWED = SYS_landlock_restrict_self + 6, /* fchmodat2, of Linux 6.6 */
    UNREVIEWED = 60,
    SOCKET_TYPE_MASK = 0xf,
};

/* Comparisons of an argument. The kernel ignores the upper half of an int, so IS() does too. */
#define HAS(argument, mask, value) SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value)
#define IS(argument, value) HAS(argument, G_MAXUINT32, value)
#define IS_NULL(argument) SCMP_CMP(argument, SCMP_CMP_EQ, 0, 0)
#define IS_NOT(argument, value) SCMP_CMP(argument, SCMP_CMP_NE, value, 0)

static void check(int result)
{
    if (result != 0)
        errx(EXIT_FAILURE, "cannot use seccomp: %s", g_strerror(-result));
}

/* Has the calls return `error`, or do nothing if that is 0. `names` has spaces between them. */
static void answer(scmp_filter_ctx filter, int error, const char *names, guint n_conditions,
                   const struct scmp_arg_cmp *conditions)
{
    g_auto(GStrv) calls = g_strsplit(names, " ", -1);

    for (char **call = calls; *call; call++)
        check(seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error),
                                     seccomp_syscall_resolve_name(*call), n_conditions,
                                     conditions));
}

static void deny(scmp_filter_ctx filter, const char *names)
{
    answer(filter, EPERM, names, 0, NULL);
}

static void deny_if(scmp_filter_ctx filter, const char *names, struct scmp_arg_cmp condition)
{
    answer(filter, EPERM, names, 1, &condition);
}

/* A pair of stream sockets can reach nobody else, and interpreters use one as a pipe. */
static void deny_sockets(scmp_filter_ctx filter)
{
    deny(filter, "socket bind connect io_uring_setup");
    deny_if(filter, "socketpair", IS_NOT(0, AF_UNIX));
    deny_if(filter, "socketpair", HAS(1, SOCKET_TYPE_MASK, SOCK_DGRAM));
    deny_if(filter, "socketpair", HAS(1, SOCKET_TYPE_MASK, SOCK_RAW));
}

/* The filter cannot tell whose file it is. New modes and times are ignored rather than refused, so
 * that tar, `cp -p` and Python's shutil work in the room. Setting a path's time to now has to fail,
 * or Python would take the file for one that exists. */
static void deny_changes_to_files(scmp_filter_ctx filter, long abi)
{
    const struct scmp_arg_cmp is_path_and_now[] = {IS_NOT(1, 0), IS_NULL(2)};

    deny(filter, "utime utimes futimesat chown fchown lchown fchownat chown32 fchown32 lchown32");
    answer(filter, 0, "chmod fchmod fchmodat", 0, NULL);
    answer(filter, EPERM, "utimensat utimensat_time64", G_N_ELEMENTS(is_path_and_now),
           is_path_and_now);
    answer(filter, 0, "utimensat utimensat_time64", 1, &IS_NULL(1));
    answer(filter, 0, "utimensat utimensat_time64", 1, &IS_NOT(2, 0));
    answer(filter, ENOTSUP, "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr", 0,
           NULL);
    deny_if(filter, "ioctl", IS(1, (guint32)FS_IOC_SETFLAGS));
    deny_if(filter, "ioctl", IS(1, (guint32)FS_IOC_FSSETXATTR));
    if (abi >= ABI_WITH_TRUNCATE)
        return;
    deny(filter, "truncate truncate64");
    answer(filter, ENOSYS, "openat2", 0, NULL);
    for (guint mode = O_RDONLY; mode <= (O_WRONLY | O_RDWR); mode += O_WRONLY | O_RDWR) {
        deny_if(filter, "open", HAS(1, O_WRONLY | O_RDWR | O_TRUNC, mode | O_TRUNC));
        deny_if(filter, "openat", HAS(2, O_WRONLY | O_RDWR | O_TRUNC, mode | O_TRUNC));
    }
}

static void deny_touching_processes(scmp_filter_ctx filter, long abi)
{
    deny(filter, "shmget shmat shmctl semget semop semtimedop semtimedop_time64 semctl msgget "
                 "msgsnd msgrcv msgctl mq_open mq_unlink add_key request_key keyctl ioprio_set "
                 "inotify_add_watch fanotify_init syslog unshare setns");
    deny_if(filter, "prlimit64 sched_setaffinity sched_setattr sched_setparam sched_setscheduler",
            IS_NOT(0, 0));
    deny_if(filter, "setpriority", IS_NOT(0, PRIO_PROCESS));
    deny_if(filter, "setpriority", IS_NOT(1, 0));
    if (abi >= ABI_WITH_SIGNALS)
        return;
    deny(filter, "pidfd_send_signal");
    deny_if(filter, "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", IS_NOT(0, getpid()));
    deny_if(filter, "fcntl fcntl64", IS(1, F_SETOWN));
    deny_if(filter, "fcntl fcntl64", IS(1, F_SETOWN_EX));
    deny_if(filter, "ioctl", IS(1, FIOSETOWN));
    deny_if(filter, "ioctl", IS(1, SIOCSPGRP));
}

void filter_system_calls(long landlock_abi, guint64 memory)
{
    const struct scmp_arg_cmp is_large_and_shared[] = {SCMP_CMP(1, SCMP_CMP_GT, memory, 0),
                                                       HAS(3, MAP_SHARED, MAP_SHARED)};
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

    deny_sockets(filter);
    deny_changes_to_files(filter, landlock_abi);
    deny_touching_processes(filter, landlock_abi);
    /* RLIMIT_DATA does not count shared memory. */
    answer(filter, ENOMEM, "mmap mmap2", G_N_ELEMENTS(is_large_and_shared), is_large_and_shared);
    /* Newer calls may do any of the above, and programs do without them on older kernels. */
    for (int call = FIRST_UNREVIEWED; call < FIRST_UNREVIEWED + UNREVIEWED; call++)
        check(seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0));
    check(seccomp_load(filter));
    seccomp_release(filter);
}
