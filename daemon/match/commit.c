#include "commit.h"

#include "store/store.h"

typedef struct {
    Outbox *outbox;
    gsize start;
    gsize length;
} HeldReply;

typedef struct {
    gint64 match_id;
    GString *lines;
    News news;
} HeldEvents;

struct Commit {
    Database *database;
    Registry *registry;
    Watchers *watchers;
    GPtrArray *changed; /* Match */
    GArray *replies;
    GArray *events;
};

static void held_event_clear(gpointer data)
{
    g_string_free(((HeldEvents *)data)->lines, TRUE);
}

Commit *commit_new(Database *database, Registry *registry, Watchers *watchers)
{
    Commit *commit = g_new(Commit, 1);

    *commit = (Commit){
        .database = database,
        .registry = registry,
        .watchers = watchers,
        .changed = g_ptr_array_new(),
        .replies = g_array_new(FALSE, FALSE, sizeof(HeldReply)),
        .events = g_array_new(FALSE, FALSE, sizeof(HeldEvents)),
    };
    g_array_set_clear_func(commit->events, held_event_clear);
    return commit;
}

void commit_free(Commit *commit)
{
    g_ptr_array_unref(commit->changed);
    g_array_unref(commit->replies);
    g_array_unref(commit->events);
    g_free(commit);
}

/* Returns the text to append the event to. Successive events of one match are joined, so that each
 * watcher gets them in one piece. */
static GString *hold_event(Commit *commit, gint64 match_id, News news)
{
    GArray *events = commit->events;
    HeldEvents *last = events->len > 0 ? &g_array_index(events, HeldEvents, events->len - 1) : NULL;

    if (last && last->match_id == match_id && last->news == NEWS_CHANGED) {
        last->news = news;
        return last->lines;
    }

    const HeldEvents run = {.match_id = match_id, .lines = g_string_new(NULL), .news = news};
    g_array_append_val(events, run);
    return run.lines;
}

void commit_touch(Commit *commit, Match *match)
{
    if (!match->is_changed && !match_is_temporary(match)) {
        match->is_changed = TRUE;
        g_ptr_array_add(commit->changed, match);
    }
}

void commit_add(Commit *commit, Match *match)
{
    store_add(commit->database, match->id, match->name, match->record, &match->stored);
    commit_touch(commit, match);
}

void commit_change(Commit *commit, Match *match, const char *move, const GString *view)
{
    commit_touch(commit, match);
    if (!watchers_of_match(commit->watchers, match->id))
        return;

    const gboolean is_over = match->record->progress.status != STATUS_PLAYING;
    GString *out = hold_event(commit, match->id, is_over ? NEWS_ENDED : NEWS_CHANGED);
    jsontext_literal(out, "{\"jsonrpc\":\"2.0\",\"method\":\"changed\",\"params\":{");
    match_write_view(out, match->name, view);
    jsontext_literal(out, ",\"move\":");
    if (move)
        jsontext_string(out, move);
    else
        jsontext_literal(out, "null");
    jsontext_literal(out, "}}\n");
}

gboolean commit_is_pending(const Commit *commit)
{
    return commit->changed->len > 0 || commit->events->len > 0 ||
           database_is_pending(commit->database);
}

void commit_hold_reply(Commit *commit, Outbox *outbox, gsize start)
{
    const HeldReply reply = {
        .outbox = outbox, .start = start, .length = outbox->output->len - start};

    if (commit_is_pending(commit))
        g_array_append_val(commit->replies, reply);
}

gboolean commit_last_held_for(const Commit *commit, const Outbox *outbox)
{
    const GArray *replies = commit->replies;

    return replies->len > 0 && g_array_index(replies, HeldReply, replies->len - 1).outbox == outbox;
}

/* However many moves a match made in this pass, it is written once. */
static gboolean store_changes(Commit *commit, GError **error)
{
    for (guint i = 0; i < commit->changed->len; i++) {
        Match *match = commit->changed->pdata[i];

        store_update(commit->database, match->id, match->name, match->record, &match->stored);
        match->is_changed = FALSE;
    }
    return database_commit(commit->database, error);
}

/* The changed matches leave memory, to come back as the store has them. */
static void take_back(Commit *commit, const GError *error)
{
    g_autoptr(GString) failure = g_string_new(NULL);

    g_warning("%s", error->message);
    for (guint i = 0; i < commit->changed->len; i++)
        registry_drop(commit->registry, commit->changed->pdata[i]);

    /* The replies are rewritten from the last, so that the offsets of the earlier ones stay
     * valid. */
    outbox_write_error(failure, error);
    for (guint i = commit->replies->len; i-- > 0;) {
        const HeldReply *reply = &g_array_index(commit->replies, HeldReply, i);

        g_string_erase(reply->outbox->output, (gssize)reply->start, (gssize)reply->length);
        g_string_insert(reply->outbox->output, (gssize)reply->start, failure->str);
        reply->outbox->has_failed_reply = TRUE;
    }
}

void commit_finish(Commit *commit)
{
    g_autoptr(GError) error = NULL;

    if (commit_is_pending(commit) && !store_changes(commit, &error))
        take_back(commit, error);
    for (guint i = 0; i < commit->events->len; i++) {
        const HeldEvents *run = &g_array_index(commit->events, HeldEvents, i);

        if (!error || run->match_id < 0)
            watchers_tell(commit->watchers, run->match_id, run->lines, run->news);
    }
    g_ptr_array_set_size(commit->changed, 0);
    g_array_set_size(commit->replies, 0);
    g_array_set_size(commit->events, 0);
    registry_trim(commit->registry);
}
