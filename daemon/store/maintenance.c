#include "maintenance.h"

#include "backup.h"
#include "check.h"
#include "files.h"
#include "legacy.h"
#include "removal.h"
#include "salvage.h"
#include "storefile.h"

#include "common/failure.h"
#include "common/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    REPORT_MICROSECONDS = 100000,
    /* These bound the wait for a daemon that is starting or stopping. */
    RETRY_MICROSECONDS = 20000,
    MOST_TRIES = 1500,
    PATIENT_SECONDS = 30, /* then the user is told what is being waited for */
};

/* Talking to gamectl */

/* Takes over `value`. */
static void say(const char *key, json_t *value)
{
    g_autoptr(json_t) message = json_pack("{so}", key, value);
    g_autoptr(GString) line = g_string_new(NULL);

    jsontext_line(line, message);
    fputs(line->str, stdout);
    fflush(stdout);
}

/* Work that ends within the first interval reports no progress. */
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

static void say_waiting(void)
{
    say("warning", json_string("waiting for another backup, restore or repair to end"));
}

static void say_daemon_is_busy(void)
{
    static gint64 complaint_due = 0;
    const gint64 now = g_get_monotonic_time();

    say_progress("waiting for the daemon", -1);
    if (complaint_due == 0)
        complaint_due = now + PATIENT_SECONDS * G_TIME_SPAN_SECOND;
    if (now < complaint_due)
        return;
    say("warning", json_string("still waiting for the daemon; is it paused?"));
    complaint_due = G_MAXINT64;
}

static json_t *text_as_json(const char *text)
{
    return text ? json_from_word(text) : json_null();
}

/* Copying and checking */

/* What a store or its copy turned out to be. It is sound if it has no flaw. */
typedef struct {
    char *flaw;
    gboolean is_foreign; /* if not, the flaw is damage */
    gint64 matches;
} Finding;

