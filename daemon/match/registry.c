#include "registry.h"

#include <malloc.h>

enum {
    IDLE_SECONDS = 300,
};

struct Registry {
    MatchSet stored;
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
    registry_clear_set(registry, &registry->stored);
    g_clear_handle_id(&registry->idle_timer, g_source_remove);
    g_free(registry);
}

Match *registry_find(const Registry *registry, const MatchSet *set, const char *name)
{
    GHashTable *matches = set ? set->matches : registry->stored.matches;

    return matches ? g_hash_table_lookup(matches, name) : NULL;
}

Match *registry_add(Registry *registry, MatchSet *set, gint64 id, const char *name, Record *record)
{
    Match *match = g_new(Match, 1);

    *match = (Match){
        .id = id,
        .name = g_strdup(name),
        .record = record_ref(record),
        .set = set ? set : &registry->stored,
        .link.data = match,
    };
    if (!match->set->matches)
        match->set->matches = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(match->set->matches, match->name, match);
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
    while (match->claims.head) {
        Claim *claim = g_queue_pop_head_link(&match->claims)->data;

        claim->is_queued = FALSE;
        task_wake(claim->task);
    }
    unlist(registry, match);
    g_hash_table_remove(match->set->matches, match->name);
    match->set->record_bytes -= match->record_bytes;
    g_clear_pointer(&match->handle, replay_handle_unref);
    record_unref(match->record);
    g_free(match->name);
    g_free(match);
}

void registry_clear_set(Registry *registry, MatchSet *set)
{
    if (!set->matches)
        return;

    g_autoptr(GList) matches = g_hash_table_get_values(set->matches);
    for (const GList *link = matches; link; link = link->next)
        registry_drop(registry, link->data);
    g_clear_pointer(&set->matches, g_hash_table_unref);
}

gint64 registry_next_temporary_id(Registry *registry)
{
    return --registry->last_temporary_id;
}

/* Claims */

gboolean registry_claim(Match *match, Claim *claim)
{
    claim->link.data = claim;
    if (!claim->is_queued)
        g_queue_push_tail_link(&match->claims, &claim->link);
    claim->is_queued = TRUE;
    return match->claims.head == &claim->link;
}

static gboolean is_retired(const Match *match)
{
    return match->handle && match->handle->game->is_retired;
}

void registry_release(Registry *registry, Match *match, Claim *claim)
{
    const gboolean was_first = match->claims.head == &claim->link;

    g_queue_unlink(&match->claims, &claim->link);
    claim->is_queued = FALSE;
    if (was_first && is_retired(match))
        g_clear_pointer(&match->handle, replay_handle_unref);
    if (was_first && match->claims.head)
        task_wake(((const Claim *)match->claims.head->data)->task);
    registry_touch(registry, match);
}

void registry_drop_retired(Registry *registry)
{
    for (const GList *link = registry->recent.head; link; link = link->next) {
        Match *match = link->data;

        if (match->claims.length == 0 && is_retired(match))
            g_clear_pointer(&match->handle, replay_handle_unref);
    }
}

/* The budget */

/* A temporary match has nowhere else to be, so it keeps its record. */
static void evict(Registry *registry, Match *match)
{
    if (match->claims.length > 0) {
        unlist(registry, match); /* registry_release() lists it again. */
    } else if (match_is_temporary(match)) {
        unlist(registry, match);
        g_clear_pointer(&match->handle, replay_handle_unref);
    } else {
        registry_drop(registry, match);
    }
}

/* Timers run between passes of the main loop, when no change is waiting for its commit. */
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
    match->set->record_bytes -= match->record_bytes;
    match->record_bytes = record_footprint(match->record);
    match->set->record_bytes += match->record_bytes;

    match->bytes = match->record_bytes + (match->handle ? match->handle->footprint : 0);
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
        evict(registry, registry->recent.head->data);
}

/* One match */

void match_rewind(Match *match, Record *record, ReplayHandle *handle)
{
    match->stored.unchanged = MIN(match->stored.unchanged, record->moves->len);
    record_unref(match->record);
    match->record = record;
    g_clear_pointer(&match->handle, replay_handle_unref);
    match->handle = handle;
}

void match_write_view(GString *out, const char *name, const GString *view)
{
    jsontext_literal(out, "\"match\":");
    jsontext_string(out, name);
    g_string_append_c(out, ',');
    text_append(out, view->str, view->len);
}
