/* Replays the fuzzers' corpus, and every beginning of each of its files. Of a long file, only
 * `make check-all` tries them all. */
#include "../support/sandbox.h"
#include "targets.h"

enum {
    LONG_FILE = 2048,
    STRIDE = 97,
};

static void test_target(gconstpointer data)
{
    const FuzzTarget *target = data;
    g_autofree char *corpus = source_path("tests/fuzz/corpus");
    g_autofree char *folder = g_build_filename(corpus, target->name, NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    guint files = 0;

    g_assert_nonnull(dir);
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir), files++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *bytes = NULL;
        gsize length = 0;

        g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));

        const gssize stride = length < LONG_FILE || g_test_slow() ? 1 : STRIDE;
        for (gssize left = (gssize)length; left >= 0; left -= stride) {
            bytes[left] = '\0';
            target->run(bytes, left);
        }
    }
    g_assert_cmpuint(files, >, 0);
}

int main(int argc, char **argv)
{
    g_autofree char *plugins = build_path("plugins/.libs");

    g_test_init(&argc, &argv, NULL);
    fuzz_prepare(plugins);
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        g_autofree char *name = g_strconcat("/corpus/", target->name, NULL);

        g_test_add_data_func(name, target, test_target);
    }
    return g_test_run();
}
