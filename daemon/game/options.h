/* A game's options. They travel and are stored as a JSON object of decimal strings. */
#pragma once

#include "common/jsontext.h"

#include <gamed/game.h>

typedef enum {
    OPTIONS_FOR_MATCH,
    OPTIONS_FOR_GENERATOR, /* also those that only shape a generated map */
    OPTIONS_AS_STORED, /* checked when the match began, by a version that may have allowed more */
} OptionsUse;

/* Checks `given` (may be NULL; values are strings or integers) against what the game declares, and
 * returns every option that has a value, defaults included. */
json_t *options_resolve(const GamedGame *game, const json_t *given, OptionsUse use, GError **error);

/* A copy of resolved options, without those that are only for the generator. */
json_t *options_for_match(const GamedGame *game, const json_t *resolved);
