/* What a view shows on a full screen, sorted out from the parts that the game gave. A game that
 * gave none gets them from its text and its legend. `man gamed` describes the parts. */
#pragma once

#include "common/jsontext.h"

/* Each is an array of parts. */
typedef struct {
    json_t *headings;
    json_t *boards; /* the main one first */
    json_t *panel;  /* gauges, lines and the rows of tables */
    json_t *legend;
    json_t *questions;
    json_t *choices;
    char *other_moves; /* that neither a cell nor a choice has, as a sentence; or NULL */
} Scene;

/* Any of these may be NULL. `words` are a question's choices, and take the place of the game's. */
Scene *scene_new(const json_t *rules, const json_t *view, const json_t *words);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* The view's messages as lines, after the scene's caption. */
char *scene_tell_news(const json_t *view);

/* If the text of a finished match has no board, the rows of the first field of its state that is
 * one, as lines; otherwise an empty string. */
char *scene_recover_board(const json_t *rules, const json_t *view);

static inline gboolean part_has(const json_t *part, const char *flag)
{
    return json_is_true(json_object_get(part, flag));
}

static inline gboolean part_is(const json_t *part, const char *kind)
{
    return g_strcmp0(jsontext_get_string(part, "kind"), kind) == 0;
}

static inline gboolean scene_is_menu(const Scene *scene)
{
    return json_object_get(json_array_get(scene->choices, 0), "text") != NULL;
}
