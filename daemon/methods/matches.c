/* The collection of stored matches. None of this needs a game's plugin. */
#include "call.h"
#include "methods.h"

#include "store/removal.h"
#include "store/scan.h"

#include <time.h>

enum {
    ROWS_PER_PAGE = 1000,
    MOST_UNFINISHED = 10,
    NAMES_BETWEEN_CLOCKS = 64,
    SECONDS_PER_DAY = 24 * 60 * 60,
};

/* Filters */

/* Starts as zero, and is kept while the request waits. */
typedef struct {
    Filter filter; /* once it is read; its game is the request's own text */
    gboolean is_read;
    Scan search; /* for a match of a game that has no plugin */
} FilterReading;

static gboolean note_found(G_GNUC_UNUSED const Row *row, gpointer found)
{
    *(gboolean *)found = TRUE;
    return FALSE;
}

/* A game that has neither a plugin nor a match is a misspelling. */
static Outcome check_game(Call *call, const char *name, Scan *search, GError **error)
{
    gboolean found = FALSE;

    if (lookup_game(call, NULL))
        return DONE;
    search->filter = FILTER_ALL;
    search->filter.game = name;

    const Outcome outcome =
        outcome_of_step(call, scan_step(search, call->service->database, loop_deadline(),
                                        note_found, &found, error));
    if (outcome != DONE || found)
        return outcome;
    return lookup_game(call, error) != NULL;
}

static Outcome filter_read(Call *call, FilterReading *reading, GError **error)
{
    const json_t *days = call->params[PARAM_OLDER_THAN];
    Filter *filter = &reading->filter;
    Status status = STATUS_PLAYING;

    if (reading->is_read)
        return DONE;
    *filter = FILTER_ALL;
    filter->game = call_string(call, PARAM_GAME);
    if (days)
        filter->updated_by = g_get_real_time() / G_USEC_PER_SEC -
                             (gint64)(json_number_value(days) * SECONDS_PER_DAY);
    if (call->params[PARAM_STATUS]) {
        if (!status_from_name(call_string(call, PARAM_STATUS), &status, error))
            return FAILED;
        filter->status = status;
    }

    const Outcome outcome =
        filter->game ? check_game(call, filter->game, &reading->search, error) : DONE;
    reading->is_read = outcome == DONE;
    return outcome;
}

/* Listing */

typedef struct {
    FilterReading reading;
    Scan scan;
    GString *out;
    gint64 rows;
    gint64 limit;
} Listing;

static void listing_free(gpointer listing)
{
    scan_clear(&((Listing *)listing)->scan);
    g_free(listing);
}

static gboolean write_row(const Row *row, gpointer data)
{
    Listing *listing = data;
    GString *out = listing->out;
    const time_t seconds = row->updated;
    char updated[sizeof "2000-01-01T00:00:00Z"] = "";
    struct tm time;

    if (gmtime_r(&seconds, &time))
        strftime(updated, sizeof updated, "%Y-%m-%dT%H:%M:%SZ", &time);
    g_string_append(out, listing->rows > 0 ? ",{\"match\":" : "{\"match\":");
    jsontext_string(out, row->name);
    jsontext_literal(out, ",\"game\":");
    jsontext_string(out, row->game);
    g_string_append_printf(out,
                           ",\"status\":\"%s\",\"turn\":%" G_GINT64_FORMAT
                           ",\"score\":%" G_GINT64_FORMAT ",\"updated\":\"%s\"",
                           status_names[row->status], row->turn, row->score, updated);
    aids_write(out, row->aids);
    g_string_append_c(out, '}');
    return ++listing->rows < listing->limit;
}

static Listing *begin_listing(Call *call)
{
    Listing *listing = g_new(Listing, 1);

    *listing = (Listing){
        .scan = {.after = call_integer(call, PARAM_AFTER, 0),
                 .prefix = call_string(call, PARAM_PREFIX),
                 .is_reversed = call_flag(call, PARAM_REVERSE)},
        .out = call->result,
        .limit = call_integer(call, PARAM_LIMIT, ROWS_PER_PAGE),
    };
    jsontext_literal(call->result, "{\"matches\":[");
    return call_keep(call, listing, listing_free);
}

