/* The scoped and batched queries of a model's world.
 *
 * Each must give exactly what the plain query gives, less the boxes outside its scope; model_queries.h judges the plain
 * ones. Each function returns a digest of the answers and leaves the model alone. */
#ifndef SUPPORT_SCOPED_QUERIES_H
#define SUPPORT_SCOPED_QUERIES_H

#include "model.h"

/* Valid arguments for one query of every kind. The sphere's centre is also the point. */
typedef struct inquiry {
    bp_aabb box;
    bp_sphere sphere;
    bp_cast cast;
} inquiry;

/* The scope may be NULL. */
uint64_t check_visits(const model *m, const inquiry *asked, const bp_scope *scope);
uint64_t check_convex_visits(const model *m, const bp_plane *planes, size_t count, const float matrix[16],
                             uint32_t depth, const bp_scope *scope);

/* Every batch call. The first sphere's radius is the max_distance of them all. */
uint64_t check_batches(const model *m, const inquiry *asked, size_t count, const bp_scope *scopes, size_t scope_count,
                       size_t k);

/* Against brute force. The slot need not be live. */
uint64_t check_partners(const model *m, uint32_t index);

#endif
