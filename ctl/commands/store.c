/* The commands that look after the store. gamed does the work, since gamectl has no SQLite. */
#include "commands.h"

#include "client/launch.h"
#include "common/lock.h"
#include "streams/messages.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Work that gamed does; daemon/store/maintenance.h has what it writes. */

static void die_with_parent(G_GNUC_UNUSED gpointer data)
{
    signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* The last message, or NULL. */
static json_t *follow_maintenance(int fd)
{
    g_auto(LineBuffer) said = {0};
    json_t *last = NULL;
    gsize length = 0;

    while (!said.ended) {
        line_buffer_fill(&said, fd);
        while (line_buffer_has_line(&said)) {
            const char *line = line_buffer_take(&said, &length);

            json_decref(last);
            last = json_loadb(line, length, 0, NULL);

            const json_t *progress = json_object_get(last, "progress");
            if (jsontext_get_string(progress, "doing"))
                progress_show_share(jsontext_get_string(progress, "doing"),
                                    json_object_get(progress, "done"));
            if (jsontext_get_string(last, "warning"))
                message_warn(NOTICE, "%s", jsontext_get_string(last, "warning"));
        }
    }
    close(fd);
    progress_clear();
    return last;
}

static json_t *run_maintenance(const Client *client, const char *name, const char *path,
                               GError **error)
{
    g_autofree char *gamed = launch_find_gamed();
    g_autofree char *file = path ? g_strconcat("--maintenance-file=", path, NULL) : NULL;
    const char *const argv[] = {
        gamed, "--state-dir", client->places->state_dir, "--maintenance", name, file, NULL};
    GPid pid = 0;
    int fd = -1;

    if (!g_spawn_async_with_pipes(NULL, (char **)argv, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, die_with_parent,
                                  NULL, &pid, NULL, &fd, NULL, error)) {
        failure_recast(error, FAILURE_OTHER, "cannot run gamed: ");
        return NULL;
    }

    g_autoptr(json_t) last = follow_maintenance(fd);
    while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    if (json_object_get(last, "result"))
        return json_incref(json_object_get(last, "result"));

    const json_t *failure = json_object_get(last, "error");
    if (jsontext_get_string(failure, "message"))
        failure_set(error, failure_from_name(jsontext_get_string(failure, "name")), "%s",
                    jsontext_get_string(failure, "message"));
    else
        failure_set(error, FAILURE_OTHER, "gamed ended before the %s was done", name);
    client_suggest_restart(client, error);
    return NULL;
}

static const char *file_word(const Invocation *invocation, GError **error)
{
    const char *path = invocation_word(invocation, 0);

    if (*path != '\0' && !g_str_equal(path, "-"))
        return path;
    failure_set(error, FAILURE_USAGE, "%s needs the name of a file, not '%s'",
                invocation->command->name, path);
    return NULL;
}

/* The work may stop the daemon, and on a named socket no later command would start another. */
static json_t *work_on_store(Client *client, const char *name, const char *path, GError **error)
{
    g_autoptr(GError) failure = NULL;
    const Places *places = client->places;
    pid_t daemon = 0;

    /* A named socket where nobody listens does not tell whose store is meant. */
    if (!client_locate(client, ITS_OWN_DAEMON, &daemon, error) ||
        (places->socket_was_named && !places->state_dir_was_named &&
         !client_connect(client, error)))
        return NULL;
    client_await_maintenance(client);
    client_disconnect(client);
    daemon = lock_holder(places, NULL);

    json_t *result = run_maintenance(client, name, path, error);
    if (daemon != 0 && lock_holder(client->places, NULL) != daemon) {
        Client starter = *client;

        starter.may_start = TRUE;
        if (!client_connect(&starter, &failure))
            message_warn(NOTICE, "%s", failure->message);
        client_disconnect(&starter);
    }
    return result;
}

json_t *fetch_backup(Context *context, GError **error)
{
    const char *path = file_word(context->invocation, error);

    return path ? work_on_store(context->client, "backup", path, error) : NULL;
}

json_t *fetch_restore(Context *context, GError **error)
{
    const char *path = file_word(context->invocation, error);

    return path ? work_on_store(context->client, "restore", path, error) : NULL;
}

json_t *fetch_repair(Context *context, GError **error)
{
    return work_on_store(context->client, "repair", NULL, error);
}

void store_checkpoint(const Client *client)
{
    const Places *places = client->places;
    g_autofree char *store = places_file(places, "store.db");
    g_autofree char *log = places_file(places, "store.db-wal");
    g_autofree char *adopted = places_file(places, "store.db-next");
    g_autoptr(GError) error = NULL;

    if ((places->socket_was_named && !places->state_dir_was_named) ||
        lock_holder(places, NULL) != 0 ||
        !(g_file_test(log, G_FILE_TEST_EXISTS) || g_file_test(adopted, G_FILE_TEST_EXISTS) ||
          g_file_test(store, G_FILE_TEST_IS_SYMLINK)))
        return;
    json_decref(run_maintenance(client, "checkpoint", NULL, &error));
    if (error)
        message_warn(NOTICE, "%s", error->message);
}

/* Printing */

static void append_count(GString *out, gint64 count)
{
    g_string_append_printf(out, "%" G_GINT64_FORMAT " %s", count, count == 1 ? "match" : "matches");
}

static void append_field_line(GString *out, const char *label, const json_t *value, const char *key)
{
    if (!jsontext_get_string(value, key))
        return;
    g_string_append(out, label);
    text_append_escaped(out, jsontext_get_string(value, key), "");
    g_string_append_c(out, '\n');
}

void print_restore(G_GNUC_UNUSED Context *context, const json_t *result, GString *out)
{
    g_string_append(out, "restored ");
    append_count(out, jsontext_get_integer(result, "matches"));
    g_string_append_c(out, '\n');
    append_field_line(out, "the store that this replaces is kept as ", result, "kept");
}

void print_repair(G_GNUC_UNUSED Context *context, const json_t *result, GString *out)
{
    const json_t *names = json_object_get(result, "lost_matches");

    if (!jsontext_get_string(result, "damage")) {
        g_string_append(out, "the store is sound, with ");
        append_count(out, jsontext_get_integer(result, "saved"));
        g_string_append(out, "; nothing was changed\n");
        return;
    }
    append_field_line(out, "the store was damaged: ", result, "damage");
    g_string_append(out, "saved ");
    append_count(out, jsontext_get_integer(result, "saved"));
    g_string_append_printf(out, ", and lost %" G_GINT64_FORMAT "%s\n",
                           jsontext_get_integer(result, "lost"),
                           json_is_true(json_object_get(result, "lost_is_exact"))
                               ? ""
                               : " that left a trace; there may have been more");
    for (gsize i = 0; i < json_array_size(names); i++)
        g_string_append_printf(out, "lost: %s\n", json_string_value(json_array_get(names, i)));
    append_field_line(out, "the damaged file is kept as ", result, "kept");
}
