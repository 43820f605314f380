#include "loading.h"

#include "local.h"
#include "worker.h"

#include "common/failure.h"
#include "game/descriptor.h"
#include "game/image.h"

#include <unistd.h>

struct Loading {
    Game *game;
    Job *job;      /* for the description; NULL if it could not even be asked for, */
    GError *error; /* for this reason */
};

/* valgrind finds a library's symbols by its name, so this copy has one until it has been loaded. */
static Game *load_here(Engines *engines, const char *path, GError **error)
{
    g_autofree char *name = NULL;
    const int image = g_file_open_tmp("gamed-XXXXXX.so", &name, error);
    Game *game = image >= 0 ? game_new(engines, path, image) : NULL;

    if (game && image_fill(image, path, error))
        game->engine = local_engine_new(game, error);
    if (game)
        unlink(name);
    return game;
}

static Game *load_in_worker(Engines *engines, const char *path, GError **error)
{
    const int image = image_new(error);
    Game *game = image >= 0 ? game_new(engines, path, image) : NULL;

    if (game)
        game->engine = remote_engine_new(game, 0);
    return game;
}

Loading *loading_start(Engines *engines, const char *path, Task *task)
{
    Loading *loading = g_new0(Loading, 1);
    Game *game = (engines->program ? load_in_worker : load_here)(engines, path, &loading->error);

    loading->game = game;
    if (!loading->error)
        loading->job =
            job_start(&(JobRequest){.game = game, .order.kind = ORDER_DESCRIBE, .task = task});
    return loading;
}

void loading_free(Loading *loading)
{
    g_clear_pointer(&loading->job, job_free);
    g_clear_pointer(&loading->game, game_unref);
    g_clear_error(&loading->error);
    g_free(loading);
}

gboolean loading_is_done(const Loading *loading)
{
    return !loading->job || job_answer(loading->job);
}

static json_t *read_description(const Loading *loading, GError **error)
{
    const GError *failure = loading->job ? job_answer(loading->job)->error : loading->error;

    if (failure) {
        g_propagate_error(error, g_error_copy(failure));
        return NULL;
    }

    const GString *text = job_answer(loading->job)->text;
    g_autoptr(json_t) rules = jsontext_parse(text->str, text->len, NULL, NULL);
    if (!descriptor_is_name(jsontext_get_string(rules, "game"))) {
        failure_set(error, FAILURE_PLUGIN_FAULT, "its description makes no sense");
        return NULL;
    }
    return g_steal_pointer(&rules);
}

gboolean loading_is_same_as(const Loading *loading, const Game *game)
{
    g_autoptr(json_t) rules = read_description(loading, NULL);
    const char *checksum = jsontext_get_string(rules, "checksum");

    return checksum && g_strcmp0(checksum, game->checksum) == 0;
}

Game *loading_finish(Loading *loading, gboolean is_isolated, GError **error)
{
    json_t *rules = read_description(loading, error);
    Game *game = loading->game;

    if (!rules)
        return NULL;
    g_clear_pointer(&loading->job, job_free);
    game->rules = rules;
    game->name = jsontext_get_string(rules, "game");
    game->checksum = g_strdup(jsontext_get_string(rules, "checksum"));
    json_object_del(rules, "checksum");
    if (!game->engines->program)
        return game_ref(game);

    if (image_is_empty(game->image))
        g_warning("no room for a private copy of %s: restart gamed to change that file",
                  game->path);
    game->is_isolated = is_isolated;
    game->engine->class->free(game->engine);
    game->engine = is_isolated ? remote_engine_new(game, 0) : local_engine_new(game, error);
    return game->engine ? game_ref(game) : NULL;
}

Game *loading_run(Engines *engines, const char *path, gboolean is_isolated, GError **error)
{
    g_autoptr(Loading) loading = loading_start(engines, path, NULL);

    while (!loading_is_done(loading))
        g_main_context_iteration(NULL, TRUE);
    return loading_finish(loading, is_isolated, error);
}
