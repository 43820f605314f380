/* Weighs each square at the edge of the player's zone, for a move and for the chance of winning.
 *
 * It cannot walk to and fro. Until what was shown or the costs change, which can happen only so
 * often, a zone keeps its target and every step comes nearer to it; and the only targets that
 * change neither lead to a zone of lower rank, unless the food is about to run out. */
#include "zone.h"

#include <math.h>

/* These three were tuned for wins on maps of many kinds. */
static const double SICKNESS_FEAR = 0.2; /* added to its cost, as it may have to be crossed again */
static const double STRAYING_SHARE = 0.3; /* of how far behind the best way a look would be */
static const double CERTAINTY = 1.5;      /* the food that a known toll is worth over a guess */

/* Of the guessed costs. It was fitted to the scores on generated maps. */
static const double SPENT_SHARE = 0.4;

static const double STARVING_PRICE = 1000;

/* The way that is likely to cost least, from the edge of the zone. */
typedef struct {
    int first;      /* its cell at the edge */
    int spare;      /* the food that its discovered squares would leave */
    double guessed; /* the price of the others */
    double worst;   /* and the most that those can cost */
    int second;     /* the best other cell at the edge, or 0 */
} Plan;

/* What each choice is likely to cost, in food, all the way to the end */

static double onward(const Zone *zone, int cell)
{
    return (double)zone->costs[cell].onward / CRUMBS;
}

static double starving_price(const Zone *zone, const Square *square)
{
    return square && square_cost(square) >= zone->shown.land->food ? STARVING_PRICE : 0;
}

static double cost_through(const Zone *zone, int cell)
{
    return (double)zone->costs[cell].price / CRUMBS + onward(zone, cell) +
           starving_price(zone, shown_square(&zone->shown, cell));
}

/* If an undiscovered cell turns out to hold `square`. The player may then go another way. */
static double cost_of_finding(const Zone *zone, const Plan *plan, int cell, const Square *square)
{
    const double ahead = onward(zone, cell);
    const double otherwise = cost_through(zone, cell == plan->first ? plan->second : plan->first);

    if (square->type == ANIMAL && square_cost(square) > 0)
        return MIN(ahead + square_cost(square), otherwise);
    return (zone->on_toll ? ahead : MIN(ahead, otherwise)) + square_cost(square);
}

/* Only a hunt may lead away from the end, since it cannot be repeated; or a last resort
 * against starving. */
static double cost_of_choosing(const Zone *zone, const Plan *plan, int cell)
{
    const Square *known = shown_square(&zone->shown, cell);

    if (known && known->type != ANIMAL && zone->costs[cell].rank > zone->rank)
        return cost_through(zone, cell) + STARVING_PRICE / 2;
    if (known)
        return onward(zone, cell) - known->food + starving_price(zone, known) -
               (known->type == ANIMAL ? 0 : CERTAINTY);

    const Odds odds = belief_odds(zone->belief, cell);
    double cost = STRAYING_SHARE * (onward(zone, cell) - cost_through(zone, plan->first));
    for (int kind = 0; kind < KINDS; kind++) {
        const Square *square = kind_square(kind);
        const double fear = square->type == DISEASE ? SICKNESS_FEAR * square_cost(square) : 0;

        cost += odds.of[kind] * (cost_of_finding(zone, plan, cell, square) + fear);
    }
    return cost;
}

static double cost_unless_first(const Zone *zone, const Plan *plan, int cell)
{
    return cell == plan->first ? G_MAXDOUBLE : cost_through(zone, cell);
}

/* Choosing */

/* The cheapest cell at the edge, or 0. The ranks break ties, since the order of the edge depends
 * on where the player stands. */
static int cheapest(const Zone *zone, const Plan *plan,
                    double (*cost_of)(const Zone *zone, const Plan *plan, int cell))
{
    int best = 0;
    double lowest = G_MAXDOUBLE;

    for (guint i = 0; i < zone->edge->len; i++) {
        const int cell = g_array_index(zone->edge, int, i);
        const double cost = cost_of(zone, plan, cell);

        if (cost < lowest || (cost == lowest && zone->costs[cell].rank < zone->costs[best].rank)) {
            best = cell;
            lowest = cost;
        }
    }
    return best;
}

static Plan make_plan(const Zone *zone)
{
    Plan plan = {.spare = zone->shown.land->food};

    plan.first = cheapest(zone, &plan, cost_unless_first);
    plan.second = cheapest(zone, &plan, cost_unless_first);
    for (int cell = plan.first; cell != 0; cell = zone->costs[cell].next) {
        const Square *square = shown_square(&zone->shown, cell);

        if (square) {
            plan.spare -= square_cost(square);
        } else {
            plan.guessed += (double)zone->costs[cell].price / CRUMBS;
            plan.worst += zone->shown.land->letters[cell] == UNSEEN ? INFINITY : DYSENTERY_COST;
        }
    }
    return plan;
}

static int choose_target(const Zone *zone, const Plan *plan)
{
    return plan->worst == 0 && plan->spare > 0 ? plan->first
                                               : cheapest(zone, plan, cost_of_choosing);
}

