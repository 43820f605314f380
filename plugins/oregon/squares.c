/* The table of squares: what each is called, what it costs, and what the player is told. */
#include "squares.h"

#define FOOD(amount) G_STRINGIFY(amount) " food."

static const Square plain_squares[] = {
    [NOTHING] = {"nothing", "The way is clear.", NOTHING, 0, 'N'},
    [RIVER] = {"river", "You cross the river, and it carries off " FOOD(RIVER_COST), RIVER,
               -RIVER_COST, 'R'},
    [OCEAN] = {"ocean", NULL, OCEAN, 0, 'O'},
    [START] = {"start", "You are back where you set out.", START, 0, 'X'},
    [END] = {"end", "You have reached the end of the trail!", END, 0, 'Z'},
};

static const Square animals[] = {
    [GRIZZLY] = {"grizzly", "The grizzly fights hard. The hunt costs " FOOD(GRIZZLY_COST), ANIMAL,
                 -GRIZZLY_COST, 'G'},
    [BOAR] = {"boar", "The boar charges the wagon. The hunt costs " FOOD(BOAR_COST), ANIMAL,
              -BOAR_COST, 'B'},
    [ELK] = {"elk", "The elk feeds you for as long as the hunt took: no food lost.", ANIMAL,
             -ELK_COST, 'E'},
    [HARE] = {"hare", "Hare for supper! The hunt gains " FOOD(HARE_GAIN), ANIMAL, HARE_GAIN, 'H'},
};

static const Square diseases[] = {
    [COLD] = {"cold", "You catch a cold. Resting costs " FOOD(COLD_COST), DISEASE, -COLD_COST, 'C'},
    [FLU] = {"flu", "You come down with the flu. Resting costs " FOOD(FLU_COST), DISEASE, -FLU_COST,
             'F'},
    [DYSENTERY] = {"dysentery", "You have dysentery. Resting costs " FOOD(DYSENTERY_COST), DISEASE,
                   -DYSENTERY_COST, 'D'},
    [THUNDERSTORM] = {"thunderstorm",
                      "A thunderstorm breaks. Sheltering costs " FOOD(THUNDERSTORM_COST), DISEASE,
                      -THUNDERSTORM_COST, 'T'},
};

const Square *square_by_letter(char letter)
{
    static const Square *const squares[] = {
        ['O'] = &plain_squares[OCEAN],   ['X'] = &plain_squares[START],
        ['Z'] = &plain_squares[END],     ['N'] = &plain_squares[NOTHING],
        ['R'] = &plain_squares[RIVER],   ['G'] = &animals[GRIZZLY],
        ['B'] = &animals[BOAR],          ['E'] = &animals[ELK],
        ['H'] = &animals[HARE],          ['C'] = &diseases[COLD],
        ['F'] = &diseases[FLU],          ['D'] = &diseases[DYSENTERY],
        ['T'] = &diseases[THUNDERSTORM], ['.'] = &plain_squares[NOTHING],
    };

    return (guchar)letter < G_N_ELEMENTS(squares) ? squares[(guchar)letter] : NULL;
}

const Square *square_by_threat(ThreatType type, Threat threat)
{
    if (type == ANIMAL)
        return &animals[threat.animal];
    return type == DISEASE ? &diseases[threat.disease] : &plain_squares[type];
}

Threat square_threat(const Square *square)
{
    if (square->type == ANIMAL)
        return (Threat){.animal = (Animal)(square - animals)};
    return (Threat){.disease = square->type == DISEASE ? (Disease)(square - diseases) : 0};
}

const char *square_answer(const Square *square)
{
    if (square->type == ANIMAL)
        return "hunt";
    return square->type == RIVER ? "cross" : NULL;
}

const char *direction_name(Direction direction)
{
    static const char *const names[] = {
        [UP] = "up", [DOWN] = "down", [LEFT] = "left", [RIGHT] = "right"};

    return names[direction];
}

Direction direction_named(const char *name)
{
    Direction direction = UP;

    while (direction < DIRECTIONS && !g_str_equal(name, direction_name(direction)))
        direction++;
    return direction;
}
