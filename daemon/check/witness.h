/* What the child is doing, in memory shared with its parent, which can tell of it after a crash. */
#pragma once

#include <glib.h>

enum {
    HANG_SECONDS = 3,
};

typedef struct {
    char trial[128];
    gboolean has_seed;
    guint64 seed;
    char map[2048];   /* where it came from or, if it was garbled, its text */
    char moves[8192]; /* the last may be the one that never returned */
    char failure[4096];
    gboolean has_passed;
} Witness;

/* Each of these also gives the plugin another HANG_SECONDS. */
void witness_trial(Witness *witness, const char *trial);
void witness_match(Witness *witness, guint64 seed, const char *map);
void witness_move(Witness *witness, const char *move);
