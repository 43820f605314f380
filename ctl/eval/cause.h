/* Why a bot's process gave no answer, in words for someone who has just written a first bot. */
#pragma once

#include <glib.h>

/* What was seen of the process. */
typedef struct {
    gboolean has_answered; /* an earlier view */
    gboolean has_read;     /* all of its views */
    gboolean has_read_any;
    gboolean has_begun_line; /* and not ended it */
    gboolean has_exited;     /* before it was told to end */
    int status;              /* as a shell gives it */
    long peak_memory;        /* KiB */
    const char *last_words;  /* on standard error; may be empty */
    const char *path;        /* of its program, or NULL */
} Symptoms;

char *cause_of_timeout(const Symptoms *symptoms, double seconds);

/* Whether the shell could not run the command at all. */
gboolean cause_is_start_failure(const Symptoms *symptoms);

/* Sets `start_failure` to why it could not, or else to NULL. */
char *cause_of_exit(const Symptoms *symptoms, char **start_failure);

/* The bound of its room that it has likely met, or NULL. `memory` is the room's, in MiB. */
char *cause_in_room(const Symptoms *symptoms, guint memory);

/* Whether words on standard error say that a process or a thread could not be started. */
gboolean cause_is_lack_of_processes(const char *words);
