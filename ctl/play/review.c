/* It looks at a temporary copy of the match, which no other client can change meanwhile. */
#include "review.h"

#include "scene.h"

#include "commands/chart.h"
#include "commands/commands.h"
#include "commands/costs.h"
#include "commands/playout.h"

#include "cli/fields.h"
#include "streams/output.h"

#include <math.h>

enum {
    NARROWEST_CHART = 18,
    WIDEST_CHART = 48,
    DONE = -1, /* in place of a number of moves */
};

typedef struct {
    Dialog *dialog;
    json_t *export;
    json_t *match;       /* the copy's name */
    guint reconnections; /* of the dialog when the copy was made */
    gint64 n_turns;
    json_t *turns;       /* as far as they have been fetched */
    json_t *page;        /* the last of the method `review`, or NULL */
    json_t *solver;      /* its playout, once the end has been shown */
    json_t *solvers_map; /* the view with the whole map after that, or NULL */
    const char *notice;
} Review;

/* A copy is lost with its connection, and is then made again. */
static gboolean make_copy(Review *review, GError **error)
{
    Dialog *dialog = review->dialog;

    if (review->match && review->reconnections == dialog->reconnections)
        return TRUE;

    g_autoptr(json_t) copy =
        client_call(dialog->client, "import",
                    json_pack("{sO sb}", "export", review->export, "temporary", TRUE), error);
    json_decref(review->match);
    review->match = json_incref(json_object_get(copy, "match"));
    review->reconnections = dialog->reconnections;
    return copy != NULL;
}

/* A long match is fetched only as far as it is looked at. */
static gboolean fetch_through(Review *review, gint64 turn, GError **error)
{
    while (!review->page || ((gint64)json_array_size(review->turns) <= turn &&
                             json_is_integer(json_object_get(review->page, "next")))) {
        json_decref(review->page);
        review->page = client_call(review->dialog->client, "review",
                                   json_pack("{sO sI}", "match", review->match, "turn",
                                             (json_int_t)json_array_size(review->turns)),
                                   error);
        if (!review->page)
            return FALSE;
        json_array_extend(review->turns, json_object_get(review->page, "turns"));
    }
    return TRUE;
}

/* In words */

static void say_luck(GString *text, double luck)
{
    if (percent(fabs(luck)) > 0)
        g_string_append_printf(text, "\nLuck %s %ld%% %s your chance.", luck < 0 ? "took" : "added",
                               percent(fabs(luck)), luck < 0 ? "from" : "to");
}

/* As far as the game can tell. */
static void say_turn(GString *text, const Review *review, const json_t *turn)
{
    const json_t *messages = json_object_get(turn, "messages");

    g_string_append_printf(text, "Move %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT ": `%s`.",
                           jsontext_get_integer(turn, "turn"), review->n_turns,
                           jsontext_get_string(turn, "move"));
    for (gsize i = 0; i < json_array_size(messages); i++)
        g_string_append_printf(text, " %s", json_string_value(json_array_get(messages, i)));
    if (turn_is_mistake(turn)) {
        g_autofree char *verdict = turn_describe_mistake(review->page, turn);

        g_string_append_printf(text, "\n%s%s", *verdict == ',' ? "That was your own" : "That",
                               verdict);
    }
    if (!isnan(turn_figure(turn, "luck")))
        say_luck(text, turn_figure(turn, "luck"));
}

static void say_totals(GString *text, const Review *review)
{
    const double luck = turns_add_up(review->turns, "luck");
    g_autofree char *cost = turns_describe_cost(review->page, review->turns);

    if (review->n_turns == 0) {
        g_string_append(text, "No move has been made yet.");
        return;
    }
    g_string_append(text, view_is_playing(review->page) ? "This is where the match stands."
                                                        : "This is how the match ended.");
    if (view_has_status(review->solver, "won"))
        template_fill(text, " The solver wins with {score}.", review->solver, NULL);
    if (cost)
        g_string_append_printf(text, "\n%s", cost);
    if (!isnan(luck))
        say_luck(text, luck);
}

/* In pictures */

/* The chance before each move that has been fetched, without the chart's row of numbers. NULL if
 * the game gives none. */
