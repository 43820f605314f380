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
char terrain_letter(int terrain, int index);

static inline int patches_across(const Layout *layout)
{
    return layout->side / PATCH_SIDE + 1;
}

/* A square belongs to the patch at its own place, or a step up or left, which frays the edges. */
static inline int patch_at(const Layout *layout, int x, int y)
{
    return y / PATCH_SIDE * patches_across(layout) + x / PATCH_SIDE;
}

/* The chance of each terrain. */
typedef struct {
    double of[TERRAINS];
} Blend;

/* A Blend for each patch, given the squares discovered. Free it with g_free(). */
Blend *terrain_infer(const Layout *found);

/* The Blend for a square inside the border. */
Blend terrain_at(const Layout *found, const Blend *patches, int x, int y);
