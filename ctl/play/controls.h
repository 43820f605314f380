/* What each key does on a screen, and what the player has typed, selected and scrolled so far. */
#pragma once

#include "board.h"
#include "editor.h"
#include "frontend.h"
#include "scene.h"

/* What the arrow keys do while nothing is typed. */
typedef enum {
    ARROWS_SCROLL,
    ARROWS_CHOOSE, /* in a row of the choices */
    ARROWS_POINT,  /* at a square of the board */
    ARROWS_MOVE,   /* they are the keys of choices */
    ARROWS_STEP,   /* through a review */
} Arrows;

typedef struct {
    gboolean has_vi_keys;
    gboolean has_colon; /* so that letters are typed, even if they are keys */
    Editor editor;
    GQueue pasted;     /* the lines of a paste that wait for their questions */
    char *completions; /* the names that Tab could not choose between, or NULL */
    Place square;      /* where the board's cursor is, or was last; NOWHERE before that */
    char *match;       /* whose board that is, or NULL */
    Scroll scroll;

    /* These belong to the present question. */
    const Question *question;
    Scene *scene;
    Board board; /* the scene's main one */
    Arrows arrows;
    char *selected; /* what Enter answers while nothing is typed, or NULL */
    Canvas *window; /* as it was last drawn */
} Controls;

void controls_init(Controls *controls, gboolean has_vi_keys);
void controls_clear(Controls *controls);

/* Readies them for a question, which must last until the next. */
void controls_begin(Controls *controls, const Question *question);

/* Sets `line` if the key completes an answer, and returns the kind of that. */
Response controls_press(Controls *controls, Key key, char **line);

gboolean controls_are_typing(const Controls *controls);

/* The name of a key and then what it does, for each that is of use now, the most useful first. */
GStrv controls_list_keys(const Controls *controls);
