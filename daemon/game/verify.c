#include "verify.h"

#include "create.h"
#include "maptidy.h"

#include "common/failure.h"

/* What a game made of a map. */
typedef struct {
    gboolean is_tidied;
    GString *picture; /* the first state and all that it hides; NULL if the game does not tell */
} Reading;

static GString *take_picture(Host *host, gconstpointer state)
{
    g_autoptr(GString) fields = g_string_new("{");
    g_autoptr(GString) hidden = g_string_new(NULL);

    host->game->describe(host_enter(host, IN_DESCRIBE, fields), state);
    if (!host_leave(host, NULL))
        return NULL;
    host->game->reveal(host_enter(host, IN_REVEAL, NULL), state, hidden);
    if (!host_leave(host, NULL))
        return NULL;
    return g_string_append(g_steal_pointer(&fields), hidden->str);
}

static Reading read_map(const Host *played, const Record *record, const char *map, GError **error)
{
    const GamedGame *game = played->game;
    Reading reading = {0};
    gpointer state = NULL;
    Host host;

    host_init(&host, game, json_incref(played->options), (Dice){.state = record->seed});
    host.map = map;
    if (create_state(&host, record->rules, &state, error) && game->reveal)
        reading.picture = take_picture(&host, state);
    reading.is_tidied = host.is_tidied;
    if (state) {
        callback_enter(IN_DESTROY);
        game->destroy(state);
    }
    host_clear(&host);
    return reading;
}

static MapLines *read_words(const char *map, gboolean is_tidied, GamedIsData is_data)
{
    g_autofree char *tidied = is_tidied ? map_tidy(map) : NULL;

    return map_lines_read(tidied ? tidied : map, is_data);
}

/* Only the game knows what in a file is a note, and which spellings mean the same. */
static gboolean is_same_map(const Host *played, const Record *record, const char *assigned,
                            const Reading *wanted)
{
    g_autoptr(GString) picture =
        wanted->picture ? read_map(played, record, record->map, NULL).picture : NULL;

    if (picture)
        return g_string_equal(picture, wanted->picture);

    g_autoptr(MapLines) words = read_words(record->map, played->is_tidied, played->is_data);
    g_autoptr(MapLines) wanted_words = read_words(assigned, wanted->is_tidied, played->is_data);
    return map_lines_equal(words, wanted_words);
}

/* Checks that `record`, whose match has the host `played`, is on the `assigned` map. If the game
 * refuses that map, the error is the map's and not the export's. */
static gboolean check_map(const Host *played, const Record *record, const char *assigned,
                          const char *description, GError **error)
{
    g_autoptr(GError) refusal = NULL;

    if (g_strcmp0(record->map, assigned) == 0)
        return TRUE;

    const Reading wanted =
        record->map ? read_map(played, record, assigned, &refusal) : (Reading){0};
    const gboolean is_same =
        !refusal && played->read_lines && is_same_map(played, record, assigned, &wanted);
    if (wanted.picture)
        g_string_free(wanted.picture, TRUE);
    if (refusal)
        g_propagate_error(error, g_steal_pointer(&refusal));
    else if (!is_same)
        failure_set(error, FAILURE_BAD_EXPORT, "its map is not %s", description);
    return is_same;
}

static gboolean check_options(const Replay *replay, const json_t *resolved, GError **error)
{
    g_autoptr(json_t) assigned = options_for_match(replay->game, resolved);

    for (const GamedOption *option = replay->game->options; option->name; option++) {
        const char *played = jsontext_get_string(replay->host.options, option->name);
        const char *wanted = jsontext_get_string(assigned, option->name);

        if (g_strcmp0(played, wanted) != 0)
            return fail(error, FAILURE_BAD_EXPORT,
                        "its option %s is %s, not %s; --set says which options were assigned",
                        option->name, played ? played : "unset", wanted ? wanted : "unset");
    }
    return TRUE;
}

gboolean verify_assignment(const Replay *replay, const Order *order, GError **error)
{
    const Record *record = order->record;
    g_autoptr(json_t) options =
        options_resolve(replay->game, order->options,
                        order->is_random ? OPTIONS_FOR_GENERATOR : OPTIONS_FOR_MATCH, error);

    if (!options || !check_options(replay, options, error))
        return FALSE;
    if (order->seed >= 0 && (guint64)order->seed != record->seed)
        return fail(error, FAILURE_BAD_EXPORT,
                    "its seed is %" G_GUINT64_FORMAT ", not the assigned %" G_GINT64_FORMAT,
                    record->seed, order->seed);
    if (!order->is_random)
        return !order->text ||
               check_map(&replay->host, record, order->text, "the assigned one", error);

    g_autofree char *generated = host_generate(replay->game, record->seed, options, error);
    return generated &&
           check_map(&replay->host, record, generated, "the one that its seed generates", error);
}
