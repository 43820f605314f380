/* Field paths such as team.0.stealth, and templates such as '{status} {score}'. */
#pragma once

#include "common/jsontext.h"

/* A field of `value` or, failing that, of its `state`. The result is part of `value`, or null. */
json_t *field_find(const json_t *value, const char *path, GError **error);

/* Appends a value as a template shows it: on one line, and never empty. */
void field_append(GString *out, const json_t *value);

/* Of a view, or of a row or review that has its `status`. FALSE for NULL. */
gboolean view_has_status(const json_t *view, const char *status);
gboolean view_is_playing(const json_t *view);

gboolean template_check(const char *template, GError **error);

/* The first part of each of its paths. */
GStrv template_keys(const char *template);

/* Appends the filled-in template, with no newline. */
gboolean template_fill(GString *out, const char *template, const json_t *value, GError **error);
