#include "scene.h"

#include "cli/fields.h"
#include "cli/legend.h"
#include "cli/prose.h"

enum {
    MOST_CHOICES = 8,
    MOST_HEADINGS = 3,
    WORD_WIDTH = 7, /* words get tiles of at least this width, so that the board holds still */
};

static const char *const directions[] = {"up", "down", "left", "right", NULL};

/* A scene from the text */

static gboolean has_board(const json_t *legend, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line; line++) {
        g_auto(GStrv) row = legend_split_row(legend, *line);

        if (row)
            return TRUE;
    }
    return FALSE;
}

char *scene_recover_board(const json_t *rules, const json_t *view)
{
    const json_t *legend = json_object_get(rules, "legend");
    json_t *state = json_object_get(view, "state");

    if (view_is_playing(view) || has_board(legend, jsontext_get_string(view, "text")))
        return g_strdup("");
    for (void *field = json_object_iter(state); field;
         field = json_object_iter_next(state, field)) {
        const json_t *rows = json_object_iter_value(field);
        g_autoptr(GString) text = g_string_new(NULL);

        for (gsize y = 0; y < json_array_size(rows); y++) {
            const json_t *row = json_array_get(rows, y);

            for (gsize x = 0; json_is_string(json_array_get(row, x)); x++)
                g_string_append_printf(text, "%s%c", json_string_value(json_array_get(row, x)),
                                       x + 1 < json_array_size(row) ? '\t' : '\n');
        }
        if (has_board(legend, text->str))
            return g_strdup(text->str);
    }
    return g_strdup("");
}

/* The colour of a symbol becomes that of its tile. Those that have none are chequered. */
static json_t *make_tile(const json_t *entry, const char *symbol, gsize parity)
{
    const char *style = jsontext_get_string(entry, "style");
    const char *grey = parity % 2 ? "#262626" : "#3a3a3a";

    return json_pack("{ss so sO* sO*}", "symbol", symbol, "style",
                     json_sprintf("on %s %s", style ? style : "",
                                  style && strstr(style, "reverse") ? "#d0d0d0" : grey),
                     "meaning", json_object_get(entry, "meaning"), "is_focus",
                     json_object_get(entry, "is_player"));
}

/* Gives each cell the move that names its row and column, as the game spells it. */
static void give_moves(const json_t *board, const json_t *moves)
{
    const gint64 columns = jsontext_get_integer(board, "columns");

    for (gsize i = 0; i < json_array_size(moves); i++) {
        char *rest = NULL;
        const gint64 row = g_ascii_strtoll(json_string_value(json_array_get(moves, i)), &rest, 10);
        const gint64 column = g_ascii_strtoll(rest + (*rest == ','), &rest, 10);

        if (!*rest && row >= 1 && row <= G_MAXINT && column >= 1 && column <= columns)
            json_object_set(
                json_array_get(json_object_get(board, "cells"), (row - 1) * columns + column - 1),
                "move", json_array_get(moves, i));
    }
}

/* `rows` has a GStrv of the legend's symbols for each. */
static json_t *make_board(const json_t *rules, const GPtrArray *rows)
{
    const json_t *legend = json_object_get(rules, "legend");
    const gboolean is_numbered = part_has(rules, "has_coordinates");
    json_t *cells = json_array();
    gboolean has_words = FALSE;
    guint columns = 0;

    for (guint y = 0; y < rows->len; y++)
        columns = MAX(columns, g_strv_length(rows->pdata[y]));
    for (guint y = 0; y < rows->len; y++) {
        char **word = rows->pdata[y];

        for (guint x = 0; x < columns; x++, word += *word != NULL) {
            has_words |= *word && prose_width(*word) > 2;
            json_array_append_new(cells, *word ? make_tile(legend_find(legend, *word), *word, x + y)
                                               : json_object());
        }
    }
    return json_pack("{si si si sb sb sb so}", "rows", rows->len, "columns", columns,
                     "symbol_width", has_words ? WORD_WIDTH : 0, "has_gaps", has_words,
                     "has_row_numbers", is_numbered, "has_column_numbers", is_numbered, "cells",
                     cells);
}

static void add_text(json_t *parts, const char *text)
{
    json_array_append_new(parts, json_pack("{ss ss}", "kind", "line", "text", text));
}

/* Takes a line that has a short word for each column as their labels. */
static gboolean take_labels(json_t *board, const char *line)
{
    g_autofree char *copy = g_strstrip(g_strdup(line));
    g_auto(GStrv) words = g_regex_split_simple("\\s+", copy, 0, 0);

    if (!board || g_strv_length(words) != jsontext_get_integer(board, "columns") ||
        g_regex_match_simple("\\S{3}", line, 0, 0))
        return FALSE;

    g_autofree char *labels = g_strjoinv(" ", words);
    json_object_set_new(board, "column_labels", json_string(labels));
    return json_object_set_new(board, "has_column_numbers", json_true()) == 0;
}

/* Lines of the legend's symbols are the board, and the last line is the question. A few lines
 * above the board stay there, and the others keep their shape in the panel. */
