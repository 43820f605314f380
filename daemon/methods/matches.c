/* The collection of matches. None of this needs a game's plugin. */
#include "lookup.h"
#include "methods.h"

#include "store/store.h"

enum {
    PAGE_SIZE = 1000,
    SECONDS_PER_DAY = 24 * 60 * 60,
};

typedef struct {
    GString *out;
    gint64 rows;
    gint64 last_id;
} Page;

static void count_row(G_GNUC_UNUSED const StoreRow *row, gpointer count)
{
    ++*(guint *)count;
}

/* A game that has neither a plugin nor a match is a misspelling. */
static gboolean check_game(const Call *call, const char *game, GError **error)
{
    const StoreFilter any = {.game = game, .status = -1, .updated_by = G_MAXINT64, .limit = 1};
    guint count = 0;

    if (catalog_find(call->service->catalog, game, NULL))
        return TRUE;
    store_list(call->service->database, &any, count_row, &count);
    return count > 0 || catalog_find(call->service->catalog, game, error);
}

static gboolean read_filter(const Call *call, StoreFilter *filter, GError **error)
{
    const json_t *days = call->params[PARAM_OLDER_THAN];
    Status status = STATUS_PLAYING;

    *filter = (StoreFilter){
        .game = call_string(call, PARAM_GAME), .status = -1, .updated_by = G_MAXINT64, .limit = -1};
    if (days)
        filter->updated_by = g_get_real_time() / G_USEC_PER_SEC -
                             (gint64)(json_number_value(days) * SECONDS_PER_DAY);
    if (call->params[PARAM_STATUS]) {
        if (!status_from_name(call_string(call, PARAM_STATUS), &status, error))
            return FALSE;
        filter->status = status;
    }
    return !filter->game || check_game(call, filter->game, error);
}

static void write_row(const StoreRow *row, gpointer data)
{
    Page *page = data;

    g_string_append(page->out, page->rows++ > 0 ? ",{\"match\":" : "{\"match\":");
    jsontext_string(page->out, row->name);
    jsontext_literal(page->out, ",\"game\":");
    jsontext_string(page->out, row->game);
    g_string_append_printf(page->out,
                           ",\"status\":\"%s\",\"turn\":%" G_GINT64_FORMAT
                           ",\"score\":%" G_GINT64_FORMAT ",\"updated\":\"%s\"}",
                           status_names[row->status], row->turn, row->score, row->updated);
    page->last_id = row->id;
}

Outcome method_list(Call *call, GError **error)
{
    Page page = {.out = call->result};
    StoreFilter filter;

    if (!read_filter(call, &filter, error))
        return FALSE;
    filter.after = call_integer(call, PARAM_AFTER, 0);
    filter.limit = call_integer(call, PARAM_LIMIT, PAGE_SIZE);
    jsontext_literal(page.out, "{\"matches\":[");
    store_list(call->service->database, &filter, write_row, &page);
    if (page.rows == filter.limit)
        g_string_append_printf(page.out, "],\"next\":%" G_GINT64_FORMAT "}", page.last_id);
    else
        jsontext_literal(page.out, "],\"next\":null}");
    return database_check(call->service->database, error);
}

Outcome method_use(Call *call, GError **error)
{
    const char *name = call_string(call, PARAM_MATCH);
    const gint64 id = store_find(call->service->database, name);

    if (id == 0)
        return lookup_no_such_match(call, name, error);
    store_set_current(call->service->database, id);
    return call_return(call, json_pack("{ss}", "match", name));
}

/* `doomed` maps names to ids, in order. */
static void doom_row(const StoreRow *row, gpointer doomed)
{
    json_object_set_new(doomed, row->name, json_integer(row->id));
}

static gboolean doom_filtered(Call *call, json_t *doomed, GError **error)
{
    StoreFilter filter;

    if (!read_filter(call, &filter, error))
        return FALSE;
    store_list(call->service->database, &filter, doom_row, doomed);
    return database_check(call->service->database, error);
}

static gboolean doom_named(Call *call, json_t *doomed, GError **error)
{
    const json_t *names = call->params[PARAM_MATCHES];

    for (gsize i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));

        if (!name)
            return fail(error, FAILURE_USAGE, "'matches' must be an array of names");

        const Match *match = lookup_loaded(call, name);
        const gint64 id = match ? match->id : store_find(call->service->database, name);
        if (id == 0) {
            lookup_no_such_match(call, name, error);
            failure_append(error, "; nothing was removed");
            return FALSE;
        }
        json_object_set_new(doomed, name, json_integer(id));
    }
    return TRUE;
}

Outcome method_rm(Call *call, GError **error)
{
    const gboolean has_filter =
        call->params[PARAM_GAME] || call->params[PARAM_STATUS] || call->params[PARAM_OLDER_THAN];
    g_autoptr(json_t) doomed = json_object();
    const char *name = NULL;
    json_t *value = NULL;

    if (has_filter == (call->params[PARAM_MATCHES] != NULL))
        return fail(error, FAILURE_USAGE, "give either the names of matches, or filters");
    if (!(has_filter ? doom_filtered(call, doomed, error) : doom_named(call, doomed, error)))
        return FALSE;

    json_t *removed = json_array();
    json_object_foreach(doomed, name, value) {
        const gint64 id = json_integer_value(value);
        const MatchSet *set = id < 0 ? &call->temporaries : NULL;

        commit_remove(call->service->commit, id, name,
                      registry_find(call->service->registry, set, name));
        json_array_append_new(removed, json_string(name));
    }
    return call_return(call, json_pack("{so}", "removed", removed));
}
