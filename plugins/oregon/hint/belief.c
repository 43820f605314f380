#include "belief.h"

#include "shown.h"

#include <math.h>
#include <string.h>

enum {
    FRAYS = 4, /* the places that a square may take its patch from */
};

/* Logarithms of the odds that the land is like the generator's: at first, and what a river of one
 * square takes off them if it may run on out of sight, or if it cannot. */
static const double FIRST_ODDS = 2;
static const double STUB_ODDS = 0.7;
static const double POND_ODDS = 8;

/* Added to every square's, so that no map of a person's making is impossible. */
static const double STRAY_CHANCE = 0.001;

/* KINDS for a letter that is never hidden. */
static int kind_of(char letter)
{
    return (int)strcspn(HIDDEN_LETTERS, (char[]){letter, '\0'});
}

/* Lists the different patches that a square may belong to, which are equally likely. */
static int list_patches(const Layout *found, int cell, int patches[FRAYS])
{
    const int x = cell % found->side;
    const int y = cell / found->side;
    int count = 0;

    for (int dy = 0; dy <= (y % PATCH_SIDE == 0); dy++)
        for (int dx = 0; dx <= (x % PATCH_SIDE == 0); dx++)
            patches[count++] = patch_at(found, x - dx, y - dy);
    return count;
}

/* Returns how likely the patches had made the square. One on an edge is weaker evidence, since
 * another patch may account for it. */
static double teach_patches(Belief *belief, int cell, int kind)
{
    int near[FRAYS];
    const int count = list_patches(belief->found, cell, near);
    double fits[FRAYS] = {0};
    double total = STRAY_CHANCE;

    for (int i = 0; i < count; i++) {
        for (int terrain = 0; terrain < TERRAINS; terrain++)
            fits[i] += belief->patches[near[i]][terrain] * belief->terrains[terrain].of[kind];
        total += fits[i];
    }
    for (int i = 0; i < count; i++)
        for (int terrain = 0; terrain < TERRAINS; terrain++)
            belief->patches[near[i]][terrain] *=
                (belief->terrains[terrain].of[kind] + total - fits[i]) / total;
    return total / count;
}

/* The generator's rivers are long. */
static double weigh_river(const Layout *found, int cell)
{
    char around[DIRECTIONS + 1] = "";

    for (Direction direction = UP; direction < DIRECTIONS; direction++)
        around[direction] = found->letters[layout_step(found, cell, direction)];
    if (strchr(around, 'R'))
        return 0;
    return strchr(around, UNSEEN) ? -STUB_ODDS : -POND_ODDS;
}

Belief *belief_from(const Layout *found)
{
    const int n_patches = patches_across(found) * patches_across(found);
    Belief *belief = g_malloc0(sizeof *belief + n_patches * sizeof *belief->patches);
    Odds met = {{1.5, 1, 1, 1, 1, 1, 1, 1, 1}}; /* as if these had been met already */
    double total = KINDS + 0.5;
    double log_odds = FIRST_ODDS;

    belief->found = found;
    for (int terrain = 0; terrain < TERRAINS; terrain++) {
        for (int i = 0; i < TERRAIN_LETTERS; i++)
            belief->terrains[terrain].of[kind_of(terrain_letter(terrain, i))] +=
                1.0 / TERRAIN_LETTERS;
        for (int patch = 0; patch < n_patches; patch++)
            belief->patches[patch][terrain] = 1.0 / TERRAINS;
    }
    for (int cell = 0; cell < layout_cells(found); cell++) {
        const int kind = layout_square(found, cell) ? kind_of(found->letters[cell]) : KINDS;

        if (kind < KINDS)
            log_odds += log(teach_patches(belief, cell, kind) / (met.of[kind]++ / total++));
        else if (found->letters[cell] == 'R')
            log_odds += weigh_river(found, cell);
    }
    for (int kind = 0; kind < KINDS; kind++)
        belief->mix.of[kind] = met.of[kind] / total;
    belief->generated = 1 / (1 + exp(-log_odds));
    return belief;
}

Odds belief_odds(const Belief *belief, int cell)
{
    int near[FRAYS];
    const int count = list_patches(belief->found, cell, near);
    Odds odds = belief->mix;

    for (int kind = 0; kind < KINDS; kind++)
        odds.of[kind] *= 1 - belief->generated;
    for (int terrain = 0; terrain < TERRAINS; terrain++) {
        double share = 0;

        for (int i = 0; i < count; i++)
            share += belief->patches[near[i]][terrain] * belief->generated / count;
        for (int kind = 0; kind < KINDS; kind++)
            odds.of[kind] += share * belief->terrains[terrain].of[kind];
    }
    return odds;
}
