/* gamectl: read the command line, run the command, and report a failure in one place. */
#include "complete.h"
#include "help.h"
#include "table.h"

#include "common/stdfds.h"
#include "streams/messages.h"
#include "streams/output.h"

#include <signal.h>

static gboolean run(const Invocation *invocation, int *exit_status, GError **error)
{
    if (invocation_has(invocation, OPT_HELP))
        help_print(commands, invocation->command);
    else if (invocation_has(invocation, OPT_VERSION))
        output_printf("gamectl " PACKAGE_VERSION "\n");
    else if (!invocation->command)
        help_print_quick_start();
    else if (!command_start(invocation, NULL, command_run, exit_status, error))
        return FALSE;
    return output_flush(error);
}

/* `gamectl FILE` is `gamectl play FILE`. `argv` begins with the program's name. */
static gboolean read_command_line(Invocation *invocation, char **argv, GError **error)
{
    if (invocation_parse(invocation, commands, argv + (*argv != NULL), error))
        return TRUE;
    if (!invocation->unknown || !g_file_test(invocation->unknown, G_FILE_TEST_EXISTS) ||
        g_file_test(invocation->unknown, G_FILE_TEST_IS_DIR))
        return FALSE;
    g_clear_error(error);
    invocation_clear(invocation);
    argv[0] = (char *)"play";
    return invocation_parse(invocation, commands, argv, error);
}

static void suggest_playing(const Invocation *invocation, GError **error)
{
    const char *game = invocation->unknown;

    if (!game || !complete_is_game(invocation, game))
        return;
    g_clear_error(error);
    failure_set(error, FAILURE_USAGE,
                "%s is a game, not a command; did you mean `gamectl play %s`?", game, game);
}

int main(int argc, char **argv)
{
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    int exit_status = EXIT_SUCCESS;

    /* Whatever the caller ignored: `gamectl list | head` ends quietly, and children can be waited
     * for. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGCHLD, SIG_DFL);
    stdfds_fill();

    if (argc > 1 && g_str_equal(argv[1], "__complete")) {
        complete_print(argv + 2);
    } else if (argc > 1 && g_str_equal(argv[1], "__manual")) {
        help_print_manual(commands);
    } else if (!read_command_line(&invocation, argv, &error) ||
               !run(&invocation, &exit_status, &error)) {
        suggest_playing(&invocation, &error);
        messages_use_json(invocation_has(&invocation, OPT_JSON));
        message_error(error);
        return command_exit_status(&invocation, error);
    }
    output_flush(NULL);
    return exit_status;
}
