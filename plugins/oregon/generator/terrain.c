/* The terrains, and Bayes' rule over them. */
#include "terrain.h"

enum {
    FRAYS = 4, /* the places that a square may take its patch from */
};

char terrain_letter(int terrain, int index)
{
    static const char letters[TERRAINS][TERRAIN_LETTERS + 1] = {
        "NNNNNNEEEHBC", /* prairie */
        "NNNEHBBBGGGG", /* forest */
        "NNNEHBBGGGCF", /* hills */
        "NNNNEBCCCFFD", /* marsh */
    };

    return letters[terrain][index];
}

/* Lists the different patches that a square may belong to, which are equally likely. */
static int list_patches(const Layout *layout, int x, int y, int patches[FRAYS])
{
    const int across = x % PATCH_SIDE == 0;
    const int down = y % PATCH_SIDE == 0;
    int count = 0;

    for (int dy = 0; dy <= down; dy++)
        for (int dx = 0; dx <= across; dx++)
            patches[count++] = patch_at(layout, x - dx, y - dy);
    return count;
}

/* A little more than the true count, so that no map of a person's making is impossible. */
static Blend likelihood_of(char letter)
{
    Blend likelihood = {0};

    for (int terrain = 0; terrain < TERRAINS; terrain++) {
        likelihood.of[terrain] = 0.01;
        for (int i = 0; i < TERRAIN_LETTERS; i++)
            likelihood.of[terrain] += terrain_letter(terrain, i) == letter;
    }
    return likelihood;
}

/* A square on an edge is weaker evidence, since another patch may account for it. */
static void learn(Blend *blends, const int patches[], int count, Blend likelihood)
{
    double fits[FRAYS] = {0};
    double total = 0;

    for (int i = 0; i < count; i++) {
        for (int terrain = 0; terrain < TERRAINS; terrain++)
            fits[i] += blends[patches[i]].of[terrain] * likelihood.of[terrain];
        total += fits[i];
    }
    for (int i = 0; i < count; i++)
        for (int terrain = 0; terrain < TERRAINS; terrain++)
            blends[patches[i]].of[terrain] *= (likelihood.of[terrain] + total - fits[i]) / total;
}

Blend *terrain_infer(const Layout *found)
{
    const int n_patches = patches_across(found) * patches_across(found);
    Blend *blends = g_new0(Blend, n_patches);

    for (int patch = 0; patch < n_patches; patch++)
        for (int terrain = 0; terrain < TERRAINS; terrain++)
            blends[patch].of[terrain] = 1.0 / TERRAINS;
    for (int cell = 0; cell < layout_cells(found); cell++) {
        const Square *square = layout_square(found, cell);
        int patches[FRAYS];

        if (square && !type_is_landmark(square->type))
            learn(blends, patches,
                  list_patches(found, cell % found->side, cell / found->side, patches),
                  likelihood_of(square->letter));
    }
    return blends;
}

Blend terrain_at(const Layout *found, const Blend *patches, int x, int y)
{
    int list[FRAYS];
    const int count = list_patches(found, x, y, list);
    const double share = 1.0 / count;
    Blend blend = {0};

    for (int i = 0; i < count; i++)
        for (int terrain = 0; terrain < TERRAINS; terrain++)
            blend.of[terrain] += share * patches[list[i]].of[terrain];
    return blend;
}
