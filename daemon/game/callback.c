#include "callback.h"

static Activity private_activity;
static Activity *activity = &private_activity;

const char *callback_name(Callback callback)
{
    static const char *const names[] = {
        "create", "apply",  "list_moves", "describe",  "draw",    "generate",    "solve",
        "hint",   "reveal", "outcome",    "footprint", "destroy", "move_chance", "gamed_game",
    };

    for (guint bit = 0; bit < G_N_ELEMENTS(names); bit++)
        if (callback == 1U << bit)
            return names[bit];
    return NULL;
}

Activity *callback_activity(void)
{
    return activity;
}

void callback_share_activity(Activity *shared)
{
    activity = shared;
}

void callback_enter(Callback callback)
{
    activity->callback = callback;
    activity->calls++;
}
