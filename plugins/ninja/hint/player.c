/* Best play without seeing into the closed rooms: expectimax over every position that can follow.
 *
 * A position is a belief and a way in which its traps were shared among the ninjas. A ninja tries a
 * closed room of some tier, or waits: goes where nothing can happen. A known trap is never worth
 * more than a closed room, which at worst does the same harm. The beliefs are listed once, and then
 * valued move by move, back from the last. */
#include "belief.h"

#include "../prospect.h"

#include <string.h>

enum {
    SHARINGS = 56, /* the most: of five falls among four ninjas */
};

/* Who has fallen into the traps that are found from now on. */
struct sharing {
    int falls[TEAM_SIZE];
    int after[TEAM_SIZE]; /* the sharing that follows a fall of each ninja */
};

/* The sharings of one number of falls. */
struct sharings {
    int count;
    struct sharing all[SHARINGS];
};

/* Where opening a room leads. What has no chance leads to NULL. */
struct opening {
    struct odds odds;
    const struct node *relic[TIERS];
    const struct node *trap;
    const struct node *nothing;
};

struct node {
    struct belief belief;               /* first, so that a node is its own key */
    struct opening openings[TEAM_SIZE]; /* by tier; nobody can open the last */
    const struct sharings *sharings;
    int depth;                   /* rooms opened from now on, so it takes that many moves */
    struct prospect prospects[]; /* by sharing, before the move that was valued last */
};

struct search {
    struct sharings sharings[OTHER_ROOMS + 1]; /* by the number of falls */
    GHashTable *known;                         /* the set of nodes */
    GPtrArray *nodes;                          /* each comes after all that it leads to */
};

/* What stays the same throughout one move. */
struct turn {
    int ninja;
    int stealth;
    int hardest; /* tier that the ninja can search */
    gboolean has_harmless_room;
};

/* Listing the positions */

/* The index of a sharing, which is added if it is new. */
static int find_sharing(struct sharings *sharings, struct sharing sharing)
{
    for (int i = 0; i < sharings->count; i++)
        if (memcmp(sharings->all[i].falls, sharing.falls, sizeof sharing.falls) == 0)
            return i;
    sharings->all[sharings->count] = sharing;
    return sharings->count++;
}

static void list_sharings(struct sharings sharings[OTHER_ROOMS + 1])
{
    sharings[0].count = 1;
    for (int falls = 0; falls < OTHER_ROOMS; falls++) {
        for (int i = 0; i < sharings[falls].count; i++) {
            for (int ninja = 0; ninja < TEAM_SIZE; ninja++) {
                struct sharing next = sharings[falls].all[i];

                next.falls[ninja]++;
                sharings[falls].all[i].after[ninja] = find_sharing(&sharings[falls + 1], next);
            }
        }
    }
}

static const struct node *reach(struct search *search, struct belief belief, int depth,
                                const struct sharings *sharings);

static struct opening open_room(struct search *search, const struct node *node, int tier)
{
    struct opening opening = {.odds = belief_odds(node->belief, tier)};
    struct belief opened = node->belief;

    opened.closed[tier]--;
    for (int kind = tier; kind < TIERS; kind++) {
        struct belief taken = opened;

        taken.hidden[kind]--;
        if (opening.odds.relic[kind] > 0)
            opening.relic[kind] = reach(search, taken, node->depth + 1, node->sharings);
    }
    if (opening.odds.trap > 0) {
        struct belief fallen = opened;

        fallen.traps++;
        opening.trap = reach(search, fallen, node->depth + 1, node->sharings + 1);
    }
    opened.empties++;
    if (opening.odds.nothing > 0)
        opening.nothing = reach(search, opened, node->depth + 1, node->sharings);
    return opening;
}

/* The node of a belief, listed with all that can follow it and valued as if time were up. */
static const struct node *reach(struct search *search, struct belief belief, int depth,
                                const struct sharings *sharings)
{
    struct node *node = g_hash_table_lookup(search->known, &belief);
    const int taken = belief_relics_taken(&belief);

    if (node)
        return node;
    node = g_malloc(sizeof *node + sharings->count * sizeof *node->prospects);
    *node = (struct node){.belief = belief, .sharings = sharings, .depth = depth};
    for (int i = 0; i < sharings->count; i++)
        node->prospects[i] = (struct prospect){.win = taken == RELICS, .relics = taken};
    g_hash_table_add(search->known, node);
    if (taken == RELICS)
        return node;
    for (int tier = 0; tier < TEAM_SIZE; tier++)
        if (belief.closed[tier] > 0)
            node->openings[tier] = open_room(search, node, tier);
    g_ptr_array_add(search->nodes, node);
    return node;
}

/* Valuing them */

/* The first room in which nothing can happen to a ninja now, or -1. */
static int find_harmless_room(const struct shown *shown, int ninja)
{
    for (int i = 0; i < ROOMS; i++) {
        const struct shown_room room = shown->rooms[i];

        if (room.searchval > shown->team[ninja].search || room.label == LABEL_RELIC ||
            room.label == LABEL_NOTHING)
            return i;
    }
    return -1;
}

static struct turn turn_of(const struct shown *shown, int ninja)
{
    return (struct turn){
        .ninja = ninja,
        .stealth = shown->team[ninja].stealth,
        .hardest = tier_of(shown, shown->team[ninja].search),
        .has_harmless_room = find_harmless_room(shown, ninja) >= 0,
    };
}

static struct prospect value_opening(const struct opening *opening, int sharing, int after_fall)
{
    struct prospect sum = {0};