Outcome method_list(Call *call, GError **error)
{
    if (call_flag(call, PARAM_REVERSE) && !call->params[PARAM_PREFIX])
        return fail(error, FAILURE_USAGE, "'reverse' needs a 'prefix', which may be empty");

    Listing *listing = call->work ? call->work : begin_listing(call);
    Outcome outcome = filter_read(call, &listing->reading, error);
    if (outcome != DONE)
        return outcome;
    listing->scan.filter = listing->reading.filter;
    outcome = outcome_of_step(call, scan_step(&listing->scan, call->service->database,
                                              loop_deadline(), write_row, listing, error));
    if (outcome == DONE && listing->rows == listing->limit)
        g_string_append_printf(call->result, "],\"next\":%" G_GINT64_FORMAT "}",
                               listing->scan.after);
    else if (outcome == DONE)
        jsontext_literal(call->result, "],\"next\":null}");
    return outcome;
}

Outcome method_unfinished(Call *call, GError **error)
{
    Listing listing = {.out = g_string_append_c(call->result, '['), .limit = MOST_UNFINISHED};
    const gboolean is_read = scan_latest(call->service->database, call_string(call, PARAM_GAME),
                                         write_row, &listing, error);

    g_string_append_c(call->result, ']');
    return is_read;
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

/* Scores */

typedef struct {
    Scan scan;
    GHashTable *scores;
} Scoring;

static void scoring_free(gpointer scoring)
{
    g_hash_table_unref(((Scoring *)scoring)->scores);
    g_free(scoring);
}

static json_t *score_as_json(const char *game, GHashTable *scores)
{
    static const Score none = {0};
    const Score *score = g_hash_table_lookup(scores, game);

    if (!score)
        score = &none;
    return json_pack("{ss sI sI so ss?}", "game", game, "finished", (json_int_t)score->finished,
                     "won", (json_int_t)score->won, "best_score",
                     score->finished > 0 ? json_integer(score->best_score) : json_null(),
                     "best_match", score->best_match);
}

/* Those with a plugin and those with a match, by name. */
static GList *list_games(const Catalog *catalog, GHashTable *scores)
{
    const GPtrArray *games = catalog_games(catalog);
    GList *names = g_hash_table_get_keys(scores);

    for (guint i = 0; i < games->len; i++)
        if (!g_hash_table_contains(scores, ((const Game *)games->pdata[i])->name))
            names = g_list_prepend(names, (gpointer)((const Game *)games->pdata[i])->name);
    return g_list_sort(names, (GCompareFunc)strcmp);
}

Outcome method_scores(Call *call, GError **error)
{
    const Catalog *catalog = call->service->catalog;
    const char *wanted = call_string(call, PARAM_GAME);

    if (!call->work) {
        const Scoring start = {.scan.filter = FILTER_ALL, .scores = scores_new()};

        call_keep(call, g_memdup2(&start, sizeof start), scoring_free);
    }

    Scoring *scoring = call->work;
    GHashTable *scores = scoring->scores;
    const Outcome outcome =
        outcome_of_step(call, scan_step(&scoring->scan, call->service->database, loop_deadline(),
                                        scores_add_row, scores, error));
    if (outcome != DONE)
        return outcome;
    if (wanted && !g_hash_table_contains(scores, wanted) && !catalog_find(catalog, wanted, error))
        return FAILED;

    g_autoptr(GList) games = list_games(catalog, scores);
    json_t *rows = json_array();
    for (const GList *game = games; game; game = game->next)
        if (!wanted || g_str_equal(game->data, wanted))
            json_array_append_new(rows, score_as_json(game->data, scores));
    return call_return(call, rows);
}

/* Removing. As the store removes the matches, they leave memory and their watchers are told. */

typedef struct {
    Call *call;
    FilterReading reading;
    Removal *removal;
    gsize named;  /* how many of the request's names have been found */
    gint64 count; /* how many matches are gone */
    gboolean is_quiet;
    gboolean has_failed;
} Removing;

/* A match must leave memory in the same step as it leaves the store, or a move in it could still be
 * answered. */
static void forget_match(gint64 id, const char *name, gpointer data)
{
    Removing *removing = data;
    Call *call = removing->call;
    const Service *service = call->service;
    Match *match = registry_find(service->registry, id < 0 ? &call->temporaries : NULL, name);

    if (match)
        registry_drop(service->registry, match);
    else if (id < 0)
        return; /* The match was named twice. */
    if (watchers_of_match(service->watchers, id)) {
        g_autoptr(GString) event = g_string_new(NULL);

        jsontext_literal(event,
                         "{\"jsonrpc\":\"2.0\",\"method\":\"removed\",\"params\":{\"match\":");
        jsontext_string(event, name);
        jsontext_literal(event, "}}\n");
        watchers_tell(service->watchers, id, event, NEWS_REMOVED);
    }
    if (!removing->is_quiet) {
        text_append(call->result, ",", removing->count > 0 ? 1 : 0);
        jsontext_string(call->result, name);
    }
    removing->count++;
}

static void begin_removal(Removing *removing, const Filter *filter)
{
    Service *service = removing->call->service;

    removing->removal = removal_new(service->database, filter, forget_match, removing);
    service->removals = g_slist_prepend(service->removals, removing->removal);
}

/* A removal that has begun is finished, even if its client is dropped or the daemon is stopping. */
static void removing_free(gpointer data)
{
    Removing *removing = data;
    Service *service = removing->call->service;

    removing->is_quiet = TRUE;
    while (removing->removal && removal_is_half_done(removing->removal) && !removing->has_failed)
        removing->has_failed = removal_step(removing->removal, G_MAXINT64, NULL) == STEP_FAILED;
    service->removals = g_slist_remove(service->removals, removing->removal);
    g_clear_pointer(&removing->removal, removal_free);
    g_free(removing);
}

static Outcome choose_named(Call *call, Removing *removing, GError **error)
{
    const json_t *names = call->params[PARAM_MATCHES];

    if (!removing->removal)
        begin_removal(removing, NULL);
    while (removing->named < json_array_size(names)) {
        const char *name = json_string_value(json_array_get(names, removing->named));

        if (!name)
            return fail(error, FAILURE_USAGE, "'matches' must be an array of names");

        const Match *match = lookup_loaded(call, name);
        const gint64 id = match ? match->id : store_find(call->service->database, name);
        if (id == 0) {
            lookup_no_such_match(call, name, error);
            failure_append(error, "; nothing was removed");
            return FAILED;
        }
        removal_add(removing->removal, id, name);
        if (++removing->named % NAMES_BETWEEN_CLOCKS == 0 &&
            g_get_monotonic_time() >= loop_deadline())
            return call_defer(call);
    }
    return DONE;
}

static Outcome choose_filtered(Call *call, Removing *removing, GError **error)
{
    const Outcome outcome = filter_read(call, &removing->reading, error);

    if (outcome == DONE && !removing->removal)
        begin_removal(removing, &removing->reading.filter);
    return outcome;
}

Outcome method_rm(Call *call, GError **error)
{
    const gboolean has_filter =
        call->params[PARAM_GAME] || call->params[PARAM_STATUS] || call->params[PARAM_OLDER_THAN];
    Removing *removing = call->work;

    if (has_filter == (call->params[PARAM_MATCHES] != NULL))
        return fail(error, FAILURE_USAGE, "give either the names of matches, or filters");
    if (!removing) {
        removing = call_keep(call, g_new(Removing, 1), removing_free);
        *removing = (Removing){.call = call, .is_quiet = call_flag(call, PARAM_QUIET)};
        jsontext_literal(call->result, "{\"removed\":[");
    }

    Outcome outcome = (has_filter ? choose_filtered : choose_named)(call, removing, error);
    if (outcome == DONE)
        outcome = outcome_of_step(call, removal_step(removing->removal, loop_deadline(), error));
    removing->has_failed = outcome == FAILED;
    if (outcome != PENDING && call->service->file && !database_is_pending(call->service->database))
        storefile_shrink(call->service->file);
    if (outcome != DONE)
        return outcome;
    if (removing->is_quiet)
        g_string_printf(call->result, "{\"count\":%" G_GINT64_FORMAT "}", removing->count);
    else
        jsontext_literal(call->result, "]}");
    return DONE;
}
