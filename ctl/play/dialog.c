/* What every step of `play` needs. */
#include "dialog.h"

#include "commands/daily.h"
#include "common/failure.h"
#include "common/text.h"
#include "streams/messages.h"

char *dialog_ask(Dialog *dialog, Question question, GError **error)
{
    Frontend *frontend = dialog->frontend;
    char *line = NULL;

    for (question.rules = dialog->rules;; question.is_repeat = TRUE) {
        const Response response =
            frontend->ask(frontend, &question, watch_fd(&dialog->watch), &line, error);

        dialog->was_shortcut = response == RESPONSE_SHORTCUT;
        if (response != RESPONSE_INTERRUPTED)
            return response == RESPONSE_NONE ? NULL : g_strstrip(line);
        if (!watch_drain(&dialog->watch, error))
            return NULL;

        /* The news may be of this player's own move. */
        if (question.view && !question.is_review && dialog_catch_up(dialog, error))
            return g_strdup("");
        if (*error)
            return NULL;
    }
}

gboolean dialog_fetch_rules(Dialog *dialog, const json_t *object, GError **error)
{
    dialog->rules = client_call(dialog->client, "rules",
                                json_pack("{sO}", "game", json_object_get(object, "game")), error);
    return dialog->rules != NULL;
}

gboolean dialog_game_has(const Dialog *dialog, const char *flag)
{
    return json_is_true(json_object_get(dialog->rules, flag));
}

json_t *dialog_call(Dialog *dialog, const char *method, json_t *params, GError **error)
{
    json_object_set(params, "match", json_object_get(dialog->view, "match"));
    return client_call(dialog->client, method, params, error);
}

/* Takes over `view`, unless it is NULL. */
static gboolean set_view(Dialog *dialog, json_t *view)
{
    if (!view)
        return FALSE;
    json_decref(dialog->view);
    dialog->view = view;
    return TRUE;
}

gboolean dialog_change_view(Dialog *dialog, const char *method, json_t *params, GError **error)
{
    return set_view(dialog, dialog_call(dialog, method, params, error));
}

gboolean dialog_catch_up(Dialog *dialog, GError **error)
{
    g_autoptr(json_t) view =
        dialog->frontend->redraws ? dialog_call(dialog, "show", json_object(), error) : NULL;

    return view && !json_equal(view, dialog->view) && set_view(dialog, g_steal_pointer(&view));
}

/* It shows the match after it begins to watch, so that no change falls between the two. */
gboolean dialog_follow(Dialog *dialog, GError **error)
{
    return !dialog->frontend->redraws ||
           (watch_follow(&dialog->watch, jsontext_get_string(dialog->view, "match"), error) &&
            (!dialog->view || dialog_change_view(dialog, "show", json_object(), error)));
}

/* Takes over `params`. */
static gboolean begin(Dialog *dialog, json_t *params, GError **error)
{
    json_object_set_new(params, "use", json_true());
    return set_view(dialog, client_call(dialog->client, "new", params, error));
}

gboolean dialog_begin(Dialog *dialog, GError **error)
{
    if (!dialog->is_daily)
        return begin(dialog, json_copy(dialog->params), error);

    g_autoptr(json_t) params = json_copy(dialog->params);
    json_object_set_new(params, "use", json_true());
    return set_view(dialog, daily_begin(dialog->client, params, error));
}

gboolean dialog_begin_new_map(Dialog *dialog, GError **error)
{
    json_t *params = json_copy(dialog->params);

    /* The seed that was given would bring the same map again and again. */
    if (dialog->has_played || json_object_get(params, "random"))
        json_object_del(params, "seed");
    json_object_del(params, "map");
    json_object_set_new(params, "random", json_true());
    return begin(dialog, params, error);
}

gboolean dialog_copy_map(Dialog *dialog, json_t *params, GError **error)
{
    static const char *const keys[] = {"game", "map", "options"};
    g_autoptr(json_t) document = dialog_call(dialog, "export", json_object(), error);

    for (gsize i = 0; document && i < G_N_ELEMENTS(keys); i++)
        json_object_set(params, keys[i], json_object_get(document, keys[i]));
    return document != NULL;
}

/* The dice are new, unless the command line chose them. */
gboolean dialog_begin_same_map(Dialog *dialog, GError **error)
{
    g_autoptr(json_t) params = json_pack("{sO*}", "seed", json_object_get(dialog->params, "seed"));

    return dialog_copy_map(dialog, params, error) && begin(dialog, json_incref(params), error);
}

char *dialog_explain(const Dialog *dialog, GError *refusal, GError **error)
{
    if (g_error_matches(refusal, FAILURE, FAILURE_NO_DAEMON)) {
        g_propagate_error(error, refusal);
        return NULL;
    }

    /* A screen shows what can be done anyway. */
    g_autofree char *words = dialog->frontend->redraws && failure_reason(refusal)
                                 ? text_escaped(failure_reason(refusal))
                                 : message_describe(refusal);
    g_error_free(refusal);
    words[0] = g_ascii_toupper(words[0]);
    return g_strconcat(words, ".", NULL);
}

const char *pick_choice(const json_t *choices, const char *typed)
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
