#include "complete.h"

#include "table.h"

#include "client/launch.h"
#include "common/protocol.h"
#include "common/text.h"
#include "streams/output.h"

#include <string.h>

#define PATIENCE_SECONDS 1.0

enum {
    MOST_NAMES = 100,
};

typedef struct {
    Invocation invocation; /* of the words before the one being completed */
    Client client;
    const char *lead;    /* such as --color=, or empty */
    const char *partial; /* what follows it */
} Completion;

static void offer(const Completion *completion, const char *candidate)
{
    if (candidate && g_str_has_prefix(candidate, completion->partial) &&
        text_is_printable(candidate))
        output_printf("%s%s\n", completion->lead, candidate);
}

static void offer_all(const Completion *completion, const char *const *candidates)
{
    for (; *candidates; candidates++)
        offer(completion, *candidates);
}

static void offer_members(const Completion *completion, const json_t *list, const char *key)
{
    for (gsize i = 0; i < json_array_size(list); i++)
        offer(completion, jsontext_get_string(json_array_get(list, i), key));
}

static void offer_keys(const Completion *completion, json_t *object)
{
    for (void *member = json_object_iter(object); member;
         member = json_object_iter_next(object, member))
        offer(completion, json_object_iter_key(member));
}

static void offer_options(const Completion *completion)
{
    const Command *command = completion->invocation.command;
    const OptionSet set = GLOBAL_OPTIONS | (command ? command->options : 0);

    for (Option option = 0; option < OPTIONS; option++) {
        g_autofree char *name = g_strconcat("--", option_specs[option].name, NULL);

        if (set & OPTION_BIT(option))
            offer(completion, name);
    }
}

/* With no daemon, gamed is run just to look at its plugins. */
static GStrv find_games(Client *client)
{
    g_autoptr(json_t) games = client_call(client, "games", NULL, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autofree char *gamed = launch_find_gamed();
    const char *const argv[] = {gamed, "--games", NULL};
    g_autofree char *listing = NULL;

    if (!games &&
        g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                     NULL, NULL, &listing, NULL, NULL, NULL))
        return g_strsplit(g_strchomp(listing), "\n", -1);
    for (gsize i = 0; i < json_array_size(games); i++)
        g_strv_builder_add(names, jsontext_get_string(json_array_get(games, i), "game"));
    return g_strv_builder_end(names);
}

static void offer_games(Completion *completion)
{
    g_auto(GStrv) names = find_games(&completion->client);

    offer_all(completion, (const char *const *)names);
}

static void offer_games_or_files(Completion *completion)
{
    g_auto(GStrv) names = find_games(&completion->client);
    char **name = names;

    while (*name && !g_str_has_prefix(*name, completion->partial))
        name++;
    if (*name)
        offer_all(completion, (const char *const *)names);
    else
        output_printf(":files\n");
}

gboolean complete_is_game(const Invocation *invocation, const char *word)
{
    g_auto(Places) places = {0};
    g_auto(Client) client = {.places = &places, .timeout = PATIENCE_SECONDS};

    places_init(&places, invocation->values[OPT_STATE_DIR], invocation->values[OPT_SOCKET], NULL);

    g_auto(GStrv) names = find_games(&client);
    return g_strv_contains((const char *const *)names, word);
}

/* A shell fills in what all candidates share. Of very many names it gets the first few and the
 * last, which share just what all do. */
static void offer_matches(Completion *completion)
{
    Client *client = &completion->client;
    g_autoptr(json_t) params =
        json_pack("{so si}", "prefix", json_from_word(completion->partial), "limit", MOST_NAMES);
    g_autoptr(json_t) page = client_call(client, "list", json_incref(params), NULL);
    const json_t *first = json_object_get(page, "matches");

    offer_members(completion, first, "match");
    if (json_array_size(first) < MOST_NAMES)
        return;

    json_object_set_new(params, "reverse", json_true());
    json_object_set_new(params, "limit", json_integer(1));
    g_autoptr(json_t) end = client_call(client, "list", json_incref(params), NULL);
    const json_t *last = json_object_get(end, "matches");
    if (!json_equal(json_array_get(last, 0), json_array_get(first, MOST_NAMES - 1)))
        offer_members(completion, last, "match");
}

