/* Copying a store and its log into one file, also while a daemon writes to them. */
#pragma once

#include "disk.h"

/* The copy has every change that was stored before the call. Damage is copied like the rest. The
 * process must not have the store open in SQLite. `damage` is set if the file has a wrong header
 * or length, which its log may hide in the copy. It and `progress` may be NULL. */
gboolean snapshot_take(const char *store_path, Fd copy, const char *copy_path,
                       ProgressFunc progress, char **damage, GError **error);
