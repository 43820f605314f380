/* One run of `play`: what it knows, and how it asks the player and the daemon. A step of it returns
 * FALSE when the run is over: with `error` set, or because the player has left. */
#pragma once

#include "frontend.h"
#include "watch.h"

typedef struct {
    Client *client;
    Frontend *frontend;
    Watch watch;          /* used only if the frontend redraws */
    json_t *rules;        /* of the game */
    json_t *params;       /* for `new` */
    json_t *view;         /* of the match, or NULL */
    GString *farewell;    /* printed once the terminal is back to normal */
    char *postcard;       /* of the last game of the day that ended, printed after that; or NULL */
    char *summary;        /* of the match that ended last */
    char *notice;         /* for the next question, or NULL */
    gboolean is_attended; /* the answers come from a terminal */
    gboolean is_daily;
    gboolean is_plain;   /* for a screen reader, so there are no pictures */
    gboolean may_start;  /* a daemon, which only a key does once the screen is open */
    guint reconnections; /* each of which has lost the temporary matches */
    gboolean is_offline;
    gboolean has_played;
    gboolean was_shortcut; /* the last answer was RESPONSE_SHORTCUT */
} Dialog;

/* Returns the answer without the spaces around it, or NULL. If the question shows the match and
 * another client changes that, it sets `view` and returns an empty answer. */
char *dialog_ask(Dialog *dialog, Question question, GError **error);

/* If `error` is the loss of the daemon and a person is there to wait for another, clears it, and
 * returns TRUE. The dialog is then offline until the next key. */
gboolean dialog_survive(Dialog *dialog, GError **error);

/* Of the game that an object's `game` names. */
gboolean dialog_fetch_rules(Dialog *dialog, const json_t *object, GError **error);

/* A flag of the game's rules, such as "has_menu". */
gboolean dialog_game_has(const Dialog *dialog, const char *flag);

/* Calls a method about the match. `params` is taken over. */
json_t *dialog_call(Dialog *dialog, const char *method, json_t *params, GError **error);

/* The same, for one that changes the match. It sets `view`. */
gboolean dialog_change_view(Dialog *dialog, const char *method, json_t *params, GError **error);

/* The method that gives a view with all that the frontend shows. */
const char *dialog_looking_method(const Dialog *dialog);

/* Sets `view` to the match as it is now. */
gboolean dialog_look(Dialog *dialog, GError **error);

/* Returns whether another client has changed the match, and if so sets `view`. */
gboolean dialog_catch_up(Dialog *dialog, GError **error);

/* Has a screen keep up with the match in `view` from here on, or with none. */
gboolean dialog_follow(Dialog *dialog, GError **error);

/* Goes on with the match that a method gives or names, and sets the dialog's `params` to its game
 * and map. The method's are taken over. */
gboolean dialog_take_up(Dialog *dialog, const char *method, json_t *params, GError **error);

/* Begins a match by `params`, or takes up the game of the day. */
gboolean dialog_begin(Dialog *dialog, GError **error);

/* Begins one on a generated map. */
gboolean dialog_begin_new_map(Dialog *dialog, GError **error);

/* Begins one on the map of the match in `view`. */
gboolean dialog_begin_same_map(Dialog *dialog, GError **error);

/* Sets `game`, `map` and `options` in `params` to those of the match in `view`. */
gboolean dialog_copy_map(Dialog *dialog, json_t *params, GError **error);

/* Makes a notice of `refusal`, which it takes over; but a lost daemon goes to `error`. */
char *dialog_explain(const Dialog *dialog, GError *refusal, GError **error);

/* The one of `choices` (a JSON array of strings) that `typed` is, or else is the start of; NULL
 * if there is none, or more than one. */
const char *pick_choice(const json_t *choices, const char *typed);

gboolean is_leaving(const char *answer);
