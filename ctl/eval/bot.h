/* A bot's process: a shell command in a process group of its own, spoken to in lines. */
#pragma once

#include "common/linebuffer.h"

typedef enum {
    FORFEIT_NONE,
    FORFEIT_ILLEGAL_MOVE,
    FORFEIT_BOT_EXITED,
    FORFEIT_TIMEOUT,
    FORFEIT_MAX_TURNS,
    FORFEITS,
} Forfeit;

/* NULL for FORFEIT_NONE. */
const char *forfeit_name(Forfeit forfeit);

/* Starts as zero. */
typedef struct {
    GPid pid; /* 0 while it is not running */
    int to_bot;
    int from_bot;
    LineBuffer answers;
} Bot;

/* From here on, a signal that ends this program ends every bot first. Call it before any thread. */
void bot_guard_process(void);

gboolean bot_start(Bot *bot, const char *command, GError **error);

/* Sends a line and waits for one. `answer` lasts until the next call. */
Forfeit bot_ask(Bot *bot, const GString *line, double seconds, const char **answer);

/* Ends its whole process group, once it has had `grace` seconds to see the end of its input. */
void bot_stop(Bot *bot, double grace);

/* Ends every bot's processes, so that whoever waits for an answer gives up. */
void bot_kill_all(void);