static void read_text(Scene *scene, const json_t *rules, const json_t *view)
{
    const json_t *legend = json_object_get(rules, "legend");
    g_autofree char *text = g_strchomp(g_strdup(jsontext_get_string(view, "text")));
    g_autofree char *recovered = scene_recover_board(rules, view);
    g_autofree char *all = g_strconcat(text, "\n", recovered, NULL);
    g_auto(GStrv) lines = g_strsplit(all, "\n", -1);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_autoptr(GString) panel = g_string_new(NULL);
    guint above = 0;

    for (guint i = json_array_size(json_object_get(view, "messages")); i + 1 < g_strv_length(lines);
         i++) {
        GStrv row = legend_split_row(legend, lines[i]);

        if (row)
            g_ptr_array_add(rows, row);
        else if (*lines[i] || others->len > 0)
            g_ptr_array_add(others, lines[i]);
        above = row && rows->len == 1 ? others->len : above;
    }

    json_t *board = rows->len > 0 ? make_board(rules, rows) : NULL;
    for (guint i = 0; i < others->len; i++) {
        if (i + 1 == others->len)
            add_text(scene->questions, others->pdata[i]);
        else if ((i + 1 == above || i == above) && take_labels(board, others->pdata[i]))
            continue;
        else if (i < above && above <= MOST_HEADINGS)
            add_text(scene->headings, others->pdata[i]);
        else if (panel->len > 0 || *(const char *)others->pdata[i])
            text_append_line(panel, others->pdata[i]);
    }
    if (panel->len > 0)
        add_text(scene->panel, panel->str);
    if (!board)
        return;
    json_array_append_new(scene->boards, board);
    if (part_has(rules, "has_coordinates"))
        give_moves(board, json_object_get(view, "moves"));
    for (gsize i = 0; i < json_array_size(legend); i++) {
        const json_t *entry = json_array_get(legend, i);

        json_array_append_new(scene->legend,
                              make_tile(entry, jsontext_get_string(entry, "symbol"), 0));
    }
}

/* A scene from the game's parts */

static void sort_parts(Scene *scene, const json_t *view)
{
    const json_t *parts = json_object_get(view, "scene");
    const struct {
        const char *kind;
        json_t *list;
    } lists[] = {
        {"heading", scene->headings}, {"board", scene->boards},       {"gauge", scene->panel},
        {"line", scene->panel},       {"row", scene->panel},          {"symbol", scene->legend},
        {"choice", scene->choices},   {"question", scene->questions},
    };

    for (gsize i = 0; i < json_array_size(parts); i++)
        for (gsize j = 0; j < G_N_ELEMENTS(lists); j++)
            if (part_is(json_array_get(parts, i), lists[j].kind))
                json_array_append(lists[j].list, json_array_get(parts, i));
    if (json_array_size(scene->questions) == 0 && view_is_playing(view)) {
        g_autofree char *text = g_strchomp(g_strdup(jsontext_get_string(view, "text")));

        add_text(scene->questions, strchr(text, '\n') ? strrchr(text, '\n') + 1 : text);
    }
}

/* The moves that the scene leaves out */

static void note_moves(GHashTable *moves, const json_t *parts)
{
    for (gsize i = 0; i < json_array_size(parts); i++) {
        const char *const keys[] = {"move", "other_move"};

        for (gsize j = 0; j < G_N_ELEMENTS(keys); j++)
            if (jsontext_get_string(json_array_get(parts, i), keys[j]))
                g_hash_table_add(moves,
                                 (char *)jsontext_get_string(json_array_get(parts, i), keys[j]));
    }
}

/* A few of them become choices, and directions always do. The rest are named in a sentence. */
static void offer_other_moves(Scene *scene, const json_t *moves)
{
    g_autoptr(GHashTable) offered = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) rest = g_string_new(NULL);
    const gboolean had_choices = json_array_size(scene->choices) > 0;

    note_moves(offered, scene->choices);
    note_moves(offered, json_object_get(json_array_get(scene->boards, 0), "cells"));

    const gboolean are_few = json_array_size(moves) <= g_hash_table_size(offered) + MOST_CHOICES;
    for (gsize i = 0; i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        const char *key = g_strv_contains(directions, move) ? move : NULL;

        if (g_hash_table_contains(offered, move))
            continue;
        if (!had_choices && (are_few || key))
            json_array_append_new(scene->choices, json_pack("{ss ss*}", "move", move, "keys", key));
        else
            g_string_append_printf(rest, "%s%s", rest->len > 0 ? ", " : "You can type: ", move);
    }
    scene->other_moves = rest->len > 0 ? g_strdup(rest->str) : NULL;
}

Scene *scene_new(const json_t *rules, const json_t *view, const json_t *words)
{
    Scene *scene = g_new(Scene, 1);

    *scene = (Scene){.headings = json_array(),
                     .boards = json_array(),
                     .panel = json_array(),
                     .legend = json_array(),
                     .questions = json_array(),
                     .choices = json_array()};
    if (json_is_array(json_object_get(view, "scene")))
        sort_parts(scene, view);
    else if (view)
        read_text(scene, rules, view);
    if (words)
        json_array_clear(scene->choices);
    else
        offer_other_moves(scene, json_object_get(view, "moves"));
    for (gsize i = 0; i < json_array_size(words); i++)
        json_array_append_new(scene->choices,
                              json_is_object(json_array_get(words, i))
                                  ? json_incref(json_array_get(words, i))
                                  : json_pack("{sO}", "move", json_array_get(words, i)));
    return scene;
}

void scene_free(Scene *scene)
{
    json_decref(scene->headings);
    json_decref(scene->boards);
    json_decref(scene->panel);
    json_decref(scene->legend);
    json_decref(scene->questions);
    json_decref(scene->choices);
    g_free(scene->other_moves);
    g_free(scene);
}

char *scene_tell_news(const json_t *view)
{
    const json_t *parts = json_object_get(view, "scene");
    const json_t *messages = json_object_get(view, "messages");
    GString *news = g_string_new(NULL);

    for (gsize i = 0; json_array_size(messages) > 0 && i < json_array_size(parts); i++)
        if (part_is(json_array_get(parts, i), "caption"))
            g_string_printf(news, "%s ", jsontext_get_string(json_array_get(parts, i), "text"));
    for (gsize i = 0; i < json_array_size(messages); i++)
        text_append_line(news, json_string_value(json_array_get(messages, i)));
    return g_string_free(news, FALSE);
}
