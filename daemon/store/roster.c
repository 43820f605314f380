#include "roster.h"

#include <string.h>

enum {
    BLOCK_SIZE = 500 * 1024, /* so large that freeing one returns it to the system */
};

static void block_free(gpointer block)
{
    g_string_free(block, TRUE);
}

void roster_clear(Roster *roster)
{
    g_queue_clear_full(&roster->blocks, block_free);
}

void roster_add(Roster *roster, gint64 id, const char *name)
{
    GString *block = g_queue_peek_tail(&roster->blocks);

    if (!block || block->len >= BLOCK_SIZE) {
        block = g_string_sized_new(block ? BLOCK_SIZE : 0);
        g_queue_push_tail(&roster->blocks, block);
    }
    g_string_append_len(block, (const char *)&id, sizeof id);
    g_string_append_len(block, name, (gssize)strlen(name) + 1);
}

gboolean roster_next(const Roster *roster, RosterPlace *place, gint64 *id, const char **name)
{
    if (!place->block)
        place->block = roster->blocks.head;
    if (!place->block)
        return FALSE;
    if (place->offset == ((const GString *)place->block->data)->len) {
        if (!place->block->next)
            return FALSE;
        *place = (RosterPlace){.block = place->block->next};
    }

    const char *entry = ((const GString *)place->block->data)->str + place->offset;
    memcpy(id, entry, sizeof *id);
    *name = entry + sizeof *id;
    place->offset += sizeof *id + strlen(*name) + 1;
    return TRUE;
}

gboolean roster_take(Roster *roster, gint64 *id, const char **name)
{
    RosterPlace place = {.offset = roster->taken};
    const gboolean found = roster_next(roster, &place, id, name);

    if (place.block != roster->blocks.head)
        block_free(g_queue_pop_head(&roster->blocks));
    roster->taken = place.offset;
    return found;
}
