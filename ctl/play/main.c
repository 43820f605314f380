/* gamectl-play: what `gamectl play` runs, so that no other command loads the terminal's library.
 * Its arguments are the gamed to start if need be, and then gamectl's own. */
#include "play.h"
#include "table.h"

#include "streams/messages.h"
#include "streams/output.h"

static gboolean run(Invocation *invocation, char **argv, GError **error)
{
    int exit_status = EXIT_SUCCESS;

    if (!argv[0] || !argv[1] || !invocation_parse(invocation, commands, argv + 2, NULL) ||
        !invocation->command)
        return fail(error, FAILURE_USAGE, "this program is run by `gamectl play`");
    return command_start(invocation, argv[1], play, &exit_status, error) && output_flush(error);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;

    if (run(&invocation, argv, &error))
        return EXIT_SUCCESS;
    message_error(error);
    return command_exit_status(&invocation, error);
}
