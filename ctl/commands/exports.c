/* The commands about exports. */
#include "commands.h"

#include "cli/fields.h"
#include "cli/files.h"
#include "streams/messages.h"
#include "streams/output.h"

void print_json(G_GNUC_UNUSED Context *context, const json_t *value, GString *out)
{
    jsontext_line(out, value);
}

static gboolean add_export(json_t *params, const char *path, GError **error)
{
    return json_object_set_new(params, "export", files_read_export(path, error)) == 0;
}

gboolean prepare_import(const Invocation *invocation, json_t *params, GError **error)
{
    return add_export(params, invocation_word(invocation, 0), error);
}

static json_t *read_assignment(const Invocation *invocation, GError **error)
{
    const char *map = invocation->values[OPT_MAP];
    g_autoptr(json_t) params = command_params(invocation, error);

    if (params && map && invocation_has(invocation, OPT_RANDOM)) {
        failure_set(error, FAILURE_USAGE, "give --map or --random, not both");
        return NULL;
    }
    if (params && map && json_object_set_new(params, "map", files_read_map(map, error)) != 0)
        return NULL;
    return g_steal_pointer(&params);
}

static gboolean is_fault_of_map(const Invocation *invocation, const GError *error)
{
    return invocation_has(invocation, OPT_MAP) && g_error_matches(error, FAILURE, FAILURE_BAD_MAP);
}

/* A failure's message names the file that is at fault. */
static json_t *verify_file(const Context *context, json_t *assignment, const char *path,
                           GError **error)
{
    if (!add_export(assignment, path, error))
        return NULL;

    g_autoptr(json_t) result =
        client_call(context->client, "verify", json_incref(assignment), error);
    if (is_fault_of_map(context->invocation, *error))
        files_name_in_error(context->invocation->values[OPT_MAP], error);
    else
        g_prefix_error(error, "%s: ", path);
    if (!result)
        return NULL;

    json_t *verdict = json_pack("{so}", "file", json_from_word(path));
    json_object_update(verdict, result);
    return verdict;
}

json_t *fetch_verify(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    g_autoptr(json_t) assignment = read_assignment(invocation, error);
    g_autoptr(json_t) verdicts = json_array();

    for (guint i = 0; assignment && i < invocation->n_words; i++)
        if (json_array_append_new(verdicts, verify_file(context, assignment,
                                                        invocation_word(invocation, i), error)) !=
            0)
            return NULL;
    return assignment ? json_pack("{sO}", "files", verdicts) : NULL;
}

json_t *rows_verify(G_GNUC_UNUSED const char *template, json_t *verdicts)
{
    return json_incref(json_object_get(verdicts, "files"));
}

/* A file that fails gets its line like any other: it is an answer, not an error of the command. */
static gboolean print_verdict(const Invocation *invocation, const char *path, const json_t *verdict,
                              const GError *failure, GError **error)
{
    const char *template = invocation->values[OPT_FORMAT];
    g_autoptr(json_t) refusal = verdict ? NULL : message_as_json(failure);
    g_autoptr(GString) out = g_string_new(NULL);

    if (refusal) {
        json_object_set_new(refusal, "file", json_from_word(path));
        verdict = refusal;
        template = "{error.message}";
    }
    if (invocation_has(invocation, OPT_JSON))
        jsontext_value(out, verdict);
    else if (invocation_has(invocation, OPT_QUIET) && !refusal)
        return TRUE;
    else if (!template_fill(out, template ? template : "{file} {status} {score}", verdict, error))
        return FALSE;
    output_write(g_string_append_c(out, '\n'));
    return TRUE;
}

gboolean run_verify(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    g_autoptr(json_t) assignment = read_assignment(invocation, error);
    g_autoptr(GError) refusal_of_map = NULL;

    for (guint i = 0; assignment && i < invocation->n_words; i++) {
        const char *path = invocation_word(invocation, i);
        g_autoptr(GError) failure = NULL;

        if (!client_connect(context->client, error))
            return FALSE;

        g_autoptr(json_t) verdict = verify_file(context, assignment, path, &failure);
        if (!verdict)
            context->exit_status = MAX(context->exit_status, failure_exit_status(failure));
        /* The other exports are still tried, since this one may be of the wrong game. */
        if (is_fault_of_map(invocation, failure)) {
            g_clear_error(&refusal_of_map);
            refusal_of_map = g_steal_pointer(&failure);
        } else if (!print_verdict(invocation, path, verdict, failure, error)) {
            return FALSE;
        }
    }
    if (refusal_of_map)
        g_propagate_error(error, g_steal_pointer(&refusal_of_map));
    return *error == NULL;
}