    for (int kind = 0; kind < TIERS; kind++)
        if (opening->relic[kind])
            prospect_add(&sum, opening->odds.relic[kind], opening->relic[kind]->prospects[sharing]);
    if (opening->trap)
        prospect_add(&sum, opening->odds.trap, opening->trap->prospects[after_fall]);
    if (opening->nothing)
        prospect_add(&sum, opening->odds.nothing, opening->nothing->prospects[sharing]);
    return sum;
}

/* What a ninja can expect of trying a closed room, given the values after this move. */
static inline struct prospect value_try(const struct node *node, int index, const struct turn *turn,
                                        int tier)
{
    const struct sharing *sharing = &node->sharings->all[index];

    return prospect_sneak(turn->stealth - sharing->falls[turn->ninja], node->prospects[index],
                          value_opening(&node->openings[tier], index, sharing->after[turn->ninja]));
}

/* Takes a position one move back. */
static void value_move(struct node *node, int index, const struct turn *turn, gboolean can_wait)
{
    struct prospect best = node->prospects[index];
    const gboolean can_hide = turn->stealth > node->sharings->all[index].falls[turn->ninja];
    gboolean has_choice = can_wait;

    for (int tier = 0; can_hide && tier <= turn->hardest; tier++) {
        if (node->belief.closed[tier] == 0)
            continue;

        const struct prospect prospect = value_try(node, index, turn, tier);
        if (!has_choice || !prospect_is_better(best, prospect))
            best = prospect;
        has_choice = TRUE;
    }
    node->prospects[index] = best;
}

/* Values every position as it will be after the present move. In place: a node depends only on
 * itself and on those that are valued after it. */
static void value_later_moves(const struct shown *shown, const GPtrArray *nodes)
{
    for (int move = shown->hours_left * TEAM_SIZE - 1; move > shown->next; move--) {
        const struct turn turn = turn_of(shown, move % TEAM_SIZE);

        for (guint i = nodes->len; i-- > 0;) {
            struct node *node = nodes->pdata[i];
            const gboolean can_wait = turn.has_harmless_room || node->belief.empties > 0 ||
                                      belief_relics_taken(&node->belief) > 0;

            if (node->depth <= move - shown->next)
                for (int sharing = 0; sharing < node->sharings->count; sharing++)
                    value_move(node, sharing, &turn, can_wait);
        }
    }
}

/* The present move */

/* Sets what each room offers the next ninja, as if known traps did no harm. */
static void value_rooms(const struct shown *shown, struct prospect prospects[ROOMS])
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(belief_hash, belief_equal, g_free, NULL);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    struct search search = {.known = known, .nodes = nodes};
    const struct turn turn = turn_of(shown, shown->next);

    list_sharings(search.sharings);

    const struct node *now = reach(&search, belief_from(shown), 0, &search.sharings[0]);
    value_later_moves(shown, nodes);
    for (int i = 0; i < ROOMS; i++) {
        const int tier = tier_of(shown, shown->rooms[i].searchval);

        prospects[i] = shown->rooms[i].label == LABEL_CLOSED && tier <= turn.hardest
                           ? value_try(now, 0, &turn, tier)
                           : now->prospects[0];
    }
}

/* Of equal choices the hardest room is taken, and waiting last. A ninja who is always caught may
 * have no harmless room, and needs none. */
static int choose_room(const struct shown *shown, const struct prospect prospects[ROOMS])
{
    const struct turn turn = turn_of(shown, shown->next);
    int best = find_harmless_room(shown, shown->next);

    for (int tier = 0; turn.stealth > 0 && tier <= turn.hardest; tier++)
        for (int i = ROOMS - 1; i >= 0; i--)
            if (shown->rooms[i].label == LABEL_CLOSED &&
                tier_of(shown, shown->rooms[i].searchval) == tier &&
                (best < 0 || !prospect_is_better(prospects[best], prospects[i])))
                best = i;
    return MAX(best, 0);
}

void mission_hint(const GamedHost *host, gconstpointer state, GamedHint *hint)
{
    const struct shown shown = show_mission(state);
    struct prospect prospects[ROOMS];

    value_rooms(&shown, prospects);

    const int room = choose_room(&shown, prospects);
    host->offer(host, room_move(room / SIDE, room % SIDE));
    hint->has_win_chance = TRUE;
    hint->win_chance = MIN(prospects[room].win, 1);
}

/* A ninja who gets into a known trap gains nothing, and goes on with less stealth. */
static struct prospect value_room(const struct mission *mission, const char *move)
{
    const int room = (move[0] - '1') * SIDE + move[2] - '1';
    struct shown shown = show_mission(mission);
    struct ninja *ninja = &shown.team[shown.next];
    struct prospect prospects[ROOMS];
    struct prospect fallen[ROOMS];

    value_rooms(&shown, prospects);
    if (shown.rooms[room].label == LABEL_TRAP && shown.rooms[room].searchval <= ninja->search &&
        ninja->stealth > 0) {
        const int stealth = ninja->stealth--;

        value_rooms(&shown, fallen);
        prospects[room] = prospect_sneak(stealth, prospects[room], fallen[room]);
    }
    return prospects[room];
}

double mission_move_chance(G_GNUC_UNUSED const GamedHost *host, gconstpointer state,
                           const char *move)
{
    const struct prospect prospect = value_room(state, move);

    return MIN(prospect.win, 1);
}

double mission_move_score(G_GNUC_UNUSED const GamedHost *host, gconstpointer state,
                          const char *move)
{
    return value_room(state, move).relics;
}
