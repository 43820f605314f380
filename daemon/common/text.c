#include "text.h"

#include <string.h>

enum {
    LONGEST_WORD = 64,
};

static gboolean is_printable(gunichar c)
{
    return g_unichar_validate(c) && !g_unichar_iscntrl(c);
}

void text_append_escaped(GString *out, const char *text, const char *kept)
{
    while (*text) {
        const char *run = text;

        while (g_ascii_isprint(*text) || (*text && strchr(kept, *text)))
            text++;
        g_string_append_len(out, run, text - run);
        if (*text == '\0')
            break;
        if (is_printable(g_utf8_get_char_validated(text, -1))) {
            run = text;
            text = g_utf8_next_char(text);
            g_string_append_len(out, run, text - run);
        } else if (*text == '\n' || *text == '\t') {
            g_string_append(out, *text++ == '\n' ? "\\n" : "\\t");
        } else {
            g_string_append_printf(out, "\\x%02x", (guchar)*text++);
        }
    }
}

char *text_escaped(const char *text)
{
    GString *out = g_string_new(NULL);

    text_append_escaped(out, text, "");
    return g_string_free(out, FALSE);
}

gboolean text_is_utf8(const char *bytes, gsize length)
{
    guint64 word = 0;

    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        if (word & 0x8080808080808080U)
            break;
    }
    return g_utf8_validate_len(bytes, length, NULL);
}

gboolean text_is_printable(const char *text)
{
    while (g_ascii_isprint(*text))
        text++;
    for (; *text; text = g_utf8_next_char(text))
        if (!is_printable(g_utf8_get_char_validated(text, -1)))
            return FALSE;
    return TRUE;
}

int text_compare_items(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Edits that turn one word into the other; swapping two neighbours counts as one. */
static guint edit_distance(const char *a, gsize a_length, const char *b, gsize b_length)
{
    guint8 edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};

    for (gsize i = 0; i <= a_length; i++) {
        for (gsize j = 0; j <= b_length; j++) {
            guint best = MAX(i, j);

            if (i > 0 && j > 0) {
                best = edits[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != b[j - 1]);
                best = MIN(best, MIN(edits[i - 1][j], edits[i][j - 1]) + 1U);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, edits[i - 2][j - 2] + 1U);
            edits[i][j] = best;
        }
    }
    return edits[a_length][b_length];
}

const char *text_nearest(const char *word, const char *const *candidates)
{
    const gsize length = strlen(word);
    const char *nearest = NULL;
    guint to_beat = length > 4 ? 3 : 2;

    for (; length <= LONGEST_WORD && *candidates; candidates++) {
        guint distance =
            edit_distance(word, length, *candidates, strnlen(*candidates, LONGEST_WORD));

        if (length >= 3 && g_str_has_prefix(*candidates, word))
            distance = MIN(distance, 1);
        if (distance < to_beat) {
            to_beat = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}

void text_append_number(GString *out, gint64 number)
{
    char digits[sizeof "-9223372036854775808"];
    char *const end = digits + sizeof digits;
    char *start = end;
    guint64 rest = number < 0 ? -(guint64)number : (guint64)number;

    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        *--start = '-';
    text_append(out, start, end - start);
}

char *text_tidy_move(const char *move)
{
    char *tidy = g_malloc(strlen(move) + 1);
    char *end = tidy;

    for (const char *c = move; *c; c++) {
        if (g_ascii_isspace(*c))
            continue;
        if (end > tidy && g_ascii_isspace(c[-1]))
            *end++ = ' ';
        *end++ = g_ascii_tolower(*c);
    }
    *end = '\0';
    return tidy;
}

GString *text_empty(GString **buffer, gsize kept)
{
    if (*buffer && (*buffer)->allocated_len > kept)
        g_string_free(g_steal_pointer(buffer), TRUE);
    if (!*buffer)
        *buffer = g_string_new(NULL);
    return g_string_truncate(*buffer, 0);
}
