#include "filter.h"

#include "lookup.h"

enum {
    SECONDS_PER_DAY = 24 * 60 * 60,
};

Outcome outcome_of_step(Call *call, Step step)
{
    if (step == STEP_MORE)
        return call_defer(call);
    return step == STEP_DONE ? DONE : FAILED;
}

static gboolean note_found(G_GNUC_UNUSED const Row *row, gpointer found)
{
    *(gboolean *)found = TRUE;
    return FALSE;
}

/* A game that has neither a plugin nor a match is a misspelling. */
static Outcome check_game(Call *call, const char *name, Scan *search, GError **error)
{
    gboolean found = FALSE;

    if (lookup_game(call, NULL))
        return DONE;
    search->filter = FILTER_ALL;
    search->filter.game = name;

    const Outcome outcome =
        outcome_of_step(call, scan_step(search, call->service->database, loop_deadline(),
                                        note_found, &found, error));
    if (outcome != DONE || found)
        return outcome;
    return lookup_game(call, error) != NULL;
}

Outcome filter_read(Call *call, FilterReading *reading, GError **error)
{
    const json_t *days = call->params[PARAM_OLDER_THAN];
    Filter *filter = &reading->filter;
    Status status = STATUS_PLAYING;

    if (reading->is_read)
        return DONE;
    *filter = FILTER_ALL;
    filter->game = call_string(call, PARAM_GAME);
    if (days)
        filter->updated_by = g_get_real_time() / G_USEC_PER_SEC -
                             (gint64)(json_number_value(days) * SECONDS_PER_DAY);
    if (call->params[PARAM_STATUS]) {
        if (!status_from_name(call_string(call, PARAM_STATUS), &status, error))
            return FAILED;
        filter->status = status;
    }

    const Outcome outcome =
        filter->game ? check_game(call, filter->game, &reading->search, error) : DONE;
    reading->is_read = outcome == DONE;
    return outcome;
}
