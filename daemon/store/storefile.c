#include "storefile.h"

#include "check.h"
#include "files.h"
#include "legacy.h"
#include "removal.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* The checkpoint comes between one and two ticks after the last change. */
    TICK_MILLISECONDS = 500,
    /* Without this limit, steady and slow play would put off the checkpoint for hours. */
    MOST_BUSY_TICKS = 10,

    /* These limit the log, where each frame holds a page. Moves rewrite the same few pages, but a
     * removal's frames are nearly all different pages, so its checkpoints take longer. */
    MOST_FRAMES = 8192,
    MOST_FRAMES_OF_REMOVAL = 1024,
    /* A block that is written again syncs sooner than one that is added, so a short log pays. */
    MOST_SYNCED_COMMITS = 128,

    /* Reading or copying this much holds nobody up for long. */
    SMALL_STORE = 4 * MIB,
    LEAST_WORTH_SHRINKING = 16 * 1024,

    /* A checkpoint is due once the log would make the file grow by this much. */
    MOST_GROWTH = 1 * MIB,
    GROWTH_STEP = 64 * 1024,
};

struct StoreFile {
    Database *database;
    char *name;       /* the store's path, or a link to it */
    Fd fd;            /* only a path, so closing it drops no lock; it follows a file that moves */
    struct stat seen; /* the file as the last checkpoint left it */
    GMainLoop *loop;
    gboolean is_started;
    gboolean syncs;
    gboolean is_damage_noted; /* beside the store, or else each start finds it */

    int frames;      /* in the log; 0 if the file has them all */
    int commits;     /* since the log was last empty */
    gint64 reserved; /* bytes that the file may grow by, held on top of the usual reserve */
    guint timer;
    guint busy_ticks;
    gboolean is_busy; /* there was a commit since the last tick */
};

/* Damage */

