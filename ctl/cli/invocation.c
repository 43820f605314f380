#include "invocation.h"

#include "common/failure.h"
#include "common/text.h"

#include <string.h>

enum {
    USUAL_WORDS = 4,
};

typedef struct {
    Option option;
    const char *value;
} EarlierValue;

static const Command *find_exactly(const Command *table, const char *name)
{
    for (const Command *command = table; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

const Command *command_find_nearest(const Command *table, const char *word)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (const Command *command = table; command->name; command++)
        g_ptr_array_add(names, (gpointer)command->name);
    g_ptr_array_add(names, NULL);

    const char *nearest = text_nearest(word, (const char *const *)names->pdata);
    return nearest ? find_exactly(table, nearest) : NULL;
}

const Command *command_find(const Command *table, char **words, GError **error)
{
    const Command *command = find_exactly(table, words[0]);

    if (command)
        return command;

    const Command *nearest = command_find_nearest(table, words[0]);
    g_autofree char *move = g_strjoinv(" ", words);
    failure_set(error, FAILURE_USAGE, "unknown command '%s'; ", words[0]);
    if (nearest)
        failure_append(error, "did you mean '%s'?", nearest->name);
    else
        failure_append(
            error, "to play it, use `gamectl move %s`; `gamectl --help` lists the commands", move);
    return NULL;
}

WordKind command_word_kind(const Command *command, guint index)
{
    if (index >= command->most_words)
        return WORD_NONE;
    return index == 0 || command->other_words == WORD_NONE ? command->first_word
                                                           : command->other_words;
}

/* A dash alone is standard input, and -1 could be a move. */
static gboolean is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && !g_ascii_isdigit(word[1]);
}

static gboolean unknown_option(const char *word, GError **error)
{
    const char *bare = word + strspn(word, "-");
    g_autofree char *name = g_strndup(bare, strcspn(bare, "="));
    const char *names[OPTIONS + 1] = {NULL};

    for (Option option = 0; option < OPTIONS; option++)
        names[option] = option_specs[option].name;

    const char *nearest = text_nearest(name, names);
    if (nearest)
        return fail(error, FAILURE_USAGE, "unknown option '%s'; did you mean --%s?", word, nearest);
    return fail(error, FAILURE_USAGE, "unknown option '%s'; `gamectl --help` lists them", word);
}

static void add_setting(Invocation *invocation, const char *setting)
{
    const char *sign = strchr(setting, '=');
    g_autofree char *key = g_utf8_make_valid(setting, sign - setting);

    if (!invocation->settings)
        invocation->settings = json_object();
    json_object_set_new(invocation->settings, key, json_from_word(sign + 1));
}

static void set_value(Invocation *invocation, Option option, const char *value)
{
    const EarlierValue earlier = {option, invocation->values[option]};

    invocation->values[option] = value;
    if (!earlier.value)
        return;
    if (!invocation->earlier)
        invocation->earlier = g_array_new(FALSE, FALSE, sizeof earlier);
    g_array_append_val(invocation->earlier, earlier);
}

/* Reads the option at `*argv`, and moves on to its value if that is the next word. */
static gboolean read_option(Invocation *invocation, char *const **argv, GError **error)
{
    const char *value = NULL;
    const Option option = option_find(**argv, &value);

    if (option == OPTIONS)
        return unknown_option(**argv, error);

    const OptionSpec *spec = &option_specs[option];
    if (!spec->value && value)
        return fail(error, FAILURE_USAGE, "--%s takes no value", spec->name);
    if (spec->value && !value && !(*argv)[1])
        return fail(error, FAILURE_USAGE, "--%s needs a value: %s", spec->name, spec->value);
    if (spec->value && !value)
        value = *++*argv;
    if (value && !option_check_value(option, value, error))
        return FALSE;
    if (value && option == OPT_SET)
        add_setting(invocation, value);
    set_value(invocation, option, value ? value : "");
    return TRUE;
}

/* What changes many matches must not change more than the user meant. */
static gboolean check_nothing_is_ignored(const Invocation *invocation, GError **error)
{
    const Command *command = invocation->command;
    const char *match = invocation->values[OPT_MATCH];

    if (match && !(command->first_word == WORD_MATCH &&
                   g_strv_contains((const char *const *)invocation->words->pdata, match)))
        return fail(error, FAILURE_USAGE,
                    "--match does not limit %s to one match; see `gamectl %s --help`",
                    command->name, command->name);
    for (guint i = 0; invocation->earlier && i < invocation->earlier->len; i++) {
        const EarlierValue earlier = g_array_index(invocation->earlier, EarlierValue, i);
        const char *last = invocation->values[earlier.option];

        if (OPTION_BIT(earlier.option) & command->options && !g_str_equal(earlier.value, last))
            return fail(error, FAILURE_USAGE, "--%s is both '%s' and '%s'; %s takes one",
                        option_specs[earlier.option].name, earlier.value, last, command->name);
    }
    return TRUE;
}

