/* `review`: a match beside what the fair player would have done. */
#include "commands.h"

#include "verdict.h"

#include "cli/fields.h"
#include "cli/prose.h"
#include "streams/output.h"

#include <math.h>

enum {
    MOST_DIFFERENCES = 6,
    WIDEST = 80,
    LEAST_ROOM_FOR_MESSAGES = 16,
};

json_t *fetch_review(Context *context, GError **error)
{
    g_autoptr(json_t) params = command_params(context->invocation, error);
    g_autoptr(json_t) turns = json_array();

    while (params) {
        g_autoptr(json_t) page = client_call(context->client, "review", json_incref(params), error);

        if (!page)
            return NULL;
        json_array_extend(turns, json_object_get(page, "turns"));
        if (!json_is_integer(json_object_get(page, "next"))) {
            json_object_set(page, "turns", turns);
            json_object_del(page, "next");
            return g_steal_pointer(&page);
        }
        /* The rest is of the same match, even if another becomes the current one meanwhile. */
        json_object_set(params, "match", json_object_get(page, "match"));
        json_object_set(params, "turn", json_object_get(page, "next"));
    }
    return NULL;
}

/* A template that names only the match's fields gives one line, and any other one for each turn. */
json_t *rows_review(const char *template, json_t *review)
{
    g_autoptr(GString) ignored = g_string_new(NULL);
    json_t *turns = json_object_get(review, "turns");

    if (template_fill(ignored, template, review, NULL))
        return json_pack("[O]", review);

    json_t *rows = json_array();
    for (gsize i = 0; i < json_array_size(turns); i++) {
        json_t *row = json_copy(json_array_get(turns, i));

        json_object_update_missing(row, review);
        json_array_append_new(rows, row);
    }
    return rows;
}

/* For a person */

typedef struct {
    GString *out;
    int width;
    const json_t *turns;
    gsize n_turns;
    ChartPoint *points; /* the start, and the position after each turn */
} Report;

static double chance_in(const json_t *object)
{
    const json_t *chance = json_object_get(object, "win_chance");

    return json_is_number(chance) ? json_number_value(chance) : NAN;
}

/* A turn has the chance from before its move, so that of the last position is found apart. */
static double last_chance(Client *client, const json_t *review, Status status)
{
    if (status != STATUS_PLAYING)
        return status == STATUS_WON;

    g_autoptr(json_t) hint = client_call(
        client, "hint", json_pack("{sO}", "match", json_object_get(review, "match")), NULL);
    return chance_in(hint);
}

static ChartPoint *plot(const json_t *turns, double last)
{
    const gsize n_turns = json_array_size(turns);
    ChartPoint *points = g_new0(ChartPoint, n_turns + 1);

    for (gsize i = 0; i < n_turns; i++) {
        const json_t *turn = json_array_get(turns, i);
        const char *hint = jsontext_get_string(turn, "hint");

        points[i].chance = chance_in(turn);
        points[i + 1].is_marked = hint && g_strcmp0(hint, jsontext_get_string(turn, "move")) != 0;
    }
    points[n_turns].chance = last;
    return points;
}

static void say(const Report *report, const char *paragraph)
{
    if (report->out->len > 0)
        g_string_append_c(report->out, '\n');
    prose_wrap(report->out, paragraph, report->width, 0);
}

static void say_filled(const Report *report, const char *template, const json_t *review)
{
    g_autoptr(GString) paragraph = g_string_new(NULL);

    template_fill(paragraph, template, review, NULL);
    say(report, paragraph->str);
}

static void append_chart(const Report *report)
{
    gboolean has_chances = FALSE;

    for (gsize i = 0; i < report->n_turns; i++)
        has_chances |= !isnan(report->points[i].chance);
    if (!has_chances)
        return;
    say(report, "Chance of winning (x: you differed)");
    chart_draw(report->out, report->points, report->n_turns + 1, report->width, output_is_utf8());
}

