/* Preloaded, it makes Landlock's version seem no higher than LANDLOCK_ABI, where 0 means none. */
#include <dlfcn.h>
#include <errno.h>
#include <linux/landlock.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/syscall.h>

long syscall(long number, ...)
{
    long (*const real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
    const char *wanted = getenv("LANDLOCK_ABI");
    long words[6];
    va_list arguments;

    va_start(arguments, number);
    for (int i = 0; i < 6; i++)
        words[i] = va_arg(arguments, long);
    va_end(arguments);

    const long result = real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
    if (!wanted || number != SYS_landlock_create_ruleset ||
        (int)words[2] != LANDLOCK_CREATE_RULESET_VERSION)
        return result;

    const long abi = strtol(wanted, NULL, 10);
    if (abi > 0)
        return result < abi ? result : abi;
    errno = ENOSYS;
    return -1;
}
