/* The seeds of a run, handed out one by one: those of a list, or secret ones. */
#pragma once

#include <glib.h>

/* Starts as zero. */
typedef struct {
    gint64 count;
    gint64 taken;
    GArray *ranges; /* what is left of the list from `range` on; NULL for secret seeds */
    guint range;
} Seeds;

void seeds_clear(Seeds *seeds);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Seeds, seeds_clear)

/* A list such as 3,7,10..20, or `-` for lines of them on standard input. */
gboolean seeds_init_list(Seeds *seeds, const char *list, GError **error);

void seeds_init_secret(Seeds *seeds, gint64 count);

/* There must be one left. */
gboolean seeds_take(Seeds *seeds, gint64 *seed, GError **error);
