#include "sweep/input.h"

#include "base/double_lanes.h"
#include "base/wide_box.h"

enum { GATHER_AHEAD = 48 };

#define GREATEST_SCALE 1e300 /* takes even the least double to a float other than 0 */
#define USUAL_SPREAD 1e15    /* floats hold lengths from its inverse up to it with room to spare */

/* ---- One box ---- */

/* How to read a set's rows. The loops below are compiled once for each common one. */
typedef struct row_format {
    uint32_t type, dimensions;
    bool balls;
} row_format;

static inline row_format format_of(const bp_layout *layout, size_t set) {
    return (row_format){layout->sets[set].type, layout->dimensions, layout->balls};
}

BP_INLINE bp_double_box read_box(const void *row, row_format format) {
    bp_double_box box = {{0}, {0}};
    for (uint32_t axis = 0; axis < format.dimensions; axis++) {
        if (format.balls) {
            const bp_ball *ball = row;
            box.min[axis] = ball->center[axis] - ball->radius;
            box.max[axis] = ball->center[axis] + ball->radius;
        } else {
            box.min[axis] = bp_number_at(row, format.type, axis);
            box.max[axis] = bp_number_at(row, format.type, format.dimensions + axis);
        }
    }
    return box;
}

BP_INLINE bool is_valid(const bp_double_box *box) {
    return (box->min[0] <= box->max[0]) & (box->min[1] <= box->max[1]) & (box->min[2] <= box->max[2]);
}

/* A sum of two floats that is rounded to double and then to float is their sum in float. */
BP_INLINE double with_margin(double edge, double margin, bool in_float) {
    return in_float ? (float)(edge + margin) : edge + margin;
}

BP_INLINE bp_double_box grow(bp_double_box box, double margin, bool in_float) {
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        box.min[axis] = with_margin(box.min[axis], -margin, in_float);
        box.max[axis] = with_margin(box.max[axis], margin, in_float);
    }
    return box;
}

BP_INLINE void put_in_frame(const bp_double_box *box, const bp_frame *frame, uint32_t dimensions, bp_aabb *out) {
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        out->min[axis] = axis < dimensions ? (float)((box->min[axis] - frame->origin[axis]) * frame->scale[axis]) : 0;
        out->max[axis] = axis < dimensions ? (float)((box->max[axis] - frame->origin[axis]) * frame->scale[axis]) : 0;
    }
}

bp_double_box bp_input_given_box(const bp_source *source, uint32_t id) {
    if (!source->layout) return read_box(bp_input_plain_box(source, id), (row_format){BP_FLOAT, BP_AXES, false});
    return read_box(bp_input_rows_from(source, id).data, format_of(source->layout, id >= source->first.count));
}

static bp_double_box grown_box(const bp_source *source, uint32_t id) {
    return grow(bp_input_given_box(source, id), source->layout->margin, source->layout->in_float);
}

bp_aabb bp_input_framed_box(const bp_source *source, const bp_frame *frame, uint32_t id) {
    const bp_double_box box = grown_box(source, id);
    bp_aabb framed;
    put_in_frame(&box, frame, source->layout->dimensions, &framed);
    return framed;
}

/* ---- Frames ---- */

double bp_finite_median(double values[BP_FRAME_SAMPLE], double otherwise) {
    size_t count = 0;
    for (size_t i = 0; i < BP_FRAME_SAMPLE; i++) {
        const double value = values[i];
        if (!(fabs(value) <= DBL_MAX)) continue;
        size_t place = count++;
        for (; place > 0 && value < values[place - 1]; place--) values[place] = values[place - 1];
        values[place] = value;
    }
    return count > 0 ? values[count / 2] : otherwise;
}

