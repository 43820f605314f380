#include "job.h"

#include "common/failure.h"

#include <string.h>

gboolean game_has(const Game *game, const char *flag)
{
    return json_is_true(json_object_get(game->rules, flag));
}

Order job_order(const Job *job)
{
    const Record *record = job->record;
    const gsize followed = job->handle->followed;
    Order order = job->order;

    if (!record || order.follows)
        return order;
    order.record = record;
    order.moves = record->moves->str + followed;
    order.length = job->end - followed;
    order.has_claim = order.kind != ORDER_BEGIN && job->end == record->moves->len;
    order.claimed_status = record->progress.status;
    order.claimed_score = record->progress.score;
    return order;
}

static void log_fault(const Job *job)
{
    const Answer *answer = &job->answer;
    g_autoptr(GString) line = g_string_new(answer->error->message);

    if (job->match)
        g_string_append_printf(line, "; match %s", job->match);
    if (job->record)
        g_string_append_printf(line, "; turn %u", answer->turn);
    if (job->record && !job->order.follows && answer->turn < job->turn &&
        answer->callback != IN_CREATE) {
        const char *move = job->record->moves->str + record_length_at(job->record, answer->turn);

        g_string_append_printf(line, "; replaying the move '%.*s'",
                               (int)MIN(strcspn(move, "\n"), MOVE_LIMIT), move);
    } else if (job->order.kind == ORDER_MOVE && (job->order.follows || answer->turn == job->turn)) {
        g_string_append_printf(line, "; move '%.*s'", MOVE_LIMIT, job->order.text);
    }
    g_warning("%s", line->str);
}

void job_finish(Job *job)
{
    job->is_done = TRUE;
    if (g_error_matches(job->answer.error, FAILURE, FAILURE_PLUGIN_FAULT) && job->game->rules)
        log_fault(job);
    task_wake(job->task);
}

void job_note_answer(Job *job)
{
    ReplayHandle *handle = job->handle;
    const Answer *answer = &job->answer;

    if (!job->order.follows)
        handle->followed = answer->record ? answer->record->moves->len : job->end;
    if (answer->move)
        handle->followed += strlen(answer->move) + 1;
    handle->footprint = answer->footprint;
    if (answer->footprint == 0)
        handle->followed = 0;
    job_finish(job);
}
