#include "header.h"

#include <string.h>

enum {
    AT_PAGE_SIZE = 16,
    AT_JOURNAL_MODES = 18,
    AT_RESERVED = 20,
    AT_PAGES = 28,
    AT_FIRST_FREE_PAGE = 32,
    AT_VERSION = 60,
    AT_APPLICATION = 68,

    SMALLEST_PAGE = 512,
    LARGEST_PAGE = 65536,
    HIGHEST_STAMP = 1 << 30,
};

gboolean header_is_page_size(guint32 size)
{
    return size >= SMALLEST_PAGE && size <= LARGEST_PAGE && (size & (size - 1)) == 0;
}

gboolean header_read(Header *header, Fd fd, off_t offset)
{
    static const char magic[] = "SQLite format 3";
    guint8 bytes[HEADER_SIZE];

    if (!disk_read(fd, bytes, sizeof bytes, offset) || memcmp(bytes, magic, sizeof magic) != 0)
        return FALSE;
    *header = (Header){
        /* The largest is written as 1. */
        .page_size = (guint32)bytes[AT_PAGE_SIZE] << 8 | (guint32)bytes[AT_PAGE_SIZE + 1] << 16,
        .reserved = bytes[AT_RESERVED],
        .pages = read_be32(bytes + AT_PAGES),
        .first_free_page = read_be32(bytes + AT_FIRST_FREE_PAGE),
        .stamp = read_be32(bytes + HEADER_AT_STAMP),
        .version = read_be32(bytes + AT_VERSION),
        .application = read_be32(bytes + AT_APPLICATION),
    };
    return header_is_page_size(header->page_size);
}

guint32 header_random_stamp(void)
{
    return g_random_int_range(LOWEST_STAMP, HIGHEST_STAMP);
}

gboolean header_write_stamp(Fd fd, guint32 stamp)
{
    const guint32 bytes = GUINT32_TO_BE(stamp);

    return disk_write(fd, &bytes, sizeof bytes, HEADER_AT_STAMP);
}

gboolean header_detach(Fd fd)
{
    static const guint8 rollback_journal[] = {1, 1};

    return header_write_stamp(fd, header_random_stamp()) &&
           disk_write(fd, rollback_journal, sizeof rollback_journal, AT_JOURNAL_MODES);
}
