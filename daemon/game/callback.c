#include "callback.h"

static Mark private_mark;
static Mark *mark = &private_mark;
static void (*after_callback)(void);

const char *callback_name(Callback callback)
{
    static const char *const names[] = {
        "create", "apply",  "list_moves", "describe",  "draw",    "generate",   "solve",
        "hint",   "reveal", "outcome",    "footprint", "destroy", "gamed_game",
    };

    for (guint bit = 0; bit < G_N_ELEMENTS(names); bit++)
        if (callback == 1U << bit)
            return names[bit];
    return NULL;
}

Mark *callback_mark(void)
{
    return mark;
}

void callback_supervise(Mark *shared, void (*check)(void))
{
    mark = shared;
    after_callback = check;
}

void callback_enter(Callback callback)
{
    mark->callback = callback;
    mark->calls++;
}

void callback_leave(void)
{
    if (after_callback)
        after_callback();
}
