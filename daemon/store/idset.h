/* A set of matches' ids. A million that lie together take a bit each. */
#pragma once

#include <glib.h>

typedef struct IdSet IdSet;

IdSet *idset_new(void);
void idset_free(IdSet *set);

gint64 idset_count(const IdSet *set);
gboolean idset_has(const IdSet *set, gint64 id);
void idset_put(IdSet *set, gint64 id, gboolean is_member);
void idset_subtract(IdSet *set, const IdSet *others);
