#include "frames.h"

#include "common/failure.h"

#include <string.h>

/* Fields */

static void put_number(GString *out, gint64 number)
{
    text_append(out, (const char *)&number, sizeof number);
}

static gint64 get_number(Frame *frame, gint64 lowest, gint64 highest)
{
    gint64 number = lowest;

    frame->is_bad |= frame->length < sizeof number;
    if (frame->is_bad)
        return lowest;
    memcpy(&number, frame->bytes, sizeof number);
    frame->bytes += sizeof number;
    frame->length -= sizeof number;
    frame->is_bad = number < lowest || number > highest;
    return frame->is_bad ? lowest : number;
}

/* With a NUL after them, so that they can be read in place. NULL has the length -1. */
static void put_bytes(GString *out, const char *bytes, gsize length)
{
    put_number(out, bytes ? (gint64)length : -1);
    if (bytes) {
        text_append(out, bytes, length);
        g_string_append_c(out, '\0');
    }
}

static const char *get_bytes(Frame *frame, gsize *length)
{
    const gint64 size = get_number(frame, -1, FRAME_LIMIT);
    const char *bytes = frame->bytes;

    *length = 0;
    if (size < 0)
        return NULL;
    frame->is_bad = (gsize)size >= frame->length || memchr(bytes, '\0', size + 1) != bytes + size;
    if (frame->is_bad)
        return NULL;
    *length = size;
    frame->bytes += size + 1;
    frame->length -= size + 1;
    return bytes;
}

static void put_text(GString *out, const char *text)
{
    put_bytes(out, text, text ? strlen(text) : 0);
}

static const char *get_text(Frame *frame)
{
    gsize length = 0;

    return get_bytes(frame, &length);
}

static void put_json(GString *out, const json_t *value)
{
    g_autofree char *text = value ? json_dumps(value, JSON_COMPACT) : NULL;

    put_text(out, text);
}

static json_t *get_object(Frame *frame)
{
    const char *text = get_text(frame);
    json_t *value = text ? jsontext_parse(text, strlen(text), NULL, NULL) : NULL;

    frame->is_bad |= text && !json_is_object(value);
    return value;
}

static void put_start(GString *out, const Record *record)
{
    put_number(out, record != NULL);
    if (!record)
        return;
    put_number(out, record->rules);
    put_number(out, (gint64)record->seed);
    put_json(out, record->options);
    put_text(out, record->map);
}

static Record *get_start(Frame *frame, const char *game)
{
    if (!get_number(frame, FALSE, TRUE))
        return NULL;

    const guint rules = get_number(frame, 0, G_MAXUINT);
    const guint64 seed = get_number(frame, G_MININT64, G_MAXINT64);
    g_autoptr(json_t) options = get_object(frame);
    const char *map = get_text(frame);

    frame->is_bad |= map && !g_utf8_validate(map, -1, NULL);
    return frame->is_bad ? NULL : record_new(game, rules, seed, options, map);
}

/* Frames */

static gsize begin_frame(GString *out)
{
    put_number(out, 0);
    return out->len;
}

static void end_frame(GString *out, gsize start)
{
    const gint64 length = (gint64)(out->len - start);

    memcpy(out->str + start - sizeof length, &length, sizeof length);
}

FrameState frame_take(Frame *stream, Frame *frame)
{
    Frame rest = *stream;

    if (rest.length < sizeof(gint64))
        return FRAME_INCOMPLETE;

    const gsize length = get_number(&rest, 0, FRAME_LIMIT);
    if (rest.is_bad)
        return FRAME_TOO_LONG;
    if (length > rest.length)
        return FRAME_INCOMPLETE;
    *frame = (Frame){.bytes = rest.bytes, .length = length};
    *stream = (Frame){.bytes = rest.bytes + length, .length = rest.length - length};
    return FRAME_WHOLE;
}

/* Orders */

void frame_write_order(GString *out, guint32 serial, guint32 slot, const Order *order)
{
    const gsize start = begin_frame(out);

    put_number(out, serial);
    put_number(out, slot);
    put_number(out, order->kind);
    put_text(out, order->text);
    put_json(out, order->options);
    put_number(out, order->is_random);
    put_number(out, order->seed);
    put_number(out, order->detail);
    put_number(out, order->first_turn);
    put_number(out, (gint64)(order->seconds * G_USEC_PER_SEC + 0.5));
    put_start(out, order->record);
    put_bytes(out, order->moves, order->length);
    put_number(out, order->has_claim);
    put_number(out, order->claimed_status);
    put_number(out, order->claimed_score);
    end_frame(out, start);
}

