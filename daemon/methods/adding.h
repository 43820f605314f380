/* The last step of `new`, `fork` and `import`: naming the match and keeping it. */
#pragma once

#include "call.h"

/* Makes a match of `record`, as `name`, `use` and `temporary` say, and shows it. The call's job has
 * shown its last turn, in the call's replay. */
Outcome adding_finish(Call *call, Record *record, GError **error);
