/* Where things are: the state directory, the socket and the running program. */
#pragma once

#include <glib.h>
#include <sys/un.h>

/* The paths are absolute. */
typedef struct {
    char *state_dir;
    char *socket;
    gboolean state_dir_was_named; /* by an option or a variable */
    gboolean state_dir_is_from_file;
    gboolean state_dir_is_required; /* of a daemon on a named socket too */
    gboolean socket_was_named;
    gboolean socket_is_managed; /* a service manager listens there, and starts the daemon */
    struct sockaddr_un address;
} Places;

/* `state_dir` and `socket` are the options, or NULL to go by the variables and gamed.conf. */
gboolean places_init(Places *places, const char *state_dir, const char *socket, GError **error);

/* The state directory of a user who has set nothing. gamed.socket listens there. */
gboolean places_init_home(Places *places, GError **error);

void places_clear(Places *places);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Places, places_clear)

gboolean places_set_socket(Places *places, const char *socket, GError **error);

/* Whether two paths lead to one place, which need not exist. */
gboolean places_same(const char *path, const char *other);

/* A file in the state directory. */
char *places_file(const Places *places, const char *name);

/* Makes a directory and its parents, for the user alone, whatever the umask. */
gboolean places_make_dir(const char *path, GError **error);

/* Refuses root the use of another user's state directory, unless it was named. */
gboolean places_check_owner(const Places *places, GError **error);

/* Makes sure of a state directory that may be used, and written to. */
gboolean places_make_state_dir(const Places *places, GError **error);

/* gamed's folder under an XDG variable, or under `$HOME/fallback` if that is not absolute. */
char *places_xdg_dir(const char *variable, const char *fallback);

/* The path of gamed.conf. */
char *places_conffile(void);

/* The directory that this program's file is in. */
char *places_program_dir(void);

/* A directory of gamed's own files: `built`, relative to this program in a build tree, or else
 * `installed`. That follows a moved installation, which must not use another version's files. */
char *places_own_dir(const char *built, const char *installed);

/* The path of a process's file in /proc, whose numbers may be those of an outer pid namespace. */
char *places_in_proc(pid_t pid, const char *name);
