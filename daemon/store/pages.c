#include "pages.h"

#include "database.h"

#include "common/protocol.h"

#include <fcntl.h>
#include <unistd.h>

#define LARGEST_ROW (4 * MIB)

enum {
    HEADER_SIZE = 100,
    SMALLEST_PAGE = 512,
};

typedef enum {
    INDEX_INTERIOR = 2, /* these hold rows too */
    INDEX_LEAF = 10,
    TABLE_LEAF = 13,
} PageKind;

typedef struct {
    Fd fd;
    gsize page_size;
    guint32 pages;
    guint8 *overflow; /* room for a page */
    GByteArray *payload;
    gint64 overflow_allowance; /* pages; chains that are shared or circular use it up */
    gboolean is_backwards;
    RawRowFunc visit;
    gpointer data;
} PageReader;

/* What is left of some bytes. After an overrun it gives zeros. */
typedef struct {
    const guint8 *at;
    const guint8 *end;
    gboolean is_overrun;
} Cursor;

static const guint8 *take(Cursor *cursor, guint64 length)
{
    cursor->is_overrun |= length > (guint64)(cursor->end - cursor->at);
    if (cursor->is_overrun)
        return NULL;
    cursor->at += length;
    return cursor->at - length;
}

static guint64 take_number(Cursor *cursor, gsize length)
{
    const guint8 *bytes = take(cursor, length);
    guint64 number = 0;

    for (gsize i = 0; bytes && i < length; i++)
        number = number << 8 | bytes[i];
    return number;
}

static guint64 take_varint(Cursor *cursor)
{
    guint64 number = 0;

    for (int i = 0; i < 8; i++) {
        const guint64 byte = take_number(cursor, 1);

        number = number << 7 | (byte & 0x7f);
        if (byte < 0x80)
            return number;
    }
    return number << 8 | take_number(cursor, 1);
}

static Field take_field(Cursor *body, guint64 code)
{
    static const gsize sizes[] = {0, 1, 2, 3, 4, 6, 8};

    if (code == 0)
        return (Field){.type = 'n'};
    if (code < G_N_ELEMENTS(sizes)) {
        const guint64 sign = G_GUINT64_CONSTANT(1) << (8 * sizes[code] - 1);

        return (Field){.type = 'i',
                       .number = (gint64)((take_number(body, sizes[code]) ^ sign) - sign)};
    }
    if (code == 8 || code == 9)
        return (Field){.type = 'i', .number = (gint64)code - 8};
    if (code < 12)
        return (Field){.type = '?'};
    return (Field){.type = code % 2 ? 's' : 'b',
                   .bytes = (const char *)take(body, (code - 12) / 2),
                   .length = (code - 12) / 2};
}

static gboolean parse_row(const GByteArray *payload, RawRow *row)
{
    Cursor codes = {payload->data, payload->data + payload->len, FALSE};
    Cursor body = codes;

    if (!take(&body, take_varint(&codes)) || codes.at > body.at)
        return FALSE;
    codes.end = body.at;
    for (int i = 0; i < MOST_FIELDS && codes.at < codes.end; i++) {
        row->fields[i] = take_field(&body, take_varint(&codes));
        row->types[i] = row->fields[i].type;
    }
    return codes.at == codes.end && body.at == body.end && !codes.is_overrun && !body.is_overrun;
}

/* Returns how much of it there is: the last page may be cut short. */
static gsize read_page(const PageReader *reader, guint32 number, guint8 *page)
{
    const gssize length = number == 0 ? 0
                                      : pread(reader->fd, page, reader->page_size,
                                              (off_t)(number - 1) * (off_t)reader->page_size);

    return MAX(length, 0);
}

static gboolean follow_overflow(PageReader *reader, guint32 number, gsize size)
{
    while (reader->payload->len < size) {
        Cursor page = {reader->overflow,
                       reader->overflow + read_page(reader, number, reader->overflow), FALSE};
        const gsize length = MIN(size - reader->payload->len, reader->page_size - 4);

        number = take_number(&page, 4);

        const guint8 *bytes = take(&page, length);
        if (!bytes || reader->overflow_allowance-- <= 0)
            return FALSE;
        g_byte_array_append(reader->payload, bytes, length);
    }
    return TRUE;
}

/* How much of a row is on its own page. */
static gsize local_size(const PageReader *reader, PageKind kind, gsize size)
{
    const gsize usable = reader->page_size;
    const gsize most = kind == TABLE_LEAF ? usable - 35 : (usable - 12) * 64 / 255 - 23;
    const gsize least = (usable - 12) * 32 / 255 - 23;

    if (size <= most)
        return size;

    const gsize rest = least + (size - least) % (usable - 4);
    return rest <= most ? rest : least;
}

