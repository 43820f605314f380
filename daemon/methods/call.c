#include "call.h"

#include "game/view.h"
#include "store/store.h"

#include <string.h>

enum {
    LONGEST_MATCH_NAME = 64,
};

void call_reset(Call *call)
{
    g_clear_pointer(&call->source, record_unref);
    g_clear_pointer(&call->replay, replay_free);
    g_clear_pointer(&call->job, solve_job_release);
}

const char *call_string(const Call *call, Param param)
{
    return json_string_value(call->params[param]);
}

gint64 call_integer(const Call *call, Param param, gint64 absent)
{
    return call->params[param] ? json_integer_value(call->params[param]) : absent;
}

gboolean call_flag(const Call *call, Param param)
{
    return json_is_true(call->params[param]);
}

gboolean call_return(Call *call, json_t *value)
{
    jsontext_value(call->result, value);
    json_decref(value);
    return TRUE;
}

Match *call_find_loaded(const Call *call, const char *name)
{
    Match *match = registry_find(call->service->registry, &call->temporaries, name);

    return match ? match : registry_find(call->service->registry, NULL, name);
}

gboolean call_no_such_match(Call *call, const char *name, GError **error)
{
    return database_check(call->service->database, error) &&
           fail(error, FAILURE_NO_SUCH_MATCH, "there is no match '%s'; `gamectl list` shows them",
                name);
}

static Match *find_match(Call *call, const char *name, GError **error)
{
    Service *service = call->service;
    Match *match = call_find_loaded(call, name);

    if (match) {
        call->is_temporary = match_is_temporary(match);
        registry_touch(service->registry, match);
        return match;
    }

    const gint64 id = store_find(service->database, name);
    g_autoptr(Record) record = id ? store_load(service->database, id) : NULL;
    if (!record) {
        call_no_such_match(call, name, error);
        return NULL;
    }
    return registry_add(service->registry, NULL, id, name, record);
}

Match *call_match(Call *call, GError **error)
{
    if (call->params[PARAM_MATCH])
        return find_match(call, call_string(call, PARAM_MATCH), error);

    g_autofree char *current = store_current(call->service->database);
    if (current)
        return find_match(call, current, error);
    if (database_check(call->service->database, error))
        failure_set(error, FAILURE_NO_SUCH_MATCH,
                    "there is no current match; make one with `gamectl new GAME`, or choose one "
                    "with `gamectl use NAME`");
    return NULL;
}

/* Whether the replay of an earlier attempt is still on the way to what is wanted. */
static gboolean can_resume(const Call *call, const GamedGame *game, const Record *source,
                           guint turn)
{
    const Replay *replay = call->replay;

    if (!replay || replay->game != game || replay->record->progress.turn > turn)
        return FALSE;
    if (source == call->source)
        return TRUE;

    /* The match may have left memory and come back meanwhile. */
    return source->seed == call->source->seed && source->rules == call->source->rules &&
           g_strcmp0(source->map, call->source->map) == 0 &&
           json_equal(source->options, call->source->options) &&
           record_common_length(source, call->source) >= replay->followed;
}

Replay *call_replay(Call *call, const GamedGame *game, Record *source, guint turn, GError **error)
{
    if (!can_resume(call, game, source, turn)) {
        g_clear_pointer(&call->replay, replay_free);
        call->replay = replay_new(game, source, error);
    }
    record_ref(source);
    g_clear_pointer(&call->source, record_unref);
    call->source = source;

    if (!call->replay || !replay_follow(call->replay, source, turn, call->deadline, error))
        return NULL;
    if (call->replay->record->progress.turn < turn) {
        failure_set(error, FAILURE_UNFINISHED, "replaying");
        return NULL;
    }
    if (turn == source->progress.turn && !replay_check_result(call->replay, source, error))
        return NULL;
    return g_steal_pointer(&call->replay);
}

