#include "textfile.h"

#include "failure.h"
#include "protocol.h"
#include "stdfds.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define ZIP "PK\x03\x04"
#define OLE "\xd0\xcf\x11\xe0"
#define AS_TEXT "save it as .txt"
#define AS_CSV "save it as .csv"
#define BY_HAND "copy its text into a .txt file"

/* A literal that may have NULs in it. */
#define BYTES(literal) .inner = (literal), .inner_length = sizeof(literal) - 1

/* The first that fits names the file. */
static const struct {
    const char *name;
    const char *remedy;
    const char *start;
    const char *inner; /* NULL, or what tells it from others that start alike */
    gsize inner_length;
} formats[] = {
    {"rich text (RTF)", AS_TEXT, .start = "{\\rtf"},
    {"a PDF document", BY_HAND, .start = "%PDF-"},
    {"a Word document", AS_TEXT, ZIP, BYTES("word/document")},
    {"an Excel spreadsheet", AS_CSV, ZIP, BYTES("xl/work")},
    {"an OpenDocument text", AS_TEXT, ZIP, BYTES("opendocument.text")},
    {"an OpenDocument spreadsheet", AS_CSV, ZIP, BYTES("opendocument.spreadsheet")},
    {"a Pages or Numbers document", "export it as .txt or .csv", ZIP, BYTES("Index/Document.iwa")},
    {"a ZIP archive", "unpack it", .start = ZIP},
    {"a Word document", AS_TEXT, OLE, BYTES("W\0o\0r\0d\0D\0o\0c")},
    {"an Excel spreadsheet", AS_CSV, OLE, BYTES("W\0o\0r\0k\0b\0o\0o\0k")},
    {"an Office document", "save it as .txt or .csv", .start = OLE},
    {"a gzip file", "unpack it", .start = "\x1f\x8b"},
    {"a PNG image", "type it into a .txt file", .start = "\x89PNG"},
    {"a JPEG image", "type it into a .txt file", .start = "\xff\xd8\xff"},
    {"a web page (HTML)", BY_HAND, .start = "<!DOCTYPE html"},
    {"a web page (HTML)", BY_HAND, .start = "<html"},
    {"an XML document", "save it as .txt or .csv", .start = "<?xml"},
};

char *textfile_complain(const char *bytes, gsize length)
{
    const char *end = bytes + length;

    if (length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0)
        bytes += 3;
    while (bytes < end && g_ascii_isspace(*bytes))
        bytes++;
    length = end - bytes;

    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        const gsize start_length = strlen(formats[i].start);

        if (length >= start_length &&
            g_ascii_strncasecmp(bytes, formats[i].start, start_length) == 0 &&
            (!formats[i].inner || memmem(bytes, length, formats[i].inner, formats[i].inner_length)))
            return g_strdup_printf("found %s; expected plain text (%s)", formats[i].name,
                                   formats[i].remedy);
    }
    return NULL;
}

