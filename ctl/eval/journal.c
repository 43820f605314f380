#include "journal.h"

#include "outcome.h"
#include "saving.h"

#include "common/failure.h"
#include "common/stdfds.h"
#include "streams/messages.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    CHECKSUM_DIGITS = 12,
};

/* How the first line begins, and a line of seeds. */
static const char signature[] = "{\"eval_resume\":";
static const char seeds_key[] = "{\"seeds\":";

struct Journal {
    const char *path;
    FILE *file;
    const Setup *setup;
    json_t *facts;      /* the setup on its first line, as phrases; NULL if it is new */
    json_t *old_bots;   /* the phrases for the bots, which version 1 had there too */
    json_t *seeds;      /* the last line of seeds, or NULL */
    GString *unwritten; /* lines that go out with the next one */
    char *line;         /* getline()'s */
    size_t room;
    gint64 line_number;
};

/* Describing a run. The phrases are part of the file's format. */

G_GNUC_PRINTF(2, 3) static void add_fact(json_t *facts, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *fact = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_array_append_new(facts, json_from_word(fact));
}

static void add_folder_fact(json_t *facts, const char *option, const char *folder)
{
    g_autofree char *with_one_slash = g_build_filename(folder, "/", NULL);

    add_fact(facts, "%s %s", option, with_one_slash);
}

static void describe_game(json_t *facts, const Setup *setup)
{
    const char *map = jsontext_get_string(setup->match_params, "map");
    g_autofree char *sum = map ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, map, -1) : NULL;
    const char *key = NULL;
    json_t *value = NULL;

    add_fact(facts, "the game %s (rules %" G_GINT64_FORMAT ")",
             jsontext_get_string(setup->rules, "game"),
             jsontext_get_integer(setup->rules, "rules"));
    if (sum)
        add_fact(facts, "a map (checksum %.*s)", CHECKSUM_DIGITS, sum);
    json_object_foreach(json_object_get(setup->match_params, "options"), key, value)
        add_fact(facts, "--set %s=%s", key, json_string_value(value));
}

static void describe_options(json_t *facts, const Setup *setup)
{
    add_fact(facts, "--move-timeout %g", setup->move_timeout);
    add_fact(facts, "--max-turns %" G_GINT64_FORMAT, setup->max_turns);
    if (setup->start_timeout != setup->move_timeout)
        add_fact(facts, "--start-timeout %g", setup->start_timeout);
    if (setup->bot_format)
        add_fact(facts, "--bot-format '%s'", setup->bot_format);
    if (setup->bot_wrapper)
        add_fact(facts, "--bot-wrapper '%s'", setup->bot_wrapper);
    if (setup->bot_memory != DEFAULT_BOT_MEMORY)
        add_fact(facts, "--bot-memory %u", setup->bot_memory);
    for (guint i = 0; i < setup->bot_allows->len; i++)
        add_folder_fact(facts, "--bot-allow", setup->bot_allows->pdata[i]);
    if (setup->sends_end)
        add_fact(facts, "--send-end");
    if (setup->solver)
        add_fact(facts, "--against-best --time %g", setup->solve_time);
    if (setup->save_dir)
        add_folder_fact(facts, "--save", setup->save_dir);
}

/* The phrase is valid UTF-8, and yet tells apart names that are not. */
static char *describe_bot(const Player *player, const Player *first, gboolean with_checksum)
{
    g_autofree char *name = g_utf8_validate(player->name, -1, NULL) ? g_strdup(player->name)
                                                                    : text_escaped(player->name);
    GString *phrase = g_string_new(NULL);

    if (player->kind == PLAYER_HAND_IN)
        g_string_printf(phrase, "the bot %s", name);
    else
        g_string_printf(phrase, "'%s' as bot %td", name, player - first + 1);
    if (with_checksum && player->checksum)
        g_string_append_printf(phrase, " (checksum %.*s)", CHECKSUM_DIGITS, player->checksum);
    return g_string_free(phrase, FALSE);
}

