/* A review for a person. It fits 80x24, apart from a large map, which comes first so that the rest
 * stays in sight. */
#include "commands.h"

#include "chart.h"
#include "costs.h"
#include "playout.h"

#include "cli/fields.h"
#include "cli/prose.h"
#include "common/text.h"
#include "streams/output.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    WIDEST = 80,
    MOST_CHOICES = 3,
    MOST_CHOICES_OF_MANY = 10,
    TALLEST_MAP_BESIDE = 8,
    NARROWEST_CHART = 30,
    GUTTER = 4,
    LINES_OF_SOLVERS_WAY = 3,
    INDENT = 2,
};

/* Less than this rounds to 0%. */
#define WORTH_MENTIONING 0.005

typedef struct {
    GString *out;
    int width;
    const json_t *review;
    const json_t *turns;
    gsize n_turns;
    gboolean is_priced; /* every turn has a choice_cost and a luck */
} Page;

/* Appends a template as a paragraph. It is first filled in as by printf(), never with user text. */
G_GNUC_PRINTF(3, 4)
static void say(const Page *page, const json_t *fields, const char *format, ...)
{
    g_autoptr(GString) paragraph = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *template = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    template_fill(paragraph, template, fields, NULL);
    prose_wrap(page->out, paragraph->str, page->width, INDENT);
}

/* Appends `line` and the items of a list, cut to a number of lines. */
static void say_list(const Page *page, GString *line, const json_t *items, const char *separator,
                     int lines)
{
    const gsize start = page->out->len;

    for (gsize i = 0; i < json_array_size(items); i++)
        field_append(g_string_append(line, i == 0 ? " " : separator), json_array_get(items, i));
    for (int room = lines * page->width; room > (int)strlen("..."); room--) {
        int count = 0;

        prose_crop(line, room);
        prose_wrap(g_string_truncate(page->out, start), line->str, page->width, INDENT);
        for (const char *c = page->out->str + start; *c; c++)
            count += *c == '\n';
        if (count <= lines)
            return;
    }
}

/* The headline */

static void say_headline(const Page *page)
{
    const json_t *first = json_array_get(page->turns, 0);
    g_autofree char *cost = turns_describe_cost(page->review, page->turns);
    gsize followed = 0;

    for (gsize i = 0; i < page->n_turns; i++)
        followed += !turn_is_mistake(json_array_get(page->turns, i));
    say(page, page->review, "{%s}: {status} at turn %zu, score {score}%s",
        json_object_get(page->review, "file") ? "file" : "match", page->n_turns,
        view_is_playing(page->review) ? "" : ", seed {seed}");
    if (!first) {
        say(page, NULL, "No move has been made yet.");
    } else if (cost) {
        prose_wrap(page->out, cost, page->width, INDENT);
    } else if (jsontext_get_string(first, "hint")) {
        say(page, page->review,
            "You made the fair player's move on %zu of %zu turn%s. The game {game} cannot say what "
            "a choice cost.",
            followed, page->n_turns, plural((long)page->n_turns));
    } else {
        say(page, page->review,
            "The game {game} has no fair player, so skill cannot be told from luck. "
            "`gamectl log` lists the moves.");
    }
    if (first && page->is_priced) {
        const long luck = percent(turns_add_up(page->turns, "luck"));

        say(page, NULL, "Your chance began at %ld%%, and luck %s %ld%%.",
            percent(turn_figure(first, "win_chance")), luck < 0 ? "took" : "added", ABS(luck));
    }
}

/* The chart and the map */

/* A turn has the chance from before its move, so that of the last position is found apart. */
static double last_chance(const Page *page, Client *client)
{
    const json_t *last = json_array_get(page->turns, page->n_turns - 1);
    const json_t *match = json_object_get(page->review, "match");

    if (!view_is_playing(page->review))
        return view_has_status(page->review, "won");
    if (page->is_priced)
        return turn_chance_after(last);

    /* A hint in the match itself would count as an aid. */
    g_autoptr(json_t) copy =
        client_call(client, "fork", json_pack("{sO sb}", "match", match, "temporary", TRUE), NULL);
    const json_t *name = json_object_get(copy, "match");
    g_autoptr(json_t) hint =
        copy ? client_call(client, "hint", json_pack("{sO}", "match", name), NULL) : NULL;

    if (copy)
        playout_discard(client, name);
    return turn_figure(hint, "win_chance");
}

