/* Everything that parses, as functions of arbitrary bytes. A target aborts if it finds a fault. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;                             /* also of its folder in corpus/ */
    void (*run)(const char *bytes, gsize length); /* the bytes have a NUL after them */
} FuzzTarget;

/* Ended by an entry with no name. */
extern const FuzzTarget fuzz_targets[];

/* Loads ninja.so and oregon.so from a directory. */
void fuzz_prepare(const char *plugin_dir);
