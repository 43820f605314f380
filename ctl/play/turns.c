/* What is done with each line that the player types during a match. */
#include "turns.h"

#include "scene.h"

#include "cli/fields.h"
#include "cli/invocation.h"
#include "common/failure.h"
#include "common/text.h"
#include "streams/output.h"

#define SOLVER_SECONDS 0.5

enum {
    EARLIER_TURNS = 6, /* whose messages a screen may have room for */
};

static gboolean has_hints(const Dialog *dialog)
{
    return dialog_game_has(dialog, "hints") || dialog_game_has(dialog, "solves");
}

/* These return the hint in words, and set `selected` to its move. */
static char *ask_fair_player(Dialog *dialog, char **selected, GError **error)
{
    g_autoptr(json_t) hint = dialog_call(dialog, "hint", json_object(), error);
    const char *move = jsontext_get_string(hint, "move");
    const json_t *chance = json_object_get(hint, "win_chance");

    if (!move)
        return NULL;
    *selected = g_strdup(move);
    if (!json_is_number(chance))
        return g_strdup_printf("Hint: %s.", move);
    return g_strdup_printf(
        "Hint: %s.\nFollowing the hints wins %.1f%% of the %s that look like this one.", move,
        100 * json_number_value(chance), dialog_game_has(dialog, "takes_map") ? "maps" : "matches");
}

static char *ask_solver(Dialog *dialog, char **selected, GError **error)
{
    static const char caveat[] = "This hint looks at everything, even what is hidden from you.";
    g_autoptr(json_t) solution =
        dialog_call(dialog, "solve", json_pack("{sf}", "time", SOLVER_SECONDS), error);
    const char *move = json_string_value(json_array_get(json_object_get(solution, "moves"), 0));
    const double chance = json_number_value(json_object_get(solution, "win_probability"));

    if (!move)
        return NULL;
    if (g_str_equal(move, "exit"))
        return g_strdup_printf("Hint: there is no way to win from here, but you can undo.\n%s",
                               caveat);
    *selected = g_strdup(move);
    if (chance < 1)
        return g_strdup_printf("Hint: %s. Best play wins %.1f%% of the time from here.\n%s", move,
                               100 * chance, caveat);
    return g_strdup_printf("Hint: %s.\n%s", move, caveat);
}

static char *ask_for_hint(Dialog *dialog, char **selected, GError **error)
{
    if (!has_hints(dialog))
        return g_strdup("This game has no hints.");
    return dialog_game_has(dialog, "hints") ? ask_fair_player(dialog, selected, error)
                                            : ask_solver(dialog, selected, error);
}

/* The one move that is `typed` but for its spaces, as `1 3` is 13; or NULL. */
static const char *pick_coordinates(const json_t *moves, const char *typed)
{
    const char *picked = NULL;
    guint count = 0;

    for (gsize i = 0; i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        g_autoptr(GString) joined = g_string_new(move);

        if (g_ascii_strcasecmp(move, typed) == 0)
            return move;
        g_string_replace(joined, " ", "", 0);
        if (g_ascii_strcasecmp(joined->str, typed) == 0) {
            picked = move;
            count++;
        }
    }
    return count == 1 ? picked : NULL;
}

static const char *pick_move(const Dialog *dialog, const char *typed)
{
    const json_t *moves = json_object_get(dialog->view, "moves");
    const char *move =
        dialog_game_has(dialog, "has_coordinates") ? pick_coordinates(moves, typed) : NULL;

    return move ? move : pick_choice(moves, typed);
}

static gboolean show_help(Dialog *dialog, GError **error)
{
    g_autoptr(GString) page = g_string_new(jsontext_get_string(dialog->rules, "instructions"));

    g_string_append(
        page, dialog->frontend->redraws
                  ? "\nUse the arrow keys and Enter, click, or type a move. F2 takes one back.\n"
                  : "\nType a move, or just its start, and press Enter. `undo` takes one back.\n");
    if (dialog_game_has(dialog, "hints"))
        g_string_append(page, "`hint` gives the best move from what you have seen.\n");
    else if (has_hints(dialog))
        g_string_append(page,
                        "`hint` asks the solver, which looks at everything, hidden or not.\n");
    g_string_append(page, "`exit` gives up; Ctrl-C keeps the match for later.\n"
                          "`quit` keeps it too.\n");
    if (!dialog->frontend->redraws) {
        g_autoptr(GString) text = g_string_new("\n");

        text_append_escaped(text, page->str, "\n\t");
        output_write(text);
        return TRUE;
    }

    g_autofree char *answer = dialog_ask(dialog,
                                         (Question){.page = page->str,
                                                    .prompt = "Press Enter to go on.",
                                                    .shortcuts = SHORTCUT_BACK},
                                         error);
    return answer != NULL;
}

