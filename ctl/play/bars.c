/* Each bar leaves out whole items when the window is narrow, rather than be cut. */
#include "bars.h"

#include "lines.h"
#include "wrap.h"

#include "cli/fields.h"
#include "cli/legend.h"
#include "common/text.h"

enum {
    TITLE_MARGIN = 2,
    TYPING_ROOM = 10, /* with less than this after the prompt, typing gets a line of its own */
};

GPtrArray *bar_title(const Scene *scene, int columns)
{
    const char *title = jsontext_get_string(scene->rules, "title");
    const int room = columns - 2 * TITLE_MARGIN;
    g_autoptr(GPtrArray) wrapped = wrap_sentence(title ? title : "gamed", room);
    g_autoptr(GString) bar = g_string_new(NULL);
    g_autoptr(GString) standing = g_string_new(NULL);
    const char *name = wrapped->pdata[0];
    GPtrArray *lines = lines_new();

    if (scene->view)
        template_fill(standing, "{match}, turn {turn}", scene->view, NULL);
    if (scene->view && line_width(name) + (int)standing->len >= room)
        template_fill(g_string_truncate(standing, 0), "turn {turn}", scene->view, NULL);
    g_string_printf(bar, "%*s%s", TITLE_MARGIN, "", name);
    if (line_width(name) + (int)standing->len < room) {
        line_pad(bar, columns - TITLE_MARGIN - (int)standing->len);
        g_string_append(bar, standing->str);
    }
    line_pad(bar, columns);
    lines_add(lines, "reverse", bar->str);
    return lines;
}

static char *show_breaks(const char *typed, gsize length)
{
    GString *shown = g_string_new_len(typed, (gssize)length);

    g_string_replace(shown, "\n", " / ", 0);
    return g_string_free(shown, FALSE);
}

GPtrArray *bar_prompt(const char *prompt, const Editor *editor, int columns, int *cursor)
{
    g_autoptr(GPtrArray) wrapped = wrap_sentence(prompt, columns);
    g_autofree char *typed = show_breaks(editor->line->str, editor->line->len);
    g_autofree char *before = show_breaks(editor->line->str, editor->cursor);
    GPtrArray *lines = lines_new();

    if (line_width(wrapped->pdata[wrapped->len - 1]) + 1 + TYPING_ROOM > columns &&
        !g_str_equal(prompt, ">"))
        g_ptr_array_add(wrapped, g_strdup(">"));
    for (guint i = 0; i < wrapped->len; i++)
        lines_add(lines, "bold", wrapped->pdata[i]);

    /* What is typed moves left to keep the cursor in the window. */
    g_autofree char *last = lines->pdata[lines->len - 1];
    const int left = line_width(last) + 1;
    const int hidden = MAX(left + line_width(before) + 1 - columns, 0);
    g_autofree char *shown = line_slice(typed, hidden, columns - left);
    lines->pdata[lines->len - 1] = g_strconcat(last, " ", shown, NULL);
    *cursor = left + line_width(before) - hidden;
    return lines;
}

static void append_scrolling_keys(GString *keys, const Scene *scene, const Controls *controls)
{
    const Span across = controls->scroll->across;

    if (!scroll_hides_any(controls->scroll))
        return;
    if (!scene->view || !controls->steers)
        g_string_append(keys, "Arrows scroll; ");
    else if (across.count < across.total)
        g_string_append(keys, "PgUp PgDn Home End scroll; ");
    else
        g_string_append(keys, "PgUp PgDn scroll; ");
}

GPtrArray *bar_keys(const Scene *scene, const Controls *controls, int columns)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    GPtrArray *lines = lines_new();

    if (strchr(controls->editor->line->str, '\n'))
        g_string_append(keys, "Enter takes the lines in turn; Ctrl-U drops them; ");
    append_scrolling_keys(keys, scene, controls);
    if (view_is_playing(scene->view))
        g_string_append(keys, controls->steers ? "Arrows move; " : "Type a move; ");
    if (scene->keys)
        g_string_append_printf(keys, "%s; ", scene->keys);
    g_string_append(keys, "Ctrl-C leaves");

    g_auto(GStrv) items = g_strsplit(keys->str, "; ", -1);
    for (char **item = items; *item; item++) {
        const char *separator = line->len > 0 ? " | " : "";

        if ((int)(line->len + strlen(separator) + strlen(*item)) <= columns)
            g_string_append_printf(line, "%s%s", separator, *item);
    }
    lines_add(lines, "dim", line->str);
    return lines;
}

GPtrArray *bar_moves(const json_t *moves, int columns, int rows)
{
    const gsize count = json_array_size(moves);
    g_autoptr(GString) line = g_string_new("You can:");
    GPtrArray *lines = lines_new();

    for (gsize i = 0; i < count; i++) {
        g_autofree char *move = text_escaped(json_string_value(json_array_get(moves, i)));
        g_autofree char *item = g_strconcat(" ", move, i + 1 < count ? "," : "", NULL);
        g_autofree char *rest = g_strdup_printf(" and %zu more", count - i);
        const gboolean is_last_row = (int)lines->len + 1 >= rows;
        const int room = columns - line_width(line->str) - line_width(item);

        if (is_last_row && room < (i + 1 < count ? (int)strlen(rest) : 0)) {
            g_string_append(line, rest);
            break;
        }
        if (room < 0) {
            lines_add(lines, "cyan", line->str);
            g_string_assign(line, " ");
        }
        g_string_append(line, item);
    }
    lines_add(lines, "cyan", line->str);
    return lines;
}
