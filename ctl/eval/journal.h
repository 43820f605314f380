/* The file of --resume, in which finished matches are noted.
 *
 * It is lines of JSON, and only ever grows. The first line has the setup of the run. A line such as
 * {"seeds":"1..100"} has its seeds, or the number of secret ones, and the last such line counts.
 * Each other line is an array of outcomes, to which their `place` and `bot` are added. `bot` has
 * the checksum of the bot's files, so an outcome is of no use to a bot that has changed.
 *
 * In version 1 the bots are part of the setup, and an outcome has the number of its `player` there.
 * The first run that takes up such a file notes its outcomes again in today's form. */
#pragma once

#include "seeds.h"
#include "setup.h"

typedef struct Journal Journal;

/* Makes the file if need be, and locks it. */
Journal *journal_open(const char *path, GError **error);
void journal_free(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_free)

/* Leaves `seeds` alone if the file is new. */
gboolean journal_get_seeds(const Journal *journal, Seeds *seeds, GError **error);

/* Gives the players their outcomes, and `seeds` the secret ones that were drawn. A file of other
 * setup or seeds is refused. */
gboolean journal_resume(Journal *journal, const Setup *setup, Seeds *seeds, GError **error);

gboolean journal_note(Journal *journal, const Player *player, gint64 place, json_t *outcome,
                      GError **error);
