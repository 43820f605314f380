#include "failure.h"

#include "text.h"

#include <string.h>

enum {
    LONGEST_MESSAGE = 2000,
};

/* A code or an exit status that is left out is 1. */
typedef struct {
    const char *name;
    int exit_status;
    int rpc_code;
} FailureKind;

static const FailureKind kinds[] = {
    [FAILURE_OTHER] = {.name = "failed"},
    [FAILURE_BAD_MAP] = {.name = "bad-map"},
    [FAILURE_BAD_OPTION] = {.name = "bad-option"},
    [FAILURE_ILLEGAL_MOVE] = {.name = "illegal-move", .exit_status = 4},
    [FAILURE_CANNOT_REPLAY] = {.name = "cannot-replay"},
    [FAILURE_BAD_EXPORT] = {.name = "bad-export"},
    [FAILURE_FILE] = {.name = "file"},
    [FAILURE_FORBIDDEN] = {.name = "forbidden", .exit_status = 3},
    [FAILURE_INVALID_REQUEST] = {.name = "invalid-request", .rpc_code = -32600},
    [FAILURE_LIMIT] = {.name = "limit"},
    [FAILURE_MATCH_OVER] = {.name = "match-over", .exit_status = 5},
    [FAILURE_NAME_TAKEN] = {.name = "name-taken"},
    [FAILURE_NO_DAEMON] = {.name = "no-daemon", .exit_status = 3},
    [FAILURE_NO_SUCH_FIELD] = {.name = "no-such-field"},
    [FAILURE_NO_SUCH_GAME] = {.name = "no-such-game"},
    [FAILURE_NO_SUCH_MATCH] = {.name = "no-such-match"},
    [FAILURE_NO_SUCH_METHOD] = {.name = "no-such-method", .rpc_code = -32601},
    [FAILURE_NO_SUCH_TURN] = {.name = "no-such-turn"},
    [FAILURE_PARSE] = {.name = "parse-error", .rpc_code = -32700},
    [FAILURE_PLUGIN_FAULT] = {.name = "plugin-fault"},
    [FAILURE_PROTOCOL] = {.name = "protocol"},
    [FAILURE_STORAGE] = {.name = "storage"},
    [FAILURE_UNSUPPORTED] = {.name = "unsupported"},
    [FAILURE_USAGE] = {.name = "usage", .exit_status = 2, .rpc_code = -32602},
    [FAILURE_WRONG_TURN] = {.name = "wrong-turn", .exit_status = 6},
};

typedef struct {
    guint line;
    char *reason;
    char *moves;
} FailureErrorPrivate;

static void failure_error_private_init(FailureErrorPrivate *details)
{
    *details = (FailureErrorPrivate){0};
}

static void failure_error_private_copy(const FailureErrorPrivate *from, FailureErrorPrivate *to)
{
    to->line = from->line;
    to->reason = g_strdup(from->reason);
    to->moves = g_strdup(from->moves);
}

static void failure_error_private_clear(FailureErrorPrivate *details)
{
    g_free(details->reason);
    g_free(details->moves);
}

G_DEFINE_EXTENDED_ERROR(FailureError, failure_error)

void failure_set(GError **error, Failure code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(FAILURE, code, format, arguments));
    va_end(arguments);
}

void failure_recast(GError **error, Failure code, const char *format, ...)
{
    va_list arguments;

    if (!error)
        return;
    va_start(arguments, format);
    g_autofree char *prefix = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autoptr(GError) cause = g_steal_pointer(error);
    failure_set(error, code, "%s%s", prefix, cause->message);
}

void failure_append(GError **error, const char *format, ...)
{
    va_list arguments;

    if (!error)
        return;
    va_start(arguments, format);
    g_autofree char *suffix = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *message = (*error)->message;
    (*error)->message = g_strconcat(message, suffix, NULL);
}

guint failure_line(const GError *error)
{
    return error->domain == FAILURE ? failure_error_get_private(error)->line : 0;
}

void failure_set_line(GError *error, guint line)
{
    failure_error_get_private(error)->line = line;
}

const char *failure_reason(const GError *error)
{
    return error->domain == FAILURE ? failure_error_get_private(error)->reason : NULL;
}

const char *failure_moves(const GError *error)
{
    return error->domain == FAILURE ? failure_error_get_private(error)->moves : NULL;
}

void failure_set_refusal(GError *error, const char *reason, const char *moves)
{
    FailureErrorPrivate *details = failure_error_get_private(error);
    g_autofree char *old_reason = details->reason;
    g_autofree char *old_moves = details->moves;

    details->reason = g_strdup(reason);
    details->moves = g_strdup(moves);
}

static const FailureKind *kind_of(const GError *error)
{
    const gboolean known = error->domain == FAILURE && (guint)error->code < G_N_ELEMENTS(kinds);

    return &kinds[known ? error->code : FAILURE_OTHER];
}

const char *failure_name(const GError *error)
{
    return kind_of(error)->name;
}

int failure_rpc_code(const GError *error)
{
    return kind_of(error)->rpc_code ? kind_of(error)->rpc_code : 1;
}

int failure_exit_status(const GError *error)
{
    return MAX(kind_of(error)->exit_status, 1);
}

Failure failure_from_name(const char *name)
{
    for (guint code = 0; code < G_N_ELEMENTS(kinds); code++)
        if (g_strcmp0(name, kinds[code].name) == 0)
            return code;
    return FAILURE_OTHER;
}

/* A long message loses its middle, where it quotes the input between the cause and the remedy. */
char *failure_message(const GError *error)
{
    const gsize length = strlen(error->message);
    const gsize kept = LONGEST_MESSAGE / 2;

    if (length <= LONGEST_MESSAGE)
        return text_escaped(error->message);

    g_autofree char *shortened =
        g_strdup_printf("%.*s...%s", (int)kept, error->message, error->message + length - kept);
    return text_escaped(shortened);
}
