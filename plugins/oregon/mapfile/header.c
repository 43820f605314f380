/* Reads the numbers above the grid: with their keys in any spelling, or all three bare. */
#include "reader.h"

#include <string.h>

enum {
    LONGEST_NAME = 31,
    MOST_SPELLINGS = 10,
};

static const struct {
    const char *name;
    const char *range;
    int lowest;
    int highest;
    const char *option; /* that overrides it, or NULL */
    const char *spellings[MOST_SPELLINGS];
} keys[KEYS] = {
    /* Two more than the largest size, which is right if it turns out to count the border. */
    [KEY_SIZE] = {"MapSize",
                  "a whole number from 2 to 256",
                  SMALLEST_SIZE,
                  LARGEST_SIZE + 2,
                  NULL,
                  {"size", "width", "dimensions", "dimension"}},
    [KEY_VIEWPORT] = {"ViewPort",
                      "an odd number from 1 to 101",
                      1,
                      WIDEST_VIEWPORT,
                      "viewport",
                      {"viewport", "view", "window"}},
    [KEY_FOOD] = {"Food",
                  "a whole number from 1 to 1000000",
                  1,
                  MOST_FOOD,
                  "food",
                  {"food", "health", "hp", "hitpoints", "life", "energy", "supplies", "rations",
                   "provisions"}},
};

/* Words that may stand before and after a spelling, as in `Starting food` and `View port size`. */
static const char *const openings[] = {"starting", "start", "initial", "player", "map",
                                       "grid",     "board", "world",   NULL};
static const char *const endings[] = {"size", "width", "amount", "supply", "points", "lbs", NULL};

/* The parts of `NAME: VALUE`. */
typedef struct {
    char name[LONGEST_NAME + 1]; /* only its letters, in lower case */
    const char *value;           /* may be empty */
    guint end;                   /* the word after the value */
} Setting;

static gboolean is_sign(char c)
{
    return c == ':' || c == '=';
}

static gboolean begins_number(const char *c)
{
    return g_ascii_isdigit(c[*c == '-' || *c == '+']);
}

/* Splits the setting that begins at a word of the line. */
static gboolean split_setting(const GamedLine *line, guint word, Setting *setting)
{
    const char *c = line->words[word++];
    gsize length = 0;

    *setting = (Setting){.value = c};
    while (!is_sign(*c) && !begins_number(c)) {
        if (length == LONGEST_NAME || (*c == '\0' && word == line->n_words))
            return FALSE;
        if (g_ascii_isalpha(*c))
            setting->name[length++] = g_ascii_tolower(*c);
        c = *c ? c + 1 : line->words[word++];
    }
    c += is_sign(*c);
    setting->value = *c == '\0' && word < line->n_words ? line->words[word++] : c;
    if (g_ascii_isdigit(*setting->value) && word + 1 < line->n_words &&
        g_ascii_strcasecmp(line->words[word], "x") == 0 &&
        g_str_equal(line->words[word + 1], setting->value))
        word += 2; /* 4 x 4 */
    setting->end = word;
    return length > 0;
}

/* What follows the first of `words` that `name` begins with, or all of it. */
static const char *skip_one_of(const char *name, const char *const *words)
{
    for (; *words; words++)
        if (**words == *name && strncmp(name, *words, strlen(*words)) == 0)
            return name + strlen(*words);
    return name;
}

/* KEYS if the name is no key's. */
static Key find_key(const char *name)
{
    Key key = KEY_SIZE;

    name = skip_one_of(name, openings);
    for (; key < KEYS; key++) {
        const char *rest = skip_one_of(name, keys[key].spellings);

        if (rest > name && *skip_one_of(rest, endings) == '\0')
            break;
    }
    return key;
}

