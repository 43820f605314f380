#include "sitting.h"

#include "cli/fields.h"
#include "cli/invocation.h"
#include "common/failure.h"
#include "common/protocol.h"
#include "common/text.h"

#include <stdio.h>
#include <string.h>

#define HINT_SECONDS 0.5

static const char controls[] =
    "\nType a move, or just its start, and press Enter. `undo` takes one back, and\n"
    "`hint` asks the solver. `exit` gives up; Ctrl-C keeps the match for later.\n";

char *sitting_ask(Sitting *sitting, Scene scene, GError **error)
{
    scene.rules = sitting->rules;

    char *answer = sitting->frontend->ask(sitting->frontend, &scene, error);
    return answer ? g_strstrip(answer) : NULL;
}

const char *sitting_pick(const json_t *choices, const char *typed)
{
    const char *picked = NULL;
    guint count = 0;

    for (gsize i = 0; *typed && i < json_array_size(choices); i++) {
        const char *choice = json_string_value(json_array_get(choices, i));

        if (g_ascii_strcasecmp(choice, typed) == 0)
            return choice;
        if (g_ascii_strncasecmp(choice, typed, strlen(typed)) == 0) {
            picked = choice;
            count++;
        }
    }
    return count == 1 ? picked : NULL;
}

/* `params` is taken over. */
static json_t *call_about_match(Sitting *sitting, const char *method, json_t *params,
                                GError **error)
{
    json_object_set(params, "match", json_object_get(sitting->view, "match"));
    return client_call(sitting->client, method, params, error);
}

static gboolean change_view(Sitting *sitting, const char *method, json_t *params, GError **error)
{
    json_t *view = call_about_match(sitting, method, params, error);

    if (!view)
        return FALSE;
    json_decref(sitting->view);
    sitting->view = view;
    return TRUE;
}

static char *ask_for_hint(Sitting *sitting, GError **error)
{
    g_autoptr(json_t) solution =
        call_about_match(sitting, "solve", json_pack("{sf}", "time", HINT_SECONDS), error);
    const char *move = json_string_value(json_array_get(json_object_get(solution, "moves"), 0));
    const double chance = json_number_value(json_object_get(solution, "win_probability"));

    if (!move)
        return NULL;
    if (g_str_equal(move, "exit"))
        return g_strdup("Hint: there is no way to win from here, but you can undo.");
    if (chance < 1)
        return g_strdup_printf("Hint: %s. Best play wins %.1f%% of the time from here.", move,
                               100 * chance);
    return g_strdup_printf("Hint: %s.", move);
}

/* Returns whether the match changed. A legal move outranks a word of `play`'s own. */
static gboolean act(Sitting *sitting, const char *typed, char **notice, GError **error)
{
    const char *move = sitting_pick(json_object_get(sitting->view, "moves"), typed);

    if (!move && g_str_equal(typed, "hint")) {
        *notice = ask_for_hint(sitting, error);
        return FALSE;
    }
    if (!move && g_str_equal(typed, "undo"))
        return change_view(sitting, "undo", json_object(), error);

    /* If another client has moved meanwhile, the player is answering an old question. */
    return change_view(sitting, "move",
                       json_pack("{so sO}", "move", json_from_word(move ? move : typed), "at_turn",
                                 json_object_get(sitting->view, "turn")),
                       error);
}

static gboolean show_help(Sitting *sitting, GError **error)
{
    g_autofree char *page =
        g_strconcat(jsontext_get_string(sitting->rules, "instructions"), controls, NULL);

    if (!sitting->frontend->redraws) {
        g_autoptr(GString) text = g_string_new("\n");

        text_append_escaped(text, page, "\n\t");
        fputs(text->str, stdout);
        return TRUE;
    }

    g_autofree char *answer =
        sitting_ask(sitting, (Scene){.page = page, .prompt = "Press Enter to go on."}, error);
    return answer != NULL;
}

static char *as_sentence(const Sitting *sitting, const GError *error)
{
    g_autofree char *message = failure_message(error);
    char *legal_moves = g_strrstr(message, LEGAL_MOVES_ARE);

    /* The screen lists them anyway. */
    if (legal_moves && sitting->frontend->redraws)
        *legal_moves = '\0';
    message[0] = g_ascii_toupper(message[0]);
    return g_strconcat(message, ".", NULL);
}

gboolean sitting_play_match(Sitting *sitting, GError **error)
{
    g_autofree char *notice = NULL;
    gboolean is_new = TRUE;

    while (view_is_playing(sitting->view)) {
        const Scene scene = {
            .view = sitting->view, .notice = notice, .prompt = "", .is_repeat = !is_new};
        g_autofree char *answer = sitting_ask(sitting, scene, error);
        g_autoptr(GError) refusal = NULL;

        if (!answer)
            return FALSE;
        g_clear_pointer(&notice, g_free);

        g_autofree char *typed = text_tidy_move(answer);
        if ((g_str_equal(typed, "help") || g_str_equal(typed, "?")) &&
            !sitting_pick(json_object_get(sitting->view, "moves"), typed)) {
            if (!show_help(sitting, error))
                return FALSE;
            is_new = TRUE;
            continue;
        }
        is_new = *typed && act(sitting, typed, &notice, &refusal);
        if (g_error_matches(refusal, FAILURE, FAILURE_NO_DAEMON)) {
            g_propagate_error(error, g_steal_pointer(&refusal));
            return FALSE;
        }
        if (refusal)
            notice = as_sentence(sitting, refusal);

        const gboolean is_stale = g_error_matches(refusal, FAILURE, FAILURE_WRONG_TURN);
        if ((is_stale || sitting->frontend->redraws) &&
            !change_view(sitting, "show", json_object(), error))
            return FALSE;
        is_new |= is_stale;
    }
    return TRUE;
}