bp_frame bp_input_frame(const bp_source *source, const uint32_t ids[BP_FRAME_SAMPLE]) {
    bp_frame frame = bp_world_frame;
    if (!source->layout) return frame;
    bp_double_box boxes[BP_FRAME_SAMPLE];
    for (size_t i = 0; i < BP_FRAME_SAMPLE; i++) boxes[i] = grown_box(source, ids[i]);
    for (uint32_t axis = 0; axis < source->layout->dimensions; axis++) {
        double values[BP_FRAME_SAMPLE];
        for (size_t i = 0; i < BP_FRAME_SAMPLE; i++)
            values[i] = isinf(boxes[i].min[axis]) ? boxes[i].max[axis] : boxes[i].min[axis];
        frame.origin[axis] = bp_finite_median(values, 0);
        for (size_t i = 0; i < BP_FRAME_SAMPLE; i++) values[i] = fabs(boxes[i].max[axis] - frame.origin[axis]);
        const double spread = bp_finite_median(values, 0);
        if (spread > USUAL_SPREAD || (spread > 0 && spread < 1 / USUAL_SPREAD))
            frame.scale[axis] = spread > 1 / GREATEST_SCALE ? 1 / spread : GREATEST_SCALE;
    }
    return frame;
}

float bp_input_pin(const bp_source *source, bp_frame *frame, uint32_t axis, float origin) {
    if (!source->layout) return origin;
    const double moved = frame->origin[axis] + origin / frame->scale[axis];
    if (fabs(moved) <= DBL_MAX) frame->origin[axis] = moved;
    frame->scale[axis] = GREATEST_SCALE;
    return 0;
}

/* ---- Batches ---- */

/* Members that are all of one set. */
typedef struct stretch {
    const bp_layout *layout;
    bp_rows rows;
    uint32_t first_id; /* of the set */
    bp_members members;
    size_t begin, end;
} stretch;

BP_INLINE bool convert_as(stretch part, row_format format, bool in_float, bp_frame frame, bp_aabb *out) {
    const double margin = part.layout->margin;
    bool valid = true;
    for (size_t i = part.begin; i < part.end; i++) {
        const size_t index = bp_member(part.members, i) - part.first_id;
        const bp_double_box given = read_box(bp_row(&part.rows, index), format);
        const bp_double_box grown = format.balls ? given : grow(given, margin, in_float);
        valid &= format.balls || is_valid(&given);
        put_in_frame(&grown, &frame, format.dimensions, out++);
    }
    return valid;
}

/* The same steps for two edges of a box of doubles. */
typedef struct edge_steps {
    bp_lanes margin, to_origin, scale;
} edge_steps;

/* Edges are numbered as in a bp_aabb. */
BP_INLINE edge_steps steps_for(const bp_frame *frame, double margin, size_t first, size_t second) {
    return (edge_steps){bp_lanes_of(first < BP_AXES ? -margin : margin, second < BP_AXES ? -margin : margin),
                        bp_lanes_of(-frame->origin[first % BP_AXES], -frame->origin[second % BP_AXES]),
                        bp_lanes_of(frame->scale[first % BP_AXES], frame->scale[second % BP_AXES])};
}

BP_INLINE void convert_edges(const edge_steps *steps, bool has_margin, const double *edges, float *out) {
    const bp_lanes grown = has_margin ? bp_lanes_add(bp_lanes_load(edges), steps->margin) : bp_lanes_load(edges);
    bp_lanes_store_floats(out, bp_lanes_mul(bp_lanes_add(grown, steps->to_origin), steps->scale));
}

BP_INLINE bool convert_doubles(stretch part, uint32_t dimensions, bool has_margin, const bp_frame *frame,
                               bp_aabb *out) {
    const double margin = part.layout->margin;
    const edge_steps front = steps_for(frame, margin, 0, 1);
    const edge_steps middle = dimensions == 2 ? steps_for(frame, margin, 3, 4) : steps_for(frame, margin, 2, 3);
    const edge_steps back = steps_for(frame, margin, 4, 5);
    uint32_t disordered = 0;
    for (size_t i = part.begin; i < part.end; i++, out++) {
        const double *row = bp_row(&part.rows, bp_member(part.members, i) - part.first_id);
        float *edges = (float *)(void *)out;
        disordered |= bp_lanes_disordered(bp_lanes_load(row), bp_lanes_load(row + dimensions));
        convert_edges(&front, has_margin, row, edges);
        convert_edges(&middle, has_margin, row + 2, edges + (dimensions == 2 ? BP_AXES : 2));
        if (dimensions == 2) {
            out->min[2] = out->max[2] = 0;
        } else {
            disordered |= bp_lanes_disordered(bp_lanes_load(row + 1), bp_lanes_load(row + 1 + BP_AXES));
            convert_edges(&back, has_margin, row + 4, edges + 4);
        }
    }
    return disordered == 0;
}

