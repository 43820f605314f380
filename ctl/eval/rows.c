#include "rows.h"

/* A map is the same one with any line ends, and with spaces before them. */
static json_t *describe_map(const json_t *rules, const char *map)
{
    if (!map && !json_is_true(json_object_get(rules, "takes_map")))
        return json_null();
    if (!map)
        return json_string(json_is_true(json_object_get(rules, "generates")) ? "generated"
                                                                             : "built-in");

    g_auto(GStrv) lines = g_regex_split_simple("(?<![ \t])[ \t]*+(?:\r\n?|\n)", map, 0, 0);
    g_autofree char *text = g_strchomp(g_strjoinv("\n", lines));
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return json_sprintf("sha256:%.12s", sum);
}

json_t *row_kind(const json_t *rules, const json_t *params)
{
    json_t *options = json_object_get(params, "options");

    return json_pack("{sO so so}", "game", json_object_get(rules, "game"), "options",
                     options ? json_incref(options) : json_object(), "map",
                     describe_map(rules, jsontext_get_string(params, "map")));
}

/* `fields` ends with NULL. One that the source lacks is null. */
static void copy_fields(json_t *row, const json_t *source, const char *const *fields)
{
    for (; *fields; fields++) {
        json_t *value = json_object_get(source, *fields);

        json_object_set_nocheck(row, *fields, value ? value : json_null());
    }
}

json_t *row_new(const char *bot, const json_t *outcome, const json_t *best, const json_t *kind)
{
    static const char *const of_match[] = {"seed", "status", "score", "turn", "forfeit", NULL};
    static const char *const of_best[] = {"best_win_probability", "best_score", "best_proven",
                                          NULL};
    static const char *const of_mishaps[] = {"refused", "reason", "fault", "cause", NULL};
    static const char *const of_kind[] = {"game", "options", "map", NULL};
    json_t *row = json_pack("{so}", "bot", json_from_word(bot));

    copy_fields(row, outcome, of_match);
    if (best)
        copy_fields(row, best, of_best);
    copy_fields(row, outcome, of_mishaps);
    copy_fields(row, kind, of_kind);
    return row;
}

/* A spreadsheet takes even quoted text for a formula, unless an apostrophe comes first. */
static void append_text(GString *out, const char *text)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    const char first = text[strspn(text, " ")];

    text_append_escaped(cell, text, "");
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(out, "\"%s%s\"", first && strchr("=+-@", first) ? "'" : "", cell->str);
}

static void append_cell(GString *out, const json_t *value)
{
    g_autoptr(GString) json = g_string_new(NULL);

    jsontext_value(json, value);
    if (json_is_number(value) || json_is_boolean(value))
        g_string_append(out, json->str);
    else if (!json_is_null(value))
        append_text(out, json_is_string(value) ? json_string_value(value) : json->str);
}

void row_append_csv(GString *out, json_t *row, gboolean wants_header)
{
    g_autoptr(GString) header = g_string_new(NULL);
    g_autoptr(GString) cells = g_string_new(NULL);
    const char *key = NULL;
    const json_t *value = NULL;

    json_object_foreach(row, key, value) {
        g_string_append_printf(header, ",\"%s\"", key);
        append_cell(g_string_append_c(cells, ','), value);
    }
    if (wants_header)
        text_append_line(out, header->str + 1);
    text_append_line(out, cells->str + 1);
}
