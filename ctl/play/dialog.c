/* What every step of `play` needs. */
#include "dialog.h"

#include "cli/prose.h"
#include "commands/daily.h"
#include "common/failure.h"
#include "common/text.h"
#include "streams/messages.h"

static void go_offline(Dialog *dialog)
{
    client_disconnect(dialog->client);
    watch_clear(&dialog->watch);
    dialog->client->may_start = FALSE;
    dialog->is_offline = TRUE;
}

gboolean dialog_survive(Dialog *dialog, GError **error)
{
    if (!dialog->is_attended || !g_error_matches(*error, FAILURE, FAILURE_NO_DAEMON))
        return FALSE;
    g_clear_error(error);
    go_offline(dialog);
    return TRUE;
}

static gboolean reconnect(Dialog *dialog, GError **error)
{
    dialog->client->may_start = dialog->may_start;
    dialog->is_offline = !client_connect(dialog->client, error);
    dialog->client->may_start = FALSE;
    dialog->reconnections++;
    return !dialog->is_offline;
}

/* The daemon also hangs up on a watcher that falls far behind, as after Ctrl-Z. Whether it is still
 * there is asked on the old connection, because a new one would have systemd start it. */
static gboolean renew_watch(Dialog *dialog, GError **error)
{
    g_autoptr(json_t) status = client_call(dialog->client, "status", NULL, error);

    return status &&
           (!dialog->frontend->redraws ||
            watch_follow(&dialog->watch, jsontext_get_string(dialog->view, "match"), error));
}

/* After news or a key, makes sure of the daemon. Returns whether the match on show has changed. */
static gboolean take_stock(Dialog *dialog, const Question *question, GError **error)
{
    const gboolean is_heard = dialog->is_offline
                                  ? reconnect(dialog, error) && renew_watch(dialog, error)
                                  : watch_drain(&dialog->watch) || renew_watch(dialog, error);

    return is_heard && question->view && !question->is_review && dialog_catch_up(dialog, error);
}

char *dialog_ask(Dialog *dialog, Question question, GError **error)
{
    Frontend *frontend = dialog->frontend;
    g_autofree char *pending = g_steal_pointer(&dialog->notice);
    const char *notice = pending ? pending : question.notice;
    g_autofree char *trouble = g_strdup("The daemon has stopped. Your next key starts it again.");

    for (question.rules = dialog->rules;; question.is_repeat = TRUE) {
        g_autofree char *line = NULL;

        question.is_offline = dialog->is_offline;
        question.notice = dialog->is_offline ? trouble : notice;

        const Response response =
            frontend->ask(frontend, &question, watch_fd(&dialog->watch), &line, error);
        dialog->was_shortcut = response == RESPONSE_SHORTCUT;
        if (response == RESPONSE_NONE)
            return NULL;

        /* With no request in flight, only a connection that has ended is readable. */
        if (line && dialog->is_attended && dialog->client->channel &&
            channel_wait(dialog->client->channel, 0))
            go_offline(dialog);

        const gboolean was_offline = dialog->is_offline;
        if ((!line || was_offline) && take_stock(dialog, &question, error)) {
            if (was_offline && !dialog->notice)
                dialog->notice =
                    g_strdup("The match has changed meanwhile, so your key played nothing.");
            return g_strdup("");
        }
        if (*error && was_offline) {
            g_free(trouble);
            trouble = failure_message(*error);
        }
        if (*error && !dialog_survive(dialog, error))
            return NULL;
        if (line && !dialog->is_offline)
            return g_strdup(g_strstrip(line));
    }
}