static void finding_clear(Finding *finding)
{
    g_clear_pointer(&finding->flaw, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finding, finding_clear)

/* Opens and checks a file, and changes nothing in it. NULL if it cannot be read. */
static Database *inspect(const char *path, OpenMode mode, Finding *finding, GError **error)
{
    if (!legacy_set_aside_log(path, error))
        return NULL;

    g_autoptr(Database) database = check_open(path, mode);
    check_everything(database, say_progress);
    if (database->damage || database->is_foreign)
        finding->flaw = g_strdup(database->is_foreign ? database->failure : database->damage);
    else if (!database_check(database, error))
        return NULL;
    else
        finding->matches = database_number(database, "SELECT count(*) FROM matches", "");
    finding->is_foreign = database->is_foreign;
    return g_steal_pointer(&database);
}

/* A sound copy is made one file, as the next start would leave it, that `sqlite3` reads without
 * making a log. It fails only if the copy cannot be read or written. */
static gboolean examine(const char *copy, Finding *finding, GError **error)
{
    const gboolean had_log = files_has_log(copy);
    g_autoptr(Database) database = inspect(copy, OPEN_COPY, finding, error);

    if (!database || finding->flaw)
        return database != NULL;
    database_run(database, "PRAGMA journal_mode = OFF");

    const guint removals =
        database_check(database, error) ? removal_resume_all(database, error) : 0;
    if (*error || (!had_log && removals == 0))
        return *error == NULL;

    /* The copy has been written to since it was checked, so it is checked again. */
    database_close(database);
    database = inspect(copy, OPEN_COPY, finding, error);
    return database != NULL;
}

/* The caller has the lock. This copies the store, or with no `copy` checks the store itself. */
static gboolean work_on_files(const char *store, const char *copy, Finding *finding, GError **error)
{
    if (!storefile_settle(store, error))
        return FALSE;
    if (copy)
        return files_copy_with_log(store, copy, say_progress, error);

    g_autoptr(Database) database = inspect(store, OPEN_STORE, finding, error);
    if (database && database->damage)
        storefile_remember_damage(store, database->damage);
    return database != NULL;
}

/* The copy is held open meanwhile, so that a late failure of the daemon's writes is reported. */
static Step ask_daemon(const char *socket, const char *copy, Finding *finding, GError **error)
{
    if (copy && !files_make_empty(copy, error))
        return STEP_FAILED;

    g_auto(Fd) file = copy ? open(copy, O_WRONLY | O_CLOEXEC) : -1;
    const Step step = backup_ask_daemon(socket, copy, say_daemon_is_busy, &finding->flaw, error);
    return step == STEP_DONE && copy && !files_finish_writing(&file, copy, error) ? STEP_FAILED
                                                                                  : step;
}

/* Does work_on_files(), or has the daemon do the same if there is one. A state directory that
 * cannot be locked at all, such as a read-only one, has none. */
static gboolean work_on_store(const Places *places, const char *store, const char *copy,
                              Finding *finding, GError **error)
{
    for (guint tries = 0;; tries++) {
        g_autoptr(GError) refusal = NULL;
        g_autofree char *socket = NULL;
        const pid_t holder = lock_holder(places, &socket);

        if (holder > 0 && !lock_is_for_maintenance(places)) {
            /* On a full disk the daemon cannot record its socket, so the default one is tried. */
            g_autofree char *path = *socket ? g_strdup(socket) : places_file(places, "socket");
            const Step step = ask_daemon(path, copy, finding, error);

            if (step != STEP_MORE)
                return step == STEP_DONE;
            if (tries >= MOST_TRIES)
                return fail(error, FAILURE_NO_DAEMON, SOCKET_IS_GONE, (int)holder, path);
        } else if (lock_take_for_maintenance(places, LOCK_IF_FREE, &refusal) ||
                   refusal->code == FAILURE_FILE) {
            const gboolean is_done = work_on_files(store, copy, finding, error);

            lock_release(places);
            return is_done;
        } else if (refusal->code != FAILURE_OTHER || tries >= MOST_TRIES) {
            g_propagate_error(error, g_steal_pointer(&refusal));
            return FALSE;
        }
        g_usleep(RETRY_MICROSECONDS);
    }
}

static gboolean examine_store(const Places *places, const char *store, const Workdir *work,
                              Finding *finding, GError **error)
{
    return work_on_store(places, store, work->copy, finding, error) &&
           (finding->flaw || examine(work->copy, finding, error));
}

static gboolean check_store_exists(const char *store, GError **error)
{
    return !files_is_missing(store) ||
           (files_check_log(store, R_OK, error) &&
            fail(error, FAILURE_STORAGE, "there is no store at %s", store));
}

/* Backup */

static gboolean check_destination(const char *path, const char *store, GError **error)
{
    g_autofree char *directory = g_path_get_dirname(path);
    g_autofree char *store_directory = g_path_get_dirname(store);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *store_name = g_path_get_basename(store);
    g_autofree char *side_prefix = g_strconcat(store_name, "-", NULL);
    g_autofree char *lock = g_build_filename(directory, "lock", NULL);
    const char *obstacle = NULL;

    /* Links have been followed, so this one leads nowhere, as to a disk that is not mounted. */
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        obstacle = "a broken link";
    else if (g_file_test(path, G_FILE_TEST_IS_DIR))
        obstacle = "a directory";
    else if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        obstacle = "not a plain file";
    else if (places_same(directory, store_directory) &&
             (g_str_equal(name, store_name) || g_str_has_prefix(name, side_prefix) ||
              g_str_equal(name, "lock") || g_str_equal(name, RESERVE_NAME)))
        obstacle = "one of the daemon's own files";
    else if (g_str_equal(name, "store.db") && !files_is_missing(lock))
        obstacle = "the store of a state directory";
    else if (files_size(path) > 0 && !(files_has_bytes(path, 0, "SQLite format 3") &&
                                       files_has_bytes(path, HEADER_AT_APPLICATION, "gamd")))
        obstacle = "not a backup; choose another name, or remove that file";
    if (obstacle)
        return fail(error, FAILURE_FILE, "cannot write %s: it is %s", path, obstacle);
    return files_check_unused(path, F_RDLCK, error);
}

/* A copy may have been spoilt on its way, so only the store itself can show that it is damaged. */
static void explain_flaw(const Places *places, const char *store, const char *path,
                         const char *flaw, GError **error)
{
    g_auto(Finding) found = {0};

    if (!work_on_store(places, store, NULL, &found, error))
        return;
    if (!found.flaw)
        failure_set(error, FAILURE_STORAGE,
                    "cannot write %s: the store is sound, but its copy there is not (%s); is that "
                    "disk full?",
                    path, flaw);
    else if (found.is_foreign)
        failure_set(error, FAILURE_STORAGE, "cannot back up the store %s: %s", store, found.flaw);
    else
        failure_set(error, FAILURE_STORAGE,
                    "cannot back up the store %s: it is damaged (%s); " REPAIR_ADVICE, store,
                    found.flaw);
}

static json_t *back_up(const Places *places, const char *store, const char *path, GError **error)
{
    g_autofree char *target = files_follow_link(path);
    g_autoptr(Workdir) work = NULL;
    g_auto(Finding) found = {0};

    if (!check_store_exists(store, error) || !check_destination(target, store, error) ||
        !(work = workdir_open(target, ".gamed-partial", say_waiting, error)) ||
        !examine_store(places, store, work, &found, error))
        return NULL;

    /* A nightly backup must not put a damaged store in the place of the last good one. */
    if (found.flaw)
        explain_flaw(places, store, path, found.flaw, error);
    if (found.flaw || !files_replace(work->copy, target, error))
        return NULL;
    return json_pack("{so sI}", "file", text_as_json(path), "matches", (json_int_t)found.matches);
}

/* Replacing the store */

static char *name_to_keep(const Places *places, const char *kind)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S");

    for (guint number = 1;; number++) {
        g_autofree char *name = number == 1 ? g_strdup_printf("%s-%s.db", kind, time)
                                            : g_strdup_printf("%s-%s-%u.db", kind, time, number);
        g_autofree char *path = places_file(places, name);

        if (access(path, F_OK) != 0)
            return g_steal_pointer(&path);
    }
}

