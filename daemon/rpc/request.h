/* One JSON-RPC request, taken apart. */
#pragma once

#include "common/jsontext.h"

enum {
    MOST_ARGUMENTS = 16, /* more than any method takes */
    LONGEST_PLAIN_LINE = 256,
};

typedef struct {
    const char *name;
    json_t *value;
} Argument;

/* The names point into what it was read from; the values are its own. */
typedef struct {
    json_t *id; /* NULL in a notification */
    const char *method;
    Argument arguments[MOST_ARGUMENTS];
    guint n_arguments;
    gboolean is_positional;
} Request;

void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

/* Sets `id` even if the request is invalid, provided the id itself is not. */
gboolean request_from_json(Request *request, const json_t *json, GError **error);

/* A short cut past Jansson, which takes as long to parse a move as the rest of the daemon takes to
 * play it. It reads only a valid request made of plain ASCII strings, booleans and small whole
 * numbers, and returns FALSE for any other line. It writes into `line` either way. */
gboolean request_from_plain_line(Request *request, char *line, gsize length);
