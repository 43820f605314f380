/* Scripts answer with a game's name, the start of that, or its number. */
#include "home.h"

#include "result.h"

#include "cli/fields.h"
#include "commands/daily.h"

enum {
    MOST_UNFINISHED = 4,
};

/* Takes over `fields`, which say what choosing it does. */
static void add_entry(json_t *menu, const char *heading, const char *word, const char *text,
                      json_t *fields)
{
    json_object_set_new(fields, "move", json_string(word));
    json_object_set_new(fields, "text", json_sprintf("  %s: %s ", word, text));
    if (heading)
        json_object_set_new(fields, "heading", json_string(heading));
    json_array_append_new(menu, fields);
}

static int by_latest(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(jsontext_get_string(*(json_t *const *)b, "updated"),
                     jsontext_get_string(*(json_t *const *)a, "updated"));
}

static gboolean add_unfinished(json_t *menu, Client *client, const json_t *games, GError **error)
{
    g_autoptr(json_t) rows = json_array();
    g_autoptr(GPtrArray) latest = g_ptr_array_new();

    for (gsize i = 0; i < json_array_size(games); i++) {
        g_autoptr(json_t) more = client_call(
            client, "unfinished",
            json_pack("{sO}", "game", json_object_get(json_array_get(games, i), "game")), error);

        if (json_array_extend(rows, more) != 0)
            return FALSE;
    }
    for (gsize i = 0; i < json_array_size(rows); i++)
        g_ptr_array_add(latest, json_array_get(rows, i));
    g_ptr_array_sort(latest, by_latest);
    for (guint i = 0; i < MIN(latest->len, MOST_UNFINISHED); i++) {
        const char *match = jsontext_get_string(latest->pdata[i], "match");
        g_autofree char *word = g_strconcat("continue ", match, NULL);
        g_autoptr(GString) text = g_string_new(NULL);

        template_fill(text, "{game}, at turn {turn}.", latest->pdata[i], NULL);
        add_entry(menu, i == 0 ? "Unfinished" : NULL, word, text->str,
                  json_pack("{ss}", "match", match));
    }
    return TRUE;
}

/* The line about a game is the first sentence of its instructions. */
static gboolean add_game(json_t *menu, Client *client, const char *game, gsize index,
                         GError **error)
{
    g_autoptr(json_t) rules = client_call(client, "rules", json_pack("{ss}", "game", game), error);

    if (!rules)
        return FALSE;

    g_auto(GStrv) sentences = g_regex_split_simple(
        "(?<=[.!?])\\s|\\n\\n", jsontext_get_string(rules, "instructions"), 0, 0);
    g_autofree char *first = g_strdelimit(g_strdup(sentences[0] ? sentences[0] : ""), "\n", ' ');
    g_autofree char *title =
        g_strdup_printf("%s (%zu)", jsontext_get_string(rules, "title"), index + 1);

    add_entry(menu, index == 0 ? "Games" : NULL, game, title,
              json_pack("{ss so}", "game", game, "detail", json_sprintf("    %s", first)));
    return TRUE;
}

static gboolean add_daily(json_t *menu, Client *client, const char *game, gsize index,
                          GError **error)
{
    g_autofree char *word = g_strconcat("daily ", game, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(Days) days = {0};

    if (!daily_look_back(client, game, &days, error))
        return FALSE;
    if (!days.today || view_has_status(days.today, "quit")) {
        g_string_append(text, days.today ? "given up" : "not played yet");
    } else {
        template_fill(text,
                      view_is_playing(days.today) ? "at turn {turn}" : "{status} with {score}",
                      days.today, NULL);
        result_say_aids(text, days.today);
    }
    g_string_append_c(text, '.');
    if (days.streak > 0)
        result_say_streak(g_string_append_c(text, ' '), days.streak);
    add_entry(menu, index == 0 ? "Today's games" : NULL, word, text->str,
              json_pack("{ss sb}", "game", game, "is_daily", TRUE));
    return TRUE;
}

/* The same menu for reading line by line. */
static char *write_menu(const json_t *menu)
{
    static const char *const keys[] = {"heading", "text", "detail"};
    GString *page = g_string_new(NULL);

    for (gsize i = 0; i < json_array_size(menu); i++)
        for (gsize j = 0; j < G_N_ELEMENTS(keys); j++)
            if (jsontext_get_string(json_array_get(menu, i), keys[j]))
                text_append_line(page, jsontext_get_string(json_array_get(menu, i), keys[j]));
    return g_string_free(page, FALSE);
}

/* A game's number or name outranks the other entries, which a script must spell out. */
static const json_t *find_entry(const Dialog *dialog, const json_t *menu, const json_t *names,
                                const char *answer)
{
    g_autoptr(json_t) words = json_array();
    guint64 number = 0;
    const char *word = g_ascii_string_to_unsigned(answer, 10, 1, G_MAXINT, &number, NULL)
                           ? json_string_value(json_array_get(names, number - 1))
                           : pick_choice(names, answer);

    for (gsize i = 0; i < json_array_size(menu); i++)
        json_array_append(words, json_object_get(json_array_get(menu, i), "move"));
    if (!word)
        word = dialog->is_attended ? pick_choice(words, answer) : answer;
    for (gsize i = 0; word && i < json_array_size(menu); i++)
        if (g_str_equal(jsontext_get_string(json_array_get(menu, i), "move"), word))
            return json_array_get(menu, i);
    return NULL;
}

static gboolean enter(Dialog *dialog, const json_t *entry, GError **error)
{
    if (json_object_get(entry, "match"))
        return dialog_take_up(dialog, "use",
                              json_pack("{sO}", "match", json_object_get(entry, "match")), error);
    if (json_object_get(entry, "is_daily")) {
        json_object_clear(dialog->params);
        daily_add_seed(dialog->params);
        dialog->is_daily = TRUE;
    }
    return json_object_set(dialog->params, "game", json_object_get(entry, "game")) == 0;
}

gboolean home_choose(Dialog *dialog, GError **error)
{
    g_autoptr(json_t) games = client_call(dialog->client, "games", NULL, error);
    g_autoptr(json_t) names = json_array();
    g_autoptr(json_t) menu = json_array();

    g_clear_pointer(&dialog->rules, json_decref);
    if (!games || !add_unfinished(menu, dialog->client, games, error))
        return FALSE;

    const gboolean has_unfinished = json_array_size(menu) > 0;
    for (gsize i = 0; !*error && i < json_array_size(games); i++) {
        json_array_append(names, json_object_get(json_array_get(games, i), "game"));
        add_daily(menu, dialog->client, json_string_value(json_array_get(names, i)), i, error);
    }
    for (gsize i = 0; !*error && i < json_array_size(names); i++)
        add_game(menu, dialog->client, json_string_value(json_array_get(names, i)), i, error);

    g_autofree char *page = dialog->frontend->redraws ? NULL : write_menu(menu);
    Question question = {.page = page,
                         .prompt = page ? "Its name or number (or quit):" : "What will you play?",
                         .choices = menu,
                         .selected =
                             has_unfinished ? NULL : json_string_value(json_array_get(names, 0))};
    for (; !*error; question.is_repeat = TRUE) {
        g_autofree char *answer = dialog_ask(dialog, question, error);
        const json_t *entry = answer ? find_entry(dialog, menu, names, answer) : NULL;

        if (entry)
            return enter(dialog, entry, error);
        if (!answer || is_leaving(answer))
            break;
        question.notice = *answer ? "That is none of these." : NULL;
        question.is_refusal = *answer != '\0';
    }
    return FALSE;
}
