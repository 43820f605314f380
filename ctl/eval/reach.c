#include "reach.h"

#include "keeper.h"
#include "paths.h"
#include "saving.h"

#include "common/failure.h"
#include "common/places.h"
#include "keeper/contract.h"
#include "streams/messages.h"

#include <stdlib.h>
#include <sys/stat.h>

/* The system and the interpreters on PATH, which every room may read */

static gboolean is_granted(const GPtrArray *readable, const char *path)
{
    for (guint i = 0; i < readable->len; i++)
        if (path_holds(readable->pdata[i], path))
            return TRUE;
    return FALSE;
}

static void grant(GPtrArray *readable, const char *path)
{
    g_autofree char *real = realpath(path, NULL);

    if (real && !is_granted(readable, real))
        g_ptr_array_add(readable, g_steal_pointer(&real));
}

static void grant_unless_personal(GPtrArray *readable, const char *folder)
{
    g_autofree char *home = path_resolve(g_get_home_dir());
    g_autofree char *here = path_resolve(".");

    if (!path_holds(folder, home) && !path_holds(folder, here))
        grant(readable, folder);
}

/* Software keeps its files in these parts of a prefix. The rest may be the user's own. */
static void grant_prefix(GPtrArray *readable, const char *prefix)
{
    static const char *const parts[] = {"bin",   "sbin",    "lib",  "lib32", "lib64",     "libexec",
                                        "share", "include", "conf", "ssl",   "pyvenv.cfg"};

    if (g_str_has_suffix(prefix, "/.local") || (*prefix && places_same(prefix, g_get_home_dir())))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *path = g_strconcat(prefix, "/", parts[i], NULL);

        grant(readable, path);
    }
}

/* The shims of a version manager, such as pyenv, run programs from all over its folder. */
static void grant_programs(GPtrArray *readable, const char *folder)
{
    g_autofree char *prefix = g_path_get_dirname(folder);

    if (g_str_has_suffix(folder, "/shims"))
        grant_unless_personal(readable, prefix);
    if (g_str_has_suffix(folder, "/bin"))
        grant_prefix(readable, prefix);
    grant_unless_personal(readable, folder);
}

/* A program on PATH is often a link to where it was installed. */
static void grant_links(GPtrArray *readable, const char *folder)
{
    g_autoptr(GPtrArray) paths = folder_list(folder, NULL);

    for (guint i = 0; paths && i < paths->len; i++) {
        g_autofree char *target = g_file_test(paths->pdata[i], G_FILE_TEST_IS_SYMLINK)
                                      ? realpath(paths->pdata[i], NULL)
                                      : NULL;

        if (!target || is_granted(readable, target) || !g_file_test(target, G_FILE_TEST_IS_REGULAR))
            continue;

        g_autofree char *parent = g_path_get_dirname(target);
        if (g_str_has_suffix(parent, "/bin"))
            grant_programs(readable, parent);
        grant(readable, target);
    }
}

/* Adds what every user may read, and returns whether that is all of it. Root's hand-ins could
 * otherwise read /etc/shadow. */
static gboolean grant_public(GPtrArray *readable, const char *path)
{
    const guint before = readable->len;
    struct stat file;

    if (lstat(path, &file) != 0 || !(file.st_mode & S_IROTH))
        return FALSE;
    if (S_ISLNK(file.st_mode))
        return TRUE;

    g_autoptr(GPtrArray) paths = S_ISDIR(file.st_mode) ? folder_list(path, NULL) : NULL;
    gboolean is_all = paths || S_ISREG(file.st_mode);
    for (guint i = 0; paths && i < paths->len; i++)
        is_all &= grant_public(readable, paths->pdata[i]);
    if (is_all) {
        g_ptr_array_set_size(readable, (gint)before);
        g_ptr_array_add(readable, g_strdup(path));
    }
    return is_all;
}

/* Only Python knows which version a shim picks in the user's directory and environment, and where a
 * virtual environment came from. That version goes before the shim on the room's PATH. */
static gboolean grant_python(GPtrArray *readable, GPtrArray *search_path, GError **error)
{
    const char *argv[] = {"python3", "-Ic",
                          "import sys; print(sys.executable, sys.base_prefix, sep='\\n')", NULL};
    g_autofree char *found = g_find_program_in_path(argv[0]);
    g_autofree char *said = NULL;

    if (!found)
        return TRUE;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                      NULL, NULL, &said, NULL, NULL, error)) {
        failure_recast(error, FAILURE_OTHER, "cannot ask python3 where it is: ");
        return FALSE;
    }

    g_auto(GStrv) lines = g_strsplit(said, "\n", -1);
    if (g_strv_length(lines) < 2)
        return TRUE;

    g_autofree char *shims = g_path_get_dirname(found);
    g_autofree char *bin = g_path_get_dirname(lines[0]);
    guint place = 0;
    grant_prefix(readable, lines[1]);
    if (!g_ptr_array_find_with_equal_func(search_path, bin, g_str_equal, NULL) &&
        g_ptr_array_find_with_equal_func(search_path, shims, g_str_equal, &place))
        g_ptr_array_insert(search_path, (gint)place, g_steal_pointer(&bin));
    return TRUE;
}

