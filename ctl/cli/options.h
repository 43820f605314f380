/* Every option of gamectl. Parsing, help, the manual and completion all go by this table. */
#pragma once

#include <glib.h>

typedef enum {
    OPT_MATCH,
    OPT_JSON,
    OPT_FORMAT,
    OPT_QUIET,
    OPT_COLOR,
    OPT_TIMEOUT,
    OPT_STATE_DIR,
    OPT_SOCKET,
    OPT_NO_START,
    OPT_HELP,
    OPT_VERSION,
    /* Those above go with any command. */
    OPT_BOT,
    OPT_BOTS,
    OPT_BOT_MEMORY,
    OPT_BOT_ALLOW,
    OPT_BOT_WRAPPER,
    OPT_BASELINE,
    OPT_SEED,
    OPT_SEEDS,
    OPT_SECRET_SEEDS,
    OPT_SET,
    OPT_RANDOM,
    OPT_BUILTIN,
    OPT_DAILY,
    OPT_REVIEW,
    OPT_KEYS,
    OPT_PLAIN,
    OPT_NAME,
    OPT_DETACH,
    OPT_AT_TURN,
    OPT_TURN,
    OPT_GAME,
    OPT_STATUS,
    OPT_OLDER_THAN,
    OPT_MAP,
    OPT_JOBS,
    OPT_BOT_FORMAT,
    OPT_SEND_END,
    OPT_START_TIMEOUT,
    OPT_MOVE_TIMEOUT,
    OPT_MAX_TURNS,
    OPT_AGAINST_BEST,
    OPT_TIME,
    OPT_SAVE,
    OPT_RESUME,
    OPT_SUMMARY,
    OPT_CSV,
    OPT_FORCE,
    OPTIONS,
} Option;

typedef guint64 OptionSet;
#define OPTION_BIT(option) ((OptionSet)1 << (option))
#define GLOBAL_OPTIONS (OPTION_BIT(OPT_VERSION + 1) - 1)

/* What an argument or an option's value is: how it is checked, and what completes it. */
typedef enum {
    WORD_NONE,
    WORD_TEXT,
    WORD_INTEGER,
    WORD_DURATION, /* above zero; may have a fraction */
    WORD_AGE,      /* likewise, from zero */
    WORD_TEMPLATE,
    WORD_SETTING,
    WORD_COLOR,
    WORD_KEYS,
    WORD_STATUS,
    WORD_FILE,
    WORD_GAME,
    WORD_GAME_OR_FILE,
    WORD_MATCH,
    WORD_MOVE,
    WORD_FIELD,
    WORD_COMMAND,
} WordKind;

typedef struct {
    const char *name;
    const char *value; /* what help calls it; NULL for a flag */
    const char *help;
    const char *param; /* the request's parameter that it goes into as it is, or NULL */
    gint64 lowest;
    gint64 highest;
    WordKind kind;
    char letter;
} OptionSpec;

extern const OptionSpec option_specs[OPTIONS];
extern const char *const color_choices[];
extern const char *const keys_choices[];

/* The option that a word such as -m or --match=x names, or OPTIONS. `value` is set to a value
 * that is joined to it, or NULL. */
Option option_find(const char *word, const char **value);

gboolean option_check_value(Option option, const char *value, GError **error);
