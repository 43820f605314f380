/* Turns the command line into the setup of a run, and sees the run through. */
#include "eval.h"

#include "interrupt.h"
#include "players.h"
#include "reach.h"
#include "report.h"
#include "rows.h"
#include "run.h"
#include "saving.h"
#include "summary.h"

#include "cli/files.h"
#include "common/protocol.h"
#include "streams/output.h"

#include <signal.h>

enum {
    DEFAULT_MAX_TURNS = 10000,
    DEFAULT_SECRET_SEEDS = 100,
};

#define DEFAULT_MOVE_SECONDS 5.0

/* A baseline has to have every seed, and the first one gives the default. `journal` may be NULL. */
static gboolean read_seeds(const Invocation *invocation, const Setup *setup, const Journal *journal,
                           Seeds *seeds, GError **error)
{
    const char *list = invocation->values[OPT_SEEDS];

    if (invocation_has(invocation, OPT_SECRET_SEEDS)) {
        if (list || invocation_has(invocation, OPT_BASELINE))
            return fail(error, FAILURE_USAGE, "give --%s or --secret-seeds, not both",
                        list ? "seeds" : "baseline");
        seeds_init_secret(seeds, (gint64)invocation_number(invocation, OPT_SECRET_SEEDS, 0));
        return TRUE;
    }
    if (list && !seeds_init_list(seeds, list, error))
        return FALSE;
    for (guint i = 0; i < setup->n_players; i++) {
        const Baseline *baseline = setup->players[i].baseline;

        if (baseline && seeds->count == 0)
            seeds_init_array(seeds, baseline->seeds);
        if (baseline && !baseline_check_seeds(baseline, seeds, error))
            return FALSE;
    }
    if (seeds->count > 0)
        return TRUE;
    if (!setup->has_hand_ins)
        return seeds_init_list(seeds, DEFAULT_SEEDS, error);
    if (journal && !journal_get_seeds(journal, seeds, error))
        return FALSE;
    if (seeds->count == 0)
        seeds_init_secret(seeds, DEFAULT_SECRET_SEEDS);
    return TRUE;
}

static Setup read_setup(const Invocation *invocation, const GArray *players)
{
    const double move = invocation_number(invocation, OPT_MOVE_TIMEOUT, DEFAULT_MOVE_SECONDS);
    const gboolean has_solver = invocation_has(invocation, OPT_AGAINST_BEST);
    const gboolean has_hand_ins = invocation_has(invocation, OPT_BOTS);
    const guint count = players->len - has_solver;
    g_autoptr(GPtrArray) bots = invocation_values(invocation, OPT_BOT);
    Player *first = &g_array_index(players, Player, 0);

    g_assert(first);
    return (Setup){
        .players = first,
        .n_players = count,
        .solver = has_solver ? first + count : NULL,
        .has_hand_ins = has_hand_ins,
        .is_lone = bots->len == 1 && !has_hand_ins,
        .is_ranked = count > 1 || has_hand_ins,
        .jobs = (guint)invocation_number(invocation, OPT_JOBS, 1),
        .bot_wrapper = invocation->values[OPT_BOT_WRAPPER],
        .bot_memory = (guint)invocation_number(invocation, OPT_BOT_MEMORY, DEFAULT_BOT_MEMORY),
        .bot_allows = invocation_values(invocation, OPT_BOT_ALLOW),
        .bot_format = invocation->values[OPT_BOT_FORMAT],
        .start_timeout = invocation_number(invocation, OPT_START_TIMEOUT, move),
        .move_timeout = move,
        .solve_time = invocation_number(invocation, OPT_TIME, DEFAULT_SOLVE_SECONDS),
        .sends_end = invocation_has(invocation, OPT_SEND_END),
        .max_turns = (gint64)invocation_number(invocation, OPT_MAX_TURNS, DEFAULT_MAX_TURNS),
        .save_dir = invocation->values[OPT_SAVE],
    };
}

