/* Commands from standard input, over one connection, with one line out for each. */
#include "commands.h"

#include "cli/fields.h"
#include "common/protocol.h"
#include "streams/input.h"
#include "streams/messages.h"
#include "streams/output.h"

#include <string.h>

/* These bound memory, however long the input is. */
enum {
    MOST_IN_FLIGHT = 512,
    MOST_BYTES_IN_FLIGHT = 1024 * 1024,
};

enum {
    LINES_A_WRITE = 128,
};

/* A line whose request has been sent. */
typedef struct {
    GStrv words;
    Invocation invocation;
    json_t *params; /* kept only if they lengthen the wait for the answer */
    gsize bytes;
} Entry;

typedef struct {
    Context *context;
    GQueue in_flight;
    gsize bytes_in_flight;
    guint lines;
    guint choosers;            /* entries in flight that will change `match` */
    char *match;               /* or NULL */
    gboolean has_chosen;       /* `match` is not merely the current one */
    gboolean failed_to_choose; /* the latest line that was to choose a match failed */
    GStrv keys;                /* the fields that its --format needs, or NULL */
    GString *out;
} Batch;

static void entry_free(Entry *entry)
{
    invocation_clear(&entry->invocation);
    g_strfreev(entry->words);
    json_decref(entry->params);
    g_free(entry);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)

/* A line's own --json or --format outweighs the batch's. */
static const char *template_of(const Batch *batch, const Invocation *invocation)
{
    if (invocation_wants_data(invocation))
        return invocation->values[OPT_FORMAT];
    return batch->context->invocation->values[OPT_FORMAT];
}

/* The batch's template is for views alone. Rows share the line, with tabs between them. */
static void format_value(const Batch *batch, const Invocation *invocation, json_t *value,
                         GError **error)
{
    const Command *command = invocation->command;
    const char *template = template_of(batch, invocation);
    GString *out = batch->out;

    if (!template || !command_takes_template(command, value) ||
        !(command->flags & SHOWS_VIEW || invocation_has(invocation, OPT_FORMAT)))
        jsontext_value(out, value);
    else if (command_fill_template(command, template, value, '\t', out, error) && out->len > 0)
        g_string_truncate(out, out->len - 1);
}

/* A misspelt `new` counts, since the lines after it were written for the new match. So does a line
 * that nothing can be made of, as long as the user's current match is at stake. */
static gboolean was_to_choose(const Batch *batch, const Invocation *invocation)
{
    Invocation meant = *invocation;

    if (meant.unknown)
        meant.command = command_find_nearest(meant.table, meant.unknown);
    if (!meant.command)
        return !batch->has_chosen;
    return command_chooses_match(&meant) || g_str_equal(meant.command->name, "play");
}

/* Prints the entry's line. `value` is taken over, and is NULL if `error` is set. */
static void answer(Batch *batch, const Entry *entry, json_t *value, GError **error)
{
    const Invocation *invocation = &entry->invocation;
    g_autoptr(json_t) owned = value;
    GString *out = g_string_truncate(batch->out, 0);

    if (owned && command_chooses_match(invocation)) {
        g_free(batch->match);
        batch->match = g_strdup(jsontext_get_string(owned, "match"));
        batch->has_chosen = TRUE;
    }
    if (was_to_choose(batch, invocation))
        batch->failed_to_choose = !owned;
    if (owned)
        format_value(batch, invocation, owned, error);

    if (*error) {
        g_autoptr(json_t) failure = message_as_json(*error);

        g_string_truncate(out, 0);
        if (template_of(batch, invocation))
            template_fill(out, "error {error.name} {error.message}", failure, NULL);
        else
            jsontext_value(out, failure);
        if (batch->context->exit_status == EXIT_SUCCESS)
            batch->context->exit_status = command_exit_status(invocation, *error);
    }
    output_write(g_string_append_c(out, '\n'));
}

/* The oldest answer, with only the fields that the batch's template needs; or NULL. */
static json_t *skim(const Batch *batch, const Invocation *invocation)
{
    Channel *channel = batch->context->client->channel;
    const CommandFlags flags = invocation->command->flags;

    if (!channel || !batch->keys || invocation_wants_data(invocation) || !(flags & SHOWS_VIEW) ||
        flags & MAKES_MATCH)
        return NULL;
    return channel_skim(channel, (const char *const *)batch->keys);
}

