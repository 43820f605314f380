/* The fuzz target for a file that is given to `restore`, or is found by `repair`. */
#pragma once

#include <glib.h>

void fuzz_restore(const char *bytes, gsize length);
