#include "square.h"

static const Square plain_squares[] = {
    [NOTHING] = {"nothing", "The way is clear.", NOTHING, {0}, 0, 'N'},
    [RIVER] = {"river", "You cross the river, and it carries off 20 food.", RIVER, {0}, -20, 'R'},
    [OCEAN] = {"ocean", NULL, OCEAN, {0}, 0, 'O'},
    [START] = {"start", "You are back where you set out.", START, {0}, 0, 'X'},
    [END] = {"end", "You have reached the end of the trail!", END, {0}, 0, 'Z'},
};

static const Square animals[] = {
    [GRIZZLY] = {"grizzly",
                 "The grizzly fights hard. The hunt costs 10 food.",
                 ANIMAL,
                 {.animal = GRIZZLY},
                 -10,
                 'G'},
    [BOAR] = {"boar",
              "The boar charges the wagon. The hunt costs 5 food.",
              ANIMAL,
              {.animal = BOAR},
              -5,
              'B'},
    [ELK] = {"elk",
             "The elk feeds you for as long as the hunt took: no food lost.",
             ANIMAL,
             {.animal = ELK},
             0,
             'E'},
    [HARE] = {"hare", "Hare for supper! The hunt gains 5 food.", ANIMAL, {.animal = HARE}, 5, 'H'},
};

static const Square diseases[] = {
    [COLD] =
        {"cold", "You catch a cold. Resting costs 5 food.", DISEASE, {.disease = COLD}, -5, 'C'},
    [FLU] = {"flu",
             "You come down with the flu. Resting costs 10 food.",
             DISEASE,
             {.disease = FLU},
             -10,
             'F'},
    [DYSENTERY] = {"dysentery",
                   "You have dysentery. Resting costs 15 food.",
                   DISEASE,
                   {.disease = DYSENTERY},
                   -15,
                   'D'},
    [THUNDERSTORM] = {"thunderstorm",
                      "A thunderstorm breaks. Sheltering costs 10 food.",
                      DISEASE,
                      {.disease = THUNDERSTORM},
                      -10,
                      'T'},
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
