/* Esc by itself means nothing in `play`, so the rest of a sequence need not be hurried. */
#include "keys.h"

#include "terminfo.h"

#include <string.h>

enum {
    ESC = '\033',
    PATIENCE_MICROSECONDS = 2 * G_USEC_PER_SEC, /* for the next byte of a key or a paste */
    LONGEST_SEQUENCE = 64,
};

/* What a sequence may be besides a key. */
enum {
    UNFINISHED = KEY_WATCHED + 1,
    PASTE_START,
    PASTE_END,
};

typedef struct {
    const char *text;
    gunichar key;
} Binding;

static const Binding capabilities[] = {
    {"kcuu1", KEY_UP},     {"kcud1", KEY_DOWN}, {"kcuf1", KEY_RIGHT}, {"kcub1", KEY_LEFT},
    {"khome", KEY_HOME},   {"kend", KEY_END},   {"kpp", KEY_PAGE_UP}, {"knp", KEY_PAGE_DOWN},
    {"kdch1", KEY_DELETE}, {"kent", KEY_ENTER},
};

static const Binding shifted_capabilities[] = {
    {"kri", KEY_SHIFT_UP},
    {"kind", KEY_SHIFT_DOWN},
    {"kRIT", KEY_SHIFT_RIGHT},
    {"kLFT", KEY_SHIFT_LEFT},
};

/* TERM is often not quite true, so the sequences of xterm and the VT220 hold too, where terminfo
 * gives them no other meaning. */
static const Binding usual[] = {
    {"\033[A", KEY_UP},
    {"\033OA", KEY_UP},
    {"\033[B", KEY_DOWN},
    {"\033OB", KEY_DOWN},
    {"\033[C", KEY_RIGHT},
    {"\033OC", KEY_RIGHT},
    {"\033[D", KEY_LEFT},
    {"\033OD", KEY_LEFT},
    {"\033[H", KEY_HOME},
    {"\033OH", KEY_HOME},
    {"\033[F", KEY_END},
    {"\033OF", KEY_END},
    {"\033[1~", KEY_HOME},
    {"\033[4~", KEY_END},
    {"\033[7~", KEY_HOME},
    {"\033[8~", KEY_END},
    {"\033[5~", KEY_PAGE_UP},
    {"\033[6~", KEY_PAGE_DOWN},
    {"\033[3~", KEY_DELETE},
    {"\033OM", KEY_ENTER},
    {"\033[1;2A", KEY_SHIFT_UP},
    {"\033[1;2B", KEY_SHIFT_DOWN},
    {"\033[1;2D", KEY_SHIFT_LEFT},
    {"\033[1;2C", KEY_SHIFT_RIGHT},
    {"\033[200~", PASTE_START},
    {"\033[201~", PASTE_END},
};

static gunichar look_up(const Keys *keys, const char *sequence)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(keys->sequences, sequence));
}

/* The first meaning that a sequence is given stays. */
static void bind(Keys *keys, const char *sequence, gunichar key)
{
    const gsize length = sequence && sequence[0] == ESC ? strlen(sequence) : 0;

    for (gsize end = 2; end <= length; end++) {
        g_autofree char *start = g_strndup(sequence, end);

        if (!look_up(keys, start))
            g_hash_table_insert(keys->sequences, g_steal_pointer(&start),
                                GUINT_TO_POINTER(end < length ? UNFINISHED : key));
    }
}

void keys_init(Keys *keys)
{
    *keys = (Keys){.sequences = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .pending = g_string_new(NULL)};
    for (gsize i = 0; i < G_N_ELEMENTS(capabilities); i++)
        bind(keys, terminfo_string(capabilities[i].text), capabilities[i].key);
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++)
        bind(keys, usual[i].text, usual[i].key);
    for (gsize i = 0; i < G_N_ELEMENTS(shifted_capabilities); i++)
        bind(keys, terminfo_string(shifted_capabilities[i].text), shifted_capabilities[i].key);

    /* In the mode that terminfo describes, some number pads send these. */
    for (int digit = 0; digit <= 9; digit++)
        bind(keys, (const char[]){ESC, 'O', (char)('p' + digit), '\0'}, '0' + digit);

    /* The other keys must be known too, or their ends would be typed. */
    for (const char *const *name = terminfo_names(); *name; name++)
        if (**name == 'k')
            bind(keys, terminfo_string(*name), KEY_NONE);
}

void keys_clear(Keys *keys)
{
    g_hash_table_unref(keys->sequences);
    g_string_free(keys->pending, TRUE);
}

static gunichar begin_key(Keys *keys, guchar byte)
{
    g_string_truncate(keys->pending, 0);
    if (byte != ESC && byte < 0x80)
        return byte == '\n' ? KEY_ENTER : byte;
    g_string_append_c(keys->pending, (char)byte);
    return UNFINISHED;
}

static gunichar continue_character(Keys *keys, guchar byte)
{
    if ((byte & 0xc0) != 0x80)
        return begin_key(keys, byte);
    g_string_append_c(keys->pending, (char)byte);

    const gunichar c = g_utf8_get_char_validated(keys->pending->str, (gssize)keys->pending->len);
    if (c == (gunichar)-2)
        return UNFINISHED;
    return g_unichar_validate(c) ? c : KEY_NONE;
}

static gunichar continue_sequence(Keys *keys, guchar byte)
{
    if (byte < ' ' || byte >= 0x80)
        return begin_key(keys, byte);
    g_string_append_c(keys->pending, (char)byte);

    const gunichar key = look_up(keys, keys->pending->str);
    if (key)
        return key;

    /* Together they are Alt and a key; apart, Esc and then a key. */
    if (keys->pending->len == 2)
        return keys->was_followed ? KEY_NONE : begin_key(keys, byte);

    /* An unknown sequence ends after its parameters (ECMA-48). */
    return byte >= '0' && byte <= '?' && keys->pending->len < LONGEST_SEQUENCE ? UNFINISHED
                                                                               : KEY_NONE;
}

/* A paste is text: nothing in it acts as a key. */
static gunichar as_pasted(gunichar key)
{
    if (key == KEY_ENTER)
        return KEY_PASTED_BREAK;
    if (key == KEY_TAB)
        return ' ';
    return g_unichar_isprint(key) ? key : KEY_NONE;
}

gunichar keys_feed(Keys *keys, guchar byte, gboolean is_followed)
{
    const gint64 now = g_get_monotonic_time();
    gunichar key = KEY_NONE;

    if (!keys->was_followed && now - keys->last_time > PATIENCE_MICROSECONDS) {
        g_string_truncate(keys->pending, 0);
        keys->in_paste = FALSE;
    }
    if (keys->pending->len == 0)
        key = begin_key(keys, byte);
    else if (keys->pending->str[0] == ESC)
        key = continue_sequence(keys, byte);
    else
        key = continue_character(keys, byte);
    keys->last_time = now;
    keys->was_followed = is_followed;

    if (key != UNFINISHED)
        g_string_truncate(keys->pending, 0);
    if (key == PASTE_START || key == PASTE_END)
        keys->in_paste = key == PASTE_START;
    if (key >= UNFINISHED)
        return KEY_NONE;
    return keys->in_paste ? as_pasted(key) : key;
}
