/* Looking through the collection of matches. None of this needs a game's plugin. */
#include "filter.h"
#include "lookup.h"
#include "methods.h"

#include "store/scores.h"

#include <time.h>

enum {
    ROWS_PER_PAGE = 1000,
};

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
                           ",\"score\":%" G_GINT64_FORMAT ",\"updated\":\"%s\"}",
                           status_names[row->status], row->turn, row->score, updated);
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
