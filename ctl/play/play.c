/* The way through `play`: from the command line to a first match, and from each to the next. */
#include "play.h"

#include "ending.h"
#include "home.h"
#include "mapfile.h"
#include "opening.h"
#include "review.h"
#include "turns.h"

#include "cli/fields.h"
#include "cli/legend.h"
#include "commands/daily.h"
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
    return dialog_copy_map(dialog, dialog->params, error);
}

/* From the home screen, if no game is chosen yet, to a match. `path` is the map's, or NULL. */
static gboolean find_match(Dialog *dialog, const char *path, GError **error)
{
    if (!json_object_get(dialog->params, "game") && !home_choose(dialog, error))
        return FALSE;
    if (!dialog_fetch_rules(dialog, dialog->params, error))
        return FALSE;
    if (dialog->is_daily) {
        g_autoptr(GError) failure = NULL;

        dialog->view = daily_find(dialog->client, dialog->params, TRUE, &failure);
        if (g_error_matches(failure, FAILURE, FAILURE_NAME_TAKEN))
            g_propagate_error(error, g_steal_pointer(&failure));
    }
    if (dialog->view || *error)
        return *error == NULL;

    /* A bad map or option is reported at once, and not after the splash screen. */
    return (dialog->is_daily || mapfile_try(dialog->client, dialog->params, path, error)) &&
           opening_run(dialog, error);
}

static gboolean find_first_match(Dialog *dialog, const Invocation *invocation, GError **error)
{
    if (json_object_size(dialog->params) == 0 && !take_up_match(dialog, invocation, error))
        return FALSE;
    if (invocation->n_words == 1 &&
        !mapfile_find_game(dialog->client, dialog->params, invocation_word(invocation, 0),
                           dialog->is_daily, error))
        return FALSE;

    const gboolean has_map = invocation->n_words > 0 && json_object_get(dialog->params, "map");
    return client_connect(dialog->client, error) && dialog_follow(dialog, error) &&
           find_match(dialog, has_map ? invocation_word(invocation, invocation->n_words - 1) : NULL,
                      error);
}

/* Another match may be the current one by now. */
static void say_kept(Dialog *dialog)
{
    const char *match = jsontext_get_string(dialog->view, "match");
    g_autoptr(json_t) named = json_pack("{ss*}", "match", g_getenv("GAMECTL_MATCH"));
    g_autoptr(json_t) current =
        dialog->is_offline ? NULL : client_call(dialog->client, "show", json_incref(named), NULL);
    const gboolean is_current = g_strcmp0(jsontext_get_string(current, "match"), match) == 0;

    g_string_append_printf(dialog->farewell, "%s is kept; `gamectl play%s%s` takes it up again.\n",
                           match, is_current ? "" : " -m ", is_current ? "" : match);
}

/* TRUE if there is more to play. */
static gboolean play_match(Dialog *dialog, GError **error)
{
    dialog->has_played = TRUE;
    if (!dialog_follow(dialog, error))
        return FALSE;

    const gboolean was_played = view_is_playing(dialog->view);
    if (was_played && daily_date(dialog->view))
        g_clear_pointer(&dialog->postcard, g_free);
    if (turns_play(dialog, error))
        return ending_show(dialog, was_played, error);
    if (!*error)
        say_kept(dialog);
    return FALSE;
}

/* After an end that leaves no match, the player goes to the game's menu, or else home. */
static void play_matches(Dialog *dialog, GError **error)
{
    while (play_match(dialog, error) || (dialog->view && dialog_survive(dialog, error))) {
        if (dialog->view)
            continue;
        if (!dialog_follow(dialog, error) ||
            !(json_object_get(dialog->params, "game") ? opening_run_menu(dialog, error)
                                                      : find_match(dialog, NULL, error)))
            return;
    }
}

