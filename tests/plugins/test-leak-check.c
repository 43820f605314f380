/* `gamed --check` on games that leak. Its other trials are in checking.t. */
#include "../support/workers.h"

/* A sanitizer has the heap to itself, and will not run under valgrind. */
static void test_check_finds_a_leak(void)
{
    if (is_sanitized()) {
        g_test_skip("needs a build without sanitizers");
        return;
    }
    build_faulty("f", "-DALWAYS='\"destroy leak\"'");
    assert_output("gamed: p/f.so: it leaks: its memory grows by about 112 bytes with each match",
                  "gamed --check p/f.so 2>&1 >/dev/null | cut -d';' -f1");
    build_faulty("f", "-DALWAYS='\"hint leak\"'");
    shell_ok("gamed --check p/f.so 2>&1 | grep 'it leaks'");
}

/* Once in a match, and only late in one that never ends. */
static void test_check_finds_a_late_leak(void)
{
    if (is_sanitized()) {
        g_test_skip("needs a build without sanitizers");
        return;
    }
    shell_ok("\"$SRC/tests/support/build-plugin.sh\" c.so tests/plugins/counter.c -DGOAL=1000000 "
             "-DFROM=200 -DFAULT=LEAK && gamed --check c.so 2>&1 | grep 'it leaks'");
}

static void test_check_under_valgrind(void)
{
    g_autofree char *valgrind = g_find_program_in_path("valgrind");

    if (is_sanitized() || !valgrind) {
        g_test_skip("needs valgrind, and a build without sanitizers");
        return;
    }
    build_faulty("f", "-g -DMOST=1 -DALWAYS='\"destroy leak\"'");
    assert_output(
        "faulty keeps to the plugin interface.\nvalgrind found it",
        "valgrind -q --leak-check=full --error-exitcode=9 gamed --check p/f.so >out 2>err;"
        "test $? = 9 && tail -1 out && grep -q faulty.c err && echo valgrind found it");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_slow_test("/check/finds-a-leak", test_check_finds_a_leak);
    sandbox_add_slow_test("/check/finds-a-late-leak", test_check_finds_a_late_leak);
    sandbox_add_slow_test("/check/under-valgrind", test_check_under_valgrind);
    return g_test_run();
}
