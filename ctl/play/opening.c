/* Line by line the prompts are those that scripts wait for, so a new map is offered above them. */
#include "opening.h"

#include "mapfile.h"
#include "paths.h"

#include "cli/fields.h"
#include "cli/files.h"
#include "common/failure.h"

/* What both kinds of opening have. */
typedef struct {
    char *splash;
    char *summary;
    json_t *unfinished; /* the row of the game's latest such match, or NULL */
    json_t *choices;
} Opening;

static void opening_clear(Opening *opening)
{
    g_free(opening->splash);
    g_free(opening->summary);
    json_decref(opening->unfinished);
    json_decref(opening->choices);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Opening, opening_clear)

static const char *name_start(const Dialog *dialog)
{
    if (dialog->is_daily)
        return "the game of the day";
    if (json_object_get(dialog->params, "random"))
        return "on a new map";
    if (json_object_get(dialog->params, "map"))
        return "on the map that you chose";
    return dialog_game_has(dialog, "takes_map") ? "on the built-in map" : "a match";
}

/* A script is not offered to continue, since its `c` has always been no answer. */
static json_t *find_unfinished(Dialog *dialog)
{
    g_autoptr(json_t) rows =
        dialog->is_attended
            ? client_call(dialog->client, "unfinished",
                          json_pack("{sO}", "game", json_object_get(dialog->rules, "game")), NULL)
            : NULL;

    return json_incref(json_array_get(rows, 0));
}

static Opening opening_make(Dialog *dialog, gboolean asks_for_map)
{
    const char *splash = jsontext_get_string(dialog->rules, "splash");
    const gboolean generates = dialog_game_has(dialog, "generates");
    const gboolean redraws = dialog->frontend->redraws;
    const char *offer = asks_for_map ? "Type n for a new map." : "Type n to start on a new map.";
    g_autoptr(json_t) latest = find_unfinished(dialog);
    g_autoptr(GString) summary = g_string_new(NULL);

    if (redraws && !asks_for_map)
        g_string_append_printf(summary, "Enter begins %s. ", name_start(dialog));
    if (latest)
        template_fill(summary, "You can continue {match} at turn {turn}.", latest, NULL);
    return (Opening){
        .splash = generates && !redraws && (dialog->is_attended || !asks_for_map)
                      ? g_strconcat(splash ? splash : "", "\n  ", offer, "\n", NULL)
                      : g_strdup(splash),
        .summary = summary->len > 0 ? g_strdup(summary->str) : NULL,
        .unfinished = json_incref(latest),
        .choices = json_pack("[ss*s*ss]", "start", latest ? "continue" : NULL,
                             generates ? "new map" : NULL, "instructions", "quit"),
    };
}

static Question first_question(const Dialog *dialog, const Opening *opening, gboolean asks_for_map)
{
    const char *prompt =
        dialog->frontend->redraws ? NULL : "Type start, instructions or quit (s, i, q):";

    return (Question){.page = opening->splash,
                      .patches = json_object_get(dialog->rules, "splash_patches"),
                      .is_picture = TRUE,
                      .summary = opening->summary,
                      .prompt =
                          asks_for_map ? jsontext_get_string(dialog->rules, "map_prompt") : prompt,
                      .choices = opening->choices,
                      .shortcuts = SHORTCUT_HELP,
                      .wants_file = asks_for_map};
}

/* They take the place of the splash screen until Esc, and the question stays. */
static void show_instructions(const Dialog *dialog, Question *question)
{
    question->page = jsontext_get_string(dialog->rules, "instructions");
    question->patches = NULL;
    question->summary = NULL;
    question->shortcuts |= SHORTCUT_BACK;
    question->is_picture = question->is_repeat = FALSE;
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

/* A word of the menu, or `back`; an empty one if the answer is neither. */
static const char *read_word(const Dialog *dialog, const Opening *opening, const char *answer)
{
    const char *word = pick_choice(opening->choices, answer);

    if (dialog->was_shortcut && g_str_equal(answer, "back"))
        return "back";
    if (g_str_equal(answer, "help"))
        return "instructions";
    if (*answer && g_ascii_strncasecmp(answer, "exit", strlen(answer)) == 0)
        return "quit";
    return word ? word : "";
}

/* At the question for a map few words can be typed, and a file outranks the shorter ones. */
static const char *read_word_or_file(const Dialog *dialog, const Opening *opening,
                                     const char *answer, const char *path)
{
    const char *word = read_word(dialog, opening, answer);

    if (*answer == '\0')
        return "start";
    if (dialog->was_shortcut || g_str_equal(answer, "exit") || g_str_equal(answer, "help"))
        return word;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return "";
    return g_str_has_prefix("new map", answer) || g_str_has_prefix("continue", answer) ||
                   is_leaving(answer)
               ? word
               : "";
}

/* Returns whether a match has begun. `asks_for_map` makes the answers names of files. */
static gboolean run(Dialog *dialog, gboolean asks_for_map, GError **error)
{
    g_auto(Opening) opening = opening_make(dialog, asks_for_map);
    g_autofree char *notice = NULL;

    for (Question question = first_question(dialog, &opening, asks_for_map); !*error;) {
        g_autofree char *answer = dialog_ask(dialog, question, error);
        g_autofree char *path = answer && asks_for_map ? path_from_typed(answer) : NULL;
        const char *word = !answer ? "quit"
                           : path  ? read_word_or_file(dialog, &opening, answer, path)
                                   : read_word(dialog, &opening, answer);
        g_autoptr(GError) refusal = NULL;

        g_clear_pointer(&notice, g_free);
        question.is_repeat = TRUE;
        if (g_str_equal(word, "quit"))
            return FALSE;
        if (g_str_equal(word, "start") || (!*word && path && use_map_file(dialog, path, &refusal)))
            return asks_for_map && dialog_game_has(dialog, "has_menu")
                       ? run(dialog, FALSE, error)
                       : dialog_begin(dialog, error);
        if (g_str_equal(word, "continue") &&
            dialog_take_up(dialog, "use",
                           json_pack("{sO}", "match", json_object_get(opening.unfinished, "match")),
                           &refusal))
            return TRUE;
        if (g_str_equal(word, "new map") && dialog_begin_new_map(dialog, &refusal))
            return TRUE;
        if (g_str_equal(word, "back"))
            question = first_question(dialog, &opening, asks_for_map);
        else if (g_str_equal(word, "instructions"))
            show_instructions(dialog, &question);
        else if (refusal && !*word)
            notice = failure_message(refusal);
        else if (refusal)
            notice = dialog_explain(dialog, g_steal_pointer(&refusal), error);
        else if (*answer)
            notice = g_strdup("That is none of these.");
        question.notice = notice;
        question.is_refusal = notice != NULL;
    }
    return FALSE;
}

gboolean opening_run(Dialog *dialog, GError **error)
{
    const gboolean asks_for_map = jsontext_get_string(dialog->rules, "map_prompt") &&
                                  !json_object_get(dialog->params, "map") &&
                                  !json_object_get(dialog->params, "random");

    /* A game with no opening of its own gets the menu, if only its name was given and there is a
     * match to continue. */
    g_autoptr(json_t) latest =
        json_object_size(dialog->params) == 1 ? find_unfinished(dialog) : NULL;
    if (asks_for_map || latest || dialog_game_has(dialog, "has_menu"))
        return run(dialog, asks_for_map, error);
    return dialog_begin(dialog, error);
}

gboolean opening_run_menu(Dialog *dialog, GError **error)
{
    return run(dialog, FALSE, error);
}
