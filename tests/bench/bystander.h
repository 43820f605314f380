/* What some work costs everyone else: how long another client waits, and the memory that it takes.
 */
#pragma once

#include <glib.h>

typedef struct Bystander Bystander;

/* On threads of its own, it makes a stored move every millisecond, and weighs the sandbox's daemon
 * together with its workers. */
Bystander *bystander_start(void);

/* Prints a row for the worst delay, whose target is 0 if it has none, and one for the memory unless
 * `most_mib` is 0. */
void bystander_finish(Bystander *bystander, const char *name, int most_milliseconds, int most_mib);

/* Both, round a shell command that must succeed. */
void report_delay(const char *name, const char *command, int most_milliseconds);

void report_memory(const char *name, gint64 kibibytes, int most_mib);
