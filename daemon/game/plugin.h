/* Loads a plugin's file without trusting it to be whole, or to stay as it is. */
#pragma once

#include <gamed/game.h>

/* Reads a file that looks like a complete shared library. */
GBytes *plugin_read(const char *path, GError **error);

/* Loads a private copy of `contents`, which were read from `path`, after trying it in a child. */
const GamedGame *plugin_load(const char *path, GBytes *contents, GError **error);

/* The child's whole work: `gamed --probe FILE`. Returns its exit status. */
int plugin_probe(const char *path);
