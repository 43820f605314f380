/* What each key does to the line being typed. */
#include "editor.h"

enum {
    LONGEST_LINE = 64 * 1024, /* room for a paste of any match's moves */
};

void editor_init(Editor *editor)
{
    *editor =
        (Editor){.line = g_string_new(NULL), .history = g_ptr_array_new_with_free_func(g_free)};
}

void editor_clear(Editor *editor)
{
    g_string_free(editor->line, TRUE);
    g_ptr_array_unref(editor->history);
}

static gsize before_cursor(const Editor *editor)
{
    const char *line = editor->line->str;

    return editor->cursor > 0 ? (gsize)(g_utf8_prev_char(line + editor->cursor) - line) : 0;
}

static gsize after_cursor(const Editor *editor)
{
    const char *line = editor->line->str;

    return MIN((gsize)(g_utf8_next_char(line + editor->cursor) - line), editor->line->len);
}

static gsize word_before_cursor(const Editor *editor)
{
    gsize start = editor->cursor;

    while (start > 0 && editor->line->str[start - 1] == ' ')
        start--;
    while (start > 0 && editor->line->str[start - 1] != ' ')
        start--;
    return start;
}

static void insert(Editor *editor, gunichar character)
{
    if (editor->line->len >= LONGEST_LINE)
        return;
    g_string_insert_unichar(editor->line, (gssize)editor->cursor, character);
    editor->cursor = after_cursor(editor);
}

static void cut(Editor *editor, gsize from, gsize to)
{
    g_string_erase(editor->line, (gssize)from, (gssize)(to - from));
    editor->cursor = from;
}

static void recall(Editor *editor, int step)
{
    const guint entry = editor->recalled + step;

    if (entry > editor->history->len)
        return;
    editor->recalled = entry;
    editor_replace(editor, entry < editor->history->len ? editor->history->pdata[entry] : "");
}

void editor_press(Editor *editor, Key key)
{
    switch (key.code) {
    case KEY_LEFT:
    case KEY_CONTROL('b'):
        editor->cursor = before_cursor(editor);
        break;
    case KEY_RIGHT:
    case KEY_CONTROL('f'):
        editor->cursor = after_cursor(editor);
        break;
    case KEY_HOME:
    case KEY_CONTROL('a'):
        editor->cursor = 0;
        break;
    case KEY_END:
    case KEY_CONTROL('e'):
        editor->cursor = editor->line->len;
        break;
    case KEY_UP:
    case KEY_CONTROL('p'):
        recall(editor, -1);
        break;
    case KEY_DOWN:
    case KEY_CONTROL('n'):
        recall(editor, 1);
        break;
    case KEY_BACKSPACE:
        cut(editor, before_cursor(editor), editor->cursor);
        break;
    case KEY_DC:
    case KEY_CONTROL('d'):
        cut(editor, editor->cursor, after_cursor(editor));
        break;
    case KEY_CONTROL('w'):
        cut(editor, word_before_cursor(editor), editor->cursor);
        break;
    case KEY_CONTROL('u'):
        cut(editor, 0, editor->cursor);
        break;
    case KEY_CONTROL('k'):
        cut(editor, editor->cursor, editor->line->len);
        break;
    case KEY_PASTED_BREAK:
        if (editor->cursor > 0 && editor->line->str[editor->cursor - 1] != '\n')
            insert(editor, '\n');
        break;
    default:
        if (key.character)
            insert(editor, key.character);
    }
}

void editor_replace(Editor *editor, const char *line)
{
    g_string_assign(editor->line, line);
    editor->cursor = editor->line->len;
}

char *editor_finish(Editor *editor)
{
    char *line = g_strdup(editor->line->str);

    if (*line)
        g_ptr_array_add(editor->history, g_strdup(line));
    editor->recalled = editor->history->len;
    cut(editor, 0, editor->line->len);
    return line;
}
