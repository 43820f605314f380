#include "check.h"

#include "trials.h"

#include "common/failure.h"
#include "common/text.h"
#include "game/descriptor.h"
#include "game/plugin.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void examine(const char *path, Witness *witness)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(GError) error = NULL;

    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    witness_trial(witness, "the plugin loads");

    g_autoptr(GBytes) contents = plugin_read(absolute, &error);
    const GamedGame *game = contents ? descriptor_open(absolute, &error) : NULL;
    witness->has_passed = game && trials_run(game, witness, &error);
    if (witness->has_passed)
        printf("%s keeps to the plugin interface.\n", game->name);
    else
        g_strlcpy(witness->failure, error->message, sizeof witness->failure);
}

static gboolean judge(const Witness *witness, int status, GError **error)
{
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return fail(error, FAILURE_PLUGIN_FAULT, "it hangs: no answer in %d seconds", HANG_SECONDS);
    if (WIFSIGNALED(status))
        return fail(error, FAILURE_PLUGIN_FAULT, "it crashed (%s)", g_strsignal(WTERMSIG(status)));
    if (witness->failure[0])
        return fail(error, FAILURE_PLUGIN_FAULT, "%s", witness->failure);
    if (!witness->has_passed || WEXITSTATUS(status) != 0)
        return fail(error, FAILURE_PLUGIN_FAULT, "it crashed or called exit() (status %d)",
                    WEXITSTATUS(status));
    return TRUE;
}

static void print_evidence(const Witness *witness)
{
    g_autofree char *map = text_escaped(witness->map);
    g_autofree char *moves = text_escaped(witness->moves);

    printf("FAILED: %s\n", witness->trial);
    if (witness->has_seed)
        printf("  seed: %" G_GUINT64_FORMAT "\n  map: %s\n  moves: %s\n", witness->seed, map,
               *moves ? moves : "none");
    fflush(stdout);
}

gboolean check_plugin(const char *path, GError **error)
{
    Witness *witness =
        mmap(NULL, sizeof *witness, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const pid_t child = witness == MAP_FAILED ? -1 : fork();
    int status = 0;

    if (child == 0) {
        examine(path, witness);
        alarm(0);
        exit(EXIT_SUCCESS);
    }
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return fail(error, FAILURE_OTHER, "cannot run the check: %s", g_strerror(errno));
    if (judge(witness, status, error))
        return TRUE;
    print_evidence(witness);
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}
