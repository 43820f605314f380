#include "fields.h"

#include "common/failure.h"
#include "common/text.h"

#include <string.h>

static void append_keys(GString *list, const json_t *object)
{
    const char *key = NULL;
    json_t *member = NULL;

    json_object_foreach((json_t *)object, key, member)
        g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", key);
}

/* `parent` is where the path went wrong. */
static json_t *no_such_field(const json_t *root, const json_t *parent, const char *path,
                             GError **error)
{
    g_autoptr(GString) fields = g_string_new(NULL);

    append_keys(fields, parent);
    if (parent == root)
        append_keys(fields, json_object_get(root, "state"));
    failure_set(error, FAILURE_NO_SUCH_FIELD, "there is no field '%s'; ", path);
    if (json_is_array(parent))
        failure_append(error, "the items of a list go by number, from 0");
    else if (fields->len > 0)
        failure_append(error, "the fields%s are: %s", parent == root ? "" : " there", fields->str);
    else
        failure_append(error, "a plain value has no fields");
    return NULL;
}

/* NULL if `parent` could never have such a part. */
static json_t *find_part(const json_t *parent, const char *part)
{
    if (json_is_null(parent))
        return json_null();
    if (!json_is_array(parent))
        return json_object_get(parent, part);
    if (*part == '\0' || part[strspn(part, G_CSET_DIGITS)] != '\0')
        return NULL;

    const guint64 index = g_ascii_strtoull(part, NULL, 10);
    return index < json_array_size(parent) ? json_array_get(parent, index) : json_null();
}

json_t *field_find(const json_t *value, const char *path, GError **error)
{
    g_autofree char *parts = g_strdup(path);
    char *rest = parts;
    const char *first = strsep(&rest, ".");
    json_t *found = *path ? find_part(value, first) : NULL;

    if (!found && *path)
        found = json_object_get(json_object_get(value, "state"), first);
    if (!found)
        return no_such_field(value, value, path, error);
    while (rest) {
        const json_t *parent = found;

        found = find_part(parent, strsep(&rest, "."));
        if (!found)
            return no_such_field(value, parent, path, error);
    }
    return found;
}

gboolean view_has_status(const json_t *view, const char *status)
{
    return g_strcmp0(jsontext_get_string(view, "status"), status) == 0;
}

gboolean view_is_playing(const json_t *view)
{
    return view_has_status(view, "playing");
}

static gboolean is_flat_list(const json_t *value)
{
    for (gsize i = 0; i < json_array_size(value); i++)
        if (json_is_array(json_array_get(value, i)) || json_is_object(json_array_get(value, i)))
            return FALSE;
    return json_is_array(value);
}

void field_append(GString *out, const json_t *value)
{
    const gsize start = out->len;

    if (json_is_string(value)) {
        text_append_escaped(out, json_string_value(value), "");
    } else if (is_flat_list(value)) {
        for (gsize i = 0; i < json_array_size(value); i++) {
            if (i > 0)
                g_string_append_c(out, ',');
            field_append(out, json_array_get(value, i));
        }
    } else if (!json_is_null(value)) {
        jsontext_value(out, value);
    }
    if (out->len == start)
        g_string_append_c(out, '-');
}

/* With no `value`, only checks the form. A doubled brace stands for one. */
static gboolean expand(GString *out, const char *template, const json_t *value, GError **error)
{
    for (const char *c = template; *c; c++) {
        if (*c != '{' || c[1] == '{') {
            c += (*c == '{' || *c == '}') && c[1] == *c;
            g_string_append_c(out, *c);
            continue;
        }

        g_autofree char *path = g_strndup(c + 1, strcspn(c + 1, "{}"));
        c += 1 + strlen(path);
        if (*c != '}' || *path == '\0')
            return fail(error, FAILURE_USAGE,
                        "in the template '%s', a { needs a field and a }; write {{ for a brace",
                        template);
        if (!value)
            continue;

        const json_t *field = field_find(value, path, error);
        if (!field)
            return FALSE;
        field_append(out, field);
    }
    return TRUE;
}

gboolean template_check(const char *template, GError **error)
{
    g_autoptr(GString) ignored = g_string_new(NULL);

    return expand(ignored, template, NULL, error);
}

GStrv template_keys(const char *template)
{
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();

    for (const char *c = strchr(template, '{'); c; c = strchr(c, '{')) {
        if (*++c == '{') {
            c++;
            continue;
        }

        g_autofree char *key = g_strndup(c, strcspn(c, ".{}"));
        g_strv_builder_add(keys, key);
    }
    return g_strv_builder_end(keys);
}

gboolean template_fill(GString *out, const char *template, const json_t *value, GError **error)
{
    const gsize start = out->len;

    if (!expand(out, template, value, error)) {
        g_string_truncate(out, start);
        return FALSE;
    }
    if (!text_is_printable(out->str + start)) {
        g_autofree char *line = g_strdup(out->str + start);

        text_append_escaped(g_string_truncate(out, start), line, "\t");
    }
    return TRUE;
}
