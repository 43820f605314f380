/* Nothing but its name marks a match as a day's, so the store needs to know nothing of days. */
#include "daily.h"

#include "commands.h"

#include "cli/fields.h"

#include <string.h>

gboolean daily_prepare(const Invocation *invocation, json_t *params, GError **error)
{
    static const Option rivals[] = {OPT_SEED, OPT_SET, OPT_NAME};
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *digits = g_date_time_format(now, "%Y%m%d");

    if (invocation_word(invocation, 1))
        return fail(error, FAILURE_USAGE, "give a map or --daily, not both");
    for (gsize i = 0; i < G_N_ELEMENTS(rivals); i++)
        if (invocation_has(invocation, rivals[i]))
            return fail(error, FAILURE_USAGE,
                        "--daily is the same for everyone, so it takes no --%s",
                        option_specs[rivals[i]].name);
    json_object_set_new(params, "random", json_true());
    json_object_set_new(params, "seed", json_integer(g_ascii_strtoll(digits, NULL, 10)));
    return TRUE;
}

static json_t *name_of_seed(const json_t *params)
{
    const int seed = (int)jsontext_get_integer(params, "seed");

    return json_sprintf("%s-%04d-%02d-%02d", jsontext_get_string(params, "game"), seed / 10000,
                        seed / 100 % 100, seed % 100);
}

json_t *daily_find(Client *client, const json_t *params, gboolean makes_current, GError **error)
{
    g_autoptr(json_t) named = json_pack("{so}", "match", name_of_seed(params));

    if (makes_current) {
        g_autoptr(json_t) chosen = client_call(client, "use", json_incref(named), error);

        if (!chosen)
            return NULL;
    }
    return client_call(client, "show", json_incref(named), error);
}

json_t *daily_begin(Client *client, json_t *params, GError **error)
{
    json_t *named = json_copy(params);

    json_object_set_new(named, "name", name_of_seed(params));

    json_t *view = client_call(client, "new", named, error);
    if (!g_error_matches(*error, FAILURE, FAILURE_NAME_TAKEN))
        return view;
    g_clear_error(error);
    return daily_find(client, params, json_object_get(params, "use") != NULL, error);
}

/* Midnight of a date such as 2026-12-25, in a zone where every day has one; or NULL. */
static GDateTime *read_date(const char *date)
{
    g_autofree char *midnight = g_strconcat(date, "T00:00:00Z", NULL);

    return g_regex_match_simple("^\\d{4}-\\d\\d-\\d\\d$", date, 0, 0)
               ? g_date_time_new_from_iso8601(midnight, NULL)
               : NULL;
}

const char *daily_date(const json_t *view)
{
    const char *name = jsontext_get_string(view, "match");
    g_autofree char *start = g_strconcat(jsontext_get_string(view, "game"), "-", NULL);
    g_autoptr(GDateTime) day =
        g_str_has_prefix(name, start) ? read_date(name + strlen(start)) : NULL;

    return day ? name + strlen(start) : NULL;
}

static gboolean was_finished(Client *client, const char *game, GDateTime *day)
{
    g_autofree char *date = g_date_time_format(day, "%F");
    g_autoptr(json_t) name = json_sprintf("%s-%s", game, date);
    g_autoptr(json_t) row = find_stored(client, name);

    return row && !view_is_playing(row);
}

guint daily_streak(Client *client, const json_t *view)
{
    g_autoptr(GDateTime) last = read_date(daily_date(view));

    for (int days = 0;; days++) {
        g_autoptr(GDateTime) day = g_date_time_add_days(last, -days);

        if (!day || !was_finished(client, jsontext_get_string(view, "game"), day))
            return days;
    }
}
