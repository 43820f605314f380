#include "order.h"

enum {
    USUAL_VIEW_SIZE = 1000,
};

void answer_init(Answer *answer)
{
    *answer = (Answer){.fields = g_string_sized_new(USUAL_VIEW_SIZE)};
}

void answer_clear(Answer *answer)
{
    g_string_free(answer->fields, TRUE);
    g_clear_pointer(&answer->record, record_unref);
    g_free(answer->move);
    g_clear_error(&answer->error);
    g_free(answer->death);
}

json_t *answer_parse(const Answer *answer)
{
    g_autofree char *object = g_strconcat("{", answer->fields->str, "}", NULL);

    return json_loads(object, 0, NULL);
}

void answer_note_outcome(const Answer *answer, Record *record)
{
    record->progress.status = answer->status;
    record->progress.score = answer->score;
}
