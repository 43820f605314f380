#include "handin.h"

#include "paths.h"

#include "common/failure.h"

#include <elf.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define ONLY_PROGRAMS "a script must begin with a #! line, and nothing is compiled or unpacked"

/* How well a file of a folder is suited to be its program. */
typedef enum {
    FIT_NONE,
    FIT_PROGRAM,
    FIT_BOT_DOT, /* bot.py */
    FIT_BOT,
} Fit;

static const char *name_of(const char *path)
{
    return strrchr(path, '/') + 1;
}

static gboolean is_named(const char *path, const char *pattern)
{
    return g_regex_match_simple(pattern, name_of(path), G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Version control, editors and archivers leave these beside the real files. */
static gboolean is_litter(const char *path)
{
    return is_named(path, "^\\.|~$|\\.(bak|orig)$|^__MACOSX$|^__pycache__$");
}

/* A script with a byte-order mark counts, so that its forfeits can name that cause. */
static gboolean begins_like_a_program(const char *path)
{
    g_autofree char *start = file_read_start(path);

    return g_str_has_prefix(start, "#!") || g_str_has_prefix(start, ELFMAG) ||
           g_str_has_prefix(start, "\xef\xbb\xbf#!");
}

static gboolean can_run(const char *path)
{
    return access(path, X_OK) == 0 || begins_like_a_program(path);
}

/* Such a file is a student's work, unless the program that was made of it lies beside it. */
static gboolean is_lone_source(const char *path)
{
    if (!is_named(
            path,
            "\\.(c|cc|cpp|go|ipynb|jar|java|js|mjs|pl|py|rb|rs|sh|ts|7z|gz|rar|tar|tgz|zip)$"))
        return FALSE;

    g_autofree char *stem = g_strndup(path, strrchr(path, '.') - path);
    return !g_file_test(stem, G_FILE_TEST_EXISTS);
}

const char *handin_reason_to_pass_over(const char *path)
{
    struct stat file;

    if (stat(path, &file) != 0)
        return errno == ENOENT ? "it is a link to nothing" : g_strerror(errno);
    if (!S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode))
        return "it is not a regular file";
    if (S_ISREG(file.st_mode) && access(path, X_OK) == 0)
        return NULL;
    if (is_litter(path))
        return "it is hidden, or was left by a tool";
    return S_ISDIR(file.st_mode) || access(path, R_OK) != 0 || begins_like_a_program(path) ||
                   is_lone_source(path)
               ? NULL
               : "it has no #! line, and is not executable";
}

/* Adds each entry's name and kind, and a digest of what it holds. A link is not followed. */
static gboolean add_folder(GChecksum *sum, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = folder_list(folder, error);

    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(GChecksum) part = g_checksum_new(G_CHECKSUM_SHA256);
        g_autofree char *target = g_file_read_link(path, NULL);
        const gboolean is_folder = !target && g_file_test(path, G_FILE_TEST_IS_DIR);

        if (!target && !is_folder && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_ACCES, "%s is not a regular file", path);
            return FALSE;
        }
        if (!target && !(is_folder ? add_folder : checksum_add_file)(part, path, error))
            return FALSE;

        g_autofree char *entry = g_strdup_printf("%s/%d/%s/%s", name_of(path), is_folder,
                                                 g_checksum_get_string(part), target ? target : "");
        g_checksum_update(sum, (const guchar *)entry, (gssize)strlen(entry) + 1);
    }
    return paths != NULL;
}

/* An archive may give every file an execute bit, so that alone makes no program. A link counts only
 * within the folder. */
static Fit judge(const char *path)
{
    g_autofree char *target = g_file_read_link(path, NULL);

    if ((target && strchr(target, '/')) || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        is_named(path, "\\.(o|so(\\.\\d+)*)$|^core(\\.\\d+)?$"))
        return FIT_NONE;
    if (is_named(path, "^bot$"))
        return can_run(path) ? FIT_BOT : FIT_NONE;
    if (!begins_like_a_program(path))
        return FIT_NONE;
    return is_named(path, "^bot\\.") ? FIT_BOT_DOT : FIT_PROGRAM;
}

