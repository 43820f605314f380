/* Generated land comes in patches of prairie, forest, hills and marsh. The generator draws squares
 * from them, and the fair player reasons back from the squares to the patches. */
#pragma once

#include "../layout.h"

enum {
    TERRAINS = 4,
    TERRAIN_LETTERS = 12,
    PATCH_SIDE = 3,
};

/* One of the letters that a terrain's squares are drawn from, each as likely as another. */
static inline char terrain_letter(int terrain, int index)
{
    static const char letters[TERRAINS][TERRAIN_LETTERS + 1] = {
        "NNNNNNEEEHBC", /* prairie */
        "NNNEHBBBGGGG", /* forest */
        "NNNEHBBGGGCF", /* hills */
        "NNNNEBCCCFFD", /* marsh */
    };

    return letters[terrain][index];
}

static inline int patches_across(const Layout *layout)
{
    return layout->side / PATCH_SIDE + 1;
}

/* A square belongs to the patch at its own place, or a step up or left, which frays the edges. */
static inline int patch_at(const Layout *layout, int x, int y)
{
    return y / PATCH_SIDE * patches_across(layout) + x / PATCH_SIDE;
}
