#include "bot.h"

#include "cause.h"

#include "client/channel.h"
#include "common/protocol.h"
#include "keeper/contract.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    LONGEST_ANSWER = 64 * 1024,
    LONGEST_QUOTE = 80,
};

#define MOST_UNSENT MIB
#define FAREWELL_SECONDS 0.5

gboolean bot_is_running(const Bot *bot)
{
    return bot->keeper.pid != 0;
}

static char *const *room_of(const Bot *bot)
{
    return bot->player->kind == PLAYER_HAND_IN ? bot->setup->room : NULL;
}

gboolean bot_start(Bot *bot, GError **error)
{
    *bot = (Bot){.setup = bot->setup, .player = bot->player, .warning = bot->warning};
    if (!keeper_start(&bot->keeper, bot->player->launch, room_of(bot), error)) {
        g_prefix_error(error, "cannot start a process for %s: ", bot->player->name);
        return FALSE;
    }
    bot->unsent = g_string_new(NULL);
    return relay_open(&bot->relay, bot->setup, bot->player, bot->keeper.errors, error);
}

/* A bot that does not read, or has answered and left, is judged by its answers alone. */
static void send_some(Bot *bot)
{
    if (bot->unsent->len == 0)
        return;

    const gssize written = write(bot->keeper.input, bot->unsent->str, bot->unsent->len);
    if (written > 0)
        bot->sent += written;
    if (written >= 0 || errno == EPIPE)
        g_string_erase(bot->unsent, 0, written);
}

void bot_tell(Bot *bot, const GString *view)
{
    if (bot->unsent->len < MOST_UNSENT)
        g_string_append_c(g_string_append_len(bot->unsent, view->str, (gssize)view->len), '\n');
    send_some(bot);
}

/* Waits for any of the three streams to move, and serves it. Returns whether the process lives. */
static gboolean exchange(Bot *bot, gint64 deadline)
{
    struct pollfd fds[] = {
        {.fd = bot->unsent->len > 0 ? bot->keeper.input : -1, .events = POLLOUT},
        {.fd = bot->answers.ended ? -1 : bot->keeper.output, .events = POLLIN},
        {.fd = bot->relay.fd, .events = POLLIN},
        {.fd = bot->keeper.lifeline, .events = POLLIN},
    };

    poll(fds, G_N_ELEMENTS(fds), milliseconds_until(deadline));
    if (fds[0].revents)
        send_some(bot);
    if (fds[1].revents)
        line_buffer_fill(&bot->answers, bot->keeper.output);
    if (fds[2].revents)
        relay_read(&bot->relay);
    return !fds[3].revents || fds[1].revents;
}

static gint64 bytes_read_by(const Bot *bot)
{
    int unread = 0;

    ioctl(bot->keeper.input, FIONREAD, &unread);
    return bot->sent - unread;
}

/* Notes the first line that no view had asked for. */
static void suspect(Bot *bot, const char *line)
{
    if (bot->is_out_of_step)
        return;

    g_autofree char *start = g_strndup(line, LONGEST_QUOTE);
    bot->is_out_of_step = TRUE;
    bot->suspicion = g_strdup_printf(
        "'%s' wrote a line too many by seed %" G_GINT64_FORMAT
        ": '%s%s'; every line is a move, so any later ones are shifted",
        bot->player->name, bot->seed, start, strlen(line) > LONGEST_QUOTE ? "..." : "");
}

/* `yes` and `cat FILE` are always ahead, and since they read no view, nothing is shifted. */
static void confirm_suspicion(Bot *bot)
{
    if (bot->suspicion && !bot->warning && bytes_read_by(bot) > 0)
        bot->warning = g_steal_pointer(&bot->suspicion);
}

static gboolean has_line_ready(Bot *bot)
{
    if (!line_buffer_has_line(&bot->answers) && !bot->answers.ended)
        line_buffer_fill(&bot->answers, bot->keeper.output);
    return line_buffer_has_line(&bot->answers);
}