void storefile_remember_damage(const char *store, const char *damage)
{
    g_autofree char *note = g_strconcat(store, DAMAGE_SUFFIX, NULL);

    g_file_set_contents_full(note, damage, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

/* A full disk may have left the note empty. */
static char *recall_damage(const char *store)
{
    g_autofree char *note = g_strconcat(store, DAMAGE_SUFFIX, NULL);
    g_autofree char *text = NULL;

    if (files_is_missing(note) || !g_file_get_contents(note, &text, NULL, NULL))
        return NULL;
    return g_strdup(*text ? text : "as was found earlier");
}

/* The file's place */

static gboolean is_as_seen(const StoreFile *file, const struct stat *now)
{
    return now->st_dev == file->seen.st_dev && now->st_ino == file->seen.st_ino &&
           now->st_size == file->seen.st_size && now->st_mtim.tv_sec == file->seen.st_mtim.tv_sec &&
           now->st_mtim.tv_nsec == file->seen.st_mtim.tv_nsec;
}

/* Returns whether the file is still in place. If not, the transaction fails and the daemon stops,
 * and the next daemon opens what is there. */
static gboolean check_place(const StoreFile *file)
{
    static const char displaced[] = "it was moved or replaced under the daemon";
    struct stat now;

    if (stat(file->name, &now) == 0 && is_as_seen(file, &now))
        return TRUE;
    database_note_failure(file->database, displaced);
    if (file->loop && g_main_loop_is_running(file->loop)) {
        g_warning("cannot use the store %s: %s", file->name, displaced);
        g_main_loop_quit(file->loop);
    }
    return FALSE;
}

static gboolean is_another_file(const char *path, const char *other_path)
{
    g_autoptr(GMappedFile) one = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GMappedFile) other = g_mapped_file_new(other_path, FALSE, NULL);
    g_autoptr(GBytes) bytes = one ? g_mapped_file_get_bytes(one) : NULL;
    g_autoptr(GBytes) other_bytes = other ? g_mapped_file_get_bytes(other) : NULL;

    return one && other && !g_bytes_equal(bytes, other_bytes);
}

/* A checkpoint goes into a file that was renamed, and into one that another store has replaced,
 * whose log would otherwise be applied to that store. A file that was modified, or copied away and
 * deleted, must keep its log. */
static gboolean may_checkpoint(const StoreFile *file)
{
    g_autofree char *opened = g_strdup_printf("/proc/self/fd/%d", file->fd);
    g_autofree char *name = g_file_read_link(opened, NULL);
    struct stat now;

    return file->is_started && !file->database->damage && name && fstat(file->fd, &now) == 0 &&
           is_as_seen(file, &now) &&
           (!g_str_has_suffix(name, " (deleted)") || is_another_file(opened, file->database->path));
}

/* The log */

/* A passive checkpoint leaves the log its blocks, so that a full disk has room for the next. */
static void checkpoint(StoreFile *file, int mode)
{
    const char *store = file->database->path;
    int frames = 0;
    int copied = 0;

    if (!may_checkpoint(file))
        return;
    if (file->reserved > 0)
        reserve_set(store, MAX(reserve_held(store) - file->reserved, 0));
    file->reserved = 0;
    if (sqlite3_wal_checkpoint_v2(file->database->sqlite, NULL, mode, &frames, &copied) ==
            SQLITE_OK &&
        copied == frames)
        file->frames = 0;
    fstat(file->fd, &file->seen);
}

static void rest(StoreFile *file)
{
    checkpoint(file, SQLITE_CHECKPOINT_TRUNCATE);
    if (file->frames == 0 && may_checkpoint(file))
        reserve_refill(file->database->path);
}

/* Timers run between passes of the main loop, when no commit is pending. */
static gboolean on_tick(gpointer data)
{
    StoreFile *file = data;
    const gboolean was_busy = file->is_busy;

    file->is_busy = FALSE;
    storefile_look(file);
    if (was_busy) {
        if (++file->busy_ticks % MOST_BUSY_TICKS == 0)
            checkpoint(file, SQLITE_CHECKPOINT_PASSIVE);
        return G_SOURCE_CONTINUE;
    }
    rest(file);
    if (file->frames > 0 && may_checkpoint(file))
        return G_SOURCE_CONTINUE; /* The checkpoint failed, and is retried. */
    file->timer = file->busy_ticks = 0;
    return G_SOURCE_REMOVE;
}

/* This takes the place of SQLite's own checkpoints, which would not look at the file first. */
static int count_frames(gpointer data, G_GNUC_UNUSED sqlite3 *sqlite,
                        G_GNUC_UNUSED const char *name, int frames)
{
    StoreFile *file = data;

    file->commits = file->frames > 0 ? file->commits + 1 : 1;
    file->frames = frames;
    return SQLITE_OK;
}

/* Reserves the room that the next checkpoint will need, so that a full disk cannot prevent it. A
 * removal may use up the usual reserve, and after that half of it is enough for play to go on. */
static void reserve_growth(StoreFile *file)
{
    Database *database = file->database;
    const gint64 growth = database_size(database) - file->seen.st_size;
    gint64 wanted = growth;
    gint64 usual = 0;

    if (growth <= file->reserved)
        return;
    if (database->change == CHANGE_ADDS) {
        wanted += GROWTH_STEP;
        usual = USUAL_RESERVE / (reserve_held(database->path) < USUAL_RESERVE ? 2 : 1);
    }
    if (reserve_set(database->path, usual + wanted))
        file->reserved = wanted;
    else
        database_note_failure(database, sqlite3_errstr(SQLITE_FULL));
}

/* check.h says what the stamps are for. A log begins at the present time in microseconds, so that
 * two copies of a store that go their own ways have different stamps. */
static void raise_stamp(const StoreFile *file)
{
    Database *database = file->database;

    if (file->frames > 0) {
        database_write(database, "UPDATE summary SET stamp = stamp + 1", "");
        return;
    }
    database_write(database,
                   "UPDATE summary SET log_base = stamp, log_start = max(stamp + 1, ?1),"
                   " stamp = max(stamp + 1, ?1)",
                   "i", g_get_real_time());

    /* This changes nothing, but puts the first page in each log, from which a repair learns the
     * store's length and tables. */
    g_autofree char *pragma = g_strdup_printf("PRAGMA user_version = %d", STORE_VERSION);
    database_run(database, pragma);
}

static void before_commit(gpointer data)
{
    StoreFile *file = data;

    if (!check_place(file))
        return;
    raise_stamp(file);
    if (file->database->change != CHANGE_UPDATES)
        reserve_growth(file);
}

static void after_commit(gpointer data, gboolean has_committed)
{
    StoreFile *file = data;
    Database *database = file->database;
    const gboolean removes = database->change == CHANGE_REMOVES;
    const gboolean is_long = file->frames >= (removes ? MOST_FRAMES_OF_REMOVAL : MOST_FRAMES) ||
                             (file->syncs && file->commits >= MOST_SYNCED_COMMITS);

    if (database->damage && !file->is_damage_noted && check_place(file)) {
        storefile_remember_damage(database->path, database->damage);
        file->is_damage_noted = TRUE;
    }
    database_roll_back(database);
    if (!has_committed && removes && may_checkpoint(file))
        reserve_set(database->path, 0);
    /* A commit often fails only because the log has used up the disk, so the log is emptied. */
    if (!has_committed && database->change != CHANGE_UPDATES)
        checkpoint(file, SQLITE_CHECKPOINT_TRUNCATE);
    else if ((has_committed ? is_long : file->frames > 0) || file->reserved > MOST_GROWTH)
        checkpoint(file, SQLITE_CHECKPOINT_PASSIVE);
    file->is_busy |= has_committed;
    if (file->is_busy && file->timer == 0)
        file->timer = g_timeout_add(TICK_MILLISECONDS, on_tick, file);
}

/* Opening and closing */

gboolean storefile_settle(const char *store, GError **error)
{
    return legacy_fetch_next(store, error) && files_finish_replacing(store, error);
}

/* The store is made under another name and then renamed, so that a kill cannot leave an empty
 * file. */
static gboolean create(const char *store, GError **error)
{
    g_autofree char *path = g_strconcat(store, "-new", NULL);

    if (!files_make_empty(path, error))
        return FALSE;

    Database *database = database_create(path);
    database_run(database, "PRAGMA journal_mode = WAL");
    const gboolean is_made = database_check(database, error);
    database_close(database);
    return is_made && files_replace(path, store, error);
}

StoreFile *storefile_open(const char *path, GError **error)
{
    g_autofree char *store = files_find_store(path, error);

    if (!store || !storefile_settle(store, error) || !files_check_log(store, R_OK | W_OK, error) ||
        (files_is_missing(store) && !create(store, error)) || !legacy_set_aside_log(store, error))
        return NULL;

    g_autoptr(StoreFile) file = g_new0(StoreFile, 1);
    file->name = g_strdup(path);
    file->fd = open(store, O_PATH | O_CLOEXEC);
    if (file->fd < 0 || fstat(file->fd, &file->seen) != 0 || access(store, R_OK | W_OK) != 0) {
        files_fail(error, "use the store", store);
        return NULL;
    }

    file->frames = files_has_log(store);
    file->database = check_open(store, OPEN_STORE);
    if (!file->database->damage && !database_check(file->database, error))
        return NULL;
    database_roll_back(file->database);
    if (file->database->damage)
        database_disconnect(file->database);
    return g_steal_pointer(&file);
}

/* A clean start must not slow down as the store grows, so a large one is then not read through. */
static void inspect(StoreFile *file)
{
    Database *database = file->database;
    g_autofree char *earlier = recall_damage(database->path);
    const gboolean is_large = file->seen.st_size > SMALL_STORE;

    if (file->frames > 0 || earlier || database->version < STORE_VERSION)
        check_everything(database, NULL);
    else if (!is_large)
        check_pages(database);
    /* A large store stays readable if its damage was known or it has no log. Any other may be a
     * mixture of two stores, and is closed. */
    if (database->damage && !(is_large && (earlier || file->frames == 0)))
        database_disconnect(database);
}

/* A backup has no log. To give it one changes a single page, for which a journal is needless, and
 * on a full disk impossible. */
static void start_logging(StoreFile *file)
{
    Database *database = file->database;

    if (database_number(database, "SELECT journal_mode != 'wal' FROM pragma_journal_mode", "")) {
        database_run(database, "PRAGMA journal_mode = OFF; PRAGMA journal_mode = WAL");
        fstat(file->fd, &file->seen);
    }
    database_run(database,
                 file->syncs ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    sqlite3_wal_hook(database->sqlite, count_frames, file);
}

static gboolean upgrade(StoreFile *file, GError **error)
{
    g_info("upgrading the store to version %d", STORE_VERSION);
    legacy_upgrade(file->database);
    if (!database_commit(file->database, error)) {
        failure_append(error, "; it was to be upgraded, and is left as it was");
        return FALSE;
    }
    rest(file);
    return TRUE;
}

gboolean storefile_start(StoreFile *file, gboolean sync, GMainLoop *loop, GError **error)
{
    Database *database = file->database;
    g_autofree char *note = g_strconcat(database->path, DAMAGE_SUFFIX, NULL);
    g_autoptr(GError) failure = NULL;

    file->syncs = sync;
    file->loop = loop ? g_main_loop_ref(loop) : NULL;
    database->before_commit = before_commit;
    database->after_commit = after_commit;
    database->owner = file;
    if (!database->damage)
        inspect(file);
    if (database->damage) {
        database_roll_back(database);
        file->is_damage_noted = TRUE;
        g_info("the store is damaged (%s); " REPAIR_ADVICE, database->damage);
        return TRUE;
    }
    if (!database->failure && check_place(file))
        start_logging(file);
    if (!database_check(database, error))
        return FALSE;
    file->is_started = TRUE;
    unlink(note);
    legacy_delete_leftovers(database->path);
    /* After a crash, the reserve already includes the room for the pages that the log adds. */
    file->reserved = database_size(database) - file->seen.st_size;
    file->reserved += file->reserved > 0 ? GROWTH_STEP : 0;
    rest(file);
    if (database->version < STORE_VERSION && !upgrade(file, error))
        return FALSE;
    if (removal_resume_all(database, &failure) > 0)
        storefile_shrink(file);
    if (failure)
        g_warning("cannot finish an rm: %s", failure->message);
    return TRUE;
}

void storefile_close(StoreFile *file)
{
    if (file->database) {
        database_roll_back(file->database);
        rest(file);
        database_close(file->database);
    }
    if (file->fd >= 0)
        close(file->fd);
    g_clear_handle_id(&file->timer, g_source_remove);
    g_clear_pointer(&file->loop, g_main_loop_unref);
    g_free(file->name);
    g_free(file);
}

Database *storefile_database(const StoreFile *file)
{
    return file->database;
}

void storefile_look(StoreFile *file)
{
    check_place(file);
    database_roll_back(file->database);
}

void storefile_shrink(StoreFile *file)
{
    Database *database = file->database;
    const gint64 size = database_size(database);
    const gint64 unused =
        database_number(database, "PRAGMA freelist_count", "") * database->page_size;
    const gint64 used = size - unused;

    if (unused > MAX(used, LEAST_WORTH_SHRINKING) && used <= SMALL_STORE && !database->damage) {
        checkpoint(file, SQLITE_CHECKPOINT_PASSIVE);
        if (check_place(file))
            database_run(database, "VACUUM");
        rest(file);
    }
    database_roll_back(database);
    if (reserve_held(database->path) < USUAL_RESERVE / 2)
        rest(file);
}