static gboolean has_fact(const json_t *facts, const json_t *fact)
{
    for (gsize i = 0; i < json_array_size(facts); i++)
        if (json_equal(json_array_get(facts, i), fact))
            return TRUE;
    return FALSE;
}

static void append_differences(GString *out, const char *lead, const json_t *facts,
                               const json_t *others)
{
    guint count = 0;

    for (gsize i = 0; i < json_array_size(facts); i++) {
        const json_t *fact = json_array_get(facts, i);

        if (json_is_string(fact) && !has_fact(others, fact))
            g_string_append_printf(out, "%s%s", count++ == 0 ? lead : ", ",
                                   json_string_value(fact));
    }
}

/* The file */

static gboolean fail_to(const Journal *journal, const char *verb, GError **error)
{
    return fail(error, FAILURE_FILE, "cannot %s %s: %s", verb, journal->path, g_strerror(errno));
}

/* Sets `length` to 0 at the end. A last line that a kill has left unfinished is cut off. */
static gboolean read_line(Journal *journal, gsize *length, GError **error)
{
    const gssize size = getline(&journal->line, &journal->room, journal->file);

    journal->line_number++;
    *length = size > 0 && journal->line[size - 1] == '\n' ? size : 0;
    if (size < 0 && !feof(journal->file))
        return fail_to(journal, "read", error);
    if (size > 0 && journal->line_number == 1 &&
        memcmp(journal->line, signature, MIN((gsize)size, strlen(signature))) != 0)
        return fail(error, FAILURE_FILE, "%s was not written by --resume; name a new file",
                    journal->path);
    if (size > 0 && *length == 0 &&
        ftruncate(fileno(journal->file), ftello(journal->file) - size) != 0)
        return fail_to(journal, "write", error);
    return TRUE;
}

static void read_first_line(Journal *journal, gsize length)
{
    g_autoptr(json_t) first = jsontext_parse(journal->line, length, NULL, NULL);
    const json_t *facts = json_object_get(first, "run");

    journal->facts = json_array();
    for (gsize i = 0; i < json_array_size(facts); i++) {
        json_t *fact = json_array_get(facts, i);
        const char *text = json_is_string(fact) ? json_string_value(fact) : "";
        const gboolean is_bot = *text == '\'' || g_str_has_prefix(text, "the bot ");

        json_array_append(is_bot ? journal->old_bots : journal->facts, fact);
    }
}

/* Reads all but the outcomes, which cannot be placed until the seeds are known. */
static gboolean read_setup(Journal *journal, GError **error)
{
    gsize length = 0;

    while (read_line(journal, &length, error)) {
        if (length == 0)
            return TRUE;
        if (journal->line_number == 1) {
            read_first_line(journal, length);
        } else if (g_str_has_prefix(journal->line, seeds_key)) {
            json_decref(journal->seeds);
            journal->seeds = jsontext_parse(journal->line, length, NULL, NULL);
        }
    }
    return FALSE;
}

static gboolean open_file(Journal *journal, GError **error)
{
    struct stat file;

    if (g_str_equal(journal->path, "-") ||
        (stat(journal->path, &file) == 0 && !S_ISREG(file.st_mode)))
        return fail(error, FAILURE_FILE, "--resume is '%s'; give a regular file", journal->path);
    journal->file = fopen(journal->path, "a+e");
    if (!journal->file || fseek(journal->file, 0, SEEK_SET) != 0)
        return fail_to(journal, "open", error);
    /* Not flock(), which a child that is just starting would keep after a kill. */
    if (lockf(fileno(journal->file), F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES))
        return fail(error, FAILURE_FILE, "%s is in use by another eval", journal->path);
    return TRUE;
}

Journal *journal_open(const char *path, GError **error)
{
    g_autoptr(Journal) journal = g_new(Journal, 1);

    *journal = (Journal){.path = path, .old_bots = json_array(), .unwritten = g_string_new(NULL)};
    return open_file(journal, error) && read_setup(journal, error) ? g_steal_pointer(&journal)
                                                                   : NULL;
}

