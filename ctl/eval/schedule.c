#include "schedule.h"

#include "interrupt.h"
#include "players.h"
#include "saving.h"

#include <sched.h>

enum {
    STRETCH = 1000, /* seeds, after which the matches that were put off are played */
    TURN = 10000,   /* seeds that a command plays before the next one has its turn */
    MOST_SILENCES = 3,
};

struct Schedule {
    const Setup *setup;
    Seeds *seeds;
    Report *report;
    Journal *journal;
    GPtrArray *order; /* the players that have matches to play */
    guint together;   /* the players from this one on have their turn together, seed by seed */

    /* The stretch of places that is being given out, and how many of its matches have been. */
    gint64 first;
    gint64 end;
    gint64 step;

    gboolean is_alone; /* The pass is for the matches that were put off. */
    gboolean has_put_off;
    gboolean wrapper_works;
    gboolean wrapper_once_worked; /* by the journal */
    char *wrapper_failure;

    gint64 reported; /* places */
    guint n_ready;   /* players who are known to have finished the next place */
};

static int compare_kinds(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Player *const *)a)->kind - (int)(*(const Player *const *)b)->kind;
}

Schedule *schedule_new(const Setup *setup, Seeds *seeds, Report *report, Journal *journal)
{
    Schedule *schedule = g_new(Schedule, 1);

    *schedule = (Schedule){.setup = setup, .seeds = seeds, .report = report, .journal = journal};
    schedule->order = g_ptr_array_new();
    for (guint i = 0; i < setup->n_players + (setup->solver != NULL); i++)
        if (player_plays(&setup->players[i]))
            g_ptr_array_add(schedule->order, &setup->players[i]);
    g_ptr_array_sort(schedule->order, compare_kinds);

    /* Those that need no process play beside the last command, so that rows come early. */
    for (guint i = 0; i < schedule->order->len; i++) {
        const Player *player = schedule->order->pdata[i];

        if (player->kind == PLAYER_HAND_IN || player->kind == PLAYER_COMMAND)
            schedule->together = i + (player->kind == PLAYER_HAND_IN);
        schedule->wrapper_once_worked |= player->kind == PLAYER_HAND_IN && player->has_answered;
    }
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_ptr_array_unref(schedule->order);
    g_free(schedule->wrapper_failure);
    g_free(schedule);
}

/* Reporting */

static gboolean has_finished(const Player *player, gint64 seed)
{
    return player->is_dropped || g_hash_table_contains(player->outcomes, &seed);
}

static gboolean next_is_whole(Schedule *schedule)
{
    const gint64 seed = seeds_get(schedule->seeds, schedule->reported);

    while (schedule->n_ready < schedule->order->len &&
           has_finished(schedule->order->pdata[schedule->n_ready], seed))
        schedule->n_ready++;
    return schedule->n_ready == schedule->order->len;
}

/* Leaves out a seed that is not whole, so that the bots are compared on the same seeds. */
static gboolean report_next(Schedule *schedule, GError **error)
{
    const Setup *setup = schedule->setup;
    const gboolean is_whole = next_is_whole(schedule);
    g_autoptr(Round) round =
        round_new(seeds_get(schedule->seeds, schedule->reported), setup->n_players);

    for (guint i = 0; i < setup->n_players; i++)
        round->outcomes[i] = outcomes_take(setup->players[i].outcomes, round->seed);
    round->best = setup->solver ? outcomes_take(setup->solver->outcomes, round->seed) : NULL;
    seeds_forget(schedule->seeds, schedule->reported++);
    schedule->n_ready = 0;
    interrupt_allow_time();
    return !is_whole || report_round(schedule->report, round, error);
}

static gboolean has_more(const Schedule *schedule)
{
    return schedule->reported < schedule->seeds->count && report_has_players(schedule->report);
}

static gboolean report_whole_seeds(Schedule *schedule, GError **error)
{
    while (has_more(schedule) && next_is_whole(schedule))
        if (!report_next(schedule, error))
            return FALSE;
    return TRUE;
}

static gboolean all_have_outcomes(const Schedule *schedule)
{
    for (guint i = 0; i < schedule->order->len; i++) {
        const Player *player = schedule->order->pdata[i];

        if (!player->is_dropped && g_hash_table_size(player->outcomes) == 0)
            return FALSE;
    }
    return TRUE;
}

gboolean schedule_report_rest(Schedule *schedule, GError **error)
{
    while (has_more(schedule) && all_have_outcomes(schedule))
        if (!report_next(schedule, error))
            return FALSE;
    return TRUE;
}

/* Giving out matches */

/* Taking turns starts a bot afresh, so a hand-in and a bot that learns have only one. Commands have
 * long turns, which still let rows come in a run that is meant to be stopped. */
static void begin_stretch(Schedule *schedule, gint64 first)
{
    const Setup *setup = schedule->setup;
    const gint64 turn = schedule->together > 0 ? TURN : STRETCH;
    const gint64 length = setup->has_hand_ins || setup->sends_end ? G_MAXINT32 : turn;

    schedule->first = first;
    schedule->step = 0;
    if (!schedule->is_alone)
        schedule->end = MIN(first + length, schedule->seeds->count);
}

guint schedule_begin_pass(Schedule *schedule, GError **error)
{
    if (!report_whole_seeds(schedule, error) || !has_more(schedule))
        return 0;
    if (schedule->is_alone && schedule->has_put_off && !schedule->wrapper_works) {
        failure_set(error, FAILURE_FILE, "no hand-in has started under --bot-wrapper; %s",
                    schedule->wrapper_failure);
        return 0;
    }
    schedule->is_alone = schedule->has_put_off;
    schedule->has_put_off = FALSE;
    for (guint i = 0; i < schedule->order->len; i++)
        ((Player *)schedule->order->pdata[i])->is_put_off = FALSE;
    begin_stretch(schedule, schedule->reported);
    return schedule->is_alone ? 1 : schedule->setup->jobs;
}

