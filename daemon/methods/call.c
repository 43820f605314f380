#include "call.h"

/* A job ahead holds only if each request before it has turned out as the game answered it. */
void call_advance(Call *call, gboolean has_failed)
{
    if (call->ahead.head && (!has_failed || (call->job->is_done && call->job->answer.error))) {
        job_free(call->job);
        call->job = g_queue_pop_head(&call->ahead);
    } else {
        call_reset(call);
    }
}

void call_reset(Call *call)
{
    g_clear_pointer(&call->job, job_free);
    g_queue_clear_full(&call->ahead, (GDestroyNotify)job_free);
    g_clear_pointer(&call->handle, replay_handle_unref);
    g_clear_pointer(&call->record, record_unref);
    if (call->claim.is_queued)
        registry_release(call->service->registry, call->match, &call->claim);
    call->match = NULL;
    if (call->scan != 0)
        catalog_stop_waiting(call->service->catalog, &call->task);
    call->scan = 0;
    call_keep(call, NULL, NULL);
}

gpointer call_keep(Call *call, gpointer work, GDestroyNotify free_work)
{
    if (call->work && call->free_work)
        call->free_work(call->work);
    call->work = work;
    call->free_work = free_work;
    return work;
}

const char *call_string(const Call *call, Param param)
{
    return json_string_value(call->params[param]);
}

gint64 call_integer(const Call *call, Param param, gint64 absent)
{
    return call->params[param] ? json_integer_value(call->params[param]) : absent;
}

gboolean call_flag(const Call *call, Param param)
{
    return json_is_true(call->params[param]);
}

Outcome call_return(Call *call, json_t *value)
{
    jsontext_value(call->result, value);
    json_decref(value);
    return DONE;
}

Outcome call_return_answer(Call *call, json_t *first)
{
    g_string_append_c(call->result, '{');
    jsontext_fields(call->result, first);
    g_string_append_printf(call->result, "%s%s}", first ? "," : "", call->job->answer.fields->str);
    json_decref(first);
    return DONE;
}

Outcome call_return_view(Call *call, const char *name)
{
    g_string_append_c(call->result, '{');
    match_write_view(call->result, name, call->job->answer.fields);
    g_string_append_c(call->result, '}');
    return DONE;
}

Outcome outcome_of_step(Call *call, Step step)
{
    if (step == STEP_MORE)
        return call_defer(call);
    return step == STEP_DONE ? DONE : FAILED;
}
