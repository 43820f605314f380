/* Oregon's search when memory is short. */
#include "../../plugins/oregon/solver/search.h"
#include "../support/sandbox.h"

#include <sys/resource.h>
#include <unistd.h>

enum {
    SIDE = LARGEST_SIZE + 2,
    SPARE_KIB = 8 * 1024, /* half of what the memos alone would take */
    POSITIONS = 2000,
};

static gboolean out_of_time(G_GNUC_UNUSED const GamedHost *host)
{
    static int asked;

    return ++asked > POSITIONS;
}

static Layout *large_layout(void)
{
    static const char letters[] = "NNNHBBGGC";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Layout *layout = layout_new(SIDE);

    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            layout->letters[y * SIDE + x] =
                letters[g_rand_int_range(random, 0, sizeof letters - 1)];
    layout->letters[SIDE + 1] = 'Z';
    layout->letters[SIDE * SIDE - SIDE - 2] = 'X';
    layout->food = MOST_FOOD;
    return layout;
}

static void search_in_little_memory(void)
{
    const GamedHost host = {.size = sizeof host, .out_of_time = out_of_time};
    g_autofree Layout *layout = large_layout();
    g_autofree Way *ways = cheapest_ways(layout);
    const rlim_t limit = (process_kib(getpid(), "VmSize") + SPARE_KIB) * 1024;

    g_assert_no_errno(setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}));

    const Plan plan = search_plan(&host, layout, ways, layout_find(layout, 'X'));
    g_assert_cmpuint(plan.stops->len, >, 1);
    g_assert_false(plan.proven);
    g_array_unref(plan.stops);
}

static void test_little_memory(void)
{
    if (is_sanitized()) {
        g_test_skip("a sanitizer cannot run under a limit on address space");
    } else if (g_test_subprocess()) {
        search_in_little_memory();
    } else {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/search/little-memory", test_little_memory);
    return g_test_run();
}
