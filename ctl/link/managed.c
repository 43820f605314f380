#include "managed.h"

#include "channel.h"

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

static gboolean comes_from_variable(const Places *places)
{
    const char *base = g_getenv("XDG_STATE_HOME");
    g_autofree char *dir = base ? g_build_filename(base, "gamed", NULL) : NULL;

    return g_strcmp0(dir, places->state_dir) == 0;
}

static void warn_of_difference(const Places *places, const char *actual)
{
    g_autofree char *conffile = places_conffile();

    if (comes_from_variable(places))
        message_warn(NOTICE,
                     "XDG_STATE_HOME has no effect: the daemon that systemd manages keeps "
                     "its matches in %s; for %s, set state-dir in %s and run `gamectl "
                     "stop`",
                     actual, places->state_dir, conffile);
    else
        message_warn(NOTICE,
                     "state-dir in %s has no effect: the daemon that systemd manages keeps "
                     "its matches in %s; `gamectl stop` makes it read its settings again",
                     conffile, actual);
}

static void adopt(Places *places, const char *state_dir, const char *socket)
{
    g_autofree char *wanted = places->state_dir;
    g_auto(Places) home = {0};

    /* Those who asked for no directory are not told that they got another. */
    places_init_home(&home, NULL);
    if (!places_same(wanted, state_dir) && !g_str_equal(wanted, home.state_dir))
        warn_of_difference(places, state_dir);
    places->state_dir = g_strdup(state_dir);
    places->socket_is_managed = TRUE;
    places_set_socket(places, socket, NULL);
}

static gboolean adopt_holder(Places *places, const Places *locked)
{
    g_autofree char *socket = NULL;

    if (!lock_is_held_by(locked, HOLDER_MANAGED) || lock_holder(locked, &socket) == 0 || !*socket)
        return FALSE;
    adopt(places, locked->state_dir, socket);
    return TRUE;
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

gboolean managed_locate(Places *places, double seconds, GError **error)
{
    g_auto(Places) home = {0};
    g_autoptr(Channel) channel = NULL;
    g_autoptr(json_t) status = NULL;
    g_autoptr(GError) failure = NULL;

    if (is_settled(places) || !places_init_home(&home, NULL))
        return TRUE;

    /* The locks come first, since they tell even of a daemon that does not answer. */
    if (adopt_holder(places, places) || adopt_holder(places, &home))
        return TRUE;
    /* A home that may not be entered, as after `su`, has no manager for this user. */
    if (access(home.socket, W_OK) != 0 || has_plain_daemon(&home, places))
        return TRUE;
    greet(&home, seconds, &channel, &status, &failure);

    const char *state_dir = jsontext_get_string(status, "state_dir");
    if (state_dir && json_is_true(json_object_get(status, "managed")))
        adopt(places, state_dir, home.socket);

    /* Whoever is at our own socket, `stop` and `restore` must work even if it does not. */
    if (!failure || places_same(home.socket, places->socket))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

/* As launch_start() does it, and no service. */
static gboolean was_started_on_demand(pid_t pid)
{
    static const char word[] = "\0--background";
    g_autofree char *path = places_in_proc(pid, "cmdline");
    g_autofree char *words = NULL;
    gsize length = 0;

    return g_file_get_contents(path, &words, &length, NULL) &&
           memmem(words, length, word, sizeof word) != NULL;
}

void managed_warn_of_second_store(const Places *places)
{
    g_auto(Places) home = {0};

    if (is_settled(places) || !comes_from_variable(places) || !places_init_home(&home, NULL) ||
        places_same(home.state_dir, places->state_dir))
        return;

    const pid_t holder = lock_holder(&home, NULL);
    if (holder != 0 && !was_started_on_demand(holder))
        message_warn(NOTICE,
                     "XDG_STATE_HOME gives a second store, in %s; another daemon (pid %d) "
                     "keeps its matches in %s",
                     places->state_dir, (int)holder, home.state_dir);
}
