/* Runs a command. Most are one request:
 *
 *     words and options -> prepare() -> the method -> digest() -> print(), JSON or a template
 *
 * which is all that `batch` needs to pipeline them. */
#pragma once

#include "invocation.h"

#include "client/client.h"
#include "common/failure.h"

struct Context {
    const Invocation *invocation;
    Client *client;
    int exit_status; /* for an answer that is no error, such as a plain "no" */
    json_t *rules;   /* of the game last shown in colour, or NULL */
};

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

/* Calls `run` with a client as the options ask. `gamed` is as in Client. */
gboolean command_start(const Invocation *invocation, const char *gamed,
                       gboolean (*run)(Context *context, GError **error), int *exit_status,
                       GError **error);

int command_exit_status(const Invocation *invocation, const GError *error);
