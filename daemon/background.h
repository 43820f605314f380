/* Going into the background. The command that the user typed waits until its daemon is ready, so
 * that it can fail with the cause. */
#pragma once

#include <glib.h>

/* Forks, and so comes before anything that starts a thread or takes the lock. Only the new process
 * returns, unless the fork fails. `may_give_way` makes it no failure if that process leaves in
 * silence before it is ready. */
gboolean background_enter(gboolean may_give_way, GError **error);

/* Lets the waiting command end, if there is one. */
void background_tell_ready(void);
