/* SplitMix64. Stored matches depend on every bit of it. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 state; /* starts as the seed */
} Dice;

/* A number from 0 to `highest`. */
guint64 dice_roll(Dice *dice, guint64 highest);

/* The stream that maps are generated from, which tells nothing about the match's dice. */
Dice dice_for_map(guint64 seed);

guint64 dice_random_seed(void);