static gboolean check_against_command(const Invocation *invocation, GError **error)
{
    const Command *command = invocation->command;

    for (Option option = 0; option < OPTIONS; option++)
        if (invocation->values[option] &&
            !(OPTION_BIT(option) & (command->options | GLOBAL_OPTIONS)))
            return fail(error, FAILURE_USAGE, "%s has no option --%s; see `gamectl %s --help`",
                        command->name, option_specs[option].name, command->name);
    if (invocation->n_words < command->least_words || invocation->n_words > command->most_words)
        return fail(error, FAILURE_USAGE, "too %s arguments; usage: gamectl %s%s%s",
                    invocation->n_words < command->least_words ? "few" : "many", command->name,
                    *command->arguments ? " " : "", command->arguments);
    for (guint i = 0; i < invocation->n_words; i++)
        if (*invocation_word(invocation, i) == '\0' && command_word_kind(command, i) != WORD_MOVE)
            return fail(error, FAILURE_USAGE, "an argument is empty; usage: gamectl %s %s",
                        command->name, command->arguments);
    if (invocation->values[OPT_JSON] && invocation->values[OPT_FORMAT])
        return fail(error, FAILURE_USAGE, "give --json or --format, not both");
    if (invocation->values[OPT_CSV] && invocation_wants_data(invocation))
        return fail(error, FAILURE_USAGE, "give --csv or --%s, not both",
                    invocation->values[OPT_JSON] ? "json" : "format");
    return (command->flags & (CHANGES | ABOUT_MATCH)) != CHANGES ||
           check_nothing_is_ignored(invocation, error);
}

gboolean invocation_parse(Invocation *invocation, const Command *table, char *const *argv,
                          GError **error)
{
    g_autoptr(GError) mistake = NULL;
    gboolean options_ended = FALSE;

    *invocation =
        (Invocation){.argv = argv, .table = table, .words = g_ptr_array_sized_new(USUAL_WORDS)};
    for (; *argv; argv++) {
        if (!options_ended && g_str_equal(*argv, "--"))
            options_ended = TRUE;
        else if (!options_ended && is_option(*argv))
            read_option(invocation, &argv, mistake ? NULL : &mistake);
        else
            g_ptr_array_add(invocation->words, *argv);
    }
    invocation->n_words = invocation->words->len;
    g_ptr_array_add(invocation->words, NULL);

    if (invocation->n_words > 0) {
        /* After an unknown option, what looks like the command may be that option's value. */
        const gboolean is_sure = !mistake;

        invocation->command =
            command_find(table, (char **)invocation->words->pdata, is_sure ? &mistake : NULL);
        if (is_sure && !invocation->command)
            invocation->unknown = invocation->words->pdata[0];
        g_ptr_array_remove_index(invocation->words, 0);
        invocation->n_words--;
    }
    if (mistake) {
        g_propagate_error(error, g_steal_pointer(&mistake));
        return FALSE;
    }
    return !invocation->command || invocation->values[OPT_HELP] ||
           invocation->values[OPT_VERSION] || check_against_command(invocation, error);
}

void invocation_clear(Invocation *invocation)
{
    g_clear_pointer(&invocation->words, g_ptr_array_unref);
    g_clear_pointer(&invocation->earlier, g_array_unref);
    g_clear_pointer(&invocation->settings, json_decref);
}

const char *invocation_word(const Invocation *invocation, guint index)
{
    return index < invocation->n_words ? invocation->words->pdata[index] : NULL;
}

gboolean invocation_has(const Invocation *invocation, Option option)
{
    return invocation->values[option] != NULL;
}

GPtrArray *invocation_values(const Invocation *invocation, Option option)
{
    GPtrArray *values = g_ptr_array_new();

    for (guint i = 0; invocation->earlier && i < invocation->earlier->len; i++) {
        const EarlierValue *earlier = &g_array_index(invocation->earlier, EarlierValue, i);

        if (earlier->option == option)
            g_ptr_array_add(values, (gpointer)earlier->value);
    }
    if (invocation->values[option])
        g_ptr_array_add(values, (gpointer)invocation->values[option]);
    return values;
}

gboolean invocation_wants_data(const Invocation *invocation)
{
    return invocation_has(invocation, OPT_JSON) || invocation_has(invocation, OPT_FORMAT);
}

double invocation_number(const Invocation *invocation, Option option, double absent)
{
    return invocation->values[option] ? g_ascii_strtod(invocation->values[option], NULL) : absent;
}

static gboolean is_escape_within(char quote, const char *c)
{
    return quote == '"' && c[0] == '\\' && c[1] != '\0' && strchr("\"\\$`", c[1]);
}

/* Appends what `c` quotes and returns the closing quote, or returns NULL if there is none. */
static const char *append_quoted(GString *word, const char *c)
{
    const char quote = *c;
    const gsize length = word->len;

    for (c++; *c != '\0' && *c != quote; c++) {
        c += is_escape_within(quote, c);
        g_string_append_c(word, *c);
    }
    if (*c == quote)
        return c;
    g_string_truncate(word, length);
    return NULL;
}

GStrv invocation_split(const char *line)
{
    GPtrArray *words = g_ptr_array_sized_new(USUAL_WORDS);
    g_autoptr(GString) word = g_string_sized_new(strlen(line));

    for (const char *c = line; *c;) {
        if (g_ascii_isspace(*c)) {
            c++;
            continue;
        }
        if (c[0] == '#' && (c[1] == '\0' || g_ascii_isspace(c[1])))
            break;
        for (g_string_truncate(word, 0); *c && !g_ascii_isspace(*c); c++) {
            const char *closing = *c == '"' || *c == '\'' ? append_quoted(word, c) : NULL;

            if (closing) {
                c = closing;
            } else {
                c += c[0] == '\\' && c[1] != '\0';
                g_string_append_c(word, *c);
            }
        }
        g_ptr_array_add(words, g_strndup(word->str, word->len));
    }
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, FALSE);
}
