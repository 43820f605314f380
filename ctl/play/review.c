/* It looks at a temporary copy of the match, which no other client can change meanwhile. */
#include "review.h"

#include "commands/commands.h"
#include "commands/costs.h"
#include "commands/playout.h"

#include "cli/fields.h"
#include "common/text.h"

#include <math.h>

typedef struct {
    Dialog *dialog;
    json_t *export;
    json_t *match;       /* the copy's name */
    guint reconnections; /* of the dialog when the copy was made */
    gint64 n_turns;
    json_t *turns;       /* as far as they have been fetched */
    gboolean is_puzzled; /* by the last answer */
    json_t *page;        /* the last of the method `review`, or NULL */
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

static void say_choice(GString *text, const json_t *turn)
{
    const char *hint = jsontext_get_string(turn, "hint");
    const double cost = turn_figure(turn, "choice_cost");

    if (g_strcmp0(hint, jsontext_get_string(turn, "move")) == 0)
        g_string_append(text, "\nThat was the fair player's move.");
    else if (isnan(cost))
        g_string_append_printf(text, "\nThe fair player's move was `%s`.", hint);
    else if (percent(cost) == 0)
        g_string_append_printf(text, "\nThat was about as good as `%s`.", hint);
    else
        g_string_append_printf(text, "\n`%s` was better; yours cost %ld point%s.", hint,
                               percent(cost), plural(percent(cost)));
}

static void say_luck(GString *text, double luck)
{
    if (percent(luck) == 0)
        g_string_append(text, "\nLuck did nothing");
    else
        g_string_append_printf(text, "\nLuck %s you %ld point%s", luck < 0 ? "cost" : "gave",
                               labs(percent(luck)), plural(labs(percent(luck))));
}

/* As far as the game can tell. */
static void say_turn(GString *text, const Review *review, const json_t *turn)
{
    const json_t *messages = json_object_get(turn, "messages");
    const double chance = turn_chance_after(turn);

    g_string_append_printf(text, "Move %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT ": `%s`.",
                           jsontext_get_integer(turn, "turn"), review->n_turns,
                           jsontext_get_string(turn, "move"));
    for (gsize i = 0; i < json_array_size(messages); i++)
        g_string_append_printf(text, " %s", json_string_value(json_array_get(messages, i)));
    if (jsontext_get_string(turn, "hint"))
        say_choice(text, turn);
    if (isnan(chance))
        return;
    say_luck(text, turn_figure(turn, "luck"));
    g_string_append_printf(text, " (chance: %ld%%).", percent(chance));
}

static void say_totals(GString *text, const Review *review)
{
    const double cost = turns_add_up(review->turns, "choice_cost");
    const double luck = turns_add_up(review->turns, "luck");

    if (review->n_turns == 0) {
        g_string_append(text, "No move has been made yet.");
        return;
    }
    g_string_append(text, view_is_playing(review->page) ? "This is where the match stands."
                                                        : "This is how the match ended.");
    if (isnan(cost + luck))
        return;
    g_string_append_printf(text, "\nChoices cost you %ld point%s.", percent(cost),
                           plural(percent(cost)));
    say_luck(text, luck);
    g_string_append_c(text, '.');
}

/* Stepping */

/* Shows the board after that many moves, and returns the answer. */
static char *ask_at(Review *review, const char *label, gint64 moves, GError **error)
{
    Dialog *dialog = review->dialog;
    g_autoptr(GString) text = g_string_new(NULL);

    if (!make_copy(review, error) || !fetch_through(review, moves, error))
        return NULL;

    const json_t *turn = json_array_get(review->turns, moves);
    const gboolean is_whole = !turn && !view_is_playing(review->page) &&
                              dialog->frontend->redraws && dialog_game_has(dialog, "has_scene");
    g_autoptr(json_t) view =
        client_call(dialog->client, dialog_looking_method(dialog),
                    json_pack("{sO sI so*}", "match", review->match, "turn", (json_int_t)moves,
                              "whole", is_whole ? json_true() : NULL),
                    error);
    if (!view)
        return NULL;
    json_object_set_new(view, "match", json_from_word(label));
    if (turn)
        say_turn(text, review, turn);
    else
        say_totals(text, review);
    return dialog_ask(
        dialog,
        (Question){.view = view,
                   .page = turn || is_whole ? NULL : jsontext_get_string(review->page, "reveal"),
                   .summary = text->str,
                   .notice = review->is_puzzled ? "Type next, previous, a number or done." : NULL,
                   .prompt = dialog->frontend->redraws
                                 ? NULL
                                 : "Press Enter for the next, or type previous, a number or done:",
                   .played = jsontext_get_string(turn, "move"),
                   .shortcuts = SHORTCUT_BACK,
                   .is_review = TRUE},
        error);
}

/* The number of moves before the board that an answer asks for, or -1 to finish. */
static gint64 read_step(Review *review, const char *answer, gint64 now)
{
    g_autoptr(json_t) words =
        json_pack("[sssssss]", "next", "previous", "first", "last", "done", "quit", "exit");
    const char *word = pick_choice(words, answer);
    guint64 number = 0;

    review->is_puzzled = FALSE;
    if (review->dialog->was_shortcut)
        return -1;
    if (*answer == '\0')
        return review->dialog->frontend->redraws || now == review->n_turns ? -1 : now + 1;
    if (g_ascii_string_to_unsigned(answer, 10, 1, G_MAXINT64, &number, NULL))
        return MIN((gint64)number - 1, review->n_turns);
    review->is_puzzled = !word;
    if (!word)
        return now;
    if (g_str_equal(word, "next") || g_str_equal(word, "previous"))
        return CLAMP(now + (g_str_equal(word, "next") ? 1 : -1), 0, review->n_turns);
    if (g_str_equal(word, "first") || g_str_equal(word, "last"))
        return g_str_equal(word, "first") ? 0 : review->n_turns;
    return -1;
}

/* `copy` is the view of the temporary match, and `label` what the player knows it as. */
static gboolean step_through(Dialog *dialog, const json_t *copy, const char *label, GError **error)
{
    g_autoptr(json_t) turns = json_array();
    g_autoptr(json_t) export =
        client_call(dialog->client, "export",
                    json_pack("{sO}", "match", json_object_get(copy, "match")), error);
    Review review = {.dialog = dialog,
                     .export = export,
                     .match = json_incref(json_object_get(copy, "match")),
                     .reconnections = dialog->reconnections,
                     .n_turns = jsontext_get_integer(copy, "turn"),
                     .turns = turns};
    gint64 moves = 0;

    while (export && moves >= 0) {
        g_autofree char *answer = ask_at(&review, label, moves, error);

        if (!answer)
            break;
        moves = read_step(&review, answer, moves);
    }
    json_decref(review.page);
    if (review.match && review.reconnections == dialog->reconnections)
        playout_discard(dialog->client, review.match);
    json_decref(review.match);
    return moves < 0;
}

gboolean review_match(Dialog *dialog, GError **error)
{
    g_autoptr(json_t) copy =
        dialog_call(dialog, "fork", json_pack("{sb}", "temporary", TRUE), error);

    return copy && step_through(dialog, copy, jsontext_get_string(dialog->view, "match"), error);
}

gboolean review_file(Dialog *dialog, const char *path, GError **error)
{
    g_autoptr(json_t) copy = review_import(dialog->client, path, error);

    return copy && dialog_fetch_rules(dialog, copy, error) &&
           step_through(dialog, copy, path, error);
}
