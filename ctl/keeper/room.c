#include "room.h"

#include "contract.h"
#include "filter.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/securebits.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    NOBODY = 65534,
    MIB_SHIFT = 20,
};

/* These are newer than the kernel headers of some systems that have them. */
enum {
    ACCESS_REFER = 1 << 13,
    ACCESS_TRUNCATE = 1 << 14,
    SCOPE_SIGNAL = 1 << 1,
};

typedef struct {
    guint64 handled_access_fs;
    guint64 handled_access_net;
    guint64 scoped;
} RulesetAttributes;

/* No limit on processes binds root, so root becomes nobody. It keeps the one capability that lets
 * it reach an interpreter in root's home, and Landlock binds that capability too. */
void room_drop_rights(void)
{
    const gboolean was_root = getuid() == 0 &&
                              prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP) == 0 &&
                              setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {0};

    syscall(SYS_capget, &header, sets);

    const guint32 kept = was_root ? sets[0].permitted & CAP_TO_MASK(CAP_DAC_OVERRIDE) : 0;
    sets[0] = (struct __user_cap_data_struct){kept, kept, kept};
    sets[1] = (struct __user_cap_data_struct){0};
    if (syscall(SYS_capset, &header, sets) != 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        (kept && prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0) != 0))
        err(EXIT_FAILURE, "cannot give up its rights");
}

/* A path that is not there, or that the user may not reach, needs no rule. */
static void allow(int ruleset, const char *path, guint64 access)
{
    const struct landlock_path_beneath_attr rule = {
        .allowed_access =
            g_file_test(path, G_FILE_TEST_IS_DIR) ? access : access & ~LANDLOCK_ACCESS_FS_READ_DIR,
        .parent_fd = open(path, O_PATH | O_CLOEXEC),
    };

    if (rule.parent_fd < 0 && (errno == ENOENT || errno == EACCES))
        return;
    if (syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
        err(EXIT_FAILURE, "cannot allow %s", path);
    close(rule.parent_fd);
}

static void restrict_files(const Room *room, long abi)
{
    const guint64 reading =
        LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE;
    const RulesetAttributes attributes = {
        .handled_access_fs = (ACCESS_REFER - 1) | (abi >= ABI_WITH_REFER ? ACCESS_REFER : 0) |
                             (abi >= ABI_WITH_TRUNCATE ? ACCESS_TRUNCATE : 0),
        .scoped = abi >= ABI_WITH_SIGNALS ? SCOPE_SIGNAL : 0,
    };
    const int ruleset =
        (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);

    if (ruleset < 0)
        err(EXIT_FAILURE, "cannot use Landlock");
    allow(ruleset, room->folder, attributes.handled_access_fs);
    allow(ruleset, "/dev/null", reading | LANDLOCK_ACCESS_FS_WRITE_FILE);
    allow(ruleset, "/proc/self", reading);
    for (char *const *path = room->readable; *path; path++)
        allow(ruleset, *path, reading);
    if (syscall(SYS_landlock_restrict_self, ruleset, 0) != 0)
        err(EXIT_FAILURE, "cannot use Landlock");
}

/* Java and numerical libraries size themselves by the machine, and would not fit on a large one. */
static void set_environment(const Room *room)
{
    g_autofree char *java = g_strdup_printf("-Xms8m -Xmx%um -XX:ActiveProcessorCount=2 "
                                            "-XX:-UsePerfData -Djava.io.tmpdir=. -Duser.home=.",
                                            (guint)room->memory / 4 * 3);

    clearenv();
    g_setenv("PATH", room->path, TRUE);
    g_setenv("HOME", room->folder, TRUE);
    g_setenv("TMPDIR", room->folder, TRUE);
    g_setenv("LANG", "C.UTF-8", TRUE);
    g_setenv("JAVA_TOOL_OPTIONS", java, TRUE);
    g_setenv("OMP_NUM_THREADS", "1", TRUE);
}

/* If the machine runs out of memory, the kernel is to end a hand-in before anything else. */
static void volunteer_for_oom_kill(void)
{
    g_file_set_contents_full("/proc/self/oom_score_adj", "1000", -1, G_FILE_SET_CONTENTS_NONE, 0,
                             NULL);
}

static void lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;

    getrlimit(resource, &limit);
    setrlimit(resource, &(struct rlimit){MIN(limit.rlim_cur, most), MIN(limit.rlim_max, most)});
}

/* RLIMIT_AS would also count address space that is only reserved, and Java would not start. */
void room_enter(const Room *room)
{
    const long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);

    if (abi < 1)
        errx(EXIT_FAILURE, "this kernel has no Landlock");
    if (chdir(room->folder) != 0 || syscall(SYS_close_range, KEEPER_LIFELINE + 1, ~0U, 0) != 0)
        err(EXIT_FAILURE, "cannot enter %s", room->folder);
    set_environment(room);
    volunteer_for_oom_kill();
    restrict_files(room, abi);
    filter_system_calls(abi, room->memory << MIB_SHIFT);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_FSIZE, (rlim_t)ROOM_FILE_MIB << MIB_SHIFT);
    lower_limit(RLIMIT_NPROC, room->processes);
    lower_limit(RLIMIT_STACK, room->memory << MIB_SHIFT);
    lower_limit(RLIMIT_DATA, room->memory << MIB_SHIFT);
}
