/* The parts of the daemon that methods work with. */
#pragma once

#include "common/places.h"
#include "game/catalog.h"
#include "match/commit.h"
#include "match/solver.h"

typedef struct {
    const Places *places;
    Catalog *catalog;
    Database *database;
    Registry *registry;
    Watchers *watchers;
    Commit *commit;
    Solver *solver;
    GMainLoop *loop;
    guint clients;
} Service;

/* Takes over `database`. `budget` is the bytes that matches in memory may take. */
Service *service_new(const Places *places, Catalog *catalog, Database *database, gsize budget);
void service_free(Service *service);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Service, service_free)
