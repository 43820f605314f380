#include "outcome.h"

#include "common/protocol.h"

const char *forfeit_name(Forfeit forfeit)
{
    static const char *const names[FORFEITS] = {
        [FORFEIT_ILLEGAL_MOVE] = "illegal-move",
        [FORFEIT_BOT_EXITED] = "bot-exited",
        [FORFEIT_TIMEOUT] = "timeout",
        [FORFEIT_MAX_TURNS] = "max-turns",
    };

    return names[forfeit];
}

Forfeit outcome_forfeit(const json_t *outcome)
{
    const char *name = jsontext_get_string(outcome, "forfeit");

    for (Forfeit forfeit = FORFEIT_NONE + 1; name && forfeit < FORFEITS; forfeit++)
        if (g_str_equal(name, forfeit_name(forfeit)))
            return forfeit;
    return FORFEIT_NONE;
}

gboolean outcome_is_sound(const json_t *outcome)
{
    const json_t *seed = json_object_get(outcome, "seed");
    const gboolean has_result =
        jsontext_get_string(outcome, "status") && json_is_number(json_object_get(outcome, "score"));

    return json_is_integer(seed) && json_integer_value(seed) >= 0 &&
           json_integer_value(seed) <= HIGHEST_SEED &&
           (has_result || jsontext_get_string(outcome, "fault"));
}

void outcome_set_text(json_t *outcome, const char *field, const char *text)
{
    if (text)
        json_object_set_new(outcome, field, json_from_word(text));
}

typedef struct {
    gint64 seed; /* comes first, so that a pointer to a seed finds the outcome */
    char text[];
} Packed;

GHashTable *outcomes_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

gboolean outcomes_put(GHashTable *outcomes, const json_t *outcome)
{
    g_autoptr(GString) text = g_string_new(NULL);

    jsontext_value(text, outcome);

    Packed *packed = g_malloc(sizeof *packed + text->len + 1);
    packed->seed = jsontext_get_integer(outcome, "seed");
    memcpy(packed->text, text->str, text->len + 1);
    return g_hash_table_add(outcomes, packed);
}

json_t *outcomes_take(GHashTable *outcomes, gint64 seed)
{
    const Packed *packed = g_hash_table_lookup(outcomes, &seed);
    json_t *outcome = packed ? json_loads(packed->text, JSON_ALLOW_NUL, NULL) : NULL;

    g_hash_table_remove(outcomes, &seed);
    return outcome;
}

Round *round_new(gint64 seed, guint n_players)
{
    Round *round = g_malloc0(sizeof(Round) + n_players * sizeof(json_t *));

    round->seed = seed;
    round->n_outcomes = n_players;
    return round;
}

void round_free(Round *round)
{
    for (guint i = 0; i < round->n_outcomes; i++)
        json_decref(round->outcomes[i]);
    json_decref(round->best);
    g_free(round);
}
