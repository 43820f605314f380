#include "files.h"

#include "common/failure.h"
#include "common/protocol.h"
#include "common/textfile.h"

#include <string.h>

/* Room for the largest request in UTF-16, or laid out with indentation. */
#define EXPORT_FILE_LIMIT (4 * REQUEST_LIMIT)

json_t *files_read_map(const char *path, GError **error)
{
    g_autofree char *text = textfile_read(path, MAP_LIMIT, error);

    /* To a script, a map that cannot be read is a bad map like any other. */
    if (!text && g_error_matches(*error, FAILURE, FAILURE_FILE))
        (*error)->code = FAILURE_BAD_MAP;
    return text ? json_string(text) : NULL;
}

json_t *files_read_export(const char *path, GError **error)
{
    g_autofree char *text = textfile_read(path, EXPORT_FILE_LIMIT, error);
    g_autoptr(json_t) document = text ? jsontext_parse(text, strlen(text), NULL, error) : NULL;

    if (json_is_object(document))
        return g_steal_pointer(&document);
    if (document)
        failure_set(error, FAILURE_BAD_EXPORT, "not a match's export, which is a JSON object");
    if ((*error)->code != FAILURE_LIMIT)
        (*error)->code = FAILURE_BAD_EXPORT;
    if (text)
        files_name_in_error(path, error);
    return NULL;
}

void files_name_in_error(const char *path, GError **error)
{
    const Failure code = (*error)->code;

    if (path && (code == FAILURE_BAD_MAP || code == FAILURE_BAD_EXPORT || code == FAILURE_LIMIT))
        g_prefix_error(error, "%s: ", textfile_name(path));
}
