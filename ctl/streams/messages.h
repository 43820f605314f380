/* All that gamectl says on standard error: errors, warnings and a line of progress. Each message is
 * one line, of text or of JSON, with no control character in it. */
#pragma once

#include "common/jsontext.h"

typedef enum {
    NOTICE,  /* about the daemon or the store */
    WARNING, /* about the command's own results; as text, it is labelled so */
} Gravity;

void messages_use_json(gboolean is_wanted);

/* Any thread may warn. */
void message_warn(Gravity gravity, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* {"error": {"name": ..., "message": ...}}, with `line`, or `reason` and `moves`, if it has
 * them. */
json_t *message_as_json(const GError *error);

/* The message for a person, who is shown only a few of very many legal moves. */
char *message_describe(const GError *error);

void message_error(const GError *error);

/* On a terminal, the line takes the place of the one before, until a message or progress_clear().
 */
void progress_show(const char *line);
void progress_clear(void);

/* Shows what is being done. `done` is a fraction, or no number if that is not known. */
void progress_show_share(const char *doing, const json_t *done);
gboolean progress_can_show(void);