static void offer_settings(Completion *completion)
{
    const char *game = invocation_word(&completion->invocation, 0);
    g_autoptr(json_t) rules =
        game ? client_call(&completion->client, "rules",
                           json_pack("{so}", "game", json_from_word(game)), NULL)
             : NULL;
    const json_t *options = json_object_get(rules, "options");

    for (gsize i = 0; i < json_array_size(options); i++) {
        g_autofree char *key =
            g_strconcat(jsontext_get_string(json_array_get(options, i), "name"), "=", NULL);

        offer(completion, key);
    }
}

static json_t *fetch_view(Completion *completion)
{
    json_t *params = json_object();

    command_add_match(&completion->invocation, params, NULL);
    return client_call(&completion->client, "show", params, NULL);
}

/* A move may be several words, so this offers the next word of those that begin as typed.
 * Within quotes, the word being completed may hold the ones before it. */
static void offer_moves(Completion *completion)
{
    g_autoptr(json_t) view = fetch_view(completion);
    const json_t *moves = json_object_get(view, "moves");
    g_autofree char *typed = g_strjoinv(" ", (char **)completion->invocation.words->pdata);
    g_autofree char *start = g_strconcat(typed, *typed ? " " : "", NULL);
    g_autoptr(json_t) next_words = json_object();

    for (gsize i = 0; i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));

        if (g_str_has_prefix(move, start)) {
            const char *rest = move + strlen(start);
            const gsize known = MIN(strlen(completion->partial), strlen(rest));
            g_autofree char *word = g_strndup(rest, known + strcspn(rest + known, " "));

            json_object_set_new(next_words, word, json_null());
        }
    }
    offer_keys(completion, next_words);
}

static void offer_fields(Completion *completion)
{
    g_autoptr(json_t) view = fetch_view(completion);

    offer_keys(completion, view);
    offer_keys(completion, json_object_get(view, "state"));
}

static void offer_kind(Completion *completion, WordKind kind)
{
    switch (kind) {
    case WORD_COMMAND:
        for (const Command *command = commands; command->name; command++)
            offer(completion, command->name);
        break;
    case WORD_FILE:
        output_printf(":files\n");
        break;
    case WORD_COLOR:
        offer_all(completion, color_choices);
        break;
    case WORD_KEYS:
        offer_all(completion, keys_choices);
        break;
    case WORD_STATUS:
        offer_all(completion, status_names);
        break;
    case WORD_GAME:
        offer_games(completion);
        break;
    case WORD_GAME_OR_FILE:
        offer_games_or_files(completion);
        break;
    case WORD_MATCH:
        offer_matches(completion);
        break;
    case WORD_SETTING:
        offer_settings(completion);
        break;
    case WORD_MOVE:
        offer_moves(completion);
        break;
    case WORD_FIELD:
        offer_fields(completion);
        break;
    default:
        break;
    }
}

/* The option whose value is being typed, or OPTIONS. `value` is set if it is joined to it. */
static Option option_being_given(const char *previous, const char *current, const char **value)
{
    const Option before = option_find(previous, value);

    if (before != OPTIONS && option_specs[before].value && !*value)
        return before;

    const Option joined = option_find(current, value);
    return *value ? joined : OPTIONS;
}

void complete_print(char **words)
{
    const guint count = g_strv_length(words);

    if (count == 0)
        return;

    const char *current = g_steal_pointer(&words[count - 1]);
    const char *value = NULL;
    const Option option = option_being_given(count > 1 ? words[count - 2] : "", current, &value);
    g_autofree char *lead = g_strndup(current, value ? value - current : 0);
    g_auto(Places) places = {0};
    Completion completion = {
        .client = {.places = &places, .timeout = PATIENCE_SECONDS},
        .lead = lead,
        .partial = value ? value : current,
    };
    const Invocation *invocation = &completion.invocation;

    /* An unfinished command line has mistakes, of course; so may its paths. */
    invocation_parse(&completion.invocation, commands, words, NULL);
    places_init(&places, invocation->values[OPT_STATE_DIR], invocation->values[OPT_SOCKET], NULL);
    if (option != OPTIONS)
        offer_kind(&completion, option_specs[option].kind);
    else if (current[0] == '-')
        offer_options(&completion);
    else if (invocation->command)
        offer_kind(&completion, command_word_kind(invocation->command, invocation->n_words));
    else
        offer_kind(&completion, WORD_COMMAND);
    client_disconnect(&completion.client);
    invocation_clear(&completion.invocation);
}
