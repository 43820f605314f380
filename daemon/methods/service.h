/* The parts of the daemon that methods work with. */
#pragma once

#include "common/places.h"
#include "engine/catalog.h"
#include "match/commit.h"
#include "store/storefile.h"

typedef struct {
    const Places *places;
    const Settings *settings;
    Catalog *catalog;
    Database *database;
    StoreFile *file;  /* that the database is in; NULL if it is in memory */
    GSList *removals; /* that are under way */
    Registry *registry;
    Watchers *watchers;
    Commit *commit;
    GMainLoop *main_loop;
    gboolean is_stopping; /* a signal has come, perhaps before the loop has begun */
    guint clients;
    Task on_games_changed;
} Service;

/* What it is given must outlast it. Its catalog is still empty. */
Service *service_new(const Places *places, const Settings *settings, Database *database);
void service_free(Service *service);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Service, service_free)
