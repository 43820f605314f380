/* The table of methods: what each takes, and how it is run. */
#pragma once

#include "call.h"

typedef enum {
    /* It joins the pending commit. Other methods finish that first, and so see only what is stored.
     */
    SHARES_COMMIT = 1 << 0,
    /* It may take long and changes nothing, so it is called off if the client leaves. */
    FOR_THE_REPLY = 1 << 1,
} MethodFlags;

typedef struct Method {
    const char *name;
    Outcome (*run)(Call *call, GError **error);
    ParamSet required;
    ParamSet optional;
    MethodFlags flags;
} Method;

const Method *method_find(const char *name, GError **error);
