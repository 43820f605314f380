/* Scripts count on the lines that an end reads from a pipe: one in a game with a menu, and none in
 * any other. */
#include "ending.h"

#include "result.h"
#include "review.h"

#include "cli/fields.h"
#include "cli/legend.h"
#include "common/text.h"

typedef enum {
    CHOICE_MENU,
    CHOICE_REVIEW,
    CHOICE_NEW_MAP,
    CHOICE_SAME_MAP,
    CHOICE_UNDO,
    CHOICE_HOME,
    CHOICE_LEAVE,
    CHOICE_NONE,
} Choice;

/* NULL if the game does not offer it. */
static const char *word_for(const Dialog *dialog, Choice choice)
{
    const char *const words[] = {
        [CHOICE_MENU] = dialog_game_has(dialog, "has_menu") ? "menu" : NULL,
        [CHOICE_REVIEW] = "review",
        [CHOICE_NEW_MAP] = dialog_game_has(dialog, "generates") ? "new map" : NULL,
        [CHOICE_SAME_MAP] = dialog_game_has(dialog, "takes_map") ? "same map" : "again",
        [CHOICE_UNDO] = "undo",
        [CHOICE_HOME] = "home",
        [CHOICE_LEAVE] = "leave",
    };

    return words[choice];
}

/* The one that Enter makes. */
static Choice usual_choice(const Dialog *dialog)
{
    return dialog_game_has(dialog, "has_menu") ? CHOICE_MENU : CHOICE_LEAVE;
}

static json_t *list_choices(const Dialog *dialog)
{
    json_t *words = json_pack("[s]", word_for(dialog, usual_choice(dialog)));

    for (Choice choice = 0; choice < CHOICE_NONE; choice++)
        if (choice != usual_choice(dialog) && word_for(dialog, choice))
            json_array_append_new(words, json_string(word_for(dialog, choice)));
    return words;
}

/* A script's spare move, such as `u`, goes on to the menu, and is not the start of a word. But a
 * person's slip of the finger must not wipe the end away. */
static Choice read_choice(const Dialog *dialog, const char *answer)
{
    g_autoptr(json_t) words = list_choices(dialog);
    g_autofree char *typed = text_tidy_move(answer);
    const char *word = dialog->is_attended || *typed == 'n' ? pick_choice(words, typed) : typed;

    for (Choice choice = 0; word && choice < CHOICE_NONE; choice++)
        if (g_strcmp0(word, word_for(dialog, choice)) == 0)
            return choice;
    if (g_str_equal(typed, "exit"))
        return CHOICE_LEAVE;
    if (*typed && dialog->is_attended)
        return g_str_has_prefix("quit", typed) ? CHOICE_LEAVE : CHOICE_NONE;
    return usual_choice(dialog);
}

/* Those that begin a match or take a move back. The others need nothing from the daemon. */
static gboolean carry_out(Dialog *dialog, Choice choice, GError **refusal)
{
    switch (choice) {
    case CHOICE_NEW_MAP:
        return dialog_begin_new_map(dialog, refusal);
    case CHOICE_SAME_MAP:
        return dialog_begin_same_map(dialog, refusal);
    case CHOICE_UNDO:
        return dialog_change_view(dialog, "undo", json_object(), refusal);
    default:
        return TRUE;
    }
}

/* Returns the choice that was carried out, after any number of reviews; or CHOICE_NONE if another
 * client has changed the match. */
static Choice ask_what_next(Dialog *dialog, Question question, GError **error)
{
    g_autoptr(json_t) shown = json_incref(dialog->view);
    g_autofree char *notice = NULL;

    while (!*error && dialog->view == shown) {
        g_autofree char *answer = dialog_ask(dialog, question, error);
        const Choice choice = answer ? read_choice(dialog, answer) : CHOICE_LEAVE;
        GError *refusal = NULL;

        g_clear_pointer(&notice, g_free);
        if (dialog->view != shown)
            break;
        if (choice == CHOICE_NONE)
            notice = g_strdup("The match is over.");
        else if (choice != CHOICE_REVIEW && carry_out(dialog, choice, &refusal))
            return choice;
        else if (choice == CHOICE_REVIEW && review_match(dialog, &refusal))
            dialog_catch_up(dialog, error);
        else if (refusal)
            notice = dialog_explain(dialog, refusal, error);
        else
            return CHOICE_LEAVE; /* from within the review */
        question.notice = notice;
        question.is_repeat = notice != NULL;
    }
    return *error ? CHOICE_LEAVE : CHOICE_NONE;
}

