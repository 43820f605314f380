/* Depth-first branch and bound.
 *
 * Free squares that touch form a pocket, and whoever enters a pocket may as well hunt all its
 * hares. Hunting a grizzly or a boar joins pockets into a zone, within which the player's place
 * does not matter. So the only choices are which costly square at the zone's edge to enter, or
 * which way to leave a toll: a river or a disease, which costs again on every entry. */
#include "search.h"

/* These bound memory and the length of the answer. A search that meets one is not proven. */
enum {
    MOST_STOPS = 300,
    MOST_CHOICES = 256,
    MOST_MEMOS = 1 << 20, /* 16 MiB; fewer only slow the search */
};

typedef enum {
    GROUND_CLOSED,
    GROUND_FREE,
    GROUND_BEAST, /* costs once */
    GROUND_TOLL,
} Ground;

typedef struct {
    Ground ground;
    int cost;
    int pocket;   /* the first cell of a free cell's pocket */
    int hares;    /* on that first cell: the food that the pocket still holds */
    guint survey; /* the last one that saw this cell */
} Cell;

typedef struct {
    int cell;
    int regret; /* lower is tried first */
} Choice;

typedef struct {
    int pocket;
    int hares;
} Meal;

/* The most food with which a position has been searched. */
typedef struct {
    guint64 position;
    int food;
} Memo;

typedef struct {
    int cell;
    int food;
    int hares;      /* food in all pockets not yet entered */
    int shortcut;   /* the lowest cost to the end from any beast that was hunted */
    guint64 hunted; /* a hash of the beasts hunted and the pockets emptied */
} Position;

typedef struct {
    const GamedHost *host;
    const Layout *layout;
    const Way *ways;
    Cell *cells;
    int *queue;
    guint survey;
    GArray *choices; /* a stack, shared by all depths */
    GArray *meals;   /* likewise: what to put back */
    GArray *stops;
    Memo *memos;
    gsize n_memos; /* a power of two, or 0 */
    int best_food;
    Plan plan;
    gboolean stopped;
} Search;

static guint64 scatter(guint64 number)
{
    number = (number + 1) * 0x9e3779b97f4a7c15U;
    number = (number ^ number >> 32) * 0xd6e8feb86659fd93U;
    number = (number ^ number >> 32) * 0xd6e8feb86659fd93U;
    return number ^ number >> 32;
}

/* Pockets and zones */

/* Queues the cells that can be reached from `from`, over free land or any; returns how many. */
static int flood(Search *search, int from, gboolean only_free)
{
    int count = 0;

    search->cells[from].survey = ++search->survey;
    search->queue[count++] = from;
    for (int i = 0; i < count; i++) {
        for (Direction direction = UP; direction < DIRECTIONS; direction++) {
            const int next = layout_step(search->layout, search->queue[i], direction);
            Cell *cell = &search->cells[next];

            if (cell->ground == GROUND_CLOSED || cell->survey == search->survey)
                continue;
            cell->survey = search->survey;
            if (only_free && cell->ground != GROUND_FREE)
                g_array_append_vals(search->choices, &(Choice){.cell = next}, 1);
            else
                search->queue[count++] = next;
        }
    }
    return count;
}

static Ground ground_of(const Layout *layout, int cell)
{
    if (!layout_is_passable(layout, cell))
        return GROUND_CLOSED;
    if (layout_cost(layout, cell) == 0)
        return GROUND_FREE;
    return layout_square(layout, cell)->type == ANIMAL ? GROUND_BEAST : GROUND_TOLL;
}

