/* How `play` talks to the player: in plain lines, or on a screen that redraws in place. */
#pragma once

#include "common/jsontext.h"

/* Words of `play`'s own that have a key on a screen. */
typedef enum {
    SHORTCUT_HINT = 1 << 0,
    SHORTCUT_UNDO = 1 << 1,
    SHORTCUT_HELP = 1 << 2,
    SHORTCUT_BACK = 1 << 3,
    SHORTCUT_RETRY = 1 << 4,
} Shortcuts;

/* What the player is shown, and asked. Any pointer may be NULL. */
typedef struct {
    const json_t *rules;   /* of the game, once one is chosen */
    const json_t *view;    /* a match */
    const char *page;      /* a text, such as the instructions; with a view, a picture for it */
    const json_t *patches; /* the colours of the page */
    const char *earlier;   /* the messages of the turns before this one, as lines */
    const char *summary;   /* sentences below a match, one a line */
    const char *notice;    /* about the last answer: a refusal, or a hint; may be several lines */
    const char *prompt;    /* a question, unless the view asks its own */
    /* The answers, unless they are the view's moves. Strings stand in a row. Objects are a menu
     * down the screen, and have `move` and `text`, and perhaps a `heading` and a `detail`. */
    const json_t *choices;
    const char *selected; /* the answer that Enter gives on a screen, if not the first choice */
    const char *played;   /* in a review, the move that was made on this board */
    const char *better;   /* and the one that would have been better */
    Shortcuts shortcuts;
    gboolean is_picture; /* the page is one, so it may be cut or left out */
    gboolean is_offline; /* so any key interrupts, for the daemon to be sought again */
    gboolean is_review;  /* so the arrows answer with its words */
    gboolean is_repeat;  /* the view or page has just been shown */
    gboolean is_refusal; /* so the lines that were pasted after the last answer are moot */
    gboolean wants_file; /* so Tab completes a file's name */
} Question;

typedef enum {
    RESPONSE_LINE,
    RESPONSE_SHORTCUT,    /* the line is a word of `play`'s own, even if a move has that name */
    RESPONSE_NONE,        /* the player has left, or `error` is set */
    RESPONSE_INTERRUPTED, /* by `watched_fd` or `is_offline`; what was typed is kept for the next
                             question */
} Response;

typedef struct Frontend Frontend;
struct Frontend {
    /* `watched_fd` may be -1. */
    Response (*ask)(Frontend *frontend, const Question *question, int watched_fd, char **line,
                    GError **error);
    /* Leaves `farewell` on the terminal, and frees the frontend. */
    void (*close)(Frontend *frontend, const GString *farewell);
    gboolean redraws; /* so it needs the full view each time, and leaves nothing behind */
};

Frontend *plain_frontend_new(gboolean in_color);

/* NULL if the terminal cannot do it. */
Frontend *screen_frontend_new(gboolean in_color, gboolean has_vi_keys);
