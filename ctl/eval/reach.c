#include "reach.h"

#include "keeper.h"
#include "paths.h"
#include "saving.h"
#include "software.h"

#include "common/failure.h"
#include "keeper/contract.h"
#include "streams/messages.h"

/* A class's folder counts by an entry in it, since it may also have a venv that is on PATH. */
static GPtrArray *list_secrets(Context *context, const Terms *terms, GError **error)
{
    const Invocation *invocation = context->invocation;
    g_autoptr(json_t) status = client_call(context->client, "status", NULL, error);

    if (!status)
        return NULL;

    g_autoptr(GPtrArray) classes = invocation_values(invocation, OPT_BOTS);
    g_autoptr(GPtrArray) baselines = invocation_values(invocation, OPT_BASELINE);
    GPtrArray *secrets = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *store =
        g_build_filename(jsontext_get_string(status, "state_dir"), "store.db", NULL);
    g_autofree char *rooms = g_build_filename(g_get_tmp_dir(), KEEPER_FOLDER, NULL);
    g_autofree char *earlier =
        terms->save_dir ? g_build_filename(terms->save_dir, SET_ASIDE, NULL) : NULL;
    const char *const files[] = {store, rooms, earlier, invocation->values[OPT_RESUME],
                                 invocation_word(invocation, 1)};

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i])
            g_ptr_array_add(secrets, path_resolve(files[i]));
    for (guint i = 0; i < baselines->len; i++)
        g_ptr_array_add(secrets, path_resolve(baselines->pdata[i]));
    for (guint i = 0; i < classes->len; i++) {
        g_autofree char *inside = g_build_filename(classes->pdata[i], "*", NULL);

        g_ptr_array_add(secrets, path_resolve(inside));
    }
    return secrets;
}

/* Adds the hand-ins and their results to the secrets. */
static gboolean check_hand_ins(const Terms *terms, GPtrArray *secrets, GError **error)
{
    const guint n_shared = secrets->len;

    for (const Player *player = terms->players; player < terms->players + terms->n_players;
         player++) {
        char *results = player->save_dir ? path_resolve(player->save_dir) : NULL;

        if (results)
            g_ptr_array_add(secrets, results);
        if (!player->source)
            continue;

        char *source = path_resolve(player->source);
        const char *held = results && path_holds(source, results) ? results : NULL;
        g_ptr_array_add(secrets, source);
        for (guint i = 0; !held && i < n_shared; i++)
            held = path_holds(source, secrets->pdata[i]) ? secrets->pdata[i] : NULL;
        if (held)
            return fail(error, FAILURE_USAGE, "the hand-in %s would hold %s; keep them apart",
                        player->source, held);
    }
    return TRUE;
}

static gboolean check_readable(const char *readable, const GPtrArray *secrets, GError **error)
{
    for (guint i = 0; i < secrets->len; i++) {
        const char *secret = secrets->pdata[i];

        if (path_holds(readable, secret) || path_holds(secret, readable))
            return fail(error, FAILURE_USAGE,
                        "hand-ins may read %s, so %s would be in their reach; keep them apart",
                        readable, secret);
    }
    return TRUE;
}

/* The keeper's arguments from MIB on. */
static GStrv describe_room(const Terms *terms, const GPtrArray *secrets, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *search_path = software_find(words, error);

    if (!search_path)
        return NULL;
    for (guint i = 0; i < terms->bot_allows->len; i++) {
        const char *path = terms->bot_allows->pdata[i];

        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            failure_set(error, FAILURE_FILE, "--bot-allow is '%s', which does not exist", path);
            return NULL;
        }
        g_ptr_array_add(words, path_resolve(path));
    }
    for (guint i = 0; i < words->len; i++)
        if (!check_readable(words->pdata[i], secrets, error))
            return NULL;
    g_ptr_array_insert(words, 0, g_strdup_printf("%u", terms->bot_memory));
    g_ptr_array_insert(words, 1, g_strdup_printf("%u", terms->jobs));
    g_ptr_array_insert(words, 2, g_steal_pointer(&search_path));
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_steal(words, NULL);
}

gboolean reach_prepare(Context *context, Terms *terms, GError **error)
{
    g_autoptr(GPtrArray) secrets = list_secrets(context, terms, error);

    if (!secrets || !check_hand_ins(terms, secrets, error))
        return FALSE;
    if (terms->bot_wrapper) {
        message_warn(NOTICE, "with --bot-wrapper, eval itself confines nothing");
        return TRUE;
    }
    terms->room = describe_room(terms, secrets, error);
    if (!terms->room)
        return FALSE;
    if (keeper_try(terms->room, error))
        return TRUE;
    failure_recast(error, FAILURE_OTHER, "cannot give the hand-ins a room: ");
    failure_append(error, "; `--bot-wrapper env` runs them without one, with all your rights");
    return FALSE;
}
