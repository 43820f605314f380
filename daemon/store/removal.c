#include "removal.h"

#include "internal.h"
#include "rewrite.h"
#include "roster.h"

enum {
    MOST_IN_A_TRANSACTION = 1000,
    TRANSACTION_MICROSECONDS = 10000,
    /* The file is rewritten when so much of it is unused, which keeps the cost in proportion. */
    UNUSED_PART = 8,
    LEAST_UNUSED_BYTES = 16 * 1024,
};

#define LITTLE_ROOM (1 * MIB)

typedef enum {
    PHASE_CHOOSING,
    PHASE_REWRITING,
    PHASE_SHRINKING, /* the matches are gone */
    PHASE_DONE,
} Phase;

struct Removal {
    Database *database;
    Phase phase;
    gboolean has_filter;
    char *game;
    Scan scan;
    gint64 last_id;
    Roster roster; /* all that were ever chosen */
    gsize names_length;
    IdSet *chosen; /* the stored ones */
    IdSet *unstored;
    IdSet *none;
    GHashTable *changes;
    Rewrite *rewrite;
    void (*visit)(const char *name, gpointer data);
    gpointer visit_data;
};

Removal *removal_new(Database *database, const Filter *filter)
{
    Removal *removal = g_new(Removal, 1);

    *removal = (Removal){
        .database = database,
        .has_filter = filter != NULL,
        .game = filter ? g_strdup(filter->game) : NULL,
        .scan.filter = filter ? *filter : FILTER_ALL,
        .chosen = idset_new(),
        .unstored = idset_new(),
        .none = idset_new(),
        .changes = database_follow_changes(database),
    };
    removal->scan.filter.game = removal->game;
    database->removals = g_slist_prepend(database->removals, removal);
    removal->last_id = filter ? store_next_id(database) - 1 : 0;
    return removal;
}

static void stop_following(Removal *removal)
{
    if (removal->changes)
        database_unfollow_changes(removal->database, g_steal_pointer(&removal->changes));
}

void removal_free(Removal *removal)
{
    removal->database->removals = g_slist_remove(removal->database->removals, removal);
    g_clear_pointer(&removal->rewrite, rewrite_free);
    stop_following(removal);
    idset_free(removal->chosen);
    idset_free(removal->unstored);
    idset_free(removal->none);
    roster_clear(&removal->roster);
    g_free(removal->game);
    g_free(removal);
}

void removal_on_choice(Removal *removal, void (*visit)(const char *name, gpointer data),
                       gpointer data)
{
    removal->visit = visit;
    removal->visit_data = data;
}

void removal_add(Removal *removal, gint64 id, const char *name)
{
    if (removal_includes(removal, id))
        return;
    roster_add(&removal->roster, id, name);
    removal->names_length += strlen(name);
    idset_put(id > 0 ? removal->chosen : removal->unstored, id, TRUE);
    if (removal->visit && id > 0)
        removal->visit(name, removal->visit_data);
}

static gboolean choose_row(const Row *row, gpointer data)
{
    Removal *removal = data;

    if (row->id > removal->last_id)
        return FALSE;
    removal_add(removal, row->id, row->name);
    return TRUE;
}

/* Lets go of the matches that have changed out of the filter, or that another request removed. */
static void reconsider(Removal *removal)
{
    g_autoptr(GArray) spared = g_array_new(FALSE, FALSE, sizeof(gint64));
    GHashTableIter iter;
    const gint64 *id = NULL;

    g_hash_table_iter_init(&iter, removal->changes);
    while (g_hash_table_iter_next(&iter, (gpointer *)&id, NULL)) {
        if (!idset_has(removal->chosen, *id))
            continue;

        g_autofree char *name = scan_one(removal->database, *id, &removal->scan.filter);
        if (!name)
            g_array_append_vals(spared, id, 1);
    }
    for (guint i = 0; i < spared->len; i++) {
        idset_put(removal->chosen, g_array_index(spared, gint64, i), FALSE);
        database_note_change(removal->database, g_array_index(spared, gint64, i), 0);
    }
    g_hash_table_remove_all(removal->changes);
}

/* Returns FALSE with no error if it would take too long. */
static gboolean remove_in_a_transaction(const Removal *removal, gint64 deadline, GError **error)
{
    gboolean is_first = TRUE;
    const char *name = NULL;
    gint64 id = 0;

    for (RosterPlace place = {0}; roster_next(&removal->roster, &place, &id, &name);) {
        if (!idset_has(removal->chosen, id))
            continue;
        if (!is_first && g_get_monotonic_time() >= deadline) {
            database_roll_back(removal->database);
            return FALSE;
        }
        store_remove(removal->database, id);
        is_first = FALSE;
    }
    return database_commit(removal->database, error);
}

static gint64 count_bytes(Database *database, const char *pragma)
{
    return database_number(database, database_query(database, pragma, "")) *
           database_number(database, database_query(database, "PRAGMA page_size", ""));
}

/* `omitted` matches, of the average size, are still in the store. */
static guint64 guess_new_size(Database *database, gint64 omitted)
{
    const gint64 used =
        count_bytes(database, "PRAGMA page_count") - count_bytes(database, "PRAGMA freelist_count");
    const double kept = 1 - (double)omitted / (double)MAX(store_count(database), 1);

    return (guint64)((double)used * MAX(kept, 0)) + LEAST_UNUSED_BYTES;
}

