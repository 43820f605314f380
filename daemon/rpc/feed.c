#include "feed.h"

enum {
    FULL_BLOCK = 64 * 1024,
};

struct Block {
    GString *bytes;
    Feed *feed; /* that is filling it, or NULL */
};

static gsize total_bytes;

void feed_clear(Feed *feed)
{
    if (feed->open)
        feed->open->feed = NULL;
    feed->open = NULL;
}

Slice slice_new(GString *bytes, gsize start)
{
    Block *block = g_rc_box_new0(Block);

    block->bytes = bytes;
    total_bytes += bytes->len;
    return (Slice){.block = block, .start = start, .end = bytes->len};
}

Slice feed_add(Feed *feed, const GString *lines)
{
    Block *block = feed->open;

    if (block && block->bytes->len < FULL_BLOCK) {
        const gsize start = block->bytes->len;

        g_string_append_len(block->bytes, lines->str, (gssize)lines->len);
        total_bytes += lines->len;
        return (Slice){.block = g_rc_box_acquire(block), .start = start, .end = block->bytes->len};
    }

    const Slice slice = slice_new(g_string_new_len(lines->str, (gssize)lines->len), 0);
    feed_clear(feed);
    feed->open = slice.block;
    slice.block->feed = feed;
    return slice;
}

Slice slice_copy(const Slice *slice)
{
    g_rc_box_acquire(slice->block);
    return *slice;
}

static void block_clear(gpointer data)
{
    Block *block = data;

    if (block->feed)
        feed_clear(block->feed);
    total_bytes -= block->bytes->len;
    g_string_free(block->bytes, TRUE);
}

void slice_clear(Slice *slice)
{
    g_rc_box_release_full(g_steal_pointer(&slice->block), block_clear);
}

const char *slice_bytes(const Slice *slice)
{
    return slice->block->bytes->str + slice->start;
}

gsize feed_total_bytes(void)
{
    return total_bytes;
}
