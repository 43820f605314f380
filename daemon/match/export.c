#include "export.h"

#include "common/failure.h"

#include <string.h>

enum {
    EXPORT_FORMAT = 1,
};

void export_write(GString *out, const Record *record)
{
    const Progress *progress = &record->progress;

    g_string_append_printf(out, "{\"format\":%d,\"game\":", EXPORT_FORMAT);
    jsontext_string(out, record->game);
    g_string_append_printf(out, ",\"rules\":%u,\"seed\":%" G_GUINT64_FORMAT ",\"options\":",
                           record->rules, record->seed);
    jsontext_value(out, record->options);
    jsontext_literal(out, ",\"map\":");
    if (record->map)
        jsontext_string(out, record->map);
    else
        jsontext_literal(out, "null");
    jsontext_literal(out, ",\"moves\":");
    jsontext_lines(out, record->moves);
    aids_write(out, record->aids);
    g_string_append_printf(
        out, ",\"result\":{\"status\":\"%s\",\"score\":%" G_GINT64_FORMAT ",\"turn\":%u}}",
        status_names[progress->status], progress->score, progress->turn);
}

static gboolean expect(gboolean holds, const char *member, const char *kind, GError **error)
{
    return holds ||
           fail(error, FAILURE_BAD_EXPORT, "not a match's export: '%s' should be %s", member, kind);
}

static gboolean is_integer_in(const json_t *value, gint64 lowest, gint64 highest)
{
    return json_is_integer(value) && json_integer_value(value) >= lowest &&
           json_integer_value(value) <= highest;
}

static gboolean check_beginning(const json_t *document, GError **error)
{
    const gint64 format = jsontext_get_integer(document, "format");
    const json_t *map = json_object_get(document, "map");

    if (format > EXPORT_FORMAT)
        return fail(error, FAILURE_BAD_EXPORT,
                    "it is in format %" G_GINT64_FORMAT
                    ", and this gamed reads only format %d; upgrade gamed",
                    format, EXPORT_FORMAT);
    return expect(format == EXPORT_FORMAT, "format", "1", error) &&
           expect(jsontext_get_string(document, "game") != NULL, "game", "a name", error) &&
           expect(is_integer_in(json_object_get(document, "rules"), 1, G_MAXUINT), "rules",
                  "a version from 1", error) &&
           expect(is_integer_in(json_object_get(document, "seed"), 0, HIGHEST_SEED), "seed",
                  "a whole number from 0 to 2^53-1", error) &&
           expect(json_is_object(json_object_get(document, "options")), "options", "an object",
                  error) &&
           expect(json_is_string(map) || json_is_null(map), "map", "text or null", error) &&
           record_check_map(json_string_value(map), error);
}

static gboolean read_moves(Record *record, const json_t *moves, GError **error)
{
    if (!expect(json_is_array(moves), "moves", "a list", error))
        return FALSE;
    for (gsize i = 0; i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));

        if (!expect(move && !strchr(move, '\n'), "moves", "strings of one line", error))
            return FALSE;
        record_add_move(record, move);
    }
    return TRUE;
}

static gboolean read_result(Record *record, const json_t *result, GError **error)
{
    const char *status = jsontext_get_string(result, "status");
    const json_t *turn = json_object_get(result, "turn");
    Progress *progress = &record->progress;

    progress->score = jsontext_get_integer(result, "score");
    if (!expect(status && status_from_name(status, &progress->status, NULL) &&
                    json_is_integer(json_object_get(result, "score")) && json_is_integer(turn),
                "result", "a status, a score and a turn", error))
        return FALSE;
    if (json_integer_value(turn) != progress->turn)
        return fail(error, FAILURE_BAD_EXPORT,
                    "its result is recorded at turn %" JSON_INTEGER_FORMAT ", but it has %u moves",
                    json_integer_value(turn), progress->turn);
    return TRUE;
}

static gboolean read_aids(Record *record, const json_t *aids, GError **error)
{
    record->aids = json_is_integer(aids) ? json_integer_value(aids) : AIDS_UNKNOWN;
    return expect(!aids || json_is_null(aids) || is_integer_in(aids, 0, HIGHEST_SEED), "aids",
                  "a count or null", error);
}

Record *export_read(const json_t *document, GError **error)
{
    if (!check_beginning(document, error))
        return NULL;

    g_autoptr(Record) record =
        record_new(jsontext_get_string(document, "game"), jsontext_get_integer(document, "rules"),
                   jsontext_get_integer(document, "seed"), json_object_get(document, "options"),
                   jsontext_get_string(document, "map"));
    if (!read_moves(record, json_object_get(document, "moves"), error) ||
        !read_aids(record, json_object_get(document, "aids"), error) ||
        !read_result(record, json_object_get(document, "result"), error))
        return NULL;
    return g_steal_pointer(&record);
}
