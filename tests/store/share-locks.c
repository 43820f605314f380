/* Preloaded, it makes flock() on a file what it is on NFS and SMB: a lock on all of the file's
 * bytes, which gets in the way of SQLite's. */
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int flock(int fd, int operation)
{
    struct flock lock = {.l_type = operation & LOCK_EX ? F_WRLCK : F_RDLCK};
    struct stat file;

    if (fstat(fd, &file) == 0 && S_ISDIR(file.st_mode))
        return (int)syscall(SYS_flock, fd, operation);
    if (operation & LOCK_UN)
        lock.l_type = F_UNLCK;
    return fcntl(fd, operation & LOCK_NB ? F_OFD_SETLK : F_OFD_SETLKW, &lock);
}
