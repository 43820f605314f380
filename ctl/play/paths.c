/* A name is taken as it stands whenever that works, so that no file is out of reach. */
#include "paths.h"

#include "common/text.h"

enum {
    MOST_CHOICES = 12,
};

static char *expand_home(const char *path)
{
    return g_str_has_prefix(path, "~/") ? g_strconcat(g_get_home_dir(), path + 1, NULL)
                                        : g_strdup(path);
}

/* A quote may still be open, as in a name that is half typed. */
static char *unquote(const char *typed)
{
    const gboolean is_quoted = *typed == '"' || *typed == '\'';
    g_autofree char *closed = g_strdup_printf("%s%.*s", typed, is_quoted ? 1 : 0, typed);
    char *path = g_shell_unquote(typed, NULL);

    if (!path)
        path = g_shell_unquote(closed, NULL);
    return path ? path : g_strdup(typed);
}

char *path_from_typed(const char *typed)
{
    g_autofree char *literal = expand_home(typed);

    if (g_file_test(literal, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&literal);

    g_autofree char *unquoted = unquote(typed);
    char *from_uri = g_filename_from_uri(unquoted, NULL, NULL);
    return from_uri ? from_uri : expand_home(unquoted);
}

/* The names in a folder that begin with `start`, in order, and those of folders with a slash. */
static GPtrArray *list_names(const char *typed_folder, const char *start)
{
    g_autofree char *folder = expand_home(*typed_folder ? typed_folder : ".");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (const char *name = NULL; dir && (name = g_dir_read_name(dir)) != NULL;) {
        if (!g_str_has_prefix(name, start) || !text_is_printable(name) || (*name == '.' && !*start))
            continue;

        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_ptr_array_add(names,
                        g_strconcat(name, g_file_test(path, G_FILE_TEST_IS_DIR) ? "/" : "", NULL));
    }
    g_ptr_array_sort(names, text_compare_items);
    return names;
}

static char *describe_choices(const GPtrArray *names)
{
    GString *text = g_string_new(names->pdata[0]);

    for (guint i = 1; i < MIN(names->len, MOST_CHOICES); i++)
        g_string_append_printf(text, "  %s", (const char *)names->pdata[i]);
    if (names->len > MOST_CHOICES)
        g_string_append_printf(text, "  and %u more", names->len - MOST_CHOICES);
    return g_string_free(text, FALSE);
}

static char *complete(const char *path, char **choices)
{
    const char *slash = strrchr(path, '/');
    g_autofree char *folder = g_strndup(path, slash ? slash + 1 - path : 0);
    g_autoptr(GPtrArray) names = list_names(folder, path + strlen(folder));

    if (names->len == 0)
        return NULL;
    if (names->len > 1)
        *choices = describe_choices(names);

    /* What the first and the last have in common, all have. */
    const char *first = names->pdata[0];
    const char *end = first;
    for (const char *last = names->pdata[names->len - 1];
         *end && g_utf8_get_char(end) == g_utf8_get_char(last + (end - first));)
        end = g_utf8_next_char(end);
    return g_strdup_printf("%s%.*s", folder, (int)(end - first), first);
}

char *path_complete(const char *typed, char **choices)
{
    g_autofree char *unquoted = unquote(typed);
    char *completed = complete(typed, choices);

    return completed ? completed : complete(unquoted, choices);
}
