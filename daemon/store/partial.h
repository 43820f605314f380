/* A file that is being written, and is deleted unless it is renamed, also on a signal that ends the
 * process. Its name is fixed, so that what `kill -9` leaves behind is used again; its lock makes a
 * second command wait. */
#pragma once

#include "disk.h"

typedef struct Partial {
    char *path;
    Fd fd;
    struct Partial *earlier;
} Partial;

#define NO_PARTIAL ((Partial){.fd = -1})

/* An empty file, whose name is `beside` and then `suffix`. */
gboolean partial_open(Partial *partial, const char *beside, const char *suffix, GError **error);

/* The last that was opened comes first. */
void partial_clear(Partial *partial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Partial, partial_clear)
