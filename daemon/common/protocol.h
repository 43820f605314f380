/* What both ends of the socket agree on. */
#pragma once

#include <glib.h>

#define MIB ((gsize)1024 * 1024)
#define MAP_LIMIT (1 * MIB)
#define REQUEST_LIMIT (8 * MIB)
#define HIGHEST_SEED ((G_GINT64_CONSTANT(1) << 53) - 1)

/* In the message of an illegal move, this follows the reason. */
#define LEGAL_MOVES_ARE "; the legal moves are: "

enum {
    PROTOCOL_VERSION = 1,
    MOVE_LIMIT = 256,
    DEFAULT_SOLVE_SECONDS = 2,
    LONGEST_SOLVE_SECONDS = 3600,
};

/* The first three are GamedStatus. The store holds these numbers. */
typedef enum {
    STATUS_PLAYING,
    STATUS_WON,
    STATUS_LOST,
    STATUS_QUIT,
} Status;

/* Indexed by Status, and ended by NULL. */
extern const char *const status_names[];

/* A name that is no status is a usage error. */
gboolean status_from_name(const char *name, Status *status, GError **error);