static Forfeit await_answer(Bot *bot, gint64 deadline, const char **answer)
{
    gboolean is_alive = TRUE;
    gboolean has_time = TRUE;
    gsize length = 0;

    while (!line_buffer_has_line(&bot->answers)) {
        if (line_buffer_size(&bot->answers) > LONGEST_ANSWER)
            bot->answers.ended = TRUE; /* which makes a line of it */
        else if (bot->answers.ended || !is_alive)
            return FORFEIT_BOT_EXITED;
        else if (!has_time)
            return FORFEIT_TIMEOUT;
        else
            is_alive = exchange(bot, deadline);
        has_time = milliseconds_until(deadline) > 0;
    }
    *answer = line_buffer_take(&bot->answers, &length);
    return strlen(*answer) == length && length <= LONGEST_ANSWER ? FORFEIT_NONE
                                                                 : FORFEIT_ILLEGAL_MOVE;
}

static double seconds_to_answer(const Bot *bot)
{
    return bot->has_answered ? bot->setup->move_timeout : bot->setup->start_timeout;
}

Forfeit bot_ask(Bot *bot, gint64 seed, const GString *view, const char **answer)
{
    const gint64 view_begins = bot->sent + (gint64)bot->unsent->len;
    const gboolean was_ready = bot->has_answered && has_line_ready(bot);

    if (!bot->has_answered)
        bot->seed = seed;
    bot_tell(bot, view);
    if (was_ready)
        relay_read(&bot->relay); /* since nothing will be waited for */

    const Forfeit forfeit = await_answer(bot, deadline_after(seconds_to_answer(bot)), answer);
    bot->owes_answer = forfeit != FORFEIT_NONE;
    if (forfeit != FORFEIT_NONE)
        return forfeit;

    /* A line that came before its view was read belongs to the view before. */
    if (!bot->is_out_of_step && (was_ready || bytes_read_by(bot) <= view_begins))
        suspect(bot, *answer);
    confirm_suspicion(bot);
    bot->has_answered = TRUE;
    bot->seed = seed;
    return FORFEIT_NONE;
}

/* A refused move may be a wrapper's complaint, which its exit status then shows. */
static double seconds_to_exit(const Bot *bot, Forfeit reason)
{
    const Setup *setup = bot->setup;
    const gboolean may_be_wrapper = setup->bot_wrapper && bytes_read_by(bot) == 0;

    if (reason == FORFEIT_TIMEOUT)
        return 0;
    if (setup->sends_end && reason != FORFEIT_BOT_EXITED)
        return MAX(setup->start_timeout, setup->move_timeout);
    return reason == FORFEIT_NONE || reason == FORFEIT_BOT_EXITED || may_be_wrapper
               ? FAREWELL_SECONDS
               : 0;
}

/* Empties the buffer, whose first line is one too many unless an answer was still due. After a
 * refused line it is likely the real answer, which a greeting or a remark came before. */
static void discard_output(Bot *bot, const char *refused)
{
    gsize length = 0;
    const char *line = line_buffer_take(&bot->answers, &length);

    if (line && !bot->owes_answer)
        suspect(bot, refused ? refused : line);
    if (line || line_buffer_size(&bot->answers) > LONGEST_ANSWER)
        line_buffer_clear(&bot->answers);
}

/* Returns whether it did exit. */
static gboolean await_exit(Bot *bot, gint64 deadline, const char *refused)
{
    gboolean is_alive = TRUE;

    while (is_alive && bot->unsent->len > 0 && bytes_read_by(bot) > 0 &&
           milliseconds_until(deadline) > 0) {
        is_alive = exchange(bot, deadline);
        discard_output(bot, refused);
    }

    /* Only the writer's end can tell whether the pipe was read, and it is about to go. */
    const gboolean reads = bytes_read_by(bot) > 0;
    gsize discarded = 0;
    close(bot->keeper.input);
    g_string_truncate(bot->unsent, 0);
    do {
        is_alive = exchange(bot, deadline);
        discarded += line_buffer_size(&bot->answers);
        discard_output(bot, refused);
    } while (is_alive && milliseconds_until(deadline) > 0 && (reads || discarded < LONGEST_ANSWER));
    if (reads && !bot->warning)
        bot->warning = g_steal_pointer(&bot->suspicion);
    return !is_alive;
}

