/* The interface between gamed and a game. This header is the whole contract.
 *
 * A plugin is a shared library that exports one symbol, gamed_game(). Build and test one with
 *
 *     cc -shared -o mygame.so mygame.c $(pkg-config --cflags --libs gamed)
 *     gamed --check mygame.so
 *
 * A game knows only rules. It has one player, does no I/O, keeps no global state and takes all
 * its chance from roll(). The rules version, map, options, seed and moves must decide everything,
 * because the host stores nothing else: restart, undo, fork, import and reload all replay them.
 *
 * Ownership. What the host passes in is the host's, and lasts until the callback returns. The
 * host copies whatever is passed to its functions. What a callback returns is the host's to free.
 * No pointer is NULL unless its comment allows it. Every string is UTF-8.
 *
 * Processes. A game runs in the daemon or in worker processes, several of which may have it loaded
 * at once. A state is used by one thread at a time, and may be made again by replay at any moment.
 * The game's other clients wait for every callback but solve(), hint(), move_chance() and
 * move_score(), so be quick.
 *
 * Growth. Nothing here is ever changed or removed. New members go at the end of GamedGame,
 * GamedHost, GamedSolution and GamedHint, which carry their size; the other structures never grow.
 * The host reads the members that an older plugin lacks as zero. A plugin that must also run on an
 * older host tests GAMED_HAS() before it uses a later member. */
#ifndef GAMED_GAME_H
#define GAMED_GAME_H

#include <glib.h>

G_BEGIN_DECLS

#define GAMED_ABI 1

/* Whether the GamedHost, GamedSolution or GamedHint at `pointer` is new enough for `member`. */
#define GAMED_HAS(pointer, member)                                                                 \
    ((gsize)((const char *)&(pointer)->member - (const char *)(pointer)) < (pointer)->size)

/* Codes in the GError domain `host->errors`. A message is a lower-case phrase with no full stop,
 * and tells the player nothing that the view hides. */
typedef enum {
    GAMED_ERROR_BAD_MAP = 1,
    GAMED_ERROR_BAD_OPTION = 2,
    GAMED_ERROR_ILLEGAL_MOVE = 3,
    GAMED_ERROR_OLD_RULES = 4, /* create() can no longer play that rules version */
} GamedError;

typedef enum {
    GAMED_PLAYING = 0,
    GAMED_WON = 1,
    GAMED_LOST = 2,
} GamedStatus;

typedef struct {
    GamedStatus status;
    gint64 score;
} GamedOutcome;

/* A line of a map with at least one word on it. */
typedef struct {
    guint number; /* in the file, from 1 */
    guint n_words;
    const char *const *words;
} GamedLine;

/* Whether a line is data rather than a title; see read_lines(). */
typedef gboolean (*GamedIsData)(const GamedLine *line);

/* A *style* is NULL, or words from: bold dim reverse red green yellow blue magenta cyan white, and
 * colours such as #ffd700. The named colours can be read on any terminal, dark or light. A colour
 * after the word `on` is the background, and then the text is black or white unless a colour before
 * it says otherwise. With a background, dim and reverse serve only where colours are lacking. */

/* An entry of a legend. A line of draw()'s text whose words all match entries of the descriptor's
 * legend is a row of the board. Terminals colour it, and without scene() it is the scene's board,
 * with the other lines above it or beside it. */
typedef struct {
    const char *symbol;
    const char *meaning;
    const char *style;
    /* NULL, or a pattern with * and ? for the words that `symbol` stands for. */
    const char *pattern;
    gboolean is_player; /* scrolling keeps this symbol in the middle */
} GamedSymbol;

/* The parts of a scene. Their strings are single lines, and any of them may be NULL unless it is
 * marked as required. A move in them is one that list_moves() offers, so a finished match has
 * none. A scene shows only its own legend, and not the descriptor's. */

/* The first board of a scene is the main one, whose tiles grow with the window. Any other is a
 * small map, which is shown if there is room. */