/* A hard link needs no room, but some file systems have none, and there the file is copied. */
static gboolean keep(const char *path, const char *kept, GError **error)
{
    g_autofree char *copy = g_strconcat(kept, ".partial", NULL);

    if (link(path, kept) == 0 ||
        (files_copy(path, copy, NULL, error) && files_replace(copy, kept, error)))
        return TRUE;
    unlink(copy);
    return FALSE;
}

/* Sets `kept` in the result to the name under which the old store and its log stay. */
static gboolean replace_store(const Places *places, const char *store, const char *by,
                              const char *kind, json_t *result, GError **error)
{
    g_autofree char *kept = name_to_keep(places, kind);
    g_autofree char *kept_log = files_log_path(kept);
    g_autofree char *log = files_log_path(store);
    g_autofree char *next = g_strconcat(store, NEXT_SUFFIX, NULL);
    const gboolean has_store = access(store, F_OK) == 0 || errno != ENOENT;

    json_object_set_new(result, "kept", text_as_json(has_store ? kept : NULL));
    if ((!has_store || keep(store, kept, error)) &&
        (!files_has_log(store) || keep(log, kept_log, error)) && files_replace(by, next, error))
        return files_finish_replacing(store, error);
    unlink(kept);
    unlink(kept_log);
    return FALSE;
}

/* Opens and closes the store as a daemon does, which checkpoints it. Returns the damage that
 * prevents that, or NULL. */
static char *start_and_stop(const char *store, GError **error)
{
    g_autoptr(StoreFile) file = storefile_open(store, error);

    return file && storefile_start(file, FALSE, NULL, error)
               ? database_describe_damage(storefile_database(file))
               : NULL;
}

/* The file may be the store of a running daemon, which alone can then copy it. */
static gboolean examine_source(const char *path, const Workdir *work, Finding *finding,
                               GError **error)
{
    g_autofree char *source = files_find_store(path, error);
    g_autofree char *directory = g_path_get_dirname(path);
    const Places its = {.state_dir = directory};
    g_autofree char *its_store = places_file(&its, "store.db");

    if (!source)
        return FALSE;
    if (places_same(source, its_store) && lock_holder(&its, NULL) > 0)
        return examine_store(&its, source, work, finding, error);
    return files_copy_with_log(source, work->copy, say_progress, error) &&
           examine(work->copy, finding, error);
}

