/* The boxes that a search reads. Two sets are numbered as one, the second after the first. */
#ifndef BP_SWEEP_SOURCE_H
#define BP_SWEEP_SOURCE_H

#include "base/context.h"
#include "base/filter.h"
#include "base/geometry.h"

typedef struct bp_box_set {
    const bp_aabb *boxes;
    const bp_filter *filters; /* may be NULL */
    uint32_t count;
} bp_box_set;

typedef struct bp_source {
    bp_box_set first, second;
    bool between; /* only a box of the first set pairs with a box of the second */
    float margin;
    uint32_t axes; /* a bit for each axis on which a pair must overlap: BP_ALL_AXES for exact pairs */
} bp_source;

static inline uint32_t bp_source_count(const bp_source *source) { return source->first.count + source->second.count; }

static inline const bp_aabb *bp_source_box(const bp_source *source, uint32_t id) {
    return id < source->first.count ? &source->first.boxes[id] : &source->second.boxes[id - source->first.count];
}

static inline const bp_filter *bp_source_filter(const bp_source *source, uint32_t id) {
    return id < source->first.count ? bp_filter_at(source->first.filters, id)
                                    : bp_filter_at(source->second.filters, id - source->first.count);
}

static inline bool bp_source_has_filters(const bp_source *source) {
    return source->first.filters || source->second.filters;
}

/* The box as it is compared: with its margin, and unbounded on the axes that do not count. */
static inline bp_aabb bp_source_effective_box(const bp_source *source, uint32_t id) {
    bp_aabb box = bp_box_grown(bp_source_box(source, id), source->margin);
    for (int axis = 0; source->axes != BP_ALL_AXES && axis < BP_AXES; axis++) {
        if (source->axes >> axis & 1) continue;
        box.min[axis] = -INFINITY;
        box.max[axis] = INFINITY;
    }
    return box;
}

/* Some of a source's boxes. */
typedef struct bp_members {
    const uint32_t *ids; /* NULL for 0, 1, 2... */
    uint32_t count;
} bp_members;

static inline uint32_t bp_member(bp_members members, size_t index) {
    return members.ids ? members.ids[index] : (uint32_t)index;
}

/* Records the first bad box or filter in the context and returns its status, or BP_OK if there is none. */
bp_status bp_source_diagnose(const bp_source *source, bp_context *context);

#endif
