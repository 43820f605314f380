/* Who is watching which match. */
#pragma once

#include "rpc/outbox.h"

typedef struct Watchers Watchers;

Watchers *watchers_new(void);
void watchers_free(Watchers *watchers);

void watchers_add(Watchers *watchers, gint64 match_id, Outbox *outbox);
void watchers_remove(Watchers *watchers, Outbox *outbox);

gboolean watchers_of_match(const Watchers *watchers, gint64 match_id);
gboolean watchers_include(const Watchers *watchers, const Outbox *outbox);

/* Sends a line to the match's watchers; the last one ends their watch. */
void watchers_tell(Watchers *watchers, gint64 match_id, const GString *event, gboolean is_last);