/* The title stands in for the splash screen's picture. */
static void drop_pictures(json_t *rules)
{
    static const char *const keys[] = {"splash", "win_screen", "lose_screen"};

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *picture = jsontext_get_string(rules, keys[i]);
        g_auto(GStrv) lines = g_strsplit(picture ? picture : "", "\n", -1);
        g_autoptr(GString) words = g_string_new(NULL);

        if (i == 0)
            text_append_line(words, jsontext_get_string(rules, "title"));
        for (char **line = lines; *line; line++)
            if (prose_is_words(*line))
                text_append_line(words, g_strchug(*line));
        json_object_set_new(rules, keys[i], words->len > 0 ? json_string(words->str) : json_null());
    }
}

gboolean dialog_fetch_rules(Dialog *dialog, const json_t *object, GError **error)
{
    json_decref(dialog->rules);
    dialog->rules = client_call(dialog->client, "rules",
                                json_pack("{sO}", "game", json_object_get(object, "game")), error);
    if (dialog->rules && dialog->is_plain)
        drop_pictures(dialog->rules);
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

const char *dialog_looking_method(const Dialog *dialog)
{
    return dialog->frontend->redraws ? "scene" : "show";
}

/* A game whose scene fails is shown from its text, so that the player can undo. */
static json_t *look(Dialog *dialog, GError **error)
{
    json_t *view = dialog_call(dialog, dialog_looking_method(dialog), json_object(), error);

    if (!g_error_matches(*error, FAILURE, FAILURE_PLUGIN_FAULT))
        return view;
    g_free(dialog->notice);
    dialog->notice = dialog_explain(dialog, g_steal_pointer(error), NULL);
    return dialog_call(dialog, "show", json_object(), error);
}

gboolean dialog_look(Dialog *dialog, GError **error)
{
    return set_view(dialog, look(dialog, error));
}

gboolean dialog_change_view(Dialog *dialog, const char *method, json_t *params, GError **error)
{
    g_autoptr(json_t) view = dialog_call(dialog, method, params, error);

    if (view && dialog->frontend->redraws)
        return dialog_look(dialog, error);
    return set_view(dialog, g_steal_pointer(&view));
}

gboolean dialog_catch_up(Dialog *dialog, GError **error)
{
    g_autoptr(json_t) view = dialog->frontend->redraws ? look(dialog, error) : NULL;

    return view && !json_equal(view, dialog->view) && set_view(dialog, g_steal_pointer(&view));
}

/* It shows the match after it begins to watch, so that no change falls between the two. */
gboolean dialog_follow(Dialog *dialog, GError **error)
{
    if (!dialog->frontend->redraws || dialog->is_offline)
        return TRUE;
    dialog->client->may_start = FALSE;
    return watch_follow(&dialog->watch, jsontext_get_string(dialog->view, "match"), error) &&
           (!dialog->view || dialog_look(dialog, error));
}

gboolean dialog_take_up(Dialog *dialog, const char *method, json_t *params, GError **error)
{
    g_autoptr(json_t) chosen = client_call(dialog->client, method, params, error);
    g_autoptr(json_t) named = json_pack("{sO*}", "match", json_object_get(chosen, "match"));

    if (!chosen ||
        !set_view(dialog, client_call(dialog->client, "show", json_incref(named), error)))
        return FALSE;
    json_object_clear(dialog->params);
    dialog->is_daily = FALSE;
    return dialog_copy_map(dialog, dialog->params, error);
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
    const char *alike = NULL; /* but for its case */
    const char *picked = NULL;
    guint count = 0;

    for (gsize i = 0; *typed && i < json_array_size(choices); i++) {
        const char *choice = json_string_value(json_array_get(choices, i));

        if (g_str_equal(choice, typed))
            return choice;
        if (g_ascii_strcasecmp(choice, typed) == 0)
            alike = choice;
        if (g_ascii_strncasecmp(choice, typed, strlen(typed)) == 0) {
            picked = choice;
            count++;
        }
    }
    return alike ? alike : count == 1 ? picked : NULL;
}

gboolean is_leaving(const char *answer)
{
    return g_str_equal(answer, "q") || g_str_equal(answer, "quit") || g_str_equal(answer, "exit");
}
