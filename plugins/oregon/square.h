/* The kinds of square, and the four ways to leave one. */
#pragma once

#include <glib.h>

typedef enum {
    DISEASE,
    ANIMAL,
    NOTHING,
    RIVER,
    OCEAN,
    START,
    END,
} ThreatType;

typedef enum {
    COLD,
    FLU,
    DYSENTERY,
    THUNDERSTORM,
} Disease;

typedef enum {
    GRIZZLY,
    BOAR,
    ELK,
    HARE,
} Animal;

typedef union {
    Disease disease;
    Animal animal;
} Threat;

typedef struct {
    const char *name;
    const char *story; /* what the player is told on entering it */
    ThreatType type;
    Threat threat;
    int food; /* gained on entering it */
    char letter;
} Square;

/* The square that an upper-case letter stands for, or NULL. */
const Square *square_by_letter(char letter);
const Square *square_by_threat(ThreatType type, Threat threat);

/* The move that enters a square from an encounter, or NULL if it starts none. */
const char *square_answer(const Square *square);

/* In the order that moves are listed. */
typedef enum {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    DIRECTIONS,
} Direction;

const char *direction_name(Direction direction);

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
