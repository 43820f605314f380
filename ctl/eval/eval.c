/* Turns the command line into the terms of a run, and sees the run through. */
#include "eval.h"

#include "interrupt.h"
#include "report.h"
#include "run.h"
#include "summary.h"

#include "cli/files.h"
#include "common/protocol.h"
#include "streams/output.h"

#include <signal.h>

enum {
    DEFAULT_MAX_TURNS = 10000,
};

#define DEFAULT_SEEDS "1..100"
#define DEFAULT_MOVE_SECONDS 5.0

/* A colon and a word is no command, while `: > log; bot` is. */
static gboolean read_player(const char *name, Player *player, GError **error)
{
    *player = (Player){.name = name};
    if (g_str_equal(name, ":hint"))
        player->kind = PLAYER_HINT;
    else if (g_str_equal(name, ":random"))
        player->kind = PLAYER_RANDOM;
    else if (g_regex_match_simple("^:[A-Za-z]+$", name, G_REGEX_RAW, 0))
        return fail(error, FAILURE_USAGE, "--bot is '%s'; those built in are :hint and :random",
                    name);
    return TRUE;
}

static Player *read_players(const Invocation *invocation, guint *count, GError **error)
{
    g_autoptr(GPtrArray) names = invocation_values(invocation, OPT_BOT);
    g_autofree Player *players = g_new(Player, names->len);

    *count = names->len;
    if (names->len == 0)
        failure_set(error, FAILURE_USAGE, "eval needs --bot COMMAND; see `gamectl eval --help`");
    for (guint i = 0; i < names->len; i++)
        if (!read_player(names->pdata[i], &players[i], error))
            return NULL;
    return g_steal_pointer(&players);
}

static gboolean read_seeds(const Invocation *invocation, Seeds *seeds, GError **error)
{
    const char *list = invocation->values[OPT_SEEDS];

    if (!invocation_has(invocation, OPT_SECRET_SEEDS))
        return seeds_init_list(seeds, list ? list : DEFAULT_SEEDS, error);
    if (list)
        return fail(error, FAILURE_USAGE, "give --seeds or --secret-seeds, not both");
    seeds_init_secret(seeds, (gint64)invocation_number(invocation, OPT_SECRET_SEEDS, 0));
    return TRUE;
}

static Terms read_terms(const Invocation *invocation)
{
    const double move = invocation_number(invocation, OPT_MOVE_TIMEOUT, DEFAULT_MOVE_SECONDS);

    return (Terms){
        .jobs = (guint)invocation_number(invocation, OPT_JOBS, 1),
        .bot_format = invocation->values[OPT_BOT_FORMAT],
        .start_timeout = invocation_number(invocation, OPT_START_TIMEOUT, move),
        .move_timeout = move,
        .sends_end = invocation_has(invocation, OPT_SEND_END),
        .max_turns = (gint64)invocation_number(invocation, OPT_MAX_TURNS, DEFAULT_MAX_TURNS),
        .save_dir = invocation->values[OPT_SAVE],
    };
}

/* A slip in the template is not to cost a whole run's summary. */
static gboolean check_summary_format(const Invocation *invocation, const Terms *terms,
                                     GError **error)
{
    const char *format = invocation->values[OPT_FORMAT];

    return !format || !invocation_has(invocation, OPT_SUMMARY) ||
           summary_check_template(terms, format, error);
}

static gboolean play_all(const Terms *terms, const Seeds *seeds, const Client *client,
                         Report *report, GError **error)
{
    g_autoptr(Schedule) schedule = schedule_new(terms, seeds, report);

    report_progress(report, 0);
    interrupt_catch();

    const gboolean has_finished = run_play_all(terms, schedule, report, client, error);
    const gboolean is_whole = report_end(report, has_finished ? error : NULL);
    if (interrupt_has_come())
        report_interruption(report);
    interrupt_release();

    /* With the bots gone, `eval | head` may end as quietly as any other command. */
    if (output_is_unread())
        raise(SIGPIPE);
    return has_finished && is_whole;
}

/* `params` become those of `new`. */
static gboolean grade(Context *context, Terms *terms, const Seeds *seeds, json_t *params,
                      GError **error)
{
    g_autoptr(json_t) rules =
        client_call(context->client, "rules",
                    json_pack("{sO}", "game", json_object_get(params, "game")), error);
    g_autoptr(Report) report = rules ? report_new(context, terms, seeds->count, error) : NULL;

    if (!report)
        return FALSE;
    json_object_del(params, "time");
    if (!json_object_get(params, "map"))
        json_object_set(params, "random", json_object_get(rules, "generates"));
    terms->match_params = params;

    for (guint i = 0; i < terms->n_players; i++)
        if (terms->players[i].kind == PLAYER_HINT && !json_is_true(json_object_get(rules, "hints")))
            report_drop(report, i, FAILURE_UNSUPPORTED, "this game has no fair player");
    if (!report_has_players(report) || play_all(terms, seeds, context->client, report, error))
        return TRUE;
    files_name_in_error(invocation_word(context->invocation, 1), error);
    return FALSE;
}

gboolean run_eval(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    g_autoptr(json_t) solve_params =
        json_pack("{sf}", "time", invocation_number(invocation, OPT_TIME, DEFAULT_SOLVE_SECONDS));
    Terms terms = read_terms(invocation);
    g_autofree Player *players = read_players(invocation, &terms.n_players, error);
    g_auto(Seeds) seeds = {0};

    terms.players = players;
    terms.solve_params = invocation_has(invocation, OPT_AGAINST_BEST) ? solve_params : NULL;
    if (!players || !read_seeds(invocation, &seeds, error) ||
        !check_summary_format(invocation, &terms, error))
        return FALSE;

    g_autoptr(json_t) params = command_params(invocation, error);
    return params && grade(context, &terms, &seeds, params, error);
}
