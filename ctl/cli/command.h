/* A command is an entry in ctl/table.c and a few small functions. Most are one request:
 *
 *     words and options -> prepare() -> the method -> digest() -> print(), JSON or a template
 *
 * which is all that `batch` needs to pipeline them. */
#pragma once

#include "invocation.h"

#include "common/failure.h"
#include "link/client.h"

typedef struct {
    const Invocation *invocation;
    Client *client;
    int exit_status; /* for an answer that is no error, such as a plain "no" */
    json_t *rules;   /* of the game last shown in colour, or NULL */
} Context;

typedef enum {
    ABOUT_MATCH = 1 << 0, /* takes the match from -m or GAMECTL_MATCH */
    MAKES_MATCH = 1 << 1, /* and makes it the current one, unless -d is given */
    SHOWS_VIEW = 1 << 2,
    CHANGES = 1 << 3,    /* so a failure to show the result must say that it was done */
    IS_TEST = 1 << 4,    /* exit status 1 means "no", so no failure may have it */
    USES_MATCH = 1 << 5, /* makes the match that it names the current one */
} CommandFlags;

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

WordKind command_word_kind(const Command *command, guint index);

/* Whether later commands are to be about the match that this one gives. */
gboolean command_chooses_match(const Invocation *invocation);

/* Sets `match` if -m or GAMECTL_MATCH names one. */
gboolean command_add_match(const Invocation *invocation, json_t *params, GError **error);

/* The parameters of the request: the match, the options, and what prepare() adds. */
json_t *command_params(const Invocation *invocation, GError **error);

/* The value from the request's result (taken over), which is NULL if `error` is set. */
json_t *command_value(const Invocation *invocation, json_t *result, GError **error);

/* The whole of the above. */
json_t *command_request(Context *context, GError **error);

/* A template applies to an object or to a command's rows. Other values print as usual. */
gboolean command_takes_template(const Command *command, const json_t *value);

/* Appends the filled-in template and then `end`, for the value or for each of its rows. */
gboolean command_fill_template(const Command *command, const char *template, json_t *value,
                               char end, GString *out, GError **error);

/* Prints a value as the options ask. */
gboolean command_print(Context *context, json_t *value, GError **error);

gboolean command_run(Context *context, GError **error);
int command_exit_status(const Invocation *invocation, const GError *error);
