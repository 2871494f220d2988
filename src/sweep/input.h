/* The one reader of a source's boxes. The rest of the search sees only floats.
 *
 * Boxes with a layout are given their margin, moved into a frame near them, and rounded to the nearest float. Each step
 * is monotonic, so boxes that overlap still do, and floats that overlap strictly prove an overlap. Only ties are in
 * doubt, and bp_input_keep_overlapping decides those on the caller's own numbers. */
#ifndef BP_SWEEP_INPUT_H
#define BP_SWEEP_INPUT_H

#include "base/check.h"
#include "base/double_box.h"
#include "sweep/source.h"
#include "sweep/sweep_data.h"

/* Takes a coordinate to (coordinate - origin) * scale. Plain boxes ignore it. */
typedef struct bp_frame {
    double origin[BP_AXES], scale[BP_AXES];
} bp_frame;

static const bp_frame bp_world_frame = {{0, 0, 0}, {1, 1, 1}};

enum { BP_FRAME_SAMPLE = 5 };

static inline size_t bp_frame_sample_index(size_t sample, size_t count) {
    return (size_t)((2 * (uint64_t)sample + 1) * count / BP_FRAME_SAMPLE / 2);
}

/* Of the values that are finite. Overwrites them. */
double bp_finite_median(double values[BP_FRAME_SAMPLE], double otherwise);

/* A frame in which floats tell apart boxes like these, however far away, large or small they are. */
bp_frame bp_input_frame(const bp_source *source, const uint32_t ids[BP_FRAME_SAMPLE]);

/* An infinite scale on an axis takes edges that lie on the origin outward, which is right only if they were on it
 * before rounding too. This changes the frame to make sure of that, and returns the origin to use in it. */
float bp_input_pin(const bp_source *source, bp_frame *frame, uint32_t axis, float origin);

/* Before its margin. */
bp_double_box bp_input_given_box(const bp_source *source, uint32_t id);

bp_aabb bp_input_framed_box(const bp_source *source, const bp_frame *frame, uint32_t id);

static inline const bp_aabb *bp_input_plain_box(const bp_source *source, uint32_t id) {
    BP_ASSERT(!source->layout && id < bp_source_count(source));
    return id < source->first.count ? &source->first.boxes[id] : &source->second.boxes[id - source->first.count];
}

/* The box as it is compared: with its margin, and unbounded on the axes that do not count. */
static inline bp_aabb bp_input_box(const bp_source *source, const bp_frame *frame, uint32_t id) {
    bp_aabb box = source->layout ? bp_input_framed_box(source, frame, id)
                                 : bp_box_grown(bp_input_plain_box(source, id), source->margin);
    for (int axis = 0; source->axes != BP_ALL_AXES && axis < BP_AXES; axis++) {
        if (source->axes >> axis & 1) continue;
        box.min[axis] = -INFINITY;
        box.max[axis] = INFINITY;
    }
    return box;
}

/* The boxes of `count` members from `first` on, still without source->margin, and then valid ones up to
 * bp_padded_box_count(count): in place if the caller's array allows it. If a box is not valid, nor is one of these. */
const bp_aabb *bp_input_batch(const bp_source *source, const bp_frame *frame, bp_members members, size_t first,
                              uint32_t count, bp_aabb *gathered);

/* Where a box and those after it are kept, for prefetching. */
static inline bp_rows bp_input_rows_from(const bp_source *source, uint32_t id) {
    if (!source->layout) return (bp_rows){bp_input_plain_box(source, id), sizeof(bp_aabb), BP_FLOAT};
    const bool is_second = id >= source->first.count;
    const bp_rows *rows = &source->layout->sets[is_second];
    return (bp_rows){bp_row(rows, is_second ? id - source->first.count : id), rows->stride, rows->type};
}

/* Fetches what the sieve will read of a cell's balls. All at once, the cache misses overlap. */
void bp_input_prefetch(const bp_source *source, const bp_record *records, size_t count);

/* Pairs are judged so many at a time, and only then moved. In one loop, each look-up would wait to learn where the pair
 * before it is stored. */
enum { BP_VERDICT_BATCH = 64 };

/* Copies the pairs whose bits are set, and returns their number. */
BP_INLINE size_t bp_keep_by_verdicts(const bp_pair *pairs, uint64_t verdicts, bp_pair *kept) {
    size_t count = 0;
    for (; verdicts; verdicts &= verdicts - 1) kept[count++] = pairs[bp_lowest_bit(verdicts)];
    return count;
}

/* Copies the pairs whose boxes do overlap to `kept`, which may be `pairs`, and returns their number. Balls all pass:
 * their search has a sieve. */
size_t bp_input_keep_overlapping(const bp_source *source, const bp_pair *pairs, size_t count, bp_pair *kept);

/* Whether doubles show a gap between the members of the first set and those of the second. Floats may miss a thin one,
 * however often a cell is refined. */
bool bp_input_sets_are_apart(const bp_source *source, bp_members members);

/* Records the first bad box or filter in the context and returns its status, or BP_OK if there is none. */
bp_status bp_source_diagnose(const bp_source *source, bp_context *context);

/* The same, but passes over the bad boxes of the sets that `may_skip`, and lists the others in `ids`, if any. */
bp_status bp_input_list_valid(const bp_source *source, const bool may_skip[2], bp_context *context, uint32_t *ids,
                              uint32_t *count);

#endif
