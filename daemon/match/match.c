#include "match.h"

void match_rewind(Match *match, Record *record, ReplayHandle *handle)
{
    match->unchanged = MIN(match->unchanged, record->moves->len);
    record_unref(match->record);
    match->record = record;
    g_clear_pointer(&match->handle, replay_handle_unref);
    match->handle = handle;
}

void match_write_view(GString *out, const char *name, const GString *view)
{
    jsontext_literal(out, "{\"match\":");
    jsontext_string(out, name);
    g_string_append_c(out, ',');
    text_append(out, view->str + 1, view->len - 1);
}
