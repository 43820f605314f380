/* Resuming a replay, in this process, in a worker and among the solvers, and the registry's budget.
 */
#include "../support/sandbox.h"

#include "engine/child.h"
#include "engine/engine.h"
#include "match/registry.h"

enum {
    RECORD = 100 * 1024,
    BUDGET = 4 * RECORD + RECORD / 2,
};

typedef struct {
    Settings settings;
    char *program;
    Game *game;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer is_isolated)
{
    g_autofree char *plugin = build_path("plugins/.libs/oregon.so");

    settings_init(&fixture->settings);
    fixture->program = build_path("gamed");
    fixture->game =
        game_load_now(plugin, &fixture->settings, fixture->program, is_isolated != NULL, NULL);
    g_assert_nonnull(fixture->game);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    game_unref(fixture->game);
    children_reap();
    g_free(fixture->program);
    settings_clear(&fixture->settings);
}

static Record *record_of(const char *lines)
{
    Record *record = record_new("oregon", 1, 1, NULL, "3 3 9\nZNN\nNNN\nNNX\n");

    g_assert_true(record_add_lines(record, lines, strlen(lines)));
    return record;
}

static Job request(const Fixture *fixture, ReplayHandle *handle, Record *record, Order order)
{
    return (Job){.game = fixture->game,
                 .handle = handle,
                 .record = record,
                 .turn = record->progress.turn,
                 .order = order};
}

static void expect(Job asked, const char *part)
{
    g_autoptr(Job) job = job_run_now(&asked);
    const Answer *answer = &job->answer;

    assert_contains(answer->error ? answer->error->message : answer->fields->str, part);
}

/* Spoiling a move that has been played shows that it is not played again. */
static void test_goes_on_from_where_it_was(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(Record) record = record_of("left\n");
    g_autoptr(ReplayHandle) handle = replay_handle_new(fixture->game);

    expect(request(fixture, handle, record, (Order){0}), "Position: (2, 3)");
    g_assert_cmpuint(handle->footprint, >, 0);
    record->moves->str[0] = 'x';
    record_add_move(record, "up");
    expect(request(fixture, handle, record, (Order){.kind = ORDER_MOVE, .text = "no"}), "legal");
    expect(request(fixture, handle, record, (Order){0}), "Position: (2, 2)");
    expect(request(fixture, NULL, record, (Order){0}), "move 1: ");
}

static void test_move_that_is_not_kept(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(Record) record = record_of("left\n");
    g_autoptr(ReplayHandle) handle = replay_handle_new(fixture->game);
    const Job move = request(fixture, handle, record, (Order){.kind = ORDER_MOVE, .text = "up"});

    expect(move, "Position: (2, 2)");
    expect(request(fixture, handle, record, (Order){0}), "Position: (2, 3)");

    /* This one is given up once it has been sent. */
    Job *job = job_start(&move);
    g_main_context_iteration(NULL, FALSE);
    job_free(job);
    expect(request(fixture, handle, record, (Order){0}), "Position: (2, 3)");
}

static void test_false_result(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(Record) record = record_of("left\n");
    g_autoptr(ReplayHandle) handle = replay_handle_new(fixture->game);

    record->progress.score = 3;
    expect(request(fixture, handle, record, (Order){0}), "recorded as playing with score 3");
    g_assert_cmpuint(handle->footprint, ==, 0);
}

/* One worker gets them all, and has the last one's replay at hand. */
static void test_solver_resumes_only_its_own(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    const Order solve = {.kind = ORDER_SOLVE, .seconds = 2};
    g_autoptr(Record) one = record_of("left\nleft\n");
    g_autoptr(Record) other = record_of("up\nup\nleft\n");

    expect(request(fixture, NULL, one, solve), "\"moves\":[\"up\",\"up\"]");
    expect(request(fixture, NULL, other, solve), "\"moves\":[\"left\"]");

    Job earlier = request(fixture, NULL, other, solve);
    earlier.turn = 2;
    expect(earlier, "\"moves\":[\"left\",\"left\"]");
    expect(request(fixture, NULL, other, (Order){.kind = ORDER_REVIEW}), "[{\"turn\":1,");
}

/* The registry */

static Match *use(Registry *registry, MatchSet *set, gint64 id)
{
    g_autofree char *name = g_strdup_printf("%d", (int)ABS(id));
    g_autofree char *map = g_strnfill(RECORD, 'N');
    g_autoptr(Record) record = record_new("game", 1, 1, NULL, map);
    Match *match = registry_find(registry, set, name);

    if (match)
        registry_touch(registry, match);
    else
        match = registry_add(registry, set, id, name, record);
    registry_trim(registry);
    return match;
}

static void assert_holds(const Registry *registry, const MatchSet *set, const char *expected)
{
    g_autoptr(GString) held = g_string_new(NULL);

    for (char name[] = "1"; name[0] <= '9'; name[0]++)
        if (registry_find(registry, set, name))
            g_string_append(held, name);
    g_assert_cmpstr(held->str, ==, expected);
}

static void test_budget(void)
{
    Registry *registry = registry_new(BUDGET);
    MatchSet temporaries = {0};

    for (int id = 1; id <= 4; id++)
        use(registry, NULL, id);
    use(registry, NULL, 1);
    assert_holds(registry, NULL, "1234");
    use(registry, NULL, 5);
    assert_holds(registry, NULL, "1345");

    for (int id = 1; id <= 6; id++)
        use(registry, &temporaries, -id);
    assert_holds(registry, NULL, "");
    assert_holds(registry, &temporaries, "123456");
    g_assert_cmpuint(temporaries.record_bytes, >, (gsize)6 * RECORD);
    registry_clear_set(registry, &temporaries);
    g_assert_cmpuint(temporaries.record_bytes, ==, 0);
    registry_free(registry);

    registry = registry_new(0);
    use(registry, NULL, 1);
    use(registry, NULL, 2);
    assert_holds(registry, NULL, "2");
    registry_free(registry);
}

static void test_claims(void)
{
    Registry *registry = registry_new(0);
    Match *match = use(registry, NULL, 1);
    Task tasks[3] = {0};
    Claim claims[3];

    for (int i = 0; i < 3; i++) {
        claims[i] = (Claim){.task = &tasks[i]};
        g_assert_cmpint(registry_claim(match, &claims[i]), ==, i == 0);
    }
    use(registry, NULL, 2);
    assert_holds(registry, NULL, "12");
    registry_release(registry, match, &claims[0]);
    g_assert_true(tasks[1].queue && !tasks[2].queue && registry_claim(match, &claims[1]));
    registry_drop(registry, match);
    g_assert_true(tasks[2].queue && !claims[1].is_queued && !claims[2].is_queued);
    task_cancel(&tasks[1]);
    task_cancel(&tasks[2]);
    registry_free(registry);
}

static void add_for_both(const char *name, void (*test)(Fixture *, gconstpointer))
{
    g_autofree char *local = g_strconcat("/engine/local/", name, NULL);
    g_autofree char *remote = g_strconcat("/engine/worker/", name, NULL);

    g_test_add(local, Fixture, NULL, set_up, test, tear_down);
    g_test_add(remote, Fixture, "isolated", set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_true(loop_init(NULL));
    add_for_both("goes-on", test_goes_on_from_where_it_was);
    add_for_both("move-not-kept", test_move_that_is_not_kept);
    add_for_both("false-result", test_false_result);
    add_for_both("solver-resumes-only-its-own", test_solver_resumes_only_its_own);
    g_test_add_func("/registry/budget", test_budget);
    g_test_add_func("/registry/claims", test_claims);
    return g_test_run();
}
