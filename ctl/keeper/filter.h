/* The seccomp filter of a room, which denies what Landlock does not. */
#pragma once

#include <glib.h>

/* The versions of Landlock from which it governs these things. */
enum {
    ABI_WITH_REFER = 2, /* moving a file to another folder */
    ABI_WITH_TRUNCATE = 3,
    ABI_WITH_SIGNALS = 6,
};

/* `memory` is in bytes. Ends the process with a message if it fails. */
void filter_system_calls(long landlock_abi, guint64 memory);
