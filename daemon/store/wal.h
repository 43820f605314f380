/* A store's write-ahead log, read without SQLite, which would apply it to whatever file has the
 * right name, and cannot read it beside a running daemon or a damaged file. */
#pragma once

#include "header.h"

enum {
    WAL_HEADER_SIZE = 32, /* it changes whenever the log starts over */
    FRAME_HEADER_SIZE = 24,
};

typedef struct Wal Wal;

char *wal_path(const char *store_path);

/* Where a log is kept that does not continue the file that is there. */
char *wal_aside_path(const char *store_path);

/* Whether an open file begins as a log does. */
gboolean wal_has_header(Fd log);

/* The whole commits in the log beside a store, or NULL if there are none. */
Wal *wal_read(const char *store_path);
Wal *wal_read_file(const char *path);
void wal_free(Wal *wal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wal, wal_free)

/* Whether the log continues this file. It is taken to, if the file's header is gone. */
gboolean wal_belongs_to(const Wal *wal, Fd store);

/* Brings a file's header up to the log's last commit. */
void wal_update_header(const Wal *wal, Header *header);

/* Whether the log has all of the store's pages after the first `pages`. */
gboolean wal_has_pages_after(const Wal *wal, guint64 pages);

/* Writes the commits into a copy of the store. */
gboolean wal_apply(const Wal *wal, Fd copy);
