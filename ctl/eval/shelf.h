/* Holds any number of JSON values by number, in bounded memory. What does not fit goes to temporary
 * files that have no name. */
#pragma once

#include "common/jsontext.h"

typedef struct Shelf Shelf;

Shelf *shelf_new(void);
void shelf_free(Shelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, shelf_free)

/* Numbers count up from 0, and have few gaps. */
gboolean shelf_put(Shelf *shelf, gint64 number, json_t *value, GError **error);

/* Sets `value` to NULL if nothing was put there. To take a value twice, put it back. */
gboolean shelf_take(Shelf *shelf, gint64 number, json_t **value, GError **error);

/* One more than the highest number that was ever put. */
gint64 shelf_end(const Shelf *shelf);
