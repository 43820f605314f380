/* Tests that need a disk small enough to fill. */
#pragma once

#include "sandbox.h"

/* Adds a test whose state directory is a file system of 4 MiB, and whose TMPDIR is `elsewhere`. It
 * runs in a process with a mount namespace of its own, and is skipped where there are none. */
void small_disk_add_test(const char *name, void (*test)(void));
void small_disk_add_slow_test(const char *name, void (*test)(void));

/* With the file state/filler. */
void small_disk_fill(void);
