#include "result.h"

#include "scene.h"

#include "cli/fields.h"
#include "cli/prose.h"
#include "commands/commands.h"
#include "commands/costs.h"
#include "commands/daily.h"
#include "commands/playout.h"
#include "common/text.h"
#include "streams/output.h"

#include <math.h>

enum {
    STRIP_LENGTH = 10,
};

/* A mistake that costs this share of the chance or of the score is a grave one. */
#define BLUNDER 0.1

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

void result_say_aids(GString *text, const json_t *row)
{
    const gint64 aids = jsontext_get_integer(row, "aids");

    if (aids > 0)
        g_string_append_printf(text, " (%" G_GINT64_FORMAT " aid%s)", aids, plural(aids));
    else if (json_is_integer(json_object_get(row, "aids")))
        g_string_append(text, " (unaided)");
}

void result_say_streak(GString *text, guint streak)
{
    g_string_append_printf(text, "Streak: %u day%s.", streak, plural(streak));
}

/* A symbol for each part of the match, by the worst choice in it. There is none if the game has no
 * fair player. */
static void say_strip(GString *text, Dialog *dialog)
{
    static const char *const symbols[][3] = {{"+", "~", "x"}, {"🟩", "🟨", "🟥"}};
    g_autoptr(json_t) review =
        dialog_game_has(dialog, "hints")
            ? review_fetch_turns(dialog->client,
                                 json_pack("{sO}", "match", json_object_get(dialog->view, "match")),
                                 NULL)
            : NULL;
    const json_t *turns = json_object_get(review, "turns");
    const gsize count = json_array_size(turns);
    const double stake = review_stake(review);

    for (gsize part = 0; count > 0 && part < STRIP_LENGTH; part++) {
        const gsize first = part * count / STRIP_LENGTH;
        int worst = 0;

        for (gsize i = first; i < MAX((part + 1) * count / STRIP_LENGTH, first + 1); i++)
            if (turn_is_mistake(json_array_get(turns, i)))
                worst = MAX(worst, turn_regret(json_array_get(turns, i), stake) < BLUNDER ? 1 : 2);
        g_string_append(text, symbols[output_is_utf8()][worst]);
    }
    g_string_append(text, count > 0 ? "\n" : "");
}

/* It has no move and no count of turns, which would tell of the map. */
static void write_postcard(Dialog *dialog, const json_t *row, const char *others, guint streak)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s, %s\n", jsontext_get_string(dialog->rules, "title"),
                    daily_date(dialog->view));
    if (view_has_status(dialog->view, "quit")) {
        g_string_append(text, "I gave up.\n");
    } else {
        template_fill(text, "I {status}, with a score of {score}", dialog->view, NULL);
        result_say_aids(text, row);
        g_string_append(text, ".\n");
        if (*others)
            g_string_append_printf(text, "To compare:%s.\n", others + 1);
        say_strip(text, dialog);
    }
    result_say_streak(text, streak);
    template_fill(g_string_append_c(text, '\n'), "gamectl play {game} --daily", dialog->view, NULL);
    g_free(dialog->postcard);
    dialog->postcard = g_string_free(g_string_append_c(text, '\n'), FALSE);
}

/* What the game has no player for is left out. */
char *result_summarise(Dialog *dialog)
{
    json_t *match = json_object_get(dialog->view, "match");
    g_autoptr(GError) ignored = NULL;
    g_autoptr(json_t) row = find_stored(dialog->client, match);
    g_autoptr(json_t) fair = view_has_status(dialog->view, "quit")
                                 ? NULL
                                 : playout_run(dialog->client, match, PLAYOUT_FAIR, NULL, &ignored);
    g_autoptr(json_t) best = fair ? playout_solve_start(dialog->client, match) : NULL;
    g_autoptr(GString) others =
        g_string_new(NULL); /* It begins with a comma or the like, and a space. */
    g_auto(Days) days = {0};

    if (json_is_object(fair))
        template_fill(others, ", the fair player {score}", fair, NULL);
    say_best(others, best);

    GString *text = g_string_new(others->len == 0                       ? "Your score is "
                                 : dialog_game_has(dialog, "takes_map") ? "On this map: you "
                                                                        : "With these dice: you ");
    template_fill(text, "{score}", dialog->view, NULL);
    result_say_aids(text, row);
    g_string_append_printf(text, "%s.", others->str);
    if (daily_date(dialog->view) &&
        daily_look_back(dialog->client, jsontext_get_string(dialog->view, "game"), &days, NULL)) {
        write_postcard(dialog, row, others->str, days.streak);
        result_say_streak(g_string_append_c(text, ' '), days.streak);
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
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
