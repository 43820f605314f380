#include "order.h"

enum {
    USUAL_VIEW_SIZE = 1000,
};

void answer_init(Answer *answer)
{
    *answer = (Answer){.text = g_string_sized_new(USUAL_VIEW_SIZE)};
}

void answer_clear(Answer *answer)
{
    g_string_free(answer->text, TRUE);
    g_clear_pointer(&answer->record, record_unref);
    g_free(answer->move);
    g_clear_error(&answer->error);
    g_free(answer->death);
}

void answer_note_outcome(const Answer *answer, Record *record)
{
    record->progress.status = answer->status;
    record->progress.score = answer->score;
}
