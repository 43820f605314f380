#include "samemap.h"

#include "maptidy.h"

/* The match at its beginning, but on `map`; or NULL. */
static Replay *begin_on(const Replay *replay, const char *map)
{
    const Record *like = replay->record;
    g_autoptr(Record) record = record_new(like->game, like->rules, like->seed, like->options, map);

    return replay_new(replay->game, record, NULL);
}

static MapLines *read_as_game_did(const char *map, gboolean is_tidied, GamedIsData is_data)
{
    g_autofree char *tidied = is_tidied ? map_tidy(map) : NULL;

    return map_lines_read(tidied ? tidied : map, is_data);
}

gboolean replay_has_map(const Replay *replay, const char *assigned)
{
    const Host *host = &replay->host;

    if (g_strcmp0(replay->record->map, assigned) == 0)
        return TRUE;
    if (!host->read_lines)
        return FALSE;

    g_autoptr(Replay) other = begin_on(replay, assigned);
    g_autoptr(MapLines) played =
        read_as_game_did(replay->record->map, host->is_tidied, host->is_data);
    g_autoptr(MapLines) wanted =
        read_as_game_did(assigned, other && other->host.is_tidied, host->is_data);
    return map_lines_equal(played, wanted);
}