static char *add_look_back(const Dialog *dialog, const char *summary)
{
    return g_strdup_printf("%sLook back with `gamectl review -m %s`.\n", summary,
                           jsontext_get_string(dialog->view, "match"));
}

static Choice ask_on_screen(Dialog *dialog, const char *summary, GError **error)
{
    g_autoptr(json_t) choices = list_choices(dialog);

    return ask_what_next(
        dialog,
        (Question){.view = dialog->view,
                   .page = result_picture(dialog),
                   .patches = json_object_get(dialog->rules, view_has_status(dialog->view, "won")
                                                                 ? "win_patches"
                                                                 : "lose_patches"),
                   .is_picture = TRUE,
                   .summary = summary,
                   .choices = choices,
                   .shortcuts = SHORTCUT_UNDO},
        error);
}

static Choice ask_line_by_line(Dialog *dialog, const char *summary, GError **error)
{
    g_autofree char *start = add_look_back(dialog, summary);
    g_autofree char *sentences =
        g_strdup_printf("%sYou can also type %sundo.\nOr type review, %s, home or leave.", start,
                        word_for(dialog, CHOICE_NEW_MAP) ? "n (a new map) or " : "",
                        word_for(dialog, CHOICE_SAME_MAP));
    g_autofree char *page = result_write_out(dialog, sentences);

    return ask_what_next(dialog,
                         (Question){.page = page,
                                    .prompt = usual_choice(dialog) == CHOICE_MENU
                                                  ? "Press Enter to go on."
                                                  : "Press Enter to leave."},
                         error);
}

/* Takes over `text`. */
static void say_farewell(Dialog *dialog, char *text)
{
    legend_paint(g_string_append_c(dialog->farewell, '\n'), NULL, text);
    g_free(text);
}

static void say_result(Dialog *dialog, const char *summary)
{
    g_autofree char *start = add_look_back(dialog, summary);
    g_autoptr(GString) sentences = g_string_new(start);

    g_string_append(sentences, "`gamectl undo` takes the last move back.");
    if (dialog_game_has(dialog, "generates"))
        g_string_append_printf(sentences, "\nFor a new map, `gamectl play %s --random`.",
                               jsontext_get_string(dialog->view, "game"));
    say_farewell(dialog, result_write_out(dialog, sentences->str));
}

gboolean ending_show(Dialog *dialog, gboolean was_played, GError **error)
{
    const gboolean redraws = dialog->frontend->redraws;

    /* Without the daemon, this is the same end again, and what was said of it still holds. */
    if (!dialog->is_offline || !dialog->summary) {
        g_free(dialog->summary);
        dialog->summary = result_summarise(dialog);
    }

    const char *summary = dialog->summary;
    if (view_has_status(dialog->view, "quit") && (was_played || !dialog->is_attended)) {
        say_farewell(dialog, result_write_exit(dialog));
        return FALSE;
    }

    if (!dialog->is_attended && usual_choice(dialog) == CHOICE_LEAVE) {
        say_result(dialog, summary);
        return FALSE;
    }

    const Choice choice = (redraws ? ask_on_screen : ask_line_by_line)(dialog, summary, error);

    /* The day's match is over, so a person's menu is for another. */
    if (choice == CHOICE_HOME ||
        (choice == CHOICE_MENU && dialog->is_daily && dialog->is_attended)) {
        json_object_clear(dialog->params);
        dialog->is_daily = FALSE;
    }
    if (choice == CHOICE_MENU)
        json_object_set(dialog->params, "game", json_object_get(dialog->view, "game"));
    if (choice == CHOICE_MENU || choice == CHOICE_HOME)
        g_clear_pointer(&dialog->view, json_decref);
    if (choice == CHOICE_LEAVE && redraws && !*error)
        say_result(dialog, summary);
    return choice != CHOICE_LEAVE;
}
