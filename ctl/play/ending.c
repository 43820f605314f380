/* The end of a match. A game with a menu waits there; any other leaves, and prints its ending. */
#include "ending.h"

#include "board.h"
#include "wrap.h"

#include "cli/fields.h"
#include "cli/legend.h"
#include "common/text.h"

enum {
    TEXT_COLUMNS = 76, /* as gamed/game.h has it */
};

json_t *ending_fetch_scores(Dialog *dialog)
{
    g_autoptr(json_t) rows =
        client_call(dialog->client, "scores",
                    json_pack("{sO}", "game", json_object_get(dialog->rules, "game")), NULL);

    return json_incref(json_array_get(rows, 0));
}

static gboolean has_status(const Dialog *dialog, const char *status)
{
    return g_strcmp0(jsontext_get_string(dialog->view, "status"), status) == 0;
}

/* Sentences, one a line. */
static char *summarise(Dialog *dialog, const json_t *before)
{
    g_autoptr(json_t) scores = ending_fetch_scores(dialog);
    const json_t *old_best = json_object_get(before, "best_score");
    const gint64 score = jsontext_get_integer(dialog->view, "score");
    GString *text = g_string_new(NULL);

    if (json_is_integer(old_best) && score > json_integer_value(old_best) &&
        json_equal(json_object_get(scores, "best_match"), json_object_get(dialog->view, "match")))
        g_string_append_printf(
            text, "A new best score: %" G_GINT64_FORMAT " beats %" G_GINT64_FORMAT "!\n", score,
            (gint64)json_integer_value(old_best));
    if (scores) {
        scores_append_line(text, scores);
        g_string_append_c(text, '\n');
    }
    template_fill(text, "Look back with `gamectl review -m {match}`.", dialog->view, NULL);
    return g_string_free(text, FALSE);
}

/* Unless the view's text has it already. */
static void append_board(GString *text, const Dialog *dialog)
{
    g_auto(GStrv) lines = g_strsplit(jsontext_get_string(dialog->view, "text"), "\n", -1);
    g_auto(Board) board = {0};

    board_init(&board, dialog->rules);
    for (char **line = lines; *line; line++)
        if (board_add_row(&board, *line))
            return;
    board_read_state(&board, json_object_get(dialog->view, "state"));
    for (guint i = 0; i < board.rows->len; i++) {
        g_autofree char *row = g_strjoinv(board.cell_width > 1 ? "\t" : " ", board.rows->pdata[i]);

        g_string_append_printf(text, "%s%s\n", i == 0 ? "\n" : "", row);
    }
}

/* As on a screen: the picture, and under it the game's last words, wrapped. */
static void append_page(GString *text, const Dialog *dialog, const Scene *scene)
{
    g_autoptr(GPtrArray) lines =
        wrap_prose(jsontext_get_string(dialog->view, "text"), TEXT_COLUMNS);

    if (scene->page)
        text_append_line(text, scene->page);
    for (guint i = 0; i < lines->len; i++)
        text_append_line(text, lines->pdata[i]);
}

/* The end as lines to be printed: the game's last words, the board, its picture, and the summary.
 */
static char *write_out(const Dialog *dialog, const Scene *scene, const char *last_words)
{
    GString *text = g_string_new(NULL);
    g_autofree char *sentences = g_strjoin("\n", scene->summary, last_words, NULL);
    g_auto(GStrv) lines = g_strsplit(sentences, "\n", -1);

    if (dialog->frontend->redraws)
        append_page(text, dialog, scene);
    else
        g_string_append(text, jsontext_get_string(dialog->view, "text"));
    append_board(text, dialog);
    if (scene->page && !dialog->frontend->redraws)
        g_string_append_printf(text, "\n%s", scene->page);
    g_string_append_c(text, '\n');
    for (char **line = lines; *line; line++)
        g_string_append_printf(text, "  %s\n", *line);
    return g_string_free(text, FALSE);
}