BP_INLINE bool convert_in(stretch part, uint32_t dimensions, const bp_frame *frame, bp_aabb *out) {
    if (part.layout->balls) return convert_as(part, (row_format){BP_DOUBLE, dimensions, true}, false, *frame, out);
    if (part.rows.type == BP_DOUBLE)
        return part.layout->margin == 0 ? convert_doubles(part, dimensions, false, frame, out)
                                        : convert_doubles(part, dimensions, true, frame, out);
    return convert_as(part, (row_format){BP_FLOAT, dimensions, false}, part.layout->in_float, *frame, out);
}

static void convert_batch(const bp_source *source, const bp_frame *frame, bp_members members, size_t first,
                          uint32_t count, bp_aabb *out) {
    const bp_layout *layout = source->layout;
    const size_t end = first + count;
    bool valid = true;
    for (size_t i = first; members.ids && i < end; i++) bp_prefetch(bp_input_rows_from(source, members.ids[i]).data);
    /* The members of a cell come in any order, so the sets may alternate. */
    for (size_t begin = first, next; begin < end; begin = next) {
        const bool is_second = bp_member(members, begin) >= source->first.count;
        next = members.ids ? begin : is_second ? end : bp_min_size(end, source->first.count);
        while (next < end && (bp_member(members, next) >= source->first.count) == is_second) next++;
        const stretch part = {layout, layout->sets[is_second], is_second ? source->first.count : 0, members, begin,
                              next};
        bp_aabb *to = out + (begin - first);
        valid &= layout->dimensions == 2 ? convert_in(part, 2, frame, to) : convert_in(part, BP_AXES, frame, to);
    }
    if (!valid) out->min[0] = NAN; /* rounding can hide that a box is inverted */
}

static void gather_batch(const bp_source *given, bp_members members, size_t first, uint32_t count, bp_aabb *out) {
    const bp_source source = *given;
    for (size_t i = 0; i < count; i++) {
        const size_t ahead = bp_min_size(first + i + GATHER_AHEAD, members.count - 1);
        bp_prefetch_box(bp_input_plain_box(&source, bp_member(members, ahead)));
        out[i] = *bp_input_plain_box(&source, bp_member(members, first + i));
    }
}

const bp_aabb *bp_input_batch(const bp_source *source, const bp_frame *frame, bp_members members, size_t first,
                              uint32_t count, bp_aabb *gathered) {
    BP_ASSERT(count > 0 && count <= BP_BATCH && first + count <= members.count);
    const uint32_t padded = bp_padded_box_count(count);
    if (source->layout) {
        convert_batch(source, frame, members, first, count, gathered);
    } else {
        const size_t set_end = first < source->first.count ? source->first.count : members.count;
        if (!members.ids && set_end - first >= padded) return bp_input_plain_box(source, (uint32_t)first);
        if (!members.ids && set_end - first >= count)
            memcpy(gathered, bp_input_plain_box(source, (uint32_t)first), count * sizeof *gathered);
        else
            gather_batch(source, members, first, count, gathered);
    }
    memset(gathered + count, 0, (padded - count) * sizeof *gathered);
    return gathered;
}

void bp_input_prefetch(const bp_source *source, const bp_record *records, size_t count) {
    if (!source->layout || !source->layout->balls) return;
    const bp_rough_ball *const *rows = source->layout->sieve_rows;
    const uint32_t first_count = source->first.count;
    for (size_t i = 0; i < count; i++) {
        const bool is_second = records[i].id >= first_count;
        bp_prefetch(&rows[is_second][records[i].id - is_second * first_count]);
    }
}

/* ---- Ties ---- */

