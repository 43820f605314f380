/* A record as a document that people can hand around. */
#pragma once

#include "game/record.h"

void export_write(GString *out, const Record *record);

/* Checks the document's form. Whether its moves give its result is for a replay to say. */
Record *export_read(const json_t *document, GError **error);
