/* The rows about load: each kind of crowd and of heavy work alone, and then all of them at once. */
#pragma once

void bench_crowd(void);
