#include "conffile.h"

#include "failure.h"

#include <string.h>
#include <unistd.h>

static const char group[] = "gamed";
static const char byte_order_mark[] = "\xef\xbb\xbf";

/* GLib knows only comments that are lines of their own. Those after a value are left for
 * conffile_value(), since a state directory may have been made of the whole line. */
static void blank_comments_on_groups(char *text)
{
    for (char *line = text; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        char *comment = line + strcspn(line, "#\n");

        if (line[strspn(line, " \t")] == '[')
            memset(comment, ' ', strcspn(comment, "\n"));
    }
}

static gboolean read_keys(GKeyFile *file, const char *bytes, gsize length, GError **error)
{
    const gsize mark = strlen(byte_order_mark);
    g_autoptr(GError) cause = NULL;

    if (memchr(bytes, '\0', length))
        return fail(error, FAILURE_USAGE, "it holds a NUL byte; save it as UTF-8 text");
    if (length >= mark && memcmp(bytes, byte_order_mark, mark) == 0) {
        bytes += mark;
        length -= mark;
    }

    /* GLib drops a carriage return only before a newline, and would drop `sync[de]` in silence. */
    g_autofree char *text = g_strdelimit(g_strndup(bytes, length), "\r", '\n');
    blank_comments_on_groups(text);
    if (g_key_file_load_from_data(file, text, length, G_KEY_FILE_KEEP_TRANSLATIONS, &cause))
        return TRUE;
    if (g_error_matches(cause, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_GROUP_NOT_FOUND))
        return fail(error, FAILURE_USAGE, "the line [%s] must come before the first key", group);
    return fail(error, FAILURE_USAGE, "%s", cause->message);
}

GKeyFile *conffile_parse(const char *bytes, gsize length, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();

    if (!read_keys(file, bytes, length, error))
        return NULL;

    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **name = groups; *name; name++) {
        if (!g_str_equal(*name, group)) {
            failure_set(error, FAILURE_USAGE, "unknown group [%s]; the only one is [%s]", *name,
                        group);
            return NULL;
        }
    }
    return g_steal_pointer(&file);
}

GKeyFile *conffile_load(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *bytes = NULL;
    gsize length = 0;

    /* The file also counts as missing if the home directory cannot be entered, as after `su`. */
    if (access(path, F_OK) != 0)
        return g_key_file_new();
    if (g_file_get_contents(path, &bytes, &length, &cause))
        return conffile_parse(bytes, length, error);
    failure_set(error, FAILURE_FILE, "%s", cause->message);
    return NULL;
}

GStrv conffile_keys(GKeyFile *file)
{
    GStrv keys = g_key_file_get_keys(file, group, NULL, NULL);

    return keys ? keys : g_new0(char *, 1);
}

char *conffile_value(GKeyFile *file, const char *key)
{
    g_autofree char *value = g_key_file_get_value(file, group, key, NULL);

    for (char *c = value; c && *c; c++) {
        if (*c == '#' && (c == value || g_ascii_isspace(c[-1]))) {
            *c = '\0';
            break;
        }
    }
    return value && *g_strstrip(value) ? g_steal_pointer(&value) : NULL;
}

char *conffile_path_with_comment(GKeyFile *file, const char *key)
{
    g_autofree char *whole = g_key_file_get_value(file, group, key, NULL);

    return whole ? conffile_expand_path(g_strstrip(whole)) : NULL;
}

char *conffile_expand_path(const char *value)
{
    if (g_str_has_prefix(value, "~/"))
        return g_build_filename(g_get_home_dir(), value + 1, NULL);
    return g_path_is_absolute(value) ? g_strdup(value) : NULL;
}

gboolean conffile_path_value(GKeyFile *file, const char *key, char **path, GError **error)
{
    g_autofree char *value = conffile_value(file, key);

    *path = value ? conffile_expand_path(value) : NULL;
    if (value && !*path)
        return fail(error, FAILURE_USAGE, "%s is '%s'; a path must begin with / or ~/", key, value);
    return TRUE;
}
