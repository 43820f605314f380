#include "host.h"

#include "common/failure.h"
#include "common/protocol.h"
#include "common/text.h"

#include <string.h>

/* Callbacks */

static Activity private_activity;
static Activity *activity = &private_activity;

const char *callback_name(Callback callback)
{
    static const char *const names[] = {
        "create", "apply",  "list_moves", "describe",  "draw",    "generate",    "solve",
        "hint",   "reveal", "outcome",    "footprint", "destroy", "move_chance", "gamed_game",
    };

    for (guint bit = 0; bit < G_N_ELEMENTS(names); bit++)
        if (callback == 1U << bit)
            return names[bit];
    return NULL;
}

Activity *callback_activity(void)
{
    return activity;
}

void callback_share_activity(Activity *shared)
{
    activity = shared;
}

void callback_enter(Callback callback)
{
    activity->callback = callback;
    activity->calls++;
}

/* The services */

enum {
    DEEPEST_FIELD = 32,
    LONGEST_MESSAGE = 1000,
};

G_STATIC_ASSERT((int)GAMED_ERROR_BAD_MAP == FAILURE_BAD_MAP);
G_STATIC_ASSERT((int)GAMED_ERROR_BAD_OPTION == FAILURE_BAD_OPTION);
G_STATIC_ASSERT((int)GAMED_ERROR_ILLEGAL_MOVE == FAILURE_ILLEGAL_MOVE);
G_STATIC_ASSERT((int)GAMED_ERROR_OLD_RULES == FAILURE_CANNOT_REPLAY);

/* The Host behind a table, or NULL if the running callback may not use the service. */
static Host *host_for(const GamedHost *table, Callback allowed)
{
    Host *host = (Host *)table;

    if (host->callback & allowed)
        return host;
    host->fault = "used a host function from a callback that may not use it";
    return NULL;
}

static gint64 option(const GamedHost *table, const char *name, gint64 unset)
{
    const char *value = jsontext_get_string(((const Host *)table)->options, name);

    return value ? g_ascii_strtoll(value, NULL, 10) : unset;
}

static guint64 roll(const GamedHost *table, guint64 highest)
{
    Host *host = host_for(table, IN_CREATE | IN_APPLY | IN_GENERATE);

    return host ? dice_roll(&host->dice, highest) : 0;
}

G_GNUC_PRINTF(2, 3)
static void say(const GamedHost *table, const char *format, ...)
{
    Host *host = host_for(table, IN_CREATE | IN_APPLY);
    char message[LONGEST_MESSAGE + 1];
    va_list arguments;

    if (!host)
        return;
    va_start(arguments, format);
    const gsize length = g_vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (length > LONGEST_MESSAGE)
        host->fault = "said something longer than 1000 bytes";
    else
        text_append_line(host->messages, message);
}

static const GamedLine *read_lines(const GamedHost *table, GamedIsData is_data)
{
    static const GamedLine no_lines = {0};
    Host *host = host_for(table, IN_CREATE);

    if (!host || !host->map)
        return &no_lines;
    if (!host->lines) {
        host->lines = map_lines_read(host->map, is_data);
        host->read_lines = TRUE;
        host->is_data = is_data;
    }
    return map_lines_data(host->lines);
}

static const GamedLine *read_titles(const GamedHost *table)
{
    const GamedLine *data = read_lines(table, NULL);
    const MapLines *lines = ((const Host *)table)->lines;

    return lines ? map_lines_titles(lines) : data;
}

G_GNUC_PRINTF(3, 4)
static void bad_map(GError **error, guint line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    GError *problem = g_error_new_valist(FAILURE, FAILURE_BAD_MAP, format, arguments);
    va_end(arguments);
    if (line > 0)
        g_prefix_error(&problem, "line %u: ", line);
    failure_set_line(problem, line);
    g_propagate_error(error, problem);
}

gboolean host_is_valid_move(const char *move)
{
    return move && *move && strlen(move) <= MOVE_LIMIT && text_is_printable(move);
}

static void offer(const GamedHost *table, const char *move)
{
    Host *host = host_for(table, IN_LIST_MOVES | IN_SOLVE | IN_HINT);

    if (host && !host_is_valid_move(move))
        host->fault = "offered a move that is not 1 to 256 bytes of printable UTF-8";
    else if (host)
        text_append_line(host->out, move);
}

/* Writes what goes before a value, and returns the buffer for the value, or NULL. */
static GString *begin_field(const GamedHost *table, const char *key)
{
    Host *host = host_for(table, IN_DESCRIBE);

    if (!host)
        return NULL;
    if ((key == NULL) != (host->lists & 1)) {
        host->fault = "gave a key to an item of a list, or none to a field";
        return NULL;
    }

    GString *out = host->out;
    if (out->str[out->len - 1] != '{' && out->str[out->len - 1] != '[')
        g_string_append_c(out, ',');
    if (key) {
        jsontext_string(out, key);
        g_string_append_c(out, ':');
    }
    return out;
}

static void put_number(const GamedHost *table, const char *key, gint64 value)
{
    GString *out = begin_field(table, key);

    if (out)
        text_append_number(out, value);
}

