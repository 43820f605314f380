/* What each key does to the line being typed. */
#include "editor.h"

enum {
    LONGEST_LINE = 64 * 1024, /* room for a paste of any match's moves */
};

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

void editor_press(Editor *editor, Key key)
{
    switch (key.code) {
    case KEY_LEFT:
        editor->cursor = before_cursor(editor);
        break;
    case KEY_RIGHT:
        editor->cursor = after_cursor(editor);
        break;
    case KEY_HOME:
        editor->cursor = 0;
        break;
    case KEY_END:
        editor->cursor = editor->line->len;
        break;
    case KEY_BACKSPACE:
        cut(editor, before_cursor(editor), editor->cursor);
        break;
    case KEY_DC:
        cut(editor, editor->cursor, after_cursor(editor));
        break;
    case KEY_CONTROL('u'):
        cut(editor, 0, editor->cursor);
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