/* `Food: 3O` is a setting with a typo, and `Food: for thought` a title. Returns KEYS for none. */
static Key read_key(const GamedLine *line, guint word, Setting *setting)
{
    if (split_setting(line, word, setting) &&
        (begins_number(setting->value) || setting->end == line->n_words))
        return find_key(setting->name);
    return KEYS;
}

static gboolean is_setting(const GamedLine *line)
{
    Setting setting;

    return read_key(line, 0, &setting) != KEYS;
}

gboolean is_numeric_setting(const GamedLine *line)
{
    Setting setting;

    return split_setting(line, 0, &setting) && begins_number(setting.value) &&
           find_key(setting.name) != KEYS;
}

/* Only a key's own name begins the data: above a complete header, `Health: 50` is a title, and
 * stored matches depend on that. Nor does a row begin it, since OREGON is made of map letters. */
static gboolean is_data(const GamedLine *line)
{
    const char *first = line->words[0];
    Setting setting;

    for (Key key = KEY_SIZE; key < KEYS; key++) {
        if ((*first | ' ') != (*keys[key].name | ' '))
            continue;

        const gsize length = strlen(keys[key].name);
        if (g_ascii_strncasecmp(first, keys[key].name, length) != 0 ||
            !split_setting(line, 0, &setting))
            return FALSE;

        const char *rest = first[length] || line->n_words == 1 ? first + length : line->words[1];
        if (is_sign(*rest))
            return g_ascii_isdigit(*setting.value) || setting.end == line->n_words;
        return first[length] == '\0' && g_ascii_isdigit(*rest);
    }
    return FALSE;
}

/* A size may be written 4x4. */
static gboolean parse_value(Key key, const char *word, int *value)
{
    const gsize length = strspn(word, "0123456789");
    guint64 number = 0;

    if (key != KEY_FOOD && g_ascii_tolower(word[length]) == 'x' && strlen(word) == 2 * length + 1 &&
        strncmp(word, word + length + 1, length) == 0)
        word += length + 1;
    if (!g_ascii_string_to_unsigned(word, 10, keys[key].lowest, keys[key].highest, &number, NULL))
        return FALSE;
    *value = (int)number;
    return key != KEY_VIEWPORT || number % 2 == 1;
}

static gboolean read_value(Reader *reader, Key key, const char *word, guint line, GError **error)
{
    if (reader->value_lines[key] != 0) {
        reader->host->bad_map(error, line, "found %s a second time; expected it once (line %u)",
                              keys[key].name, reader->value_lines[key]);
        return FALSE;
    }
    if (!parse_value(key, word, &reader->values[key])) {
        reader->host->bad_map(error, line, "found %s '%.24s'; expected %s", keys[key].name, word,
                              keys[key].range);
        return FALSE;
    }
    reader->value_lines[key] = line;
    return TRUE;
}

static gboolean read_line_of_settings(Reader *reader, const GamedLine *line, GError **error)
{
    Setting setting = {0};
    Setting next;

    while (setting.end < line->n_words) {
        const Key key = read_key(line, setting.end, &setting);

        if (setting.end < line->n_words && read_key(line, setting.end, &next) == KEYS) {
            reader->host->bad_map(error, line->number, "found %u values after %s; expected one, %s",
                                  line->n_words - setting.end + 1, keys[key].name, keys[key].range);
            return FALSE;
        }
        if (!read_value(reader, key, setting.value, line->number, error))
            return FALSE;
    }
    return TRUE;
}

/* Titles may stand between the settings. */
static gboolean read_settings(Reader *reader, GError **error)
{
    const GamedLine *first = reader->line;

    for (const GamedLine *line = first; line->n_words > 0 && line - first < MOST_REMARKS; line++) {
        if (is_setting(line)) {
            if (!read_line_of_settings(reader, line, error))
                return FALSE;
            reader->line = line + 1;
        } else if (count_squares(line) > 0 || !reader->host->is_note(line)) {
            break;
        }
    }
    return TRUE;
}

