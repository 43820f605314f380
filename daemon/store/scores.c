#include "scores.h"

#include "scan.h"

/* Part of the file's format. */
#define BLOCK_SIZE 4096
#define FORGET_BLOCK                                                                               \
    " BEGIN DELETE FROM tallies WHERE block = old.id / " G_STRINGIFY(BLOCK_SIZE) "; END"

static const char *const schema[] = {
    "CREATE TABLE tallies (block INTEGER, game TEXT, finished INTEGER NOT NULL,"
    " won INTEGER NOT NULL, best_score INTEGER NOT NULL, best_id INTEGER NOT NULL,"
    " PRIMARY KEY (block, game)) WITHOUT ROWID",
    "CREATE TRIGGER result_changed AFTER UPDATE OF status ON matches" FORGET_BLOCK,
    "CREATE TRIGGER match_removed AFTER DELETE ON matches" FORGET_BLOCK,
};

struct Scoring {
    Database *database;
    GHashTable *totals;
    gint64 block;       /* the first that is not in the totals */
    gboolean may_store; /* until that fails, as on a full disk */
};

typedef struct {
    GHashTable *scores;
    gint64 block;
} Block;

static void score_free(gpointer score)
{
    g_free(((Score *)score)->best_match);
    g_free(score);
}

static GHashTable *scores_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, score_free);
}

/* `more` is of later matches. */
static void add_score(GHashTable *scores, const char *game, const Score *more)
{
    Score *score = g_hash_table_lookup(scores, game);

    if (!score) {
        score = g_new0(Score, 1);
        g_hash_table_insert(scores, g_strdup(game), score);
    }
    if (more->finished > 0 && (score->finished == 0 || more->best_score > score->best_score)) {
        score->best_score = more->best_score;
        score->best_id = more->best_id;
        g_clear_pointer(&score->best_match, g_free);
    }
    score->finished += more->finished;
    score->won += more->won;
}

static gboolean add_row(const Row *row, gpointer data)
{
    const Block *block = data;
    const Score one = {.finished = row->status != STATUS_PLAYING,
                       .won = row->status == STATUS_WON,
                       .best_score = row->score,
                       .best_id = row->id};

    if (row->id / BLOCK_SIZE != block->block)
        return FALSE;
    add_score(block->scores, row->game, &one);
    return TRUE;
}

static gboolean has_cache(Database *database)
{
    return database_number(database,
                           database_query(database,
                                          "SELECT 1 FROM sqlite_master WHERE name = 'tallies'",
                                          "")) == 1;
}

static gboolean add_stored_tallies(Scoring *scoring)
{
    enum {
        GAME,
        FINISHED,
        WON,
        BEST_SCORE,
        BEST_ID
    };
    Database *database = scoring->database;
    g_autoptr(Query) query = database_query(
        database, "SELECT game, finished, won, best_score, best_id FROM tallies WHERE block = ?",
        "i", scoring->block);
    gboolean found = FALSE;

    while (database_step(database, query) && store_text_at(query, GAME)) {
        const Score tally = {.finished = sqlite3_column_int64(query, FINISHED),
                             .won = sqlite3_column_int64(query, WON),
                             .best_score = sqlite3_column_int64(query, BEST_SCORE),
                             .best_id = sqlite3_column_int64(query, BEST_ID)};

        add_score(scoring->totals, store_text_at(query, GAME), &tally);
        found = TRUE;
    }
    return found;
}

static void store_tallies(Scoring *scoring, GHashTable *scores)
{
    Database *database = scoring->database;
    GHashTableIter iter;
    const char *game = NULL;
    const Score *score = NULL;

    if (!has_cache(database))
        for (gsize i = 0; i < G_N_ELEMENTS(schema); i++)
            database_write(database, schema[i], "");
    g_hash_table_iter_init(&iter, scores);
    while (database_check(database, NULL) &&
           g_hash_table_iter_next(&iter, (gpointer *)&game, (gpointer *)&score))
        database_write(database, "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?)", "isiiii",
                       scoring->block, game, score->finished, score->won, score->best_score,
                       score->best_id);
    scoring->may_store = database_commit(database, NULL);
}

/* The last block is never stored, since it still gains matches. */
static void count_block(Scoring *scoring)
{
    Database *database = scoring->database;
    g_autoptr(GHashTable) scores = scores_new();
    Block block = {.scores = scores, .block = scoring->block};
    Scan scan = {.filter = FILTER_ALL, .after = MAX(scoring->block * BLOCK_SIZE - 1, 0)};
    GHashTableIter iter;
    gpointer game = NULL;
    gpointer score = NULL;

    scan_step(&scan, database, G_MAXINT64, add_row, &block, NULL);
    g_hash_table_iter_init(&iter, scores);
    while (g_hash_table_iter_next(&iter, &game, &score))
        add_score(scoring->totals, game, score);
    if (scoring->may_store && scoring->block < store_next_id(database) / BLOCK_SIZE &&
        database_check(database, NULL))
        store_tallies(scoring, scores);
}

/* Before the slice ends, and with it the certainty that the match is there. */
static void name_best_matches(const Scoring *scoring)
{
    GHashTableIter iter;
    Score *score = NULL;

    g_hash_table_iter_init(&iter, scoring->totals);
    while (g_hash_table_iter_next(&iter, NULL, (gpointer *)&score))
        if (score->finished > 0 && !score->best_match)
            score->best_match = scan_one(scoring->database, score->best_id, &FILTER_ALL);
}

Scoring *scoring_new(Database *database)
{
    Scoring *scoring = g_new(Scoring, 1);

    *scoring = (Scoring){.database = database, .totals = scores_new(), .may_store = TRUE};
    return scoring;
}

void scoring_free(Scoring *scoring)
{
    g_hash_table_unref(scoring->totals);
    g_free(scoring);
}

Step scoring_step(Scoring *scoring, gint64 deadline, GError **error)
{
    Database *database = scoring->database;
    const gboolean is_cached = has_cache(database);
    gint64 id = 0;

    do {
        id = database_number(database,
                             database_query(database, "SELECT min(id) FROM matches WHERE id >= ?",
                                            "i", scoring->block * BLOCK_SIZE));
        if (id <= 0)
            break;
        scoring->block = id / BLOCK_SIZE;
        if (!is_cached || !add_stored_tallies(scoring))
            count_block(scoring);
        scoring->block++;
    } while (database_check(database, NULL) && g_get_monotonic_time() < deadline);
    name_best_matches(scoring);
    if (!database_commit(database, error))
        return STEP_FAILED;
    return id > 0 ? STEP_MORE : STEP_DONE;
}

GHashTable *scoring_result(const Scoring *scoring)
{
    return scoring->totals;
}

gboolean scores_own_schema(const char *sql)
{
    for (gsize i = 0; i < G_N_ELEMENTS(schema); i++)
        if (g_strcmp0(sql, schema[i]) == 0)
            return TRUE;
    return FALSE;
}

void scores_drop_cache(Database *database)
{
    database_write(database, "DROP TRIGGER IF EXISTS result_changed", "");
    database_write(database, "DROP TRIGGER IF EXISTS match_removed", "");
    database_write(database, "DROP TABLE IF EXISTS tallies", "");
}
