/* Stores made and spoilt behind the daemon's back. */
#pragma once

#include "sandbox.h"

/* A store of the first release with `count` matches, oregon-1 onwards. Every third is given up,
 * and each thousandth has moves enough for a chunk. Its directory is made. */
void make_old_store(const char *path, int count);

/* The same, as the daemon upgrades it. */
void make_store(const char *path, int count);

/* Runs statements, and returns the first column of the last row, or 0. */
gint64 store_sql(const char *path, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Pages count from 1. */
void wipe_page(const char *path, gint64 number);

gint64 file_size(const char *path);
