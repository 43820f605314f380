/* Lines for many clients, kept once however many have yet to read them. */
#pragma once

#include <glib.h>

typedef struct Block Block;

/* Some bytes of a block, which lasts as long as any slice of it. */
typedef struct {
    Block *block;
    gsize start;
    gsize end;
} Slice;

/* Starts as zero, and must not move. It holds no memory: its slices do. */
typedef struct {
    Block *open; /* the block that is being filled, while any slice keeps it */
} Feed;

void feed_clear(Feed *feed);

/* The slice is the caller's. Slices of consecutive lines usually follow on in one block. */
Slice feed_add(Feed *feed, const GString *lines);

/* A slice that takes over `bytes`, and begins at `start`. */
Slice slice_new(GString *bytes, gsize start);

Slice slice_copy(const Slice *slice);
void slice_clear(Slice *slice);

const char *slice_bytes(const Slice *slice);

/* The bytes of all the blocks in the process. */
gsize feed_total_bytes(void);
