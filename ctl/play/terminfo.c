/* Opens libtinfo only when `play` needs it: linked in, it would slow the start of every command. */
#include "terminfo.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

/* As in <term.h>. All are NULL unless the library is there and knows the terminal. */
typedef struct {
    char *(*tigetstr)(const char *name);
    char *(*tiparm)(const char *capability, ...);
    const char *const *strnames;
} Library;

static Library library;

static const struct {
    const char *name;
    const char *value;
} ansi[] = {
    {"smcup", "\033[?1049h"}, {"rmcup", "\033[?1049l"}, {"rmam", "\033[?7l"}, {"smam", "\033[?7h"},
    {"civis", "\033[?25l"},   {"cnorm", "\033[?25h"},   {"el", "\033[K"},     {"sgr0", "\033[0m"},
};

gboolean terminfo_load(void)
{
    static const char *const files[] = {"libtinfo.so.6", "libncursesw.so.6"};
    int (*setupterm)(const char *name, int fd, int *cause) = NULL;
    void *handle = NULL;
    int cause = 0;

    for (gsize i = 0; !handle && i < G_N_ELEMENTS(files); i++)
        handle = dlopen(files[i], RTLD_LAZY);
    if (!handle)
        return TRUE;

    const Library found = {.tigetstr = dlsym(handle, "tigetstr"),
                           .tiparm = dlsym(handle, "tiparm"),
                           .strnames = dlsym(handle, "strnames")};
    setupterm = dlsym(handle, "setupterm");
    if (!setupterm || !found.tigetstr || !found.tiparm)
        return TRUE;
    if (setupterm(NULL, STDOUT_FILENO, &cause) != 0)
        return cause != 1; /* which means a printing terminal */
    library = found;
    return terminfo_string("cup") && terminfo_string("el");
}

const char *terminfo_string(const char *name)
{
    if (library.tigetstr) {
        const char *value = library.tigetstr(name);

        return value == (const char *)-1 ? NULL : value;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(ansi); i++)
        if (g_str_equal(ansi[i].name, name))
            return ansi[i].value;
    return NULL;
}

const char *const *terminfo_names(void)
{
    static const char *const none[] = {NULL};

    return library.strnames ? library.strnames : none;
}

/* A delay, written $<5>, is for a serial line with no flow control. */
static void append_without_delays(GString *out, const char *capability)
{
    for (const char *rest = capability; rest && *rest; rest++) {
        if (g_str_has_prefix(rest, "$<") && strchr(rest, '>'))
            rest = strchr(rest, '>');
        else
            g_string_append_c(out, *rest);
    }
}

void terminfo_append(GString *out, const char *name)
{
    append_without_delays(out, terminfo_string(name));
}

void terminfo_append_move(GString *out, int row, int column)
{
    if (library.tiparm)
        append_without_delays(out, library.tiparm(terminfo_string("cup"), row, column));
    else
        g_string_append_printf(out, "\033[%d;%dH", row + 1, column + 1);
}
