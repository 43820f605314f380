#include "adding.h"

#include "store/store.h"

#include <string.h>

enum {
    LONGEST_MATCH_NAME = 64,
};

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

Outcome adding_finish(Call *call, Record *record, GError **error)
{
    const Answer *answer = &call->job->answer;
    Service *service = call->service;
    gint64 id = 0;

    if (call->params[PARAM_TEMPORARY])
        call->is_temporary = call_flag(call, PARAM_TEMPORARY);
    if (call->is_temporary && call_flag(call, PARAM_USE))
        return fail(error, FAILURE_USAGE, "a temporary match cannot be the current one");

    g_autofree char *name = choose_name(call, record->game, &id, error);
    if (!name || (!call->is_temporary && !database_check(service->database, error)))
        return FAILED;

    answer_note_outcome(answer, record);
    Match *match = registry_add(service->registry, call->is_temporary ? &call->temporaries : NULL,
                                id, name, record);
    if (!call->handle->game->is_retired)
        match->handle = g_steal_pointer(&call->handle);
    registry_touch(service->registry, match);
    if (!call->is_temporary)
        commit_add(service->commit, match);
    if (call_flag(call, PARAM_USE))
        store_set_current(service->database, id);
    match_write_view(call->result, name, answer->text);
    return DONE;
}
