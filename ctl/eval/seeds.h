/* The seeds of a run: those of a list, or secret ones. */
#pragma once

#include "common/jsontext.h"

#define DEFAULT_SEEDS "1..100"

/* Starts as zero. A seed's place in the run counts from 0. */
typedef struct {
    gint64 count;
    GArray *ranges;    /* NULL for secret seeds */
    GHashTable *drawn; /* the secret seeds so far, by place */
} Seeds;

void seeds_clear(Seeds *seeds);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Seeds, seeds_clear)

/* A list such as 3,7,10..20, or `-` for lines of them on standard input. */
gboolean seeds_init_list(Seeds *seeds, const char *list, GError **error);

/* `array` is of gint64, and has none twice. */
void seeds_init_array(Seeds *seeds, const GArray *array);

void seeds_init_secret(Seeds *seeds, gint64 count);

/* A secret seed is drawn when it is first asked for, and kept until it is forgotten. */
gint64 seeds_get(const Seeds *seeds, gint64 place);
void seeds_forget(const Seeds *seeds, gint64 place);

/* Makes it the seed at that place, unless there is one already. Returns whether it is that seed. */
gboolean seeds_settle(const Seeds *seeds, gint64 place, gint64 seed);

/* The list, or the number of secret seeds. */
json_t *seeds_as_json(const Seeds *seeds);
