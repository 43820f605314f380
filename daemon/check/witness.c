#include "witness.h"

#include <unistd.h>

void witness_trial(Witness *witness, const char *trial)
{
    alarm(HANG_SECONDS);
    g_strlcpy(witness->trial, trial, sizeof witness->trial);
    witness->has_seed = FALSE;
}

void witness_match(Witness *witness, guint64 seed, const char *map)
{
    alarm(HANG_SECONDS);
    witness->has_seed = TRUE;
    witness->seed = seed;
    g_strlcpy(witness->map, map, sizeof witness->map);
    witness->moves[0] = '\0';
}

void witness_move(Witness *witness, const char *move)
{
    alarm(HANG_SECONDS);
    if (witness->moves[0])
        g_strlcat(witness->moves, ", ", sizeof witness->moves);
    g_strlcat(witness->moves, move, sizeof witness->moves);
}
