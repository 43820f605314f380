#include "textfile.h"

#include "failure.h"
#include "protocol.h"
#include "stdfds.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *bytes;
    gsize length;
    const char *encoding;
} ByteOrderMark;

static const ByteOrderMark *find_mark(const void *bytes, gsize length)
{
    /* UTF-32LE's mark begins with UTF-16LE's. */
    static const ByteOrderMark marks[] = {
        {"\xff\xfe\0\0", 4, "UTF-32LE"}, {"\0\0\xfe\xff", 4, "UTF-32BE"},
        {"\xff\xfe", 2, "UTF-16LE"},     {"\xfe\xff", 2, "UTF-16BE"},
        {"\xef\xbb\xbf", 3, "UTF-8"},
    };

    for (const ByteOrderMark *mark = marks; mark < marks + G_N_ELEMENTS(marks); mark++)
        if (length >= mark->length && memcmp(bytes, mark->bytes, mark->length) == 0)
            return mark;
    return NULL;
}

char *textfile_decode(const guchar *bytes, gsize length, GError **error)
{
    const ByteOrderMark *mark = find_mark(bytes, length);
    const gsize skipped = mark ? mark->length : 0;
    const char *start = (const char *)bytes + skipped;
    gsize size = 0;

    if (!mark && g_utf8_validate_len(start, length, NULL))
        return g_strndup(start, length);

    g_autofree char *text = g_convert(start, (gssize)(length - skipped), "UTF-8",
                                      mark ? mark->encoding : "WINDOWS-1252", NULL, &size, NULL);
    if (text && g_utf8_validate_len(text, size, NULL))
        return g_steal_pointer(&text);
    failure_set(error, FAILURE_BAD_MAP, NOT_PLAIN_TEXT);
    return NULL;
}

gboolean textfile_is_document(const char *text)
{
    static const char *const starts[] = {"{\\rtf", "%PDF-", "<!DOCTYPE html", "<html", "<?xml"};

    text += g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0;
    while (g_ascii_isspace(*text))
        text++;
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_ascii_strncasecmp(text, starts[i], strlen(starts[i])) == 0)
            return TRUE;
    return FALSE;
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

    const gboolean is_document =
        textfile_is_document(bytes->str) ||
        (strlen(bytes->str) < bytes->len && !find_mark(bytes->str, bytes->len));
    return fail(error, FAILURE_LIMIT, "%s is over the limit of %zu MiB%s", textfile_name(path),
                limit / MIB, is_document ? ": " NOT_PLAIN_TEXT : "");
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