/* Empty if the game gives no chances. */
static GStrv draw_chart(const Page *page, Client *client, int width)
{
    g_autofree ChartPoint *chart = g_new0(ChartPoint, page->n_turns + 1);
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean has_chances = FALSE;

    for (gsize i = 0; i < page->n_turns; i++) {
        const json_t *turn = json_array_get(page->turns, i);

        chart[i].chance = turn_figure(turn, "win_chance");
        chart[i + 1].is_marked = turn_is_mistake(turn);
        has_chances |= !isnan(chart[i].chance);
    }
    if (has_chances) {
        chart[page->n_turns].chance = last_chance(page, client);
        prose_wrap(text, "Your chance, from what you saw", width, 0);
        chart_draw(text, chart, page->n_turns + 1, width, output_is_utf8());
    }
    return g_strsplit(g_strchomp(text->str), "\n", -1);
}

/* The width of a map that can stand beside the chart, or else 0. Its rows end at an empty line. */
static int measure_map(const Page *page, GStrv map, guint *rows)
{
    int width = 0;

    for (*rows = 0; map[*rows] && *map[*rows]; ++*rows)
        width = MAX(width, strchr(map[*rows], '\t') ? WIDEST : prose_width(map[*rows]));
    if (*rows <= TALLEST_MAP_BESIDE && width + GUTTER + NARROWEST_CHART <= page->width)
        return width;
    *rows = 0;
    return 0;
}

static void append_side_by_side(const Page *page, GStrv chart, GStrv map, guint rows)
{
    const guint chart_rows = g_strv_length(chart);
    int column = 0;

    for (guint i = 0; i < chart_rows; i++)
        column = MAX(column, prose_width(chart[i]) + GUTTER);
    for (guint i = 0; i < MAX(chart_rows, rows); i++) {
        const char *left = i < chart_rows ? chart[i] : "";

        g_string_append_printf(page->out, "%s%s%*s%s\n", i == 0 ? "\n" : "", left,
                               i < rows ? column - prose_width(left) : 0, "",
                               i < rows ? map[i] : "");
    }
    for (char **note = map + rows; rows > 0 && *note; note++)
        if (**note)
            prose_wrap(page->out, *note, page->width, 0);
}

/* The turns that mattered */

typedef struct {
    const json_t *review;
    const json_t *turn;
    double regret;
} Mistake;

static int by_regret(gconstpointer a, gconstpointer b)
{
    const double first = ((const Mistake *)a)->regret;
    const double second = ((const Mistake *)b)->regret;

    return (first < second) - (first > second);
}

/* The highest stake of each game, by its name, so that equal costs in score rank alike. */
static json_t *find_stakes(const json_t *reviews)
{
    json_t *stakes = json_object();

    for (gsize i = 0; i < json_array_size(reviews); i++) {
        const json_t *review = json_array_get(reviews, i);
        const char *game = jsontext_get_string(review, "game");

        json_object_set_new(stakes, game,
                            json_real(fmax(review_stake(review), turn_figure(stakes, game))));
    }
    return stakes;
}

/* The costliest in an array of reviews. Among several, each has its file. */
static void say_mistakes(const Page *page, const json_t *reviews, guint most)
{
    g_autoptr(GArray) mistakes = g_array_new(FALSE, FALSE, sizeof(Mistake));
    g_autoptr(json_t) stakes = find_stakes(reviews);

    for (gsize i = 0; i < json_array_size(reviews); i++) {
        const json_t *turns = json_object_get(json_array_get(reviews, i), "turns");
        const double stake =
            turn_figure(stakes, jsontext_get_string(json_array_get(reviews, i), "game"));

        for (gsize j = 0; j < json_array_size(turns); j++) {
            const json_t *turn = json_array_get(turns, j);
            const Mistake mistake = {json_array_get(reviews, i), turn, turn_regret(turn, stake)};

            if (turn_is_mistake(turn))
                g_array_append_val(mistakes, mistake);
        }
    }
    g_array_sort(mistakes, by_regret);
    for (guint i = 0; i < MIN(mistakes->len, most); i++) {
        const Mistake *mistake = &g_array_index(mistakes, Mistake, i);
        g_autofree char *verdict = turn_describe_mistake(mistake->review, mistake->turn);
        g_autoptr(GString) line = g_string_new(NULL);

        template_fill(line, json_array_size(reviews) > 1 ? "{file}, turn " : "x Turn ",
                      mistake->review, NULL);
        template_fill(line, "{turn}: `{move}`", mistake->turn, NULL);
        prose_wrap(page->out, g_string_append(line, verdict)->str, page->width, INDENT);
    }
}

