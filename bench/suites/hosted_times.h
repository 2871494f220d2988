/* What it costs to live in an engine: beside its busy threads, and behind the C++ header. */
#ifndef BENCH_HOSTED_TIMES_H
#define BENCH_HOSTED_TIMES_H

#include <bp/core.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hosted_times {
    double feature, yardstick; /* seconds */
    bool agree;
} hosted_times;

/* A search on two threads, and on one, while other threads keep all cores but one busy. */
hosted_times time_busy_host(const bp_aabb *boxes, uint32_t count, uint32_t passes);

/* A frame of single calls through the C++ header, and in C. */
hosted_times time_cpp_header(const bp_aabb *boxes, uint32_t count, uint32_t passes);

#ifdef __cplusplus
}
#endif

#endif
