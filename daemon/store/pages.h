/* The rows in a SQLite file, read page by page and without the trees that lead to them, since one
 * lost page of a tree hides all that lie under it. https://sqlite.org/fileformat2.html has the
 * layout. Nothing in the file is trusted. */
#pragma once

#include "files.h"

enum {
    MOST_FIELDS = 11,
};

/* `type` is n for NULL, i for an integer, s for text, b for a blob, or ? for any other. */
typedef struct {
    char type;
    gint64 number;
    const char *bytes;
    gsize length;
} Field;

typedef struct {
    gint64 rowid;                /* 0 in an index, or a table without one */
    char types[MOST_FIELDS + 1]; /* of the fields, as a string */
    Field fields[MOST_FIELDS];
} RawRow;

typedef void (*RawRowFunc)(const RawRow *row, gpointer data);

/* Visits every whole row of the pages in use, in the file's order or against it. `progress` may be
 * NULL. */
gboolean pages_read(const char *path, gboolean is_backwards, RawRowFunc visit, gpointer data,
                    ProgressFunc progress, GError **error);
