/* Counts out the rows of a window. */
#include "stack.h"

static void part_free(gpointer data)
{
    Part *part = data;

    g_ptr_array_unref(part->lines);
    g_clear_pointer(&part->shorter, g_ptr_array_unref);
    g_free(part);
}

void stack_init(Stack *stack, int rows)
{
    *stack = (Stack){.parts = g_ptr_array_new_with_free_func(part_free), .rows_left = rows};
}

void stack_clear(Stack *stack)
{
    g_ptr_array_unref(stack->parts);
}

Part *stack_add(Stack *stack, GPtrArray *lines, gboolean wants_gap)
{
    Part *part = g_new(Part, 1);

    *part = (Part){.lines = lines, .wants_gap = wants_gap};
    g_ptr_array_add(stack->parts, part);
    return part;
}

gboolean stack_give(Stack *stack, Part *part, int rows)
{
    const int more = MAX(rows - part->rows, 0);

    if (more > stack->rows_left)
        return FALSE;
    part->rows += more;
    stack->rows_left -= more;
    return TRUE;
}

gboolean stack_give_all(Stack *stack, Part *part)
{
    return stack_give(stack, part, (int)part->lines->len);
}

void stack_give_some(Stack *stack, Part *part, int rows)
{
    stack_give(stack, part, MIN(rows, part->rows + stack->rows_left));
}

void stack_give_gaps(Stack *stack)
{
    for (guint i = 0; i < stack->parts->len && stack->rows_left > 0; i++) {
        Part *part = stack->parts->pdata[i];

        if (part->wants_gap && part->rows > 0 && !part->has_gap) {
            part->has_gap = TRUE;
            stack->rows_left--;
        }
    }
}

void stack_draw(const Stack *stack, int margin, GPtrArray *lines)
{
    for (guint i = 0; i < stack->parts->len; i++) {
        const Part *part = stack->parts->pdata[i];
        const GPtrArray *source =
            part->shorter && part->rows < (int)part->lines->len ? part->shorter : part->lines;

        for (int row = part->has_gap ? -1 : 0; row < part->rows; row++) {
            const char *line = row >= 0 && row < (int)source->len ? source->pdata[row] : "";

            g_ptr_array_add(lines, g_strdup_printf("%*s%s", *line ? margin : 0, "", line));
        }
    }
}