/* Removing every other match frees no whole page, so their number counts too. */
static gboolean is_worth_shrinking(Database *database, gint64 removed)
{
    const gint64 size = count_bytes(database, "PRAGMA page_count");
    const double share = (double)removed / (double)MAX(store_count(database) + removed, 1);
    const gint64 unused =
        MAX(count_bytes(database, "PRAGMA freelist_count"), (gint64)(share * (double)size));

    return unused >= LEAST_UNUSED_BYTES &&
           (unused >= size / UNUSED_PART || disk_room(database->path) < LITTLE_ROOM);
}

static Step after_transaction(Removal *removal)
{
    Database *database = removal->database;
    const gint64 removed = idset_count(removal->chosen);

    stop_following(removal);
    removal->phase = PHASE_DONE;
    if (!database->file || removed == 0 || !is_worth_shrinking(database, removed)) {
        database_roll_back(database);
        return STEP_DONE;
    }
    removal->phase = PHASE_SHRINKING;
    removal->rewrite = rewrite_new(database, removal->none, guess_new_size(database, 0));
    return STEP_MORE;
}

static Step choose(Removal *removal, gint64 deadline, GError **error)
{
    Database *database = removal->database;
    const Step step = removal->has_filter ? scan_step(&removal->scan, database, deadline,
                                                      choose_row, removal, error)
                                          : STEP_DONE;
    const gint64 count = idset_count(removal->chosen);

    if (step != STEP_DONE)
        return step;
    if (!database->file || database->damage || count == 0)
        return remove_in_a_transaction(removal, G_MAXINT64, error) ? after_transaction(removal)
                                                                   : STEP_FAILED;
    if (count <= MOST_IN_A_TRANSACTION &&
        remove_in_a_transaction(removal, g_get_monotonic_time() + TRANSACTION_MICROSECONDS, NULL))
        return after_transaction(removal);
    removal->phase = PHASE_REWRITING;
    removal->rewrite = rewrite_new(database, removal->chosen, guess_new_size(database, count));
    return STEP_MORE;
}

/* With no room anywhere for a new file, the log may still have some. */
static Step rewrite_without(Removal *removal, gint64 deadline, GError **error)
{
    const Step step = rewrite_step(removal->rewrite, deadline, NULL);

    if (step == STEP_MORE)
        return step;
    g_clear_pointer(&removal->rewrite, rewrite_free);
    if (step == STEP_FAILED && !remove_in_a_transaction(removal, G_MAXINT64, error))
        return STEP_FAILED;
    stop_following(removal);
    for (const GSList *link = removal->database->removals; link; link = link->next)
        if (link->data != removal)
            idset_subtract(((Removal *)link->data)->chosen, removal->chosen);
    removal->phase = PHASE_DONE;
    return STEP_DONE;
}

static Step shrink(Removal *removal, gint64 deadline)
{
    g_autoptr(GError) error = NULL;

    if (rewrite_step(removal->rewrite, deadline, &error) == STEP_MORE)
        return STEP_MORE;
    if (error)
        g_warning("the store has not shrunk: %s", error->message);
    g_clear_pointer(&removal->rewrite, rewrite_free);
    removal->phase = PHASE_DONE;
    return STEP_DONE;
}

Step removal_step(Removal *removal, gint64 deadline, GError **error)
{
    if (!removal_has_happened(removal))
        reconsider(removal);
    switch (removal->phase) {
    case PHASE_CHOOSING:
        return choose(removal, deadline, error);
    case PHASE_REWRITING:
        return rewrite_without(removal, deadline, error);
    case PHASE_SHRINKING:
        return shrink(removal, deadline);
    case PHASE_DONE:
        break;
    }
    return STEP_DONE;
}

gboolean removal_has_happened(const Removal *removal)
{
    return removal->phase >= PHASE_SHRINKING;
}

static double progress_of(const Removal *removal)
{
    static const double choosing = 0.2;

    if (removal->phase == PHASE_CHOOSING)
        return choosing * MIN((double)removal->scan.after / (double)MAX(removal->last_id, 1), 1);
    return removal->rewrite ? choosing + (1 - choosing) * rewrite_progress(removal->rewrite) : 1;
}

double removal_progress(const Database *database)
{
    double least = -1;

    for (const GSList *link = database->removals; link; link = link->next)
        if (least < 0 || progress_of(link->data) < least)
            least = progress_of(link->data);
    return least;
}

gboolean removal_includes(const Removal *removal, gint64 id)
{
    return idset_has(id > 0 ? removal->chosen : removal->unstored, id);
}

gint64 removal_count(const Removal *removal)
{
    return idset_count(removal->chosen) + idset_count(removal->unstored);
}

gsize removal_names_length(const Removal *removal)
{
    return removal->names_length;
}

gboolean removal_take_next(Removal *removal, gint64 *id, const char **name)
{
    while (roster_take(&removal->roster, id, name))
        if (removal_includes(removal, *id))
            return TRUE;
    return FALSE;
}
