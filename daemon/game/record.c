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

Record *record_new_like(const Record *record)
{
    Record *copy = record_new(record->game, record->rules, record->seed, record->options, NULL);

    copy->map = record->map ? g_ref_string_acquire(record->map) : NULL;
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

void record_add_move(Record *record, const char *move)
{
    const gsize length = strlen(move);

    text_append_line(record->moves, move);
    record->progress.turn++;
    record->progress.length = record->moves->len;
    record->progress.escapes += jsontext_escaped_length(move, length) - length;
}

void record_rewind(Record *record, Progress progress)
{
    g_string_truncate(record->moves, progress.length);
    record->progress = progress;
}

gsize record_common_length(const Record *a, const Record *b)
{
    gsize length = 0;

    while (a->moves->str[length] != '\0' && a->moves->str[length] == b->moves->str[length])
        length++;
    return length;
}

gboolean record_check_room(const Record *record, const char *move, GError **error)
{
    const Progress *progress = &record->progress;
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