static void put_boolean(const GamedHost *table, const char *key, gboolean value)
{
    GString *out = begin_field(table, key);

    if (out)
        g_string_append(out, value ? "true" : "false");
}

static void put_string(const GamedHost *table, const char *key, const char *value)
{
    GString *out = begin_field(table, key);

    if (out && value)
        jsontext_string(out, value);
    else if (out)
        jsontext_literal(out, "null");
}

static void begin_container(const GamedHost *table, const char *key, gboolean is_list)
{
    Host *host = (Host *)table;
    GString *out = begin_field(table, key);

    if (!out)
        return;
    if (++host->depth > DEEPEST_FIELD)
        host->fault = "nested its fields more than 32 deep";
    host->lists = host->lists << 1 | is_list;
    g_string_append_c(out, is_list ? '[' : '{');
}

static void begin_object(const GamedHost *table, const char *key)
{
    begin_container(table, key, FALSE);
}

static void begin_list(const GamedHost *table, const char *key)
{
    begin_container(table, key, TRUE);
}

static void end(const GamedHost *table)
{
    Host *host = host_for(table, IN_DESCRIBE);

    if (!host)
        return;
    if (host->depth == 0) {
        host->fault = "called end() with no list or object open";
        return;
    }
    g_string_append_c(host->out, host->lists & 1 ? ']' : '}');
    host->lists >>= 1;
    host->depth--;
}

static gboolean out_of_time(const GamedHost *table)
{
    const Host *host = host_for(table, IN_SOLVE);

    return !host || g_get_monotonic_time() >= host->deadline;
}

void host_init(Host *host, const GamedGame *game, json_t *options, Dice dice)
{
    *host = (Host){
        .table =
            {
                .size = sizeof(GamedHost),
                .errors = FAILURE,
                .option = option,
                .roll = roll,
                .say = say,
                .read_lines = read_lines,
                .bad_map = bad_map,
                .offer = offer,
                .put_number = put_number,
                .put_boolean = put_boolean,
                .put_string = put_string,
                .begin_object = begin_object,
                .begin_list = begin_list,
                .end = end,
                .out_of_time = out_of_time,
                .read_titles = read_titles,
                .is_note = map_line_is_note,
            },
        .game = game,
        .options = options,
        .dice = dice,
        .messages = g_string_new(NULL),
    };
}

void host_clear(Host *host)
{
    json_decref(host->options);
    g_string_free(host->messages, TRUE);
}

const GamedHost *host_enter(Host *host, Callback callback, GString *out)
{
    callback_enter(callback);
    host->callback = callback;
    host->fault = NULL;
    host->out = out;
    host->depth = 0;
    host->lists = 0;
    return &host->table;
}

gboolean host_fault(const GamedGame *game, const char *fault, GError **error)
{
    return fail(error, FAILURE_PLUGIN_FAULT, "the plugin of %s is faulty: it %s", game->name,
                fault);
}

gboolean host_leave(Host *host, GError **error)
{
    host->callback = IN_NONE;
    g_clear_pointer(&host->lines, map_lines_free);
    if (!host->fault && host->depth > 0)
        host->fault = "left a list or an object open";
    return !host->fault || host_fault(host->game, host->fault, error);
}

/* A plugin's code must not pass for one of the daemon's own, such as `storage`. */
static gboolean is_proper_refusal(Callback callback, const GError *refusal)
{
    if (!refusal || refusal->domain != FAILURE)
        return FALSE;
    if (callback == IN_APPLY)
        return refusal->code == GAMED_ERROR_ILLEGAL_MOVE;
    return refusal->code == GAMED_ERROR_BAD_MAP || refusal->code == GAMED_ERROR_BAD_OPTION ||
           refusal->code == GAMED_ERROR_OLD_RULES;
}

gboolean host_leave_with(Host *host, gconstpointer result, GError *refusal, GError **error)
{
    g_autoptr(GError) owned = refusal;

    if (result && refusal)
        host->fault = "set an error and yet returned a result";
    else if (!result && !is_proper_refusal(host->callback, refusal))
        host->fault = "failed without a fitting error from host->errors";
    if (!host_leave(host, error))
        return FALSE;
    if (!result)
        g_propagate_error(error, g_steal_pointer(&owned));
    return result != NULL;
}

char *host_generate(const GamedGame *game, guint64 seed, const json_t *options, GError **error)
{
    GError *refusal = NULL;
    Host host;

    if (!game->generate) {
        failure_set(error, FAILURE_UNSUPPORTED, "%s cannot generate maps", game->name);
        return NULL;
    }
    host_init(&host, game, json_deep_copy(options), dice_for_map(seed));

    g_autofree char *map = game->generate(host_enter(&host, IN_GENERATE, NULL), &refusal);
    if (map && !g_utf8_validate(map, -1, NULL))
        host.fault = "generated a map that is not valid UTF-8";

    const gboolean generated = host_leave_with(&host, map, refusal, error);
    host_clear(&host);
    return generated ? g_steal_pointer(&map) : NULL;
}
