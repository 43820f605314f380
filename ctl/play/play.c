/* The way through `play`: choosing a game, its splash screen, a match, and the end of it. */
#include "sitting.h"

#include "cli/fields.h"
#include "cli/files.h"
#include "cli/legend.h"
#include "cli/output.h"
#include "commands/commands.h"

#include <string.h>
#include <unistd.h>

enum {
    PAGE_WIDTH = 76,
};

static gboolean has_menu(const Sitting *sitting)
{
    return json_is_true(json_object_get(sitting->rules, "has_menu"));
}

static gboolean load_rules(Sitting *sitting, GError **error)
{
    sitting->rules =
        client_call(sitting->client, "rules",
                    json_pack("{sO}", "game", json_object_get(sitting->params, "game")), error);
    return sitting->rules != NULL;
}

static gboolean begin_match(Sitting *sitting, GError **error)
{
    json_t *params = json_copy(sitting->params);

    json_object_set_new(params, "use", json_true());
    json_decref(sitting->view);
    sitting->view = client_call(sitting->client, "new", params, error);
    return sitting->view != NULL;
}

/* So that a bad map or option is reported at once, not after the splash screen. */
static gboolean try_params(Sitting *sitting, const char *path, GError **error)
{
    json_t *params = json_copy(sitting->params);

    json_object_set_new(params, "temporary", json_true());
    g_autoptr(json_t) view = client_call(sitting->client, "new", params, error);
    if (!view)
        files_blame(path, error);
    return view != NULL;
}

/* The current match, if it is being played. One that was named must be there. */
static gboolean take_up_match(Sitting *sitting, const Invocation *invocation, GError **error)
{
    g_autoptr(json_t) named = json_object();
    g_autoptr(GError) failure = NULL;

    if (!command_add_match(invocation, named, error))
        return FALSE;
    sitting->view = client_call(sitting->client, "show", json_incref(named), &failure);
    if (failure && (json_object_size(named) > 0 || failure->code != FAILURE_NO_SUCH_MATCH)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    if (!view_is_playing(sitting->view)) {
        g_clear_pointer(&sitting->view, json_decref);
        return TRUE;
    }

    /* The next `start` is then on the same map. */
    g_autoptr(json_t) document =
        client_call(sitting->client, "export",
                    json_pack("{sO}", "match", json_object_get(sitting->view, "match")), error);
    for (const char *const *key = (const char *const[]){"game", "map", "options", NULL};
         document && *key; key++)
        json_object_set(sitting->params, *key, json_object_get(document, *key));
    return document != NULL;
}

static gboolean choose_game(Sitting *sitting, GError **error)
{
    g_autoptr(json_t) games = client_call(sitting->client, "games", NULL, error);
    g_autoptr(json_t) names = json_array();
    g_autoptr(GString) page = g_string_new("What would you like to play?\n\n");
    Scene scene = {.prompt = "Its name or number (or quit):"};

    for (gsize i = 0; i < json_array_size(games); i++) {
        const json_t *game = json_array_get(games, i);

        json_array_append(names, json_object_get(game, "game"));
        g_string_append_printf(page, "  %zu  %-12s %s\n", i + 1, jsontext_get_string(game, "game"),
                               jsontext_get_string(game, "title"));
    }
    for (scene.page = page->str; games; scene.is_repeat = TRUE) {
        g_autofree char *answer = sitting_ask(sitting, scene, error);
        guint64 number = 0;

        if (!answer)
            break;

        const char *name = g_ascii_string_to_unsigned(answer, 10, 1, G_MAXINT, &number, NULL)
                               ? json_string_value(json_array_get(names, number - 1))
                               : sitting_pick(names, answer);
        if (name)
            return json_object_set_new(sitting->params, "game", json_string(name)) == 0;
        if (g_str_equal(answer, "q") || g_str_equal(answer, "quit") || g_str_equal(answer, "exit"))
            break;
        scene.notice = *answer ? "That is none of these games." : NULL;
    }
    return FALSE;
}

static gboolean use_map_file(Sitting *sitting, const char *path, GError **error)
{
    if (g_str_equal(path, "-"))
        return fail(error, FAILURE_BAD_MAP, "standard input is for the moves; give a file's name");

    /* There is no shell here to do it. */
    g_autofree char *expanded = g_str_has_prefix(path, "~/")
                                    ? g_strconcat(g_get_home_dir(), path + 1, NULL)
                                    : g_strdup(path);
    return json_object_set_new(sitting->params, "map", files_read_map(expanded, error)) == 0 &&
           try_params(sitting, path, error);
}

static gboolean ask_for_map(Sitting *sitting, GError **error)
{
    Scene scene = {.page = jsontext_get_string(sitting->rules, "splash"),
                   .style = "cyan",
                   .prompt = jsontext_get_string(sitting->rules, "map_prompt")};
    g_autofree char *notice = NULL;

    for (;;) {
        g_autofree char *path = sitting_ask(sitting, scene, error);
        g_autoptr(GError) failure = NULL;

        json_object_del(sitting->params, "map");
        if (!path || g_str_equal(path, "exit"))
            return FALSE;
        if (g_str_equal(path, "help")) {
            scene = (Scene){.page = jsontext_get_string(sitting->rules, "instructions"),
                            .prompt = scene.prompt};
            continue;
        }
        if (*path == '\0' || use_map_file(sitting, path, &failure))
            return TRUE;
        g_free(notice);
        scene.notice = notice = failure_message(failure);
        scene.is_repeat = TRUE;
    }
}

/* TRUE for `start`. */
static gboolean run_menu(Sitting *sitting, GError **error)
{
    g_autoptr(json_t) choices = json_pack("[ssss]", "start", "instructions", "quit", "exit");
    const Scene splash = {.page = jsontext_get_string(sitting->rules, "splash"),
                          .style = "yellow",
                          .prompt = "Type start, instructions or quit (s, i, q):"};
    Scene scene = splash;

    for (;;) {
        g_autofree char *answer = sitting_ask(sitting, scene, error);
        const char *choice = answer ? sitting_pick(choices, answer) : "quit";

        if (!choice) {
            scene.notice = *answer ? "That is none of the three." : NULL;
            scene.is_repeat = TRUE;
        } else if (g_str_equal(choice, "instructions")) {
            scene = (Scene){.page = jsontext_get_string(sitting->rules, "instructions"),
                            .prompt = splash.prompt};
        } else {
            return g_str_equal(choice, "start");
        }
    }
}

static char *break_long_line(char *line)
{
    for (char *rest = line; strlen(rest) > PAGE_WIDTH;) {
        char *space = memrchr(rest, ' ', PAGE_WIDTH + 1);

        if (!space)
            break;
        *space = '\n';
        rest = space + 1;
    }
    return line;
}

/* The game's picture, and its last words: on a screen, without the board, for which there is no
 * room. */
static char *compose_ending(const Sitting *sitting, const char *picture)
{
    const json_t *legend = json_object_get(sitting->rules, "legend");
    const char *text = jsontext_get_string(sitting->view, "text");

    if (!sitting->frontend->redraws)
        return g_strconcat(text, picture ? "\n" : NULL, picture, NULL);

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *page = g_string_new(picture);
    if (picture)
        g_string_append_c(page, '\n');
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) row = legend_split_row(legend, *line);

        if (!row && **line)
            text_append_line(page, break_long_line(*line));
    }
    return g_string_free(page, FALSE);
}

