#include "session.h"

#include "common/failure.h"

#include <string.h>

enum {
    KEPT_RESULT_ALLOCATION = 4096,
    LONG_LINE = 16 * 1024, /* a shorter one is parsed within a millisecond */
};

static void resume(gpointer data)
{
    Session *session = data;

    session->is_waiting = FALSE;
    waker_wake(&session->waker);
}

void session_init(Session *session, const Dispatcher *dispatcher, Parser *parser, Waker waker,
                  Waker on_event)
{
    *session = (Session){
        .dispatcher = dispatcher, .parser = parser, .waker = waker, .result = g_string_new(NULL)};
    outbox_init(&session->outbox, on_event);
    session->caller =
        dispatcher->open(dispatcher->data, &session->outbox, (Waker){resume, session});
}

static void drop_message(Session *session)
{
    g_clear_pointer(&session->message, json_decref);
    g_clear_pointer(&session->parse, parse_release);
    session->next = 0;
    session->is_busy = FALSE;
}

void session_clear(Session *session)
{
    session->dispatcher->close(session->caller);
    g_string_free(session->result, TRUE);
    request_clear(&session->request);
    drop_message(session);
    outbox_clear(&session->outbox);
}

/* Takes over both; one of them is NULL. */
static void take_message(Session *session, json_t *message, GError *problem)
{
    g_autoptr(GError) error = problem;

    session->message = message;
    if (json_is_array(message) && json_array_size(message) == 0)
        failure_set(&error, FAILURE_INVALID_REQUEST, "an array of requests must not be empty");
    if (error) {
        outbox_write_refusal(session->outbox.bytes, error);
        session->outbox.has_failed_reply = TRUE;
        drop_message(session);
    }
}

void session_receive(Session *session, const char *line, gsize length)
{
    GError *error = NULL;

    if (strspn(line, " \t\r") == length)
        return;
    session->is_busy = TRUE;
    if (length < sizeof session->plain_line) {
        memcpy(session->plain_line, line, length + 1);
        if (request_from_plain_line(&session->request, session->plain_line, length))
            return;
    }
    if (length >= LONG_LINE) {
        session->is_waiting = TRUE;
        session->parse = parser_start(session->parser, line, length, (Waker){resume, session});
        return;
    }

    json_t *message = jsontext_parse(line, length, NULL, &error);
    take_message(session, message, error);
}

static void collect_parse(Session *session)
{
    GError *error = NULL;

    session->is_waiting = !parse_is_done(session->parse);
    if (session->is_waiting)
        return;

    json_t *message = json_incref(parse_value(session->parse, &error));
    take_message(session, message, error);
}

/* The names of a million matches would take long to copy, and twice the memory. */
static void add_result(Session *session)
{
    Outbox *outbox = &session->outbox;

    if (outbox->may_take_result && session->result->len > KEPT_RESULT_ALLOCATION) {
        outbox_take(outbox, session->result);
        session->result = g_string_new(NULL);
    } else {
        text_append(outbox->bytes, session->result->str, session->result->len);
    }
}

static void reply(Session *session, const GError *error)
{
    Outbox *outbox = &session->outbox;
    const gboolean in_array = json_is_array(session->message);

    /* An array is opened by its first reply, since one of only notifications gets nothing. */
    if (outbox->is_in_array)
        g_string_append_c(outbox->bytes, ',');
    else if (in_array)
        outbox_begin_array(outbox);
    jsontext_literal(outbox->bytes, "{\"jsonrpc\":\"2.0\",\"id\":");
    jsontext_value(outbox->bytes, session->request.id);
    g_string_append_c(outbox->bytes, ',');

    const gsize start = outbox->bytes->len;
    if (error) {
        outbox_write_error(outbox->bytes, error);
    } else {
        jsontext_literal(outbox->bytes, "\"result\":");
        add_result(session);
    }
    session->dispatcher->finish(session->caller, error, (gssize)start);
    g_string_append_c(outbox->bytes, '}');
    if (!in_array)
        g_string_append_c(outbox->bytes, '\n');
}

static void go_to_next_request(Session *session)
{
    request_clear(&session->request);
    session->outbox.may_take_result = FALSE;
    if (session->result->allocated_len > KEPT_RESULT_ALLOCATION) {
        g_string_free(session->result, TRUE);
        session->result = g_string_new(NULL);
    }
    g_string_truncate(session->result, 0);
    if (++session->next < json_array_size(session->message))
        return;
    if (session->outbox.is_in_array)
        outbox_end_array(&session->outbox);
    drop_message(session);
}

static gboolean read_request(Session *session, GError **error)
{
    const json_t *message = session->message;

    return session->request.method ||
           request_from_json(
               &session->request,
               json_is_array(message) ? json_array_get(message, session->next) : message, error);
}

gboolean session_step(Session *session, gint64 deadline, gboolean is_gone)
{
    const Attempt attempt = {&session->request, deadline, is_gone, session->result};
    g_autoptr(GError) error = NULL;

    if (session->parse && !session->message) {
        collect_parse(session);
        return FALSE;
    }

    const gboolean is_valid = read_request(session, &error);
    /* Set first, so that a method can ask to be run again by waking itself. */
    session->is_waiting = TRUE;
    if (is_valid && session->dispatcher->run(session->caller, &attempt, &error) == PENDING)
        return FALSE;
    session->is_waiting = FALSE;
    session->outbox.has_failed_reply = error != NULL;
    if (session->request.id || !is_valid)
        reply(session, error);
    else
        session->dispatcher->finish(session->caller, error, -1);
    go_to_next_request(session);
    return TRUE;
}

gsize session_footprint(const Session *session)
{
    return outbox_footprint(&session->outbox) + session->dispatcher->footprint(session->caller) +
           (session->parse ? parse_footprint(session->parse) : 0);
}
