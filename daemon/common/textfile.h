/* Reads a file that the user names as text, however it was saved. `-` is standard input. */
#pragma once

#include <glib.h>

/* Decodes UTF-8, UTF-16, UTF-32 with a byte-order mark, or Windows-1252, into UTF-8 with no mark.
 */
char *textfile_decode(const guchar *bytes, gsize length, GError **error);

/* `limit` is in bytes. An error names the file. */
char *textfile_read(const char *path, gsize limit, GError **error);

/* What a message calls it. */
const char *textfile_name(const char *path);

/* Names a kind of file that people mistake for plain text, as in "found a Word document; expected
 * plain text (...)". NULL if the bytes are of no known kind. */
char *textfile_complain(const char *bytes, gsize length);
