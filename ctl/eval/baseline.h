/* The rows of an earlier `eval --json`, as bots that have played already. */
#pragma once

#include "seeds.h"

#include "common/jsontext.h"

/* One bot's rows. */
typedef struct {
    char *name;       /* the file's, and the bot's if the rows have it */
    GHashTable *rows; /* their text, by seed */
    GArray *seeds;    /* of gint64, in the order of the file */
} Baseline;

void baseline_free(Baseline *baseline);

/* Returns an array of at least one Baseline. */
GPtrArray *baseline_read(const char *path, GError **error);

gboolean baseline_check_seeds(const Baseline *baseline, const Seeds *seeds, GError **error);

/* The row of one of its seeds, as an outcome. Rows do not say how a match went, so matches on one
 * map count as alike if they ended alike. */
json_t *baseline_outcome(const Baseline *baseline, gint64 seed, gboolean is_one_map);