static char *draw_chart(const Review *review, gint64 present)
{
    const gsize count = json_array_size(review->turns);
    const json_t *last = json_array_get(review->turns, count - 1);
    g_autofree ChartPoint *points = g_new(ChartPoint, count + 1);

    for (gsize i = 0; i <= count; i++) {
        const json_t *turn = json_array_get(review->turns, i);

        points[i] =
            (ChartPoint){.chance = turn ? turn_figure(turn, "win_chance") : turn_chance_after(last),
                         .is_marked = turn_is_mistake(turn),
                         .is_present = (gint64)i == present};
    }
    if (isnan(points[0].chance))
        return NULL;

    GString *chart = g_string_new(NULL);
    chart_draw(chart, points, count + 1,
               CLAMP(output_columns() * 2 / 5, NARROWEST_CHART, WIDEST_CHART), TRUE);
    *g_strrstr_len(chart->str, (gssize)chart->len - 1, "\n") = '\0';
    return g_string_free(chart, FALSE);
}

/* The solver's own whole map goes into the scene as a small one. Returns whether it has any. */
static gboolean add_solvers_way(const Review *review, const json_t *view)
{
    const json_t *parts = json_object_get(review->solvers_map, "scene");

    for (gsize i = 0; view_has_status(review->solver, "won") && i < json_array_size(parts); i++) {
        json_t *part = json_array_get(parts, i);

        if (part_is(part, "board")) {
            json_object_set_new(part, "title", json_string("The solver's way"));
            json_array_append(json_object_get(view, "scene"), part);
            json_array_append_new(
                json_object_get(view, "scene"),
                json_pack("{ss ss ss}", "kind", "heading", "style", "dim", "text", "Your way"));
            return TRUE;
        }
    }
    return FALSE;
}

/* Stepping */

/* The view after that many moves, which at the end has the whole map if the screen can show it. */
static json_t *look_at(Review *review, gint64 moves, gboolean *is_whole, GError **error)
{
    Dialog *dialog = review->dialog;

    if (!make_copy(review, error) || !fetch_through(review, moves, error))
        return NULL;

    const gboolean is_end = moves == review->n_turns && !view_is_playing(review->page);
    *is_whole = is_end && dialog->frontend->redraws && dialog_game_has(dialog, "has_scene");
    if (is_end && !review->solver)
        review->solver = playout_run(dialog->client, review->match, PLAYOUT_SOLVER,
                                     *is_whole ? &review->solvers_map : NULL, error);
    if (*error)
        return NULL;
    return client_call(dialog->client, dialog_looking_method(dialog),
                       json_pack("{sO sI so*}", "match", review->match, "turn", (json_int_t)moves,
                                 "whole", *is_whole ? json_true() : NULL),
                       error);
}

/* Shows the board after that many moves, and returns the answer. */
static char *ask_at(Review *review, const char *label, gint64 moves, GError **error)
{
    const gboolean redraws = review->dialog->frontend->redraws;
    gboolean is_whole = FALSE;
    g_autoptr(json_t) view = look_at(review, moves, &is_whole, error);
    g_autoptr(GString) text = g_string_new(NULL);
    const json_t *turn = json_array_get(review->turns, moves);
    const char *reveal = turn || is_whole ? NULL : jsontext_get_string(review->page, "reveal");

    if (!view)
        return NULL;
    json_object_set_new(view, "match", json_from_word(label));
    if (turn)
        say_turn(text, review, turn);
    else
        say_totals(text, review);

    g_autofree char *chart = redraws && !reveal && !(is_whole && add_solvers_way(review, view))
                                 ? draw_chart(review, moves)
                                 : NULL;
    return dialog_ask(
        review->dialog,
        (Question){.view = view,
                   .page = chart ? chart : reveal,
                   .is_picture = chart != NULL,
                   .summary = text->str,
                   .notice = review->notice,
                   .prompt = redraws ? NULL
                                     : "Press Enter for the next, or type previous, mistake, try "
                                       "again, a number or done:",
                   .played = jsontext_get_string(turn, "move"),
                   .better = turn_is_mistake(turn) ? jsontext_get_string(turn, "hint") : NULL,
                   .shortcuts = SHORTCUT_BACK | (view_is_playing(view) ? SHORTCUT_RETRY : 0),
                   .is_review = TRUE},
        error);
}