static void say_farewell(Dialog *dialog, const Scene *scene)
{
    g_autoptr(GString) offers = g_string_new("`gamectl undo` takes the last move back.");

    if (dialog_game_has(dialog, "generates"))
        g_string_append_printf(offers, "\nFor a new map, `gamectl play %s --random`.",
                               jsontext_get_string(dialog->view, "game"));

    g_autofree char *text = write_out(dialog, scene, offers->str);
    legend_paint(g_string_append_c(dialog->farewell, '\n'), NULL, text);
}

/* Returns the prompt of a screen, or the line that a plain ending has above its own. */
static char *describe_choices(const Dialog *dialog)
{
    const char *words = dialog_game_has(dialog, "generates") ? "n (a new map) or undo" : "undo";

    if (!dialog->frontend->redraws)
        return g_strdup_printf("You can also type %s.", words);
    return g_strdup_printf("Press Enter to go on, or type %s:", words);
}

typedef enum {
    CHOICE_NONE,
    CHOICE_GO_ON,
    CHOICE_LEAVE,
    CHOICE_UNDO,
    CHOICE_NEW_MAP,
} Choice;

static Choice read_choice(const Dialog *dialog, const char *answer)
{
    g_autofree char *typed = text_tidy_move(answer);

    if (g_str_equal(typed, "undo"))
        return CHOICE_UNDO;
    if (*typed && g_str_has_prefix("new map", typed) && dialog_game_has(dialog, "generates"))
        return CHOICE_NEW_MAP;
    if (g_str_equal(typed, "exit"))
        return CHOICE_LEAVE;

    /* On a screen, a slip of the finger must not wipe the end away. */
    if (*typed && dialog->frontend->redraws)
        return g_str_has_prefix("quit", typed) ? CHOICE_LEAVE : CHOICE_NONE;
    return CHOICE_GO_ON;
}

static gboolean ask_what_next(Dialog *dialog, Scene scene, GError **error)
{
    g_autoptr(json_t) shown = json_incref(dialog->view);
    g_autofree char *notice = NULL;

    for (;; scene.is_repeat = TRUE) {
        g_autofree char *answer = dialog_ask(dialog, scene, error);
        const Choice choice = answer ? read_choice(dialog, answer) : CHOICE_LEAVE;
        GError *refusal = NULL;

        if (dialog->view != shown)
            return TRUE;
        if (choice == CHOICE_GO_ON)
            g_clear_pointer(&dialog->view, json_decref);
        if (choice == CHOICE_GO_ON || choice == CHOICE_LEAVE)
            return choice == CHOICE_GO_ON;
        if ((choice == CHOICE_UNDO &&
             dialog_change_view(dialog, "undo", json_object(), &refusal)) ||
            (choice == CHOICE_NEW_MAP && dialog_begin_new_map(dialog, &refusal)))
            return TRUE;
        g_free(notice);
        scene.notice = notice =
            refusal ? dialog_explain(dialog, refusal, error) : g_strdup("The match is over.");
        if (*error)
            return FALSE;
    }
}

gboolean ending_show(Dialog *dialog, const json_t *before, GError **error)
{
    if (has_status(dialog, "quit")) {
        legend_paint(g_string_append_c(dialog->farewell, '\n'), NULL,
                     jsontext_get_string(dialog->view, "text"));
        return FALSE;
    }

    const gboolean has_won = has_status(dialog, "won");
    g_autofree char *summary = summarise(dialog, before);
    g_autofree char *choices = describe_choices(dialog);
    const Scene scene = {
        .view = dialog->view,
        .page = jsontext_get_string(dialog->rules, has_won ? "win_screen" : "lose_screen"),
        .style = has_won ? "green" : "red",
        .summary = summary,
        .prompt = choices,
    };

    if (!dialog_game_has(dialog, "has_menu")) {
        say_farewell(dialog, &scene);
        return FALSE;
    }
    if (!dialog->frontend->redraws) {
        g_autofree char *page = write_out(dialog, &scene, choices);

        return ask_what_next(dialog, (Scene){.page = page, .prompt = "Press Enter to go on."},
                             error);
    }
    if (ask_what_next(dialog, scene, error))
        return TRUE;
    if (!*error)
        say_farewell(dialog, &scene);
    return FALSE;
}
