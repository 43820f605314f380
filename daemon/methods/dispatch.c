#include "dispatch.h"

#include "table.h"

static gpointer open_call(gpointer data, Outbox *outbox, Waker waker)
{
    Service *service = data;
    Call *call = g_new(Call, 1);

    *call = (Call){.service = service,
                   .outbox = outbox,
                   .waker = waker,
                   .claim.waker = waker,
                   .scan.waker = waker};
    service->clients++;
    /* Before it is served, so that a gamectl finds the daemon gone and starts another. */
    if (service->file)
        storefile_look(service->file);
    return call;
}

static void close_call(gpointer caller)
{
    Call *call = caller;
    Service *service = call->service;

    call_reset(call);
    watchers_remove_all(service->watchers, call->outbox);
    registry_clear_set(service->registry, &call->temporaries);
    service->clients--;
    g_free(call);
}

static gboolean begin(Call *call, const Request *request, GError **error)
{
    const Method *method = method_find(request->method, error);

    if (!method || !params_read(call->params, request, method->required, method->optional, error))
        return FALSE;
    call->method = method;
    call->times_put_off = 0;
    return TRUE;
}

static Outcome run_heavy(Call *call, GError **error)
{
    Service *service = call->service;

    if (call_must_put_off(call))
        return call_yield(call);

    const gint64 before = service->heavy_time - g_get_monotonic_time();
    const Outcome outcome = call->method->run(call, error);
    service->heavy_time = before + g_get_monotonic_time();
    return outcome;
}

static Outcome run(gpointer caller, const Attempt *attempt, GError **error)
{
    Call *call = caller;
    const Service *service = call->service;

    if (!call->method && !begin(call, attempt->request, error))
        return FAILED;

    const MethodFlags flags = call->method->flags;
    if (flags & FOR_THE_REPLY && attempt->is_gone)
        return fail(error, FAILURE_OTHER, "the client has gone");
    if (!(flags & SHARES_COMMIT) || registry_is_over_budget(service->registry))
        commit_finish(service->commit);
    /* Its match has been removed meanwhile, or a commit has failed to store it. */
    if (call->match && !call->claim.queue)
        call_reset(call);
    call->result = attempt->result;
    call->deadline = attempt->deadline;
    return flags & HEAVY ? run_heavy(call, error) : call->method->run(call, error);
}

static void finish(gpointer caller, const GError *error, gssize reply_start)
{
    Call *call = caller;

    /* JSON-RPC's own errors hold whatever the store does. */
    if (reply_start >= 0 && !call->is_temporary && (!error || failure_rpc_code(error) > 0))
        commit_hold_reply(call->service->commit, call->outbox, reply_start);
    call_reset(call);
    call->method = NULL;
    call->is_temporary = FALSE;
}

static gsize footprint(gconstpointer caller)
{
    return ((const Call *)caller)->temporaries.record_bytes;
}

static void end_pass(gpointer data)
{
    Service *service = data;

    commit_finish(service->commit);
    service->heavy_time = 0;
}

Dispatcher dispatcher_for(Service *service)
{
    return (Dispatcher){.open = open_call,
                        .close = close_call,
                        .run = run,
                        .finish = finish,
                        .footprint = footprint,
                        .end_pass = end_pass,
                        .data = service};
}
