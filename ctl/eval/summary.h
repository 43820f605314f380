/* The summary of a run, for a person or a script. `ranked` is from tally_rank(), and not empty. */
#pragma once

#include "setup.h"
#include "tally.h"

/* One bot's figures a line each, or a table if the bots are ranked. */
void summary_print(const Setup *setup, const GPtrArray *ranked, gboolean draws_bars);

/* An array with an object for each bot. */
json_t *summary_as_json(const Setup *setup, const GPtrArray *ranked);

/* Whether those objects have the fields that the template asks for. */
gboolean summary_check_template(const Setup *setup, const char *template, GError **error);