/* How far a turn moved the chance, or 0 if that is not known. */
static double swing_of(const ChartPoint *points, gsize turn)
{
    const double swing = fabs(points[turn].chance - points[turn - 1].chance);

    return isnan(swing) ? 0 : swing;
}

static int by_swing(gconstpointer a, gconstpointer b, gpointer points)
{
    const double first = swing_of(points, *(const gsize *)a);
    const double second = swing_of(points, *(const gsize *)b);

    return (first < second) - (first > second);
}

static int by_turn(gconstpointer a, gconstpointer b)
{
    return (*(const gsize *)a > *(const gsize *)b) - (*(const gsize *)a < *(const gsize *)b);
}

static void append_difference(const Report *report, gsize number)
{
    const json_t *turn = json_array_get(report->turns, number - 1);
    const json_t *messages = json_object_get(turn, "messages");
    const double before = report->points[number - 1].chance;
    const double after = report->points[number].chance;
    g_autoptr(GString) line = g_string_new(NULL);

    template_fill(line, "  turn {turn}: {move}, not {hint}", turn, NULL);
    if (!isnan(before + after))
        g_string_append_printf(line, " (%d%% to %d%%)", verdict_percent(before),
                               verdict_percent(after));
    if (prose_width(line->str) + LEAST_ROOM_FOR_MESSAGES <= report->width) {
        for (gsize i = 0; i < json_array_size(messages); i++)
            field_append(g_string_append(line, i == 0 ? ". " : " "), json_array_get(messages, i));
        prose_crop(line, report->width);
    }
    prose_wrap(report->out, line->str, report->width, 4);
}

/* Of many, those that moved the chance most; with no chances, the first. */
static void append_differences(const Report *report)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(gsize));

    for (gsize number = 1; number <= report->n_turns; number++)
        if (report->points[number].is_marked)
            g_array_append_val(numbers, number);

    const guint count = numbers->len;
    if (count == 0)
        return;
    g_array_sort_with_data(numbers, by_swing, report->points);
    g_array_sort(g_array_set_size(numbers, MIN(count, MOST_DIFFERENCES)), by_turn);
    say(report, "Where you differed from the fair player:");
    for (guint i = 0; i < numbers->len; i++)
        append_difference(report, g_array_index(numbers, gsize, i));
    if (count > numbers->len) {
        g_autofree char *rest =
            g_strdup_printf("  and %u more; --json has every turn", count - numbers->len);

        prose_wrap(report->out, rest, report->width, 4);
    }
}

static void append_comparison(Report *report, Client *client, const json_t *review)
{
    Status status = STATUS_PLAYING;

    status_from_name(jsontext_get_string(review, "status"), &status, NULL);

    g_autofree ChartPoint *points = plot(report->turns, last_chance(client, review, status));
    g_autofree char *verdict = verdict_write(points, report->n_turns, status);
    report->points = points;
    append_chart(report);
    append_differences(report);
    say(report, verdict);
    report->points = NULL;
}

void print_review(Context *context, const json_t *review, GString *out)
{
    const json_t *turns = json_object_get(review, "turns");
    const char *reveal = jsontext_get_string(review, "reveal");
    Report report = {
        .out = out,
        .width = MIN(output_columns(), WIDEST),
        .turns = turns,
        .n_turns = json_array_size(turns),
    };
    g_autofree char *heading =
        g_strdup_printf("{match}: {status} at turn %zu, score {score}", report.n_turns);

    say_filled(&report, heading, review);
    if (report.n_turns == 0)
        say(&report, "No move has been made yet.");
    else if (jsontext_get_string(json_array_get(turns, 0), "hint"))
        append_comparison(&report, context->client, review);
    else
        say_filled(&report,
                   "The game {game} has no fair player, so skill cannot be told from luck. "
                   "`gamectl log` lists the moves.",
                   review);
    if (reveal)
        print_board(context, review, reveal, g_string_append_c(out, '\n'));
}
