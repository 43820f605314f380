/* The commands about games. */
#include "commands.h"

#include "daily.h"

#include "cli/fields.h"
#include "common/text.h"

#include <unistd.h>

json_t *rows_of_list(G_GNUC_UNUSED const char *template, json_t *list)
{
    return json_incref(list);
}

void print_games(G_GNUC_UNUSED Context *context, const json_t *games, GString *out)
{
    for (gsize i = 0; i < json_array_size(games); i++) {
        template_fill(out, "{game}\t{title}", json_array_get(games, i), NULL);
        g_string_append_c(out, '\n');
    }
}

/* The days are the user's own, which the daemon does not know. */
json_t *fetch_scores(Context *context, GError **error)
{
    json_t *params = command_params(context->invocation, error);
    g_autoptr(json_t) rows = params ? client_call(context->client, "scores", params, error) : NULL;

    for (gsize i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        g_auto(Days) days = {0};

        if (!daily_look_back(context->client, jsontext_get_string(row, "game"), &days, error))
            return NULL;
        json_object_set_new(row, "streak", json_integer(days.streak));
        json_object_set_new(row, "longest_streak", json_integer(days.longest_streak));
    }
    return g_steal_pointer(&rows);
}

void print_scores(G_GNUC_UNUSED Context *context, const json_t *rows, GString *out)
{
    for (gsize i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *in_words =
            jsontext_get_integer(row, "finished") > 0
                ? "{game}: {finished} finished, {won} won, best score {best_score} in {best_match}"
                : "{game}: no match finished yet";

        template_fill(out,
                      isatty(STDOUT_FILENO)
                          ? in_words
                          : "{game}\t{finished}\t{won}\t{best_score}\t{best_match}",
                      row, NULL);
        if (isatty(STDOUT_FILENO) && jsontext_get_integer(row, "longest_streak") > 0)
            template_fill(out, "; streak {streak}, longest {longest_streak}", row, NULL);
        g_string_append_c(out, '\n');
    }
}

static void append_section(GString *out, const char *heading, const char *text)
{
    if (!text)
        return;
    g_string_append_printf(out, "\n%s", heading);
    text_append_escaped(out, text, "\n\t");
    if (!g_str_has_suffix(text, "\n"))
        g_string_append_c(out, '\n');
}

static void append_option(GString *out, const json_t *option)
{
    template_fill(out, "  {name}: {help}; {lowest} to {highest}", option, NULL);
    if (json_is_integer(json_object_get(option, "default")))
        template_fill(out, ", default {default}", option, NULL);
    if (json_is_true(json_object_get(option, "generate_only")))
        g_string_append(out, "; for generated maps");
    g_string_append_c(out, '\n');
}

void print_rules(G_GNUC_UNUSED Context *context, const json_t *rules, GString *out)
{
    const json_t *options = json_object_get(rules, "options");

    template_fill(out, "{game}: {title}", rules, NULL);
    g_string_append_c(out, '\n');
    append_section(out, "", jsontext_get_string(rules, "instructions"));
    append_section(out, "Map file:\n", jsontext_get_string(rules, "map_format"));
    if (json_array_size(options) > 0)
        g_string_append(out, "\nOptions, for --set KEY=VALUE:\n");
    for (gsize i = 0; i < json_array_size(options); i++)
        append_option(out, json_array_get(options, i));
}

static json_t *fetch_builtin_map(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;

    if (invocation_has(invocation, OPT_SEED) || invocation_has(invocation, OPT_SET)) {
        failure_set(error, FAILURE_USAGE, "there is one built-in map, so give no --seed or --set");
        return NULL;
    }

    json_t *params = json_pack("{so}", "game", json_from_word(invocation_word(invocation, 0)));
    g_autoptr(json_t) rules = client_call(context->client, "rules", params, error);
    const char *game = jsontext_get_string(rules, "game");
    const char *map = jsontext_get_string(rules, "builtin_map");

    if (rules && !map)
        failure_set(error, FAILURE_UNSUPPORTED, "%s takes no map", game);
    return map ? json_pack("{ss sn ss}", "game", game, "seed", "map", map) : NULL;
}

json_t *fetch_map(Context *context, GError **error)
{
    return invocation_has(context->invocation, OPT_BUILTIN) ? fetch_builtin_map(context, error)
                                                            : command_request(context, error);
}

void print_map(Context *context, const json_t *generated, GString *out)
{
    print_lines(context, json_object_get(generated, "map"), out);
}
