/* The rows of an earlier `eval --json`, as bots that have played already. */
#pragma once

#include "seeds.h"

#include "common/jsontext.h"

/* One bot's rows. */
typedef struct {
    char *name;       /* the file's, and the bot's too if the file has several */
    GHashTable *rows; /* as outcomes */
    GArray *seeds;    /* of gint64, in the order of the file */
} Baseline;

void baseline_free(Baseline *baseline);

/* Returns an array of at least one Baseline. It refuses rows that are not of the `kind`. */
GPtrArray *baseline_read(const char *path, json_t *kind, GError **error);

gboolean baseline_check_seeds(const Baseline *baseline, const Seeds *seeds, GError **error);
