#include "watchers.h"

struct Watchers {
    GHashTable *by_match; /* id -> GPtrArray of Outbox, never empty */
    GHashTable *counts;   /* Outbox -> how many matches it watches */
};

Watchers *watchers_new(void)
{
    Watchers *watchers = g_new(Watchers, 1);

    watchers->by_match = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                               (GDestroyNotify)g_ptr_array_unref);
    watchers->counts = g_hash_table_new(NULL, NULL);
    return watchers;
}

void watchers_free(Watchers *watchers)
{
    g_hash_table_unref(watchers->by_match);
    g_hash_table_unref(watchers->counts);
    g_free(watchers);
}

static void change_count(Watchers *watchers, Outbox *outbox, int change)
{
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(watchers->counts, outbox)) + change;

    if (count > 0)
        g_hash_table_insert(watchers->counts, outbox, GINT_TO_POINTER(count));
    else
        g_hash_table_remove(watchers->counts, outbox);
}

void watchers_add(Watchers *watchers, gint64 match_id, Outbox *outbox)
{
    GPtrArray *outboxes = g_hash_table_lookup(watchers->by_match, &match_id);

    if (!outboxes) {
        outboxes = g_ptr_array_new();
        g_hash_table_insert(watchers->by_match, g_memdup2(&match_id, sizeof match_id), outboxes);
    }
    if (!g_ptr_array_find(outboxes, outbox, NULL)) {
        g_ptr_array_add(outboxes, outbox);
        change_count(watchers, outbox, 1);
    }
}

static gboolean leave_match(G_GNUC_UNUSED gpointer match_id, gpointer data, gpointer outbox)
{
    GPtrArray *outboxes = data;

    g_ptr_array_remove_fast(outboxes, outbox);
    return outboxes->len == 0;
}

void watchers_remove(Watchers *watchers, Outbox *outbox)
{
    if (g_hash_table_remove(watchers->counts, outbox))
        g_hash_table_foreach_remove(watchers->by_match, leave_match, outbox);
}

gboolean watchers_of_match(const Watchers *watchers, gint64 match_id)
{
    return g_hash_table_contains(watchers->by_match, &match_id);
}

gboolean watchers_include(const Watchers *watchers, const Outbox *outbox)
{
    return g_hash_table_contains(watchers->counts, outbox);
}

void watchers_tell(Watchers *watchers, gint64 match_id, const GString *event, gboolean is_last)
{
    const GPtrArray *outboxes = g_hash_table_lookup(watchers->by_match, &match_id);

    for (guint i = 0; outboxes && i < outboxes->len; i++) {
        outbox_add_event(outboxes->pdata[i], event);
        if (is_last)
            change_count(watchers, outboxes->pdata[i], -1);
    }
    if (is_last)
        g_hash_table_remove(watchers->by_match, &match_id);
}
