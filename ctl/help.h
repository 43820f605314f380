/* Help and the manual, both written from the tables of commands and options. */
#pragma once

#include "cli/command.h"

void help_print_quick_start(void);

/* Of one command, or of all the `commands` if it is NULL. */
void help_print(const Command *commands, const Command *command);

gboolean run_help(Context *context, GError **error);

/* The commands and options of gamectl(1), in mdoc. */
void help_print_manual(const Command *commands);
