/* The commands about the collection of matches. */
#include "commands.h"

#include "cli/fields.h"
#include "streams/messages.h"
#include "streams/output.h"

#include <unistd.h>

#define METER_SECONDS 0.2

static const char *const columns[] = {"match", "game", "status", "turn", "score", "updated"};

typedef gboolean (*PageFunc)(Context *context, json_t *rows, gpointer data, GError **error);

static gboolean for_each_page(Context *context, PageFunc visit, gpointer data, GError **error)
{
    g_autoptr(json_t) params = command_params(context->invocation, error);

    while (params) {
        g_autoptr(json_t) page = client_call(context->client, "list", json_incref(params), error);

        if (!page || !visit(context, json_object_get(page, "matches"), data, error))
            return FALSE;
        if (!json_is_integer(json_object_get(page, "next")))
            return TRUE;
        json_object_set(params, "after", json_object_get(page, "next"));
    }
    return FALSE;
}

static gboolean collect_page(G_GNUC_UNUSED Context *context, json_t *rows, gpointer all,
                             G_GNUC_UNUSED GError **error)
{
    json_array_extend(all, rows);
    return TRUE;
}

json_t *fetch_list(Context *context, GError **error)
{
    g_autoptr(json_t) all = json_array();

    return for_each_page(context, collect_page, all, error) ? g_steal_pointer(&all) : NULL;
}

static gboolean print_page(Context *context, json_t *rows, G_GNUC_UNUSED gpointer data,
                           GError **error)
{
    const Invocation *invocation = context->invocation;
    const char *template = invocation->values[OPT_FORMAT];
    g_autoptr(GString) out = g_string_new(NULL);

    if (!template)
        template = invocation_has(invocation, OPT_QUIET)
                       ? "{match}"
                       : "{match}\t{game}\t{status}\t{turn}\t{score}\t{updated}";
    if (invocation_has(invocation, OPT_JSON))
        for (gsize i = 0; i < json_array_size(rows); i++)
            jsontext_line(out, json_array_get(rows, i));
    else if (!command_fill_template(invocation->command, template, rows, '\n', out, error))
        return FALSE;
    output_write(out);
    return TRUE;
}

static void print_table(const json_t *rows)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    int widths[G_N_ELEMENTS(columns)] = {0};
    const gsize n_columns = G_N_ELEMENTS(columns);

    for (gsize i = 0; i < (json_array_size(rows) + 1) * n_columns; i++) {
        const char *column = columns[i % n_columns];

        if (i < n_columns)
            g_string_ascii_up(g_string_assign(text, column));
        else
            field_append(g_string_truncate(text, 0),
                         json_object_get(json_array_get(rows, i / n_columns - 1), column));
        widths[i % n_columns] = MAX(widths[i % n_columns], (int)text->len);
        g_ptr_array_add(cells, g_strdup(text->str));
    }
    g_string_truncate(text, 0);
    for (gsize i = 0; i < cells->len; i++) {
        if (i % n_columns + 1 < n_columns)
            g_string_append_printf(text, "%-*s  ", widths[i % n_columns], (char *)cells->pdata[i]);
        else
            g_string_append_printf(text, "%s\n", (char *)cells->pdata[i]);
    }
    output_write(text);
}

gboolean run_list(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;

    if (!isatty(STDOUT_FILENO) || invocation_wants_data(invocation) ||
        invocation_has(invocation, OPT_QUIET))
        return for_each_page(context, print_page, NULL, error);

    g_autoptr(json_t) rows = fetch_list(context, error);
    if (rows)
        print_table(rows);
    return rows != NULL;
}

/* A name comes first among those that begin with it. */
json_t *find_stored(Client *client, json_t *name)
{
    g_autoptr(json_t) page =
        client_call(client, "list", json_pack("{sO si}", "prefix", name, "limit", 1), NULL);
    json_t *first = json_array_get(json_object_get(page, "matches"), 0);

    return json_equal(json_object_get(first, "match"), name) ? json_incref(first) : NULL;
}

/* A batch keeps the choice to itself, and only asks whether the match is there. If it seems not to
 * be, `log` gives the daemon's own word on that, and needs no plugin either. */
json_t *fetch_use(Context *context, GError **error)
{
    g_autoptr(json_t) choice =
        json_pack("{so}", "match", json_from_word(invocation_word(context->invocation, 0)));
    const gboolean in_batch = context->invocation->in_batch;

    if (!client_connect(context->client, error))
        return NULL;

    g_autoptr(json_t) stored =
        in_batch ? find_stored(context->client, json_object_get(choice, "match")) : NULL;
    if (stored)
        return g_steal_pointer(&choice);

    g_autoptr(json_t) result =
        client_call(context->client, in_batch ? "log" : "use", json_incref(choice), error);
    return result ? g_steal_pointer(&choice) : NULL;
}

gboolean prepare_rm(const Invocation *invocation, json_t *params, GError **error)
{
    if ((invocation->n_words > 0) == (json_object_size(params) > 0))
        return fail(error, FAILURE_USAGE,
                    "give either names or filters (--game, --status, --older-than); "
                    "`rm --older-than 0` deletes every match");
    if (invocation->n_words == 0)
        return TRUE;

    json_t *names = json_array();
    for (guint i = 0; i < invocation->n_words; i++)
        json_array_append_new(names, json_from_word(invocation_word(invocation, i)));
    json_object_set_new(params, "matches", names);
    return TRUE;
}

/* A second connection asks how far the first one's request has come. */
static void follow_removal(const Client *client)
{
    g_autoptr(Channel) channel = NULL;
    int cause = 0;

    while (progress_can_show() && !channel_wait(client->channel, METER_SECONDS)) {
        if (!channel)
            channel = channel_open(client->places, client->timeout, &cause);
        if (!channel || !channel_send(channel, "status", NULL, NULL))
            return;

        g_autoptr(json_t) status = channel_receive(channel, client->timeout, NULL);
        if (!status)
            return;
        progress_show_share("removing", json_object_get(status, "removing"));
    }
}

/* The names, which may be a million, are not asked for unless they are to be shown. */
gboolean run_rm(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    g_autoptr(json_t) params = command_params(invocation, error);

    if (!params)
        return FALSE;
    if (invocation->n_words == 0 && !invocation_wants_data(invocation))
        json_object_set_new(params, "quiet", json_true());
    if (!client_send(context->client, "rm", params, error))
        return FALSE;
    follow_removal(context->client);
    progress_clear();

    g_autoptr(json_t) result = client_receive(context->client, "rm", params, error);
    return result && command_print(context, result, error);
}