/* `sign` is 1 for the luckiest turn, and -1 for the unluckiest. */
static void say_luck(const Page *page, int sign)
{
    const json_t *found = NULL;
    double most = WORTH_MENTIONING;

    for (gsize i = 0; i < page->n_turns; i++) {
        const json_t *turn = json_array_get(page->turns, i);

        if (sign * turn_figure(turn, "luck") >= most) {
            found = turn;
            most = sign * turn_figure(turn, "luck");
        }
    }
    if (!found)
        return;

    g_autoptr(GString) line = g_string_new(sign > 0 ? "+ Luckiest" : "- Unluckiest");
    template_fill(line, ", turn {turn}: `{move}` ", found, NULL);
    g_string_append_printf(line, "%s %ld%%.", sign > 0 ? "added" : "took", percent(most));
    say_list(page, line, json_object_get(found, "messages"), " ", page->width < WIDEST ? 2 : 1);
}

/* The same map and dice in other hands */

static void say_playout(const Page *page, const json_t *playout, const char *who)
{
    const char *status = jsontext_get_string(playout, "status");

    if (g_strcmp0(status, "quit") == 0)
        say(page, playout, "%s finds no way to win.", who);
    else if (status)
        say(page, playout, "%s %s with a score of {score}%s.", who,
            g_str_equal(status, "won") ? "wins" : "loses",
            json_is_false(json_object_get(playout, "proven")) ? ", the best it found" : "");
}

static void say_playouts(const Page *page)
{
    const json_t *solver = json_object_get(page->review, "solver");
    const json_t *fair = json_object_get(page->review, "fair_player");
    g_autoptr(GString) line = g_string_new("Its way:");

    say_playout(page, fair, "On the same map and dice, the fair player");
    say_playout(page, solver,
                json_is_object(fair) ? "The solver, which sees the whole map,"
                                     : "On the same map and dice, the solver");
    if (view_has_status(solver, "won"))
        say_list(page, line, json_object_get(solver, "moves"), ", ", LINES_OF_SOLVERS_WAY);
}

/* The scores of different games are not averaged. */
static void print_many(const json_t *reviews, GString *out)
{
    const Page page = {.out = out, .width = isatty(STDOUT_FILENO) ? output_columns() : G_MAXINT};
    const json_t *first = json_array_get(reviews, 0);
    const gsize count = json_array_size(reviews);
    double score = 0;
    double chance = 0;
    gsize wins = 0;

    for (gsize i = 0; i < count; i++) {
        const json_t *review = json_array_get(reviews, i);
        const gboolean is_alike =
            json_equal(json_object_get(review, "game"), json_object_get(first, "game"));

        wins += view_has_status(review, "won");
        score += is_alike ? turns_add_up(json_object_get(review, "turns"), "score_cost") : NAN;
        chance += turns_add_up(json_object_get(review, "turns"), "choice_cost");
    }

    g_autofree char *cost = costs_describe(first, score / (double)count, chance / (double)count,
                                           "of the chance to win");
    g_string_append_printf(out, "%zu matches, %zu won.\n", count, wins);
    if (isnan(score) && isnan(chance))
        g_string_append(out, "The game cannot say what a choice cost.\n");
    else
        g_string_append_printf(out, "On average, choices cost %s.\n", cost ? cost : "nothing");
    say_mistakes(&page, reviews, MOST_CHOICES_OF_MANY);
}

static void print_one(Context *context, const json_t *review, GString *out)
{
    const json_t *turns = json_object_get(review, "turns");
    const char *reveal = jsontext_get_string(review, "reveal");
    const Page page = {
        .out = out,
        .width = MIN(output_columns(), WIDEST),
        .review = review,
        .turns = turns,
        .n_turns = json_array_size(turns),
        .is_priced = !isnan(turns_add_up(turns, "choice_cost") + turns_add_up(turns, "luck")),
    };
    g_autoptr(GString) revealed = g_string_new(NULL);
    guint rows = 0;

    text_append_escaped(revealed, reveal ? reveal : "", "\n\t");

    g_auto(GStrv) map = g_strsplit(revealed->str, "\n", -1);
    const int map_width = measure_map(&page, map, &rows);
    g_auto(GStrv) chart =
        draw_chart(&page, context->client, page.width - (rows > 0 ? map_width + GUTTER : 0));
    if (rows == 0 && revealed->len > 0)
        g_string_append_printf(out, "%s\n", revealed->str);
    say_headline(&page);
    append_side_by_side(&page, chart, map, rows);

    const gsize gap = g_string_append_c(out, '\n')->len;
    g_autoptr(json_t) alone = json_pack("[O]", review);
    say_mistakes(&page, alone, MOST_CHOICES);
    say_luck(&page, 1);
    say_luck(&page, -1);
    say_playouts(&page);
    g_string_truncate(out, out->len - (out->len == gap));
}

void print_review(Context *context, const json_t *review, GString *out)
{
    if (json_object_get(review, "files"))
        print_many(json_object_get(review, "files"), out);
    else
        print_one(context, review, out);
}
