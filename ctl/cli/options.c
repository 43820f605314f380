#include "options.h"

#include "fields.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <string.h>

enum {
    A_YEAR_IN_SECONDS = 366 * 24 * 60 * 60,
};

const char *const color_choices[] = {"auto", "always", "never", NULL};
const char *const keys_choices[] = {"arrows", "vi", NULL};

const OptionSpec option_specs[OPTIONS] = {
    [OPT_MATCH] = {"match", "NAME", "the match, instead of the current one (GAMECTL_MATCH)",
                   .kind = WORD_MATCH, .letter = 'm'},
    [OPT_JSON] = {"json", NULL, .help = "print JSON, also for errors"},
    [OPT_FORMAT] = {"format", "TEMPLATE", "print one line, such as '{status} {score}'",
                    .kind = WORD_TEMPLATE},
    [OPT_QUIET] = {"quiet", NULL, "print nothing, or only names", .letter = 'q'},
    [OPT_COLOR] = {"color", "WHEN", "auto, always or never (NO_COLOR)", .kind = WORD_COLOR},
    [OPT_TIMEOUT] = {"timeout", "SECONDS", "how long to wait for the daemon (default 30)",
                     .kind = WORD_DURATION, .highest = A_YEAR_IN_SECONDS},
    [OPT_STATE_DIR] = {"state-dir", "DIR", "the daemon's directory (GAMED_STATE_DIR)",
                       .kind = WORD_FILE},
    [OPT_SOCKET] = {"socket", "PATH", "the daemon's socket (GAMED_SOCKET)", .kind = WORD_FILE},
    [OPT_NO_START] = {"no-start", NULL, .help = "fail rather than start the daemon"},
    [OPT_HELP] = {"help", NULL, "explain gamectl, or one command", .letter = 'h'},
    [OPT_VERSION] = {"version", NULL, .help = "print the version"},
    [OPT_BOT] = {"bot", "COMMAND", "a shell command, :hint or :random; repeatable",
                 .kind = WORD_FILE},
    [OPT_BOTS] = {"bots", "DIR", "each program or folder in DIR, in a room of its own",
                  .kind = WORD_FILE},
    [OPT_BOT_MEMORY] = {"bot-memory", "MIB", "for each process in a room (default 1024)",
                        .kind = WORD_INTEGER, .lowest = 16, .highest = 1 << 24},
    [OPT_BOT_ALLOW] = {"bot-allow", "DIR", "let the rooms read DIR too; repeatable",
                       .kind = WORD_FILE},
    [OPT_BOT_WRAPPER] = {"bot-wrapper", "COMMAND", "put before each hand-in, in place of its room",
                         .kind = WORD_FILE},
    [OPT_BASELINE] = {"baseline", "FILE", "also rank these rows of an earlier eval --json",
                      .kind = WORD_FILE},
    [OPT_SEED] = {"seed", "N", "the seed, 0 to 2^53-1", .kind = WORD_INTEGER, .param = "seed",
                  .highest = HIGHEST_SEED},
    [OPT_SEEDS] = {"seeds", "LIST", "such as 3,7,10..20, or - (1..100 for a --bot)",
                   .kind = WORD_TEXT},
    [OPT_SECRET_SEEDS] = {"secret-seeds", "N", "play N seeds that no bot can foresee",
                          .kind = WORD_INTEGER, .lowest = 1, .highest = G_MAXINT32},
    [OPT_SET] = {"set", "KEY=VALUE", "an option of the game; may be repeated",
                 .kind = WORD_SETTING},
    [OPT_RANDOM] = {"random", NULL, "the map that generate gives for the seed", .param = "random"},
    [OPT_BUILTIN] = {"builtin", NULL, .help = "the game's built-in map instead"},
    [OPT_DAILY] = {"daily", NULL, .help = "the game of the day; takes it up if it was begun"},
    [OPT_REVIEW] = {"review", NULL, .help = "step through the match, or through an export"},
    [OPT_KEYS] = {"keys", "KEYS", "arrows, or vi for h, j, k and l (GAMECTL_KEYS)",
                  .kind = WORD_KEYS},
    [OPT_PLAIN] = {"plain", NULL, .help = "play line by line, as suits a screen reader"},
    [OPT_NAME] = {"name", "NAME", "the new match's name", .kind = WORD_MATCH, .param = "name"},
    [OPT_DETACH] = {"detach", NULL, "print only the name; leave the current match alone",
                    .letter = 'd'},
    [OPT_AT_TURN] = {"at-turn", "N", "only if the turn is N, so a retry never plays twice",
                     .kind = WORD_INTEGER, .param = "at_turn", .highest = HIGHEST_SEED},
    [OPT_TURN] = {"turn", "N", "the match as it was after N moves", .kind = WORD_INTEGER,
                  .param = "turn", .highest = HIGHEST_SEED},
    [OPT_GAME] = {"game", "GAME", "only matches of this game", .kind = WORD_GAME, .param = "game"},
    [OPT_STATUS] = {"status", "STATUS", "only those that are playing, won, lost or quit",
                    .kind = WORD_STATUS, .param = "status"},
    [OPT_OLDER_THAN] = {"older-than", "DAYS", "only those unchanged for this long",
                        .kind = WORD_AGE, .param = "older_than", .highest = G_MAXINT32},
    [OPT_MAP] = {"map", "FILE", "the map that was assigned", .kind = WORD_FILE},
    [OPT_JOBS] = {"jobs", "N", "how many bots play at once (default 1)", .kind = WORD_INTEGER,
                  .letter = 'j', .lowest = 1, .highest = 256},
    [OPT_BOT_FORMAT] = {"bot-format", "TEMPLATE", "the line that the bot reads, instead of JSON",
                        .kind = WORD_TEMPLATE},
    [OPT_SEND_END] = {"send-end", NULL, .help = "also send the last view, which takes no answer"},
    [OPT_START_TIMEOUT] = {"start-timeout", "SECONDS",
                           "for a bot's first answer (default: as a move)", .kind = WORD_DURATION,
                           .highest = A_YEAR_IN_SECONDS},
    [OPT_MOVE_TIMEOUT] = {"move-timeout", "SECONDS", "how long the bot may think (default 5)",
                          .kind = WORD_DURATION, .highest = A_YEAR_IN_SECONDS},
    [OPT_MAX_TURNS] = {"max-turns", "N", "how long a match may last (default 10000)",
                       .kind = WORD_INTEGER, .lowest = 1, .highest = HIGHEST_SEED},
    [OPT_AGAINST_BEST] = {"against-best", NULL, .help = "also give the solver's figures"},
    [OPT_TIME] = {"time", "SECONDS", "how long the solver may search (default 2)", .kind = WORD_AGE,
                  .param = "time", .highest = LONGEST_SOLVE_SECONDS},
    [OPT_SAVE] = {"save", "DIR", "keep each match's export as DIR/SEED.json", .kind = WORD_FILE},
    [OPT_RESUME] = {"resume", "FILE", "note each match in FILE, and skip those that it has",
                    .kind = WORD_FILE},
    [OPT_SUMMARY] = {"summary", NULL, .help = "with --json, --format or --csv, a line per bot"},
    [OPT_CSV] = {"csv", NULL, .help = "print CSV with a header, for a spreadsheet"},
    [OPT_FORCE] = {"force", NULL, .help = "kill a daemon that does not stop in 2 seconds"},
};