static void setup_clear(Setup *setup)
{
    g_strfreev(setup->room);
    g_ptr_array_unref(setup->bot_allows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setup, setup_clear)

/* A slip in the template is not to cost a whole run's summary. */
static gboolean check_summary_format(const Invocation *invocation, const Setup *setup,
                                     GError **error)
{
    const char *format = invocation->values[OPT_FORMAT];

    return !format || !invocation_has(invocation, OPT_SUMMARY) ||
           summary_check_template(setup, format, error);
}

static gboolean play_all(const Setup *setup, Schedule *schedule, const Client *client,
                         Report *report, GError **error)
{
    report_progress(report, 0);
    interrupt_catch();

    const gboolean has_finished = run_play_all(setup, schedule, report, client, error);
    const gboolean is_whole = report_end(report, has_finished ? error : NULL);
    if (interrupt_has_come())
        report_interruption(report);
    interrupt_release();

    /* With the bots gone, `eval | head` may end as quietly as any other command. */
    if (output_is_unread())
        raise(SIGPIPE);
    return has_finished && is_whole;
}

static void drop_missing_fair_players(const Setup *setup, Report *report)
{
    for (guint i = 0; i < setup->n_players; i++)
        if (setup->players[i].kind == PLAYER_HINT &&
            !json_is_true(json_object_get(setup->rules, "hints")))
            report_drop(report, &setup->players[i], FAILURE_UNSUPPORTED,
                        "this game has no fair player");
}

/* A journal that is refused leaves the results of its run alone. */
static gboolean grade(Context *context, const Setup *setup, GError **error)
{
    const char *resume = context->invocation->values[OPT_RESUME];
    g_autoptr(Journal) journal = resume ? journal_open(resume, error) : NULL;
    g_auto(Seeds) seeds = {0};

    if ((resume && !journal) || !read_seeds(context->invocation, setup, journal, &seeds, error) ||
        (journal && !journal_resume(journal, setup, &seeds, error)) ||
        (setup->save_dir && !saving_prepare(setup, error)))
        return FALSE;

    g_autoptr(Report) report = report_new(context, setup, seeds.count);
    drop_missing_fair_players(setup, report);

    g_autoptr(Schedule) schedule = schedule_new(setup, &seeds, report, journal);
    if (!report_has_players(report) || play_all(setup, schedule, context->client, report, error))
        return TRUE;
    files_name_in_error(invocation_word(context->invocation, 1), error);
    return FALSE;
}

/* Returns the game's rules, and makes `params` those of `new`. */
static json_t *look_up_game(Client *client, json_t *params, GError **error)
{
    json_t *rules = client_call(client, "rules",
                                json_pack("{sO}", "game", json_object_get(params, "game")), error);

    json_object_del(params, "time");
    if (rules && !json_object_get(params, "map"))
        json_object_set(params, "random", json_object_get(rules, "generates"));
    return rules;
}

gboolean run_eval(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;

    if (!run_reserve_descriptors((guint)invocation_number(invocation, OPT_JOBS, 1), error))
        return FALSE;

    g_autoptr(json_t) params = command_params(invocation, error);
    g_autoptr(json_t) rules = params ? look_up_game(context->client, params, error) : NULL;
    g_autoptr(json_t) kind = rules ? row_kind(rules, params) : NULL;
    g_autoptr(GArray) players = kind ? players_read(context, kind, error) : NULL;
    if (!players)
        return FALSE;

    g_auto(Setup) setup = read_setup(invocation, players);
    setup.match_params = params;
    setup.rules = rules;
    setup.kind = kind;
    if (setup.solver && !json_is_true(json_object_get(rules, "solves")))
        return fail(error, FAILURE_UNSUPPORTED, "%s has no solver",
                    jsontext_get_string(rules, "game"));
    saving_choose_folders(&setup);
    return check_summary_format(invocation, &setup, error) &&
           (!setup.has_hand_ins || reach_prepare(context, &setup, error)) &&
           grade(context, &setup, error);
}
