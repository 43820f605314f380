/* The daemon itself. */
#include "methods.h"

#include "store/backup.h"
#include "store/check.h"
#include "store/removal.h"

#include <unistd.h>

Outcome method_status(Call *call, G_GNUC_UNUSED GError **error)
{
    const Service *service = call->service;
    json_t *status =
        json_pack("{si ss si so so sI si sb}", "pid", (int)getpid(), "version", PACKAGE_VERSION,
                  "protocol", PROTOCOL_VERSION, "socket", json_from_word(service->places->socket),
                  "state_dir", json_from_word(service->places->state_dir), "matches",
                  (json_int_t)store_count(service->database), "clients", (int)service->clients,
                  "managed", service->places->link != NULL);
    g_autofree char *damage = database_describe_damage(service->database);
    const GSList *oldest = g_slist_last(service->removals);

    settings_describe(service->settings, status);
    if (oldest)
        json_object_set_new(status, "removing", json_real(removal_progress(oldest->data)));
    if (damage)
        json_object_set_new(status, "damage", json_string(damage));
    return call_return(call, status);
}

Outcome method_backup(Call *call, GError **error)
{
    Database *database = call->service->database;

    if (database->damage)
        return call_return(call, json_pack("{ss}", "damage", database->damage));
    if (!call->work && !call_keep(call, backup_new(database, call_string(call, PARAM_URI), error),
                                  (GDestroyNotify)backup_free))
        return FAILED;

    const Outcome outcome = outcome_of_step(call, backup_step(call->work, loop_deadline(), error));
    return outcome == DONE ? call_return(call, json_object()) : outcome;
}

/* The commit fails if there is damage, and that failure writes the note of it beside the store. */
Outcome method_check(Call *call, GError **error)
{
    Database *database = call->service->database;

    if (!database->damage)
        check_everything(database, NULL);
    if (!database_commit(database, database->damage ? NULL : error) && !database->damage)
        return FAILED;
    return call_return(call, json_pack("{ss*}", "damage", database->damage));
}

Outcome method_reload(Call *call, G_GNUC_UNUSED GError **error)
{
    Catalog *catalog = call->service->catalog;

    if (call->scan == 0)
        call->scan = catalog_rescan(catalog);
    if (!catalog_await(catalog, call->scan, &call->task))
        return PENDING;
    return call_return(call, json_pack("{sO}", "plugins", catalog_report(catalog)));
}

/* The loop ends after this pass, so the reply still goes out. */
Outcome method_stop(Call *call, G_GNUC_UNUSED GError **error)
{
    g_main_loop_quit(call->service->main_loop);
    return call_return(call, json_pack("{si}", "pid", (int)getpid()));
}
