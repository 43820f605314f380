/* Tells the files that people mistake for plain text, so that a refusal can say what they are. */
#pragma once

#include <glib.h>

/* Such as "found a Word document; expected plain text (...)", or NULL for no known format. */
char *formats_complain(const char *bytes, gsize length);
