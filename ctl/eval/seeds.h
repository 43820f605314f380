/* The seeds of a run: those of a list, or secret ones. */
#pragma once

#include <glib.h>

/* Starts as zero. */
typedef struct {
    gint64 count;
    GArray *ranges; /* NULL for secret seeds */
} Seeds;

void seeds_clear(Seeds *seeds);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Seeds, seeds_clear)

/* A list such as 3,7,10..20, or `-` for lines of them on standard input. */
gboolean seeds_init_list(Seeds *seeds, const char *list, GError **error);

/* `array` is of gint64, and has none twice. */
void seeds_init_array(Seeds *seeds, const GArray *array);

void seeds_init_secret(Seeds *seeds, gint64 count);

/* The seed at a place in the run, which counts from 0. A secret one is drawn anew at each call. */
gboolean seeds_get(const Seeds *seeds, gint64 place, gint64 *seed, GError **error);