/* Fills in the cells, and returns the food in all the hares that can be reached from `start`. */
static int find_pockets(Search *search, int start)
{
    const Layout *layout = search->layout;
    Cell *cells = search->cells;
    int hares = 0;

    for (int i = 0; i < layout_cells(layout); i++)
        cells[i] = (Cell){.ground = ground_of(layout, i), .cost = layout_cost(layout, i)};
    for (int first = 0; first < layout_cells(layout); first++) {
        if (cells[first].ground != GROUND_FREE || cells[first].pocket != 0)
            continue;
        for (int i = flood(search, first, TRUE) - 1; i >= 0; i--) {
            cells[search->queue[i]].pocket = first;
            cells[first].hares += layout_square(layout, search->queue[i])->food;
        }
        g_array_set_size(search->choices, 0);
    }
    for (int i = flood(search, start, FALSE) - 1; i >= 0; i--)
        hares += cells[search->queue[i]].hares;
    return hares;
}

/* Hunts the hares of the player's zone and pushes the choices at its edge. Moves the position to
 * the zone's best cell to go on from, which is the same however the zone was entered. */
static void explore_zone(Search *search, Position *position)
{
    const Way *ways = search->ways;

    for (int i = flood(search, position->cell, TRUE) - 1; i >= 0; i--) {
        const int cell = search->queue[i];
        const Meal meal = {.pocket = cell, .hares = search->cells[cell].hares};
        const int saving = ways[position->cell].cost - ways[cell].cost;

        if (saving > 0 || (saving == 0 && cell < position->cell))
            position->cell = cell;
        if (meal.hares == 0)
            continue;
        g_array_append_val(search->meals, meal);
        search->cells[cell].hares = 0;
        position->food += meal.hares;
        position->hares -= meal.hares;
        position->hunted ^= scatter(cell);
    }
}

static void explore_toll(Search *search, const Position *position)
{
    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const Choice choice = {.cell = layout_step(search->layout, position->cell, direction)};

        if (search->cells[choice.cell].ground != GROUND_CLOSED)
            g_array_append_val(search->choices, choice);
    }
}

/* Ordering and pruning */

/* Guesses how much worse than the cheapest way a choice is. */
static int regret(const Search *search, const Position *position, int cell)
{
    const Cell *cells = search->cells;
    int onward = search->ways[cell].cost;
    int hares = 0;

    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const int pocket = cells[layout_step(search->layout, cell, direction)].pocket;

        hares = MAX(hares, cells[pocket].hares);
    }
    if (cells[cell].ground == GROUND_BEAST && cells[position->cell].ground == GROUND_FREE)
        onward = MIN(onward, search->ways[position->cell].cost);
    return cells[cell].cost + onward - hares;
}

static int compare_choices(gconstpointer a, gconstpointer b)
{
    const Choice *first = a;
    const Choice *second = b;

    return first->regret != second->regret ? first->regret - second->regret
                                           : first->cell - second->cell;
}

/* A way to the end meets no hunted beast, or goes on at full cost from the last that it meets. */
static gboolean could_beat_best(const Search *search, const Position *position)
{
    const int least_cost = MIN(search->ways[position->cell].cost, position->shortcut);

    return position->food + position->hares - least_cost > search->best_food;
}

static gboolean is_new(Search *search, const Position *position)
{
    const guint64 key = position->hunted ^ scatter((guint64)position->cell << 32);

    if (search->n_memos == 0)
        return TRUE;

    Memo *memo = &search->memos[key & (search->n_memos - 1)];
    if (memo->position == key && memo->food >= position->food)
        return FALSE;
    *memo = (Memo){.position = key, .food = position->food};
    return TRUE;
}

/* Every position gives a plan, so there is an answer whenever time runs out. */
static void keep_if_best(Search *search, const Position *position)
{
    const int food = position->food - search->ways[position->cell].cost;

    if (food <= search->best_food)
        return;
    search->best_food = food;
    g_array_set_size(search->plan.stops, 0);
    g_array_append_vals(search->plan.stops, search->stops->data, search->stops->len);
    g_array_append_val(search->plan.stops, position->cell);
}

/* The search itself, which puts back all that it changes */

static void visit(Search *search, Position position);

