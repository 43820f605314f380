#include "partial.h"

#include "common/failure.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static Partial *volatile latest;

/* Once it is renamed, the name may be another command's. */
static void delete_file(const Partial *partial)
{
    if (disk_is_at(partial->fd, partial->path))
        unlink(partial->path);
}

static void delete_all_and_end(int number)
{
    for (const Partial *partial = latest; partial; partial = partial->earlier)
        delete_file(partial);
    raise(number);
}

/* One that is ignored, as under nohup, stays so. */
static void catch_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    const struct sigaction action = {.sa_handler = delete_all_and_end, .sa_flags = SA_RESETHAND};
    struct sigaction old;

    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

gboolean partial_open(Partial *partial, const char *beside, const char *suffix, GError **error)
{
    g_autofree char *path = g_strconcat(beside, suffix, NULL);
    struct stat file;

    catch_signals();
    do {
        disk_close(partial->fd);
        partial->fd = disk_open(path, O_RDWR | O_CREAT | O_NOFOLLOW);
        if (partial->fd < 0)
            return disk_fail(error, "write", beside);
        flock(partial->fd, LOCK_EX);
    } while (!disk_is_at(partial->fd, path));
    if (fstat(partial->fd, &file) != 0 || file.st_nlink != 1 ||
        (file.st_size > 0 && file.st_uid != geteuid()))
        return fail(error, FAILURE_STORAGE, "%s is in the way", path);
    partial->path = g_steal_pointer(&path);
    partial->earlier = latest;
    latest = partial;
    fchmod(partial->fd, 0600);
    return ftruncate(partial->fd, 0) == 0 || disk_fail(error, "write", partial->path);
}

void partial_clear(Partial *partial)
{
    if (partial->path) {
        delete_file(partial);
        latest = partial->earlier;
    }
    disk_close(partial->fd);
    g_free(partial->path);
}
