/* Preloaded, it lets a test play the disk. Before each sync, the script that ON_SYNC names is run
 * with a path to the file, and its failure is a full quota. Writes under the folder LOSE_WRITES
 * seem to succeed, as on a share that reports its quota late, but zeros land past the start. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    KEPT_BYTES = 2048,
};

static int sync_after_script(int fd)
{
    char command[PATH_MAX];

    snprintf(command, sizeof command, "LD_PRELOAD= sh \"$ON_SYNC\" /proc/%d/fd/%d", getpid(), fd);
    if (getenv("ON_SYNC") && system(command) != 0) {
        errno = EDQUOT;
        return -1;
    }
    return (int)syscall(SYS_fsync, fd);
}

static ssize_t lose_writes(int fd, ssize_t written)
{
    const char *folder = getenv("LOSE_WRITES");
    char link[PATH_MAX];
    char path[PATH_MAX] = "";

    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (folder && readlink(link, path, sizeof path - 1) > 0 && strstr(path, folder) == path)
        fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, KEPT_BYTES, INT_MAX);
    return written;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int fsync(int fd)
{
    return sync_after_script(fd);
}

int fdatasync(int fd)
{
    return sync_after_script(fd);
}

ssize_t pwrite64(int fd, const void *bytes, size_t length, off64_t offset)
{
    return lose_writes(fd, pwritev(fd, &(struct iovec){(void *)bytes, length}, 1, offset));
}

ssize_t sendfile(int to, int from, off_t *offset, size_t length)
{
    return lose_writes(to, syscall(SYS_sendfile, to, from, offset, length));
}

/* With musl it is another name of the one above. */
#ifndef sendfile64
ssize_t sendfile64(int to, int from, off64_t *offset, size_t length)
{
    return sendfile(to, from, (off_t *)offset, length);
}
#endif
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
