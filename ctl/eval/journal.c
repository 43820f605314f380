#include "journal.h"

#include "common/failure.h"
#include "common/stdfds.h"
#include "streams/messages.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    CHECKSUM_DIGITS = 12,
    MOST_DIFFERENCES = 3,
};

/* How the first line begins. */
static const char signature[] = "{\"eval_resume\":1,";

struct Journal {
    const char *path;
    guint n_players;
    FILE *file;
    json_t *facts; /* all that decides this run's results, as phrases */
    gboolean is_begun;
    char *line; /* getline()'s */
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

static void add_checksum(json_t *facts, const char *name, const char *bytes, gsize length)
{
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, length);

    add_fact(facts, "%s (checksum %.*s)", name, CHECKSUM_DIGITS, sum);
}

static void describe_game(json_t *facts, const Terms *terms)
{
    const char *map = jsontext_get_string(terms->match_params, "map");
    const char *key = NULL;
    const json_t *value = NULL;

    add_fact(facts, "the game %s (rules %" G_GINT64_FORMAT ")",
             jsontext_get_string(terms->rules, "game"),
             jsontext_get_integer(terms->rules, "rules"));
    if (map)
        add_checksum(facts, "a map", map, strlen(map));
    json_object_foreach(json_object_get(terms->match_params, "options"), key, value)
        add_fact(facts, "--set %s=%s", key, json_string_value(value));
}

static void describe_options(json_t *facts, const Terms *terms)
{
    add_fact(facts, terms->has_secret_seeds ? "--secret-seeds" : "--seeds");
    add_fact(facts, "--move-timeout %g", terms->move_timeout);
    add_fact(facts, "--max-turns %" G_GINT64_FORMAT, terms->max_turns);
    if (terms->start_timeout != terms->move_timeout)
        add_fact(facts, "--start-timeout %g", terms->start_timeout);
    if (terms->bot_format)
        add_fact(facts, "--bot-format '%s'", terms->bot_format);
    if (terms->bot_wrapper)
        add_fact(facts, "--bot-wrapper '%s'", terms->bot_wrapper);
    if (terms->sends_end)
        add_fact(facts, "--send-end");
    if (terms->solve_params)
        add_fact(facts, "--against-best --time %g",
                 json_number_value(json_object_get(terms->solve_params, "time")));
    if (terms->save_dir) {
        g_autofree char *with_one_slash = g_build_filename(terms->save_dir, "/", NULL);

        add_fact(facts, "--save %s", with_one_slash);
    }
}

/* A file that has changed is another bot. What a command runs cannot be known. */
static gboolean describe_players(json_t *facts, const Terms *terms, GError **error)
{
    for (guint i = 0; i < terms->n_players; i++) {
        const Player *player = &terms->players[i];

        if (player->kind == PLAYER_PAST)
            continue;
        if (player->kind != PLAYER_FILE) {
            add_fact(facts, "'%s' as bot %u", player->name, i + 1);
            continue;
        }

        g_autofree char *name = g_strdup_printf("the bot %s", player->name);
        g_autofree char *bytes = NULL;
        gsize length = 0;
        if (!g_file_get_contents(player->path, &bytes, &length, error)) {
            failure_recast(error, FAILURE_FILE, "--resume reads each bot: ");
            return FALSE;
        }
        add_checksum(facts, name, bytes, length);
    }
    return TRUE;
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

        if (json_is_string(fact) && !has_fact(others, fact) && count++ < MOST_DIFFERENCES)
            g_string_append_printf(out, "%s%s", count == 1 ? lead : ", ", json_string_value(fact));
    }
    if (count > MOST_DIFFERENCES)
        g_string_append_printf(out, " and %u more", count - MOST_DIFFERENCES);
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

static gboolean check_first_line(Journal *journal, GError **error)
{
    gsize length = 0;

    if (!read_line(journal, &length, error))
        return FALSE;
    journal->is_begun = length > 0;
    if (!journal->is_begun)
        return TRUE;

    g_autoptr(json_t) first = jsontext_parse(journal->line, length, NULL, NULL);
    const json_t *facts = json_object_get(first, "run");
    g_autoptr(GString) differences = g_string_new(NULL);

    append_differences(differences, "; it has ", facts, journal->facts);
    append_differences(differences, "; this one has ", journal->facts, facts);
    return differences->len == 0 ||
           fail(error, FAILURE_FILE, "%s is from another run%s; remove it to start anew",
                journal->path, differences->str);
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

Journal *journal_open(const char *path, const Terms *terms, GError **error)
{
    g_autoptr(Journal) journal = g_new(Journal, 1);

    *journal = (Journal){.path = path, .n_players = terms->n_players, .facts = json_array()};
    describe_game(journal->facts, terms);
    describe_options(journal->facts, terms);
    return describe_players(journal->facts, terms, error) && open_file(journal, error) &&
                   check_first_line(journal, error)
               ? g_steal_pointer(&journal)
               : NULL;
}

void journal_free(Journal *journal)
{
    if (journal->file)
        fclose(journal->file);
    json_decref(journal->facts);
    free(journal->line);
    g_free(journal);
}

const char *journal_path(const Journal *journal)
{
    return journal->path;
}

gboolean journal_is_begun(const Journal *journal)
{
    return journal->is_begun;
}

/* NULL if the line is damaged. */
static Round *parse_round(const Journal *journal, gsize length)
{
    g_autoptr(json_t) outcomes = jsontext_parse(journal->line, length, NULL, NULL);
    const json_t *first = json_array_get(outcomes, 0);
    g_autoptr(Round) round = round_new(jsontext_get_integer(first, "place"), journal->n_players);

    round->seed = jsontext_get_integer(first, "seed");
    for (gsize i = 0; i < json_array_size(outcomes); i++) {
        json_t *outcome = json_array_get(outcomes, i);
        const gint64 player = jsontext_get_integer(outcome, "player");

        if (!outcome_is_sound(outcome) || player < 0 || player >= round->n_outcomes ||
            round->outcomes[player])
            return NULL;
        round->outcomes[player] = json_incref(outcome);
    }
    return first && round->place >= 0 ? g_steal_pointer(&round) : NULL;
}

gboolean journal_read(Journal *journal, Round **round, GError **error)
{
    gsize length = 0;

    *round = NULL;
    while (read_line(journal, &length, error)) {
        if (length == 0 || (*round = parse_round(journal, length)))
            return TRUE;
        message_warn(WARNING, "line %" G_GINT64_FORMAT " of %s is damaged, and is passed over",
                     journal->line_number, journal->path);
    }
    return FALSE;
}

/* The first line waits for a match, so a command that fails at once can be corrected. */
gboolean journal_note(Journal *journal, const Round *round, guint first, guint end, GError **error)
{
    g_autoptr(json_t) outcomes = json_array();
    g_autoptr(GString) text = g_string_new(NULL);

    if (!journal->is_begun) {
        jsontext_value(g_string_append(g_string_append(text, signature), "\"run\":"),
                       journal->facts);
        g_string_append(text, "}\n");
        journal->is_begun = TRUE;
    }
    for (guint i = first; i < end; i++) {
        if (!round->outcomes[i])
            continue;

        json_t *entry = json_pack("{sI si}", "place", (json_int_t)round->place, "player", (int)i);
        json_object_update(entry, round->outcomes[i]);
        json_array_append_new(outcomes, entry);
    }
    jsontext_line(text, outcomes);
    return stdfds_write(fileno(journal->file), text->str, text->len) ||
           fail_to(journal, "write", error);
}