/* TRUE to go back to the splash screen. */
static gboolean show_ending(Sitting *sitting, GError **error)
{
    const char *status = jsontext_get_string(sitting->view, "status");
    const gboolean has_quit = g_str_equal(status, "quit");
    const gboolean has_won = g_str_equal(status, "won");
    g_autofree char *page = compose_ending(
        sitting, has_quit
                     ? NULL
                     : jsontext_get_string(sitting->rules, has_won ? "win_screen" : "lose_screen"));

    if (has_quit || !has_menu(sitting)) {
        legend_paint(g_string_append_c(sitting->farewell, '\n'), NULL, page);
        return FALSE;
    }

    const Scene scene = {
        .page = page, .style = has_won ? "green" : "red", .prompt = "Press Enter to go on."};
    g_autofree char *answer = sitting_ask(sitting, scene, error);
    g_clear_pointer(&sitting->view, json_decref);
    return answer && !g_str_equal(answer, "exit");
}

static gboolean set_up(Sitting *sitting, const Invocation *invocation, GError **error)
{
    if (json_object_size(sitting->params) == 0 && !take_up_match(sitting, invocation, error))
        return FALSE;
    if (!json_object_get(sitting->params, "game") && !choose_game(sitting, error))
        return FALSE;
    if (!load_rules(sitting, error))
        return FALSE;
    if (sitting->view)
        return TRUE;
    if (!try_params(sitting, invocation_word(invocation, 1), error))
        return FALSE;
    if (jsontext_get_string(sitting->rules, "map_prompt") &&
        !json_object_get(sitting->params, "map") && !json_object_get(sitting->params, "random"))
        return ask_for_map(sitting, error);
    return TRUE;
}

static void play_matches(Sitting *sitting, GError **error)
{
    do {
        if (!sitting->view &&
            ((has_menu(sitting) && !run_menu(sitting, error)) || !begin_match(sitting, error)))
            return;
        if (!sitting_play_match(sitting, error)) {
            if (!*error && template_fill(sitting->farewell,
                                         "{match} is kept; `gamectl play` takes it up again.",
                                         sitting->view, NULL))
                g_string_append_c(sitting->farewell, '\n');
            return;
        }
    } while (show_ending(sitting, error));
}

gboolean run_play(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    const gboolean in_color = output_wants_color(invocation);
    g_autoptr(GString) farewell = g_string_new(NULL);

    if (g_strcmp0(invocation_word(invocation, 1), "-") == 0)
        return fail(error, FAILURE_USAGE,
                    "standard input is for the moves; give the map as a file");

    g_autoptr(json_t) params = command_params(invocation, error);
    if (!params)
        return FALSE;

    Sitting sitting = {.client = context->client, .params = params, .farewell = farewell};
    if (in_color && isatty(STDIN_FILENO) && output_is_capable_terminal(STDOUT_FILENO))
        sitting.frontend = screen_frontend_new(context->client);
    else
        sitting.frontend = plain_frontend_new(in_color);
    if (set_up(&sitting, invocation, error))
        play_matches(&sitting, error);
    sitting.frontend->free(sitting.frontend);
    output_write(farewell);
    json_decref(sitting.view);
    json_decref(sitting.rules);
    return *error == NULL;
}
