/* All that can be asked of a game, and all that it can answer. Both are plain data, so that they
 * can cross to a worker process and back. */
#pragma once

#include "host.h"
#include "record.h"

#define ANSWER_LIMIT (64 * MIB)

/* Each says which members of the order it reads, and what the answer's fields are. */
typedef enum {
    ORDER_SHOW,     /* detail; a view */
    ORDER_SCENE,    /* is_whole; a view, and its scene */
    ORDER_MOVE,     /* text; a brief view, unless detail is VIEW_BOTH. The answer has the move */
    ORDER_BEGIN,    /* is_random; a view. The answer has the record, with its map and options */
    ORDER_IMPORT,   /* a view. The answer has the record, with its moves as the game spells them */
    ORDER_VERIFY,   /* text (the assigned map) or is_random, options, seed; none */
    ORDER_GENERATE, /* the map */
    ORDER_SOLVE,    /* seconds; the method's result */
    ORDER_HINT,     /* the method's result */
    ORDER_RATE,     /* text (a legal move); the win_chance and the score after it */
    ORDER_REVIEW,   /* first_turn; the turns and the revealed map */
    ORDER_DESCRIBE, /* no match; the game's rules */
    ORDER_WEIGH,    /* no match; the bytes that the game's process has allocated */
} OrderKind;

typedef enum {
    VIEW_FULL,
    VIEW_BRIEF,
    VIEW_UNDRAWN, /* asks the plugin nothing */
    VIEW_BOTH,    /* the full one, with the brief text beside it as `brief` */
} ViewDetail;

typedef struct {
    OrderKind kind;
    const char *text;
    const json_t *options;
    gboolean is_random;
    gint64 seed; /* or -1 */
    ViewDetail detail;
    gboolean is_whole;
    guint first_turn;
    double seconds;

    /* A *run* is an order and those that follow it, which a worker carries out in one go. Each
     * acts on the replay as the one before has left it. */
    gboolean follows;
    gboolean is_chained; /* it is skipped if an earlier one of the run has failed */

    /* The way to the turn in question. The engine fills these in. */
    const Record *record; /* read only if there is no replay yet */
    const char *moves;    /* whole lines that the replay lacks */
    gsize length;
    gboolean has_claim; /* the record says where its moves lead: */
    Status claimed_status;
    gint64 claimed_score;
} Order;

/* Starts as zero but for empty fields. */
typedef struct {
    GString *fields; /* of a JSON object, without its braces, so that others can be added */
    Record *record;
    char *move;
    Status status;
    gint64 score;
    gsize footprint;     /* of the replay, or 0 if none is left */
    gboolean is_skipped; /* the run ended before this order, and no other member means anything */

    GError *error;     /* if this is set, the members above but `footprint` mean nothing */
    gboolean is_early; /* the failure came on the way to the turn in question */
    Callback callback; /* the last that was entered, */
    guint turn;        /* and the turn that the match was at */
    char *death;       /* how the worker died, if it did: "crashed (Aborted)" */
} Answer;

void answer_init(Answer *answer);
void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* The fields as an object, or NULL if a worker has sent what is not JSON. */
json_t *answer_parse(const Answer *answer);

/* Gives the record the status and the score that the answer reports. */
void answer_note_outcome(const Answer *answer, Record *record);
