#include "formats.h"

#include <string.h>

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

char *formats_complain(const char *bytes, gsize length)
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
