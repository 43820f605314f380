/* A plugin's file: copying it, loading it in this process, and checking what it declares. */
#pragma once

#include "common/jsontext.h"

#include <gamed/game.h>

/* Returns the descriptor, in full size and with `options` and `legend` never NULL. It and the
 * module stay for the life of the process. A bad file can crash the caller. */
const GamedGame *descriptor_open(const char *path, GError **error);

/* All of it but the code, with the members of the `rules` method. */
json_t *descriptor_describe(const GamedGame *game);

gboolean descriptor_is_name(const char *name);

/* An *image* is a private copy of a plugin's file. Every process loads the game from it, so all get
 * the same version whatever happens at the path: `cp` over a loaded library would crash them. It is
 * in memory, so it needs no room on the disk and leaves nothing behind. */

/* An empty one's descriptor, or -1. */
int image_new(GError **error);

/* Copies a file that looks like a whole shared library. If there is no room, it stays empty. */
gboolean image_fill(int image, const char *path, GError **error);

gboolean image_is_empty(int image);

/* Whether both are copies of the same version. An empty one equals none. */
gboolean image_equal(int image, int other);

/* Loads it in this process, or the file at `path` if it is empty. The descriptor may be closed
 * afterwards. */
const GamedGame *image_load(int image, const char *path, GError **error);