/* Assigns the match, if it has to be played in this pass. */
static gboolean offer(const Schedule *schedule, Player *player, gint64 place, Assignment *match)
{
    if (player->is_put_off || place < schedule->reported)
        return FALSE;

    const gint64 seed = seeds_get(schedule->seeds, place);
    if (has_finished(player, seed))
        return FALSE;
    *match = (Assignment){
        .player = player,
        .place = place,
        .seed = seed,
        .is_mute = !player->has_answered && player->silences >= MOST_SILENCES,
    };
    return TRUE;
}

static gboolean assign_in_stretch(Schedule *schedule, Assignment *match)
{
    const gint64 length = schedule->end - schedule->first;
    const gint64 n_together = schedule->order->len - schedule->together;

    while (schedule->step < schedule->order->len * length) {
        const gint64 step = schedule->step++;
        const gint64 shared = step - schedule->together * length;
        const gint64 index = shared < 0 ? step / length : schedule->together + shared % n_together;
        const gint64 offset = shared < 0 ? step % length : shared / n_together;

        if (!offer(schedule, schedule->order->pdata[index], schedule->first + offset, match))
            continue;
        if (match->player->kind == PLAYER_HAND_IN)
            schedule->step = (index + 1) * length;
        return TRUE;
    }
    return FALSE;
}

gboolean schedule_assign(Schedule *schedule, Assignment *match)
{
    if (match->player && match->player->kind == PLAYER_HAND_IN)
        for (gint64 place = match->place + 1; place < schedule->end; place++)
            if (offer(schedule, match->player, place, match))
                return TRUE;
    while (!assign_in_stretch(schedule, match)) {
        if (schedule->is_alone || schedule->has_put_off || !has_more(schedule) ||
            schedule->end == schedule->seeds->count)
            return FALSE;
        begin_stretch(schedule, schedule->end);
    }
    return TRUE;
}

/* Taking outcomes */

static gboolean is_crowded(const Schedule *schedule)
{
    cpu_set_t cores;

    return !schedule->is_alone && sched_getaffinity(0, sizeof cores, &cores) == 0 &&
           schedule->setup->jobs > (guint)CPU_COUNT(&cores);
}

/* Whether the wrapper may be what kept the hand-in from starting. */
static gboolean doubts_wrapper(Schedule *schedule, const Player *player, const json_t *outcome)
{
    if (!schedule->setup->bot_wrapper || player->kind != PLAYER_HAND_IN || !player->launch)
        return FALSE;
    schedule->wrapper_works |= !json_object_get(outcome, "unread");
    if (schedule->wrapper_works)
        return FALSE;
    g_free(schedule->wrapper_failure);
    schedule->wrapper_failure =
        g_strdup_printf("for %s, %s", player->name, jsontext_get_string(outcome, "cause"));
    return TRUE;
}

/* The note comes first, so that every export is of a seed that the journal knows. */
static gboolean keep(const Schedule *schedule, const Assignment *match, json_t *outcome,
                     gboolean is_final, GError **error)
{
    g_autofree char *export = saving_take_export(outcome);

    return (!schedule->journal || !is_final ||
            journal_note(schedule->journal, match->player, match->place, outcome, error)) &&
           (!export || saving_write(match->player, match->seed, export, error));
}

gboolean schedule_record(Schedule *schedule, const Assignment *match, json_t *outcome,
                         GError **error)
{
    Player *player = match->player;
    const gboolean has_timed_out = outcome_forfeit(outcome) == FORFEIT_TIMEOUT && !match->is_mute;
    const gboolean is_starved = json_object_get(outcome, "starved") != NULL;
    const gboolean lacks_processes =
        is_starved || (json_object_get(outcome, "complained") && !schedule->is_alone &&
                       schedule->setup->jobs > 1);
    const char *start_failure = jsontext_get_string(outcome, "start_failure");
    const gboolean is_in_doubt = doubts_wrapper(schedule, player, outcome);
    const gboolean has_no_wrapper = start_failure && g_str_has_prefix(start_failure, "/bin/sh: ");

    if (is_starved && schedule->is_alone)
        return fail(error, FAILURE_OTHER, "too few processes are left to run %s; raise `ulimit -u`",
                    player->name);
    player->has_answered |= !json_object_get(outcome, "unanswered");
    if (lacks_processes || (has_timed_out && is_crowded(schedule)) ||
        (is_in_doubt && (has_no_wrapper || !schedule->wrapper_once_worked))) {
        schedule->has_put_off = TRUE;
        player->is_put_off = lacks_processes || !player->has_answered;
        return TRUE;
    }

    /* Nothing is kept of a command that cannot start, so that it can be mended and run again. Its
     * first seed alone decides whether it is dropped, so that --jobs has no say in it. */
    if (start_failure && player->kind == PLAYER_COMMAND) {
        json_object_del(outcome, "export");
        if (match->place == 0)
            report_drop(schedule->report, player, FAILURE_FILE, start_failure);
    } else if (!keep(schedule, match, outcome, !is_in_doubt, error)) {
        return FALSE;
    }
    player->silences += has_timed_out;
    outcomes_put(player->outcomes, outcome);
    if (!report_whole_seeds(schedule, error))
        return FALSE;
    report_progress(schedule->report, player->kind != PLAYER_SOLVER);
    return TRUE;
}
