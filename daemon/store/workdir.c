#include "workdir.h"

#include "common/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TRIES_IN_A_SECOND = 50,
};

static Workdir *volatile current;

static void delete_all(const Workdir *workdir)
{
    static const char *const names[] = {"copy", "copy-wal", "copy-wal-old", "saved", "alone"};

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        unlinkat(workdir->fd, names[i], 0);
    rmdir(workdir->path);
}

static void delete_all_and_end(int number)
{
    if (current)
        delete_all(current);
    raise(number);
}

/* A signal that is ignored, as under nohup, stays ignored. */
static void catch_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    const struct sigaction action = {.sa_handler = delete_all_and_end, .sa_flags = SA_RESETHAND};
    struct sigaction old;

    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

/* Returns -1 with no error if another command has it. The lock is the directory's, since on NFS
 * and SMB one on a file would get in SQLite's way. An earlier release left a file of the name. */
static Fd try_to_take(const char *path, const char *beside, GError **error)
{
    struct stat opened;
    struct stat named;

    unlink(path);

    const gboolean is_new = mkdir(path, 0700) == 0;
    if (!is_new && errno != EEXIST) {
        files_fail(error, "write", beside);
        return -1;
    }

    g_auto(Fd) fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0 ? errno != ENOENT
               : fstat(fd, &opened) != 0 || (!is_new && opened.st_uid != geteuid())) {
        failure_set(error, FAILURE_STORAGE, "%s is in the way", path);
        return -1;
    }
    if (fd < 0 || (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        stat(path, &named) != 0 || named.st_ino != opened.st_ino)
        return -1;
    return g_steal_fd(&fd);
}

Workdir *workdir_open(const char *beside, const char *suffix, void (*on_wait)(void), GError **error)
{
    g_autofree char *here = g_path_is_absolute(beside) ? g_strdup("") : g_get_current_dir();
    g_autofree char *path = g_strconcat(here, *here ? "/" : "", beside, suffix, NULL);
    Fd fd = -1;

    catch_signals();
    for (guint tries = 1; (fd = try_to_take(path, beside, error)) < 0; tries++) {
        if (*error)
            return NULL;
        if (tries == TRIES_IN_A_SECOND)
            on_wait();
        g_usleep(G_USEC_PER_SEC / TRIES_IN_A_SECOND);
    }

    Workdir *workdir = g_new(Workdir, 1);
    *workdir = (Workdir){
        .path = g_strdup(path),
        .fd = fd,
        .copy = g_build_filename(path, "copy", NULL),
        .saved = g_build_filename(path, "saved", NULL),
        .alone = g_build_filename(path, "alone", NULL),
    };
    current = workdir;
    return workdir;
}

void workdir_close(Workdir *workdir)
{
    delete_all(workdir);
    current = NULL;
    close(workdir->fd);
    g_free(workdir->path);
    g_free(workdir->copy);
    g_free(workdir->saved);
    g_free(workdir->alone);
    g_free(workdir);
}
