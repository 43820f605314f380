/* The daemon itself. */
#include "methods.h"

#include "store/removal.h"

#include <unistd.h>

Outcome method_status(Call *call, G_GNUC_UNUSED GError **error)
{
    const Service *service = call->service;
    g_autofree char *socket = g_utf8_make_valid(service->places->socket, -1);
    g_autofree char *state_dir = g_utf8_make_valid(service->places->state_dir, -1);
    json_t *status =
        json_pack("{si ss si ss ss sI si sb}", "pid", (int)getpid(), "version", PACKAGE_VERSION,
                  "protocol", PROTOCOL_VERSION, "socket", socket, "state_dir", state_dir, "matches",
                  (json_int_t)store_count(service->database), "clients", (int)service->clients,
                  "managed", service->places->socket_is_managed);
    const char *damage = database_damage(service->database);
    const double removing = removal_progress(service->database);

    settings_describe(service->settings, status);
    if (removing >= 0)
        json_object_set_new(status, "removing", json_real(removing));
    if (damage) {
        g_autofree char *valid = g_utf8_make_valid(damage, -1);

        json_object_set_new(status, "damage", json_string(valid));
    }
    return call_return(call, status);
}

Outcome method_reload(Call *call, G_GNUC_UNUSED GError **error)
{
    Catalog *catalog = call->service->catalog;

    if (call->scan_number == 0)
        call->scan_number = catalog_rescan(catalog);
    if (!catalog_await(catalog, call->scan_number, &call->scan))
        return PENDING;
    return call_return(call, json_pack("{sO}", "plugins", catalog_report(catalog)));
}

/* The loop ends after this pass, so the reply still goes out. */
Outcome method_stop(Call *call, G_GNUC_UNUSED GError **error)
{
    g_main_loop_quit(call->service->loop);
    return call_return(call, json_pack("{si}", "pid", (int)getpid()));
}
