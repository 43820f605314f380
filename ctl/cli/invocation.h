/* A command line, taken apart and checked. It points into the words that it was made from. */
#pragma once

#include "options.h"

#include "common/jsontext.h"

typedef struct Command Command;
typedef struct Context Context;

typedef struct {
    char *const *argv;      /* as it was given */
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

typedef enum {
    ABOUT_MATCH = 1 << 0, /* takes the match from -m or GAMECTL_MATCH */
    MAKES_MATCH = 1 << 1, /* and makes it the current one, unless -d is given */
    SHOWS_VIEW = 1 << 2,
    CHANGES = 1 << 3,    /* so a failure to show the result must say that it was done */
    IS_TEST = 1 << 4,    /* exit status 1 means "no", so no failure may have it */
    USES_MATCH = 1 << 5, /* makes the match that it names the current one */
} CommandFlags;

/* An entry in ctl/table.c. command.h says how its functions are called. */
struct Command {
    const char *name;
    const char *group;
    const char *arguments;
    const char *summary;
    const char *details; /* may be NULL */
    const char *example;
    guint least_words;
    guint most_words;
    WordKind first_word;
    WordKind other_words;
    OptionSet options;
    CommandFlags flags;

    /* Each may be NULL. `error` never is. */
    const char *method;
    gboolean (*prepare)(const Invocation *invocation, json_t *params, GError **error);
    json_t *(*digest)(const Invocation *invocation, json_t *result, GError **error);
    void (*print)(Context *context, const json_t *value, GString *out);
    json_t *(*rows)(const char *template, json_t *value); /* the objects for --format */
    json_t *(*fetch)(Context *context, GError **error);   /* gets the value some other way */
    gboolean (*run)(Context *context, GError **error);    /* does everything, outside a batch */
};

/* The command that the first of the words names. */
const Command *command_find(const Command *table, char **words, GError **error);

/* The command that a misspelt word may have been meant for, or NULL. */
const Command *command_find_nearest(const Command *table, const char *word);

WordKind command_word_kind(const Command *command, guint index);

/* Reads every word even after a mistake, so that --json applies to the error as well. */
gboolean invocation_parse(Invocation *invocation, const Command *table, char *const *argv,
                          GError **error);
void invocation_clear(Invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

/* NULL past the last one. */
const char *invocation_word(const Invocation *invocation, guint index);

gboolean invocation_has(const Invocation *invocation, Option option);

/* Every value that an option was given, in order. Only the array is the caller's. */
GPtrArray *invocation_values(const Invocation *invocation, Option option);

double invocation_number(const Invocation *invocation, Option option, double absent);

/* Whether --json or --format was given. */
gboolean invocation_wants_data(const Invocation *invocation);

/* Splits a line of a batch as a shell would, but with no expansions. A quote with no partner is an
 * ordinary character, and only a # by itself begins a comment. */
GStrv invocation_split(const char *line);
