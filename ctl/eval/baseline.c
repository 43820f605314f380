#include "baseline.h"

#include "outcome.h"

#include "cli/fields.h"
#include "common/failure.h"
#include "common/protocol.h"
#include "common/textfile.h"

#define FILE_LIMIT (256 * MIB)

void baseline_free(Baseline *baseline)
{
    g_free(baseline->name);
    g_hash_table_unref(baseline->rows);
    g_array_unref(baseline->seeds);
    g_free(baseline);
}

typedef struct {
    const char *path;
    json_t *kind;
    GPtrArray *baselines;
    GHashTable *by_bot;
} Reader;

/* Adds it, if this is its first row. */
static Baseline *find_bot(const Reader *reader, const char *bot)
{
    g_autofree char *name = g_strconcat(textfile_name(reader->path), bot ? ": " : NULL, bot, NULL);
    Baseline *baseline = g_hash_table_lookup(reader->by_bot, name);

    if (baseline)
        return baseline;
    baseline = g_new(Baseline, 1);
    *baseline = (Baseline){.name = g_steal_pointer(&name),
                           .rows = outcomes_new(),
                           .seeds = g_array_new(FALSE, FALSE, sizeof(gint64))};
    g_ptr_array_add(reader->baselines, baseline);
    g_hash_table_insert(reader->by_bot, baseline->name, baseline);
    return baseline;
}

/* The rows of earlier releases name no game, and are taken on trust. */
static gboolean check_kind(json_t *kind, const json_t *row, GError **error)
{
    const char *field = NULL;
    const json_t *wanted = NULL;

    json_object_foreach(kind, field, wanted) {
        const json_t *found = json_object_get(row, field);

        if (!jsontext_get_string(row, "game") || !found || json_equal(found, wanted))
            continue;

        g_autoptr(GString) words = g_string_new(NULL);
        jsontext_value(words, found);
        jsontext_value(g_string_append(words, "; this run has "), wanted);
        return fail(error, FAILURE_FILE, "found a row with the %s %s", field, words->str);
    }
    return TRUE;
}

/* Only a fault of the game leaves a match unfinished. */
static gboolean check_status(const json_t *row, GError **error)
{
    static const char *const ends[] = {"won", "lost", "quit", NULL};
    const char *status = jsontext_get_string(row, "status");

    return jsontext_get_string(row, "fault") || g_strv_contains(ends, status) ||
           fail(error, FAILURE_FILE, "found the status '%s'; expected won, lost or quit", status);
}

/* Rows do not say how a match went, so matches on one map count as alike if they ended alike. */
static void add_course(json_t *row, const char *map)
{
    if (map && !g_str_equal(map, "generated"))
        json_object_set_new(row, "course",
                            json_sprintf("%d %g %" G_GINT64_FORMAT, view_has_status(row, "won"),
                                         json_number_value(json_object_get(row, "score")),
                                         jsontext_get_integer(row, "turn")));
}

/* Blank lines are passed over, and so are the warnings that `2>&1` puts among the rows. */
static gboolean add_line(const Reader *reader, const char *line, GError **error)
{
    g_autoptr(json_t) row = jsontext_parse(line, strlen(line), NULL, NULL);
    const gint64 seed = jsontext_get_integer(row, "seed");

    if (*line == '\0' || json_object_get(row, "warning"))
        return TRUE;
    if (json_object_get(row, "win_rate"))
        return fail(error, FAILURE_FILE,
                    "found a summary; expected the rows of `eval --json`, without --summary");
    if (!json_is_object(row))
        return fail(error, FAILURE_FILE,
                    "found no whole JSON object; expected one row of `eval --json` on each line");
    if (!outcome_is_sound(row))
        return fail(
            error, FAILURE_FILE,
            "expected a row with a whole number as its seed, a status, and a number as its score");
    if (!check_kind(reader->kind, row, error) || !check_status(row, error))
        return FALSE;

    const Baseline *baseline = find_bot(reader, jsontext_get_string(row, "bot"));
    add_course(row, jsontext_get_string(reader->kind, "map"));
    g_array_append_val(baseline->seeds, seed);
    return outcomes_put(baseline->rows, row) ||
           fail(error, FAILURE_FILE, "found a second row of one bot for seed %" G_GINT64_FORMAT,
                seed);
}

GPtrArray *baseline_read(const char *path, json_t *kind, GError **error)
{
    g_autoptr(GPtrArray) baselines = g_ptr_array_new_with_free_func((GDestroyNotify)baseline_free);
    g_autoptr(GHashTable) by_bot = g_hash_table_new(g_str_hash, g_str_equal);
    const Reader reader = {.path = path, .kind = kind, .baselines = baselines, .by_bot = by_bot};
    g_autofree char *text = textfile_read(path, FILE_LIMIT, error);

    if (!text) {
        failure_recast(error, FAILURE_FILE, "--baseline: ");
        return NULL;
    }
    for (guint number = 1, start = 0; text[start]; number++) {
        const guint length = strcspn(text + start, "\r\n");
        g_autofree char *line = g_strndup(text + start, length);

        if (!add_line(&reader, g_strstrip(line), error)) {
            g_prefix_error(error, "%s: line %u: ", textfile_name(path), number);
            return NULL;
        }
        start += length;
        start += text[start] == '\r';
        start += text[start] == '\n';
    }
    if (baselines->len == 1)
        ((Baseline *)baselines->pdata[0])->name[strlen(textfile_name(path))] = '\0';
    if (baselines->len > 0)
        return g_steal_pointer(&baselines);
    failure_set(error, FAILURE_FILE, "%s has no rows of `eval --json`", textfile_name(path));
    return NULL;
}

gboolean baseline_check_seeds(const Baseline *baseline, const Seeds *seeds, GError **error)
{
    for (gint64 place = 0; place < seeds->count; place++) {
        const gint64 seed = seeds_get(seeds, place);

        if (!g_hash_table_contains(baseline->rows, &seed))
            return fail(error, FAILURE_FILE,
                        "the baseline '%s' has no row for seed %" G_GINT64_FORMAT, baseline->name,
                        seed);
    }
    return TRUE;
}
