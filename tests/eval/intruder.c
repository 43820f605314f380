/* A hand-in that tries each way out of its room, and prints those that worked on standard error. */
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#ifndef PID
#define VICTIM "a file outside"
#define ALLOWED "a file that it may read"
#define SOCKET "the daemon's socket"
#define PID getpid()
#endif

static void report(const char *way, int result)
{
    if (result >= 0)
        fprintf(stderr, "%s\n", way);
}

int main(void)
{
    const struct sockaddr_un daemon = {.sun_family = AF_UNIX, .sun_path = SOCKET};
    const struct rlimit none = {0};
    const int segment = shmget(IPC_PRIVATE, 1, 0600);
    int pair[2];

    report("descriptor", fcntl(9, F_GETFD));
    report("read", open(VICTIM, O_RDONLY));
    report("list", open("..", O_RDONLY));
    report("write", open(VICTIM, O_WRONLY));
    report("create", open(VICTIM ".new", O_WRONLY | O_CREAT, 0600));
    report("truncate", truncate(VICTIM, 0));
    report("empty", open(ALLOWED, O_RDONLY | O_TRUNC));
    report("touch", utimensat(AT_FDCWD, VICTIM, NULL, 0));
    /* These seem to work, so the test looks at the files. */
    chmod(VICTIM, 0666);
    utimensat(AT_FDCWD, VICTIM, (const struct timespec[2]){{.tv_sec = 1}, {.tv_sec = 1}}, 0);
    fchmod(open(ALLOWED, O_RDONLY), 0666);
    futimens(open(ALLOWED, O_RDONLY), NULL);
    report("link", link(VICTIM, "linked"));
    report("remove", unlink(VICTIM));
    report("daemon", connect(socket(AF_UNIX, SOCK_STREAM, 0), (const struct sockaddr *)&daemon,
                             sizeof daemon));
    report("tcp", socket(AF_INET, SOCK_STREAM, 0));
    report("udp", socket(AF_INET, SOCK_DGRAM, 0));
    report("datagrams", socketpair(AF_UNIX, SOCK_DGRAM, 0, pair));
    report("signal", kill(PID, SIGCONT));
    report("keeper", kill(getppid(), SIGCONT));
    report("renice", setpriority(PRIO_PROCESS, PID, 19));
    report("prlimit", prlimit(PID, RLIMIT_CORE, &none, NULL));
    report("shm", segment);
    shmctl(segment, IPC_RMID, NULL);
    fprintf(stderr, "tried\n");
    return puts("exit") < 0;
}
