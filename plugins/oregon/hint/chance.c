/* Sets the food against the forecast way. */
#include "chance.h"

#include <math.h>

/* The forecast way from the player's square. */
typedef struct {
    int known;      /* food that its discovered squares cost */
    double guessed; /* and the price of the others */
    int unknown;    /* how many those are */
} Bill;

static Bill add_up(const Chart *chart, const Forecast *forecast)
{
    const Outlook *outlooks = forecast->outlooks;
    Bill bill = {0};

    for (int cell = outlooks[chart->cell].next; cell != 0; cell = outlooks[cell].next) {
        const Square *square = chart_square(chart, cell);

        if (square) {
            bill.known += square_cost(square);
        } else {
            bill.guessed += (double)outlooks[cell].price / CRUMBS;
            bill.unknown++;
        }
    }
    return bill;
}

gboolean is_sure_win(const Chart *chart, const Forecast *forecast)
{
    const Bill bill = add_up(chart, forecast);

    return bill.unknown == 0 && bill.known < chart->land->food;
}

/* A logistic curve, fitted to the fair player's matches on generated maps of sizes 5 to 64. The
 * food to spare is measured in the spread of what is unknown, and the last few units count for
 * less. A large map is harder square for square, since its rivers are too long to go round. */
double win_chance(const Chart *chart, const Forecast *forecast)
{
    const Bill bill = add_up(chart, forecast);
    const double vastness = MAX(1 - 8.0 / chart->size, 0);
    const double needed =
        0.5 * bill.guessed - 0.74 * bill.unknown - 9 + vastness * (1.26 * bill.unknown + 19);
    const int spare = chart->land->food - bill.known;
    const double log_odds =
        (spare - needed) / (4.4 * sqrt(bill.unknown + 1)) - 8.1 / (MAX(spare, 0) + 5);

    return is_sure_win(chart, forecast) ? 1 : 1 / (1 + exp(-log_odds));
}
