/* libFuzzer's entry points, for the target that FUZZ_TARGET names. */
#include "targets.h"

#include "common/places.h"

#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static const FuzzTarget *target = fuzz_targets;

int LLVMFuzzerInitialize(G_GNUC_UNUSED const int *argc, G_GNUC_UNUSED char ***argv)
{
    g_autofree char *dir = places_program_dir();

    while (target->name && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
        target++;
    g_assert_nonnull(target->name);
    fuzz_prepare(dir);
    return 0;
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autofree char *bytes = g_malloc0(size + 1);

    memcpy(bytes, data, size);
    target->run(bytes, size);
    return 0;
}
