/* Each table's rows have a shape of their own, so a row is known without the tree that it was in.
 * All are put in the new store, and then the matches that lack something are taken out again. */
#include "salvage.h"

#include "idset.h"
#include "pages.h"
#include "scan.h"
#include "verify.h"

#include <string.h>

#define HIGHEST_ID (G_GINT64_CONSTANT(1) << 53)

typedef struct {
    Database *to;
    IdSet *seen; /* every match of which there is a trace */
    IdSet *saved;
    gint64 last_id;
    gboolean has_summary;
    gint64 count;
    gint64 current;
    json_t *lost_names; /* an object, as a set that keeps its order */
} Salvage;

/* The first field of a row with a rowid is only a placeholder for that. */
static void insert(const Salvage *salvage, const char *sql, const RawRow *row)
{
    Query *query = database_query(salvage->to, sql, "");

    for (int i = 0; row->types[i]; i++) {
        const Field *field = &row->fields[i];

        if (field->type == 's')
            sqlite3_bind_text(query, i + 1, field->bytes, (int)field->length, SQLITE_STATIC);
        else if (field->type == 'b')
            sqlite3_bind_blob(query, i + 1, field->bytes, (int)field->length, SQLITE_STATIC);
        else if (field->type == 'i' || i == 0)
            sqlite3_bind_int64(query, i + 1, field->type == 'i' ? field->number : row->rowid);
        else
            sqlite3_bind_null(query, i + 1);
    }
    database_write_query(salvage->to, query);
}

static gboolean has_shape(const RawRow *row, gboolean has_rowid, const char *pattern)
{
    return (row->rowid != 0) == has_rowid && g_pattern_match_simple(pattern, row->types);
}

static gboolean is_name(const RawRow *row)
{
    return has_shape(row, FALSE, "si");
}

static gboolean note_id(Salvage *salvage, gint64 id)
{
    if (id < 1 || id > HIGHEST_ID)
        return FALSE;
    idset_put(salvage->seen, id, TRUE);
    salvage->last_id = MAX(salvage->last_id, id);
    return TRUE;
}

static void take_row(const RawRow *row, gpointer data)
{
    Salvage *salvage = data;
    const Field *fields = row->fields;

    if (has_shape(row, TRUE, "nssiiiib") && note_id(salvage, row->rowid)) {
        insert(salvage, "INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row);
    } else if (has_shape(row, TRUE, "niis?") && note_id(salvage, row->rowid)) {
        insert(salvage, "INSERT OR IGNORE INTO setups VALUES (?, ?, ?, ?, ?)", row);
    } else if (has_shape(row, FALSE, "iib") && note_id(salvage, fields[0].number)) {
        insert(salvage, "INSERT OR IGNORE INTO chunks VALUES (?, ?, ?)", row);
    } else if (is_name(row)) {
        note_id(salvage, fields[1].number);
    } else if (has_shape(row, TRUE, "ii?")) {
        salvage->has_summary = TRUE;
        salvage->last_id = MAX(salvage->last_id, MIN(fields[0].number, HIGHEST_ID));
        salvage->count = fields[1].number;
        salvage->current = fields[2].number;
    }
}

static void name_lost_match(const RawRow *row, gpointer data)
{
    const Salvage *salvage = data;
    const gboolean is_match = has_shape(row, TRUE, "nssiiiib");
    const Field *field = &row->fields[is_match ? 1 : 0];

    if (!(is_match || is_name(row)) ||
        idset_has(salvage->saved, is_match ? row->rowid : row->fields[1].number))
        return;

    g_autofree char *name = g_strndup(field->bytes, field->length);
    if (*name && text_is_printable(name))
        json_object_set_new(salvage->lost_names, name, json_null());
}

static void drop_broken_matches(Salvage *salvage, ProgressFunc progress)
{
    Database *to = salvage->to;
    gint64 id = 0;

    /* A date is no reason to lose a match. */
    database_write(to, "UPDATE matches SET updated = 0 WHERE updated NOT BETWEEN 0 AND ?", "i",
                   STORE_LATEST_TIME);
    while ((id = database_number(
                to, database_query(to, "SELECT min(id) FROM matches WHERE id > ?", "i", id))) > 0) {
        if (verify_match(to, id))
            idset_put(salvage->saved, id, TRUE);
        else
            store_remove(to, id);
        if (progress)
            progress("checking the matches", (double)id / (double)salvage->last_id);
    }
    database_write(to, "DELETE FROM setups WHERE match NOT IN (SELECT id FROM matches)", "");
    database_write(to, "DELETE FROM chunks WHERE match NOT IN (SELECT id FROM matches)", "");
    database_write(to, "UPDATE summary SET last_id = ?, matches = ?, current = nullif(?, 0)", "iii",
                   salvage->last_id, idset_count(salvage->saved), salvage->current);
}

static json_t *report(const Salvage *salvage)
{
    const gint64 saved = idset_count(salvage->saved);
    const gint64 lost = MAX(salvage->count, idset_count(salvage->seen)) - saved;
    json_t *names = json_array();
    const char *name = NULL;
    json_t *value = NULL;

    json_object_foreach(salvage->lost_names, name, value) {
        json_array_append_new(names, json_string(name));
    }
    return json_pack("{sI sI sb so}", "saved", (json_int_t)saved, "lost", (json_int_t)lost,
                     "lost_is_exact", salvage->has_summary, "lost_matches", names);
}

json_t *salvage(Fd damaged, Database *to, ProgressFunc progress, GError **error)
{
    g_autoptr(json_t) lost_names = json_object();
    Salvage work = {.to = to, .seen = idset_new(), .saved = idset_new(), .lost_names = lost_names};

    pages_read(damaged, take_row, &work, progress);
    drop_broken_matches(&work, progress);
    if (idset_count(work.seen) > idset_count(work.saved))
        pages_read(damaged, name_lost_match, &work, NULL);

    json_t *result = database_commit(to, error) ? report(&work) : NULL;
    idset_free(work.seen);
    idset_free(work.saved);
    return result;
}
