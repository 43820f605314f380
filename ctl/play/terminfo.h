/* What the terminal named by TERM sends and understands, from the terminfo database. A terminal
 * that is not in it is taken for an ANSI one. */
#pragma once

#include <glib.h>

/* Call it first. FALSE if the terminal cannot move its cursor about. */
gboolean terminfo_load(void);

/* A string capability, by a name such as "kcuu1"; NULL if the terminal lacks it. */
const char *terminfo_string(const char *name);

/* The names of all string capabilities, ended by NULL. */
const char *const *terminfo_names(void);

/* Appends a capability, if the terminal has it. */
void terminfo_append(GString *out, const char *name);

/* Appends what puts the cursor there, counting from 0. */
void terminfo_append_move(GString *out, int row, int column);
