#include "dice.h"

#include "common/protocol.h"

guint64 dice_roll(Dice *dice, guint64 highest)
{
    guint64 z = dice->state += 0x9e3779b97f4a7c15U;

    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    z ^= z >> 31;
    return highest == G_MAXUINT64 ? z : z % (highest + 1);
}

/* The seed is hashed, because SplitMix64's own mixing can be reversed. */
Dice dice_for_map(guint64 seed)
{
    g_autofree char *label = g_strdup_printf("map %" G_GUINT64_FORMAT, seed);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, label, -1);

    digest[2 * sizeof(guint64)] = '\0';
    return (Dice){.state = g_ascii_strtoull(digest, NULL, 16)};
}

guint64 dice_random_seed(void)
{
    const guint64 high = g_random_int();

    return (high << 32 | g_random_int()) & HIGHEST_SEED;
}
