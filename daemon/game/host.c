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
        "create",      "apply", "list_moves", "describe",   "draw",      "generate",
        "solve",       "hint",  "reveal",     "outcome",    "footprint", "destroy",
        "move_chance", "scene", "move_score", "gamed_game",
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
    LONGEST_SIDE = 1000,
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

/* The services of a scene, which is a JSON array of parts. What is null, false or 0 is left out. */

static const char too_few_cells[] = "gave a board too few cells";

static void write_key(GString *out, const char *key)
{
    if (out->str[out->len - 1] != '{')
        g_string_append_c(out, ',');
    jsontext_string(out, key);
    g_string_append_c(out, ':');
}

static void write_text(GString *out, const char *key, const char *text)
{
    if (text) {
        write_key(out, key);
        jsontext_string(out, text);
    }
}

static void write_number(GString *out, const char *key, gint64 number)
{
    if (number != 0) {
        write_key(out, key);
        text_append_number(out, number);
    }
}

static void write_flag(GString *out, const char *key, gboolean is_set)
{
    if (is_set) {
        write_key(out, key);
        jsontext_literal(out, "true");
    }
}

/* Returns the buffer for the other members of the part, or NULL. Unless it is sound, it is `fault`.
 */
static GString *begin_part(const GamedHost *table, const char *kind, gboolean is_sound,
                           const char *fault)
{
    Host *host = host_for(table, IN_SCENE);

    if (host && host->cells_due > 0)
        host->fault = too_few_cells;
    else if (host && !is_sound)
        host->fault = fault;
    if (!host || host->fault)
        return NULL;
    g_string_append(host->out, host->out->str[host->out->len - 1] == '[' ? "{" : ",{");
    write_text(host->out, "kind", kind);
    return host->out;
}

static void add_board(const GamedHost *table, const GamedBoard *board)
{
    GString *out = begin_part(
        table, "board",
        MIN(board->rows, board->columns) > 0 && MAX(board->rows, board->columns) <= LONGEST_SIDE &&
            MAX(board->symbol_width, board->note_width) <= LONGEST_SIDE &&
            (!board->other_key || strlen(board->other_key) == 1),
        "added a board with a size out of range, or a key that is not one character");

    if (!out)
        return;
    write_number(out, "rows", board->rows);
    write_number(out, "columns", board->columns);
    write_text(out, "title", board->title);
    write_number(out, "symbol_width", board->symbol_width);
    write_number(out, "note_width", board->note_width);
    write_flag(out, "has_row_numbers", board->has_row_numbers);
    write_flag(out, "has_column_numbers", board->has_column_numbers);
    write_text(out, "column_labels", board->column_labels);
    write_flag(out, "has_gaps", board->has_gaps);
    write_text(out, "move_name", board->move_name);
    write_text(out, "other_name", board->other_name);
    write_text(out, "other_key", board->other_key);
    jsontext_literal(out, ",\"cells\":[");
    ((Host *)table)->cells_due = board->rows * board->columns;
}

static void add_cell(const GamedHost *table, const GamedCell *cell)
{
    Host *host = host_for(table, IN_SCENE);

    if (host && host->cells_due == 0 && !host->fault)
        host->fault = "added a cell that no board has room for";
    if (!host || host->fault)
        return;

    GString *out = g_string_append_c(host->out, '{');
    write_text(out, "symbol", cell->symbol);
    write_text(out, "brief", cell->brief);
    write_text(out, "note", cell->note);
    write_text(out, "style", cell->style);
    write_text(out, "move", cell->move);
    write_text(out, "other_move", cell->other_move);
    write_flag(out, "is_focus", cell->is_focus);
    g_string_append(out, --host->cells_due > 0 ? "}," : "}]}");
}

static void add_gauge(const GamedHost *table, const GamedGauge *gauge)
{
    GString *out = begin_part(table, "gauge", gauge->label && gauge->most > 0,
                              "added a gauge with no label, or whose `most` is below 1");

    if (!out)
        return;
    write_text(out, "label", gauge->label);
    write_number(out, "value", gauge->value);
    write_number(out, "most", gauge->most);
    write_text(out, "text", gauge->text);
    write_text(out, "color", gauge->color);
    g_string_append_c(out, '}');
}

G_GNUC_PRINTF(4, 5)
static void add_line(const GamedHost *table, GamedLineKind kind, const char *style,
                     const char *format, ...)
{
    static const char *const kinds[] = {"line", "row", "row", "heading", "caption", "question"};
    const gboolean is_known = (guint)kind < G_N_ELEMENTS(kinds);
    GString *out =
        begin_part(table, is_known ? kinds[kind] : NULL, is_known, "added a line of no known kind");
    va_list arguments;

    if (!out)
        return;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_text(out, "text", text);
    write_text(out, "style", style);
    write_flag(out, "is_marked", kind == GAMED_LINE_MARKED_ROW);
    g_string_append_c(out, '}');
}

static void add_symbol(const GamedHost *table, const GamedSymbol *symbol)
{
    GString *out = begin_part(table, "symbol", symbol->symbol && symbol->meaning,
                              "added a legend's entry with no symbol or no meaning");

    if (!out)
        return;
    write_text(out, "symbol", symbol->symbol);
    write_text(out, "meaning", symbol->meaning);
    write_text(out, "style", symbol->style);
    g_string_append_c(out, '}');
}

static void add_choice(const GamedHost *table, const GamedChoice *choice)
{
    GString *out = begin_part(table, "choice", host_is_valid_move(choice->move),
                              "added a choice with no move");

    if (!out)
        return;
    write_text(out, "move", choice->move);
    write_text(out, "keys", choice->keys);
    write_text(out, "warning", choice->warning);
    write_flag(out, "is_default", choice->is_default);
    write_flag(out, "needs_enter", choice->needs_enter);
    g_string_append_c(out, '}');
}

/* Calling a plugin */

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
                .add_board = add_board,
                .add_cell = add_cell,
                .add_gauge = add_gauge,
                .add_line = add_line,
                .add_symbol = add_symbol,
                .add_choice = add_choice,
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
    host->cells_due = 0;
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
    if (!host->fault && host->cells_due > 0)
        host->fault = too_few_cells;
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
