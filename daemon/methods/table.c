#include "table.h"

#include "methods.h"

#include <string.h>

#define P(name) (1U << PARAM_##name)
#define ADDING (P(NAME) | P(USE) | P(TEMPORARY))
#define FILTERS (P(GAME) | P(STATUS) | P(OLDER_THAN))

static const Method methods[] = {
    {"move", method_move, P(MOVE), P(MATCH) | P(AT_TURN) | P(CHAINED) | P(QUIET), SHARES_COMMIT},
    {"show", method_show, 0, P(MATCH) | P(TURN), FOR_THE_REPLY},
    {"status", method_status, 0, 0, 0},
    {"new", method_new, P(GAME), P(MAP) | P(RANDOM) | P(SEED) | P(OPTIONS) | ADDING, SHARES_COMMIT},
    {"watch", method_watch, 0, P(MATCH) | P(LASTING), FOR_THE_REPLY},
    {"unwatch", method_unwatch, 0, P(MATCH), 0},
    {"solve", method_solve, 0, P(MATCH) | P(TIME), FOR_THE_REPLY},
    {"hint", method_hint, 0, P(MATCH), FOR_THE_REPLY},
    {"review", method_review, 0, P(MATCH) | P(TURN), FOR_THE_REPLY},
    {"log", method_log, 0, P(MATCH), 0},
    {"undo", method_undo, 0, P(MATCH) | P(COUNT), SHARES_COMMIT},
    {"fork", method_fork, 0, P(MATCH) | P(TURN) | ADDING, SHARES_COMMIT},
    {"export", method_export, 0, P(MATCH), 0},
    {"import", method_import, P(EXPORT), ADDING, SHARES_COMMIT},
    {"verify", method_verify, P(EXPORT), P(MAP) | P(RANDOM) | P(SEED) | P(OPTIONS), FOR_THE_REPLY},
    {"list", method_list, 0, FILTERS | P(PREFIX) | P(REVERSE) | P(AFTER) | P(LIMIT), FOR_THE_REPLY},
    {"scores", method_scores, 0, P(GAME), FOR_THE_REPLY},
    {"use", method_use, P(MATCH), 0, SHARES_COMMIT},
    {"rm", method_rm, 0, P(MATCHES) | FILTERS | P(QUIET), 0},
    {"games", method_games, 0, 0, 0},
    {"rules", method_rules, P(GAME), 0, 0},
    {"generate", method_generate, P(GAME), P(SEED) | P(OPTIONS), FOR_THE_REPLY},
    {"backup", method_backup, P(URI), 0, FOR_THE_REPLY},
    {"reload", method_reload, 0, 0, 0},
    {"stop", method_stop, 0, 0, 0},
};

const Method *method_find(const char *name, GError **error)
{
    for (const Method *method = methods; method < methods + G_N_ELEMENTS(methods); method++)
        if (strcmp(method->name, name) == 0)
            return method;
    failure_set(error, FAILURE_NO_SUCH_METHOD, "there is no method '%s'", name);
    return NULL;
}
