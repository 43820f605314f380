/* The messages between the daemon and a worker. Both are the same program on the same machine, so
 * a frame is its length and then its fields as they are in memory. */
#pragma once

#include "game/order.h"

#define FRAME_LIMIT (ANSWER_LIMIT + 32 * MIB)

/* What is left of a stream, or of one frame. */
typedef struct {
    const char *bytes;
    gsize length;
    gboolean is_bad; /* something was read that is not there, or is out of range */
} Frame;

typedef enum {
    FRAME_WHOLE,
    FRAME_INCOMPLETE,
    FRAME_TOO_LONG,
} FrameState;

/* Takes the first frame off `stream`, if it is whole. */
FrameState frame_take(Frame *stream, Frame *frame);

/* `slot` says which of the worker's replays the order is about. Of the record, only how the match
 * began is sent. */
void frame_write_order(GString *out, guint32 serial, guint32 slot, const Order *order);

/* `game` is the name that records get. Even after a failure, the order points into the frame, and
 * holds what frame_clear_order() frees. */
gboolean frame_read_order(Frame frame, const char *game, guint32 *serial, guint32 *slot,
                          Order *order);
void frame_clear_order(Order *order);

void frame_write_answer(GString *out, guint32 serial, const Answer *answer);

/* A plugin may have scribbled on its worker, so this accepts only what could answer that order, and
 * what is safe to store and to pass on to a client. `answer` is as answer_init() left it. */
gboolean frame_read_answer(Frame frame, const char *game, guint32 serial, OrderKind kind,
                           Answer *answer);
