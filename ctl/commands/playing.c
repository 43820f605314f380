/* The commands that play one match or look at it. */
#include "commands.h"
#include "daily.h"

#include "cli/fields.h"
#include "cli/files.h"
#include "cli/legend.h"
#include "client/launch.h"
#include "common/protocol.h"
#include "common/text.h"
#include "streams/output.h"

#include <poll.h>
#include <unistd.h>

gboolean run_play(Context *context, GError **error)
{
    return launch_play(context->invocation->argv, error);
}

/* GAME [MAP] */
gboolean prepare_game(const Invocation *invocation, json_t *params, GError **error)
{
    const char *game = invocation_word(invocation, 0);
    const char *path = invocation_word(invocation, 1);

    if (game)
        json_object_set_new(params, "game", json_from_word(game));
    if (invocation_has(invocation, OPT_DAILY))
        return daily_prepare(invocation, params, error);
    if (path && invocation_has(invocation, OPT_RANDOM))
        return fail(error, FAILURE_USAGE, "give a map or --random, not both");
    return !path || json_object_set_new(params, "map", files_read_map(path, error)) == 0;
}

json_t *fetch_new(Context *context, GError **error)
{
    if (!invocation_has(context->invocation, OPT_DAILY))
        return command_request(context, error);

    g_autoptr(json_t) params = command_params(context->invocation, error);
    return params ? daily_begin(context->client, params, error) : NULL;
}

gboolean prepare_undo(const Invocation *invocation, json_t *params, GError **error)
{
    const char *word = invocation_word(invocation, 0);
    gint64 count = 1;

    if (word && !g_ascii_string_to_signed(word, 10, 0, G_MAXINT64, &count, NULL))
        return fail(error, FAILURE_USAGE, "'%s' is not a number of moves to take back", word);
    json_object_set_new(params, "count", json_integer(count));
    return TRUE;
}

gboolean prepare_is(const Invocation *invocation, G_GNUC_UNUSED json_t *params, GError **error)
{
    Status status = STATUS_PLAYING;

    return status_from_name(invocation_word(invocation, 0), &status, error);
}

json_t *digest_is(const Invocation *invocation, json_t *view, G_GNUC_UNUSED GError **error)
{
    return json_boolean(view_has_status(view, invocation_word(invocation, 0)));
}

json_t *digest_moves(G_GNUC_UNUSED const Invocation *invocation, json_t *view, GError **error)
{
    return json_incref(field_find(view, "moves", error));
}

json_t *digest_get(const Invocation *invocation, json_t *view, GError **error)
{
    g_autoptr(json_t) values = json_array();

    for (guint i = 0; i < invocation->n_words; i++)
        if (json_array_append(values, field_find(view, invocation_word(invocation, i), error)) != 0)
            return NULL;
    return json_incref(invocation->n_words == 1 ? json_array_get(values, 0) : values);
}

static void append_line(GString *out, const json_t *value)
{
    const char *text = json_string_value(value);

    if (text)
        text_append_escaped(out, text, "\n\t");
    else
        jsontext_value(out, value);
    if (!text || !g_str_has_suffix(text, "\n"))
        g_string_append_c(out, '\n');
}

void print_lines(G_GNUC_UNUSED Context *context, const json_t *value, GString *out)
{
    if (!json_is_array(value))
        append_line(out, value);
    for (gsize i = 0; i < json_array_size(value); i++)
        append_line(out, json_array_get(value, i));
}

void print_get(Context *context, const json_t *value, GString *out)
{
    if (context->invocation->n_words == 1) {
        print_lines(context, value, out);
        return;
    }
    for (gsize i = 0; i < json_array_size(value); i++) {
        field_append(out, json_array_get(value, i));
        g_string_append_c(out, i + 1 < json_array_size(value) ? '\t' : '\n');
    }
}

void print_solution(Context *context, const json_t *solution, GString *out)
{
    print_lines(context, json_object_get(solution, "moves"), out);
}

void print_hint(Context *context, const json_t *hint, GString *out)
{
    print_lines(context, json_object_get(hint, "move"), out);
}

json_t *rows_log(G_GNUC_UNUSED const char *template, json_t *moves)
{
    json_t *rows = json_array();

    for (gsize i = 0; i < json_array_size(moves); i++)
        json_array_append_new(rows, json_pack("{sI sO}", "turn", (json_int_t)i + 1, "move",
                                              json_array_get(moves, i)));
    return rows;
}

void print_view(Context *context, const json_t *view, GString *out)
{
    const char *text = jsontext_get_string(view, "text");

    if (!context->rules && output_wants_color(context->invocation->values[OPT_COLOR]))
        context->rules =
            client_call(context->client, "rules",
                        json_pack("{sO}", "game", json_object_get(view, "game")), NULL);
    legend_paint(out, json_object_get(context->rules, "legend"), text ? text : "");
}

/* Watching */

/* FALSE if whoever reads the output has left, as `head` does. */
static gboolean wait_for_event(Channel *channel)
{
    struct pollfd fds[] = {{.fd = channel->fd, .events = POLLIN}, {.fd = STDOUT_FILENO}};

    if (!channel_has_message(channel))
        poll(fds, G_N_ELEMENTS(fds), -1);
    return fds[1].revents == 0;
}

static gboolean show_changes(Context *context, Channel *channel, json_t *first, GError **error)
{
    g_autoptr(json_t) view = json_incref(first);

    for (;;) {
        /* Every view has the field, the first too, so that one template fits them all. */
        if (!json_object_get(view, "move"))
            json_object_set_new(view, "move", json_null());
        if (!command_print(context, view, error) || !output_flush(error))
            return FALSE;
        if (!view_is_playing(view) || !wait_for_event(channel))
            return TRUE;

        /* The event is there already; a pause of this process must not count as the daemon's. */
        g_autoptr(json_t) event = channel_read(channel, G_MAXINT32, error);
        if (!event)
            return FALSE;
        if (g_strcmp0(jsontext_get_string(event, "method"), "changed") != 0)
            return fail(error, FAILURE_NO_SUCH_MATCH, "the match %s was removed",
                        jsontext_get_string(view, "match"));
        json_decref(view);
        view = json_incref(json_object_get(event, "params"));
    }
}

gboolean run_watch(Context *context, GError **error)
{
    json_t *params = command_params(context->invocation, error);
    g_autoptr(json_t) view = params ? client_call(context->client, "watch", params, error) : NULL;

    if (!view)
        return FALSE;

    /* This connection now carries events, so a request for the legend gets one of its own. */
    g_autoptr(Channel) channel = g_steal_pointer(&context->client->channel);
    context->client->may_start = FALSE;
    return show_changes(context, channel, view, error);
}