void journal_free(Journal *journal)
{
    if (journal->file)
        fclose(journal->file);
    json_decref(journal->facts);
    json_decref(journal->old_bots);
    json_decref(journal->seeds);
    g_string_free(journal->unwritten, TRUE);
    free(journal->line);
    g_free(journal);
}

gboolean journal_get_seeds(const Journal *journal, Seeds *seeds, GError **error)
{
    g_autoptr(json_t) listed = json_string("--seeds");
    const char *list = jsontext_get_string(journal->seeds, "seeds");
    const gint64 count = jsontext_get_integer(journal->seeds, "seeds");

    if (has_fact(journal->facts, listed))
        return seeds_init_list(seeds, list ? list : DEFAULT_SEEDS, error);
    if (count > 0)
        seeds_init_secret(seeds, count);
    return TRUE;
}

static gboolean flush(const Journal *journal, GError **error)
{
    GString *lines = journal->unwritten;
    const gboolean is_written = stdfds_write(fileno(journal->file), lines->str, lines->len);

    g_string_truncate(lines, 0);
    return is_written || fail_to(journal, "write", error);
}

static void add_entry(const Journal *journal, const char *bot, gint64 place, json_t *outcome)
{
    g_autoptr(json_t) entry = json_pack("{sI ss}", "place", (json_int_t)place, "bot", bot);

    json_object_update_missing(entry, outcome);
    json_object_del(entry, "player");
    jsontext_value(g_string_append_c(journal->unwritten, '['), entry);
    g_string_append(journal->unwritten, "]\n");
}

gboolean journal_note(Journal *journal, const Player *player, gint64 place, json_t *outcome,
                      GError **error)
{
    g_autofree char *bot = describe_bot(player, journal->setup->players, TRUE);

    add_entry(journal, bot, place, outcome);
    return flush(journal, error);
}

/* Taking a run up */

/* Each is also there without its checksum, as version 1 knew a command. */
static GHashTable *index_bots(const Setup *setup)
{
    GHashTable *bots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (Player *player = setup->players; player < setup->players + setup->n_players; player++) {
        if (player->kind == PLAYER_PAST)
            continue;
        g_hash_table_insert(bots, describe_bot(player, setup->players, TRUE), player);
        g_hash_table_insert(bots, describe_bot(player, setup->players, FALSE), player);
    }
    return bots;
}

/* Another version of a bot has had its folder of results since, so it cannot go on there. */
static void forget_if_overtaken(GHashTable *bots, const char *other)
{
    const char *checksum = g_strrstr(other, " (checksum ");
    g_autofree char *name = checksum ? g_strndup(other, checksum - other) : NULL;
    const Player *player = name ? g_hash_table_lookup(bots, name) : NULL;

    if (player && player->save_dir)
        g_hash_table_remove_all(player->outcomes);
}

/* Notes an outcome of version 1 again, unless a line of seeds shows that this has been done. */
static Player *find_old_bot(const Journal *journal, GHashTable *bots, json_t *outcome)
{
    const char *old = json_string_value(
        json_array_get(journal->old_bots, jsontext_get_integer(outcome, "player")));

    if (!old || journal->seeds)
        return NULL;

    Player *player = g_hash_table_lookup(bots, old);
    g_autofree char *now = player ? describe_bot(player, journal->setup->players, TRUE) : NULL;
    add_entry(journal, now ? now : old, jsontext_get_integer(outcome, "place"), outcome);
    return player;
}

/* Returns whose it is, or NULL. */
static Player *find_bot(const Journal *journal, GHashTable *bots, json_t *outcome)
{
    const char *bot = jsontext_get_string(outcome, "bot");

    if (!bot)
        return find_old_bot(journal, bots, outcome);

    Player *player = g_hash_table_lookup(bots, bot);
    if (!player)
        forget_if_overtaken(bots, bot);
    return player;
}

/* A list of seeds may have grown or shrunk at its end. A match in which the game failed before its
 * first view has no export. */
