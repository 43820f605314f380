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

/* Counted by reference. A record only ever gains moves: undo makes a new one. */
typedef struct {
    char *game;
    guint rules;
    guint64 seed;
    json_t *options;
    char *map;      /* a GRefString, or NULL */
    GString *moves; /* a line each */
    Progress progress;
} Record;

/* With no moves. Keeps a reference to `options`; `map` may be NULL. */
Record *record_new(const char *game, guint rules, guint64 seed, json_t *options, const char *map);

/* One that begins as `record` does. */
Record *record_new_like(const Record *record);

Record *record_ref(Record *record);
void record_unref(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_unref)

gsize record_footprint(const Record *record);

void record_add_move(Record *record, const char *move);

/* Takes back moves that nobody has been told of. */
void record_rewind(Record *record, Progress progress);

/* How many bytes the moves of two records begin alike with. */
gsize record_common_length(const Record *a, const Record *b);

/* These limits keep every export small enough to import. */
gboolean record_check_room(const Record *record, const char *move, GError **error);
gboolean record_check_map(const char *map, GError **error);
