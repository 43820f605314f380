/* The file that the daemon writes a new store in, and its way into the old one's place.
 *
 * A draft is STORE-new, and is renamed. If the store's disk has no room for it, STORE-new is a
 * link to a file on another. That link becomes STORE-next once the draft is whole, and the draft
 * is copied over the store; after a kill, the next start copies it again. */
#pragma once

#include "disk.h"

typedef struct {
    char *store_path;
    char *path;
    Fd fd;
    gboolean is_beside;
} Draft;

/* An empty file in the first place, from number `*place` on, that may have room for `size` bytes.
 * `*place` moves past it. NULL, with errno set, if there is none. */
Draft *draft_new(const char *store_path, guint *place, guint64 size);

/* Deletes it, unless it was adopted. */
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* The one step after which the draft is the store. Close the old one, and call draft_settle(). */
gboolean draft_adopt(Draft *draft, GError **error);

/* Copies in a draft that was adopted from elsewhere, and deletes one that never was. */
gboolean draft_settle(const char *store_path, GError **error);

/* The draft that was adopted but is not yet copied in, or -1. */
Fd draft_open_adopted(const char *store_path);
