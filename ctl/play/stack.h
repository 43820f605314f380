/* The parts of a screen from top to bottom, and the sharing of a window's rows among them. Rows go
 * to whoever asks first, so the order of asking decides what gives way in a small window. */
#pragma once

#include <glib.h>

typedef struct {
    GPtrArray *lines;
    GPtrArray *shorter; /* the same in fewer lines, or NULL */
    gboolean wants_gap; /* an empty line above it */
    gboolean has_gap;
    int rows; /* that it has been given */
} Part;

typedef struct {
    GPtrArray *parts;
    int rows_left;
} Stack;

void stack_init(Stack *stack, int rows);
void stack_clear(Stack *stack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stack, stack_clear)

/* Takes over `lines`. */
Part *stack_add(Stack *stack, GPtrArray *lines, gboolean wants_gap);

/* Brings a part up to `rows` and returns TRUE, or gives it nothing. */
gboolean stack_give(Stack *stack, Part *part, int rows);

/* The same, for all its lines. */
gboolean stack_give_all(Stack *stack, Part *part);

/* Brings it as near to `rows` as can be. */
void stack_give_some(Stack *stack, Part *part, int rows);

void stack_give_gaps(Stack *stack);

/* Appends the rows that each part was given, after `margin` spaces. */
void stack_draw(const Stack *stack, int margin, GPtrArray *lines);
