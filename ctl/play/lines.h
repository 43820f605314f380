/* Lines of the screen, measured in columns. They may hold the styles of legend_append_styled(). */
#pragma once

#include <glib.h>

GPtrArray *lines_new(void);

/* Adds `text` in a style, which may be NULL. */
void lines_add(GPtrArray *lines, const char *style, const char *text);

int lines_widest(const GPtrArray *lines);

/* Continues each line from `column` with one of `right`, adding lines as needed. */
void lines_put_beside(GPtrArray *lines, int column, const GPtrArray *right);

int line_width(const char *line);
void line_pad(GString *line, int width);

/* Where the first character that does not fit in `width` begins, or the end. */
const char *line_after(const char *line, int width);

/* The `count` columns from `first`, with their styles. */
char *line_slice(const char *line, int first, int count);