/* Adds their resolved paths to `readable`, and returns the PATH for a room. */
static char *software_find(GPtrArray *readable, GError **error)
{
    static const char *const prefixes[] = {"/usr", "/usr/local", ""};
    static const char *const others[] = {"/dev/zero",
                                         "/dev/random",
                                         "/dev/urandom",
                                         "/proc/cpuinfo",
                                         "/proc/meminfo",
                                         "/proc/stat",
                                         "/sys/devices/system/cpu",
                                         "/nix/store"};
    g_auto(GStrv) folders =
        g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "/usr/bin:/bin", ":", -1);
    g_autoptr(GPtrArray) search_path = g_ptr_array_new_with_free_func(g_free);

    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        grant_prefix(readable, prefixes[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        grant(readable, others[i]);
    for (char **folder = folders; *folder; folder++)
        if (g_path_is_absolute(*folder))
            g_ptr_array_add(search_path, g_canonicalize_filename(*folder, NULL));
    if (!grant_python(readable, search_path, error))
        return NULL;

    GString *kept = g_string_new(NULL);
    for (guint i = 0; i < search_path->len; i++) {
        const char *folder = search_path->pdata[i];
        g_autofree char *real = path_resolve(folder);

        grant_programs(readable, real);
        if (is_granted(readable, real)) {
            grant_links(readable, real);
            g_string_append_printf(kept, "%s%s", kept->len > 0 ? ":" : "", folder);
        }
    }
    grant_public(readable, "/etc");
    return g_string_free(kept, FALSE);
}

/* A class's folder counts by an entry in it, since it may also have a venv that is on PATH. */
static GPtrArray *list_secrets(Context *context, const Setup *setup, GError **error)
{
    const Invocation *invocation = context->invocation;
    g_autoptr(json_t) status = client_call(context->client, "status", NULL, error);

    if (!status)
        return NULL;

    g_autoptr(GPtrArray) classes = invocation_values(invocation, OPT_BOTS);
    g_autoptr(GPtrArray) baselines = invocation_values(invocation, OPT_BASELINE);
    GPtrArray *secrets = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *store =
        g_build_filename(jsontext_get_string(status, "state_dir"), "store.db", NULL);
    g_autofree char *rooms = g_build_filename(g_get_tmp_dir(), KEEPER_FOLDER, NULL);
    g_autofree char *earlier =
        setup->save_dir ? g_build_filename(setup->save_dir, SET_ASIDE, NULL) : NULL;
    const char *const files[] = {store, rooms, earlier, invocation->values[OPT_RESUME],
                                 invocation_word(invocation, 1)};

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i])
            g_ptr_array_add(secrets, path_resolve(files[i]));
    for (guint i = 0; i < baselines->len; i++)
        g_ptr_array_add(secrets, path_resolve(baselines->pdata[i]));
    for (guint i = 0; i < classes->len; i++) {
        g_autofree char *inside = g_build_filename(classes->pdata[i], "*", NULL);

        g_ptr_array_add(secrets, path_resolve(inside));
    }
    return secrets;
}

/* Adds the hand-ins and their results to the secrets. */
static gboolean check_hand_ins(const Setup *setup, GPtrArray *secrets, GError **error)
{
    const guint n_shared = secrets->len;

    for (const Player *player = setup->players; player < setup->players + setup->n_players;
         player++) {
        char *results = player->save_dir ? path_resolve(player->save_dir) : NULL;

        if (results)
            g_ptr_array_add(secrets, results);
        if (!player->source)
            continue;

        char *source = path_resolve(player->source);
        const char *held = results && path_holds(source, results) ? results : NULL;
        g_ptr_array_add(secrets, source);
        for (guint i = 0; !held && i < n_shared; i++)
            held = path_holds(source, secrets->pdata[i]) ? secrets->pdata[i] : NULL;
        if (held)
            return fail(error, FAILURE_USAGE, "the hand-in %s would hold %s; keep them apart",
                        player->source, held);
    }
    return TRUE;
}

static gboolean check_readable(const char *readable, const GPtrArray *secrets, GError **error)
{
    for (guint i = 0; i < secrets->len; i++) {
        const char *secret = secrets->pdata[i];

        if (path_holds(readable, secret) || path_holds(secret, readable))
            return fail(error, FAILURE_USAGE,
                        "hand-ins may read %s, so %s would be in their reach; keep them apart",
                        readable, secret);
    }
    return TRUE;
}

/* The keeper's arguments from MIB on. */
static GStrv describe_room(const Setup *setup, const GPtrArray *secrets, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *search_path = software_find(words, error);

    if (!search_path)
        return NULL;
    for (guint i = 0; i < setup->bot_allows->len; i++) {
        const char *path = setup->bot_allows->pdata[i];

        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            failure_set(error, FAILURE_FILE, "--bot-allow is '%s', which does not exist", path);
            return NULL;
        }
        g_ptr_array_add(words, path_resolve(path));
    }
    for (guint i = 0; i < words->len; i++)
        if (!check_readable(words->pdata[i], secrets, error))
            return NULL;
    g_ptr_array_insert(words, 0, g_strdup_printf("%u", setup->bot_memory));
    g_ptr_array_insert(words, 1, g_strdup_printf("%u", setup->jobs));
    g_ptr_array_insert(words, 2, g_steal_pointer(&search_path));
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_steal(words, NULL);
}

gboolean reach_prepare(Context *context, Setup *setup, GError **error)
{
    g_autoptr(GPtrArray) secrets = list_secrets(context, setup, error);

    if (!secrets || !check_hand_ins(setup, secrets, error))
        return FALSE;
    if (setup->bot_wrapper) {
        message_warn(NOTICE, "with --bot-wrapper, eval itself confines nothing");
        return TRUE;
    }
    setup->room = describe_room(setup, secrets, error);
    if (!setup->room)
        return FALSE;
    if (keeper_try(setup->room, error))
        return TRUE;
    failure_recast(error, FAILURE_OTHER, "cannot give the hand-ins a room: ");
    failure_append(error, "; `--bot-wrapper env` runs them without one, with all your rights");
    return FALSE;
}
