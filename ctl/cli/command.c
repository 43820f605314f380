#include "command.h"

#include "fields.h"
#include "files.h"

#include "common/text.h"
#include "streams/messages.h"
#include "streams/output.h"

#define DEFAULT_TIMEOUT_SECONDS 30.0

gboolean command_chooses_match(const Invocation *invocation)
{
    const CommandFlags flags = invocation->command->flags;

    return flags & USES_MATCH || (flags & MAKES_MATCH && !invocation_has(invocation, OPT_DETACH));
}

static json_t *option_as_json(const Invocation *invocation, Option option)
{
    switch (option_specs[option].kind) {
    case WORD_NONE:
        return json_true();
    case WORD_INTEGER:
        return json_integer(g_ascii_strtoll(invocation->values[option], NULL, 10));
    case WORD_AGE:
        return json_real(invocation_number(invocation, option, 0));
    default:
        return json_from_word(invocation->values[option]);
    }
}

gboolean command_add_match(const Invocation *invocation, json_t *params, GError **error)
{
    const char *name = invocation->values[OPT_MATCH];

    if (!name)
        name = g_getenv("GAMECTL_MATCH");
    if (name && *name == '\0')
        return fail(error, FAILURE_USAGE,
                    "GAMECTL_MATCH is empty; set it to a match's name, or unset it");
    if (name)
        json_object_set_new(params, "match", json_from_word(name));
    return TRUE;
}

json_t *command_params(const Invocation *invocation, GError **error)
{
    const Command *command = invocation->command;
    g_autoptr(json_t) params = json_object();

    if (command->flags & ABOUT_MATCH && !command_add_match(invocation, params, error))
        return NULL;
    if (command->flags & MAKES_MATCH && command_chooses_match(invocation) && !invocation->in_batch)
        json_object_set_new(params, "use", json_true());
    for (Option option = 0; option < OPTIONS; option++)
        if (invocation->values[option] && option_specs[option].param)
            json_object_set_new(params, option_specs[option].param,
                                option_as_json(invocation, option));
    if (invocation->settings)
        json_object_set(params, "options", invocation->settings);
    if (command->prepare && !command->prepare(invocation, params, error))
        return NULL;
    return g_steal_pointer(&params);
}

json_t *command_value(const Invocation *invocation, json_t *result, GError **error)
{
    const Command *command = invocation->command;
    g_autoptr(json_t) owned = result;

    /* The daemon never learns a file's name. */
    if (!owned && invocation->n_words > 0 &&
        command_word_kind(command, invocation->n_words - 1) == WORD_FILE)
        files_name_in_error(invocation_word(invocation, invocation->n_words - 1), error);
    return owned && command->digest ? command->digest(invocation, owned, error)
                                    : g_steal_pointer(&owned);
}

json_t *command_request(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    json_t *params = command_params(invocation, error);

    if (!params)
        return NULL;
    return command_value(invocation,
                         client_call(context->client, invocation->command->method, params, error),
                         error);
}

static gboolean say_what_was_done(const Command *command, const json_t *value, GError **error)
{
    if (command->flags & MAKES_MATCH)
        failure_append(error, "; the match %s was made all the same",
                       jsontext_get_string(value, "match"));
    else if (command->flags & CHANGES)
        failure_append(error, "; the %s was %s all the same", command->name,
                       command->first_word == WORD_MOVE ? "played" : "done");
    return FALSE;
}

gboolean command_takes_template(const Command *command, const json_t *value)
{
    return command->rows || (json_is_object(value) && command->first_word != WORD_FIELD);
}

gboolean command_fill_template(const Command *command, const char *template, json_t *value,
                               char end, GString *out, GError **error)
{
    g_autoptr(json_t) rows = command->rows ? command->rows(template, value) : NULL;

    for (gsize i = 0; i < (rows ? json_array_size(rows) : 1); i++) {
        if (!template_fill(out, template, rows ? json_array_get(rows, i) : value, error))
            return say_what_was_done(command, value, error);
        g_string_append_c(out, end);
    }
    return TRUE;
}

static gboolean render(Context *context, json_t *value, GString *out, GError **error)
{
    const Invocation *invocation = context->invocation;
    const Command *command = invocation->command;
    const char *template = invocation->values[OPT_FORMAT];

    if (template && command_takes_template(command, value))
        return command_fill_template(command, template, value, '\n', out, error);
    if (invocation_has(invocation, OPT_JSON) && !(command->flags & IS_TEST))
        jsontext_line(out, value);
    else if (invocation_has(invocation, OPT_DETACH))
        g_string_append_printf(out, "%s\n", jsontext_get_string(value, "match"));
    else if (command->print && !invocation_has(invocation, OPT_QUIET))
        command->print(context, value, out);
    return TRUE;
}

gboolean command_print(Context *context, json_t *value, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);

    if (!render(context, value, out, error))
        return FALSE;
    output_write(out);
    return TRUE;
}

static void warn_if_overridden(const Invocation *invocation, const json_t *value)
{
    const char *chosen = jsontext_get_string(value, "match");
    const char *variable = g_getenv("GAMECTL_MATCH");

    if (command_chooses_match(invocation) && chosen && variable && !g_str_equal(variable, chosen))
        message_warn(WARNING, "GAMECTL_MATCH is set to '%s', and overrides %s until you unset it",
                     variable, chosen);
}

gboolean command_run(Context *context, GError **error)
{
    const Command *command = context->invocation->command;

    if (command->run)
        return command->run(context, error);

    g_autoptr(json_t) value = (command->fetch ? command->fetch : command_request)(context, error);
    if (!value)
        return FALSE;
    warn_if_overridden(context->invocation, value);
    if (command->flags & IS_TEST)
        context->exit_status = json_is_true(value) ? EXIT_SUCCESS : EXIT_FAILURE;
    return command_print(context, value, error);
}

gboolean command_start(const Invocation *invocation, const char *gamed,
                       gboolean (*run)(Context *context, GError **error), int *exit_status,
                       GError **error)
{
    g_auto(Places) places = {0};

    if (!places_init(&places, invocation->values[OPT_STATE_DIR], invocation->values[OPT_SOCKET],
                     error))
        return FALSE;

    g_auto(Client) client = {
        .places = &places,
        .timeout = invocation_number(invocation, OPT_TIMEOUT, DEFAULT_TIMEOUT_SECONDS),
        .may_start = !places.socket_was_named && !invocation_has(invocation, OPT_NO_START),
        .gamed = gamed,
    };
    Context context = {.invocation = invocation, .client = &client};
    messages_use_json(invocation_has(invocation, OPT_JSON));

    const gboolean succeeded = run(&context, error);

    json_decref(context.rules);
    *exit_status = context.exit_status;
    return succeeded;
}

int command_exit_status(const Invocation *invocation, const GError *error)
{
    const gboolean is_test = invocation->command && invocation->command->flags & IS_TEST;

    return MAX(failure_exit_status(error), is_test ? 2 : 1);
}
