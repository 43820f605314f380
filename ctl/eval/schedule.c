#include "schedule.h"

#include "interrupt.h"
#include "players.h"
#include "shelf.h"

#include "streams/messages.h"

/* A round that has matches yet to begin or to finish. */
typedef struct {
    Round *round;
    guint next_player; /* those before it have a match, or need none */
    guint n_playing;
    gboolean needs_solver;
} OpenRound;

struct Schedule {
    const Terms *terms;
    const Seeds *seeds;
    Report *report;
    Journal *journal; /* or NULL */
    Shelf *shelf;     /* the outcomes of rounds that are neither open nor reported */
    GQueue open;      /* by place. Only the last may have a match yet to begin */

    /* Counts of rounds. */
    gint64 opened;
    gint64 finished;
    gint64 reported;
};

static void open_round_free(gpointer data)
{
    OpenRound *open = data;

    round_free(open->round);
    g_free(open);
}

Schedule *schedule_new(const Terms *terms, const Seeds *seeds, Report *report)
{
    Schedule *schedule = g_new(Schedule, 1);

    *schedule = (Schedule){.terms = terms, .seeds = seeds, .report = report, .shelf = shelf_new()};
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_queue_clear_full(&schedule->open, open_round_free);
    shelf_free(schedule->shelf);
    g_free(schedule);
}

static gint64 shelf_number(const Schedule *schedule, gint64 place, guint player)
{
    return place * schedule->terms->n_players + player;
}

static gboolean put_round(const Schedule *schedule, const Round *round, GError **error)
{
    for (guint i = 0; i < round->n_outcomes; i++)
        if (round->outcomes[i] &&
            !shelf_put(schedule->shelf, shelf_number(schedule, round->place, i), round->outcomes[i],
                       error))
            return FALSE;
    return TRUE;
}

/* With whatever the shelf has of it. */
static Round *take_round(const Schedule *schedule, gint64 place, GError **error)
{
    g_autoptr(Round) round = round_new(place, schedule->terms->n_players);

    for (guint i = 0; i < round->n_outcomes; i++) {
        if (!shelf_take(schedule->shelf, shelf_number(schedule, place, i), &round->outcomes[i],
                        error))
            return NULL;
        if (round->outcomes[i])
            round->seed = jsontext_get_integer(round->outcomes[i], "seed");
    }
    return g_steal_pointer(&round);
}

/* A list of seeds may have grown or shrunk at its end. */
static gboolean check_seed(const Schedule *schedule, const Round *round, GError **error)
{
    gint64 seed = round->seed;

    if (!schedule->terms->has_secret_seeds &&
        !seeds_get(schedule->seeds, round->place, &seed, error))
        return FALSE;
    return seed == round->seed ||
           fail(error, FAILURE_FILE,
                "%s is from another run; it has seed %" G_GINT64_FORMAT
                " where this one has %" G_GINT64_FORMAT "; remove it to start anew",
                journal_path(schedule->journal), round->seed, seed);
}

gboolean schedule_resume(Schedule *schedule, Journal *journal, GError **error)
{
    gint64 taken = 0;

    schedule->journal = journal;
    for (;;) {
        g_autoptr(Round) round = NULL;

        if (!journal_read(journal, &round, error))
            return FALSE;
        if (!round)
            break;
        if (round->place >= schedule->seeds->count)
            continue;
        if (!check_seed(schedule, round, error) || !put_round(schedule, round, error))
            return FALSE;
        for (guint i = 0; i < round->n_outcomes; i++)
            taken += round->outcomes[i] != NULL;
    }
    if (journal_is_begun(journal))
        message_warn(NOTICE, "took %" G_GINT64_FORMAT " finished match%s from %s", taken,
                     taken == 1 ? "" : "es", journal_path(journal));
    return TRUE;
}

/* The first player from there on who has yet to play it, or else the number of players. */
static guint next_to_play(const Schedule *schedule, const Round *round, guint player)
{
    while (player < round->n_outcomes &&
           (round->outcomes[player] || !player_plays(&schedule->terms->players[player])))
        player++;
    return player;
}

static Round *add_baselines(const Terms *terms, Round *round)
{
    for (guint i = 0; i < round->n_outcomes; i++)
        if (terms->players[i].baseline && !round->outcomes[i])
            round->outcomes[i] = outcomes_take(terms->players[i].baseline->rows, round->seed);
    return round;
}