typedef struct {
    guint rows; /* each from 1 to 1000 */
    guint columns;
    const char *title; /* of a small map */
    /* The widest that a cell's symbol and its note will get, so that tiles keep their size. Each
     * is at most 1000. */
    guint symbol_width;
    guint note_width;
    gboolean has_row_numbers;
    gboolean has_column_numbers;
    const char *column_labels; /* in place of those numbers, such as "a b c" */
    gboolean has_gaps;         /* between its tiles, which then need more room to grow */
    const char *move_name;     /* a word for what a cell's `move` does, such as "dig" */
    const char *other_name;    /* the same for its `other_move`, */
    const char *other_key;     /* and the one character that plays that */
} GamedBoard;

/* If cells have moves and no choice has an arrow key, the board has a cursor. The cursor covers all
 * the cells that have the same move, such as a whole column. */
typedef struct {
    const char *symbol;
    const char *brief; /* stands for the symbol in a window that is too narrow for that */
    const char *note;  /* goes below the symbol, if the tile is large enough */
    const char *style;
    const char *move;       /* played by Enter or a left click */
    const char *other_move; /* played by the board's other key or a right click */
    gboolean is_focus;      /* scrolling keeps it in sight, and the cursor begins on it */
} GamedCell;

typedef struct {
    const char *label; /* required */
    gint64 value;
    gint64 most;       /* the value of a full bar, from 1 */
    const char *text;  /* follows the bar, in place of the value */
    const char *color; /* of the bar: one colour, as in a style */
} GamedGauge;

typedef enum {
    GAMED_LINE_PANEL = 0,      /* beside the board, or else below it */
    GAMED_LINE_ROW = 1,        /* of a table there, with tabs; its first row is its heading */
    GAMED_LINE_MARKED_ROW = 2, /* a row that stands out */
    GAMED_LINE_HEADING = 3,    /* above the board */
    GAMED_LINE_CAPTION = 4,  /* begins the messages of the last move, to say what they are about */
    GAMED_LINE_QUESTION = 5, /* or the verdict. Without one, the last line of draw() asks */
} GamedLineKind;

/* A scene with no choices gets one for each move that no cell has, if those are 8 or fewer.
 * The player types `:` before a word that begins with the character of a key. */
typedef struct {
    const char *move; /* required */
    const char *keys; /* that play it, with spaces between: up, down, left, right or a character */
    const char *warning;  /* is shown beside it, and a click then only highlights it */
    gboolean is_default;  /* it begins highlighted, so that Enter plays it */
    gboolean needs_enter; /* its keys only highlight it */
} GamedChoice;

/* The host's services to one match. Pass each function the `host` that the callback was given.
 * Each names the callbacks that may use it; any other use fails the request. */
typedef struct GamedHost GamedHost;
struct GamedHost {
    gsize size;
    GQuark errors;

    /* Any callback: the value of a declared option, or `unset` if it has none. */
    gint64 (*option)(const GamedHost *host, const char *name, gint64 unset);

    /* create, apply, generate: a number from 0 to `highest`. It is the next output of SplitMix64
     * modulo highest + 1. generate() draws from a stream of its own. */
    guint64 (*roll)(const GamedHost *host, guint64 highest);

    /* create, apply: adds a sentence of up to 1000 bytes to the view's `messages`. */
    void (*say)(const GamedHost *host, const char *format, ...) G_GNUC_PRINTF(2, 3);

    /* create: the map's lines of data, ended by one with no words. Words are split at white
     * space, commas, semicolons and double quotes; `#` starts a comment. The data begins at the
     * first line that is mostly numbers or that `is_data` (may be NULL) accepts; the lines above
     * are titles, and are left out.
     *
     * If create() then refuses the map, it may be called again, with the dice and messages as at
     * first, on a tidied text with the same line numbers: without mail quoting, code fences, rules,
     * brackets and `//` comments, and with 4.0 or 4e0 as 4. A map that is accepted as written is
     * never tidied. */
    const GamedLine *(*read_lines)(const GamedHost *host, GamedIsData is_data);

    /* create: sets a GAMED_ERROR_BAD_MAP about a line, or about the whole file if `line` is 0.
     * Say what was found and what was expected. */
    void (*bad_map)(GError **error, guint line, const char *format, ...) G_GNUC_PRINTF(3, 4);

    /* list_moves, solve, hint: adds a move in its canonical spelling. */
    void (*offer)(const GamedHost *host, const char *move);

