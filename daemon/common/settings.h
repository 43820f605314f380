/* The daemon's settings. An option beats a variable, which beats gamed.conf. The state directory
 * and the socket follow the same rule in places.h. */
#pragma once

#include "jsontext.h"

typedef enum Isolate {
    ISOLATE_AUTO, /* every game but those that come with gamed runs in a worker */
    ISOLATE_ALL,
    ISOLATE_NONE,
} Isolate;

typedef struct {
    gboolean sync;
    gsize memory;      /* bytes, for the matches in memory */
    GStrv plugin_dirs; /* absolute: those of --plugin-dir, then those of the plugin path */
    Isolate isolate;
    double plugin_timeout; /* seconds */
    gsize plugin_memory;   /* bytes */
} Settings;

typedef enum {
    SETTING_SYNC,
    SETTING_MEMORY,
    SETTING_PLUGIN_PATH,
    SETTING_ISOLATE,
    SETTING_PLUGIN_TIMEOUT,
    SETTING_PLUGIN_MEMORY,
    N_SETTINGS,
} SettingId;

/* What the command line says; NULL where it says nothing. */
typedef struct {
    char *values[N_SETTINGS];
    GStrv plugin_dirs;
} SettingOptions;

/* Sets the defaults. */
void settings_init(Settings *settings);
void settings_clear(Settings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_clear)

/* Applies the file, the variables and the options, in that order, over the defaults. */
gboolean settings_read(Settings *settings, const SettingOptions *options, GError **error);

/* The file's step alone. */
gboolean settings_apply_file(Settings *settings, GKeyFile *file, GError **error);

/* Adds a field for each setting to the result of `status`. */
void settings_describe(const Settings *settings, json_t *status);

/* The first variable that asks for what the daemon with that `status` does not have, or NULL. */
const char *settings_find_unmet(const json_t *status);
