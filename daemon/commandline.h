/* gamed's command line. */
#pragma once

#include "common/settings.h"

/* NULL or FALSE for what was not given. */
typedef struct {
    char *state_dir;
    char *socket;
    SettingOptions settings; /* for settings_read() */
    gboolean background;
    gboolean on_demand; /* gamectl is starting it */
    gboolean take_over;

    char *check;
    char *map;         /* for --check: a file's path */
    GStrv assignments; /* for --check: each NAME=VALUE */

    char *maintenance; /* see store/maintenance.h */
    char *maintenance_file;

    gboolean games;
    gboolean version;
    gboolean help;
} CommandLine;

/* Also prints the help, if that is what was asked for. */
gboolean command_line_parse(CommandLine *line, int argc, char **argv, GError **error);
void command_line_clear(CommandLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandLine, command_line_clear)
