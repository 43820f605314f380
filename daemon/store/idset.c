#include "idset.h"

enum {
    IDS_IN_A_BLOCK = 1024,
};

typedef struct {
    gint64 number; /* first, since it is the key */
    guint8 bits[IDS_IN_A_BLOCK / 8];
} Block;

struct IdSet {
    GHashTable *blocks;
    gint64 count;
};

IdSet *idset_new(void)
{
    IdSet *set = g_new0(IdSet, 1);

    set->blocks = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return set;
}

void idset_free(IdSet *set)
{
    g_hash_table_unref(set->blocks);
    g_free(set);
}

gint64 idset_count(const IdSet *set)
{
    return set->count;
}

gboolean idset_has(const IdSet *set, gint64 id)
{
    const gint64 number = (gint64)((guint64)id / IDS_IN_A_BLOCK);
    const guint bit = (guint64)id % IDS_IN_A_BLOCK;
    const Block *block = g_hash_table_lookup(set->blocks, &number);

    return block && block->bits[bit / 8] & 1U << bit % 8;
}

void idset_put(IdSet *set, gint64 id, gboolean is_member)
{
    const gint64 number = (gint64)((guint64)id / IDS_IN_A_BLOCK);
    const guint bit = (guint64)id % IDS_IN_A_BLOCK;
    Block *block = g_hash_table_lookup(set->blocks, &number);

    if (!block) {
        block = g_new0(Block, 1);
        block->number = number;
        g_hash_table_add(set->blocks, block);
    }
    if (!(block->bits[bit / 8] & 1U << bit % 8) == !is_member)
        return;
    block->bits[bit / 8] ^= 1U << bit % 8;
    set->count += is_member ? 1 : -1;
}

void idset_subtract(IdSet *set, const IdSet *others)
{
    GHashTableIter iter;
    Block *block = NULL;

    g_hash_table_iter_init(&iter, set->blocks);
    while (g_hash_table_iter_next(&iter, (gpointer *)&block, NULL)) {
        const Block *other = g_hash_table_lookup(others->blocks, block);

        for (gsize i = 0; other && i < sizeof block->bits; i++) {
            set->count -= __builtin_popcount(block->bits[i] & other->bits[i]);
            block->bits[i] &= ~other->bits[i];
        }
    }
}
