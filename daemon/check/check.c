#include "check.h"

#include "trials.h"

#include "common/failure.h"
#include "common/stdfds.h"
#include "common/textfile.h"
#include "engine/child.h"

#include <string.h>
#include <sys/resource.h>

enum {
    SHOWN_LINES = 5,
};

/* A debugger and valgrind see only the process that they started, and make it slow. */
static gboolean is_being_debugged(void)
{
    const char *preloaded = g_getenv("LD_PRELOAD");
    g_autofree char *status = NULL;

    return (preloaded && strstr(preloaded, "vgpreload")) ||
           (g_file_get_contents("/proc/self/status", &status, NULL, NULL) &&
            strstr(status, "TracerPid:") && !strstr(status, "TracerPid:\t0\n"));
}

/* Shows the first lines that the plugin prints. The verdict reports faults, so their warnings are
 * dropped. */
static void show_printing(G_GNUC_UNUSED const char *domain, GLogLevelFlags level,
                          const char *message, gpointer data)
{
    guint *count = data;

    if (level & (G_LOG_LEVEL_MESSAGE | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_ERROR) &&
        ++*count <= SHOWN_LINES) {
        g_autofree char *line = text_escaped(message);

        trials_clear_progress();
        stdfds_printf(STDERR_FILENO, "%s\n", line);
    }
}

static gboolean is_for_generator_only(const Game *game, const char *name)
{
    const json_t *options = json_object_get(game->rules, "options");

    for (gsize i = 0; i < json_array_size(options); i++)
        if (g_strcmp0(jsontext_get_string(json_array_get(options, i), "name"), name) == 0)
            return json_is_true(json_object_get(json_array_get(options, i), "generate_only"));
    return FALSE;
}

static gboolean read_options(const Tester *tester, const char *const *assignments, GError **error)
{
    for (; assignments && *assignments; assignments++) {
        g_auto(GStrv) parts = g_strsplit(*assignments, "=", 2);

        if (!g_utf8_validate(*assignments, -1, NULL))
            return fail(error, FAILURE_USAGE, "--set takes UTF-8, not '%s'", *assignments);
        json_object_set_new(tester->options, parts[0], json_string(parts[1]));
        if (tester->map || !is_for_generator_only(tester->game, parts[0]))
            json_object_set_new(tester->match_options, parts[0], json_string(parts[1]));
    }
    return TRUE;
}

/* A map or an option that the game properly refuses is the user's mistake, and no verdict on it. */
static gboolean check_choices(Tester *tester, const char *map_path, GError **error)
{
    const gboolean is_random =
        json_object_size(tester->options) > json_object_size(tester->match_options);
    g_autoptr(GError) refusal = NULL;

    if (!map_path && json_object_size(tester->options) == 0)
        return TRUE;

    g_autoptr(Play) play = play_begin(tester, 0, tester->map, is_random, &refusal);
    if (play || refusal->code == FAILURE_PLUGIN_FAULT)
        return TRUE;
    if (map_path && refusal->code == FAILURE_BAD_MAP)
        g_prefix_error(&refusal, "%s: ", map_path);
    g_propagate_error(error, g_steal_pointer(&refusal));
    return FALSE;
}

static gboolean report_fault(const Tester *tester, const char *path, GError **error)
{
    stdfds_printf(STDOUT_FILENO, "FAILED: %s\n", tester->trial);
    if (tester->shown_map) {
        g_autofree char *map = text_escaped(tester->shown_map);
        g_autofree char *moves = text_escaped(tester->moves->str);

        stdfds_printf(STDOUT_FILENO, "  seed: %" G_GUINT64_FORMAT "\n  map: %.2000s\n  moves: %s\n",
                      tester->seed, map, *moves ? moves : "none");
    }
    failure_recast(error, FAILURE_PLUGIN_FAULT, "%s: ", path);
    return FALSE;
}

static gboolean examine(const Settings *settings, const char *program, const char *path,
                        const char *map_path, const char *const *assignments, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *map = map_path ? textfile_read(map_path, MAP_LIMIT, error) : NULL;
    g_auto(Tester) tester = {.map = map,
                             .options = json_object(),
                             .match_options = json_object(),
                             .trial = "the plugin loads",
                             .moves = g_string_new(NULL)};

    if (map_path && !map)
        return FALSE;
    tester.game = game_load_now(absolute, settings, program, TRUE, error);
    if (!tester.game)
        return report_fault(&tester, path, error);
    if (!read_options(&tester, assignments, error) || !check_choices(&tester, map_path, error))
        return FALSE;
    if (!trials_run(&tester, error))
        return report_fault(&tester, path, error);
    stdfds_printf(STDOUT_FILENO, "%s keeps to the plugin interface.\n", tester.game->name);
    return TRUE;
}

gboolean check_plugin(const char *path, const char *map_path, const char *const *assignments,
                      const Settings *settings, GError **error)
{
    static guint printed_lines;
    const gboolean is_debugged = is_being_debugged();

    if (is_debugged) {
        stdfds_printf(
            STDERR_FILENO,
            "gamed: under a debugger or valgrind, so the plugin runs in this process, with no "
            "limit on time or memory\n");
    } else {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        /* The allocators' caches are turned off, or freed memory would be counted as a leak. */
        g_setenv("G_SLICE", "always-malloc", TRUE);
        g_setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0", FALSE);
        g_log_set_default_handler(show_printing, &printed_lines);
    }

    const gboolean has_passed = examine(settings, is_debugged ? NULL : child_own_program(), path,
                                        map_path, assignments, error);
    children_reap();
    return has_passed;
}
