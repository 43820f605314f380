/* Every way a request can fail, as one GError domain: its name on the wire, its JSON-RPC code and
 * gamectl's exit status. */
#pragma once

#include <glib.h>

typedef enum {
    FAILURE_OTHER,
    /* These four are GamedError, so plugins share the domain. */
    FAILURE_BAD_MAP,
    FAILURE_BAD_OPTION,
    FAILURE_ILLEGAL_MOVE,
    FAILURE_CANNOT_REPLAY,

    FAILURE_BAD_EXPORT,
    FAILURE_FILE,
    FAILURE_FORBIDDEN,
    FAILURE_INVALID_REQUEST,
    FAILURE_LIMIT,
    FAILURE_MATCH_OVER,
    FAILURE_NAME_TAKEN,
    FAILURE_NO_DAEMON,
    FAILURE_NO_SUCH_FIELD,
    FAILURE_NO_SUCH_GAME,
    FAILURE_NO_SUCH_MATCH,
    FAILURE_NO_SUCH_METHOD,
    FAILURE_NO_SUCH_TURN,
    FAILURE_PARSE,
    FAILURE_PLUGIN_FAULT,
    FAILURE_PROTOCOL,
    FAILURE_STORAGE,
    FAILURE_UNSUPPORTED,
    FAILURE_USAGE,
    FAILURE_WRONG_TURN,
} Failure;

#define FAILURE (failure_error_quark())
GQuark failure_error_quark(void);

void failure_set(GError **error, Failure code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* failure_set() as a value, for `return fail(...)`. */
#define fail(...) (failure_set(__VA_ARGS__), FALSE)

/* Gives an error that is already set another code, and words in front. */
void failure_recast(GError **error, Failure code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds words after the message of an error that is already set. */
void failure_append(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The line of the map that is at fault, or 0. */
guint failure_line(const GError *error);
void failure_set_line(GError *error, guint line);

/* Why a move is illegal, and the legal ones, each ended by a newline. NULL for other errors. */
const char *failure_reason(const GError *error);
const char *failure_moves(const GError *error);
void failure_set_refusal(GError *error, const char *reason, const char *moves);

const char *failure_name(const GError *error);
int failure_rpc_code(const GError *error);
int failure_exit_status(const GError *error);
Failure failure_from_name(const char *name);

/* The message, safe for JSON, a log or a terminal, and of bounded length. */
char *failure_message(const GError *error);
