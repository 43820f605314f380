/* `review`: what each choice of a match cost, and what luck did. report.c puts it in words. */
#include "commands.h"

#include "playout.h"

#include "cli/fields.h"
#include "cli/files.h"

json_t *review_fetch_turns(Client *client, json_t *params, GError **error)
{
    g_autoptr(json_t) asked = params;
    g_autoptr(json_t) turns = json_array();

    while (asked) {
        g_autoptr(json_t) page = client_call(client, "review", json_incref(asked), error);

        if (!page)
            return NULL;
        json_array_extend(turns, json_object_get(page, "turns"));
        if (!json_is_integer(json_object_get(page, "next"))) {
            json_object_set(page, "turns", turns);
            json_object_del(page, "next");
            return g_steal_pointer(&page);
        }
        /* The rest is of the same match, even if another becomes the current one meanwhile. */
        json_object_set(asked, "match", json_object_get(page, "match"));
        json_object_set(asked, "turn", json_object_get(page, "next"));
    }
    return NULL;
}

/* Before the end, the playouts would give away the map and the dice. */
static json_t *review_match(Client *client, json_t *params, gboolean plays_out, GError **error)
{
    static const char *const keys[] = {[PLAYOUT_FAIR] = "fair_player", [PLAYOUT_SOLVER] = "solver"};
    g_autoptr(json_t) review = review_fetch_turns(client, params, error);

    for (Playout player = 0; review && player < G_N_ELEMENTS(keys); player++) {
        json_t *playout =
            plays_out && !view_is_playing(review)
                ? playout_run(client, json_object_get(review, "match"), player, NULL, error)
                : json_null();

        if (json_object_set_new(review, keys[player], playout) != 0)
            return NULL;
    }
    return g_steal_pointer(&review);
}

json_t *review_import(Client *client, const char *path, GError **error)
{
    json_t *export = files_read_export(path, error);

    if (!export && !g_str_equal(path, "-") && !g_file_test(path, G_FILE_TEST_EXISTS))
        failure_append(error, "; to review a match, name it with -m");
    if (!export)
        return NULL;

    json_t *view = client_call(client, "import",
                               json_pack("{so sb}", "export", export, "temporary", TRUE), error);
    if (!view)
        files_name_in_error(path, error);
    return view;
}

static json_t *review_file(Client *client, const char *path, gboolean plays_out, GError **error)
{
    g_autoptr(json_t) view = review_import(client, path, error);

    if (!view)
        return NULL;

    const json_t *match = json_object_get(view, "match");
    json_t *review = review_match(client, json_pack("{sO}", "match", match), plays_out, error);
    playout_discard(client, match);
    json_object_set_new(review, "match", json_null());
    json_object_set_new(review, "file", json_from_word(path));
    return review;
}

/* A batch lends its match to every line. */
json_t *fetch_review(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    const char *path = invocation_word(invocation, 0);

    if (!path)
        return review_match(context->client, command_params(invocation, error), TRUE, error);
    if (invocation_has(invocation, OPT_MATCH) && !invocation->in_batch) {
        failure_set(error, FAILURE_USAGE, "give a file or --match, not both");
        return NULL;
    }
    if (invocation->n_words == 1)
        return review_file(context->client, path, TRUE, error);

    g_autoptr(json_t) reviews = json_array();
    for (guint i = 0; i < invocation->n_words; i++)
        if (json_array_append_new(
                reviews,
                review_file(context->client, invocation_word(invocation, i), FALSE, error)) != 0)
            return NULL;
    return json_pack("{sO}", "files", reviews);
}

/* A template that names only the match's fields gives one line, and any other one for each turn. */
json_t *rows_review(const char *template, json_t *review)
{
    g_autoptr(GString) ignored = g_string_new(NULL);
    json_t *turns = json_object_get(review, "turns");
    const json_t *files = json_object_get(review, "files");

    if (!files && template_fill(ignored, template, review, NULL))
        return json_pack("[O]", review);

    json_t *rows = json_array();
    for (gsize i = 0; i < json_array_size(files); i++) {
        g_autoptr(json_t) more = rows_review(template, json_array_get(files, i));

        json_array_extend(rows, more);
    }
    for (gsize i = 0; i < json_array_size(turns); i++) {
        json_t *row = json_copy(json_array_get(turns, i));

        json_object_update_missing(row, review);
        json_array_append_new(rows, row);
    }
    return rows;
}
