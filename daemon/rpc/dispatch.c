#include "dispatch.h"

#include "methods/methods.h"

#include <string.h>

enum {
    KEPT_RESULT_ALLOCATION = 4096,
};

typedef enum {
    /* It joins the pending commit. Methods with neither this flag nor the next wait until that is
     * over, and so see only what is stored. */
    SHARES_COMMIT = 1 << 0,
    /* It joins the commit only behind a reply to the same client, so that a script's reads cost no
     * sync, and nobody's read fails because somebody else's change does. */
    FOLLOWS_COMMIT = 1 << 1,
    /* It is made only for its reply, so it is called off if the client leaves. */
    FOR_THE_REPLY = 1 << 2,
} MethodFlags;

typedef struct Method {
    const char *name;
    Outcome (*run)(Call *call, GError **error);
    ParamSet required;
    ParamSet optional;
    MethodFlags flags;
} Method;

#define NEW_MATCH (P(NAME) | P(USE) | P(TEMPORARY))
#define FILTERS (P(GAME) | P(STATUS) | P(OLDER_THAN))

static const Method methods[] = {
    {"move", method_move, P(MOVE), P(MATCH) | P(AT_TURN) | P(CHAINED) | P(QUIET), SHARES_COMMIT},
    {"show", method_show, 0, P(MATCH) | P(TURN), FOLLOWS_COMMIT | FOR_THE_REPLY},
    {"status", method_status, 0, 0, FOLLOWS_COMMIT},
    {"new", method_new, P(GAME), P(MAP) | P(RANDOM) | P(SEED) | P(OPTIONS) | NEW_MATCH,
     SHARES_COMMIT},
    {"watch", method_watch, 0, P(MATCH) | P(LASTING), FOR_THE_REPLY},
    {"scene", method_scene, 0, P(MATCH) | P(TURN) | P(WHOLE), FOLLOWS_COMMIT | FOR_THE_REPLY},
    {"unwatch", method_unwatch, 0, P(MATCH), 0},
    {"solve", method_solve, 0, P(MATCH) | P(TIME), FOR_THE_REPLY},
    {"hint", method_hint, 0, P(MATCH), FOR_THE_REPLY},
    {"review", method_review, 0, P(MATCH) | P(TURN), FOR_THE_REPLY},
    {"log", method_log, 0, P(MATCH), FOLLOWS_COMMIT},
    {"undo", method_undo, 0, P(MATCH) | P(COUNT), SHARES_COMMIT},
    {"fork", method_fork, 0, P(MATCH) | P(TURN) | NEW_MATCH, SHARES_COMMIT},
    {"export", method_export, 0, P(MATCH), FOLLOWS_COMMIT},
    {"import", method_import, P(EXPORT), NEW_MATCH, SHARES_COMMIT},
    {"verify", method_verify, P(EXPORT), P(MAP) | P(RANDOM) | P(SEED) | P(OPTIONS), FOR_THE_REPLY},
    {"list", method_list, 0, FILTERS | P(PREFIX) | P(REVERSE) | P(AFTER) | P(LIMIT), FOR_THE_REPLY},
    {"unfinished", method_unfinished, P(GAME), 0, FOR_THE_REPLY},
    {"scores", method_scores, 0, P(GAME), FOR_THE_REPLY},
    {"use", method_use, P(MATCH), 0, SHARES_COMMIT},
    {"rm", method_rm, 0, P(MATCHES) | FILTERS | P(QUIET), 0},
    {"games", method_games, 0, 0, FOLLOWS_COMMIT},
    {"rules", method_rules, P(GAME), 0, FOLLOWS_COMMIT},
    {"generate", method_generate, P(GAME), P(SEED) | P(OPTIONS), FOR_THE_REPLY},
    {"backup", method_backup, P(URI), 0, FOR_THE_REPLY},
    {"check", method_check, 0, 0, FOR_THE_REPLY},
    {"reload", method_reload, 0, 0, 0},
    {"stop", method_stop, 0, 0, 0},
};

void dispatch_open(Call *call, Service *service, Task task)
{
    *call = (Call){
        .service = service, .task = task, .result = g_string_new(NULL), .claim.task = &call->task};
    outbox_init(&call->outbox, &call->task);
    service->clients++;
    /* If the store has been replaced, the daemon stops before serving this client, which then
     * starts a new one. A pending commit makes the same check. */
    if (service->file && !commit_is_pending(service->commit))
        storefile_look(service->file);
}

static void drop_message(Call *call)
{
    g_clear_pointer(&call->message, json_decref);
    call->has_message = FALSE;
    call->message_bytes = call->next = 0;
}

void dispatch_close(Call *call)
{
    Service *service = call->service;

    call_reset(call);
    watchers_remove_all(service->watchers, &call->outbox);
    registry_clear_set(service->registry, &call->temporaries);
    service->clients--;
    g_string_free(call->result, TRUE);
    request_clear(&call->request);
    drop_message(call);
    line_buffer_clear(&call->input);
    outbox_clear(&call->outbox);
    task_cancel(&call->task);
}

