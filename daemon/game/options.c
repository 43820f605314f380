#include "options.h"

#include "common/failure.h"
#include "common/text.h"

static const GamedOption *find_option(const GamedGame *game, const char *name, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (const GamedOption *option = game->options; option->name; option++) {
        if (g_str_equal(option->name, name))
            return option;
        g_strv_builder_add(builder, option->name);
    }

    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *list = g_strjoinv(", ", names);
    const char *nearest = text_nearest(name, (const char *const *)names);
    failure_set(error, FAILURE_BAD_OPTION, "%s has no option '%s'", game->name, name);
    if (nearest)
        failure_append(error, "; did you mean '%s'?", nearest);
    else
        failure_append(error, "; it has: %s", *list ? list : "none");
    return NULL;
}

static json_t *number_as_string(gint64 number)
{
    return json_sprintf("%" G_GINT64_FORMAT, number);
}

static json_t *resolve_value(const GamedOption *option, const json_t *value, GError **error)
{
    g_autoptr(GString) text = g_string_new(json_string_value(value));
    gint64 number = 0;

    if (!json_is_string(value))
        jsontext_value(text, value);
    if (!g_ascii_string_to_signed(text->str, 10, option->lowest, option->highest, &number, NULL)) {
        failure_set(error, FAILURE_BAD_OPTION,
                    "%s is '%s'; it must be a whole number from %" G_GINT64_FORMAT
                    " to %" G_GINT64_FORMAT,
                    option->name, text->str, option->lowest, option->highest);
        return NULL;
    }
    return number_as_string(number);
}

static gboolean is_used(const GamedOption *option, OptionsUse use)
{
    return use == OPTIONS_FOR_GENERATOR || !(option->flags & GAMED_OPTION_GENERATE_ONLY);
}

json_t *options_resolve(const GamedGame *game, const json_t *given, OptionsUse use, GError **error)
{
    g_autoptr(json_t) resolved = json_object();
    const char *name = NULL;
    json_t *value = NULL;

    for (const GamedOption *option = game->options; option->name; option++)
        if (is_used(option, use) && !(option->flags & GAMED_OPTION_NO_DEFAULT))
            json_object_set_new(resolved, option->name, number_as_string(option->default_value));

    json_object_foreach((json_t *)given, name, value) {
        if (use == OPTIONS_AS_STORED && json_is_string(value)) {
            json_object_set(resolved, name, value);
            continue;
        }

        const GamedOption *option = find_option(game, name, error);
        if (!option)
            return NULL;
        if (!is_used(option, use)) {
            failure_set(error, FAILURE_BAD_OPTION,
                        "%s only shapes a generated map; use it with --random or generate", name);
            return NULL;
        }
        if (json_object_set_new(resolved, name, resolve_value(option, value, error)) != 0)
            return NULL;
    }
    return g_steal_pointer(&resolved);
}

json_t *options_for_match(const GamedGame *game, const json_t *resolved)
{
    json_t *options = json_deep_copy(resolved);

    for (const GamedOption *option = game->options; option->name; option++)
        if (!is_used(option, OPTIONS_FOR_MATCH))
            json_object_del(options, option->name);
    return options;
}
