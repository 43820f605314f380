/* Parses long lines on a thread, one at a time. Jansson cannot be interrupted, and a long export
 * would otherwise hold up every client. */
#pragma once

#include "waiter.h"

#include "common/jsontext.h"

typedef struct Parser Parser;
typedef struct Parse Parse;

Parser *parser_new(void);

/* Every parse must have been released. */
void parser_free(Parser *parser);

/* Copies the line. `waker` is woken when it has been parsed. */
Parse *parser_start(Parser *parser, const char *line, gsize length, Waker waker);

gboolean parse_is_done(const Parse *parse);

/* Once it is done: the value, which stays the parse's, or NULL. */
json_t *parse_value(const Parse *parse, GError **error);

/* The memory that it holds: the line, and later the value. */
gsize parse_footprint(const Parse *parse);

/* At any time. */
void parse_release(Parse *parse);