static void try_choice(Search *search, Position position, int target)
{
    Cell *cell = &search->cells[target];
    const Ground ground = cell->ground;
    const int cost = cell->cost;

    if (cost >= position.food)
        return;
    position.cell = target;
    position.food -= cost;
    if (ground == GROUND_BEAST) {
        position.hunted ^= scatter(target);
        position.shortcut = MIN(position.shortcut, search->ways[target].cost);
        cell->ground = GROUND_FREE;
        cell->cost = 0;
    }
    g_array_append_val(search->stops, target);
    if (could_beat_best(search, &position))
        visit(search, position);
    g_array_set_size(search->stops, search->stops->len - 1);
    cell->ground = ground;
    cell->cost = cost;
}

/* Tries the choices from `first` to the top of the stack. */
static void try_choices(Search *search, const Position *position, guint first)
{
    const guint count = search->choices->len - first;
    const guint allowed = search->stops->len < MOST_STOPS ? MOST_CHOICES : 0;
    Choice *choices = &g_array_index(search->choices, Choice, first);

    for (guint i = 0; i < count; i++)
        choices[i].regret = regret(search, position, choices[i].cell);
    qsort(choices, count, sizeof *choices, compare_choices);
    if (count > allowed) {
        g_array_set_size(search->choices, first + allowed);
        search->plan.proven = FALSE;
    }
    for (guint i = first; i < search->choices->len && !search->stopped; i++)
        try_choice(search, *position, g_array_index(search->choices, Choice, i).cell);
}

static void visit(Search *search, Position position)
{
    const guint first_choice = search->choices->len;
    const guint first_meal = search->meals->len;

    if (search->cells[position.cell].ground == GROUND_TOLL)
        explore_toll(search, &position);
    else
        explore_zone(search, &position);
    keep_if_best(search, &position);

    if (could_beat_best(search, &position) && is_new(search, &position)) {
        search->stopped = search->host->out_of_time(search->host);
        try_choices(search, &position, first_choice);
    }

    for (guint i = first_meal; i < search->meals->len; i++) {
        const Meal meal = g_array_index(search->meals, Meal, i);

        search->cells[meal.pocket].hares = meal.hares;
    }
    g_array_set_size(search->meals, first_meal);
    g_array_set_size(search->choices, first_choice);
}

/* As many as the system grants. */
static void allocate_memos(Search *search)
{
    for (search->n_memos = MOST_MEMOS; search->n_memos > 0; search->n_memos /= 2) {
        search->memos = g_try_new0(Memo, search->n_memos);
        if (search->memos)
            return;
    }
}

/* The arrays get all the room that they can need before the memos take what is left. */
Plan search_plan(const GamedHost *host, const Layout *layout, const Way *ways, int start)
{
    g_autofree Cell *cells = g_new0(Cell, layout_cells(layout));
    g_autofree int *queue = g_new(int, layout_cells(layout));
    g_autoptr(GArray) choices = g_array_sized_new(FALSE, FALSE, sizeof(Choice),
                                                  MOST_STOPS * MOST_CHOICES + layout_cells(layout));
    g_autoptr(GArray) meals =
        g_array_sized_new(FALSE, FALSE, sizeof(Meal), DIRECTIONS * (MOST_STOPS + 1));
    g_autoptr(GArray) stops = g_array_sized_new(FALSE, FALSE, sizeof(int), MOST_STOPS + 1);
    Search search = {
        .host = host,
        .layout = layout,
        .ways = ways,
        .cells = cells,
        .queue = queue,
        .choices = choices,
        .meals = meals,
        .stops = stops,
        .plan = {.stops = g_array_sized_new(FALSE, FALSE, sizeof(int), MOST_STOPS + 1),
                 .proven = TRUE},
    };
    const int hares = find_pockets(&search, start);

    allocate_memos(&search);
    visit(&search,
          (Position){.cell = start, .food = layout->food, .hares = hares, .shortcut = UNREACHABLE});
    g_free(search.memos);
    if (search.stopped)
        search.plan.proven = FALSE;
    return search.plan;
}
