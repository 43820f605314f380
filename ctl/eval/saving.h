/* The folders of --save: each bot's exports, and a hand-in's log. */
#pragma once

#include "setup.h"

/* The folder of --save into which earlier results are moved. */
#define SET_ASIDE ".earlier"

/* Gives each bot its `save_dir`, and touches no file. */
void saving_choose_folders(const Setup *setup);

/* Makes the folders. A hand-in that has no outcome yet has its earlier folder set aside. */
gboolean saving_prepare(const Setup *setup, GError **error);

char *saving_export_path(const Player *player, gint64 seed);
char *saving_log_path(const Player *player);

/* Returns the text of the outcome's export, or NULL, and leaves a digest of it in its place. */
char *saving_take_export(json_t *outcome);

gboolean saving_write(const Player *player, gint64 seed, const char *export, GError **error);

/* Whether the export of an earlier run's outcome is still there as it was written. */
gboolean saving_has_export(const Player *player, json_t *outcome);
