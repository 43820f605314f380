#include "errand.h"

#include "maintenance.h"

#include "common/failure.h"

#include <stdio.h>

enum {
    REPORT_MICROSECONDS = 100000,
};

/* Takes over `value`. */
static void say(const char *key, json_t *value)
{
    g_autoptr(json_t) message = json_pack("{so}", key, value);
    g_autoptr(GString) line = g_string_new(NULL);

    jsontext_line(line, message);
    fputs(line->str, stdout);
    fflush(stdout);
}

/* Work that is soon over shows none. */
static void say_progress(const char *doing, double done)
{
    static gint64 next = 0;
    const gint64 now = g_get_monotonic_time();

    if (now < next)
        return;
    if (next > 0)
        say("progress", json_pack("{ss so}", "doing", doing, "done",
                                  done < 0 ? json_null() : json_real(MIN(done, 1))));
    next = now + REPORT_MICROSECONDS;
}

static json_t *work(const char *name, const char *path, const Places *places, GError **error)
{
    if (g_str_equal(name, "backup") && path)
        return maintenance_backup(places, path, say_progress, error);
    if (g_str_equal(name, "restore") && path)
        return maintenance_restore(places, path, say_progress, error);
    if (g_str_equal(name, "repair"))
        return maintenance_repair(places, say_progress, error);
    if (g_str_equal(name, "fold-log"))
        return maintenance_fold_log(places, error);
    failure_set(error, FAILURE_USAGE, "--errand is for gamectl; see `gamectl help backup`");
    return NULL;
}

int errand_run(const char *name, const char *path, const char *state_dir)
{
    g_auto(Places) places = {0};
    g_autoptr(GError) error = NULL;
    /* The socket is not used, but the usual one may have too long a path. */
    json_t *result =
        places_init(&places, state_dir, "/", &error) ? work(name, path, &places, &error) : NULL;

    if (result) {
        say("result", result);
        return EXIT_SUCCESS;
    }

    g_autofree char *message = failure_message(error);
    say("error", json_pack("{ss ss}", "name", failure_name(error), "message", message));
    return failure_exit_status(error);
}
