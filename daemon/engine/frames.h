/* The messages between the daemon and a worker. A frame is its length and then its contents. A
 * message to a worker is a frame of frames, which begins with the replays to free and goes on with
 * orders. The worker answers the orders in turn, in one or more frames of frames.
 *
 * Both ends are the same program on the same machine, so structures cross as they are in memory.
 * GVariant would take longer to pack and unpack one answer than the daemon takes for a whole move.
 */
#pragma once

#include "game/order.h"

#define FRAME_LIMIT (ANSWER_LIMIT + 32 * MIB)

/* What is left to read of a stream, or of one frame. */
typedef struct {
    const char *bytes;
    gsize length;
    gboolean is_bad; /* something was read that is not there, or is too long */
} Frame;

/* What is appended to `out` between these two is a frame. The first returns `start`. */
gsize frame_begin(GString *out);
void frame_end(GString *out, gsize start);

/* Takes the first frame off `stream`, if it is whole. */
gboolean frame_take(Frame *stream, Frame *frame);

/* `key` says which of the worker's replays the order is about. Of the record, only how the match
 * began is sent. */
void frame_write_order(GString *out, gconstpointer key, const Order *order);

/* Returns the key. `game` is the name that records get. The order points into the frame, and holds
 * what frame_clear_order() frees. */
gpointer frame_read_order(Frame frame, const char *game, Order *order);
void frame_clear_order(Order *order);

void frame_write_answer(GString *out, const Answer *answer);

/* A plugin may have scribbled on its worker, so this accepts only what could answer that order, and
 * what is safe to store and to pass on to a client. `answer` is as answer_init() left it. */
gboolean frame_read_answer(Frame frame, const char *game, const Order *order, Answer *answer);
