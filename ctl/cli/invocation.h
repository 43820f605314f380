/* A command line, taken apart and checked. It points into the words that it was made from. */
#pragma once

#include "options.h"

#include "common/jsontext.h"

typedef struct Command Command;

typedef struct {
    const Command *table;   /* the commands that there are, ended by one with no name */
    const Command *command; /* NULL if none was given */
    const char *unknown;    /* the word in its place, if that was the mistake */
    GPtrArray *words;       /* its arguments, ended by NULL */
    guint n_words;
    const char *values[OPTIONS]; /* the last given, or NULL; empty for a flag */
    GArray *earlier;             /* the values that a repeat took the place of, or NULL */
    json_t *settings;            /* from --set, or NULL */
    gboolean in_batch;
} Invocation;

/* Reads every word even after a mistake, so that --json applies to the error as well. */
gboolean invocation_parse(Invocation *invocation, const Command *table, char *const *argv,
                          GError **error);
void invocation_clear(Invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

/* NULL past the last one. */
const char *invocation_word(const Invocation *invocation, guint index);

gboolean invocation_has(const Invocation *invocation, Option option);

/* Every value that an option was given, in order. The array is the caller's, its strings are not.
 */
GPtrArray *invocation_values(const Invocation *invocation, Option option);

double invocation_number(const Invocation *invocation, Option option, double absent);

/* Whether --json or --format was given. */
gboolean invocation_wants_data(const Invocation *invocation);

/* Splits a line of a batch as a shell would, but with no expansions. A quote with no partner is an
 * ordinary character, and only a # by itself begins a comment. */
GStrv invocation_split(const char *line);
