/* Runs a file of transcripts:  run-transcript [GLIB'S TEST OPTIONS] FILE.t
 *
 * A line `## name` begins a test, and lines that begin with `# ` are comments. After the name,
 * `(needs PROGRAM)` skips the test without that program, `(needs PROGRAM ARGUMENTS)` unless that
 * command succeeds, `(needs root)` unless root runs it, and `(needs Landlock)` unless the kernel
 * has that. `(slow)` leaves it to `make check-all`. */
#include "sandbox.h"
#include "transcript.h"

#include <unistd.h>

static gboolean is_available(const char *need)
{
    g_autofree char *path = g_find_program_in_path(need);

    if (strchr(need, ' '))
        return shell(NULL, "%s", need) == 0;
    if (g_str_equal(need, "Landlock"))
        return shell(NULL, HAS_LANDLOCK) == 0;
    return g_str_equal(need, "root") ? geteuid() == 0 : path != NULL;
}

static void run_section(gconstpointer data)
{
    const char *section = data;
    g_autofree char *heading = g_strndup(section, strcspn(section, "\n"));
    g_auto(GStrv) needs = g_strsplit(heading, "(needs ", -1);
    g_autoptr(GRegex) comments = g_regex_new("^# .*\n", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *transcript = g_regex_replace_literal(comments, section, -1, 0, "", 0, NULL);

    if (strstr(heading, "(slow)") && skip_as_slow())
        return;
    for (char **need = needs + 1; *need; need++) {
        if (!is_available(g_strdelimit(*need, ")", '\0'))) {
            g_test_skip_printf("needs %s", *need);
            return;
        }
    }
    sandbox_enter();
    transcript_check(transcript);
    sandbox_leave();
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);

    g_autofree char *name = g_path_get_basename(argv[1]);
    g_autofree char *text = read_file(argv[1]);
    g_auto(GStrv) sections = g_strsplit(text, "\n## ", -1);

    for (char **section = sections + 1; *section; section++) {
        g_autofree char *test = g_strdup_printf("/%.*s/%.*s", (int)strcspn(name, "."), name,
                                                (int)strcspn(*section, " \n"), *section);

        g_test_add_data_func(test, *section, run_section);
    }
    return g_test_run();
}