/* Returns whether the player has chosen to try again, in the match that is then in `view`. */
static gboolean review(Dialog *dialog, const Invocation *invocation, GError **error)
{
    g_autoptr(json_t) named = json_object();

    json_object_clear(dialog->params); /* A file's name is in them as if it were a game's. */
    if (!client_connect(dialog->client, error) || !dialog_follow(dialog, error))
        return FALSE;
    if (invocation->n_words > 0) {
        review_file(dialog, invocation_word(invocation, 0), error);
    } else if (command_add_match(invocation, named, error)) {
        dialog->view = client_call(dialog->client, "show", json_incref(named), error);
        if (dialog->view && dialog_fetch_rules(dialog, dialog->view, error))
            review_match(dialog, error);
    }
    return !*error && json_object_get(dialog->params, "game");
}

static gboolean check_command_line(const Invocation *invocation, GError **error)
{
    static const Option for_new_matches[] = {OPT_SEED, OPT_SET, OPT_RANDOM, OPT_DAILY};

    for (guint i = 0; i < invocation->n_words; i++)
        if (g_str_equal(invocation_word(invocation, i), "-"))
            return fail(error, FAILURE_USAGE,
                        "standard input is for the moves; give the %s as a file",
                        invocation_has(invocation, OPT_REVIEW) ? "export" : "map");
    if (!invocation_has(invocation, OPT_REVIEW))
        return TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(for_new_matches); i++)
        if (invocation_has(invocation, for_new_matches[i]))
            return fail(error, FAILURE_USAGE, "--review begins no match, so it takes no --%s",
                        option_specs[for_new_matches[i]].name);
    if (invocation->n_words > (invocation_has(invocation, OPT_MATCH) ? 0 : 1))
        return fail(error, FAILURE_USAGE, "give --review one file, or --match, or neither");
    return TRUE;
}

static Frontend *open_frontend(const Invocation *invocation, GError **error)
{
    const gboolean in_color = output_wants_color(invocation->values[OPT_COLOR]);
    const char *keys = invocation->values[OPT_KEYS];
    Frontend *screen = NULL;

    if (!keys)
        keys = g_getenv("GAMECTL_KEYS");
    if (keys && *keys && !g_strv_contains(keys_choices, keys)) {
        failure_set(error, FAILURE_USAGE, "GAMECTL_KEYS is '%s'; set it to arrows or vi", keys);
        return NULL;
    }
    if (!invocation_has(invocation, OPT_PLAIN) && isatty(STDIN_FILENO) &&
        stdfds_is_terminal(STDOUT_FILENO))
        screen = screen_frontend_new(in_color, g_strcmp0(keys, "vi") == 0);
    return screen ? screen : plain_frontend_new(in_color);
}

gboolean play(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    g_autoptr(GString) farewell = g_string_new(NULL);
    g_autoptr(json_t) params =
        check_command_line(invocation, error) ? command_params(invocation, error) : NULL;
    Dialog dialog = {.client = context->client,
                     .frontend = params ? open_frontend(invocation, error) : NULL,
                     .params = params,
                     .farewell = farewell,
                     .is_attended = isatty(STDIN_FILENO),
                     .is_plain = invocation_has(invocation, OPT_PLAIN),
                     .may_start = context->client->may_start,
                     .is_daily = invocation_has(invocation, OPT_DAILY)};

    if (!dialog.frontend)
        return FALSE;
    watch_init(&dialog.watch, context->client);
    if ((invocation_has(invocation, OPT_REVIEW) ? review : find_first_match)(&dialog, invocation,
                                                                             error))
        play_matches(&dialog, error);
    watch_clear(&dialog.watch);
    if (dialog.postcard)
        legend_paint(g_string_append(farewell, "\nTo paste to a friend:\n\n"), NULL,
                     dialog.postcard);
    dialog.frontend->close(dialog.frontend, farewell);
    g_free(dialog.postcard);
    g_free(dialog.summary);
    g_free(dialog.notice);
    json_decref(dialog.view);
    json_decref(dialog.rules);
    return *error == NULL;
}
