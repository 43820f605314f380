#include "result.h"

#include "scene.h"

#include "cli/fields.h"
#include "cli/prose.h"
#include "commands/costs.h"
#include "commands/daily.h"
#include "commands/playout.h"
#include "common/text.h"
#include "streams/output.h"

#include <math.h>

const char *result_picture(const Dialog *dialog)
{
    return jsontext_get_string(dialog->rules,
                               view_has_status(dialog->view, "won") ? "win_screen" : "lose_screen");
}

/* No play can foresee dice, so in a game that has them the best is an average. */
static void say_best(GString *text, const json_t *solution)
{
    const double chance = json_number_value(json_object_get(solution, "win_probability"));
    const double score = json_number_value(json_object_get(solution, "expected_score"));
    const gboolean is_proven = json_is_true(json_object_get(solution, "proven"));
    const char *best = is_proven ? "the best possible" : "the best found";

    if (chance == 0)
        g_string_append(text, is_proven ? "; it cannot be won" : "");
    else if (chance == 1 && score == floor(score))
        g_string_append_printf(text, ", %s %.0f", best, score);
    else
        g_string_append_printf(text, "; %s play averages %.1f", best, score);
}

static void say_streak(GString *text, const Dialog *dialog)
{
    g_string_append_printf(text, "Streak: %u day%s.\n", dialog->streak, plural(dialog->streak));
}

/* What the game has no player for is left out. */
char *result_summarise(Dialog *dialog)
{
    const json_t *match = json_object_get(dialog->view, "match");
    g_autoptr(GError) ignored = NULL;
    g_autoptr(json_t) fair = playout_run(dialog->client, match, PLAYOUT_FAIR, &ignored);
    g_autoptr(json_t) best = fair ? playout_solve_start(dialog->client, match) : NULL;
    GString *text =
        g_string_new(dialog_game_has(dialog, "takes_map") ? "On this map: " : "With these dice: ");

    template_fill(text, "you {score}", dialog->view, NULL);
    if (json_is_object(fair))
        template_fill(text, ", the fair player {score}", fair, NULL);
    say_best(text, best);
    if (!json_is_object(fair) && !best)
        template_fill(g_string_truncate(text, 0), "Your score is {score}", dialog->view, NULL);
    g_string_append(text, ".\n");
    if (daily_date(dialog->view))
        say_streak(text, dialog);
    return g_string_free(text, FALSE);
}

/* Lines that outlast a screen are fitted to its window. Line by line they stay as they are. */
static void append_fitted(GString *text, const Dialog *dialog, const char *lines)
{
    g_autofree char *wrapped =
        dialog->frontend->redraws ? prose_fit(lines, output_columns(), FALSE) : NULL;

    g_string_append(text, wrapped ? wrapped : lines);
}

/* One that is too wide would only be garbled. */
static void append_picture(GString *text, const Dialog *dialog)
{
    g_autoptr(GString) picture = g_string_new("\n");

    append_fitted(picture, dialog, result_picture(dialog));

    g_auto(GStrv) lines = g_strsplit(picture->str, "\n", -1);
    for (char **line = lines; dialog->frontend->redraws && *line; line++)
        if (prose_width(*line) > output_columns())
            return;
    g_string_append(text, picture->str);
}

char *result_write_out(const Dialog *dialog, const char *sentences)
{
    g_autofree char *board = scene_recover_board(dialog->rules, dialog->view);
    g_autoptr(GString) indented = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(sentences, "\n", -1);
    GString *text = g_string_new(NULL);

    append_fitted(text, dialog, jsontext_get_string(dialog->view, "text"));
    if (*board)
        g_string_append_printf(text, "\n%s", board);
    if (result_picture(dialog))
        append_picture(text, dialog);
    for (char **line = lines; *line; line++)
        g_string_append_printf(indented, "  %s\n", *line);
    append_fitted(g_string_append_c(text, '\n'), dialog, indented->str);
    return g_string_free(text, FALSE);
}

/* `exit` wipes the score out, so the game's line is filled in from the turn before. */
char *result_write_exit(Dialog *dialog)
{
    const char *template = jsontext_get_string(dialog->rules, "exit_line");
    const json_int_t turn = jsontext_get_integer(dialog->view, "turn") - 1;
    g_autoptr(json_t) before =
        template ? dialog_call(dialog, "show", json_pack("{sI}", "turn", turn), NULL) : NULL;
    g_autoptr(GString) lines = g_string_new(jsontext_get_string(dialog->view, "text"));
    GString *text = g_string_new(NULL);

    if (before && template_fill(lines, template, before, NULL))
        g_string_append_c(lines, '\n');
    append_fitted(text, dialog, lines->str);
    return g_string_free(text, FALSE);
}

/* It has no move, no count of turns and no other player's score, which all tell of the map. */
char *result_write_postcard(const Dialog *dialog)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s, %s\n", jsontext_get_string(dialog->rules, "title"),
                    daily_date(dialog->view));
    template_fill(text,
                  view_has_status(dialog->view, "quit") ? "I gave up."
                                                        : "I {status}, with a score of {score}.",
                  dialog->view, NULL);
    g_string_append_c(text, '\n');
    say_streak(text, dialog);
    template_fill(text, "gamectl play {game} --daily", dialog->view, NULL);
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