/* Leaves out a round that is not whole, so that the bots are compared on the same seeds. */
static gboolean report_up_to(Schedule *schedule, gint64 end, GError **error)
{
    while (schedule->reported < end && report_has_players(schedule->report)) {
        g_autoptr(Round) round = take_round(schedule, schedule->reported++, error);

        if (!round ||
            (next_to_play(schedule, round, 0) == round->n_outcomes &&
             !report_round(schedule->report, add_baselines(schedule->terms, round), error)))
            return FALSE;
        interrupt_allow_time();
    }
    return TRUE;
}

static gboolean is_whole(const OpenRound *open)
{
    return open->n_playing == 0 && open->next_player == open->round->n_outcomes;
}

static gboolean finish_round(Schedule *schedule, OpenRound *open, GError **error)
{
    const gboolean is_shelved = put_round(schedule, open->round, error);

    g_queue_remove(&schedule->open, open);
    open_round_free(open);
    if (!is_shelved)
        return FALSE;

    const OpenRound *oldest = g_queue_peek_head(&schedule->open);
    if (!report_up_to(schedule, oldest ? oldest->round->place : schedule->opened, error))
        return FALSE;
    report_progress(schedule->report, ++schedule->finished);
    return TRUE;
}

static gboolean open_round(Schedule *schedule, GError **error)
{
    g_autoptr(Round) round = take_round(schedule, schedule->opened++, error);

    if (!round ||
        (round->seed < 0 && !seeds_get(schedule->seeds, round->place, &round->seed, error)))
        return FALSE;

    OpenRound *open = g_new0(OpenRound, 1);
    open->next_player = next_to_play(schedule, round, 0);
    open->needs_solver = schedule->terms->solve_params && !round_best_play(round);
    open->round = g_steal_pointer(&round);
    g_queue_push_tail(&schedule->open, open);
    return !is_whole(open) || finish_round(schedule, open, error);
}

static gboolean may_never_start(const Player *player)
{
    return player_may_be_dropped(player) && !player->has_started;
}

gboolean schedule_assign(Schedule *schedule, Assignment *assignment, GError **error)
{
    OpenRound *open = g_queue_peek_tail(&schedule->open);

    while (!open || open->next_player == open->round->n_outcomes) {
        if (schedule->opened == schedule->seeds->count || !open_round(schedule, error) ||
            !report_has_players(schedule->report))
            return FALSE;
        open = g_queue_peek_tail(&schedule->open);
    }
    *assignment = (Assignment){
        .place = open->round->place,
        .seed = open->round->seed,
        .player = open->next_player,
        .asks_solver = open->needs_solver,
    };
    /* The solver's figures are noted with the match, which may not be kept. */
    open->needs_solver &= may_never_start(&schedule->terms->players[open->next_player]);
    open->n_playing++;
    open->next_player = next_to_play(schedule, open->round, open->next_player + 1);
    return TRUE;
}

static int compare_place(gconstpointer open, gconstpointer place)
{
    return ((const OpenRound *)open)->round->place != *(const gint64 *)place;
}

/* The export comes first, so that a match in the journal never lacks its file. */
static gboolean keep(const Schedule *schedule, const Round *round, guint first, guint end,
                     GError **error)
{
    for (guint i = first; i < end; i++)
        if (!report_save(schedule->report, i, round->outcomes[i], error))
            return FALSE;
    return !schedule->journal || journal_note(schedule->journal, round, first, end, error);
}

/* The match of a bot that is about to be dropped is not kept, so the bot can be mended and run
 * again. Among several it is noted with a secret seed, which that bot may not play later. */
gboolean schedule_record(Schedule *schedule, const Assignment *assignment, json_t *outcome,
                         GError **error)
{
    OpenRound *open = g_queue_find_custom(&schedule->open, &assignment->place, compare_place)->data;
    const guint index = assignment->player;
    Player *player = &schedule->terms->players[index];
    gboolean is_well = TRUE;

    player->has_started |= !json_object_get(outcome, "start_failure");
    open->round->outcomes[index] = json_incref(outcome);
    open->n_playing--;
    if (may_never_start(player))
        json_object_del(outcome, "export");
    if (!schedule->terms->has_secret_seeds || player->is_alone)
        is_well = may_never_start(player) || keep(schedule, open->round, index, index + 1, error);
    else if (is_whole(open))
        is_well = keep(schedule, open->round, 0, open->round->n_outcomes, error);
    return is_well && (!is_whole(open) || finish_round(schedule, open, error));
}

gboolean schedule_report_rest(Schedule *schedule, GError **error)
{
    const gint64 n_players = schedule->terms->n_players;

    return report_up_to(schedule, (shelf_end(schedule->shelf) + n_players - 1) / n_players, error);
}
