#include "settings.h"

#include "conffile.h"
#include "failure.h"
#include "places.h"
#include "protocol.h"

#include <stddef.h>
#include <string.h>

enum {
    MOST_SECONDS = 86400,
    MOST_WORKER_MIB = sizeof(gsize) > 4 ? 1048576 : 4095,
};

typedef enum {
    KIND_SWITCH,
    KIND_MEBIBYTES,
    KIND_SECONDS,
    KIND_ISOLATE,
    KIND_DIRS,
} SettingKind;

typedef struct {
    const char *key; /* in the file, and the option's name */
    const char *variable;
    const char *field; /* in `status` */
    SettingKind kind;
    gsize offset; /* in Settings */
    const char *fallback;
    guint least, most; /* MiB */
} Setting;

static const Setting table[N_SETTINGS] = {
    [SETTING_SYNC] = {"sync", "GAMED_SYNC", "sync", KIND_SWITCH, offsetof(Settings, sync),
                      .fallback = "true"},
    [SETTING_MEMORY] = {"memory", "GAMED_MEMORY", "memory", KIND_MEBIBYTES,
                        offsetof(Settings, memory), .fallback = "48", .most = 2047},
    [SETTING_PLUGIN_PATH] = {"plugin-path", "GAMED_PLUGIN_PATH", "plugin_path", KIND_DIRS,
                             offsetof(Settings, plugin_dirs), .fallback = ""},
    [SETTING_ISOLATE] = {"isolate", "GAMED_ISOLATE", "isolate", KIND_ISOLATE,
                         offsetof(Settings, isolate), .fallback = "auto"},
    [SETTING_PLUGIN_TIMEOUT] = {"plugin-timeout", "GAMED_PLUGIN_TIMEOUT", "plugin_timeout",
                                KIND_SECONDS, offsetof(Settings, plugin_timeout), .fallback = "10"},
    [SETTING_PLUGIN_MEMORY] = {"plugin-memory", "GAMED_PLUGIN_MEMORY", "plugin_memory",
                               KIND_MEBIBYTES, offsetof(Settings, plugin_memory),
                               .fallback = "1024", .least = 1, .most = MOST_WORKER_MIB},
};

/* The file's other keys, which places.c reads. */
static const char *const place_keys[] = {"state-dir", "socket", NULL};

static const char *const isolate_names[] = {"auto", "all", "none"};

typedef enum {
    FROM_FILE,
    FROM_VARIABLE,
    FROM_OPTION,
} Source;

/* Reading a value. A parser's error says only what to give instead. */

static gboolean parse_switch(const char *text, gboolean *value, GError **error)
{
    static const char *const yes[] = {"true", "yes", "on", "1", NULL};
    static const char *const no[] = {"false", "no", "off", "0", NULL};
    g_autofree char *word = g_ascii_strdown(text, -1);

    *value = g_strv_contains(yes, word);
    return *value || g_strv_contains(no, word) || fail(error, FAILURE_USAGE, "give true or false");
}

static gboolean parse_mebibytes(const char *text, const Setting *setting, gsize *bytes,
                                GError **error)
{
    guint64 number = 0;

    if (!g_ascii_string_to_unsigned(text, 10, setting->least, setting->most, &number, NULL))
        return fail(error, FAILURE_USAGE, "give %u to %u, in MiB", setting->least, setting->most);
    *bytes = number * MIB;
    return TRUE;
}

static gboolean parse_seconds(const char *text, double *seconds, GError **error)
{
    char *end = NULL;

    *seconds = g_ascii_strtod(text, &end);
    if (*end == '\0' && *seconds > 0 && *seconds <= MOST_SECONDS)
        return TRUE;
    return fail(error, FAILURE_USAGE, "give seconds, above 0 and up to %d", MOST_SECONDS);
}

static gboolean parse_isolate(const char *text, Isolate *isolate, GError **error)
{
    for (guint i = 0; i < G_N_ELEMENTS(isolate_names); i++) {
        if (g_ascii_strcasecmp(text, isolate_names[i]) == 0) {
            *isolate = (Isolate)i;
            return TRUE;
        }
    }
    return fail(error, FAILURE_USAGE, "give auto, all or none");
}

static void add_dirs(GStrvBuilder *builder, GStrv dirs)
{
    for (; dirs && *dirs; dirs++) {
        g_autofree char *absolute = g_canonicalize_filename(*dirs, NULL);

        if (**dirs)
            g_strv_builder_add(builder, absolute);
    }
}

static gboolean expand_path(char **path, GError **error)
{
    g_autofree char *written = *path;

    *path = conffile_expand_path(g_strstrip(written));
    if (*path)
        return TRUE;
    *path = g_steal_pointer(&written);
    return fail(error, FAILURE_USAGE, "a path must begin with / or ~/");
}

