#include "create.h"

#include "mapfaults.h"
#include "maptidy.h"

#include "common/failure.h"
#include "common/formats.h"

#include <string.h>

/* Every reading holds up the game's other clients, so a huge text gets only one. */
enum {
    LONGEST_MAP_TO_TIDY = 384 * 1024, /* 256 x 256 squares, each written as `'N', ` */
    LONGEST_MAP_TO_MEND = 128 * 1024,
};

typedef struct {
    Host *host;
    guint rules;
    Dice dice; /* as the match begins */
    gpointer *state;
} Creation;

/* Nothing that an earlier attempt rolled or said is left. */
static gboolean attempt(const Creation *creation, const char *text, GError **error)
{
    Host *host = creation->host;
    const char *map = host->map;
    GError *refusal = NULL;

    host->dice = creation->dice;
    g_string_truncate(host->messages, 0);
    host->map = text;
    *creation->state =
        host->game->create(host_enter(host, IN_CREATE, NULL), creation->rules, text, &refusal);
    host->map = map;
    return host_leave_with(host, *creation->state, refusal, error);
}

static gboolean is_bad_map(const GError *error)
{
    return g_error_matches(error, FAILURE, FAILURE_BAD_MAP);
}

/* The first line with a decimal comma, if the map has no other fault; or 0. */
static guint find_decimal_comma(const Creation *creation)
{
    const char *map = creation->host->map;
    guint line = 0;
    g_autofree char *mended =
        strlen(map) <= LONGEST_MAP_TO_MEND ? map_mend_decimal_commas(map, &line) : NULL;
    g_autofree char *tidied = mended ? map_tidy(mended) : NULL;

    return tidied && attempt(creation, tidied, NULL) ? line : 0;
}

/* Does nothing and returns FALSE if `line` is 0. */
static gboolean restate(GError **refusal, guint line, const char *cause)
{
    if (line == 0)
        return FALSE;
    g_clear_error(refusal);
    failure_set(refusal, FAILURE_BAD_MAP, "line %u: %s", line, cause);
    failure_set_line(*refusal, line);
    return TRUE;
}

static void name_hidden_cause(const Creation *creation, GError **refusal)
{
    const char *map = creation->host->map;

    if (restate(refusal, map_find_hash_border(map),
                "found a border of '#', which begins a comment and so hides every row; "
                "expected the rows without it"))
        return;
    if (restate(refusal, map_find_error_cell(map),
                "found a spreadsheet's error, whose '#' begins a comment; expected a value"))
        return;
    restate(refusal, find_decimal_comma(creation),
            "found a decimal comma, which is read as two numbers; "
            "expected whole numbers, such as 4 for 4,0");
}

/* Returns TRUE, or leaves in `refusal` the error that is nearest to the cause. */
static gboolean reconsider(const Creation *creation, GError **refusal)
{
    Host *host = creation->host;
    const gsize length = strlen(host->map);
    g_autofree char *complaint = formats_complain(host->map, length);

    if (complaint)
        restate(refusal, 1, complaint);
    if (complaint || length > LONGEST_MAP_TO_TIDY)
        return FALSE;

    g_autofree char *tidied = map_tidy(host->map);
    if (!g_str_equal(tidied, host->map)) {
        g_clear_error(refusal);
        host->is_tidied = attempt(creation, tidied, refusal);
    }
    if (is_bad_map(*refusal))
        name_hidden_cause(creation, refusal);
    return host->is_tidied;
}

gboolean create_state(Host *host, guint rules, gpointer *state, GError **error)
{
    const Creation creation = {.host = host, .rules = rules, .dice = host->dice, .state = state};
    GError *refusal = NULL;

    if (attempt(&creation, host->map, &refusal))
        return TRUE;
    /* A game that reads the text by itself may give any character a meaning. */
    if (host->read_lines && is_bad_map(refusal) && reconsider(&creation, &refusal))
        return TRUE;
    g_propagate_error(error, refusal);
    return FALSE;
}
