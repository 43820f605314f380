/* Reads a file that the user names as text, however it was saved. `-` is standard input. */
#pragma once

#include <glib.h>

#define NOT_PLAIN_TEXT                                                                             \
    "found a document, or bytes that are not text; save it as plain text or CSV, in UTF-8"

/* Decodes UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark, into UTF-8 with none. */
char *textfile_decode(const guchar *bytes, gsize length, GError **error);

/* `limit` is in bytes. An error names the file. */
char *textfile_read(const char *path, gsize limit, GError **error);

/* What a message calls it. */
const char *textfile_name(const char *path);

/* Whether it begins as RTF, PDF, HTML or XML does. Those are text, so they decode. */
gboolean textfile_is_document(const char *text);
