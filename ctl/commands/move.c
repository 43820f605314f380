/* `move`, and `move -`, which streams the moves of standard input without waiting for each answer.
 * They are `chained`, so after a refusal the daemon plays none of those that are on their way. */
#include "commands.h"

#include "streams/input.h"

/* Half of them are answered before more are sent, so the daemon always has some at hand. */
enum {
    MOST_IN_FLIGHT = 1024,
    MOST_BYTES_UNSENT = 1024 * 1024,
};

typedef struct {
    Client *client;
    json_t *params;
    GQueue in_flight; /* the line numbers of the moves that await an answer */
    json_t *view;     /* the last answer, or NULL */
} Stream;

gboolean prepare_move(const Invocation *invocation, json_t *params, G_GNUC_UNUSED GError **error)
{
    g_autofree char *move = g_strjoinv(" ", (char **)invocation->words->pdata);

    json_object_set_new(params, "move", json_from_word(move));
    return TRUE;
}

static gboolean name_line(guint number, GError **error)
{
    g_prefix_error(error, "line %u: ", number);
    return FALSE;
}

/* Takes answers until only `left` are awaited. Only the last of all can be printed. */
static gboolean collect(Stream *stream, guint left, GError **error)
{
    static const char *const no_fields[] = {NULL};

    while (stream->in_flight.length > left) {
        const guint number = GPOINTER_TO_UINT(g_queue_pop_head(&stream->in_flight));
        const gboolean is_last = stream->in_flight.length == 0;

        json_decref(stream->view);
        stream->view = is_last ? NULL : channel_skim(stream->client->channel, no_fields);
        if (!stream->view)
            stream->view = client_receive(stream->client, "move", NULL, error);
        if (stream->view)
            continue;
        if (!is_last && g_error_matches(*error, FAILURE, FAILURE_NO_DAEMON))
            failure_append(error, "; the moves up to line %u were on their way, and may be played",
                           GPOINTER_TO_UINT(g_queue_peek_tail(&stream->in_flight)));
        return name_line(number, error);
    }
    return TRUE;
}

/* It goes alone, to learn which match is meant. */
static gboolean play_first(Stream *stream, guint number, GError **error)
{
    json_t *params = stream->params;

    stream->view = client_call(stream->client, "move", json_incref(params), error);
    if (!stream->view)
        return name_line(number, error);

    /* The rest goes to the same match, even if another becomes the current one meanwhile. */
    json_object_set(params, "match", json_object_get(stream->view, "match"));
    json_object_set_new(params, "chained", json_true());
    return TRUE;
}

/* A move that another follows needs no view. */
static gboolean play(Stream *stream, const char *move, guint number, gboolean is_followed,
                     GError **error)
{
    json_t *at_turn = json_object_get(stream->params, "at_turn");

    json_object_set_new_nocheck(stream->params, "move", json_from_word(move));
    if (!stream->view)
        return play_first(stream, number, error);
    if (at_turn)
        json_integer_set(at_turn, json_integer_value(at_turn) + 1);
    json_object_set_new_nocheck(stream->params, "quiet", json_boolean(is_followed));
    if (!client_send(stream->client, "move", stream->params, error))
        return name_line(number, error);
    g_queue_push_tail(&stream->in_flight, GUINT_TO_POINTER(number));

    if (stream->client->channel->output->len >= MOST_BYTES_UNSENT)
        return collect(stream, 0, error);
    if (stream->in_flight.length < MOST_IN_FLIGHT)
        return TRUE;
    channel_flush(stream->client->channel);
    return collect(stream, MOST_IN_FLIGHT / 2, error);
}

/* The moves before the line come first, and so does a refusal of one of them. */
static gboolean refuse_input(Stream *stream, guint number, const GError *cause, GError **error)
{
    if (!collect(stream, 0, error))
        return FALSE;
    g_propagate_error(error, g_error_copy(cause));
    return name_line(number, error);
}

/* Plays the lines that are at hand. Each move is held back until it is known whether one follows.
 */
static gboolean play_lines(Stream *stream, LineBuffer *input, guint *number, GError **error)
{
    g_autoptr(GError) bad_line = NULL;
    const char *held = NULL;
    guint held_number = 0;
    char *line = NULL;

    while (line_buffer_has_line(input) && input_read_line(input, &line, &bad_line)) {
        const char *move = g_strstrip(line);

        ++*number;
        if (*move == '\0' || *move == '#')
            continue;
        if (held && !play(stream, held, held_number, TRUE, error))
            return FALSE;
        held = move;
        held_number = *number;
    }
    if (held && !play(stream, held, held_number, FALSE, error))
        return FALSE;
    if (bad_line)
        return refuse_input(stream, *number + 1, bad_line, error);
    /* A refusal must not wait for a move that may be long in coming. */
    return (held && input_is_ready()) || collect(stream, 0, error);
}

static gboolean play_input(Stream *stream, LineBuffer *input, GError **error)
{
    g_autoptr(GError) unread = NULL;
    guint number = 0;

    while (!input->ended) {
        if (!input_read_more(input, &unread))
            return refuse_input(stream, number + 1, unread, error);
        if (!play_lines(stream, input, &number, error))
            return FALSE;
    }
    return collect(stream, 0, error);
}

static json_t *stream_moves(Context *context, GError **error)
{
    g_autoptr(json_t) params = command_params(context->invocation, error);
    g_auto(LineBuffer) input = {0};
    Stream stream = {.client = context->client, .params = params};
    const gboolean played = params && play_input(&stream, &input, error);
    g_autoptr(json_t) view = stream.view;

    g_queue_clear(&stream.in_flight);
    if (!played)
        return NULL;
    if (view)
        return g_steal_pointer(&view);
    /* Most likely the command before the pipe failed, and a loop around it must not spin. */
    if (!input.bytes) {
        failure_set(error, FAILURE_USAGE, "standard input is empty; give one move a line");
        return NULL;
    }
    return client_call(context->client, "show",
                       json_pack("{sO*}", "match", json_object_get(params, "match")), error);
}

gboolean run_move(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    const gboolean from_input =
        invocation->n_words == 1 && g_str_equal(invocation_word(invocation, 0), "-");
    g_autoptr(json_t) view =
        from_input ? stream_moves(context, error) : command_request(context, error);

    return view && command_print(context, view, error);
}