static size_t keep_overlapping_plain(const bp_source *given, const bp_pair *pairs, size_t count, bp_pair *kept) {
    const bp_source source = *given;
    /* Between two sets, a is always of the first and b of the second. */
    const bp_aabb *firsts = source.first.boxes;
    const bp_aabb *seconds = source.between ? source.second.boxes : firsts;
    const uint32_t offset = source.between ? source.first.count : 0;
    for (size_t i = 0; i < count; i++) {
        bp_prefetch_box(&firsts[pairs[i].a]);
        bp_prefetch_box(&seconds[pairs[i].b - offset]);
    }
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t apart = bp_boxes_apart(&firsts[pairs[i].a], &seconds[pairs[i].b - offset], source.margin);
        kept[kept_count] = pairs[i];
        kept_count += (apart & source.axes) == 0;
    }
    return kept_count;
}

BP_INLINE size_t keep_overlapping_as(const bp_source *source, row_format first, row_format second, bool in_float,
                                     const bp_pair *pairs, size_t count, bp_pair *kept) {
    const bp_layout layout = *source->layout;
    const bp_rows seconds = layout.sets[source->between];
    const uint32_t offset = source->between ? source->first.count : 0;
    const uint32_t axes = source->axes;
    for (size_t i = 0; i < count; i++) {
        bp_prefetch(bp_row(&layout.sets[0], pairs[i].a));
        bp_prefetch(bp_row(&seconds, pairs[i].b - offset));
    }
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_double_box a = grow(read_box(bp_row(&layout.sets[0], pairs[i].a), first), layout.margin, in_float);
        const bp_double_box b = grow(read_box(bp_row(&seconds, pairs[i].b - offset), second), layout.margin, in_float);
        uint32_t apart = 0;
        for (uint32_t axis = 0; axis < first.dimensions; axis++)
            apart |= (uint32_t)((a.min[axis] > b.max[axis]) | (b.min[axis] > a.max[axis])) << axis;
        kept[kept_count] = pairs[i];
        kept_count += (apart & axes) == 0;
    }
    return kept_count;
}

/* The usual doubles: no margin, and every axis counts. */
BP_INLINE size_t keep_overlapping_doubles(const bp_source *source, uint32_t dimensions, const bp_pair *pairs,
                                          size_t count, bp_pair *kept) {
    const bp_rows firsts = source->layout->sets[0];
    const bp_rows seconds = source->layout->sets[source->between];
    const uint32_t offset = source->between ? source->first.count : 0;
    for (size_t i = 0; i < count; i++) {
        bp_prefetch(bp_row(&firsts, pairs[i].a));
        bp_prefetch(bp_row(&seconds, pairs[i].b - offset));
    }
    size_t kept_count = 0;
    for (size_t first = 0; first < count; first += BP_VERDICT_BATCH) {
        uint64_t verdicts = 0;
        for (size_t i = bp_min_size(first + BP_VERDICT_BATCH, count); i-- > first;) {
            const double *a = bp_row(&firsts, pairs[i].a);
            const double *b = bp_row(&seconds, pairs[i].b - offset);
            uint32_t apart = 0;
            for (uint32_t axis = 0; axis + 1 < dimensions; axis++)
                apart |= bp_lanes_disordered(bp_lanes_load(a + axis), bp_lanes_load(b + dimensions + axis)) |
                         bp_lanes_disordered(bp_lanes_load(b + axis), bp_lanes_load(a + dimensions + axis));
            verdicts = 2 * verdicts + (apart == 0);
        }
        kept_count += bp_keep_by_verdicts(pairs + first, verdicts, kept + kept_count);
    }
    return kept_count;
}

size_t bp_input_keep_overlapping(const bp_source *source, const bp_pair *pairs, size_t count, bp_pair *kept) {
    const bp_layout *layout = source->layout;
    if (!layout) return keep_overlapping_plain(source, pairs, count, kept);
    if (layout->balls) {
        memmove(kept, pairs, count * sizeof *pairs);
        return count;
    }
    const row_format first = format_of(layout, 0);
    const row_format second = format_of(layout, source->between);
    if (first.type != BP_DOUBLE || second.type != BP_DOUBLE || layout->margin != 0 || source->axes != BP_ALL_AXES)
        return keep_overlapping_as(source, first, second, layout->in_float, pairs, count, kept);
    return layout->dimensions == 2 ? keep_overlapping_doubles(source, 2, pairs, count, kept)
                                   : keep_overlapping_doubles(source, BP_AXES, pairs, count, kept);
}

