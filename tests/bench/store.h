/* The benchmark's rows for a store of a million matches. */
#pragma once

/* Leaves no daemon running, and the state directory empty. */
void bench_store(void);
