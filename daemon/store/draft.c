#include "draft.h"

#include "wal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEW "-new"
#define ADOPTED "-next"
#define ELSEWHERE "gamed-draft-"

/* The draft that a link names. Its directory is everyone's, so the name alone is not trusted. */
static Fd open_linked(const char *link)
{
    g_autofree char *path = g_file_read_link(link, NULL);
    const Fd fd = path && strstr(path, ELSEWHERE) ? disk_open(path, O_RDONLY | O_NOFOLLOW) : -1;
    struct stat file;

    if (fstat(fd, &file) == 0 && file.st_uid == geteuid())
        return fd;
    disk_close(fd);
    return -1;
}

static void delete_draft(const char *store_path, const char *suffix)
{
    g_autofree char *name = g_strconcat(store_path, suffix, NULL);
    g_autofree char *target = g_file_read_link(name, NULL);
    g_auto(Fd) linked = open_linked(name);

    if (linked >= 0)
        unlink(target);
    unlink(name);
}

/* Those that outlast a power cut come first. A relative one is passed over. */
static const char *other_directory(guint place)
{
    const char *const directories[] = {g_getenv("TMPDIR"), "/var/tmp", "/tmp", "/dev/shm"};

    if (place >= G_N_ELEMENTS(directories))
        return NULL;
    return directories[place] && *directories[place] ? directories[place] : ".";
}

/* The link comes first, so that no kill leaves a file that nothing leads to. */
static Fd open_elsewhere(const char *link, const char *path)
{
    if (!g_path_is_absolute(path) || symlink(path, link) != 0)
        return -1;

    const Fd fd = disk_open(path, O_RDWR | O_CREAT | O_EXCL);
    if (fd < 0)
        unlink(link);
    return fd;
}

Draft *draft_new(const char *store_path, guint *place, guint64 size)
{
    g_autofree char *name = g_strconcat(store_path, NEW, NULL);
    Draft draft = {.fd = -1, .is_beside = *place == 0 && disk_room(name) >= size};

    delete_draft(store_path, NEW);
    *place = MAX(*place, 1);
    if (draft.is_beside) {
        draft.path = g_strdup(name);
        draft.fd = disk_open(name, O_RDWR | O_CREAT | O_EXCL);
    }
    while (draft.fd < 0 && other_directory(*place - 1)) {
        g_free(draft.path);
        draft.is_beside = FALSE;
        draft.path = g_strdup_printf("%s/" ELSEWHERE "%08x%08x", other_directory((*place)++ - 1),
                                     g_random_int(), g_random_int());
        if (disk_room(draft.path) > disk_room(name))
            draft.fd = open_elsewhere(name, draft.path);
    }
    if (draft.fd < 0) {
        g_free(draft.path);
        errno = ENOSPC;
        return NULL;
    }
    draft.store_path = g_strdup(store_path);
    return g_memdup2(&draft, sizeof draft);
}

void draft_free(Draft *draft)
{
    delete_draft(draft->store_path, NEW);
    disk_close_later(draft->fd);
    g_free(draft->store_path);
    g_free(draft->path);
    g_free(draft);
}

/* The draft will have the blocks of the store and of its log. */
static gboolean will_fit(const Draft *draft)
{
    g_autofree char *log_path = wal_path(draft->store_path);
    guint64 room = MIN(disk_room(log_path), G_MAXINT64);
    struct stat file;

    room += stat(draft->store_path, &file) == 0 ? file.st_size : 0;
    room += stat(log_path, &file) == 0 ? file.st_size : 0;
    errno = ENOSPC;
    return (guint64)disk_size(draft->fd) <= room;
}

/* The stamp disowns the old store's log, should a kill leave that behind. */
gboolean draft_adopt(Draft *draft, GError **error)
{
    g_autofree char *from = g_strconcat(draft->store_path, NEW, NULL);
    g_autofree char *to = g_strconcat(draft->store_path, draft->is_beside ? "" : ADOPTED, NULL);

    if (!header_write_stamp(draft->fd, header_random_stamp()) || fdatasync(draft->fd) != 0 ||
        !(draft->is_beside || will_fit(draft)) || !disk_rename(from, to))
        return disk_fail(error, "write a new", draft->store_path);
    /* Later, this would drop the locks that SQLite has taken on the same file. */
    disk_close(draft->fd);
    draft->fd = -1;
    return TRUE;
}

Fd draft_open_adopted(const char *store_path)
{
    g_autofree char *link = g_strconcat(store_path, ADOPTED, NULL);

    return open_linked(link);
}

gboolean draft_settle(const char *store_path, GError **error)
{
    g_auto(Fd) adopted = draft_open_adopted(store_path);

    if (adopted >= 0) {
        g_autofree char *log_path = wal_path(store_path);
        g_auto(Fd) store = disk_open(store_path, O_RDWR | O_CREAT);

        unlink(log_path);
        if (store < 0 || !disk_copy(adopted, store, NULL) || fdatasync(store) != 0)
            return disk_fail(error, "write", store_path);
    }
    delete_draft(store_path, ADOPTED);
    delete_draft(store_path, NEW);
    return TRUE;
}
