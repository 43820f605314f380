/* How `play` talks to the player: in plain lines, or on a screen that redraws in place. */
#pragma once

#include "common/jsontext.h"

/* What the player is shown, and asked. Any member but `prompt` may be NULL. */
typedef struct {
    const json_t *rules; /* of the game, once one is chosen */
    const json_t *view;  /* a match */
    const char *page;    /* a text, such as the splash screen; with a view, the ending's picture */
    const char *style;   /* makes the page a picture, which is cropped rather than paged */
    const char *summary; /* sentences below the end of a match, one a line */
    const char *notice;  /* about the last answer: a refusal, or a hint; may be several lines */
    const char *prompt;  /* empty if the view asks its own question */
    const char *keys;    /* what else may be typed, with "; " between, the most useful first */
    gboolean is_repeat;  /* the view or page has just been shown */
    gboolean is_refusal; /* so the lines that were pasted after the last answer are moot */
    gboolean wants_file; /* so Tab completes a file's name */
} Scene;

typedef enum {
    ANSWER_LINE,
    ANSWER_NONE,        /* the input has ended, or `error` is set */
    ANSWER_INTERRUPTED, /* by `watched_fd`; what was typed so far is kept for the next question */
} Answer;

typedef struct Frontend Frontend;
struct Frontend {
    /* `watched_fd` may be -1. */
    Answer (*ask)(Frontend *frontend, const Scene *scene, int watched_fd, char **line,
                  GError **error);
    void (*free)(Frontend *frontend);
    gboolean redraws; /* so it needs the full view each time, and leaves nothing behind */
};

Frontend *plain_frontend_new(gboolean in_color);

/* NULL if the terminal cannot do it. */
Frontend *screen_frontend_new(gboolean in_color);
