/* Reads a map: nine pairs for the rooms, then four for the ninjas, spread over lines at will. */
#include "ninja.h"

#include <string.h>

enum {
    ROOM_NUMBERS = 2 * ROOMS,
    NUMBERS = ROOM_NUMBERS + 2 * TEAM_SIZE,
    HIGHEST_NUMBER = 999,
    MOST_SEARCHED = 10000, /* words, for the hours */
    FARTHEST_HOURS = 4,    /* words from their name to their number */
};

#define EXPECTED_NUMBERS "expected 26 numbers: 9 pairs for the rooms, then 4 for the ninjas"

struct number {
    int value;
    guint line;
};

static gboolean is_item_position(int position)
{
    return position < ROOM_NUMBERS && position % 2 == 1;
}

/* What the number at a position stands for, as an error names it. */
static char *name_position(int position)
{
    const int pair = position / 2;

    if (pair < ROOMS)
        return g_strdup_printf("the %s of room %s", position % 2 ? "item" : "search value",
                               room_move(pair / SIDE, pair % SIDE));
    return g_strdup_printf("the %s of ninja %d", position % 2 ? "stealth" : "search",
                           pair - ROOMS + 1);
}

static gboolean read_number(const GamedHost *host, const char *word, guint line, int position,
                            struct number *number, GError **error)
{
    const int highest = is_item_position(position) ? NOTHING : HIGHEST_NUMBER;
    guint64 value = 0;

    if (!g_ascii_string_to_unsigned(word, 10, 0, highest, &value, NULL)) {
        g_autofree char *name = name_position(position);
        host->bad_map(error, line, "found '%.24s'; expected %s, a whole number from 0 to %d", word,
                      name, highest);
        return FALSE;
    }
    *number = (struct number){.value = (int)value, .line = line};
    return TRUE;
}

static gboolean has_digit(const GamedLine *line)
{
    for (guint i = 0; i < line->n_words; i++)
        if (strpbrk(line->words[i], "0123456789"))
            return TRUE;
    return FALSE;
}

/* A note may stand above the team or below it. Anywhere else, words are mistyped numbers. */
static gboolean is_note(const GamedHost *host, const GamedLine *line, int count)
{
    if (count != ROOM_NUMBERS && count < NUMBERS)
        return FALSE;
    return (count >= NUMBERS || !has_digit(line)) && host->is_note(line);
}

static gboolean read_numbers(const GamedHost *host, struct number numbers[NUMBERS], GError **error)
{
    int count = 0;
    const char *surplus = NULL;
    guint blamed = 0; /* the line of the first word too many, or else of the last number */

    for (const GamedLine *line = host->read_lines(host, NULL); line->n_words > 0; line++) {
        if (is_note(host, line, count))
            continue;
        for (guint i = 0; i < line->n_words; i++, count++) {
            if (count <= NUMBERS)
                blamed = line->number;
            if (count == NUMBERS)
                surplus = line->words[i];
            if (count < NUMBERS &&
                !read_number(host, line->words[i], line->number, count, &numbers[count], error))
                return FALSE;
        }
    }
    if (surplus)
        host->bad_map(error, blamed,
                      "found '%.24s' after the last ninja, %d values in all; " EXPECTED_NUMBERS,
                      surplus, count);
    else if (count < NUMBERS)
        host->bad_map(error, blamed, "found %d numbers; " EXPECTED_NUMBERS, count);
    return count == NUMBERS;
}

static gboolean check_relics(const GamedHost *host, const struct number numbers[NUMBERS],
                             GError **error)
{
    gboolean seen[NOTHING + 1] = {FALSE};

    for (int position = 1; position < ROOM_NUMBERS; position += 2) {
        const int item = numbers[position].value;

        if (is_relic(item) && seen[item]) {
            host->bad_map(error, numbers[position].line,
                          "found a second %s (item %d); expected each relic exactly once",
                          relic_name(item), item);
            return FALSE;
        }
        seen[item] = TRUE;
    }
    for (int relic = KATANA; relic <= MASK; relic++) {
        if (!seen[relic]) {
            host->bad_map(error, 0, "found no %s (item %d); expected each relic exactly once",
                          relic_name(relic), relic);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean names_hours(const char *word)
{
    for (const char *c = word; *c; c++)
        if ((*c == 'h' || *c == 'H') && g_ascii_strncasecmp(c, "hour", strlen("hour")) == 0)
            return TRUE;
    return FALSE;
}

static gboolean names_time(const char *word)
{
    return (*word == 't' || *word == 'T') &&
           g_ascii_strncasecmp(word, "time", strlen("time")) == 0 &&
           !g_ascii_isalpha(word[strlen("time")]);
}

/* Whether a number before this word counts something other than hours, as in `4 relics`. */
static gboolean is_other_thing(const char *word)
{
    return g_ascii_isalpha(*word) && g_ascii_tolower(*word) != 'h' && !strpbrk(word, ":=");
}

/* The number in a word such as `6` or `hours=6`, or 0. A time of day has none. */
static guint64 find_number(const char *word)
{
    char *end = NULL;
    const guint64 number = g_ascii_strtoull(word + strcspn(word, "0123456789"), &end, 10);

    return *end == ':' ? 0 : number;
}

/* The 6 of `6 hours`, `Hours: 6` or `time limit = 6`; or 0. */
static guint64 find_hours(const GamedLine *line)
{
    const char *const *words = line->words;
    guint name = 0;

    while (name < line->n_words && !names_hours(words[name]) && !names_time(words[name]))
        name++;
    if (name == line->n_words)
        return 0;
    for (guint i = name; i < MIN(line->n_words, name + FARTHEST_HOURS); i++)
        if (find_number(words[i]) > 0 && (i + 1 == line->n_words || !is_other_thing(words[i + 1])))
            return find_number(words[i]);
    return name > 0 && names_hours(words[name]) ? find_number(words[name - 1]) : 0;
}

/* A map cannot set the hours, and its author may believe that it does. */
static void notice_hours(const GamedHost *host)
{
    const GamedLine *line = host->read_titles(host);
    const int hours = (int)host->option(host, "hours", 0);
    guint64 wanted = 0;

    for (guint words = 0; line->n_words > 0 && (words += line->n_words) <= MOST_SEARCHED; line++)
        if ((wanted = find_hours(line)) > 0)
            break;
    if (wanted > 0 && wanted <= MOST_HOURS && wanted != (guint64)hours)
        host->say(host,
                  "Line %u of the map is ignored, as a map cannot set the hours. For %d instead of "
                  "%d, use --set hours=%d.",
                  line->number, (int)wanted, hours, (int)wanted);
    else if (wanted > MOST_HOURS && hours != MOST_HOURS)
        host->say(host,
                  "Line %u of the map is ignored, as a map cannot set the hours. For the most that "
                  "there can be, use --set hours=%d.",
                  line->number, MOST_HOURS);
}

gboolean read_map(const GamedHost *host, struct map temple[SIDE][SIDE],
                  struct ninja team[TEAM_SIZE], GError **error)
{
    struct number numbers[NUMBERS] = {{0}};
    const struct number *pair = numbers;

    if (!read_numbers(host, numbers, error) || !check_relics(host, numbers, error))
        return FALSE;
    for (int room = 0; room < ROOMS; room++, pair += 2)
        temple[room / SIDE][room % SIDE] =
            (struct map){.searchval = pair[0].value, .item = pair[1].value};
    for (int i = 0; i < TEAM_SIZE; i++, pair += 2)
        team[i] = (struct ninja){.search = pair[0].value, .stealth = pair[1].value};
    notice_hours(host);
    return TRUE;
}
