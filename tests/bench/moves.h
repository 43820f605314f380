/* The rows about moves on the socket. */
#pragma once

void bench_redis(void);
void bench_workers(void);

/* Beside the build in the directory OTHER_BUILD, if that is set. */
void bench_other_build(void);

void bench_map_size(void);
void bench_slow_client(void);
