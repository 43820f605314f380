#include "service.h"

Service *service_new(const Places *places, Catalog *catalog, Database *database, gsize budget)
{
    Service *service = g_new(Service, 1);

    *service = (Service){
        .places = places,
        .catalog = catalog,
        .database = database,
        .registry = registry_new(budget),
        .watchers = watchers_new(),
        .solver = solver_new(),
        .loop = g_main_loop_new(NULL, FALSE),
    };
    service->commit = commit_new(database, service->registry, service->watchers);
    return service;
}

void service_free(Service *service)
{
    solver_free(service->solver);
    commit_free(service->commit);
    watchers_free(service->watchers);
    registry_free(service->registry);
    database_close(service->database);
    g_main_loop_unref(service->loop);
    g_free(service);
}