/* If another client has moved meanwhile, the player is answering an old question. */
static gboolean play_move(Dialog *dialog, const char *move, GError **error)
{
    return dialog_change_view(dialog, "move",
                              json_pack("{so sO}", "move", json_from_word(move), "at_turn",
                                        json_object_get(dialog->view, "turn")),
                              error);
}

/* What came of the last answer. Either may be NULL. */
typedef struct {
    char *notice;
    char *selected;
} Reaction;

static void reaction_clear(Reaction *reaction)
{
    g_clear_pointer(&reaction->notice, g_free);
    g_clear_pointer(&reaction->selected, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reaction, reaction_clear)

/* Does what was typed, and sets up `question` and `reaction` to say how it went. A legal move
 * outranks a typed word of `play`'s own. */
static gboolean act(Dialog *dialog, const char *typed, Question *question, Reaction *reaction,
                    GError **error)
{
    const char *move = dialog->was_shortcut ? NULL : pick_move(dialog, typed);
    const gboolean is_help = !move && (g_str_equal(typed, "help") || g_str_equal(typed, "?"));
    GError *refusal = NULL;
    gboolean is_new = FALSE;

    if (!move && g_str_equal(typed, "quit"))
        return FALSE;
    if (is_help) {
        if (!show_help(dialog, error))
            return FALSE;
        is_new = TRUE;
    } else if (!move && g_str_equal(typed, "hint")) {
        reaction->notice = ask_for_hint(dialog, &reaction->selected, &refusal);
    } else if (!move && g_str_equal(typed, "undo")) {
        is_new = dialog_change_view(dialog, "undo", json_object(), &refusal);
    } else {
        is_new = play_move(dialog, move ? move : typed, &refusal);
    }

    const gboolean is_stale = g_error_matches(refusal, FAILURE, FAILURE_WRONG_TURN);
    question->is_refusal = refusal != NULL;
    question->is_repeat = !is_new && !is_stale;
    if (refusal)
        reaction->notice = dialog_explain(dialog, refusal, error);
    if (*error)
        return FALSE;

    /* Another client may have moved, also while the help was up. */
    return !(is_stale || (is_help && dialog->frontend->redraws)) || dialog_look(dialog, error);
}

/* The messages of the turns before the present one. `told` has each turn's by its number, and keeps
 * them from call to call, so that only the first has to ask the daemon. */
static char *recall_messages(Dialog *dialog, GHashTable *told)
{
    const gint64 now = jsontext_get_integer(dialog->view, "turn");
    const gboolean is_first = g_hash_table_size(told) == 0 && !dialog->is_offline;
    GString *earlier = g_string_new(NULL);

    g_hash_table_insert(told, GINT_TO_POINTER(now), scene_tell_news(dialog->view));
    for (gint64 turn = now - 1; turn >= MAX(now - EARLIER_TURNS, 0); turn--) {
        g_autoptr(json_t) view =
            is_first ? dialog_call(dialog, "scene", json_pack("{sI}", "turn", turn), NULL) : NULL;

        if (view)
            g_hash_table_insert(told, GINT_TO_POINTER(turn), scene_tell_news(view));
        if (!g_hash_table_contains(told, GINT_TO_POINTER(turn)))
            break;
        g_string_prepend(earlier, g_hash_table_lookup(told, GINT_TO_POINTER(turn)));
    }
    g_hash_table_remove(told, GINT_TO_POINTER(now + 1)); /* It has been taken back. */
    return g_string_free(earlier, FALSE);
}

gboolean turns_play(Dialog *dialog, GError **error)
{
    g_auto(Reaction) reaction = {0};
    g_autoptr(GHashTable) told = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Question question = {.shortcuts = SHORTCUT_UNDO | SHORTCUT_HELP |
                                      (has_hints(dialog) ? SHORTCUT_HINT : 0)};

    while (view_is_playing(dialog->view)) {
        g_autoptr(json_t) shown = json_incref(dialog->view);
        g_autofree char *earlier = dialog->frontend->redraws ? recall_messages(dialog, told) : NULL;

        question.view = shown;
        question.earlier = earlier;
        question.notice = reaction.notice;
        question.selected = reaction.selected;

        g_autofree char *answer = dialog_ask(dialog, question, error);
        if (!answer)
            return FALSE;
        reaction_clear(&reaction);
        question.is_refusal = FALSE;
        question.is_repeat = dialog->view == shown;

        g_autofree char *typed = text_tidy_move(answer);
        if (*typed && !act(dialog, typed, &question, &reaction, error))
            return FALSE;
    }
    return TRUE;
}