bool bp_input_sets_are_apart(const bp_source *source, bp_members members) {
    if (!source->between || !bp_source_is_rounded(source) || source->axes != BP_ALL_AXES) return false;
    const bp_double_box nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    bp_double_box bounds[2] = {nothing, nothing};
    for (size_t i = 0; i < members.count; i++) {
        const uint32_t id = bp_member(members, i);
        const bp_double_box box = bp_input_given_box(source, id);
        bp_double_box *of_set = &bounds[id >= source->first.count];
        for (uint32_t axis = 0; axis < BP_AXES; axis++) {
            of_set->min[axis] = box.min[axis] < of_set->min[axis] ? box.min[axis] : of_set->min[axis];
            of_set->max[axis] = box.max[axis] > of_set->max[axis] ? box.max[axis] : of_set->max[axis];
        }
    }
    for (size_t set = 0; set < 2; set++) bounds[set] = grow(bounds[set], source->layout->margin, false);
    return !bp_double_boxes_overlap(&bounds[0], &bounds[1]);
}

/* ---- Checking ---- */

BP_INLINE bool row_is_valid(const void *row, row_format format) {
    bool valid = true;
    for (uint32_t axis = 0; axis < format.dimensions; axis++)
        valid &= bp_number_at(row, format.type, axis) <= bp_number_at(row, format.type, format.dimensions + axis);
    return valid;
}

BP_INLINE bool box_is_valid(const bp_layout *layout, const bp_box_set *set, bool is_second, size_t index) {
    if (!layout) return bp_wide_is_valid(bp_wide_load(&set->boxes[index]));
    const void *row = bp_row(&layout->sets[is_second], index);
    if (layout->balls) return true; /* the library made them */
    if (layout->sets[is_second].type != BP_DOUBLE) return row_is_valid(row, format_of(layout, is_second));
    return layout->dimensions == 2 ? row_is_valid(row, (row_format){BP_DOUBLE, 2, false})
                                   : row_is_valid(row, (row_format){BP_DOUBLE, BP_AXES, false});
}

static bp_status fail_at_box(const bp_source *source, uint32_t id, bp_context *context) {
    const bp_double_box given = bp_input_given_box(source, id);
    bp_aabb rounded;
    put_in_frame(&given, &bp_world_frame, BP_AXES, &rounded);
    return bp_fail_at(context, BP_ERR_BOX, bp_box_fault(&rounded), id);
}

/* `ids` may be NULL. */
BP_INLINE bp_status check_set(const bp_source *source, bool is_second, bool may_skip, bp_context *context,
                              uint32_t *ids, uint32_t *count) {
    const bp_box_set set = is_second ? source->second : source->first;
    const uint32_t first_id = is_second ? source->first.count : 0;
    const bp_layout *layout = source->layout;
    uint32_t *next = ids ? ids + *count : NULL;
    for (uint32_t i = 0; i < set.count; i++) {
        const bool valid = box_is_valid(layout, &set, is_second, i);
        if (!valid && !may_skip) return fail_at_box(source, first_id + i, context);
        if (set.filters && !bp_filter_is_valid(&set.filters[i]))
            return bp_fail_at(context, BP_ERR_ARGUMENT, BP_BAD_FILTER_MESSAGE, first_id + i);
        if (next && valid) *next++ = first_id + i;
    }
    if (ids) *count = (uint32_t)(next - ids);
    return BP_OK;
}

bp_status bp_source_diagnose(const bp_source *source, bp_context *context) {
    const bp_status status = check_set(source, false, false, context, NULL, NULL);
    return status != BP_OK ? status : check_set(source, true, false, context, NULL, NULL);
}

bp_status bp_input_list_valid(const bp_source *source, const bool may_skip[2], bp_context *context, uint32_t *ids,
                              uint32_t *count) {
    *count = 0;
    const bp_status status = check_set(source, false, may_skip[0], context, ids, count);
    return status != BP_OK ? status : check_set(source, true, may_skip[1], context, ids, count);
}