static const char *choose_move(const Zone *zone, const Plan *plan)
{
    const Shown *shown = &zone->shown;
    const int cell = zone->first_step[zone->hare ? zone->hare : choose_target(zone, plan)];
    Direction direction = UP;

    if (shown->encounter && cell != shown->encounter && !zone_takes_in(zone, shown->encounter))
        return "retreat";
    if (shown->encounter)
        return square_answer(shown_square(shown, shown->encounter));
    while (direction < RIGHT && layout_step(shown->land, shown->cell, direction) != cell)
        direction++;
    return direction_name(direction);
}

/* The chance of winning, and the score to be expected */

/* Either of those, with so much food to spare. */
typedef double (*Measure)(const Zone *zone, const Plan *plan, double spare);

/* The curve was fitted to the player's own matches on maps of many
 * kinds. Small generated land needs little of what is guessed, since it was given food for its
 * cheapest way and its rivers can be gone round. */
static double chance_with(const Zone *zone, const Plan *plan, double spare)
{
    const double kindness = 0.93 * zone->belief->generated * MIN(12.0 / (zone->shown.size + 4), 1);
    const double need = 9 + 1.2 * plan->guessed * (1 - kindness);

    if (spare > plan->worst)
        return 1;
    return 1 / (1 + pow(need / MAX(spare + 4.7, 0.5), 2.5));
}

/* The player finds cheaper ways than it guesses, and a winner has at least a little food left. */
static double score_with(const Zone *zone, const Plan *plan, double spare)
{
    return chance_with(zone, plan, spare) * MAX(spare - SPENT_SHARE * plan->guessed, 1);
}

/* If the player makes for a cell at the edge. What that adds comes out of the food to spare. There
 * is no free way back to a toll, so to leave one by another way than the plan's is never sure. */
static double worth_through(const Zone *zone, Plan plan, int cell, Measure measure)
{
    const double budget = plan.spare + cost_through(zone, plan.first);
    const Odds odds = belief_odds(zone->belief, cell);
    double worth = 0;

    plan.worst = zone->on_toll && cell != plan.first ? INFINITY : plan.worst;
    if (shown_square(&zone->shown, cell))
        return measure(zone, &plan, budget - cost_through(zone, cell));
    for (int kind = 0; kind < KINDS; kind++) {
        const Square *square = kind_square(kind);

        if (square->type != DISEASE || starving_price(zone, square) == 0)
            worth += odds.of[kind] *
                     measure(zone, &plan, budget - cost_of_finding(zone, &plan, cell, square));
    }
    return worth;
}

/* Where the ocean is known to cut the player off, nothing but `exit` may end the match. */
static gboolean is_cut_off(const Zone *zone)
{
    return zone->costs[zone->shown.cell].onward == NO_WAY;
}

static double worth_now(const Zone *zone, const Plan *plan, Measure measure)
{
    if (is_cut_off(zone) || starving_price(zone, shown_square(&zone->shown, plan->first)) > 0)
        return 0;
    return measure(zone, plan, plan->spare);
}

/* Entering a known square leaves nothing to luck. Takes over `shown`. */
static double worth_after_entering(Shown shown, int cell, const Square *square, Measure measure)
{
    const int food = shown.land->food += square->food;

    shown.cell = cell;
    if (square->type == ANIMAL)
        shown.land->letters[cell] = 'N';

    g_auto(Zone) zone = zone_around(shown);
    const Plan plan = make_plan(&zone);
    if (food <= 0)
        return 0;
    return square->type == END ? measure(&zone, &(Plan){0}, food)
                               : worth_now(&zone, &plan, measure);
}

void trail_hint(const GamedHost *host, gconstpointer state, GamedHint *hint)
{
    g_auto(Zone) zone = zone_around(show_trail(state));
    const Plan plan = make_plan(&zone);

    host->offer(host, is_cut_off(&zone) ? "exit" : choose_move(&zone, &plan));
    hint->has_win_chance = TRUE;
    hint->win_chance = worth_now(&zone, &plan, chance_with);
}

/* Walking in the zone, facing what is known and retreating can all be taken back, so they cost
 * nothing. A look is set against the player's own choice, so that the curve's errors cancel. */
static double worth_of_move(const Trail *trail, const char *move, Measure measure)
{
    g_auto(Zone) zone = zone_around(show_trail(trail));
    const Plan plan = make_plan(&zone);
    const double now = worth_now(&zone, &plan, measure);
    const int faced = zone.shown.encounter;
    const int cell =
        faced ? faced : layout_step(zone.shown.land, zone.shown.cell, direction_named(move));
    const Square *known = shown_square(&zone.shown, cell);

    if (now == 0 || g_str_equal(move, "retreat") || g_str_equal(move, choose_move(&zone, &plan)) ||
        zone_takes_in(&zone, cell) || (!faced && known && square_answer(known)))
        return now;
    if (known)
        return fmin(now, worth_after_entering(show_trail(trail), cell, known, measure));
    return now * fmin(1, worth_through(&zone, plan, cell, measure) /
                             worth_through(&zone, plan, choose_target(&zone, &plan), measure));
}

double trail_move_chance(G_GNUC_UNUSED const GamedHost *host, gconstpointer state, const char *move)
{
    return worth_of_move(state, move, chance_with);
}

double trail_move_score(G_GNUC_UNUSED const GamedHost *host, gconstpointer state, const char *move)
{
    return worth_of_move(state, move, score_with);
}