/* A list in a key file usually has semicolons, so the file may have either. */
static gboolean parse_dirs(const char *text, Source source, GStrv *dirs, GError **error)
{
    g_auto(GStrv) parts = g_strsplit_set(text, source == FROM_FILE ? ":;" : ":", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (char **part = parts; source == FROM_FILE && *part; part++)
        if (**part && !expand_path(part, error))
            return FALSE;
    add_dirs(builder, parts);
    g_strfreev(*dirs);
    *dirs = g_strv_builder_end(builder);
    return TRUE;
}

static gboolean parse(Settings *settings, const Setting *setting, const char *text, Source source,
                      GError **error)
{
    void *value = G_STRUCT_MEMBER_P(settings, setting->offset);

    switch (setting->kind) {
    case KIND_SWITCH:
        return parse_switch(text, value, error);
    case KIND_MEBIBYTES:
        return parse_mebibytes(text, setting, value, error);
    case KIND_SECONDS:
        return parse_seconds(text, value, error);
    case KIND_ISOLATE:
        return parse_isolate(text, value, error);
    case KIND_DIRS:
        return parse_dirs(text, source, value, error);
    }
    g_return_val_if_reached(FALSE);
}

/* `text` may be NULL, which changes nothing. */
static gboolean apply(Settings *settings, const Setting *setting, const char *text, Source source,
                      GError **error)
{
    if (!text || parse(settings, setting, text, source, error))
        return TRUE;
    g_prefix_error(error, "%s%s is '%s'; ", source == FROM_OPTION ? "--" : "",
                   source == FROM_VARIABLE ? setting->variable : setting->key, text);
    return FALSE;
}

/* The three sources. */

void settings_init(Settings *settings)
{
    *settings = (Settings){0};
    for (const Setting *setting = table; setting < table + N_SETTINGS; setting++)
        apply(settings, setting, setting->fallback, FROM_OPTION, NULL);
}

void settings_clear(Settings *settings)
{
    g_clear_pointer(&settings->plugin_dirs, g_strfreev);
}

static gboolean check_keys(GKeyFile *file, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) keys = conffile_keys(file);

    g_strv_builder_addv(builder, (const char **)place_keys);
    for (const Setting *setting = table; setting < table + N_SETTINGS; setting++)
        g_strv_builder_add(builder, setting->key);

    g_auto(GStrv) known = g_strv_builder_end(builder);
    g_autofree char *list = g_strjoinv(", ", known);
    for (char **key = keys; *key; key++)
        if (!g_strv_contains((const char *const *)known, *key))
            return fail(error, FAILURE_USAGE, "unknown key '%s'; the keys are %s", *key, list);
    return TRUE;
}

gboolean settings_apply_file(Settings *settings, GKeyFile *file, GError **error)
{
    if (!check_keys(file, error))
        return FALSE;
    for (const char *const *key = place_keys; *key; key++) {
        g_autofree char *path = NULL;

        if (!conffile_path_value(file, *key, &path, error))
            return FALSE;
    }
    for (const Setting *setting = table; setting < table + N_SETTINGS; setting++) {
        g_autofree char *text = conffile_value(file, setting->key);

        if (!apply(settings, setting, text, FROM_FILE, error))
            return FALSE;
    }
    return TRUE;
}

static const char *variable_value(const Setting *setting)
{
    const char *text = g_getenv(setting->variable);

    return text && *text ? text : NULL;
}

gboolean settings_read(Settings *settings, const SettingOptions *options, GError **error)
{
    g_autofree char *path = places_conffile();
    g_autoptr(GKeyFile) file = conffile_load(path, error);
    g_autoptr(GStrvBuilder) dirs = g_strv_builder_new();

    if (!file || !settings_apply_file(settings, file, error)) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    for (guint id = 0; id < N_SETTINGS; id++) {
        const char *option = options->values[id];

        if (!apply(settings, &table[id], option ? option : variable_value(&table[id]),
                   option ? FROM_OPTION : FROM_VARIABLE, error))
            return FALSE;
    }
    add_dirs(dirs, options->plugin_dirs);
    add_dirs(dirs, settings->plugin_dirs);
    g_strfreev(settings->plugin_dirs);
    settings->plugin_dirs = g_strv_builder_end(dirs);
    return TRUE;
}

/* Telling what is in force. */

static json_t *describe_dirs(GStrv dirs)
{
    g_autofree char *path = g_strjoinv(":", dirs);

    return json_from_word(path);
}

static json_t *describe_seconds(double seconds)
{
    const json_int_t whole = (json_int_t)seconds;

    return seconds == (double)whole ? json_integer(whole) : json_real(seconds);
}

static json_t *describe(const Settings *settings, const Setting *setting)
{
    const void *value = (const char *)settings + setting->offset;

    switch (setting->kind) {
    case KIND_SWITCH:
        return json_boolean(*(const gboolean *)value);
    case KIND_MEBIBYTES:
        return json_integer((json_int_t)(*(const gsize *)value / MIB));
    case KIND_SECONDS:
        return describe_seconds(*(const double *)value);
    case KIND_ISOLATE:
        return json_string(isolate_names[*(const Isolate *)value]);
    case KIND_DIRS:
        return describe_dirs(*(const GStrv *)value);
    }
    g_return_val_if_reached(NULL);
}

void settings_describe(const Settings *settings, json_t *status)
{
    for (const Setting *setting = table; setting < table + N_SETTINGS; setting++)
        json_object_set_new(status, setting->field, describe(settings, setting));
}

/* The daemon may have further directories, from --plugin-dir. */
static gboolean is_in_force(const Setting *setting, const char *text, const json_t *in_force)
{
    g_auto(Settings) settings = {0};

    if (!parse(&settings, setting, text, FROM_VARIABLE, NULL))
        return FALSE;

    g_autoptr(json_t) wanted = describe(&settings, setting);
    if (setting->kind != KIND_DIRS)
        return json_equal(in_force, wanted);

    g_autofree char *all = g_strconcat(":", json_string_value(in_force), ":", NULL);
    g_autofree char *some = g_strconcat(":", json_string_value(wanted), ":", NULL);
    return strstr(all, some) != NULL;
}

const char *settings_find_unmet(const json_t *status)
{
    for (const Setting *setting = table; setting < table + N_SETTINGS; setting++) {
        const char *text = variable_value(setting);

        if (text && !is_in_force(setting, text, json_object_get(status, setting->field)))
            return setting->variable;
    }
    return NULL;
}