Replay *call_replay_match(Call *call, const Match *match, guint turn, GError **error)
{
    const GamedGame *game = catalog_find(call->service->catalog, match->record->game, NULL);
    Replay *replay = NULL;

    if (game)
        replay = call_replay(call, game, match->record, turn, error);
    else
        failure_set(error, FAILURE_CANNOT_REPLAY,
                    "the plugin of %s is missing; put it where the daemon looks (see `man gamed`), "
                    "and run `gamectl reload`",
                    match->record->game);
    if (!replay && !g_error_matches(*error, FAILURE, FAILURE_UNFINISHED))
        failure_recast(error, FAILURE_CANNOT_REPLAY, "cannot replay %s: ", match->name);
    return replay;
}

Match *call_playable_match(Call *call, GError **error)
{
    Match *match = call_match(call, error);

    if (!match)
        return NULL;
    /* After a reload the catalog has another descriptor, and the match moves over to it. */
    if (match->replay &&
        match->replay->game == catalog_find(call->service->catalog, match->record->game, NULL))
        return match;

    Replay *replay = call_replay_match(call, match, match->record->progress.turn, error);
    if (!replay)
        return NULL;
    registry_set_replay(call->service->registry, match, replay);
    return match;
}

static gboolean is_taken(const Call *call, const char *name)
{
    return registry_find(call->service->registry, &call->temporaries, name) ||
           (!call->is_temporary && store_find(call->service->database, name) != 0);
}

static gboolean check_name(const Call *call, const char *name, GError **error)
{
    static const char allowed[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-";

    if (!g_ascii_isalnum(name[0]) || name[strspn(name, allowed)] != '\0' ||
        strlen(name) > LONGEST_MATCH_NAME)
        return fail(error, FAILURE_USAGE,
                    "'%s' cannot name a match: use 1 to 64 of A-Z a-z 0-9 . _ -, starting with a "
                    "letter or a digit",
                    name);
    if (is_taken(call, name))
        return fail(error, FAILURE_NAME_TAKEN,
                    "there is already a match '%s'; choose another name, or remove that one", name);
    return TRUE;
}

/* A default name holds the id, so it is never used twice. */
static char *choose_name(const Call *call, const char *game, gint64 *id, GError **error)
{
    Service *service = call->service;
    const char *given = call_string(call, PARAM_NAME);

    *id = call->is_temporary ? registry_next_temporary_id(service->registry)
                             : store_next_id(service->database);
    if (given)
        return check_name(call, given, error) ? g_strdup(given) : NULL;
    for (;;) {
        g_autofree char *name = g_strdup_printf("%s-%s%" G_GINT64_FORMAT, game,
                                                call->is_temporary ? "temporary-" : "", ABS(*id));

        if (!is_taken(call, name))
            return g_steal_pointer(&name);
        *id = call->is_temporary ? registry_next_temporary_id(service->registry) : *id + 1;
    }
}

gboolean call_add_match(Call *call, Replay *replay, GError **error)
{
    g_autoptr(Replay) owned = replay;
    Service *service = call->service;
    gint64 id = 0;

    if (call->params[PARAM_TEMPORARY])
        call->is_temporary = call_flag(call, PARAM_TEMPORARY);
    if (call->is_temporary && call_flag(call, PARAM_USE))
        return fail(error, FAILURE_USAGE, "a temporary match cannot be the current one");

    g_autofree char *name = choose_name(call, replay->game->name, &id, error);
    if (!name || (!call->is_temporary && !database_check(service->database, error)) ||
        !view_write(call->result, replay, name, GAMED_DRAW_FULL, error))
        return FALSE;

    Match *match = registry_add(service->registry, call->is_temporary ? &call->temporaries : NULL,
                                id, name, replay->record);
    registry_set_replay(service->registry, match, g_steal_pointer(&owned));
    if (!call->is_temporary)
        commit_add(service->commit, match);
    if (call_flag(call, PARAM_USE))
        store_set_current(service->database, id);
    return TRUE;
}
