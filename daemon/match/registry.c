#include "registry.h"

#include <malloc.h>

enum {
    IDLE_SECONDS = 300,
};

struct Registry {
    Shelf stored;
    GQueue recent; /* least recently used first */
    gsize bytes;
    gsize budget;
    gint64 last_temporary_id;
    guint idle_timer;
};

Registry *registry_new(gsize budget)
{
    Registry *registry = g_new0(Registry, 1);

    registry->budget = budget;
    return registry;
}

void registry_free(Registry *registry)
{
    registry_clear_shelf(registry, &registry->stored);
    g_clear_handle_id(&registry->idle_timer, g_source_remove);
    g_free(registry);
}

Match *registry_find(const Registry *registry, const Shelf *shelf, const char *name)
{
    GHashTable *matches = shelf ? shelf->matches : registry->stored.matches;

    return matches ? g_hash_table_lookup(matches, name) : NULL;
}

Match *registry_add(Registry *registry, Shelf *shelf, gint64 id, const char *name, Record *record)
{
    Match *match = g_new(Match, 1);

    *match = (Match){
        .id = id,
        .name = g_strdup(name),
        .record = record_ref(record),
        .stored = record->moves->len,
        .unchanged = record->moves->len,
        .shelf = shelf ? shelf : &registry->stored,
        .link.data = match,
    };
    if (!match->shelf->matches)
        match->shelf->matches = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(match->shelf->matches, match->name, match);
    registry_touch(registry, match);
    return match;
}

static void unlist(Registry *registry, Match *match)
{
    if (match->bytes > 0)
        g_queue_unlink(&registry->recent, &match->link);
    registry->bytes -= match->bytes;
    match->bytes = 0;
}

void registry_drop(Registry *registry, Match *match)
{
    unlist(registry, match);
    g_hash_table_remove(match->shelf->matches, match->name);
    match->shelf->record_bytes -= match->record_bytes;
    g_clear_pointer(&match->replay, replay_free);
    record_unref(match->record);
    g_free(match->name);
    g_free(match);
}

void registry_clear_shelf(Registry *registry, Shelf *shelf)
{
    if (!shelf->matches)
        return;

    g_autoptr(GList) matches = g_hash_table_get_values(shelf->matches);
    for (const GList *link = matches; link; link = link->next)
        registry_drop(registry, link->data);
    g_clear_pointer(&shelf->matches, g_hash_table_unref);
}

gint64 registry_next_temporary_id(Registry *registry)
{
    return --registry->last_temporary_id;
}

void registry_set_replay(Registry *registry, Match *match, Replay *replay)
{
    if (replay->record != match->record) {
        match->unchanged =
            MIN(match->unchanged, record_common_length(match->record, replay->record));
        record_unref(match->record);
        match->record = record_ref(replay->record);
    }
    g_clear_pointer(&match->replay, replay_free);
    match->replay = replay;
    registry_touch(registry, match);
}

/* A temporary match has nowhere else to be, so it keeps its record. */
static void evict(Registry *registry, Match *match)
{
    if (match_is_temporary(match)) {
        unlist(registry, match);
        g_clear_pointer(&match->replay, replay_free);
    } else {
        registry_drop(registry, match);
    }
}

/* Timers run between turns of the main loop, when no change is waiting for its commit. */
static gboolean evict_idle(gpointer data)
{
    Registry *registry = data;
    GList *next = NULL;

    for (GList *link = registry->recent.head; link; link = next) {
        Match *match = link->data;

        next = link->next;
        if (match->was_used)
            match->was_used = FALSE;
        else
            evict(registry, match);
    }
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    if (registry->recent.length > 0)
        return G_SOURCE_CONTINUE;
    registry->idle_timer = 0;
    return G_SOURCE_REMOVE;
}

void registry_touch(Registry *registry, Match *match)
{
    unlist(registry, match);
    match->shelf->record_bytes -= match->record_bytes;
    match->record_bytes = record_footprint(match->record);
    match->shelf->record_bytes += match->record_bytes;

    match->bytes = match->record_bytes + (match->replay ? replay_footprint(match->replay) : 0);
    match->was_used = TRUE;
    registry->bytes += match->bytes;
    g_queue_push_tail_link(&registry->recent, &match->link);
    if (registry->idle_timer == 0)
        registry->idle_timer = g_timeout_add_seconds(IDLE_SECONDS, evict_idle, registry);
}

/* The match in use stays, however large it is. */
gboolean registry_is_over_budget(const Registry *registry)
{
    return registry->bytes > registry->budget && registry->recent.length > 1;
}

void registry_trim(Registry *registry)
{
    while (registry_is_over_budget(registry))
        evict(registry, g_queue_peek_head(&registry->recent));
}
