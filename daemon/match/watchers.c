#include "watchers.h"

typedef struct {
    Outbox *outbox;
    gboolean is_lasting;
} Watcher;

/* The watchers of one match; never none. */
typedef struct {
    gint64 match_id;
    GArray *watches;
} Audience;

struct Watchers {
    GHashTable *audiences; /* by match_id */
};

static void audience_free(gpointer data)
{
    Audience *audience = data;

    g_array_unref(audience->watches);
    g_free(audience);
}

Watchers *watchers_new(void)
{
    Watchers *watchers = g_new(Watchers, 1);

    watchers->audiences = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, audience_free);
    return watchers;
}

void watchers_free(Watchers *watchers)
{
    g_hash_table_unref(watchers->audiences);
    g_free(watchers);
}

static void end_watch(const Audience *audience, guint index)
{
    g_array_index(audience->watches, Watcher, index).outbox->watches--;
    g_array_remove_index_fast(audience->watches, index);
}

/* Returns whether nobody is left. */
static gboolean leave(G_GNUC_UNUSED gpointer match_id, gpointer data, gpointer outbox)
{
    const Audience *audience = data;

    for (guint i = audience->watches->len; i-- > 0;)
        if (g_array_index(audience->watches, Watcher, i).outbox == outbox)
            end_watch(audience, i);
    return audience->watches->len == 0;
}

void watchers_add(Watchers *watchers, gint64 match_id, Outbox *outbox, gboolean is_lasting)
{
    Audience *audience = g_hash_table_lookup(watchers->audiences, &match_id);
    const Watcher watcher = {outbox, is_lasting};

    if (!audience) {
        audience = g_new(Audience, 1);
        *audience =
            (Audience){.match_id = match_id, .watches = g_array_new(FALSE, FALSE, sizeof(Watcher))};
        g_hash_table_insert(watchers->audiences, &audience->match_id, audience);
    }
    if (outbox->watches > 0)
        leave(NULL, audience, outbox);
    g_array_append_val(audience->watches, watcher);
    outbox->watches++;
}

void watchers_remove(Watchers *watchers, gint64 match_id, Outbox *outbox)
{
    Audience *audience = g_hash_table_lookup(watchers->audiences, &match_id);

    if (audience && leave(NULL, audience, outbox))
        g_hash_table_remove(watchers->audiences, &match_id);
}

void watchers_remove_all(Watchers *watchers, Outbox *outbox)
{
    if (outbox->watches > 0)
        g_hash_table_foreach_remove(watchers->audiences, leave, outbox);
}

gboolean watchers_of_match(const Watchers *watchers, gint64 match_id)
{
    return g_hash_table_contains(watchers->audiences, &match_id);
}

void watchers_tell(Watchers *watchers, gint64 match_id, const GString *events, News news)
{
    Audience *audience = g_hash_table_lookup(watchers->audiences, &match_id);

    if (!audience)
        return;
    for (guint i = audience->watches->len; i-- > 0;) {
        const Watcher *watcher = &g_array_index(audience->watches, Watcher, i);

        outbox_add_events(watcher->outbox, events);
        if (news == NEWS_REMOVED || (news == NEWS_ENDED && !watcher->is_lasting))
            end_watch(audience, i);
    }
    if (audience->watches->len == 0)
        g_hash_table_remove(watchers->audiences, &match_id);
}
