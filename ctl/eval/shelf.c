#include "shelf.h"

#include "common/failure.h"
#include "common/stdfds.h"

#include <errno.h>
#include <fcntl.h>

enum {
    MOST_IN_MEMORY = 2048,
};

/* Where a value is in the file of texts. A hole in the index reads as an entry of no length. */
typedef struct {
    gint64 offset;
    gint64 length;
} Entry;

struct Shelf {
    GHashTable *in_memory;
    gint64 end;
    int texts; /* -1 until it is needed */
    int index; /* likewise; an Entry for each number */
    gint64 texts_size;
};

static void free_value(gpointer value)
{
    json_decref(value);
}

Shelf *shelf_new(void)
{
    Shelf *shelf = g_new(Shelf, 1);

    *shelf = (Shelf){
        .in_memory = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_value),
        .texts = -1,
        .index = -1,
    };
    return shelf;
}

void shelf_free(Shelf *shelf)
{
    g_hash_table_unref(shelf->in_memory);
    if (shelf->texts >= 0)
        close(shelf->texts);
    if (shelf->index >= 0)
        close(shelf->index);
    g_free(shelf);
}

static gboolean fail_on_disk(GError **error)
{
    const int cause = errno;

    return fail(error, FAILURE_FILE, "cannot keep finished matches in %s: %s", g_get_tmp_dir(),
                g_strerror(cause));
}

/* Makes the file first, if `fd` is -1. */
static gboolean write_at(int *fd, gint64 offset, const void *bytes, gsize length)
{
    if (*fd < 0) {
        g_autofree char *path = g_build_filename(g_get_tmp_dir(), "gamectl-XXXXXX", NULL);

        *fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
        if (*fd < 0 || unlink(path) != 0)
            return FALSE;
    }
    return lseek(*fd, offset, SEEK_SET) >= 0 && stdfds_write(*fd, bytes, length);
}

gboolean shelf_put(Shelf *shelf, gint64 number, json_t *value, GError **error)
{
    shelf->end = MAX(shelf->end, number + 1);
    if (g_hash_table_size(shelf->in_memory) < MOST_IN_MEMORY) {
        g_hash_table_insert(shelf->in_memory, g_memdup2(&number, sizeof number),
                            json_incref(value));
        return TRUE;
    }

    g_autoptr(GString) text = g_string_new(NULL);
    jsontext_value(text, value);

    const Entry entry = {.offset = shelf->texts_size, .length = (gint64)text->len};
    shelf->texts_size += entry.length;
    return (write_at(&shelf->texts, entry.offset, text->str, text->len) &&
            write_at(&shelf->index, number * (gint64)sizeof entry, &entry, sizeof entry)) ||
           fail_on_disk(error);
}

gboolean shelf_take(Shelf *shelf, gint64 number, json_t **value, GError **error)
{
    Entry entry = {0};

    *value = json_incref(g_hash_table_lookup(shelf->in_memory, &number));
    if (g_hash_table_remove(shelf->in_memory, &number) || shelf->index < 0)
        return TRUE;
    if (pread(shelf->index, &entry, sizeof entry, number * (gint64)sizeof entry) < 0)
        return fail_on_disk(error);
    if (entry.length == 0)
        return TRUE;

    g_autofree char *text = g_malloc(entry.length);
    if (pread(shelf->texts, text, entry.length, entry.offset) != entry.length)
        return fail_on_disk(error);
    *value = jsontext_parse(text, entry.length, NULL, error);
    return *value != NULL;
}

gint64 shelf_end(const Shelf *shelf)
{
    return shelf->end;
}
