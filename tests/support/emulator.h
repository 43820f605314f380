/* What a terminal makes of a program's output, by libvterm. */
#pragma once

#include <glib.h>

typedef struct Emulator Emulator;

/* Without the library the others do nothing, and the tests that need them are skipped. */
gboolean emulator_is_there(void);

Emulator *emulator_new(void);
void emulator_free(Emulator *emulator);
void emulator_resize(Emulator *emulator, int columns, int rows);
void emulator_feed(Emulator *emulator, const char *bytes, gsize length);

/* Each row, with a newline and without the spaces before that. */
char *emulator_read(const Emulator *emulator);

/* The contrast (1 to 21, as in WCAG) of the faintest character, in xterm's colours on a white or a
 * black background. */
double emulator_least_contrast(const Emulator *emulator, gboolean on_white);