    /* describe: adds a field to the view's `state`. `key` is NULL inside a list, and only there.
     * A NULL string is null. Every begin needs its end(); they nest up to 32 deep. */
    void (*put_number)(const GamedHost *host, const char *key, gint64 value);
    void (*put_boolean)(const GamedHost *host, const char *key, gboolean value);
    void (*put_string)(const GamedHost *host, const char *key, const char *value);
    void (*begin_object)(const GamedHost *host, const char *key);
    void (*begin_list)(const GamedHost *host, const char *key);
    void (*end)(const GamedHost *host);

    /* solve: TRUE once it is time to return. Ask at least every few milliseconds. */
    gboolean (*out_of_time)(const GamedHost *host);

    /* create, after read_lines(): the first of the titles, which run on into the lines that
     * read_lines() returned. */
    const GamedLine *(*read_titles)(const GamedHost *host);

    /* Any callback: whether a line has no more numbers than words of two characters or more. A game
     * may pass over such a line once its data is complete. */
    gboolean (*is_note)(const GamedLine *line);

    /* scene: each adds a part. A board is followed by all of its cells, row by row. The panel shows
     * its parts in the order given, and cuts the legend short if it has to. */
    void (*add_board)(const GamedHost *host, const GamedBoard *board);
    void (*add_cell)(const GamedHost *host, const GamedCell *cell);
    void (*add_gauge)(const GamedHost *host, const GamedGauge *gauge);
    void (*add_line)(const GamedHost *host, GamedLineKind kind, const char *style,
                     const char *format, ...) G_GNUC_PRINTF(4, 5);
    void (*add_symbol)(const GamedHost *host, const GamedSymbol *symbol);
    void (*add_choice)(const GamedHost *host, const GamedChoice *choice);
};

typedef enum {
    GAMED_OPTION_NO_DEFAULT = 1 << 0,    /* unset unless the player sets it */
    GAMED_OPTION_GENERATE_ONLY = 1 << 1, /* shapes a generated map; no part of a match */
} GamedOptionFlags;

/* A whole number that `--set NAME=VALUE` chooses. The host checks the range. */
typedef struct {
    const char *name; /* spelled like a game's name */
    const char *help;
    gint64 lowest;
    gint64 highest;
    gint64 default_value;
    GamedOptionFlags flags;
} GamedOption;

/* Colours a rectangle of a picture. Lines and columns count from 0, and later patches cover
 * earlier ones. */
typedef struct {
    guint line;
    guint column;
    guint lines;
    guint columns;
    const char *style;
} GamedPatch;

typedef enum {
    GAMED_DRAW_BRIEF = 0, /* after a move; may leave out what did not change */
    GAMED_DRAW_FULL = 1,
} GamedDetail;

/* What solve() found. It starts as zero, but for `size`. */
typedef struct {
    gsize size;
    double win_probability;
    double expected_score;
    gboolean proven; /* no play is better */
} GamedSolution;

/* What hint() adds to its move. It starts as zero, but for `size`. */
typedef struct {
    gsize size;
    gboolean has_win_chance;
    double win_chance; /* 0 to 1, by following the hints, over all maps that look like this one */
} GamedHint;

