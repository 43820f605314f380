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

/* Adds it, if this is its first row. */
static Baseline *find_bot(GPtrArray *baselines, const char *path, const char *bot)
{
    g_autofree char *name = g_strconcat(textfile_name(path), bot ? ": " : NULL, bot, NULL);

    for (guint i = 0; i < baselines->len; i++)
        if (g_str_equal(((const Baseline *)baselines->pdata[i])->name, name))
            return baselines->pdata[i];

    Baseline *baseline = g_new(Baseline, 1);
    *baseline = (Baseline){
        .name = g_steal_pointer(&name),
        .rows = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
        .seeds = g_array_new(FALSE, FALSE, sizeof(gint64)),
    };
    g_ptr_array_add(baselines, baseline);
    return baseline;
}

/* Blank lines are passed over, and so are the warnings that `2>&1` puts among the rows. */
static gboolean add_line(GPtrArray *baselines, const char *path, const char *line, GError **error)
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

    const Baseline *baseline = find_bot(baselines, path, jsontext_get_string(row, "bot"));
    g_array_append_val(baseline->seeds, seed);
    return g_hash_table_insert(baseline->rows, g_memdup2(&seed, sizeof seed), g_strdup(line)) ||
           fail(error, FAILURE_FILE, "found a second row of one bot for seed %" G_GINT64_FORMAT,
                seed);
}

GPtrArray *baseline_read(const char *path, GError **error)
{
    g_autoptr(GPtrArray) baselines = g_ptr_array_new_with_free_func((GDestroyNotify)baseline_free);
    g_autofree char *text = textfile_read(path, FILE_LIMIT, error);

    if (!text) {
        failure_recast(error, FAILURE_FILE, "--baseline: ");
        return NULL;
    }
    for (guint number = 1, start = 0; text[start]; number++) {
        const guint length = strcspn(text + start, "\r\n");
        g_autofree char *line = g_strndup(text + start, length);

        if (!add_line(baselines, path, g_strstrip(line), error)) {
            g_prefix_error(error, "%s: line %u: ", textfile_name(path), number);
            return NULL;
        }
        start += length;
        start += text[start] == '\r';
        start += text[start] == '\n';
    }
    if (baselines->len > 0)
        return g_steal_pointer(&baselines);
    failure_set(error, FAILURE_FILE, "%s has no rows of `eval --json`", textfile_name(path));
    return NULL;
}

gboolean baseline_check_seeds(const Baseline *baseline, const Seeds *seeds, GError **error)
{
    for (gint64 place = 0, seed = 0; place < seeds->count; place++) {
        if (!seeds_get(seeds, place, &seed, error))
            return FALSE;
        if (!g_hash_table_contains(baseline->rows, &seed))
            return fail(error, FAILURE_FILE,
                        "the baseline '%s' has no row for seed %" G_GINT64_FORMAT, baseline->name,
                        seed);
    }
    return TRUE;
}

json_t *baseline_outcome(const Baseline *baseline, gint64 seed, gboolean is_one_map)
{
    const char *line = g_hash_table_lookup(baseline->rows, &seed);
    json_t *outcome = jsontext_parse(line, strlen(line), NULL, NULL);

    if (is_one_map) {
        g_autofree char *course =
            g_strdup_printf("%d %g %" G_GINT64_FORMAT, view_has_status(outcome, "won"),
                            json_number_value(json_object_get(outcome, "score")),
                            jsontext_get_integer(outcome, "turn"));

        outcome_set_text(outcome, "course", course);
    }
    return outcome;
}
