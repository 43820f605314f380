#include "wal.h"

#include <fcntl.h>
#include <string.h>

enum {
    MAGIC = 0x377f0682, /* plus 1 if the checksums are big-endian */
    AT_PAGE_SIZE = 8,
    AT_SALT = 16,
    AT_CHECKSUM = 24,
    SALT_SIZE = 8,

    FRAME_AT_PAGES = 4, /* the store's, in a commit's last frame; else 0 */
    FRAME_AT_SALT = 8,
    FRAME_AT_CHECKSUM = 16,

    LOCK_BYTE = 1 << 30, /* SQLite never writes the page that holds it */
};

struct Wal {
    Fd fd;
    guint32 page_size;
    guint32 pages;
    GArray *frames; /* the number of the page in each */
};

typedef struct {
    gboolean is_big_endian;
    guint32 sums[2];
} Checksum;

static void checksum_add(Checksum *checksum, const guint8 *bytes, gsize length)
{
    for (gsize i = 0; i < length / 4; i++) {
        const guint32 word = read_be32(bytes + 4 * i);

        checksum->sums[i % 2] +=
            (checksum->is_big_endian ? word : GUINT32_SWAP_LE_BE(word)) + checksum->sums[1 - i % 2];
    }
}

static gboolean checksum_is(const Checksum *checksum, const guint8 *bytes)
{
    return checksum->sums[0] == read_be32(bytes) && checksum->sums[1] == read_be32(bytes + 4);
}

static off_t frame_offset(const Wal *wal, guint frame)
{
    return WAL_HEADER_SIZE + (off_t)frame * (FRAME_HEADER_SIZE + wal->page_size);
}

static guint32 page_in(const Wal *wal, guint frame)
{
    return g_array_index(wal->frames, guint32, frame);
}

static void read_frames(Wal *wal, const guint8 *salt, Checksum checksum)
{
    const gsize size = FRAME_HEADER_SIZE + wal->page_size;
    g_autofree guint8 *frame = g_malloc(size);
    guint committed = 0;

    while (disk_read(wal->fd, frame, size, frame_offset(wal, wal->frames->len))) {
        const guint32 page = read_be32(frame);

        checksum_add(&checksum, frame, FRAME_AT_SALT);
        checksum_add(&checksum, frame + FRAME_HEADER_SIZE, wal->page_size);
        if (page == 0 || memcmp(frame + FRAME_AT_SALT, salt, SALT_SIZE) != 0 ||
            !checksum_is(&checksum, frame + FRAME_AT_CHECKSUM))
            break;
        g_array_append_val(wal->frames, page);
        if (read_be32(frame + FRAME_AT_PAGES) > 0) {
            wal->pages = read_be32(frame + FRAME_AT_PAGES);
            committed = wal->frames->len;
        }
    }
    g_array_set_size(wal->frames, committed);
}

char *wal_path(const char *store_path)
{
    return g_strconcat(store_path, "-wal", NULL);
}

char *wal_aside_path(const char *store_path)
{
    return g_strconcat(store_path, "-wal.stale", NULL);
}

static gboolean read_log_header(Fd log, guint8 header[WAL_HEADER_SIZE])
{
    return disk_read(log, header, WAL_HEADER_SIZE, 0) && (read_be32(header) & ~1U) == MAGIC;
}

gboolean wal_has_header(Fd log)
{
    guint8 header[WAL_HEADER_SIZE];

    return read_log_header(log, header);
}

Wal *wal_read_file(const char *path)
{
    g_autoptr(Wal) wal = g_new0(Wal, 1);
    guint8 header[WAL_HEADER_SIZE];

    wal->fd = disk_open(path, O_RDONLY);
    wal->frames = g_array_new(FALSE, FALSE, sizeof(guint32));
    if (!read_log_header(wal->fd, header))
        return NULL;

    Checksum checksum = {.is_big_endian = read_be32(header) != MAGIC};
    checksum_add(&checksum, header, AT_CHECKSUM);
    wal->page_size = read_be32(header + AT_PAGE_SIZE);
    if (header_is_page_size(wal->page_size) && checksum_is(&checksum, header + AT_CHECKSUM))
        read_frames(wal, header + AT_SALT, checksum);
    return wal->frames->len > 0 ? g_steal_pointer(&wal) : NULL;
}

Wal *wal_read(const char *store_path)
{
    g_autofree char *path = wal_path(store_path);

    return wal_read_file(path);
}

void wal_free(Wal *wal)
{
    disk_close(wal->fd);
    g_array_unref(wal->frames);
    g_free(wal);
}

static gboolean read_header_in(const Wal *wal, guint frame, Header *header)
{
    return page_in(wal, frame) == 1 &&
           header_read(header, wal->fd, frame_offset(wal, frame) + FRAME_HEADER_SIZE);
}

gboolean wal_belongs_to(const Wal *wal, Fd store)
{
    gboolean is_stamped = FALSE;
    Header file;
    Header logged;

    if (!header_read(&file, store, 0))
        return TRUE;
    for (guint frame = 0; frame < wal->frames->len; frame++) {
        if (!read_header_in(wal, frame, &logged))
            continue;
        if (logged.stamp == file.stamp)
            return TRUE;
        is_stamped |= logged.stamp >= LOWEST_STAMP;
    }
    /* The first release stamped neither, and then there is no telling. */
    return !is_stamped && file.stamp < LOWEST_STAMP && file.page_size == wal->page_size;
}

void wal_update_header(const Wal *wal, Header *header)
{
    for (guint frame = wal->frames->len; frame-- > 0;)
        if (read_header_in(wal, frame, header))
            break;
    header->pages = wal->pages;
}

gboolean wal_has_pages_after(const Wal *wal, guint64 pages)
{
    g_autoptr(GHashTable) logged = g_hash_table_new(NULL, NULL);

    g_hash_table_add(logged, GUINT_TO_POINTER(LOCK_BYTE / wal->page_size + 1));
    for (guint frame = 0; frame < wal->frames->len; frame++)
        if (page_in(wal, frame) > pages)
            g_hash_table_add(logged, GUINT_TO_POINTER(page_in(wal, frame)));
    while (++pages <= wal->pages)
        if (!g_hash_table_contains(logged, GUINT_TO_POINTER(pages)))
            return FALSE;
    return TRUE;
}

gboolean wal_apply(const Wal *wal, Fd copy)
{
    g_autofree guint8 *page = g_malloc(wal->page_size);

    for (guint frame = 0; frame < wal->frames->len; frame++) {
        const guint32 number = page_in(wal, frame);

        if (number > wal->pages)
            continue;
        if (!disk_read(wal->fd, page, wal->page_size,
                       frame_offset(wal, frame) + FRAME_HEADER_SIZE) ||
            !disk_write(copy, page, wal->page_size, (off_t)(number - 1) * wal->page_size))
            return FALSE;
    }
    return TRUE;
}
