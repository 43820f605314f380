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
    json_decref(session->message);
    outbox_clear(&session->outbox);
}

void session_receive(Session *session, const char *line, gsize length)
{
    g_autoptr(GError) error = NULL;

    if (strspn(line, " \t\r") == length)
        return;
    session->message = jsontext_parse(line, length, &session->message_bytes, &error);
    session->next = 0;
    if (json_is_array(session->message) && json_array_size(session->message) == 0) {
        g_clear_pointer(&session->message, json_decref);
        failure_set(&error, FAILURE_INVALID_REQUEST, "an array of requests must not be empty");
    }
    if (error)
        outbox_write_refusal(session->outbox.bytes, error);
}

static gboolean is_valid_id(const json_t *id)
{
    return json_is_string(id) || json_is_number(id) || json_is_null(id);
}

static gboolean check_request(const json_t *request, const json_t *id, const char *method,
                              const json_t *params, GError **error)
{
    if (g_strcmp0(jsontext_get_string(request, "jsonrpc"), "2.0") != 0 || !method)
        return fail(error, FAILURE_INVALID_REQUEST,
                    "a request is an object with \"jsonrpc\":\"2.0\" and the name of a \"method\"");
    if (id && !is_valid_id(id))
        return fail(error, FAILURE_INVALID_REQUEST, "'id' must be a string, a number or null");
    if (params && !json_is_object(params) && !json_is_array(params))
        return fail(error, FAILURE_INVALID_REQUEST, "'params' must be an object");
    return TRUE;
}

static void reply(Session *session, const json_t *id, const GError *error)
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
    jsontext_value(outbox->bytes, is_valid_id(id) ? id : NULL);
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
    if (call->result->allocated_len > KEPT_RESULT_ALLOCATION) {
        g_string_free(call->result, TRUE);
        call->result = g_string_new(NULL);
    }
    if (++session->next < json_array_size(session->message))
        return;
    if (session->outbox.postponed)
        outbox_end_array(&session->outbox);
    g_clear_pointer(&session->message, json_decref);
}

void session_step(Session *session, gint64 deadline)
{
    const json_t *message = session->message;
    const json_t *request =
        json_is_array(message) ? json_array_get(message, session->next) : message;
    const json_t *id = json_object_get(request, "id");
    const char *method = jsontext_get_string(request, "method");
    const json_t *params = json_object_get(request, "params");
    g_autoptr(GError) error = NULL;
    const gboolean is_valid = check_request(request, id, method, params, &error);

    session->call.deadline = deadline;
    g_string_truncate(session->call.result, 0);
    if (is_valid && !method_run(&session->call, method, params, &error) &&
        g_error_matches(error, FAILURE, FAILURE_UNFINISHED))
        return;
    if (id || !is_valid)
        reply(session, id, error);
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
