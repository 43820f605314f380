/* Oregon's two linked lists. */
#include "../../plugins/oregon/viewport.h"

enum {
    SIDE = 9,
};

typedef struct {
    Land land;
    Viewport viewport;
} Fixture;

/* All boars, with the player in the middle. */
static void set_up(Fixture *fixture, gconstpointer width)
{
    g_autofree Layout *layout = layout_new(SIDE);

    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            layout->letters[y * SIDE + x] = 'B';
    land_init(&fixture->land, layout);
    viewport_init(&fixture->viewport, &fixture->land, GPOINTER_TO_INT(width), SIDE / 2, SIDE / 2);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer width)
{
    viewport_clear(&fixture->viewport);
    land_clear(&fixture->land);
}

static Node *on_map(const Fixture *fixture, int x, int y)
{
    Node *cursor = fixture->land.top_left;

    return land_seek(&fixture->land, &cursor, x, y);
}

static void assert_square_list(const Node *top_left, int width)
{
    int count = 0;

    for (const Node *row = top_left; row; row = row->down) {
        for (const Node *node = row; node; node = node->right, count++) {
            g_assert_cmpint(node->x_location, ==, top_left->x_location + count % width);
            g_assert_cmpint(node->y_location, ==, top_left->y_location + count / width);
            g_assert_true(node->left ? node->left->right == node : count % width == 0);
            g_assert_true(node->right ? node->right->left == node : count % width == width - 1);
            g_assert_true(node->up
                              ? node->up->down == node && node->up->x_location == node->x_location
                              : count < width);
            g_assert_true(node->down ? node->down->up == node : count / width == width - 1);
        }
    }
    g_assert_cmpint(count, ==, (gint64)width * width);
}

/* After every step of a random walk that hunts as it goes: the links hold, the copies are right,
 * and the map has heard of a hunt exactly if that square has since been out of view. */
static void test_walk(Fixture *fixture, gconstpointer data)
{
    const int width = GPOINTER_TO_INT(data);
    Viewport *viewport = &fixture->viewport;
    g_autoptr(GRand) random = g_rand_new_with_seed(width);
    gboolean hunted[SIDE][SIDE] = {{FALSE}};
    gboolean written[SIDE][SIDE] = {{FALSE}};

    for (int step = 0; step < 400; step++) {
        const Direction direction = g_rand_int_range(random, 0, DIRECTIONS);

        if (viewport_neighbour(viewport, direction)->threat_type == OCEAN)
            continue;
        viewport_scroll(viewport, direction);
        viewport->centre->threat_type = NOTHING;
        hunted[viewport->centre->y_location][viewport->centre->x_location] = TRUE;

        assert_square_list(viewport_top_left(viewport), width);
        g_assert_cmpint(viewport_top_left(viewport)->x_location, ==,
                        viewport->centre->x_location - width / 2);
        for (const Node *row = viewport_top_left(viewport); row; row = row->down) {
            for (const Node *copy = row; copy; copy = copy->right) {
                const Node *original = on_map(fixture, copy->x_location, copy->y_location);

                g_assert_true(copy != original);
                if (!original || original->threat_type == OCEAN)
                    g_assert_cmpint(copy->threat_type, ==, OCEAN);
                else
                    g_assert_cmpint(copy->threat_type, ==,
                                    hunted[copy->y_location][copy->x_location] ? NOTHING : ANIMAL);
            }
        }
        for (int y = 1; y < SIDE - 1; y++) {
            for (int x = 1; x < SIDE - 1; x++) {
                written[y][x] |=
                    hunted[y][x] && MAX(ABS(x - viewport->centre->x_location),
                                        ABS(y - viewport->centre->y_location)) > width / 2;
                g_assert_cmpint(on_map(fixture, x, y)->threat_type, ==,
                                written[y][x] ? NOTHING : ANIMAL);
            }
        }
    }
    assert_square_list(fixture->land.top_left, SIDE);
}

static void test_discovery_scrolls_out_and_back(Fixture *fixture, G_GNUC_UNUSED gconstpointer width)
{
    Viewport *viewport = &fixture->viewport;

    viewport_neighbour(viewport, RIGHT)->discovered = true;
    viewport_scroll(viewport, UP);
    g_assert_false(on_map(fixture, 5, 4)->discovered);
    viewport_scroll(viewport, UP);
    g_assert_true(on_map(fixture, 5, 4)->discovered);
    viewport_scroll(viewport, DOWN);
    g_assert_true(viewport->centre->down->right->discovered);
    g_assert_cmpint(viewport->centre->down->right->threat.animal, ==, BOAR);
}

static void test_narrowest_discovers_on_the_map(Fixture *fixture, G_GNUC_UNUSED gconstpointer width)
{
    g_assert_true(viewport_neighbour(&fixture->viewport, LEFT) == on_map(fixture, 3, 4));
}

int main(int argc, char **argv)
{
    static const int widths[] = {1, 3, 5, 21};

    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autofree char *name = g_strdup_printf("/viewport/walk/%d", widths[i]);

        g_test_add(name, Fixture, GINT_TO_POINTER(widths[i]), set_up, test_walk, tear_down);
    }
    g_test_add("/viewport/out-and-back", Fixture, GINT_TO_POINTER(3), set_up,
               test_discovery_scrolls_out_and_back, tear_down);
    g_test_add("/viewport/narrowest", Fixture, GINT_TO_POINTER(1), set_up,
               test_narrowest_discovers_on_the_map, tear_down);
    return g_test_run();
}