static void answer_oldest(Batch *batch)
{
    g_autoptr(Entry) entry = g_queue_pop_head(&batch->in_flight);
    const Invocation *invocation = &entry->invocation;
    g_autoptr(GError) error = NULL;
    json_t *result = skim(batch, invocation);

    if (!result)
        result = client_receive(batch->context->client, invocation->command->method, entry->params,
                                &error);
    batch->bytes_in_flight -= entry->bytes;
    batch->choosers -= command_chooses_match(invocation);
    answer(batch, entry, command_value(invocation, result, &error), &error);
}

static void answer_all(Batch *batch)
{
    while (batch->in_flight.length > 0)
        answer_oldest(batch);
}

/* Requests go out steadily, so that the daemon has work while its answers are printed. */
static void make_room(Batch *batch)
{
    Channel *channel = batch->context->client->channel;

    if (channel && ++batch->lines % LINES_A_WRITE == 0)
        channel_flush(channel);
    while (batch->in_flight.length >= MOST_IN_FLIGHT ||
           batch->bytes_in_flight >= MOST_BYTES_IN_FLIGHT)
        answer_oldest(batch);
}

static gboolean check_fit_for_batch(const Invocation *invocation, GError **error)
{
    static const Option whole_batch[] = {OPT_STATE_DIR, OPT_SOCKET, OPT_NO_START,
                                         OPT_TIMEOUT,   OPT_HELP,   OPT_VERSION};
    const Command *command = invocation->command;

    for (gsize i = 0; i < G_N_ELEMENTS(whole_batch); i++)
        if (invocation_has(invocation, whole_batch[i]))
            return fail(error, FAILURE_USAGE, "--%s cannot be used on a line of a batch",
                        option_specs[whole_batch[i]].name);
    if (!command)
        return fail(error, FAILURE_USAGE, "the line has options but no command");
    if (!command->method && !command->fetch)
        return fail(error, FAILURE_USAGE,
                    "%s cannot run in a batch, which gives each command one line", command->name);
    if (g_strv_contains((const char *const *)invocation->words->pdata, "-") ||
        g_strcmp0(invocation->values[OPT_MAP], "-") == 0)
        return fail(error, FAILURE_USAGE,
                    "standard input holds the batch, so - cannot be used in it");
    return TRUE;
}

static gboolean parse_line(const Batch *batch, Entry *entry, const char *line, gsize length,
                           GError **error)
{
    if (length > REQUEST_LIMIT)
        return fail(error, FAILURE_LIMIT, "the line is over the limit of 8 MiB");
    if (strlen(line) != length)
        return fail(error, FAILURE_USAGE, "the line has a NUL byte; save the commands as UTF-8");
    entry->words = invocation_split(line);
    entry->bytes = length;
    if (!invocation_parse(&entry->invocation, batch->context->invocation->table, entry->words,
                          error))
        return FALSE;
    entry->invocation.in_batch = TRUE;
    return check_fit_for_batch(&entry->invocation, error);
}

/* Without one of its own the batch takes the current match, and keeps to it from then on. But lines
 * that were meant for a match that could not be made must not change another. */
static gboolean settle_match(Batch *batch, const Command *command, GError **error)
{
    while (batch->choosers > 0)
        answer_oldest(batch);
    if (batch->failed_to_choose && command->flags & (CHANGES | MAKES_MATCH))
        return fail(error, FAILURE_NO_SUCH_MATCH,
                    "the batch has no match, since the line that was to choose one failed");
    if (batch->match || batch->failed_to_choose || g_getenv("GAMECTL_MATCH"))
        return TRUE;

    answer_all(batch);
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) view = client_call(batch->context->client, "show", NULL, &failure);
    batch->match = g_strdup(jsontext_get_string(view, "match"));
    if (g_error_matches(failure, FAILURE, FAILURE_NO_DAEMON)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    return TRUE;
}

