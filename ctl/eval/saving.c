#include "saving.h"

#include "paths.h"

#include "common/failure.h"
#include "streams/messages.h"

#include <errno.h>
#include <stdio.h>

static gboolean has_hand_in_named(const Setup *setup, const char *name)
{
    for (guint i = 0; i < setup->n_players; i++)
        if (setup->players[i].kind == PLAYER_HAND_IN && g_str_equal(setup->players[i].name, name))
            return TRUE;
    return FALSE;
}

/* A command is no name for a folder, so it has its number, which a hand-in may have taken. */
static char *choose_folder(const Setup *setup, guint index)
{
    const Player *player = &setup->players[index];

    if (setup->is_lone)
        return g_strdup(setup->save_dir);
    if (player->kind == PLAYER_HAND_IN)
        return g_build_filename(setup->save_dir, player->name, NULL);

    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "%u", index + 1);
    while (has_hand_in_named(setup, name->str))
        g_string_append_c(name, '_');
    return g_build_filename(setup->save_dir, name->str, NULL);
}

void saving_choose_folders(const Setup *setup)
{
    for (guint i = 0; setup->save_dir && i < setup->n_players; i++)
        if (setup->players[i].kind != PLAYER_PAST)
            setup->players[i].save_dir = choose_folder(setup, i);
}

char *saving_export_path(const Player *player, gint64 seed)
{
    return g_strdup_printf("%s/%" G_GINT64_FORMAT ".json", player->save_dir, seed);
}

char *saving_log_path(const Player *player)
{
    return g_build_filename(player->save_dir, "stderr.log", NULL);
}

static char *find_unused_attic(const char *save_dir)
{
    for (guint number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%u", number);
        g_autofree char *path = g_build_filename(save_dir, SET_ASIDE, name, NULL);

        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
}

/* No other folder is ever moved. */
static gboolean has_results(const char *folder)
{
    g_autoptr(GPtrArray) paths = folder_list(folder, NULL);

    for (guint i = 0; paths && i < paths->len; i++)
        if (g_regex_match_simple("/(\\d+\\.json|stderr\\.log)$", paths->pdata[i], G_REGEX_RAW, 0))
            return TRUE;
    return FALSE;
}

static gboolean prepare_folder(const Player *player, const char *attic, guint *n_moved,
                               GError **error)
{
    const gboolean is_hand_in = player->kind == PLAYER_HAND_IN;
    g_autofree char *log = saving_log_path(player);

    if (is_hand_in && g_hash_table_size(player->outcomes) == 0 && has_results(player->save_dir)) {
        g_autofree char *aside = g_build_filename(attic, player->name, NULL);

        if (g_mkdir_with_parents(attic, 0777) != 0 || rename(player->save_dir, aside) != 0)
            return fail(error, FAILURE_FILE, "cannot move %s to %s: %s", player->save_dir, aside,
                        g_strerror(errno));
        ++*n_moved;
    }
    if (g_mkdir_with_parents(player->save_dir, 0777) != 0)
        return fail(error, FAILURE_FILE, "cannot make the directory %s: %s", player->save_dir,
                    g_strerror(errno));
    return !is_hand_in || g_file_test(log, G_FILE_TEST_EXISTS) ||
           g_file_set_contents(log, "", 0, error);
}

gboolean saving_prepare(const Setup *setup, GError **error)
{
    g_autofree char *attic = find_unused_attic(setup->save_dir);
    gboolean is_well = TRUE;
    guint n_moved = 0;

    for (guint i = 0; is_well && i < setup->n_players; i++)
        if (setup->players[i].save_dir)
            is_well = prepare_folder(&setup->players[i], attic, &n_moved, error);
    if (n_moved > 0)
        message_warn(NOTICE, "moved the earlier results of %u hand-in%s to %s", n_moved,
                     n_moved == 1 ? "" : "s", attic);
    return is_well;
}

static void note_digest(json_t *outcome, const char *export, gsize length)
{
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)export, length);

    json_object_set_new(outcome, "saved", json_string(digest));
}

char *saving_take_export(json_t *outcome)
{
    if (!json_object_get(outcome, "export"))
        return NULL;

    GString *text = g_string_new(NULL);
    jsontext_line(text, json_object_get(outcome, "export"));
    json_object_del(outcome, "export");
    note_digest(outcome, text->str, text->len);
    return g_string_free(text, FALSE);
}

gboolean saving_write(const Player *player, gint64 seed, const char *export, GError **error)
{
    g_autofree char *path = saving_export_path(player, seed);

    return g_file_set_contents_full(
        path, export, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666,
        error);
}

/* A resume file of version 1 has no digests, and there any export of the seed will do. */
gboolean saving_has_export(const Player *player, json_t *outcome)
{
    g_autofree char *path = saving_export_path(player, jsontext_get_integer(outcome, "seed"));
    g_autoptr(json_t) noted = json_incref(json_object_get(outcome, "saved"));
    g_autofree char *text = NULL;
    gsize length = 0;

    if (!g_file_get_contents(path, &text, &length, NULL))
        return FALSE;
    note_digest(outcome, text, length);
    if (noted)
        return json_equal(noted, json_object_get(outcome, "saved"));

    g_autoptr(json_t) export = jsontext_parse(text, length, NULL, NULL);
    return json_equal(json_object_get(export, "seed"), json_object_get(outcome, "seed"));
}
