/* Where things are: the state directory, the socket and the running program. */
#pragma once

#include <glib.h>
#include <sys/un.h>

/* The paths are absolute. */
typedef struct {
    char *state_dir;
    char *socket;
    char *link; /* if the socket is a service manager's: where clients look for it; else NULL */
    gboolean state_dir_was_named;   /* by an option or a variable */
    gboolean state_dir_is_required; /* so a daemon that has another will not do */
    gboolean socket_was_named;
    struct sockaddr_un address;
} Places;

/* `state_dir` and `socket` are the options, or NULL to go by the variables and gamed.conf. */
gboolean places_init(Places *places, const char *state_dir, const char *socket, GError **error);

void places_clear(Places *places);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Places, places_clear)

void places_set_state_dir(Places *places, const char *state_dir);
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
