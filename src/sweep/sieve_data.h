/* What the kernels between the sweep and the output read and write. */
#ifndef BP_SWEEP_SIEVE_DATA_H
#define BP_SWEEP_SIEVE_DATA_H

#include "base/geometry.h"

typedef struct bp_ball {
    double center[BP_AXES], radius;
} bp_ball;

static inline double bp_dot(const double a[BP_AXES], const double b[BP_AXES]) {
    return (a[0] * b[0] + a[1] * b[1]) + a[2] * b[2];
}

/* A sieve looks up a row of 16 bytes for each id of a pair, by a 32-bit byte offset. */
enum { BP_SIEVE_ROW_SHIFT = 4, BP_SIEVE_MOST_ROWS = 1 << (32 - BP_SIEVE_ROW_SHIFT) };

/* A NaN radius leaves all its pairs in doubt. */
typedef struct bp_rough_ball {
    float center[BP_AXES], radius;
} bp_rough_ball;

/* The vertices of a mesh's element. One that has fewer than four repeats its last. */
typedef struct bp_corners {
    uint32_t vertices[4];
} bp_corners;

_Static_assert(sizeof(bp_rough_ball) == 1 << BP_SIEVE_ROW_SHIFT && sizeof(bp_corners) == 1 << BP_SIEVE_ROW_SHIFT,
               "a sieve gathers whole rows");

/* Sieves take whole vectors of pairs. */
enum { BP_SIEVE_STEP = 16 };

typedef struct bp_rough_scene {
    const bp_rough_ball *sides[2]; /* of a and of b */
    float tolerance;               /* on the gap between two balls */
} bp_rough_scene;

typedef struct bp_sifted {
    size_t kept, doubtful;
} bp_sifted;

typedef struct bp_sieve_kernel {
    /* Copies the pairs whose balls overlap by more than the tolerance to `kept`, which may lie at or before `pairs`,
     * and those within the tolerance of touching to `doubtful`. Both need room for all. */
    bp_sifted (*sift_balls)(const bp_rough_scene *scene, const bp_pair *pairs, size_t count, bp_pair *kept,
                            bp_pair *doubtful);

    /* Moves the pairs that have no vertex in common to the front, and returns their number. */
    size_t (*keep_disjoint)(const bp_corners *const sides[2], bp_pair *pairs, size_t count);
} bp_sieve_kernel;

#endif
