#include "session.h"

#include "methods/methods.h"

#include <string.h>

enum {
    KEPT_RESULT_ALLOCATION = 4096,
};

void session_init(Session *session, Service *service, void (*wake)(gpointer data), gpointer data)
{
    *session = (Session){
        .call = {.service = service, .outbox = &session->outbox, .result = g_string_new(NULL)},
    };
    outbox_init(&session->outbox, wake, data);
}

void session_clear(Session *session)
{
    const Service *service = session->call.service;

    call_reset(&session->call);
    watchers_remove(service->watchers, &session->outbox);
    registry_clear_shelf(service->registry, &session->call.temporaries);
    g_string_free(session->call.result, TRUE);
    request_clear(&session->request);
    json_decref(session->message);
    outbox_clear(&session->outbox);
}

void session_receive(Session *session, const char *line, gsize length)
{
    g_autoptr(GError) error = NULL;

    if (strspn(line, " \t\r") == length)
        return;
    if (length < sizeof session->plain_line) {
        memcpy(session->plain_line, line, length + 1);
        session->is_busy = request_from_plain_line(&session->request, session->plain_line, length);
        if (session->is_busy)
            return;
    }

    session->message = jsontext_parse(line, length, &session->message_bytes, &error);
    if (json_is_array(session->message) && json_array_size(session->message) == 0) {
        g_clear_pointer(&session->message, json_decref);
        failure_set(&error, FAILURE_INVALID_REQUEST, "an array of requests must not be empty");
    }
    session->is_busy = !error;
    if (error)
        outbox_write_refusal(session->outbox.bytes, error);
}

static void reply(Session *session, const GError *error)
{
    Outbox *outbox = &session->outbox;
    const Call *call = &session->call;
    const gboolean in_array = json_is_array(session->message);

    /* An array is opened by its first reply, since one of only notifications gets nothing. */
    if (in_array && outbox->postponed)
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
        g_string_append_len(outbox->bytes, call->result->str, (gssize)call->result->len);
    }
    /* JSON-RPC's own errors hold whatever the store does. */
    if (!call->is_temporary && (!error || failure_rpc_code(error) > 0))
        commit_hold_reply(call->service->commit, outbox, start);
    g_string_append_c(outbox->bytes, '}');
    if (!in_array)
        g_string_append_c(outbox->bytes, '\n');
}

void session_skip_request(Session *session)
{
    Call *call = &session->call;

    call_reset(call);
    request_clear(&session->request);
    if (call->result->allocated_len > KEPT_RESULT_ALLOCATION) {
        g_string_free(call->result, TRUE);
        call->result = g_string_new(NULL);
    }
    if (++session->next < json_array_size(session->message))
        return;
    if (session->outbox.postponed)
        outbox_end_array(&session->outbox);
    g_clear_pointer(&session->message, json_decref);
    session->next = 0;
    session->is_busy = FALSE;
}

void session_step(Session *session, gint64 deadline)
{
    const json_t *message = session->message;
    Request *request = &session->request;
    g_autoptr(GError) error = NULL;
    const gboolean is_valid =
        request->method ||
        request_from_json(request,
                          json_is_array(message) ? json_array_get(message, session->next) : message,
                          &error);

    session->call.deadline = deadline;
    g_string_truncate(session->call.result, 0);
    if (is_valid && !method_run(&session->call, request, &error) &&
        g_error_matches(error, FAILURE, FAILURE_UNFINISHED))
        return;
    if (request->id || !is_valid)
        reply(session, error);
    session_skip_request(session);
}

gboolean session_is_waiting(const Session *session)
{
    return session->call.job && !solve_job_result(session->call.job)->is_done;
}

gsize session_footprint(const Session *session)
{
    const Call *call = &session->call;

    return outbox_size(&session->outbox) + call->temporaries.record_bytes +
           (session->message ? session->message_bytes : 0) +
           (call->replay ? replay_footprint(call->replay) + record_footprint(call->source) : 0);
}