/* Write this with designated initialisers, as a constant. */
typedef struct {
    guint abi;  /* GAMED_ABI */
    gsize size; /* sizeof(GamedGame) */

    const char *name;  /* 1 to 32 of a-z 0-9 _ -, starting with a letter */
    const char *title; /* one line */
    guint rules;       /* from 1; raise it whenever the same moves would give another match */
    const char *instructions;

    /* Each of these may be NULL or FALSE. Text fits 76 columns and ends in a newline. */
    const GamedOption *options; /* ended by an entry with no name */
    const char *builtin_map;    /* NULL for a game that takes no map */
    const char *map_format;     /* explains a map file to a person */
    const GamedSymbol *legend;  /* ended by an entry with no symbol */
    const char *splash;         /* what `gamectl play` opens with */
    gboolean has_menu;          /* the splash screen offers start, instructions and quit */
    const char *map_prompt;     /* one line with no newline: `play` asks it when given no map */
    const char *win_screen;
    const char *lose_screen;

    /* Required. Returns a new state, or NULL with `error` set. `rules` is the version under which
     * the match began, never above the descriptor's. `map` is NULL if the game takes none, and
     * otherwise any text at all. */
    gpointer (*create)(const GamedHost *host, guint rules, const char *map, GError **error);
    void (*destroy)(gpointer state);

    /* Required. Plays a move and returns its canonical spelling (1 to 256 bytes, no control
     * characters) in memory from g_malloc(); or sets `error`, changes nothing and returns NULL.
     * `move` has its ASCII letters in lower case and single spaces between words. Called only
     * while the match is being played, and never with `exit`, which the host plays. */
    char *(*apply)(const GamedHost *host, gpointer state, const char *move, GError **error);

    /* Required. Offers every legal move: at least one. Called only while playing. */
    void (*list_moves)(const GamedHost *host, gconstpointer state);

    /* Required. */
    GamedOutcome (*outcome)(gconstpointer state);

    /* Required. What the player may know: describe() puts it in fields for scripts, and draw()
     * appends it to the empty `text` for people, as whole lines without colour. While playing,
     * the last line is the question being asked. The host sets the messages above it. */
    void (*describe)(const GamedHost *host, gconstpointer state);
    void (*draw)(const GamedHost *host, gconstpointer state, GamedDetail detail, GString *text);

    /* May be NULL. Returns the text of a map that can be won with the options, in memory from
     * g_malloc(); or NULL with `error` set. */
    char *(*generate)(const GamedHost *host, GError **error);

    /* May be NULL. Offers, in order, the best moves that are certain from here, and fills in
     * `solution`. It offers `exit` alone if the match is proven lost, and nothing if time ran out
     * first. Called only while playing. */
    void (*solve)(const GamedHost *host, gconstpointer state, GamedSolution *solution);

    /* May be NULL. Roughly how many bytes a state holds, for the host's memory budget. Without it
     * the host guesses from the length of the map. */
    gsize (*footprint)(gconstpointer state);

    /* May be NULL. The fair player: offers one legal move, the best from what the player has been
     * shown, and fills in `hint`. Two matches whose views have been the same must get the same
     * answer, so it reads nothing hidden and no clock. Following it must end the match. Called
     * only while playing. */
    void (*hint)(const GamedHost *host, gconstpointer state, GamedHint *hint);

    /* May be NULL. Appends the whole map, with all that was hidden, to the empty `text`, as whole
     * lines without colour. Called only once the match is over, which may be by `exit`.
     * `verify` takes two maps for the same if this and describe() are the same at turn 0. */
    void (*reveal)(const GamedHost *host, gconstpointer state, GString *text);

    /* May be FALSE. Moves name a row and a column from 1, so `gamectl play` numbers the board. */
    gboolean has_coordinates;

    /* May be NULL. Returns the chance of winning, from 0 to 1, if `move` is made now and the fair
     * player goes on from there; for the hint's own move, that is the hint's chance. Like hint(),
     * it reads nothing hidden and no clock. `move` is one that list_moves() offers. Called only
     * where hint() gives a chance. With it, a review can tell the player's choices from luck. */
    double (*move_chance)(const GamedHost *host, gconstpointer state, const char *move);

    /* May be NULL. One line that `gamectl play` prints after `exit`. It is a template as for
     * --format, such as "You had {score} coins.", filled in from the view before that move. */
    const char *exit_line;

    /* May be NULL. Says what `gamectl play` shows on a full screen, with the add_ functions. It
     * shows only what the player may know, unless `is_whole` asks for the whole map and the way
     * that was taken, which happens only once the match is over. */
    void (*scene)(const GamedHost *host, gconstpointer state, gboolean is_whole);

    /* May be NULL. The colours of the three pictures, each ended by a patch with no style. A line
     * that has two small letters in a row is words: it is wrapped in a narrow window, and kept for
     * screen readers. */
    const GamedPatch *splash_patches;
    const GamedPatch *win_patches;
    const GamedPatch *lose_patches;

    /* May be NULL. Like move_chance(), but returns the score to be expected at the end. It is
     * called only if there is a hint(), and lets a review say what a choice cost in score. */
    double (*move_score)(const GamedHost *host, gconstpointer state, const char *move);

    /* May be NULL. What the score counts, in the plural, such as "coins". */
    const char *score_unit;
} GamedGame;

/* The one symbol of a plugin. */
__attribute__((visibility("default"))) const GamedGame *gamed_game(void);

G_END_DECLS

#endif
