/* Runs the transcripts in tests/cli. A line `## name` begins a test, and `## name (needs PROGRAM)`
 * one that is skipped without that program; `root` stands for being root. Lines that begin with `#
 * ` are comments. */
#include "support/sandbox.h"
#include "support/transcript.h"

#include <unistd.h>

static gboolean is_available(const char *need)
{
    g_autofree char *path = g_find_program_in_path(need);

    return g_str_equal(need, "root") ? geteuid() == 0 : path != NULL;
}

static void run_section(gconstpointer data)
{
    const char *section = data;
    g_autofree char *heading = g_strndup(section, strcspn(section, "\n"));
    char *needs = strstr(heading, "(needs ");
    g_autoptr(GRegex) comments = g_regex_new("^# .*\n", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *transcript = g_regex_replace_literal(comments, section, -1, 0, "", 0, NULL);

    if (needs && !is_available(g_strdelimit(needs + strlen("(needs "), ")", '\0'))) {
        g_test_skip(needs + 1);
        return;
    }
    sandbox_enter();
    transcript_check(transcript);
    sandbox_leave();
}

static void add_file(const char *dir, const char *name)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);
    g_autofree char *text = read_file(path);
    g_auto(GStrv) sections = g_strsplit(text, "\n## ", -1);

    for (char **section = sections + 1; *section; section++) {
        g_autofree char *test = g_strdup_printf("/%.*s/%.*s", (int)strcspn(name, "."), name,
                                                (int)strcspn(*section, " \n"), *section);

        g_test_add_data_func_full(test, g_strdup(*section), run_section, g_free);
    }
}

int main(int argc, char **argv)
{
    g_autofree char *path = source_path("tests/cli");
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);

    g_test_init(&argc, &argv, NULL);
    g_assert_nonnull(dir);
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir))
        if (g_str_has_suffix(name, ".t"))
            add_file(path, name);
    return g_test_run();
}