gboolean frame_read_order(Frame frame, const char *game, guint32 *serial, guint32 *slot,
                          Order *order)
{
    *serial = get_number(&frame, 0, G_MAXUINT32);
    *slot = get_number(&frame, 0, G_MAXUINT32);
    order->kind = get_number(&frame, 0, ORDER_KINDS - 1);
    order->text = get_text(&frame);
    order->options = get_object(&frame);
    order->is_random = (gboolean)get_number(&frame, FALSE, TRUE);
    order->seed = get_number(&frame, -1, HIGHEST_SEED);
    order->detail = get_number(&frame, 0, VIEW_DETAILS - 1);
    order->first_turn = get_number(&frame, 0, G_MAXUINT);
    order->seconds = (double)get_number(&frame, 0, G_MAXINT64) / G_USEC_PER_SEC;
    order->record = get_start(&frame, game);
    order->moves = get_bytes(&frame, &order->length);
    order->has_claim = (gboolean)get_number(&frame, FALSE, TRUE);
    order->claimed_status = get_number(&frame, 0, STATUS_QUIT);
    order->claimed_score = get_number(&frame, G_MININT64, G_MAXINT64);
    return !frame.is_bad && frame.length == 0;
}

void frame_clear_order(Order *order)
{
    if (order->record)
        record_unref((Record *)order->record);
    json_decref((json_t *)order->options);
}

/* Answers */

static void put_failure(GString *out, const Answer *answer)
{
    put_number(out, answer->error->code);
    put_text(out, answer->error->message);
    put_number(out, failure_line(answer->error));
    put_text(out, failure_reason(answer->error));
    put_text(out, failure_moves(answer->error));
    put_number(out, answer->is_early);
    put_number(out, answer->callback);
    put_number(out, answer->turn);
}

static void put_success(GString *out, const Answer *answer)
{
    put_bytes(out, answer->fields->str, answer->fields->len);
    put_text(out, answer->move);
    put_number(out, answer->status);
    put_number(out, answer->score);
    put_start(out, answer->record);
    if (answer->record)
        put_bytes(out, answer->record->moves->str, answer->record->moves->len);
}

void frame_write_answer(GString *out, guint32 serial, const Answer *answer)
{
    const gsize start = begin_frame(out);

    put_number(out, serial);
    put_number(out, (gint64)answer->footprint);
    put_number(out, answer->error != NULL);
    if (answer->error)
        put_failure(out, answer);
    else
        put_success(out, answer);
    end_frame(out, start);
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
    const Failure code = get_number(frame, 0, G_MAXINT);
    const char *message = get_text(frame);
    const guint line = get_number(frame, 0, G_MAXUINT);
    const char *reason = get_text(frame);
    const char *moves = get_text(frame);

    answer->is_early = (gboolean)get_number(frame, FALSE, TRUE);
    answer->callback = get_number(frame, 0, IN_LOAD);
    answer->turn = get_number(frame, 0, G_MAXUINT);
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

static gboolean is_sound_record(const Record *record)
{
    return record->rules > 0 && record->seed <= HIGHEST_SEED && record->options &&
           record_check_map(record->map, NULL);
}

static gboolean get_success(Frame *frame, const char *game, OrderKind kind, Answer *answer)
{
    gsize length = 0;
    const char *text = get_bytes(frame, &length);
    const char *move = get_text(frame);

    answer->status = get_number(frame, 0, STATUS_QUIT);
    answer->score = get_number(frame, G_MININT64, G_MAXINT64);
    answer->record = get_start(frame, game);
    if (!text || !is_fields(text, length) || (move != NULL) != (kind == ORDER_MOVE) ||
        (move && (!*move || strlen(move) > MOVE_LIMIT || !text_is_printable(move))) ||
        (answer->record != NULL) != (kind == ORDER_BEGIN || kind == ORDER_IMPORT))
        return FALSE;
    text_append(answer->fields, text, length);
    answer->move = g_strdup(move);
    if (!answer->record)
        return TRUE;

    const char *moves = get_bytes(frame, &length);
    return moves && record_add_lines(answer->record, moves, length) &&
           is_sound_record(answer->record);
}

gboolean frame_read_answer(Frame frame, const char *game, guint32 serial, OrderKind kind,
                           Answer *answer)
{
    get_number(&frame, serial, serial);
    answer->footprint = get_number(&frame, 0, G_MAXUINT32);

    const gboolean is_sound = get_number(&frame, FALSE, TRUE)
                                  ? get_failure(&frame, answer)
                                  : get_success(&frame, game, kind, answer);
    return is_sound && !frame.is_bad && frame.length == 0;
}
