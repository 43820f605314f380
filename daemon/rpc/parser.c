#include "parser.h"

#include "common/protocol.h"

/* Many small values take many times the room of their line. While those in use hold this much, the
 * next such line waits; but not for ever, since their requests may be long ones. */
#define ROOM (48 * MIB)

enum {
    MANY_VALUES = 10000,
    PATIENCE_MILLISECONDS = 2000,
};

struct Parser {
    GQueue waiting;
    Parse *in_hand;
    GThread *thread;
    gsize held; /* by values that have not been released */
    guint timer;
};

struct Parse {
    Parser *parser;
    Waker waker; /* zero once released */
    gsize length;
    gboolean is_bulky;
    gboolean is_done;

    /* The thread's, while it is in hand. */
    char *line;
    json_t *value;
    GError *error;
    gsize footprint;
};

static void start_next(Parser *parser, gboolean is_overdue);

static void parse_free(Parse *parse)
{
    g_free(parse->line);
    json_decref(parse->value);
    g_clear_error(&parse->error);
    g_free(parse);
}

static gboolean hand_back(gpointer data)
{
    Parser *parser = data;
    Parse *parse = g_steal_pointer(&parser->in_hand);

    g_clear_pointer(&parser->thread, g_thread_join);
    if (parse->waker.wake) {
        parse->is_done = TRUE;
        parser->held += parse->footprint;
        waker_wake(&parse->waker);
    } else {
        parse_free(parse);
    }
    start_next(parser, FALSE);
    return G_SOURCE_REMOVE;
}

static gpointer work(gpointer data)
{
    Parse *parse = data;

    parse->value = jsontext_parse(parse->line, parse->length, &parse->footprint, &parse->error);
    g_clear_pointer(&parse->line, g_free);
    g_idle_add_full(G_PRIORITY_DEFAULT, hand_back, parse->parser, NULL);
    return NULL;
}

static gboolean on_overdue(gpointer data)
{
    Parser *parser = data;

    parser->timer = 0;
    start_next(parser, TRUE);
    return G_SOURCE_REMOVE;
}

static void start_next(Parser *parser, gboolean is_overdue)
{
    if (parser->in_hand || parser->waiting.length == 0)
        return;

    const Parse *next = g_queue_peek_head(&parser->waiting);
    if (next->is_bulky && parser->held >= ROOM && !is_overdue) {
        if (parser->timer == 0)
            parser->timer = g_timeout_add(PATIENCE_MILLISECONDS, on_overdue, parser);
        return;
    }
    if (next->is_bulky)
        g_clear_handle_id(&parser->timer, g_source_remove);
    parser->in_hand = g_queue_pop_head(&parser->waiting);
    parser->thread = g_thread_try_new("parser", work, parser->in_hand, NULL);
    if (!parser->thread)
        work(parser->in_hand);
}

Parser *parser_new(void)
{
    return g_new0(Parser, 1);
}

void parser_free(Parser *parser)
{
    g_clear_pointer(&parser->thread, g_thread_join);
    while (g_source_remove_by_user_data(parser))
        continue;
    g_clear_pointer(&parser->in_hand, parse_free);
    g_free(parser);
}

/* Roughly: a list of strings has a comma after a quote for each, and a map has one only if it is
 * escaped. */
static gboolean has_many_values(const char *line, gsize length)
{
    gsize count = 0;

    for (gsize i = 2; i < length && count < MANY_VALUES; i++)
        count += line[i] == ',' && line[i - 1] == '"' && line[i - 2] != '\\';
    return count >= MANY_VALUES;
}

Parse *parser_start(Parser *parser, const char *line, gsize length, Waker waker)
{
    Parse *parse = g_new(Parse, 1);

    *parse = (Parse){
        .parser = parser, .waker = waker, .length = length, .line = g_memdup2(line, length)};
    parse->is_bulky = has_many_values(line, length);

    /* A large map does not wait behind long exports. */
    GList *first_bulky = parser->waiting.head;
    while (first_bulky && !((const Parse *)first_bulky->data)->is_bulky)
        first_bulky = first_bulky->next;
    g_queue_insert_before(&parser->waiting, parse->is_bulky ? NULL : first_bulky, parse);
    start_next(parser, FALSE);
    return parse;
}

gboolean parse_is_done(const Parse *parse)
{
    return parse->is_done;
}

json_t *parse_value(const Parse *parse, GError **error)
{
    if (parse->error)
        g_propagate_error(error, g_error_copy(parse->error));
    return parse->value;
}

gsize parse_footprint(const Parse *parse)
{
    return parse->is_done ? parse->footprint : parse->length;
}

void parse_release(Parse *parse)
{
    Parser *parser = parse->parser;

    if (parse == parser->in_hand) {
        parse->waker = (Waker){0};
        return;
    }
    if (parse->is_done)
        parser->held -= parse->footprint;
    else
        g_queue_remove(&parser->waiting, parse);
    parse_free(parse);
    start_next(parser, FALSE);
}
