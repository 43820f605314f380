/* The methods of the protocol. dispatch.c says what each takes, and docs/protocol.md what each
 * does. `error` is never NULL. */
#pragma once

#include "call.h"

/* create.c */
Outcome method_new(Call *call, GError **error);
Outcome method_fork(Call *call, GError **error);
Outcome method_import(Call *call, GError **error);
Outcome method_verify(Call *call, GError **error);

/* play.c */
Outcome method_move(Call *call, GError **error);
Outcome method_show(Call *call, GError **error);
Outcome method_scene(Call *call, GError **error);
Outcome method_watch(Call *call, GError **error);
Outcome method_unwatch(Call *call, GError **error);
Outcome method_log(Call *call, GError **error);
Outcome method_undo(Call *call, GError **error);
Outcome method_export(Call *call, GError **error);

/* advice.c */
Outcome method_solve(Call *call, GError **error);
Outcome method_hint(Call *call, GError **error);
Outcome method_review(Call *call, GError **error);

/* matches.c */
Outcome method_list(Call *call, GError **error);
Outcome method_unfinished(Call *call, GError **error);
Outcome method_use(Call *call, GError **error);
Outcome method_scores(Call *call, GError **error);
Outcome method_rm(Call *call, GError **error);

/* games.c */
Outcome method_games(Call *call, GError **error);
Outcome method_rules(Call *call, GError **error);
Outcome method_generate(Call *call, GError **error);

/* control.c */
Outcome method_status(Call *call, GError **error);
Outcome method_backup(Call *call, GError **error);
Outcome method_check(Call *call, GError **error);
Outcome method_reload(Call *call, GError **error);
Outcome method_stop(Call *call, GError **error);
