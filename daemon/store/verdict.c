#include "verdict.h"

enum {
    SECTOR_SIZE = 512,
};

/* A checkpoint that was cut short leaves whole sectors, and the rest in the log. */
static gboolean has_right_length(const Header *header, off_t size, const Wal *wal)
{
    const off_t wanted = (off_t)header->pages * header->page_size;

    return size == wanted || (wal && size < wanted && size % SECTOR_SIZE == 0 &&
                              wal_has_pages_after(wal, size / header->page_size));
}

Verdict verdict_of_file(Fd fd, const Wal *wal, char **why)
{
    const off_t size = disk_size(fd);
    Header header;

    if (!header_read(&header, fd, 0)) {
        *why = g_strdup(size == 0 ? "the file is empty" : "it does not begin as a store does");
        return VERDICT_DAMAGED;
    }
    if (wal)
        wal_update_header(wal, &header);

    /* As the first release left its file, until the first checkpoint. */
    if (header.pages == 1 && header.version == 0 && header.application == 0) {
        *why = g_strdup("it has no tables; they were in a log that is missing");
        return VERDICT_DAMAGED;
    }
    if (header.application != APPLICATION_ID || header.version == 0) {
        *why = g_strdup("it is another program's database");
        return VERDICT_NOT_OURS;
    }
    if (header.version > STORE_VERSION) {
        *why = g_strdup_printf("it is of version %u, newer than this gamed's %d; upgrade gamed",
                               header.version, STORE_VERSION);
        return VERDICT_NOT_OURS;
    }
    if (!has_right_length(&header, size, wal)) {
        *why = g_strdup_printf("it is %" G_GINT64_FORMAT " bytes long, not %" G_GINT64_FORMAT,
                               (gint64)size, (gint64)header.pages * header.page_size);
        return VERDICT_DAMAGED;
    }
    return VERDICT_SOUND;
}