/* The nearest mistake in that direction, or else `now`. */
static gint64 find_mistake(Review *review, gint64 now, int step, GError **error)
{
    for (gint64 i = now + step; i >= 0 && i < review->n_turns && fetch_through(review, i, error);
         i += step)
        if (turn_is_mistake(json_array_get(review->turns, i)))
            return i;
    review->notice = step > 0 ? "There is no later mistake." : "There is no earlier mistake.";
    return now;
}

/* The new match is stored, and becomes the current one. */
static gint64 try_again(Review *review, gint64 now, GError **error)
{
    if (now == review->n_turns && !view_is_playing(review->page)) {
        review->notice = "The match is over here; go back to a move.";
        return now;
    }
    dialog_take_up(review->dialog, "fork",
                   json_pack("{sO sI sb sb}", "match", review->match, "turn", (json_int_t)now,
                             "temporary", FALSE, "use", TRUE),
                   error);
    return DONE;
}

/* The number of moves before the board that an answer asks for, or DONE. */
static gint64 read_step(Review *review, const char *answer, gint64 now, GError **error)
{
    g_autoptr(json_t) words =
        json_pack("[ssssssssss]", "next", "previous", "first", "last", "mistake",
                  "back to a mistake", "try again from here", "done", "quit", "exit");
    const char *word = pick_choice(words, answer);
    guint64 number = 0;

    review->notice = NULL;
    if (review->dialog->was_shortcut && g_str_equal(answer, "back"))
        return DONE;
    if (*answer == '\0')
        return review->dialog->frontend->redraws || now == review->n_turns ? DONE : now + 1;
    if (g_ascii_string_to_unsigned(answer, 10, 1, G_MAXINT64, &number, NULL))
        return MIN((gint64)number - 1, review->n_turns);
    /* A slip of a script must not store a match. */
    if (!word || (*word == 't' && !review->dialog->is_attended && !strchr(answer, ' '))) {
        review->notice = "Type next, previous, a number or done.";
        return now;
    }
    if (g_str_equal(word, "next") || g_str_equal(word, "previous"))
        return CLAMP(now + (g_str_equal(word, "next") ? 1 : -1), 0, review->n_turns);
    if (g_str_equal(word, "first") || g_str_equal(word, "last"))
        return g_str_equal(word, "first") ? 0 : review->n_turns;
    if (!make_copy(review, error))
        return DONE;
    if (g_str_has_suffix(word, "mistake"))
        return find_mistake(review, now, g_str_equal(word, "mistake") ? 1 : -1, error);
    return g_str_has_prefix(word, "try") ? try_again(review, now, error) : DONE;
}

/* `label` is what the player knows the export as. `copy` names a temporary match that was made of
 * it, or is NULL. */
static gboolean step_through(Dialog *dialog, json_t *export, json_t *copy, const char *label,
                             GError **error)
{
    g_autoptr(json_t) turns = json_array();
    Review review = {.dialog = dialog,
                     .export = export,
                     .match = json_incref(copy),
                     .reconnections = dialog->reconnections,
                     .n_turns = (gint64)json_array_size(json_object_get(export, "moves")),
                     .turns = turns};
    gint64 moves = 0;

    while (moves != DONE && !*error) {
        g_autofree char *answer = ask_at(&review, label, moves, error);

        if (!answer)
            break;
        moves = read_step(&review, answer, moves, error);
    }
    if (review.match && review.reconnections == dialog->reconnections)
        playout_discard(dialog->client, review.match);
    json_decref(review.match);
    json_decref(review.page);
    json_decref(review.solver);
    json_decref(review.solvers_map);
    return moves == DONE && !*error;
}

gboolean review_match(Dialog *dialog, GError **error)
{
    g_autoptr(json_t) export = dialog_call(dialog, "export", json_object(), error);
    g_autofree char *label = g_strdup(jsontext_get_string(dialog->view, "match"));

    return export && step_through(dialog, export, NULL, label, error);
}

gboolean review_file(Dialog *dialog, const char *path, GError **error)
{
    g_autoptr(json_t) copy = review_import(dialog->client, path, error);
    json_t *name = json_object_get(copy, "match");
    g_autoptr(json_t) export =
        copy ? client_call(dialog->client, "export", json_pack("{sO}", "match", name), error)
             : NULL;

    return export && dialog_fetch_rules(dialog, copy, error) &&
           step_through(dialog, export, name, path, error);
}
