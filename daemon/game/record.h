/* All that is kept of a match: how it began, its moves, and where they led. */
#pragma once

#include "common/jsontext.h"
#include "common/protocol.h"

/* Where a record stood at some turn. */
typedef struct {
    guint turn;
    Status status;
    gint64 score;
    gsize length;  /* of the moves */
    gsize escapes; /* the bytes that writing them in JSON adds */
} Progress;

void progress_add_move(Progress *progress, const char *move);

/* Appends the members `turn`, `status` and `score`, each after a comma. */
void progress_write(GString *out, const Progress *progress);

/* A match-over error unless the match is being played. */
gboolean progress_check_playing(const Progress *progress, GError **error);

enum {
    AIDS_UNKNOWN = -1, /* for a match from before they were counted */
};

/* Counted by reference. A record only ever gains moves: undo makes a new one. */
typedef struct {
    char *game;
    guint rules;
    guint64 seed;
    json_t *options;
    char *map;      /* a GRefString, or NULL */
    GString *moves; /* a line each */
    Progress progress;
    gint64 aids; /* the undos, hints and solves that it has had, or AIDS_UNKNOWN */
} Record;

/* With no moves. Keeps a reference to `options`; `map` may be NULL. */
Record *record_new(const char *game, guint rules, guint64 seed, json_t *options, const char *map);

/* A copy with only the first `turn` moves. Its status and score are for the caller to set. */
Record *record_new_cut(const Record *record, guint turn);

Record *record_ref(Record *record);
void record_unref(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_unref)

gsize record_footprint(const Record *record);

void record_add_aid(Record *record);

/* Appends the member `aids` after a comma. */
void aids_write(GString *out, gint64 aids);

void record_add_move(Record *record, const char *move);

/* Adds whole lines. Returns FALSE, and adds nothing, if they are not that, or not UTF-8. */
gboolean record_add_lines(Record *record, const char *lines, gsize length);

/* The bytes that the first `turn` moves take. */
gsize record_length_at(const Record *record, guint turn);

/* These limits keep every export small enough to import. */
gboolean progress_check_room(const Progress *progress, const char *move, GError **error);
gboolean record_check_map(const char *map, GError **error);
