#include "record.h"

#include "common/failure.h"

#include <string.h>

enum {
    MOST_MOVES = 250000,
    RECORD_OVERHEAD = 1024,
};

#define MOVES_LIMIT (4 * MIB)
#define ESCAPED_MAP_LIMIT (3 * MIB)

Record *record_new(const char *game, guint rules, guint64 seed, json_t *options, const char *map)
{
    Record *record = g_rc_box_new0(Record);

    record->game = g_strdup(game);
    record->rules = rules;
    record->seed = seed;
    record->options = json_incref(options);
    record->map = map ? g_ref_string_new(map) : NULL;
    record->moves = g_string_new(NULL);
    return record;
}

static void add_lines(Record *record, const char *lines, gsize length)
{
    Progress *progress = &record->progress;
    guint count = 0;

    for (gsize i = 0; i < length; i++)
        count += lines[i] == '\n';
    g_string_append_len(record->moves, lines, (gssize)length);
    progress->turn += count;
    progress->length += length;
    progress->escapes += jsontext_escaped_length(lines, length) - length - count;
}

Record *record_new_cut(const Record *record, guint turn)
{
    Record *copy = record_new(record->game, record->rules, record->seed, record->options, NULL);

    copy->map = record->map ? g_ref_string_acquire(record->map) : NULL;
    copy->aids = record->aids;
    add_lines(copy, record->moves->str, record_length_at(record, turn));
    return copy;
}

Record *record_ref(Record *record)
{
    return g_rc_box_acquire(record);
}

static void record_clear(gpointer data)
{
    Record *record = data;

    g_free(record->game);
    json_decref(record->options);
    g_clear_pointer(&record->map, g_ref_string_release);
    g_string_free(record->moves, TRUE);
}

void record_unref(Record *record)
{
    g_rc_box_release_full(record, record_clear);
}

gsize record_footprint(const Record *record)
{
    return RECORD_OVERHEAD + record->moves->allocated_len +
           (record->map ? g_ref_string_length(record->map) : 0);
}

void progress_add_move(Progress *progress, const char *move)
{
    const gsize length = strlen(move);

    progress->turn++;
    progress->length += length + 1;
    progress->escapes += jsontext_escaped_length(move, length) - length;
}

void progress_write(GString *out, const Progress *progress)
{
    jsontext_literal(out, ",\"turn\":");
    text_append_number(out, progress->turn);
    jsontext_literal(out, ",\"status\":");
    jsontext_string(out, status_names[progress->status]);
    jsontext_literal(out, ",\"score\":");
    text_append_number(out, progress->score);
}

gboolean progress_check_playing(const Progress *progress, GError **error)
{
    if (progress->status != STATUS_PLAYING)
        return fail(error, FAILURE_MATCH_OVER,
                    "the match is over (%s); undo a move, or make a new match",
                    status_names[progress->status]);
    return TRUE;
}

void record_add_aid(Record *record)
{
    record->aids += record->aids != AIDS_UNKNOWN;
}

void aids_write(GString *out, gint64 aids)
{
    jsontext_literal(out, ",\"aids\":");
    if (aids == AIDS_UNKNOWN)
        jsontext_literal(out, "null");
    else
        text_append_number(out, aids);
}

void record_add_move(Record *record, const char *move)
{
    text_append_line(record->moves, move);
    progress_add_move(&record->progress, move);
}

gboolean record_add_lines(Record *record, const char *lines, gsize length)
{
    if ((length > 0 && lines[length - 1] != '\n') || !g_utf8_validate_len(lines, length, NULL))
        return FALSE;
    add_lines(record, lines, length);
    return TRUE;
}

gsize record_length_at(const Record *record, guint turn)
{
    gsize length = 0;

    if (turn >= record->progress.turn)
        return record->moves->len;
    for (guint lines = 0; lines < turn; length++)
        lines += record->moves->str[length] == '\n';
    return length;
}

gboolean progress_check_room(const Progress *progress, const char *move, GError **error)
{
    const gsize bytes = progress->length - progress->turn + progress->escapes;

    if (progress->turn >= MOST_MOVES)
        return fail(error, FAILURE_LIMIT,
                    "the match is at the limit of 250,000 moves; `exit` and undo still work");
    if (bytes + jsontext_escaped_length(move, strlen(move)) > MOVES_LIMIT)
        return fail(error, FAILURE_LIMIT,
                    "the match is at the limit of 4 MiB of moves; `exit` and undo still work");
    return TRUE;
}

gboolean record_check_map(const char *map, GError **error)
{
    const gsize length = map ? strlen(map) : 0;

    if (length > MAP_LIMIT)
        return fail(error, FAILURE_LIMIT, "the map is over the limit of 1 MiB");
    if (map && jsontext_escaped_length(map, length) > ESCAPED_MAP_LIMIT)
        return fail(error, FAILURE_LIMIT,
                    "the map has so many control characters that it is over the limit of 3 MiB "
                    "when written in JSON");
    return TRUE;
}
