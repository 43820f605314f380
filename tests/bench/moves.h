/* The rows about moves on the socket. */
#pragma once

void bench_redis(void);
void bench_workers(void);
void bench_map_size(void);
void bench_slow_client(void);
