/* What a script feels: many moves through one gamectl, beside the same moves on the socket. */
#pragma once

/* Needs the sandbox's daemon. */
void bench_scripts(void);
