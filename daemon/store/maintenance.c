#include "maintenance.h"

#include "internal.h"
#include "partial.h"
#include "salvage.h"
#include "scores.h"
#include "snapshot.h"
#include "verify.h"

#include "common/failure.h"
#include "common/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a store's copy turned out to be. */
typedef struct {
    Verdict verdict;
    char *why;
    gint64 matches;
} Finding;

static void finding_clear(Finding *finding)
{
    g_free(finding->why);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finding, finding_clear)

/* Fails only if there is no copy. Messages call that `name`. */
static gboolean copy_and_check(const char *store, const Partial *copy, const char *name,
                               ProgressFunc progress, Finding *finding, GError **error)
{
    if (!snapshot_take(store, copy->fd, name, progress, &finding->why, error))
        return FALSE;
    finding->verdict = finding->why ? VERDICT_DAMAGED
                                    : verify_copy(copy->path, copy->fd, progress, &finding->matches,
                                                  &finding->why);
    return TRUE;
}

/* The new stamp disowns the log of the file that is replaced, should a kill leave that behind. */
static gboolean put_in_place(const Partial *partial, const char *path, GError **error)
{
    g_autofree char *log_path = wal_path(path);

    if (!header_detach(partial->fd) || fsync(partial->fd) != 0 || !disk_rename(partial->path, path))
        return disk_fail(error, "write", path);
    unlink(log_path);
    return TRUE;
}

static json_t *path_as_json(const char *path)
{
    g_autofree char *text = path ? g_utf8_make_valid(path, -1) : NULL;

    return text ? json_string(text) : json_null();
}

static char *find_store(const Places *places)
{
    g_autofree char *path = places_file(places, "store.db");

    return disk_follow_link(path);
}

static gboolean check_store_exists(const char *store, GError **error)
{
    if (access(store, F_OK) != 0 && errno == ENOENT)
        return fail(error, FAILURE_STORAGE, "there is no store at %s", store);
    return TRUE;
}

/* Backup */

static gboolean check_destination(const char *path, const char *store, GError **error)
{
    g_autofree char *directory = g_path_get_dirname(path);
    g_autofree char *store_directory = g_path_get_dirname(store);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *store_name = g_path_get_basename(store);
    g_autofree char *side_prefix = g_strconcat(store_name, "-", NULL);
    g_auto(Fd) opened = disk_open(directory, O_PATH);
    struct stat file;

    /* As to a disk that is not mounted. */
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return fail(error, FAILURE_FILE, "cannot write %s: it is a broken link", path);
    if (stat(path, &file) == 0 && !S_ISREG(file.st_mode))
        return fail(error, FAILURE_FILE, "cannot write %s: it is %s", path,
                    S_ISDIR(file.st_mode) ? "a directory" : "not a plain file");
    if (disk_is_at(opened, store_directory) &&
        (g_str_equal(name, store_name) || g_str_has_prefix(name, side_prefix) ||
         g_str_equal(name, "lock")))
        return fail(error, FAILURE_FILE, "cannot write %s: it is one of the daemon's own files",
                    path);
    return TRUE;
}

json_t *maintenance_backup(const Places *places, const char *path, ProgressFunc progress,
                           GError **error)
{
    g_autofree char *store = find_store(places);
    g_autofree char *target = disk_follow_link(path);
    g_auto(Partial) copy = NO_PARTIAL;
    g_auto(Finding) found = {0};

    if (!check_store_exists(store, error) || !check_destination(target, store, error) ||
        !partial_open(&copy, target, ".gamed-partial", error) ||
        !copy_and_check(store, &copy, path, progress, &found, error))
        return NULL;

    /* Or a nightly backup would put a damaged store in the place of the last good one. */
    if (found.verdict != VERDICT_SOUND) {
        failure_set(error, FAILURE_STORAGE,
                    found.verdict == VERDICT_DAMAGED
                        ? "cannot back up the store %s: it is damaged (%s); " REPAIR_ADVICE
                        : "cannot back up the store %s: %s",
                    store, found.why);
        return NULL;
    }
    if (!put_in_place(&copy, target, error))
        return NULL;
    return json_pack("{so sI}", "file", path_as_json(path), "matches", (json_int_t)found.matches);
}

/* Restore */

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

/* A second name needs no room. Some file systems have none to give. */
static gboolean keep_as_it_is(const char *path, const char *kept, GError **error)
{
    if (link(path, kept) == 0)
        return TRUE;

    g_auto(Fd) from = disk_open(path, O_RDONLY);
    g_auto(Fd) to = from < 0 ? -1 : disk_open(kept, O_WRONLY | O_CREAT | O_EXCL);
    if (to >= 0 && disk_copy(from, to, NULL) && fsync(to) == 0)
        return TRUE;
    disk_fail(error, "keep a copy of", path);
    unlink(kept);
    return FALSE;
}

static gboolean keep_as_one_file(const char *store, const char *kept, GError **error)
{
    g_autoptr(Wal) wal = wal_read(store);
    g_autofree char *directory = g_path_get_dirname(kept);
    g_auto(Partial) copy = NO_PARTIAL;

    if (!wal)
        return keep_as_it_is(store, kept, error);
    return partial_open(&copy, directory, "/replaced.partial", error) &&
           snapshot_take(store, copy.fd, kept, NULL, NULL, error) &&
           ((fsync(copy.fd) == 0 && disk_rename(copy.path, kept)) ||
            disk_fail(error, "write", kept));
}