/* Adds what its room and its folder have to do with the forfeit. */
static void add_circumstances(const Bot *bot, const Symptoms *symptoms, json_t *outcome)
{
    g_autoptr(GString) cause = g_string_new(jsontext_get_string(outcome, "cause"));
    g_autofree char *bound = room_of(bot) ? cause_in_room(symptoms, bot->setup->bot_memory) : NULL;

    if (bound)
        g_string_append_printf(cause, "; %s", bound);
    if (bot->player->guess)
        g_string_append_printf(cause, "; %s was taken for its program", bot->player->guess);
    outcome_set_text(outcome, "cause", cause->str);
}

static void explain(const Bot *bot, Forfeit reason, const Symptoms *symptoms, json_t *outcome)
{
    const gboolean is_silent = reason == FORFEIT_TIMEOUT || reason == FORFEIT_BOT_EXITED;
    const gboolean has_failed = symptoms->has_exited && symptoms->status != 0;

    if (bot->keeper.shortage == KEEPER_STARVED ||
        (bot->keeper.shortage == KEEPER_CRAMPED && bot->relay.has_complained))
        json_object_set_new(outcome, "starved", json_true());
    if (!symptoms->has_read_any && (is_silent ? !symptoms->has_answered : has_failed))
        json_object_set_new(outcome, "unread", json_true());
    if (!is_silent)
        return;
    if (!symptoms->has_answered)
        json_object_set_new(outcome, "unanswered", json_true());

    g_autofree char *start_failure = NULL;
    g_autofree char *cause = reason == FORFEIT_TIMEOUT
                                 ? cause_of_timeout(symptoms, seconds_to_answer(bot))
                                 : cause_of_exit(symptoms, &start_failure);
    outcome_set_text(outcome, "cause", cause);
    outcome_set_text(outcome, "start_failure", start_failure);
}

void bot_dismiss(Bot *bot, Forfeit reason, json_t *outcome)
{
    if (!bot_is_running(bot))
        return;

    Symptoms symptoms = {
        .has_answered = bot->has_answered,
        .has_read = bytes_read_by(bot) == bot->sent,
        .has_read_any = bytes_read_by(bot) > 0,
        .has_begun_line = line_buffer_size(&bot->answers) > 0,
        .path = bot->player->path,
    };
    symptoms.has_exited = await_exit(bot, deadline_after(seconds_to_exit(bot, reason)),
                                     jsontext_get_string(outcome, "refused"));
    symptoms.status = keeper_stop(&bot->keeper);
    symptoms.peak_memory = bot->keeper.peak_memory;

    /* A shell that was killed with the run may have been about to fail as another did. */
    const gboolean never_ran = reason == FORFEIT_BOT_EXITED && cause_is_start_failure(&symptoms);
    g_autofree char *last_words = relay_close(&bot->relay, !never_ran && !keeper_all_have_ended());

    symptoms.last_words = last_words;
    if (outcome) {
        explain(bot, reason, &symptoms, outcome);
        add_circumstances(bot, &symptoms, outcome);
    }
    close(bot->keeper.output);
    line_buffer_clear(&bot->answers);
    g_string_free(g_steal_pointer(&bot->unsent), TRUE);
    g_clear_pointer(&bot->suspicion, g_free);
}

void bot_stop(Bot *bot)
{
    bot_dismiss(bot, FORFEIT_NONE, NULL);
    bot->relay.has_complained = FALSE; /* Its last words belong to no match. */
}
