/* The first hundred bytes of a store, as https://sqlite.org/fileformat2.html lays them out.
 *
 * SQLite pairs a log with a file by name alone. So each log begins by setting the header's schema
 * cookie to a random stamp, which is also written straight into the file: a log belongs to the
 * file that has its stamp, and to no copy made before it began. */
#pragma once

#include "disk.h"

enum {
    HEADER_SIZE = 100,
    HEADER_AT_STAMP = 40,
    APPLICATION_ID = 0x67616d64, /* "gamd" */
    STORE_VERSION = 1,
    STORE_PAGE_SIZE = 1024, /* a commit logs whole pages, so small ones are quicker */

    /* Cookies below this are no stamps: no log of this release continues the file. */
    LOWEST_STAMP = 1 << 16,
    NO_STAMP = 4,
};

typedef struct {
    guint32 page_size;
    guint32 reserved; /* bytes at the end of each page */
    guint32 pages;
    guint32 first_free_page;
    guint32 stamp;
    guint32 version;
    guint32 application;
} Header;

static inline guint32 read_be32(const guint8 *bytes)
{
    return (guint32)bytes[0] << 24 | (guint32)bytes[1] << 16 | (guint32)bytes[2] << 8 | bytes[3];
}

gboolean header_is_page_size(guint32 size);

/* Reads the header at `offset`; FALSE if SQLite's is not there. */
gboolean header_read(Header *header, Fd fd, off_t offset);

guint32 header_random_stamp(void);
gboolean header_write_stamp(Fd fd, guint32 stamp);

/* Makes the file one that no log continues, and that `sqlite3` reads without making one. */
gboolean header_detach(Fd fd);
