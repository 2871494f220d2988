/* The measurement inside Bullet, for C. */
#ifndef BENCH_BULLET_WORLD_H
#define BENCH_BULLET_WORLD_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bullet_world_times {
    double broad_phase, step; /* mean seconds */
    bool found_all_pairs;
} bullet_world_times;

typedef enum bullet_broad_phase { ON_THIS_LIBRARY, ON_DBVT, ON_DEFERRED_DBVT } bullet_broad_phase;

bullet_world_times bullet_world_measure(bullet_broad_phase chosen, bool falling, int bodies, int steps);

#ifdef __cplusplus
}
#endif

#endif
