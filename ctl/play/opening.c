/* Line by line the prompts are those that scripts wait for, so a new map is offered above them. */
#include "opening.h"

#include "mapfile.h"
#include "paths.h"

#include "cli/files.h"
#include "common/failure.h"

static gboolean is_leaving(const char *answer)
{
    return g_str_equal(answer, "q") || g_str_equal(answer, "quit") || g_str_equal(answer, "exit");
}

gboolean opening_choose_game(Dialog *dialog, GError **error)
{
    g_autoptr(json_t) games = client_call(dialog->client, "games", NULL, error);
    g_autoptr(json_t) names = json_array();
    g_autoptr(GString) page = g_string_new("What would you like to play?\n\n");
    Question question = {.prompt = "Its name or number (or quit):", .choices = names};

    for (gsize i = 0; i < json_array_size(games); i++) {
        const json_t *game = json_array_get(games, i);

        json_array_append(names, json_object_get(game, "game"));
        g_string_append_printf(page, "  %zu  %-12s %s\n", i + 1, jsontext_get_string(game, "game"),
                               jsontext_get_string(game, "title"));
    }
    for (question.page = page->str; games; question.is_repeat = TRUE) {
        g_autofree char *answer = dialog_ask(dialog, question, error);
        guint64 number = 0;

        if (!answer)
            break;

        const char *name = g_ascii_string_to_unsigned(answer, 10, 1, G_MAXINT, &number, NULL)
                               ? json_string_value(json_array_get(names, number - 1))
                               : pick_choice(names, answer);
        if (name)
            return json_object_set_new(dialog->params, "game", json_string(name)) == 0;
        if (is_leaving(answer))
            break;
        question.notice = *answer ? "That is none of these games." : NULL;
        question.is_refusal = *answer != '\0';
    }
    return FALSE;
}

/* The splash screen, and below it `offer` if the game can make a map. */
static char *compose_splash(const Dialog *dialog, const char *offer)
{
    const char *splash = jsontext_get_string(dialog->rules, "splash");

    if (!offer || !dialog_game_has(dialog, "generates"))
        return g_strdup(splash);
    return g_strconcat(splash ? splash : "", "\n  ", offer, "\n", NULL);
}

/* They take the place of the splash screen until Esc, and the question stays. */
static void show_instructions(const Dialog *dialog, Question *question)
{
    question->page = jsontext_get_string(dialog->rules, "instructions");
    question->patches = NULL;
    question->notice = NULL;
    question->shortcuts |= SHORTCUT_BACK;
    question->is_picture = question->is_repeat = question->is_refusal = FALSE;
}

static gboolean goes_back(const Dialog *dialog, const char *answer)
{
    return dialog->was_shortcut && g_strcmp0(answer, "back") == 0;
}

static gboolean use_map_file(Dialog *dialog, const char *path, GError **error)
{
    if (g_str_equal(path, "-"))
        return fail(error, FAILURE_BAD_MAP, "standard input is for the moves; give a file's name");
    if (json_object_set_new(dialog->params, "map", files_read_map(path, error)) == 0 &&
        mapfile_try(dialog->client, dialog->params, path, error))
        return TRUE;
    json_object_del(dialog->params, "map");
    return FALSE;
}

static gboolean begin_or_offer_menu(Dialog *dialog, GError **error)
{
    return dialog_game_has(dialog, "has_menu") ? opening_run_menu(dialog, error)
                                               : dialog_begin(dialog, error);
}

gboolean opening_ask_for_map(Dialog *dialog, GError **error)
{
    const gboolean generates = dialog_game_has(dialog, "generates");
    g_autofree char *splash =
        compose_splash(dialog, dialog->is_attended ? "Type n for a new map." : NULL);
    g_autofree char *notice = NULL;
    const Question first = {.page = splash,
                            .patches = json_object_get(dialog->rules, "splash_patches"),
                            .is_picture = TRUE,
                            .prompt = jsontext_get_string(dialog->rules, "map_prompt"),
                            .shortcuts = SHORTCUT_HELP,
                            .wants_file = TRUE};

    for (Question question = first;;) {
        g_autofree char *answer = dialog_ask(dialog, question, error);
        g_autoptr(GError) failure = NULL;

        if (!answer || g_str_equal(answer, "exit"))
            return FALSE;
        if (goes_back(dialog, answer)) {
            question = first;
            continue;
        }
        if (g_str_equal(answer, "help")) {
            show_instructions(dialog, &question);
            continue;
        }

        /* A file outranks the shorter words. */
        g_autofree char *path = path_from_typed(answer);
        const gboolean is_word = *answer && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
        if (is_word && is_leaving(answer))
            return FALSE;
        if (is_word && generates && g_str_has_prefix("new map", answer)) {
            if (dialog_begin_new_map(dialog, &failure))
                return TRUE;
        } else if (*answer == '\0' || use_map_file(dialog, path, &failure)) {
            return begin_or_offer_menu(dialog, error);
        }
        g_free(notice);
        question.notice = notice = failure_message(failure);
        question.is_repeat = question.is_refusal = TRUE;
    }
}

gboolean opening_run_menu(Dialog *dialog, GError **error)
{
    const gboolean redraws = dialog->frontend->redraws;
    g_autoptr(json_t) choices =
        json_pack("[ss*ss]", "start", dialog_game_has(dialog, "generates") ? "new map" : NULL,
                  "instructions", "quit");
    g_autofree char *splash =
        compose_splash(dialog, redraws ? NULL : "Type n to start on a new map.");
    g_autofree char *notice = NULL;
    const Question first = {.page = splash,
                            .patches = json_object_get(dialog->rules, "splash_patches"),
                            .is_picture = TRUE,
                            .prompt =
                                redraws ? NULL : "Type start, instructions or quit (s, i, q):",
                            .choices = choices,
                            .shortcuts = SHORTCUT_HELP};

    for (Question question = first;;) {
        g_autofree char *answer = dialog_ask(dialog, question, error);
        const gboolean is_exit =
            !answer || (*answer && g_ascii_strncasecmp(answer, "exit", strlen(answer)) == 0);
        const char *choice = is_exit ? "quit" : pick_choice(choices, answer);
        GError *refusal = NULL;

        question.is_repeat = TRUE;
        question.is_refusal = answer && *answer;
        if (goes_back(dialog, answer)) {
            question = first;
        } else if (!choice && !dialog->was_shortcut) {
            question.notice = redraws ? "That is none of these." : "That is none of the three.";
            question.notice = question.is_refusal ? question.notice : NULL;
        } else if (!choice || g_str_equal(choice, "instructions")) {
            show_instructions(dialog, &question);
        } else if (!g_str_equal(choice, "new map")) {
            return g_str_equal(choice, "start") && dialog_begin(dialog, error);
        } else if (dialog_begin_new_map(dialog, &refusal)) {
            return TRUE;
        } else {
            g_free(notice);
            question.notice = notice = dialog_explain(dialog, refusal, error);
            if (*error)
                return FALSE;
        }
    }
}
