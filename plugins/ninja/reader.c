/* Reads a map: nine pairs for the rooms, then four for the ninjas, spread over lines at will. */
#include "ninja.h"

enum {
    ROOM_NUMBERS = 2 * ROOMS,
    NUMBERS = ROOM_NUMBERS + 2 * TEAM_SIZE,
    HIGHEST_NUMBER = 999,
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

static gboolean read_numbers(const GamedHost *host, struct number numbers[NUMBERS], GError **error)
{
    int count = 0;
    const char *surplus = NULL;
    guint blamed = 0; /* the line of the first word too many, or else of the last number */

    for (const GamedLine *line = host->read_lines(host, NULL); line->n_words > 0; line++) {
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
    return TRUE;
}