/* It may be that of a file that was moved away, and have its latest changes. */
static gboolean spare_foreign_log(const char *store, GError **error)
{
    g_autoptr(Wal) wal = wal_read(store);
    g_auto(Fd) file = disk_open(store, O_RDONLY);
    g_autofree char *log_path = wal_path(store);
    g_autofree char *aside = wal_aside_path(store);

    return !wal || (file >= 0 && wal_belongs_to(wal, file)) || disk_rename(log_path, aside) ||
           disk_fail(error, "set aside", log_path);
}

/* No check can vouch for the tallies, so they are made anew. */
static gboolean recount_scores(const char *path, GError **error)
{
    g_autoptr(Database) database = database_open_scratch(path);
    Scoring *scoring = scoring_new(database);

    scores_drop_cache(database);

    const gboolean counted =
        database_commit(database, error) && scoring_step(scoring, G_MAXINT64, error) == STEP_DONE;
    scoring_free(scoring);
    return counted;
}

json_t *maintenance_restore(const Places *places, const char *path, ProgressFunc progress,
                            GError **error)
{
    g_autofree char *store = find_store(places);
    g_autofree char *source = disk_follow_link(path);
    g_auto(Partial) copy = NO_PARTIAL;
    g_auto(Finding) found = {0};

    if (access(source, R_OK) != 0) {
        failure_set(error, FAILURE_FILE, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!places_make_state_dir(places, error) || !partial_open(&copy, store, "-incoming", error) ||
        !copy_and_check(source, &copy, copy.path, progress, &found, error))
        return NULL;
    if (found.verdict != VERDICT_SOUND) {
        failure_set(error, FAILURE_STORAGE, "%s is not a sound store: %s; nothing was changed",
                    path, found.why);
        return NULL;
    }
    if (!recount_scores(copy.path, error) ||
        !lock_take_for_maintenance(places, LOCK_EVICT, error) || !draft_settle(store, error) ||
        !spare_foreign_log(store, error))
        return NULL;

    g_autofree char *kept = access(store, F_OK) == 0 ? name_to_keep(places, "replaced") : NULL;
    if ((kept && !keep_as_one_file(store, kept, error)) || !put_in_place(&copy, store, error))
        return NULL;
    return json_pack("{sI so}", "matches", (json_int_t)found.matches, "kept", path_as_json(kept));
}

/* Repair */

static gboolean keep_with_its_log(const char *store, const char *kept, GError **error)
{
    g_autoptr(Wal) wal = wal_read(store);
    g_autofree char *log_path = wal_path(store);
    g_autofree char *kept_log = wal_path(kept);

    return keep_as_it_is(store, kept, error) && (!wal || keep_as_it_is(log_path, kept_log, error));
}

static json_t *rebuild(const Places *places, const char *store, const Partial *copy,
                       ProgressFunc progress, GError **error)
{
    g_auto(Partial) fresh = NO_PARTIAL;

    /* The first copy may lack what the daemon has stored since. */
    if (!partial_open(&fresh, store, "-incoming", error) ||
        !lock_take_for_maintenance(places, LOCK_EVICT, error) || !draft_settle(store, error) ||
        !snapshot_take(store, copy->fd, copy->path, progress, NULL, error))
        return NULL;

    Database *database = database_open_scratch(fresh.path);
    g_autoptr(json_t) result = salvage(copy->fd, database, progress, error);
    database_close(database);

    g_autofree char *kept = name_to_keep(places, "damaged");
    if (!result || !recount_scores(fresh.path, error) || !keep_with_its_log(store, kept, error) ||
        !put_in_place(&fresh, store, error))
        return NULL;
    json_object_set_new(result, "kept", path_as_json(kept));
    return g_steal_pointer(&result);
}

json_t *maintenance_repair(const Places *places, ProgressFunc progress, GError **error)
{
    g_autofree char *store = find_store(places);
    g_auto(Partial) copy = NO_PARTIAL;
    g_auto(Finding) found = {0};

    if (!check_store_exists(store, error) || !places_make_state_dir(places, error) ||
        !partial_open(&copy, store, "-copy", error) ||
        !copy_and_check(store, &copy, copy.path, progress, &found, error))
        return NULL;

    if (found.verdict == VERDICT_SOUND)
        return json_pack("{sI si sb s[] sn sn}", "saved", (json_int_t)found.matches, "lost", 0,
                         "lost_is_exact", TRUE, "lost_matches", "kept", "damage");
    if (found.verdict == VERDICT_NOT_OURS) {
        failure_set(error, FAILURE_STORAGE, "cannot repair the store %s: %s", store, found.why);
        return NULL;
    }

    json_t *result = rebuild(places, store, &copy, progress, error);
    if (result)
        json_object_set_new(result, "damage", path_as_json(found.why));
    return result;
}

json_t *maintenance_fold_log(const Places *places, GError **error)
{
    g_autofree char *store = find_store(places);

    if (access(store, F_OK) != 0 || !lock_take_for_maintenance(places, LOCK_IF_FREE, NULL))
        return json_object();

    g_autoptr(Database) database = database_open(store, FALSE, error);
    if (database && database->has_unfolded_log)
        failure_set(error, FAILURE_STORAGE, "%s is not complete without %s-wal: %s", store, store,
                    database->damage ? database->damage : "there is no room to make it so");
    return database && !database->has_unfolded_log ? json_object() : NULL;
}
