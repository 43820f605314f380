#include "frames.h"

#include "common/failure.h"
#include "game/host.h"

#include <string.h>

/* Fields */

#define PUT(out, value) text_append(out, (const char *)&(value), sizeof(value))
#define GET(frame, value) get(frame, &(value), sizeof(value))

static void get(Frame *frame, void *value, gsize size)
{
    frame->is_bad |= frame->length < size;
    if (frame->is_bad)
        return;
    memcpy(value, frame->bytes, size);
    frame->bytes += size;
    frame->length -= size;
}

/* A text ends in a NUL, so that it can be read in place. A byte before it tells NULL apart. */
static void put_part(GString *out, const char *text, gsize length)
{
    g_string_append_c(out, text != NULL);
    text_append(out, text ? text : "", length);
    g_string_append_c(out, '\0');
}

static void put_text(GString *out, const char *text)
{
    put_part(out, text, text ? strlen(text) : 0);
}

static const char *get_text(Frame *frame)
{
    char is_there = FALSE;

    GET(frame, is_there);

    const char *text = frame->bytes;
    const gsize size = strnlen(text, frame->length) + 1;
    frame->is_bad |= size > frame->length;
    if (frame->is_bad)
        return NULL;
    frame->bytes += size;
    frame->length -= size;
    return is_there ? text : NULL;
}

static void put_json(GString *out, const json_t *value)
{
    g_autofree char *text = value ? json_dumps(value, JSON_COMPACT) : NULL;

    put_text(out, text);
}

static json_t *get_json(Frame *frame)
{
    const char *text = get_text(frame);

    return text ? json_loads(text, 0, NULL) : NULL;
}

static void put_beginning(GString *out, const Record *record)
{
    PUT(out, record->rules);
    PUT(out, record->seed);
    put_json(out, record->options);
    put_text(out, record->map);
}

static Record *get_beginning(Frame *frame, const char *game)
{
    Record sent = {0};

    GET(frame, sent.rules);
    GET(frame, sent.seed);

    g_autoptr(json_t) options = get_json(frame);
    return record_new(game, sent.rules, sent.seed, options, get_text(frame));
}

/* Frames */

gsize frame_begin(GString *out)
{
    const gsize length = 0;

    PUT(out, length);
    return out->len;
}

void frame_end(GString *out, gsize start)
{
    const gsize length = out->len - start;

    memcpy(out->str + start - sizeof length, &length, sizeof length);
}

gboolean frame_take(Frame *stream, Frame *frame)
{
    Frame rest = *stream;
    gsize length = 0;

    GET(&rest, length);
    stream->is_bad |= length > FRAME_LIMIT;
    if (rest.is_bad || stream->is_bad || length > rest.length)
        return FALSE;
    *frame = (Frame){.bytes = rest.bytes, .length = length};
    *stream = (Frame){.bytes = rest.bytes + length, .length = rest.length - length};
    return TRUE;
}

/* Orders. In these and in answers, a pointer that has crossed tells only whether it was NULL. */

void frame_write_order(GString *out, gconstpointer key, const Order *order)
{
    const gsize start = frame_begin(out);

    PUT(out, key);
    PUT(out, *order);
    put_text(out, order->text);
    put_json(out, order->options);
    put_part(out, order->moves, order->length);
    if (order->record)
        put_beginning(out, order->record);
    frame_end(out, start);
}

gpointer frame_read_order(Frame frame, const char *game, Order *order)
{
    gpointer key = NULL;

    GET(&frame, key);
    GET(&frame, *order);
    order->text = get_text(&frame);
    order->options = get_json(&frame);
    order->moves = get_text(&frame);
    if (order->record)
        order->record = get_beginning(&frame, game);
    return key;
}

void frame_clear_order(Order *order)
{
    if (order->record)
        record_unref((Record *)order->record);
    json_decref((json_t *)order->options);
}

/* Answers */

static void put_failure(GString *out, const GError *error)
{
    const guint line = failure_line(error);

    PUT(out, error->code);
    PUT(out, line);
    put_text(out, error->message);
    put_text(out, failure_reason(error));
    put_text(out, failure_moves(error));
}

