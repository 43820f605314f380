#include "lookup.h"

#include "store/store.h"

Match *lookup_loaded(const Call *call, const char *name)
{
    Match *match = registry_find(call->service->registry, &call->temporaries, name);

    return match ? match : registry_find(call->service->registry, NULL, name);
}

gboolean lookup_no_such_match(const Call *call, const char *name, GError **error)
{
    return database_check(call->service->database, error) &&
           fail(error, FAILURE_NO_SUCH_MATCH, "there is no match '%s'; `gamectl list` shows them",
                name);
}

/* With `may_put_off`, NULL and no error mean that this pass has loaded enough. */
static Match *find_named(Call *call, const char *name, gboolean may_put_off, GError **error)
{
    Service *service = call->service;
    Match *match = lookup_loaded(call, name);

    if (match) {
        call->is_temporary = match_is_temporary(match);
        return match;
    }

    if (may_put_off && call_must_put_off(call))
        return NULL;

    const gint64 start = g_get_monotonic_time();
    const gint64 id = store_find(service->database, name);
    g_autoptr(Record) record = id ? store_load(service->database, id) : NULL;
    service->heavy_time += g_get_monotonic_time() - start;
    if (!record) {
        lookup_no_such_match(call, name, error);
        return NULL;
    }
    return registry_add(service->registry, NULL, id, name, record);
}

static Match *find_match(Call *call, gboolean may_put_off, GError **error)
{
    if (call->params[PARAM_MATCH])
        return find_named(call, call_string(call, PARAM_MATCH), may_put_off, error);

    g_autofree char *current = store_current(call->service->database);
    if (current)
        return find_named(call, current, may_put_off, error);
    if (database_check(call->service->database, error))
        failure_set(error, FAILURE_NO_SUCH_MATCH,
                    "there is no current match; make one with `gamectl new GAME`, or choose one "
                    "with `gamectl use NAME`");
    return NULL;
}

Match *lookup_match(Call *call, GError **error)
{
    Match *match = find_match(call, FALSE, error);

    if (match)
        registry_touch(call->service->registry, match);
    return match;
}

Outcome lookup_claim_match(Call *call, GError **error)
{
    if (!call->match)
        call->match = find_match(call, TRUE, error);
    if (!call->match)
        return *error ? FAILED : call_yield(call);
    return registry_claim(call->match, &call->claim) ? DONE : PENDING;
}

Game *lookup_game(const Call *call, GError **error)
{
    return catalog_find(call->service->catalog, call_string(call, PARAM_GAME), error);
}

Game *lookup_game_of(const Call *call, const Match *match, GError **error)
{
    Game *game = catalog_find(call->service->catalog, match->record->game, NULL);

    if (!game)
        failure_set(error, FAILURE_CANNOT_REPLAY,
                    "cannot replay %s: the plugin of %s is missing; put it where the daemon looks "
                    "(see `man gamed`), and run `gamectl reload`",
                    match->name, match->record->game);
    return game;
}
