/* A list of matches' ids and names, packed tight, that gives its memory back as it is read. */
#pragma once

#include <glib.h>

/* Both start as zero. */
typedef struct {
    GQueue blocks;
    gsize taken; /* bytes of the first block */
} Roster;

typedef struct {
    const GList *block;
    gsize offset;
} RosterPlace;

void roster_clear(Roster *roster);
void roster_add(Roster *roster, gint64 id, const char *name);

/* Reads on from `place`. Not after roster_take(). */
gboolean roster_next(const Roster *roster, RosterPlace *place, gint64 *id, const char **name);

/* Removes the first. The name lasts until the next call. */
gboolean roster_take(Roster *roster, gint64 *id, const char **name);
