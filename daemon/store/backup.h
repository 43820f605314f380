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

/* The other side. */
typedef enum {
    ASKED_COPIED, /* or else it knows of damage, which is then given */
    ASKED_FAILED, /* the only one that sets `error` */
    ASKED_NOBODY, /* it is starting or stopping, or its socket is gone */
    ASKED_UNABLE, /* it is of an earlier release, or does not answer */
} Asked;

Asked backup_ask_daemon(const char *socket_path, const char *copy, ProgressFunc progress,
                        char **damage, GError **error);
