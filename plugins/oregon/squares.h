/* The kinds of square, and the four ways to leave one. */
#pragma once

#include <glib.h>

/* The food that each square takes, or that a hare gives. These are macros so that the stories, the
 * instructions and the legend can spell them out with G_STRINGIFY(). */
#define RIVER_COST 20
#define GRIZZLY_COST 10
#define BOAR_COST 5
#define ELK_COST 0
#define HARE_GAIN 5
#define COLD_COST 5
#define FLU_COST 10
#define DYSENTERY_COST 15
#define THUNDERSTORM_COST 10

/* These take a byte each, since a large map has 66,000 nodes. The types after NOTHING are the
 * landmarks, which show without having been discovered. */
typedef enum __attribute__((packed)) {
    DISEASE,
    ANIMAL,
    NOTHING,
    RIVER,
    OCEAN,
    START,
    END,
} ThreatType;

typedef enum __attribute__((packed)) {
    COLD,
    FLU,
    DYSENTERY,
    THUNDERSTORM,
} Disease;

typedef enum __attribute__((packed)) {
    GRIZZLY,
    BOAR,
    ELK,
    HARE,
} Animal;

typedef union {
    Disease disease;
    Animal animal;
} Threat;

/* All that the rules say of a kind of square. */
typedef struct {
    const char *name;
    const char *story; /* what the player is told on entering it */
    ThreatType type;
    int food; /* gained on entering it */
    char letter;
} Square;

/* The square that an upper-case letter stands for, or NULL. */
const Square *square_by_letter(char letter);
const Square *square_by_threat(ThreatType type, Threat threat);
Threat square_threat(const Square *square);

/* The move that enters a square from an encounter, or NULL if it starts none. */
const char *square_answer(const Square *square);

/* The food that entering it takes; a hare takes none. */
static inline int square_cost(const Square *square)
{
    return MAX(-square->food, 0);
}

/* In the order that moves are listed. */
typedef enum {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    DIRECTIONS,
} Direction;

const char *direction_name(Direction direction);
Direction direction_named(const char *name); /* or DIRECTIONS */

static inline Direction direction_opposite(Direction direction)
{
    static const Direction opposites[] = {[UP] = DOWN, [DOWN] = UP, [LEFT] = RIGHT, [RIGHT] = LEFT};

    return opposites[direction];
}

static inline int direction_dx(Direction direction)
{
    return (direction == RIGHT) - (direction == LEFT);
}

static inline int direction_dy(Direction direction)
{
    return (direction == DOWN) - (direction == UP);
}
