/* Takes off a map what mail, chat, spreadsheets and programs have put on it. */
#pragma once

#include <glib.h>

/* The text without quoting marks, code fences, rules, brackets and `//` comments, and with its
 * whole numbers as plain digits. Every line keeps its number. */
char *map_tidy(const char *map);
