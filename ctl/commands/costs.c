#include "costs.h"

#include <math.h>

double turn_figure(const json_t *turn, const char *key)
{
    const json_t *number = json_object_get(turn, key);

    return json_is_number(number) ? json_number_value(number) : NAN;
}

double turns_add_up(const json_t *turns, const char *key)
{
    double sum = 0;

    for (gsize i = 0; i < json_array_size(turns); i++)
        sum += turn_figure(json_array_get(turns, i), key);
    return sum;
}

double turn_chance_after(const json_t *turn)
{
    return turn_figure(turn, "win_chance") - turn_figure(turn, "choice_cost") +
           turn_figure(turn, "luck");
}

long percent(double chance)
{
    return lround(100 * chance);
}

const char *plural(long count)
{
    return count == 1 ? "" : "s";
}