static guint line_at(const char *text, const char *place)
{
    guint line = 1;

    for (; text < place; text++)
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

static char *convert(const guchar *bytes, gsize length, const char *encoding, gsize *converted,
                     GError **error)
{
    gsize good = 0;
    char *text =
        g_convert((const char *)bytes, (gssize)length, "UTF-8", encoding, &good, converted, NULL);

    if (text && good == length)
        return text;
    g_free(text);

    gsize before_length = 0;
    g_autofree char *before =
        g_convert((const char *)bytes, (gssize)good, "UTF-8", encoding, NULL, &before_length, NULL);
    failure_set(error, FAILURE_BAD_MAP, "line %u: found bytes that are not %s; expected plain text",
                before ? line_at(before, before + before_length) : 1, encoding);
    return NULL;
}

/* With no mark, UTF-16 shows by its ASCII: most pairs of bytes have a zero, on the same side. */
static const char *guess_encoding(const guchar *bytes, gsize length)
{
    gsize little = 0;
    gsize big = 0;

    for (gsize i = 0; i + 1 < length; i += 2) {
        little += bytes[i] != 0 && bytes[i + 1] == 0;
        big += bytes[i] == 0 && bytes[i + 1] != 0;
    }
    if (4 * MAX(little, big) <= length)
        return "WINDOWS-1252";
    return little > big ? "UTF-16LE" : "UTF-16BE";
}

static char *convert_any(const guchar *bytes, gsize length, gsize *converted, GError **error)
{
    /* UTF-32LE's mark begins with UTF-16LE's. */
    static const struct {
        const char *bytes;
        gsize length;
        const char *encoding;
    } marks[] = {
        {"\xff\xfe\0\0", 4, "UTF-32LE"}, {"\0\0\xfe\xff", 4, "UTF-32BE"},
        {"\xff\xfe", 2, "UTF-16LE"},     {"\xfe\xff", 2, "UTF-16BE"},
        {"\xef\xbb\xbf", 3, "UTF-8"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        const gsize skipped = marks[i].length;

        if (length >= skipped && memcmp(bytes, marks[i].bytes, skipped) == 0)
            return convert(bytes + skipped, length - skipped, marks[i].encoding, converted, error);
    }
    return convert(bytes, length, guess_encoding(bytes, length), converted, error);
}

/* That a file is a document tells more than what went wrong in reading it as text. */
static void name_format(const char *bytes, gsize length, GError **error)
{
    g_autofree char *complaint = textfile_complain(bytes, length);

    if (complaint) {
        g_clear_error(error);
        failure_set(error, FAILURE_BAD_MAP, "%s", complaint);
    }
}

char *textfile_decode(const guchar *bytes, gsize length, GError **error)
{
    gsize size = 0;

    /* Some editors add the Ctrl-Z as one byte, whatever the encoding. */
    if (length % 2 == 1 && bytes[length - 1] == '\x1a')
        length--;
    if (g_utf8_validate_len((const char *)bytes, length, NULL) &&
        (length < 3 || memcmp(bytes, "\xef\xbb\xbf", 3) != 0))
        return g_strndup((const char *)bytes, length);

    g_autofree char *text = convert_any(bytes, length, &size, error);
    if (text && g_utf8_validate_len(text, size, NULL))
        return g_steal_pointer(&text);
    if (text)
        failure_set(error, FAILURE_BAD_MAP,
                    "line %u: found a NUL byte; expected plain text (save it as UTF-8)",
                    line_at(text, text + strlen(text)));
    name_format((const char *)bytes, length, error);
    return NULL;
}

const char *textfile_name(const char *path)
{
    return g_str_equal(path, "-") ? "standard input" : path;
}

/* Stops just past the limit, so that /dev/zero is refused as quickly as anything. */
static gboolean read_bytes(const char *path, gsize limit, GString *bytes, GError **error)
{
    const int fd = g_str_equal(path, "-") ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    char chunk[64 * 1024];
    gssize length = -1;

    while (fd >= 0 && bytes->len <= limit && (length = stdfds_read(fd, chunk, sizeof chunk)) > 0)
        g_string_append_len(bytes, chunk, length);

    const int cause = errno;
    if (fd > STDIN_FILENO)
        close(fd);
    if (length < 0)
        return fail(error, FAILURE_FILE, "cannot read %s: %s", textfile_name(path),
                    g_strerror(cause));
    if (bytes->len <= limit)
        return TRUE;

    g_autofree char *complaint = textfile_complain(bytes->str, bytes->len);
    return fail(error, FAILURE_LIMIT, "%s is over the limit of %zu MiB%s%s", textfile_name(path),
                limit / MIB, complaint ? ": " : "", complaint ? complaint : "");
}

char *textfile_read(const char *path, gsize limit, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);

    if (!read_bytes(path, limit, bytes, error))
        return NULL;

    char *text = textfile_decode((const guchar *)bytes->str, bytes->len, error);
    if (!text)
        g_prefix_error(error, "%s: ", textfile_name(path));
    return text;
}
