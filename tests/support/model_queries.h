/* Valid queries of a model's world, each judged box by box in double precision.
 *
 * None may miss a box, nor include one further off than the documented rounding error. Each returns a digest of the
 * answer and leaves the model alone, so threads may share it. */
#ifndef SUPPORT_MODEL_QUERIES_H
#define SUPPORT_MODEL_QUERIES_H

#include "model.h"

uint64_t check_box_query(const model *m, bp_aabb box, uint64_t mask);
uint64_t check_sphere_query(const model *m, const float center[3], float radius, uint64_t mask);
uint64_t check_planes_query(const model *m, const bp_plane *planes, size_t count, uint64_t mask);
uint64_t check_frustum_query(const model *m, const float matrix[16], uint32_t depth, uint64_t mask);
uint64_t check_nearest_query(const model *m, const float point[3], float max_distance, size_t k, uint64_t mask);

/* A mover that is a point is cast as a ray. */
uint64_t check_cast(const model *m, bp_aabb mover, const float direction[3], float max_t, uint64_t mask);

/* One query of every kind, on the scale of a random box and near it. Scoped ones often come first, but are no part of
 * the digest. */
uint64_t check_random_queries(const model *m, generator *rng);

/* The same for every call of scoped_queries.h. */
uint64_t check_random_scoped_queries(const model *m, generator *rng, size_t batch_size);

#endif
