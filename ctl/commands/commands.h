/* The functions that ctl/table.c names. */
#pragma once

#include "cli/command.h"

/* playing.c */
gboolean run_play(Context *context, GError **error);
gboolean prepare_game(const Invocation *invocation, json_t *params, GError **error);
gboolean prepare_undo(const Invocation *invocation, json_t *params, GError **error);
gboolean prepare_is(const Invocation *invocation, json_t *params, GError **error);
json_t *fetch_new(Context *context, GError **error);
json_t *digest_get(const Invocation *invocation, json_t *view, GError **error);
json_t *digest_moves(const Invocation *invocation, json_t *view, GError **error);
json_t *digest_is(const Invocation *invocation, json_t *view, GError **error);
json_t *rows_log(const char *template, json_t *moves);
void print_view(Context *context, const json_t *view, GString *out);
void print_lines(Context *context, const json_t *value, GString *out);
void print_get(Context *context, const json_t *value, GString *out);
void print_solution(Context *context, const json_t *solution, GString *out);
void print_hint(Context *context, const json_t *hint, GString *out);
gboolean run_watch(Context *context, GError **error);

/* move.c */
gboolean prepare_move(const Invocation *invocation, json_t *params, GError **error);
gboolean run_move(Context *context, GError **error);

/* review.c */
json_t *fetch_review(Context *context, GError **error);
json_t *rows_review(const char *template, json_t *review);

/* All the pages of the method `review` as one. `params` is taken over. */
json_t *review_fetch_turns(Client *client, json_t *params, GError **error);

/* Makes a temporary match of an export, and returns its view. */
json_t *review_import(Client *client, const char *path, GError **error);

/* report.c */
void print_review(Context *context, const json_t *review, GString *out);

/* matches.c */
json_t *fetch_list(Context *context, GError **error);
gboolean run_list(Context *context, GError **error);
json_t *fetch_use(Context *context, GError **error);
gboolean prepare_rm(const Invocation *invocation, json_t *params, GError **error);
gboolean run_rm(Context *context, GError **error);

/* The row of `list` for the stored match of that name, or NULL. It needs no replay. */
json_t *find_stored(Client *client, json_t *name);

/* exports.c */
void print_json(Context *context, const json_t *value, GString *out);
gboolean prepare_import(const Invocation *invocation, json_t *params, GError **error);
json_t *fetch_verify(Context *context, GError **error);
json_t *rows_verify(const char *template, json_t *verdicts);
gboolean run_verify(Context *context, GError **error);

/* games.c */
json_t *rows_of_list(const char *template, json_t *list);
void print_games(Context *context, const json_t *games, GString *out);
json_t *fetch_scores(Context *context, GError **error);
void print_scores(Context *context, const json_t *rows, GString *out);
void print_rules(Context *context, const json_t *rules, GString *out);
json_t *fetch_map(Context *context, GError **error);
void print_map(Context *context, const json_t *generated, GString *out);

/* store.c */
json_t *fetch_backup(Context *context, GError **error);
json_t *fetch_restore(Context *context, GError **error);
json_t *fetch_repair(Context *context, GError **error);
void print_restore(Context *context, const json_t *result, GString *out);
void print_repair(Context *context, const json_t *result, GString *out);

/* Makes store.db complete, if a daemon that has gone left its log. A failure is only a warning. */
void store_checkpoint(const Client *client);

/* daemon.c */
json_t *fetch_start(Context *context, GError **error);
json_t *fetch_stop(Context *context, GError **error);
json_t *fetch_status(Context *context, GError **error);
void print_status(Context *context, const json_t *status, GString *out);
void print_reload(Context *context, const json_t *report, GString *out);

/* batch.c */
gboolean run_batch(Context *context, GError **error);
