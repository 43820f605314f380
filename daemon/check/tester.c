#include "tester.h"

#include "common/failure.h"

void tester_clear(Tester *tester)
{
    g_clear_pointer(&tester->game, game_unref);
    json_decref(tester->options);
    json_decref(tester->match_options);
    g_free(tester->shown_map);
    g_string_free(tester->moves, TRUE);
}

void tester_note_match(Tester *tester, const char *shown_map)
{
    g_free(tester->shown_map);
    tester->shown_map = g_strdup(shown_map);
    g_string_truncate(tester->moves, 0);
}

void tester_note_move(Tester *tester, const char *move)
{
    g_string_append(tester->moves, tester->moves->len > 0 ? ", " : "");
    g_string_append(tester->moves, move);
    tester->moves_left--;
}

static Job *run(const Job *request, GError **error)
{
    g_autoptr(Job) job = job_run_now(request);
    const Answer *answer = &job->answer;

    if (answer->death)
        failure_set(error, FAILURE_PLUGIN_FAULT, "it %s", answer->death);
    else if (answer->error)
        g_propagate_error(error, g_error_copy(answer->error));
    return answer->error ? NULL : g_steal_pointer(&job);
}

static json_t *read_answer(const Job *job, GError **error)
{
    const GString *text = job->answer.text;
    json_t *value = json_loadb(text->str, text->len, 0, NULL);

    if (!value)
        failure_set(error, FAILURE_PLUGIN_FAULT, "its answer is not JSON");
    return value;
}

static json_t *run_for_json(const Job *request, GError **error)
{
    g_autoptr(Job) job = run(request, error);

    return job ? read_answer(job, error) : NULL;
}

json_t *tester_ask(const Tester *tester, Record *record, OrderKind kind, GError **error)
{
    return run_for_json(&(Job){.game = tester->game, .record = record, .order.kind = kind}, error);
}

Play *play_begin(const Tester *tester, guint64 seed, const char *map, gboolean is_random,
                 GError **error)
{
    g_autoptr(Record) asked = record_new(tester->game->name, 0, seed,
                                         is_random ? tester->options : tester->match_options, map);
    g_autoptr(ReplayHandle) handle = replay_handle_new(tester->game);
    g_autoptr(Job) job = run(&(Job){.game = tester->game,
                                    .handle = handle,
                                    .record = asked,
                                    .order = {.kind = ORDER_BEGIN, .is_random = is_random}},
                             error);

    if (!job)
        return NULL;

    Play *play = g_new(Play, 1);
    *play = (Play){record_ref(job->answer.record), g_steal_pointer(&handle)};
    answer_note_outcome(&job->answer, play->record);
    return play;
}

Play *play_again(const Tester *tester, const Record *record, guint64 seed, GError **error)
{
    return play_begin(tester, seed, record->map, FALSE, error);
}

void play_free(Play *play)
{
    replay_handle_unref(play->handle);
    record_unref(play->record);
    g_free(play);
}

gboolean play_is_over(const Play *play)
{
    return play->record->progress.status != STATUS_PLAYING;
}

static Job request_for(const Play *play, Order order)
{
    return (Job){.game = play->handle->game,
                 .handle = play->handle,
                 .record = play->record,
                 .turn = play->record->progress.turn,
                 .order = order};
}

/* In the match's own replay even for advice, so that a callback that changes it is found out. */
json_t *play_ask(const Play *play, Order order, GError **error)
{
    const Job request = request_for(play, order);

    return run_for_json(&request, error);
}

char *play_move(Play *play, const char *move, json_t **view, GError **error)
{
    const Job request = request_for(
        play, (Order){.kind = ORDER_MOVE, .text = move, .detail = view ? VIEW_BOTH : VIEW_BRIEF});
    g_autoptr(Job) job = run(&request, error);

    if (!job || (view && !(*view = read_answer(job, error))))
        return NULL;
    record_add_move(play->record, job->answer.move);
    answer_note_outcome(&job->answer, play->record);
    return g_strdup(job->answer.move);
}
