#include "blame.h"

#include "common/failure.h"

static char *describe_loading(const Death *death, const char *cause)
{
    if (death->kind == DEATH_HANG)
        return g_strdup("it hangs when it is loaded");
    if (death->kind == DEATH_EXIT)
        return g_strdup("it ends the process when it is loaded");
    if (death->kind == DEATH_CRASH)
        return g_strdup_printf("it crashes when it is loaded (%s)", g_strsignal(death->number));
    return g_strdup_printf("it %s when it was loaded", cause);
}

static const char *remedy_for(const Death *death)
{
    if (death->kind == DEATH_HANG)
        return "; GAMED_PLUGIN_TIMEOUT allows more time";
    return death->kind == DEATH_MEMORY ? "; GAMED_PLUGIN_MEMORY allows more" : "";
}

/* What follows "the plugin of GAME is faulty: ". */
static char *describe(const Death *death, const char *cause)
{
    if (death->callback == IN_LOAD)
        return describe_loading(death, cause);
    if (death->callback == IN_NONE)
        return g_strdup_printf("its worker %s%s", cause, remedy_for(death));
    return g_strdup_printf("in %s(), it %s%s", callback_name(death->callback), cause,
                           remedy_for(death));
}

static void name_game(const Game *game, GError **error)
{
    if (game->rules)
        failure_recast(error, FAILURE_PLUGIN_FAULT, "the plugin of %s is faulty: ", game->name);
}

void blame_job(Job *job, const Death *death)
{
    const Game *game = job->request.game;
    Answer *answer = &job->answer;

    answer->death = death_describe(death, game->engines->settings);
    answer->callback = death->callback;
    answer->turn = death->turn;

    g_autofree char *fault = describe(death, answer->death);
    failure_set(&answer->error, FAILURE_PLUGIN_FAULT, "%s", fault);
    name_game(game, &answer->error);
    job_finish(job);
}

void blame_game(Game *game, const Death *death)
{
    g_autofree char *cause = death_describe(death, game->engines->settings);

    g_free(game->stray_death);
    game->stray_death = describe(death, cause);
    g_warning("a worker of %s has ended, and no request has failed for it: %s", game_name(game),
              game->stray_death);
}

void blame_for_loading(Job *job)
{
    if (job->answer.error && job->answer.callback == IN_LOAD)
        name_game(job->request.game, &job->answer.error);
}