static gboolean take(const Journal *journal, Player *player, json_t *outcome, Seeds *seeds,
                     GError **error)
{
    const gint64 place = jsontext_get_integer(outcome, "place");
    const gint64 seed = jsontext_get_integer(outcome, "seed");

    if (place >= seeds->count)
        return TRUE;
    if (!seeds_settle(seeds, place, seed))
        return fail(error, FAILURE_FILE,
                    "%s is from another run; it has seed %" G_GINT64_FORMAT
                    " where this one has %" G_GINT64_FORMAT "; remove it to start anew",
                    journal->path, seed, seeds_get(seeds, place));
    if (journal->setup->solver && json_object_get(outcome, "best_score"))
        outcomes_put(journal->setup->solver->outcomes, outcome);
    if (player && (!player->save_dir || !json_object_get(outcome, "status") ||
                   saving_has_export(player, outcome))) {
        outcomes_put(player->outcomes, outcome);
        player->has_answered |= !json_object_get(outcome, "unanswered");
    }
    return TRUE;
}

static gboolean is_sound(const json_t *outcomes)
{
    for (gsize i = 0; i < json_array_size(outcomes); i++)
        if (!outcome_is_sound(json_array_get(outcomes, i)) ||
            jsontext_get_integer(json_array_get(outcomes, i), "place") < 0)
            return FALSE;
    return outcomes != NULL;
}

static gboolean take_all(Journal *journal, Seeds *seeds, GError **error)
{
    g_autoptr(GHashTable) bots = index_bots(journal->setup);
    gsize length = 0;

    rewind(journal->file);
    journal->line_number = 0;
    while (read_line(journal, &length, error)) {
        if (length == 0)
            return TRUE;

        g_autoptr(json_t) outcomes = jsontext_parse(journal->line, length, NULL, NULL);
        if (!is_sound(outcomes)) {
            message_warn(WARNING, "line %" G_GINT64_FORMAT " of %s is damaged, and is passed over",
                         journal->line_number, journal->path);
            continue;
        }
        for (gsize i = 0; i < json_array_size(outcomes); i++) {
            json_t *outcome = json_array_get(outcomes, i);

            if (!take(journal, find_bot(journal, bots, outcome), outcome, seeds, error))
                return FALSE;
        }
    }
    return FALSE;
}

static gboolean check_facts(const Journal *journal, const json_t *facts, GError **error)
{
    g_autoptr(GString) differences = g_string_new(NULL);

    append_differences(differences, "; it has ", journal->facts, facts);
    append_differences(differences, "; this one has ", facts, journal->facts);
    return differences->len == 0 ||
           fail(error, FAILURE_FILE, "%s is from another run%s; remove it to start anew",
                journal->path, differences->str);
}

/* A new file stays empty until it has a match, so a command that fails at once can be corrected. */
gboolean journal_resume(Journal *journal, const Setup *setup, Seeds *seeds, GError **error)
{
    g_autoptr(json_t) facts = json_array();
    g_autoptr(json_t) first = json_pack("{si sO}", "eval_resume", 2, "run", facts);
    g_autoptr(json_t) seeds_line = json_pack("{so}", "seeds", seeds_as_json(seeds));
    gint64 taken = 0;

    journal->setup = setup;
    describe_game(facts, setup);
    add_fact(facts, seeds->ranges ? "--seeds" : "--secret-seeds");
    describe_options(facts, setup);
    if (!journal->facts)
        jsontext_line(journal->unwritten, first);
    else if (!check_facts(journal, facts, error) || !take_all(journal, seeds, error))
        return FALSE;
    if (!json_equal(seeds_line, journal->seeds))
        jsontext_line(journal->unwritten, seeds_line);
    if (!journal->facts)
        return TRUE;

    for (guint i = 0; i < setup->n_players; i++)
        taken += setup->players[i].baseline ? 0 : g_hash_table_size(setup->players[i].outcomes);
    message_warn(NOTICE, "took %" G_GINT64_FORMAT " finished match%s from %s", taken,
                 taken == 1 ? "" : "es", journal->path);
    return flush(journal, error);
}