/* The name is only lent, until the next answer. */
static gboolean lend_match(Batch *batch, Invocation *invocation, GError **error)
{
    if (!(invocation->command->flags & ABOUT_MATCH) || invocation_has(invocation, OPT_MATCH))
        return TRUE;
    if (!settle_match(batch, invocation->command, error))
        return FALSE;
    invocation->values[OPT_MATCH] = batch->match;
    return TRUE;
}

/* For a command that is more than one request. */
static json_t *fetch(Batch *batch, Invocation *invocation, GError **error)
{
    Context context = {.invocation = invocation, .client = batch->context->client};

    return lend_match(batch, invocation, error) ? invocation->command->fetch(&context, error)
                                                : NULL;
}

static gboolean send_request(Batch *batch, Entry *entry, GError **error)
{
    Invocation *invocation = &entry->invocation;
    Client *client = batch->context->client;

    if (!lend_match(batch, invocation, error))
        return FALSE;

    g_autoptr(json_t) params = command_params(invocation, error);
    invocation->values[OPT_MATCH] = NULL;
    if (!params)
        return FALSE;
    /* A new connection must not be asked for the lost one's replies. */
    if (!client->channel)
        answer_all(batch);

    const gsize queued = client->channel ? client->channel->output->len : 0;
    if (!client_send(client, invocation->command->method, params, error))
        return FALSE;
    if (invocation_has(invocation, OPT_TIME))
        entry->params = g_steal_pointer(&params);
    entry->bytes += client->channel->output->len - queued;
    return TRUE;
}

/* `new --daily` may go on to take a match up, and `generate --builtin` uses another method. */
static gboolean is_one_request(const Invocation *invocation)
{
    return invocation->command->method && !invocation_has(invocation, OPT_DAILY) &&
           !invocation_has(invocation, OPT_BUILTIN);
}

static void submit(Batch *batch, const char *line, gsize length)
{
    const char *first = line + strspn(line, " \t");
    g_autoptr(GError) error = NULL;

    if (first == line + length || *first == '#')
        return;

    g_autoptr(Entry) entry = g_new0(Entry, 1);
    const gboolean is_valid = parse_line(batch, entry, line, length, &error);
    if (is_valid && is_one_request(&entry->invocation) && send_request(batch, entry, &error)) {
        batch->bytes_in_flight += entry->bytes;
        batch->choosers += command_chooses_match(&entry->invocation);
        g_queue_push_tail(&batch->in_flight, g_steal_pointer(&entry));
        return;
    }

    answer_all(batch);
    answer(batch, entry, is_valid && !error ? fetch(batch, &entry->invocation, &error) : NULL,
           &error);
}

/* Refuses the line once, and throws away the rest of it as it comes. */
static void skip_long_line(Batch *batch, LineBuffer *input)
{
    gsize length = 0;

    submit(batch, "too long", REQUEST_LIMIT + 1);
    while (!line_buffer_take(input, &length) && !input->ended) {
        line_buffer_clear(input);
        input_fill(input, NULL);
    }
}

static gboolean run_lines(Batch *batch, GError **error)
{
    g_auto(LineBuffer) input = {0};
    gsize length = 0;

    for (;;) {
        const char *line = input_take(&input, &length);

        if (line) {
            submit(batch, line, length);
            make_room(batch);
            continue;
        }
        /* Whoever writes the input may be waiting for these answers before writing more. */
        if (input.ended || !input_is_ready())
            answer_all(batch);
        if (!output_flush(error))
            return FALSE;
        if (input.ended)
            return TRUE;
        if (line_buffer_size(&input) > REQUEST_LIMIT)
            skip_long_line(batch, &input);
        else if (!input_fill(&input, error))
            break;
    }
    answer_all(batch);
    return FALSE;
}

gboolean run_batch(Context *context, GError **error)
{
    const char *template = context->invocation->values[OPT_FORMAT];
    g_auto(GStrv) keys = template ? template_keys(template) : NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    Batch batch = {
        .context = context,
        .match = g_strdup(context->invocation->values[OPT_MATCH]),
        .has_chosen = invocation_has(context->invocation, OPT_MATCH),
        .keys = keys,
        .out = out,
    };
    const gboolean finished = run_lines(&batch, error);

    g_queue_clear_full(&batch.in_flight, (GDestroyNotify)entry_free);
    g_free(batch.match);
    return finished;
}
