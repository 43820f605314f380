#include "backup.h"

#include "common/failure.h"
#include "common/jsontext.h"
#include "common/linebuffer.h"

#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

enum {
    PAGES_BETWEEN_CLOCKS = 128,
    REPORT_MILLISECONDS = 100,
};

struct Backup {
    const Database *store;
    Database *copy;
    sqlite3_backup *work;
};

/* The target must be an empty file, so that no request can overwrite the user's data. */
Backup *backup_new(Database *store, const char *uri, GError **error)
{
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);

    if (!path || files_size(path) != 0 || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        failure_set(error, FAILURE_FILE, "the daemon finds no empty file at %s", uri);
        return NULL;
    }

    g_autoptr(Database) copy = database_open(path, OPEN_COPY);
    database_run(copy, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    if (!database_check(copy, error))
        return NULL;

    /* The cache is dropped, so that the copy shows any damage on the disk. */
    sqlite3_db_release_memory(store->sqlite);

    Backup *backup = g_new(Backup, 1);
    backup->store = store;
    backup->work = sqlite3_backup_init(copy->sqlite, "main", store->sqlite, "main");
    backup->copy = g_steal_pointer(&copy);
    return backup;
}

void backup_free(Backup *backup)
{
    sqlite3_backup_finish(backup->work);
    database_close(backup->copy);
    g_free(backup);
}

/* SQLite applies what the same connection commits between steps to the copy too. */
Step backup_step(Backup *backup, gint64 deadline, GError **error)
{
    int result = SQLITE_NOMEM;

    while (backup->work &&
           (result = sqlite3_backup_step(backup->work, PAGES_BETWEEN_CLOCKS)) == SQLITE_OK)
        if (g_get_monotonic_time() >= deadline)
            return STEP_MORE;
    if (result == SQLITE_DONE)
        return STEP_DONE;
    failure_set(error, FAILURE_STORAGE, "cannot copy %s to %s: %s", backup->store->path,
                backup->copy->path, sqlite3_errstr(result));
    return STEP_FAILED;
}

/* A URI is plain text whatever the path, and needs no escaping. */
static char *write_request(const char *copy)
{
    g_autofree char *uri = copy ? g_filename_to_uri(copy, NULL, NULL) : NULL;

    if (!copy)
        return g_strdup("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"check\"}\n");
    return g_strdup_printf(
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"backup\",\"params\":{\"uri\":\"%s\"}}\n", uri);
}

Step backup_ask_daemon(const char *socket_path, const char *copy, void (*on_wait)(void),
                       char **damage, GError **error)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_auto(Fd) fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    g_autofree char *request = write_request(copy);
    g_auto(LineBuffer) said = {0};
    gsize length = 0;

    g_strlcpy(address.sun_path, socket_path, sizeof address.sun_path);
    if (connect(fd, (const struct sockaddr *)&address, sizeof address) != 0)
        return STEP_MORE;
    send(fd, request, strlen(request), MSG_NOSIGNAL);
    while (!said.ended && !line_buffer_has_line(&said)) {
        on_wait();
        if (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, REPORT_MILLISECONDS) > 0)
            line_buffer_fill(&said, fd);
    }

    const char *line = line_buffer_take(&said, &length);
    g_autoptr(json_t) reply = line ? json_loadb(line, length, 0, NULL) : NULL;
    const json_t *refusal = json_object_get(reply, "error");
    *damage = g_strdup(jsontext_get_string(json_object_get(reply, "result"), "damage"));
    if (!refusal)
        return reply ? STEP_DONE : STEP_MORE;

    failure_set(error,
                failure_from_name(jsontext_get_string(json_object_get(refusal, "data"), "name")),
                "%s", jsontext_get_string(refusal, "message"));
    return STEP_FAILED;
}