Option option_find(const char *word, const char **value)
{
    const gboolean is_long = g_str_has_prefix(word, "--");
    const gsize length = strcspn(word, "=");

    *value = NULL;
    for (Option option = 0; word[0] == '-' && word[1] != '\0' && option < OPTIONS; option++) {
        const OptionSpec *spec = &option_specs[option];

        if (is_long && strlen(spec->name) + 2 == length && g_str_has_prefix(word + 2, spec->name)) {
            *value = word[length] == '=' ? word + length + 1 : NULL;
            return option;
        }
        if (!is_long && word[1] == spec->letter && (word[2] == '\0' || spec->value)) {
            *value = word[2] != '\0' ? word + 2 : NULL;
            return option;
        }
    }
    return OPTIONS;
}

static gboolean check_amount(const OptionSpec *spec, const char *value, GError **error)
{
    char *end = NULL;
    const double amount = g_ascii_strtod(value, &end);

    if (end == value || *end != '\0' || value[strspn(value, "0123456789.")] != '\0' ||
        amount > (double)spec->highest || (amount == 0 && spec->kind == WORD_DURATION))
        return fail(error, FAILURE_USAGE,
                    "--%s is '%s'; give a number %s 0, up to %" G_GINT64_FORMAT, spec->name, value,
                    spec->kind == WORD_DURATION ? "above" : "from", spec->highest);
    return TRUE;
}

gboolean option_check_value(Option option, const char *value, GError **error)
{
    const OptionSpec *spec = &option_specs[option];
    Status status = STATUS_PLAYING;

    if (*value == '\0')
        return fail(error, FAILURE_USAGE, "--%s is empty; give it %s", spec->name, spec->value);
    switch (spec->kind) {
    case WORD_INTEGER:
        return g_ascii_string_to_unsigned(value, 10, spec->lowest, spec->highest, NULL, NULL) ||
               fail(error, FAILURE_USAGE,
                    "--%s is '%s'; give a whole number from %" G_GINT64_FORMAT
                    " to %" G_GINT64_FORMAT,
                    spec->name, value, spec->lowest, spec->highest);
    case WORD_DURATION:
    case WORD_AGE:
        return check_amount(spec, value, error);
    case WORD_TEMPLATE:
        return template_check(value, error);
    case WORD_SETTING:
        return (strchr(value, '=') && value[0] != '=') ||
               fail(error, FAILURE_USAGE, "--set is '%s'; give KEY=VALUE", value);
    case WORD_COLOR:
        return g_strv_contains(color_choices, value) ||
               fail(error, FAILURE_USAGE, "--color is '%s'; give auto, always or never", value);
    case WORD_KEYS:
        return g_strv_contains(keys_choices, value) ||
               fail(error, FAILURE_USAGE, "--keys is '%s'; give arrows or vi", value);
    case WORD_STATUS:
        return status_from_name(value, &status, error);
    default:
        return TRUE;
    }
}
