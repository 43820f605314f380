/* One load generator for both servers. Each answers a request with exactly one line. */
#pragma once

#include <glib.h>

typedef struct {
    const char *socket;
    guint clients;
    guint depth;    /* requests that a client sends together */
    guint requests; /* for each client; a multiple of twice the depth */
    /* A client's requests alternate, so that a walk goes to and fro. */
    char *(*request)(guint client, gboolean is_odd);
} Load;

/* Requests a second. */
double load_run(const Load *load);
