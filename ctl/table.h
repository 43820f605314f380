/* Every command. Parsing, help, the manual and completion all go by this table. */
#pragma once

#include "cli/command.h"

/* Ended by an entry with no name. */
extern const Command commands[];
