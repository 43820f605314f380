/* What the undiscovered squares may hold, and how likely each thing is.
 *
 * The land may be like the generator's, in patches of known terrains. Or someone drew it, with a
 * mix of squares that can only be learnt by meeting them. Bayes' rule weighs the two. */
#pragma once

#include "../generator/terrain.h"

#define HIDDEN_LETTERS "NEHBGCFDT"

enum {
    KINDS = sizeof HIDDEN_LETTERS - 1,
};

/* The chance of each kind of square. */
typedef struct {
    double of[KINDS];
} Odds;

typedef struct {
    const Layout *found;
    double generated; /* the chance that the land is like the generator's */
    Odds mix;         /* if it is not */
    Odds terrains[TERRAINS];
    double patches[][TERRAINS]; /* the chance of each terrain in each patch, if it is */
} Belief;

/* `found` has the squares discovered, and must outlast the belief. Free it with g_free(). */
Belief *belief_from(const Layout *found);

Odds belief_odds(const Belief *belief, int cell);

static inline const Square *kind_square(int kind)
{
    return square_by_letter(HIDDEN_LETTERS[kind]);
}
