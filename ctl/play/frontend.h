/* How `play` talks to the player: in plain lines, or on a screen that redraws in place. */
#pragma once

#include "link/client.h"

/* What the player is shown, and asked. Any member but `prompt` may be NULL. */
typedef struct {
    const json_t *rules; /* of the game, once one is chosen */
    const json_t *view;  /* a match in play, */
    const char *page;    /* or else a text, such as the splash screen */
    const char *style;   /* of the page */
    const char *notice;  /* about the last answer: a refusal, or a hint */
    const char *prompt;  /* empty if the view asks its own question */
    gboolean is_repeat;  /* the view or page has just been shown */
} Scene;

typedef struct Frontend Frontend;
struct Frontend {
    /* Returns the player's line; NULL at the end of the input, or with `error` set. */
    char *(*ask)(Frontend *frontend, const Scene *scene, GError **error);
    void (*free)(Frontend *frontend);
    gboolean redraws; /* so it needs the full view each time, and leaves nothing behind */
};

Frontend *plain_frontend_new(gboolean in_color);

/* It watches `client`, to give the terminal back as soon as the daemon is lost. */
Frontend *screen_frontend_new(const Client *client);
