/* The summary of a run, for a person or a script. `ranked` is from tally_rank(), and not empty. */
#pragma once

#include "tally.h"
#include "terms.h"

/* One bot's figures a line each, or a table if the bots are ranked. */
void summary_print(const Terms *terms, const GPtrArray *ranked, gboolean draws_bars);

/* An array with an object for each bot. */
json_t *summary_as_json(const Terms *terms, const GPtrArray *ranked);

/* Whether those objects have the fields that the template asks for. */
gboolean summary_check_template(const Terms *terms, const char *template, GError **error);