static void put_success(GString *out, const Answer *answer)
{
    put_part(out, answer->fields->str, answer->fields->len);
    put_text(out, answer->move);
    if (answer->record) {
        put_beginning(out, answer->record);
        put_text(out, answer->record->moves->str);
    }
}

void frame_write_answer(GString *out, const Answer *answer)
{
    const gsize start = frame_begin(out);

    PUT(out, *answer);
    if (answer->error)
        put_failure(out, answer->error);
    else
        put_success(out, answer);
    frame_end(out, start);
}

/* A worker's error must not pass for one of the daemon's own, such as `storage`. */
static gboolean is_failure_of_game(Failure code)
{
    return code == FAILURE_BAD_MAP || code == FAILURE_BAD_OPTION || code == FAILURE_ILLEGAL_MOVE ||
           code == FAILURE_CANNOT_REPLAY || code == FAILURE_BAD_EXPORT || code == FAILURE_FILE ||
           code == FAILURE_LIMIT || code == FAILURE_MATCH_OVER || code == FAILURE_PLUGIN_FAULT ||
           code == FAILURE_UNSUPPORTED;
}

static gboolean is_lines(const char *text)
{
    return text && g_utf8_validate(text, -1, NULL) && (!*text || g_str_has_suffix(text, "\n"));
}

static gboolean get_failure(Frame *frame, Answer *answer)
{
    int code = 0;
    guint line = 0;

    GET(frame, code);
    GET(frame, line);

    const char *message = get_text(frame);
    const char *reason = get_text(frame);
    const char *moves = get_text(frame);
    if (!is_failure_of_game(code) || !message || (reason && !is_lines(moves)))
        return FALSE;
    answer->error = g_error_new_literal(FAILURE, code, message);
    failure_set_line(answer->error, line);
    if (reason)
        failure_set_refusal(answer->error, reason, moves);
    return TRUE;
}

/* This is enough to keep them inside their own reply, and parsing would cost more than the move. */
static gboolean is_fields(const char *text, gsize length)
{
    gssize depth = 0;

    if (memchr(text, '\n', length) || !text_is_utf8(text, length))
        return FALSE;
    for (const char *c = text; *c && depth >= 0; c++) {
        if (*c == '"')
            for (c++; *c != '"'; c += 1 + (*c == '\\' && c[1]))
                if (!*c)
                    return FALSE;
        depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
    }
    return depth == 0;
}

static gboolean get_record(Frame *frame, const char *game, Answer *answer)
{
    Record *record = answer->record = get_beginning(frame, game);
    const char *moves = get_text(frame);

    return moves && record_add_lines(record, moves, strlen(moves)) && record->rules > 0 &&
           record->seed <= HIGHEST_SEED && json_is_object(record->options) &&
           (!record->map || g_utf8_validate(record->map, -1, NULL)) &&
           record_check_map(record->map, NULL);
}

static gboolean get_success(Frame *frame, const char *game, OrderKind kind, Answer *answer)
{
    const char *fields = get_text(frame);
    const char *move = get_text(frame);

    g_string_assign(answer->fields, fields ? fields : "");
    answer->move = g_strdup(move);
    if (!is_fields(answer->fields->str, answer->fields->len))
        return FALSE;
    if (kind == ORDER_MOVE)
        return host_is_valid_move(move);
    return !move &&
           ((kind != ORDER_BEGIN && kind != ORDER_IMPORT) || get_record(frame, game, answer));
}

gboolean frame_read_answer(Frame frame, const char *game, const Order *order, Answer *answer)
{
    Answer sent = {0};

    GET(&frame, sent);

    const gboolean has_failed = sent.error != NULL;
    sent.fields = answer->fields;
    sent.record = NULL;
    sent.error = NULL;
    sent.move = sent.death = NULL;
    *answer = sent;
    if (answer->is_skipped)
        return order->follows;
    return (has_failed ? get_failure(&frame, answer)
                       : get_success(&frame, game, order->kind, answer)) &&
           (guint)answer->status <= STATUS_QUIT && answer->footprint <= G_MAXUINT32 &&
           !frame.is_bad && frame.length == 0;
}
