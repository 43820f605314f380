/* Room on the store's disk that is held by a file with nothing in it. It lets the log be folded in
 * and matches be removed once the disk is full. */
#pragma once

#include <glib.h>

#define RESERVE_NAME ".gamed-reserve"

enum {
    USUAL_RESERVE = 512 * 1024,
};

gint64 reserve_held(const char *store);

/* Holds just that many bytes. Returns FALSE only if the disk has no room for them. */
gboolean reserve_set(const char *store, gint64 bytes);

/* Takes up to the usual room. Once it has a quarter of that, it leaves a little for the log. */
void reserve_refill(const char *store);
