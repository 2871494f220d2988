/* What a search is given; input.h reads the boxes. Two sets are numbered as one, the second after the first. */
#ifndef BP_SWEEP_SOURCE_H
#define BP_SWEEP_SOURCE_H

#include "base/context.h"
#include "base/filter.h"
#include "base/geometry.h"
#include "base/rows.h"
#include "sweep/sieve_data.h"

/* Where the boxes are if they are not plain arrays of bp_aabb. */
typedef struct bp_layout {
    bp_rows sets[2];
    uint32_t dimensions;
    bool balls;    /* each row is a bp_ball and stands for the box around it, without a margin */
    bool in_float; /* an edge with its margin is rounded to float */
    double margin;
    const bp_rough_ball *sieve_rows[2]; /* of each set's balls: what their sieve will read */
} bp_layout;

typedef struct bp_box_set {
    const bp_aabb *boxes;
    const bp_filter *filters; /* may be NULL */
    uint32_t count;
} bp_box_set;

typedef struct bp_source {
    bp_box_set first, second;
    bool between; /* only a box of the first set pairs with a box of the second */
    float margin;
    uint32_t axes;           /* a bit for each axis on which a pair must overlap: BP_ALL_AXES for exact pairs */
    const bp_layout *layout; /* NULL for plain boxes. Otherwise it replaces the sets' boxes, and the margin is 0. */
} bp_source;

static inline bool bp_rows_are_plain(const bp_rows *rows, uint32_t dimensions) {
    return rows->type == BP_FLOAT && dimensions == BP_AXES && rows->stride == sizeof(bp_aabb);
}

/* Points a source at boxes in rows, of which `layout` has the sets and dimensions. It must outlive the source. */
static inline void bp_source_use_rows(bp_source *source, bp_layout *layout, double margin) {
    const bp_rows *first = &layout->sets[0];
    const bp_rows *second = &layout->sets[source->between];
    if (bp_rows_are_plain(first, layout->dimensions) && bp_rows_are_plain(second, layout->dimensions)) {
        source->first.boxes = first->data;
        source->second.boxes = second->data;
        source->margin = (float)margin;
        return;
    }
    layout->in_float = first->type == BP_FLOAT && second->type == BP_FLOAT;
    layout->margin = layout->in_float ? (float)margin : margin;
    source->layout = layout;
    source->margin = 0;
}

static inline uint32_t bp_source_count(const bp_source *source) { return source->first.count + source->second.count; }

static inline const bp_filter *bp_source_filter(const bp_source *source, uint32_t id) {
    return id < source->first.count ? bp_filter_at(source->first.filters, id)
                                    : bp_filter_at(source->second.filters, id - source->first.count);
}

/* Whether floats cannot hold the boxes as they are compared. */
static inline bool bp_source_is_rounded(const bp_source *source) { return source->layout && !source->layout->in_float; }

static inline bool bp_source_has_filters(const bp_source *source) {
    return source->first.filters || source->second.filters;
}

/* Some of a source's boxes. */
typedef struct bp_members {
    const uint32_t *ids; /* NULL for 0, 1, 2... */
    uint32_t count;
} bp_members;

static inline uint32_t bp_member(bp_members members, size_t index) {
    return members.ids ? members.ids[index] : (uint32_t)index;
}

/* How many of the members are of the first set, given that those come first. */
static inline uint32_t bp_members_of_first(const bp_source *source, bp_members members) {
    if (!members.ids) return source->first.count;
    uint32_t low = 0;
    for (uint32_t high = members.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (members.ids[middle] < source->first.count)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#endif