static gboolean read_bare_numbers(Reader *reader, GError **error)
{
    Key key = KEY_SIZE;

    for (; reader->line->n_words > 0 && key < KEYS; reader->line++) {
        const GamedLine *line = reader->line;

        if (!begins_number(line->words[0]) && key > KEY_SIZE && reader->host->is_note(line))
            break;
        if (key + line->n_words > KEYS) {
            reader->host->bad_map(error, line->number,
                                  "found more than three values above the grid; "
                                  "expected MapSize, ViewPort and Food");
            return FALSE;
        }
        for (guint i = 0; i < line->n_words; i++)
            if (!read_value(reader, key++, line->words[i], line->number, error))
                return FALSE;
    }
    if (key < KEYS)
        reader->host->bad_map(
            error, reader->line[-1].number,
            "found fewer than three values above the grid; "
            "expected MapSize, ViewPort and Food, or a key such as Food: on each");
    return key == KEYS;
}

static gboolean read_values(Reader *reader, GError **error)
{
    if (reader->line->n_words == 0 || is_setting(reader->line))
        return read_settings(reader, error);
    return read_bare_numbers(reader, error);
}

static gboolean has_all_values(Reader trial)
{
    read_values(&trial, NULL);
    return trial.value_lines[KEY_SIZE] && trial.value_lines[KEY_VIEWPORT] &&
           trial.value_lines[KEY_FOOD];
}

static gboolean is_searched(const Reader *reader, const GamedLine *title)
{
    return title < reader->line && title - reader->titles < MOST_REMARKS;
}

/* The first setting among the titles, or else where the data begins. */
static const GamedLine *find_first_setting(const Reader *reader)
{
    for (const GamedLine *line = reader->titles; is_searched(reader, line); line++)
        if (is_setting(line))
            return line;
    return reader->line;
}

gboolean read_header(Reader *reader, GError **error)
{
    const GamedHost *host = reader->host;

    reader->line = host->read_lines(host, is_data);
    reader->titles = host->read_titles(host);
    reader->values[KEY_VIEWPORT] = USUAL_VIEWPORT;
    if (!has_all_values(*reader))
        reader->line = find_first_setting(reader);
    if (!read_values(reader, error))
        return FALSE;
    if (reader->value_lines[KEY_FOOD] != 0)
        return TRUE;

    if (reader->line->n_words == 0)
        host->bad_map(error, 0, "found no Food; expected Food: and %s, then the grid",
                      keys[KEY_FOOD].range);
    else
        host->bad_map(error, reader->line->number,
                      "found '%.24s' but no Food above it; expected Food: and %s",
                      reader->line->words[0], keys[KEY_FOOD].range);
    return FALSE;
}

/* The key that an unread line was meant for: only a misspelt ViewPort can pass unseen. */
static Key guess_key(const Reader *reader, const Setting *setting)
{
    const Key key = find_key(setting->name);

    if (key == KEYS && reader->value_lines[KEY_VIEWPORT] == 0 &&
        (strstr(setting->name, "view") || strstr(setting->name, "port") ||
         strstr(setting->name, "vis")))
        return KEY_VIEWPORT;
    return key;
}

void notice_ignored_setting(const Reader *reader)
{
    const GamedHost *host = reader->host;

    for (const GamedLine *line = reader->titles; is_searched(reader, line); line++) {
        Setting setting;
        int value = 0;

        if (!split_setting(line, 0, &setting) || setting.end < line->n_words)
            continue;

        const Key key = guess_key(reader, &setting);
        if (key == KEYS || !keys[key].option || !parse_value(key, setting.value, &value) ||
            value == reader->values[key] || host->option(host, keys[key].option, 0) != 0)
            continue;
        host->say(
            host, "Line %u of the map is taken for a title, so %s is %d. For %d, use --set %s=%d.",
            line->number, keys[key].name, reader->values[key], value, keys[key].option, value);
        return;
    }
}