static void read_cell(PageReader *reader, PageKind kind, Cursor cell)
{
    take(&cell, kind == INDEX_INTERIOR ? 4 : 0);

    const guint64 size = take_varint(&cell);
    RawRow row = {.rowid = kind == TABLE_LEAF ? (gint64)take_varint(&cell) : 0};
    if (size == 0 || size > LARGEST_ROW)
        return;

    const gsize local = local_size(reader, kind, size);
    const guint8 *bytes = take(&cell, local);
    if (!bytes)
        return;
    g_byte_array_append(g_byte_array_set_size(reader->payload, 0), bytes, local);
    if ((local == size || follow_overflow(reader, take_number(&cell, 4), size)) &&
        parse_row(reader->payload, &row))
        reader->visit(&row, reader->data);
}

static void read_cells(PageReader *reader, const guint8 *page, gsize length)
{
    Cursor head = {page, page + length, FALSE};
    const PageKind kind = take_number(&head, 1);

    if (kind != TABLE_LEAF && kind != INDEX_LEAF && kind != INDEX_INTERIOR)
        return;
    take(&head, 2);

    const guint64 cells = take_number(&head, 2);
    take(&head, kind == INDEX_INTERIOR ? 7 : 3);
    for (guint64 i = 0; i < cells; i++) {
        Cursor pointer = head;

        take(&pointer, 2 * (reader->is_backwards ? cells - 1 - i : i));

        const gsize offset = take_number(&pointer, 2);
        if (offset > 0 && offset < length)
            read_cell(reader, kind, (Cursor){page + offset, page + length, FALSE});
    }
}

/* Free pages are skipped, since they may still hold the rows of removed matches. */
static void find_free_pages(const PageReader *reader, guint32 trunk, guint8 *is_free)
{
    while (trunk > 0 && trunk <= reader->pages && !is_free[trunk]) {
        Cursor page = {reader->overflow,
                       reader->overflow + read_page(reader, trunk, reader->overflow), FALSE};
        const guint32 next = take_number(&page, 4);
        const guint64 leaves = take_number(&page, 4);

        if (next > reader->pages || leaves > reader->page_size / 4 - 2)
            return;
        is_free[trunk] = TRUE;
        for (guint64 i = 0; i < leaves; i++) {
            const guint64 leaf = take_number(&page, 4);

            is_free[leaf <= reader->pages ? leaf : 0] = TRUE;
        }
        trunk = next;
    }
}

/* Sets the size of a page, and returns the first free one. A header that is gone is guessed. */
static guint32 read_header(PageReader *reader)
{
    guint8 bytes[HEADER_SIZE];
    Cursor header = {bytes, bytes + MAX(pread(reader->fd, bytes, sizeof bytes, 0), 0), FALSE};

    take(&header, 16);

    /* A page size of 65,536 is stored as 1. */
    const guint64 code = take_number(&header, 2);
    const guint64 size = code == 1 ? 1 << 16 : code;
    take(&header, 14);

    const guint32 first_free = take_number(&header, 4);
    take(&header, 32);

    const gboolean is_sound =
        take_number(&header, 4) == APPLICATION_ID && size >= SMALLEST_PAGE && !(size & (size - 1));
    reader->page_size = is_sound ? size : STORE_PAGE_SIZE;
    return is_sound ? first_free : 0;
}

gboolean pages_read(const char *path, gboolean is_backwards, RawRowFunc visit, gpointer data,
                    ProgressFunc progress, GError **error)
{
    g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
    const gint64 size = files_size(path);
    g_autoptr(GByteArray) payload = g_byte_array_new();
    PageReader reader = {
        .fd = fd, .payload = payload, .is_backwards = is_backwards, .visit = visit, .data = data};

    if (fd < 0 || size < 0)
        return files_fail(error, "read", path);

    const guint32 first_free = read_header(&reader);
    g_autofree guint8 *page = g_malloc(2 * reader.page_size);
    reader.overflow = page + reader.page_size;
    reader.pages = (size + reader.page_size - 1) / reader.page_size;
    reader.overflow_allowance = 2 * (gint64)reader.pages;

    g_autofree guint8 *is_free = g_malloc0((gsize)reader.pages + 1);
    find_free_pages(&reader, first_free, is_free);
    /* The first page has only the schema. */
    for (guint32 count = 2; count <= reader.pages; count++) {
        const guint32 number = is_backwards ? reader.pages + 2 - count : count;

        if (!is_free[number])
            read_cells(&reader, page, read_page(&reader, number, page));
        if (progress)
            progress("reading", (double)count / reader.pages);
    }
    return TRUE;
}