/* Sets the player's `path` or else its `flaw`. A folder that only wraps another is entered. */
static gboolean find_program(Player *player, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = folder_list(folder, error);
    const char *best = NULL;
    const char *rival = NULL;
    Fit best_fit = FIT_NONE;

    if (!paths)
        return FALSE;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];

        if (is_litter(path))
            continue;

        const Fit fit = judge(path);
        if (fit < best_fit)
            continue;
        rival = fit == best_fit ? best : NULL;
        best = path;
        best_fit = fit;
    }
    if (best_fit != FIT_NONE && rival)
        player->flaw = g_strdup_printf("its folder has several programs, such as %s and %s; name "
                                       "one of them bot",
                                       name_of(rival), name_of(best));
    else if (best_fit != FIT_NONE)
        player->path = g_strdup(best);
    else if (best && !rival && !g_file_test(best, G_FILE_TEST_IS_SYMLINK) &&
             g_file_test(best, G_FILE_TEST_IS_DIR))
        return find_program(player, best, error);
    else
        player->flaw =
            g_strdup(best ? "its folder has no program; " ONLY_PROGRAMS : "its folder is empty");
    if (player->path && best_fit == FIT_PROGRAM)
        player->guess = name_of(player->path);
    return TRUE;
}

/* A wrapper is given an executable file where it lies, and anything else as a copy. No path that it
 * gets should have a `=`, since `env` would take that for a setting. A wrapper may name files in
 * the user's directory, so only plain `env` runs in the copy. */
static GStrv plan_launch(const Player *player, gboolean is_folder, const char *wrapper)
{
    g_autofree char *source = is_folder ? g_path_get_dirname(player->path) : g_strdup(player->path);
    g_autofree char *program = g_strdup(name_of(player->path));
    const gboolean stays =
        wrapper && !is_folder && access(source, X_OK) == 0 && !strchr(source, '=');
    g_autofree char *word = stays ? g_shell_quote(source) : g_strdup("\"$1\"");
    const char *entry = is_folder && g_strcmp0(wrapper, "env") == 0 ? "cd \"${1%/*}\" && " : "";
    g_autofree char *command = g_strconcat(entry, wrapper ? wrapper : "exec", " ", word, NULL);

    if (wrapper && !is_folder)
        g_strdelimit(program, "=", '_');
    return g_strdupv((char *[]){command, stays ? NULL : source, program, NULL});
}

/* A script's results stop counting once its interpreter has been installed. */
static gboolean lacks_interpreter(const char *path)
{
    g_autofree char *start = file_read_start(path);
    g_auto(GStrv) parts =
        g_regex_split_simple("^#! *(?:\\S*/env +(?:-\\S+ +)*)?(\\S+)", start, G_REGEX_RAW, 0);
    g_autofree char *found = g_strv_length(parts) > 1 ? g_find_program_in_path(parts[1]) : NULL;

    return g_strv_length(parts) > 1 && !found;
}

gboolean handin_read(Player *player, const char *wrapper, GError **error)
{
    const gboolean is_folder = g_file_test(player->source, G_FILE_TEST_IS_DIR);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GError) failure = NULL;

    if (!is_folder && checksum_add_file(sum, player->source, &failure)) {
        if (can_run(player->source))
            player->path = g_strdup(player->source);
        else
            player->flaw = g_strdup("it is no program; " ONLY_PROGRAMS);
    }
    if (is_folder && add_folder(sum, player->source, &failure))
        find_program(player, player->source, &failure);
    if (failure && failure->code != G_FILE_ERROR_ACCES)
        return fail(error, FAILURE_FILE, "%s", failure->message);
    if (failure)
        player->flaw = g_strdup_printf("it cannot be copied: %s", failure->message);
    if (player->flaw)
        g_checksum_update(sum, (const guchar *)player->flaw, -1);
    else
        player->launch = plan_launch(player, is_folder, wrapper);
    if (player->path && lacks_interpreter(player->path))
        g_checksum_update(sum, (const guchar *)"no interpreter", -1);
    player->checksum = g_strdup(g_checksum_get_string(sum));
    return TRUE;
}
