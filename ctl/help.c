#include "help.h"

#include "streams/output.h"

enum {
    FIRST_COLUMN = 23,
};

void help_print_quick_start(void)
{
    output_printf("gamectl plays turn-based games, which a daemon keeps for you.\n"
                  "\n"
                  "  gamectl play            choose a game and play it on this terminal\n"
                  "\n"
                  "Or a command at a time:\n"
                  "\n"
                  "  gamectl games           see what there is\n"
                  "  gamectl new GAME        begin a match\n"
                  "  gamectl moves           see what you can do\n"
                  "  gamectl move WORD...    do it\n"
                  "\n"
                  "`gamectl --help` lists every command.\n");
}

static void print_options(OptionSet set)
{
    for (Option option = 0; option < OPTIONS; option++) {
        const OptionSpec *spec = &option_specs[option];
        g_autoptr(GString) form = g_string_new(NULL);

        if (!(set & OPTION_BIT(option)))
            continue;
        if (spec->letter)
            g_string_printf(form, "-%c, ", spec->letter);
        g_string_append_printf(form, "--%s %s", spec->name, spec->value ? spec->value : "");
        output_printf("  %-*s %s\n", FIRST_COLUMN, form->str, spec->help);
    }
}

static gboolean begins_group(const Command *commands, const Command *command)
{
    return command == commands || command->group != command[-1].group;
}

static void print_overview(const Command *commands)
{
    output_printf("Usage: gamectl [OPTION]... COMMAND [ARGUMENT]...\n");
    for (const Command *command = commands; command->name; command++) {
        g_autofree char *form = g_strjoin(" ", command->name, command->arguments, NULL);

        if (begins_group(commands, command))
            output_printf("\n%s:\n", command->group);
        output_printf("  %-*s %s\n", FIRST_COLUMN, form, command->summary);
    }
    output_printf("\nOptions for any command:\n");
    print_options(GLOBAL_OPTIONS);
    output_printf("\n`gamectl COMMAND --help` gives a command's own options and an example.\n");
}

void help_print(const Command *commands, const Command *command)
{
    if (!command) {
        print_overview(commands);
        return;
    }

    OptionSet options = command->options;
    if (command->flags & ABOUT_MATCH)
        options |= OPTION_BIT(OPT_MATCH);
    if (command->flags & SHOWS_VIEW)
        options |= OPTION_BIT(OPT_JSON) | OPTION_BIT(OPT_FORMAT) | OPTION_BIT(OPT_QUIET);

    output_printf("Usage: gamectl %s [OPTION]...%s%s\n\n%c%s.\n", command->name,
                  *command->arguments ? " " : "", command->arguments,
                  g_ascii_toupper(command->summary[0]), command->summary + 1);
    if (command->details)
        output_printf("%s\n", command->details);
    output_printf("\nOptions (`gamectl --help` has those for any command):\n");
    print_options(options | OPTION_BIT(OPT_HELP));
    output_printf("\nExample:\n  gamectl %s\n", command->example);
}

gboolean run_help(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    const Command *command = NULL;

    if (invocation->n_words > 0) {
        command = command_find(invocation->table, (char **)invocation->words->pdata, error);
        if (!command)
            return FALSE;
    }
    help_print(invocation->table, command);
    return TRUE;
}

/* In mdoc each sentence begins a line, and \& keeps a line from being taken for a request. */
static void print_manual_text(const char *text)
{
    g_autoptr(GString) lines = g_string_new(text);

    g_string_replace(lines, ". ", ".\n", 0);
    g_string_replace(lines, "\n", "\n\\&", 0);
    output_printf("\\&%s\n", lines->str);
}

static void print_manual_options(OptionSet set)
{
    output_printf(".Bl -tag -width Ds\n");
    for (Option option = 0; option < OPTIONS; option++) {
        const OptionSpec *spec = &option_specs[option];

        if (!(set & OPTION_BIT(option)))
            continue;
        output_printf(".It ");
        if (spec->letter)
            output_printf("Fl %c , ", spec->letter);
        output_printf("Fl -%s%s%s\n", spec->name, spec->value ? " Ar " : "",
                      spec->value ? spec->value : "");
        print_manual_text(spec->help);
    }
    output_printf(".El\n");
}

void help_print_manual(const Command *commands)
{
    output_printf("These options go with any command:\n");
    print_manual_options(GLOBAL_OPTIONS);
    for (const Command *command = commands; command->name; command++) {
        if (begins_group(commands, command))
            output_printf(".Ss %s\n.Bl -tag -width Ds\n", command->group);
        output_printf(".It Cm %s%s%s\n%c%s.\n", command->name, *command->arguments ? " Ar " : "",
                      command->arguments, g_ascii_toupper(command->summary[0]),
                      command->summary + 1);
        if (command->details)
            print_manual_text(command->details);
        if (command->options)
            print_manual_options(command->options);
        output_printf(".Pp\n.Dl \"gamectl %s\"\n", command->example);
        if (!command[1].name || begins_group(commands, command + 1))
            output_printf(".El\n");
    }
}
