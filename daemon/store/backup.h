/* Copying the store of a running daemon, which alone can read it. A gamed that gamectl has started
 * for a backup or a repair makes an empty file, and asks the daemon to fill it. */
#pragma once

#include "database.h"
#include "files.h"

/* The daemon's side. The copy is of the store as it is at the last step. */
typedef struct Backup Backup;

Backup *backup_new(Database *store, const char *uri, GError **error);
void backup_free(Backup *backup);

/* Only while no commit is pending. */
Step backup_step(Backup *backup, gint64 deadline, GError **error);

/* The other side. With no `copy`, it asks the daemon to check the store instead. It waits for as
 * long as the daemon takes, and calls `on_wait` often meanwhile. `damage` is set to any that the
 * daemon knows of. STEP_MORE means that nobody listens, as while a daemon starts or stops. */
Step backup_ask_daemon(const char *socket_path, const char *copy, void (*on_wait)(void),
                       char **damage, GError **error);