gsize dispatch_footprint(const Call *call)
{
    return outbox_footprint(&call->outbox) + call->temporaries.record_bytes + call->message_bytes;
}

void dispatch_receive(Call *call, const char *line, gsize length)
{
    g_autoptr(GError) error = NULL;

    if (strspn(line, " \t\r") == length)
        return;
    call->has_message = TRUE;
    if (length < sizeof call->plain_line) {
        memcpy(call->plain_line, line, length + 1);
        if (request_from_plain_line(&call->request, call->plain_line, length))
            return;
    }

    call->message = jsontext_parse(line, length, &call->message_bytes, &error);
    if (json_is_array(call->message) && json_array_size(call->message) == 0)
        failure_set(&error, FAILURE_INVALID_REQUEST, "an array of requests must not be empty");
    if (error) {
        outbox_write_refusal(call->outbox.output, error);
        call->outbox.has_failed_reply = TRUE;
        drop_message(call);
    }
}

static gboolean read_request(Call *call, GError **error)
{
    const json_t *message = call->message;

    return call->request.method ||
           request_from_json(&call->request,
                             json_is_array(message) ? json_array_get(message, call->next) : message,
                             error);
}

static gboolean find_method(Call *call, GError **error)
{
    for (const Method *method = methods; method < methods + G_N_ELEMENTS(methods); method++) {
        if (strcmp(method->name, call->request.method) == 0) {
            call->method = method;
            return params_read(call->params, &call->request, method->required, method->optional,
                               error);
        }
    }
    return fail(error, FAILURE_NO_SUCH_METHOD, "there is no method '%s'", call->request.method);
}

static gboolean must_await_commit(const Call *call)
{
    const Commit *commit = call->service->commit;
    const MethodFlags flags = call->method->flags;

    return commit_is_pending(commit) && !(flags & SHARES_COMMIT) &&
           !(flags & FOLLOWS_COMMIT && commit_last_held_for(commit, &call->outbox));
}

static Outcome run_method(Call *call, GError **error)
{
    const Service *service = call->service;

    if (!call->method && !find_method(call, error))
        return FAILED;
    if (call->method->flags & FOR_THE_REPLY && call->is_gone)
        return fail(error, FAILURE_OTHER, "the client has gone");

    /* The request waits one pass for the commit. If another is pending by then, it forces that
     * one. */
    const gboolean needs_commit = must_await_commit(call);
    call->awaits_commit = needs_commit && !call->awaits_commit;
    if (call->awaits_commit) {
        task_wake(&call->task);
        return PENDING;
    }
    if (needs_commit || registry_is_over_budget(service->registry))
        commit_finish(service->commit);
    /* If its match has been removed or its commit has failed meanwhile, the request starts
     * again. */
    if (call->match && !call->claim.is_queued)
        call_reset(call);
    return call->method->run(call, error);
}

static void reply(Call *call, const GError *error)
{
    Outbox *outbox = &call->outbox;
    GString *out = outbox->output;

    /* An array is opened by its first reply, since one of only notifications gets nothing. */
    if (json_is_array(call->message))
        g_string_append_c(out, outbox->is_in_array ? ',' : '[');
    outbox->is_in_array = json_is_array(call->message);
    jsontext_literal(out, "{\"jsonrpc\":\"2.0\",\"id\":");
    jsontext_value(out, call->request.id);
    g_string_append_c(out, ',');

    const gsize start = out->len;
    if (error) {
        outbox_write_error(out, error);
    } else {
        jsontext_literal(out, "\"result\":");
        text_append(out, call->result->str, call->result->len);
    }
    /* A JSON-RPC error does not depend on the commit, and neither does a temporary match. */
    if (!call->is_temporary && (!error || failure_rpc_code(error) > 0))
        commit_hold_reply(call->service->commit, outbox, start);
    g_string_append_c(out, '}');
    if (!outbox->is_in_array)
        g_string_append_c(out, '\n');
}

static void end_request(Call *call)
{
    call_advance(call, call->outbox.has_failed_reply);
    call->method = NULL;
    call->is_temporary = call->awaits_commit = FALSE;
    request_clear(&call->request);
    text_empty(&call->result, KEPT_RESULT_ALLOCATION);
    if (++call->next < json_array_size(call->message))
        return;
    outbox_end_array(&call->outbox);
    drop_message(call);
}

gboolean dispatch_step(Call *call)
{
    g_autoptr(GError) error = NULL;
    const gboolean is_valid = read_request(call, &error);

    if (is_valid && run_method(call, &error) == PENDING)
        return FALSE;
    call->outbox.has_failed_reply = error != NULL;
    if (call->request.id || !is_valid)
        reply(call, error);
    end_request(call);
    return TRUE;
}