static json_t *restore(const Places *places, const char *store, const char *path, GError **error)
{
    g_autoptr(Workdir) work = NULL;
    g_auto(Finding) found = {0};

    if (access(path, R_OK) != 0) {
        failure_set(error, FAILURE_FILE, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!places_make_state_dir(places, error) ||
        !(work = workdir_open(store, "-work", say_waiting, error)) ||
        !examine_source(path, work, &found, error))
        return NULL;
    if (found.flaw) {
        failure_set(error, FAILURE_STORAGE, "%s is not a sound store: %s; nothing was changed",
                    path, found.flaw);
        return NULL;
    }
    if (!lock_take_for_maintenance(places, LOCK_EVICT, error) || !storefile_settle(store, error) ||
        !files_check_log(store, R_OK, error) || !files_check_unused(store, F_WRLCK, error))
        return NULL;

    /* A checkpoint lets the old store be kept as one file. */
    if (files_has_log(store))
        g_free(start_and_stop(store, NULL));

    g_autoptr(json_t) result = json_pack("{sI}", "matches", (json_int_t)found.matches);
    return replace_store(places, store, work->copy, "replaced", result, error)
               ? g_steal_pointer(&result)
               : NULL;
}

static json_t *repair(const Places *places, const char *store, GError **error)
{
    g_autofree char *note = g_strconcat(store, DAMAGE_SUFFIX, NULL);
    g_autoptr(Workdir) work = NULL;
    g_auto(Finding) found = {0};

    if (!check_store_exists(store, error) || !places_make_state_dir(places, error) ||
        !(work = workdir_open(store, "-work", say_waiting, error)) ||
        !examine_store(places, store, work, &found, error))
        return NULL;

    /* The daemon is stopped and the store itself is checked, since the fault may be the copy's. */
    if (!found.is_foreign && (found.flaw || !files_is_missing(note))) {
        finding_clear(&found);
        if (!lock_take_for_maintenance(places, LOCK_EVICT, error) ||
            !work_on_files(store, NULL, &found, error))
            return NULL;
    }
    if (found.is_foreign) {
        failure_set(error, FAILURE_STORAGE, "cannot repair the store %s: %s", store, found.flaw);
        return NULL;
    }
    if (!found.flaw) {
        unlink(note);
        return json_pack("{sI si sb s[] sn sn}", "saved", (json_int_t)found.matches, "lost", 0,
                         "lost_is_exact", TRUE, "lost_matches", "kept", "damage");
    }

    g_autoptr(json_t) result = files_check_unused(store, F_WRLCK, error)
                                   ? salvage(store, work, say_progress, error)
                                   : NULL;
    if (!result || !replace_store(places, store, work->saved, "damaged", result, error))
        return NULL;
    json_object_set_new(result, "damage", text_as_json(found.flaw));
    return g_steal_pointer(&result);
}

/* `gamectl stop` asks for this after a crash. If a new daemon has the lock, that does the work
 * instead. */
static json_t *checkpoint(const Places *places, const char *store, GError **error)
{
    if ((files_is_missing(store) && !files_has_log(store)) ||
        !lock_take_for_maintenance(places, LOCK_IF_FREE, NULL))
        return json_object();

    g_autofree char *damage = start_and_stop(store, error);
    if (!*error && files_has_log(store))
        failure_set(error, FAILURE_STORAGE, "%s is not complete without %s-wal: %s", store, store,
                    damage ? damage : "it cannot be written to; is its disk full?");
    return *error ? NULL : json_object();
}

static json_t *work_on(const Places *places, const char *name, const char *path, GError **error)
{
    g_autofree char *named = places_file(places, "store.db");
    g_autofree char *store = files_find_store(named, error);

    if (!store)
        return NULL;
    if (g_str_equal(name, "backup") && path)
        return back_up(places, store, path, error);
    if (g_str_equal(name, "restore") && path)
        return restore(places, store, path, error);
    if (g_str_equal(name, "repair"))
        return repair(places, store, error);
    if (g_str_equal(name, "checkpoint"))
        return checkpoint(places, store, error);
    failure_set(error, FAILURE_USAGE, "--maintenance is for gamectl; see `gamectl help backup`");
    return NULL;
}

int maintenance_run(const char *name, const char *path, const char *state_dir)
{
    g_auto(Places) places = {0};
    g_autoptr(GError) error = NULL;
    /* The socket is not used, but the usual one may have too long a path. */
    json_t *result =
        places_init(&places, state_dir, "/", &error) ? work_on(&places, name, path, &error) : NULL;

    if (result) {
        say("result", result);
        return EXIT_SUCCESS;
    }

    g_autofree char *message = failure_message(error);
    say("error", json_pack("{ss ss}", "name", failure_name(error), "message", message));
    return failure_exit_status(error);
}
