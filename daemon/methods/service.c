#include "service.h"

static void on_games_changed(gpointer registry)
{
    registry_drop_retired(registry);
}

Service *service_new(const Places *places, const Settings *settings, Database *database)
{
    Service *service = g_new(Service, 1);

    *service = (Service){
        .places = places,
        .settings = settings,
        .database = database,
        .registry = registry_new(settings->memory),
        .watchers = watchers_new(),
        .main_loop = g_main_loop_new(NULL, FALSE),
    };
    service->on_games_changed = (Task){.run = on_games_changed, .data = service->registry};
    service->catalog = catalog_new(settings, &service->on_games_changed);
    service->commit = commit_new(database, service->registry, service->watchers);
    return service;
}

void service_free(Service *service)
{
    task_cancel(&service->on_games_changed);
    commit_free(service->commit);
    watchers_free(service->watchers);
    registry_free(service->registry);
    catalog_free(service->catalog);
    g_main_loop_unref(service->main_loop);
    g_free(service);
}
