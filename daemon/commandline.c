#include "commandline.h"

#include "common/failure.h"
#include "common/stdfds.h"

#include <string.h>

/* Every value is taken as a file name, which GOption passes on as bytes in any locale. */
#define FLAG 0, 0, G_OPTION_ARG_NONE
#define VALUE 0, 0, G_OPTION_ARG_FILENAME
#define VALUES 0, 0, G_OPTION_ARG_FILENAME_ARRAY

static void add_serving_options(GOptionContext *context, CommandLine *line, gboolean *sync)
{
    char **values = line->settings.values;
    const GOptionEntry entries[] = {
        {"state-dir", VALUE, &line->state_dir, "Keep the matches, the lock and the socket in DIR",
         "DIR"},
        {"socket", VALUE, &line->socket, "Listen on PATH", "PATH"},
        {"plugin-dir", VALUES, &line->settings.plugin_dirs,
         "Look for games in DIR first; may be repeated", "DIR"},
        {"sync", FLAG, sync, "Wait for the disk, even if a setting turns that off", NULL},
        {"memory", VALUE, &values[SETTING_MEMORY], "Keep that much of the matches in memory",
         "MIB"},
        {"isolate", VALUE, &values[SETTING_ISOLATE],
         "Which games run in workers: auto, all or none", "WHICH"},
        {"plugin-timeout", VALUE, &values[SETTING_PLUGIN_TIMEOUT],
         "Give up on a game's callback after that long", "SECONDS"},
        {"plugin-memory", VALUE, &values[SETTING_PLUGIN_MEMORY], "Let a worker allocate that much",
         "MIB"},
        {"background", FLAG, &line->background, "Go into the background, and log to gamed.log",
         NULL},
        {"on-demand", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &line->on_demand, NULL, NULL},
        {"take-over", FLAG, &line->take_over, "Stop the state directory's daemon, if it has one",
         NULL},
        {0},
    };

    g_option_context_add_main_entries(context, entries, NULL);
}

static void add_other_options(GOptionContext *context, CommandLine *line)
{
    const GOptionEntry entries[] = {
        {"check", VALUE, &line->check, "Test a plugin and exit", "PLUGIN.so"},
        {"map", VALUE, &line->map, "With --check: play on this map", "FILE"},
        {"set", VALUES, &line->assignments, "With --check: set an option; may be repeated",
         "NAME=VALUE"},
        {"games", FLAG, &line->games, "Print the names of the games and exit", NULL},
        {"version", FLAG, &line->version, "Print the version and exit", NULL},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &line->help, "Print this and exit", NULL},
        {"maintenance", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &line->maintenance, NULL,
         NULL},
        {"maintenance-file", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME,
         &line->maintenance_file, NULL, NULL},
        {0},
    };

    g_option_context_add_main_entries(context, entries, NULL);
}

/* GLib's own usage line has an ellipsis that the C locale prints as a question mark. */
static void print_help(GOptionContext *context)
{
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);

    stdfds_printf(STDOUT_FILENO,
                  "Usage: gamed [OPTION]...\n"
                  "Serves turn-based games to gamectl, which starts it when needed.\n%s",
                  strstr(help, "\n\n") + 1);
}

static gboolean check_combination(const CommandLine *line, GError **error)
{
    if ((line->map || line->assignments) && !line->check)
        return fail(error, FAILURE_USAGE, "--map and --set go with --check");
    for (char **assignment = line->assignments; assignment && *assignment; assignment++)
        if (**assignment == '=' || !strchr(*assignment, '='))
            return fail(error, FAILURE_USAGE, "--set takes NAME=VALUE, not '%s'", *assignment);
    return TRUE;
}

gboolean command_line_parse(CommandLine *line, int argc, char **argv, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    gboolean sync = FALSE;

    g_option_context_set_help_enabled(context, FALSE);
    add_serving_options(context, line, &sync);
    add_other_options(context, line);
    if (!g_option_context_parse(context, &argc, &argv, error)) {
        failure_recast(error, FAILURE_USAGE, "%s", "");
        failure_append(error, "; see `gamed --help`");
        return FALSE;
    }
    if (argc > 1)
        return fail(error, FAILURE_USAGE, "unexpected '%s'; commands go to gamectl", argv[1]);
    if (sync)
        line->settings.values[SETTING_SYNC] = g_strdup("true");
    if (line->help)
        print_help(context);
    return line->help || check_combination(line, error);
}

void command_line_clear(CommandLine *line)
{
    g_free(line->state_dir);
    g_free(line->socket);
    for (guint id = 0; id < N_SETTINGS; id++)
        g_free(line->settings.values[id]);
    g_strfreev(line->settings.plugin_dirs);
    g_free(line->check);
    g_free(line->map);
    g_strfreev(line->assignments);
    g_free(line->maintenance);
    g_free(line->maintenance_file);
}
