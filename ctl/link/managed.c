#include "managed.h"

#include "channel.h"

#include "common/failure.h"
#include "common/lock.h"
#include "streams/messages.h"

#include <string.h>
#include <unistd.h>

static gboolean is_settled(const Places *places)
{
    return places->state_dir_was_named || places->socket_was_named || places->socket_is_managed;
}

gboolean managed_may_be_elsewhere(const Places *places)
{
    g_auto(Places) home = {0};

    return !is_settled(places) && places_init_home(&home, NULL) &&
           !g_str_equal(home.socket, places->socket);
}

/* Those who asked for no directory are content with any. */
static gboolean check_state_dir(const Places *places, const char *actual, Purpose purpose,
                                GError **error)
{
    g_autofree char *conffile = places_conffile();
    g_auto(Places) home = {0};

    places_init_home(&home, NULL);
    if (places_same(places->state_dir, actual) || g_str_equal(places->state_dir, home.state_dir) ||
        (purpose == TO_STOP && places->state_dir_is_from_file))
        return TRUE;
    failure_set(error, FAILURE_USAGE,
                "the daemon that systemd manages keeps its matches in %s, not %s, which ", actual,
                places->state_dir);
    if (!places->state_dir_is_from_file)
        failure_append(error,
                       "XDG_STATE_HOME gives; unset that, or name a state directory with "
                       "GAMED_STATE_DIR or in %s",
                       conffile);
    else
        failure_append(error,
                       "state-dir in %s gives; `gamectl stop` makes it read its settings again",
                       conffile);
    return FALSE;
}

static gboolean adopt(Places *places, const char *state_dir, const char *socket, Purpose purpose,
                      GError **error)
{
    if (!check_state_dir(places, state_dir, purpose, error))
        return FALSE;

    char *adopted = g_strdup(state_dir);
    g_free(places->state_dir);
    places->state_dir = adopted;
    places->socket_is_managed = TRUE;
    return places_set_socket(places, socket, error);
}

/* The socket of the managed daemon that has the lock, or NULL. */
static char *find_managed_holder(const Places *locked)
{
    g_autofree char *socket = NULL;

    return lock_is_held_by(locked, HOLDER_MANAGED) && lock_holder(locked, &socket) > 0 && *socket
               ? g_steal_pointer(&socket)
               : NULL;
}

/* Whether the home's daemon is one that was started by hand. It may be paused, and must then hold
 * up neither `stop` nor the users of another directory. */
static gboolean has_plain_daemon(const Places *home, const Places *places)
{
    const pid_t holder = lock_holder(home, NULL);
    int cause = 0;

    if (holder == 0 || !lock_is_held_by(home, HOLDER_DAEMON))
        return FALSE;
    if (places_same(home->state_dir, places->state_dir))
        return TRUE;

    /* A socket that was just enabled has replaced that daemon's. */
    g_autoptr(Channel) channel = channel_open(home, 0, &cause);
    return !channel || channel_listener(channel) == holder;
}

gboolean managed_locate(Places *places, Purpose purpose, double seconds, GError **error)
{
    g_auto(Places) home = {0};
    g_autoptr(Channel) channel = NULL;
    g_autoptr(json_t) status = NULL;
    g_autoptr(GError) failure = NULL;

    if (is_settled(places) || !places_init_home(&home, NULL))
        return TRUE;

    /* The locks come first, since they tell even of a daemon that does not answer. */
    const Places *const candidates[] = {places, &home};
    for (gsize i = 0; i < G_N_ELEMENTS(candidates); i++) {
        g_autofree char *socket = find_managed_holder(candidates[i]);

        if (socket)
            return adopt(places, candidates[i]->state_dir, socket, purpose, error);
    }
    /* A home that may not be entered, as after `su`, has no manager for this user. */
    if (access(home.socket, W_OK) != 0 || has_plain_daemon(&home, places))
        return TRUE;
    greet(&home, seconds, &channel, &status, &failure);

    const char *state_dir = jsontext_get_string(status, "state_dir");
    if (state_dir && json_is_true(json_object_get(status, "managed")))
        return adopt(places, state_dir, home.socket, purpose, error);

    /* Whoever is at our own socket, `stop` and `restore` must work even if it does not. */
    if (!failure || places_same(home.socket, places->socket))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

/* As launch_start() does it, and no service. */
static gboolean was_started_on_demand(pid_t pid)
{
    static const char word[] = "\0--on-demand";
    g_autofree char *path = places_in_proc(pid, "cmdline");
    g_autofree char *words = NULL;
    gsize length = 0;

    return g_file_get_contents(path, &words, &length, NULL) &&
           memmem(words, length, word, sizeof word) != NULL;
}

void managed_warn_of_second_store(const Places *places)
{
    g_auto(Places) home = {0};

    if (is_settled(places) || places->state_dir_is_from_file || !places_init_home(&home, NULL) ||
        places_same(home.state_dir, places->state_dir))
        return;

    const pid_t holder = lock_holder(&home, NULL);
    if (holder != 0 && !was_started_on_demand(holder))
        message_warn(NOTICE,
                     "XDG_STATE_HOME gives a second store, in %s; another daemon (pid %d) "
                     "keeps its matches in %s",
                     places->state_dir, (int)holder, home.state_dir);
}
