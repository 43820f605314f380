/* Nothing but its name marks a match as a day's, so the store needs to know nothing of days. */
#include "daily.h"

#include "cli/fields.h"

#include <string.h>

enum {
    FIRST_YEAR = 2020, /* No game of the day is older. */
};

void daily_add_seed(json_t *params)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *digits = g_date_time_format(now, "%Y%m%d");

    json_object_set_new(params, "random", json_true());
    json_object_set_new(params, "seed", json_integer(g_ascii_strtoll(digits, NULL, 10)));
}

gboolean daily_prepare(const Invocation *invocation, json_t *params, GError **error)
{
    static const Option rivals[] = {OPT_SEED, OPT_SET, OPT_NAME};

    if (invocation_word(invocation, 1))
        return fail(error, FAILURE_USAGE, "give a map or --daily, not both");
    for (gsize i = 0; i < G_N_ELEMENTS(rivals); i++)
        if (invocation_has(invocation, rivals[i]))
            return fail(error, FAILURE_USAGE,
                        "--daily is the same for everyone, so it takes no --%s",
                        option_specs[rivals[i]].name);
    daily_add_seed(params);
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
    g_autoptr(json_t) view = client_call(client, "show", json_incref(named), error);

    if (view && !json_equal(json_object_get(view, "game"), json_object_get(params, "game"))) {
        failure_set(error, FAILURE_NAME_TAKEN,
                    "a match of %s has the day's name, %s; fork it under another, and remove it",
                    jsontext_get_string(view, "game"), jsontext_get_string(view, "match"));
        return NULL;
    }

    g_autoptr(json_t) chosen =
        view && makes_current ? client_call(client, "use", json_incref(named), error) : NULL;
    return chosen || !makes_current ? g_steal_pointer(&view) : NULL;
}

json_t *daily_begin(Client *client, json_t *params, GError **error)
{
    g_autoptr(json_t) named = json_copy(params);

    json_object_set_new(named, "name", name_of_seed(params));

    json_t *view = client_call(client, "new", json_incref(named), error);
    if (g_error_matches(*error, FAILURE, FAILURE_UNSUPPORTED)) {
        g_clear_error(error);
        json_object_del(named, "random");
        view = client_call(client, "new", json_incref(named), error);
    }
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

/* Counted from some day long ago. */
static gint64 number_day(const char *date)
{
    g_autoptr(GDateTime) midnight = read_date(date);

    return g_date_time_to_unix(midnight) / (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND);
}

/* It lists a year at a time, since the numbered matches' names begin like those of the days. */
gboolean daily_look_back(Client *client, const char *game, Days *days, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F");
    const gint64 today = number_day(date);
    gint64 last = 0;
    guint run = 0;

    for (int year = FIRST_YEAR; year <= g_date_time_get_year(now); year++) {
        g_autoptr(json_t) page = client_call(
            client, "list", json_pack("{so}", "prefix", json_sprintf("%s-%d-", game, year)), error);
        const json_t *rows = json_object_get(page, "matches");

        for (gsize i = 0; i < json_array_size(rows); i++) {
            json_t *row = json_array_get(rows, i);
            const gboolean is_ours = g_str_equal(jsontext_get_string(row, "game"), game);
            const gint64 day =
                is_ours && daily_date(row) ? number_day(daily_date(row)) : G_MAXINT64;

            if (day == today)
                days->today = json_incref(row);
            if (day > today || view_is_playing(row) || view_has_status(row, "quit"))
                continue;
            run = day == last + 1 ? run + 1 : 1;
            last = day;
            days->longest_streak = MAX(days->longest_streak, run);
        }
        if (!page)
            return FALSE;
    }
    days->streak = last >= today - 1 ? run : 0;
    return TRUE;
}

void days_clear(Days *days)
{
    json_decref(days->today);
}
