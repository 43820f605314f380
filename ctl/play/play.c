/* The way through `play`: from the command line to a first match, and from each to the next. */
#include "play.h"

#include "ending.h"
#include "mapfile.h"
#include "opening.h"
#include "turns.h"

#include "cli/fields.h"
#include "common/stdfds.h"
#include "streams/output.h"

#include <unistd.h>

/* The current match, if it is being played. One that was named must be there. */
static gboolean take_up_match(Dialog *dialog, const Invocation *invocation, GError **error)
{
    g_autoptr(json_t) named = json_object();
    g_autoptr(GError) failure = NULL;

    if (!command_add_match(invocation, named, error))
        return FALSE;
    dialog->view = client_call(dialog->client, "show", json_incref(named), &failure);
    if (failure && (json_object_size(named) > 0 || failure->code != FAILURE_NO_SUCH_MATCH)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    if (!view_is_playing(dialog->view)) {
        g_clear_pointer(&dialog->view, json_decref);
        return TRUE;
    }

    /* The next `start` is then on the same map. */
    g_autoptr(json_t) document = dialog_call(dialog, "export", json_object(), error);
    for (const char *const *key = (const char *const[]){"game", "map", "options", NULL};
         document && *key; key++)
        json_object_set(dialog->params, *key, json_object_get(document, *key));
    return document != NULL;
}

/* Settles on a game, and fetches its rules. */
static gboolean find_game(Dialog *dialog, const Invocation *invocation, GError **error)
{
    if (json_object_size(dialog->params) == 0 && !take_up_match(dialog, invocation, error))
        return FALSE;
    if (invocation->n_words == 1 &&
        !mapfile_find_game(dialog->client, dialog->params, invocation_word(invocation, 0), error))
        return FALSE;
    if (!client_connect(dialog->client, error) || !dialog_follow(dialog, error))
        return FALSE;
    if (!json_object_get(dialog->params, "game") && !opening_choose_game(dialog, error))
        return FALSE;
    dialog->rules =
        client_call(dialog->client, "rules",
                    json_pack("{sO}", "game", json_object_get(dialog->params, "game")), error);
    return dialog->rules != NULL;
}

static gboolean begin_first_match(Dialog *dialog, const Invocation *invocation, GError **error)
{
    const gboolean has_map = json_object_get(dialog->params, "map") != NULL;
    const char *path = has_map ? invocation_word(invocation, invocation->n_words - 1) : NULL;

    /* So that a bad map or option is reported at once, not after the splash screen. */
    if (!mapfile_try(dialog->client, dialog->params, path, error))
        return FALSE;
    if (jsontext_get_string(dialog->rules, "map_prompt") && !has_map &&
        !json_object_get(dialog->params, "random"))
        return opening_ask_for_map(dialog, error);
    return dialog_game_has(dialog, "has_menu") ? opening_run_menu(dialog, error)
                                               : dialog_begin(dialog, error);
}

/* TRUE if there is more to play. */
static gboolean play_match(Dialog *dialog, GError **error)
{
    g_autoptr(json_t) scores = ending_fetch_scores(dialog);

    dialog->has_played = TRUE;
    if (!dialog_follow(dialog, error))
        return FALSE;
    if (turns_play(dialog, error))
        return ending_show(dialog, scores, error);
    if (!*error)
        g_string_append_printf(dialog->farewell, "%s is kept; `gamectl play` takes it up again.\n",
                               jsontext_get_string(dialog->view, "match"));
    return FALSE;
}

static void play_matches(Dialog *dialog, const Invocation *invocation, GError **error)
{
    if (!find_game(dialog, invocation, error) ||
        (!dialog->view && !begin_first_match(dialog, invocation, error)))
        return;
    while (play_match(dialog, error))
        if (!dialog->view && !(dialog_follow(dialog, error) && opening_run_menu(dialog, error)))
            return;
}

gboolean play(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    const gboolean in_color = output_wants_color(invocation->values[OPT_COLOR]);
    g_autoptr(GString) farewell = g_string_new(NULL);

    for (guint i = 0; i < invocation->n_words; i++)
        if (g_str_equal(invocation_word(invocation, i), "-"))
            return fail(error, FAILURE_USAGE,
                        "standard input is for the moves; give the map as a file");

    g_autoptr(json_t) params = command_params(invocation, error);
    if (!params)
        return FALSE;

    Dialog dialog = {.client = context->client, .params = params, .farewell = farewell};
    if (isatty(STDIN_FILENO) && stdfds_is_terminal(STDOUT_FILENO))
        dialog.frontend = screen_frontend_new(in_color);
    if (!dialog.frontend)
        dialog.frontend = plain_frontend_new(in_color);
    watch_init(&dialog.watch, context->client);
    play_matches(&dialog, invocation, error);
    watch_clear(&dialog.watch);
    dialog.frontend->free(dialog.frontend);
    output_write(farewell);
    json_decref(dialog.view);
    json_decref(dialog.rules);
    return *error == NULL;
}
