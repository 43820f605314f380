/* The methods of the protocol. table.c says what each takes; docs/protocol.md what each does. */
#pragma once

#include "call.h"

#include "rpc/request.h"

/* Checks the parameters and runs the method. `error` is never NULL. */
gboolean method_run(Call *call, const Request *request, GError **error);

/* playing.c */
gboolean method_new(Call *call, GError **error);
gboolean method_move(Call *call, GError **error);
gboolean method_show(Call *call, GError **error);
gboolean method_watch(Call *call, GError **error);
gboolean method_solve(Call *call, GError **error);

/* history.c */
gboolean method_log(Call *call, GError **error);
gboolean method_undo(Call *call, GError **error);
gboolean method_fork(Call *call, GError **error);
gboolean method_export(Call *call, GError **error);
gboolean method_import(Call *call, GError **error);
gboolean method_verify(Call *call, GError **error);

/* matches.c */
gboolean method_list(Call *call, GError **error);
gboolean method_use(Call *call, GError **error);
gboolean method_rm(Call *call, GError **error);

/* games.c */
gboolean method_games(Call *call, GError **error);
gboolean method_rules(Call *call, GError **error);
gboolean method_generate(Call *call, GError **error);

/* control.c */
gboolean method_status(Call *call, GError **error);
gboolean method_reload(Call *call, GError **error);
gboolean method_stop(Call *call, GError **error);
