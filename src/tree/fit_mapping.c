#include "tree/fit_mapping.h"

#include <stdlib.h>

enum {
    WINDOW = 3,               /* so many gaps between neighbouring samples are judged together */
    LEAST_CROWD_DIVISOR = 32, /* for fewer of the boxes, the others are not given up */
    MOST_ROUNDS = 4           /* of looking for settlements within settlements */
};

#define FLOAT_STEPS 0x1p20    /* floats serve a detail up to so many times its size from the origin */
#define FINE_STEPS 0x1p13     /* and so finely that their rounding costs nothing */
#define CROWDED_GAPS 0x1p-6   /* a window as short as this part of an even scene's gap is no chance */
#define FARTHEST 1e290        /* beyond which a coordinate is not sampled, so that no sum overflows */
#define USUAL_EXTENTS 0x1p20  /* from its inverse to it, an extent needs no scale */
#define GREATEST_IMAGE 0x1p40 /* and its inverse the least: squares of both are well within float */

/* A stretch of an axis in which the sampled boxes are crowded. */
typedef struct stretch {
    double low, high;
    uint32_t samples;
} stretch;

typedef struct axis_plan {
    stretch stretches[BP_MOST_PIECES];
    uint32_t count;
    double spacing;
} axis_plan;

static double width_of(stretch part) { return part.high - part.low; }

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The distinct low edges in order. Equal ones, as on a floor or a lattice, need no precision to tell them apart. */
static uint32_t sorted_edges(const bp_mapping_sample *sample, int axis, double *edges) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < sample->count; i++) {
        edges[count] = sample->boxes[sample->slots[i]].min[axis];
        count += fabs(edges[count]) < FARTHEST;
    }
    qsort(edges, count, sizeof *edges, compare_doubles);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < count; i++)
        if (distinct == 0 || edges[i] != edges[distinct - 1]) edges[distinct++] = edges[i];
    return distinct;
}

/* As if the boxes of the stretch covered a square. */
static double spacing_in(stretch part, const bp_mapping_sample *sample) {
    return width_of(part) / sqrt((double)part.samples * sample->population / sample->count);
}

static void append(axis_plan *plan, stretch part) {
    if (plan->count == BP_MOST_PIECES) {
        uint32_t least = 0;
        for (uint32_t i = 1; i < plan->count; i++)
            if (plan->stretches[i].samples < plan->stretches[least].samples) least = i;
        if (part.samples <= plan->stretches[least].samples) return;
        memmove(&plan->stretches[least], &plan->stretches[least + 1], (--plan->count - least) * sizeof part);
    }
    plan->stretches[plan->count++] = part;
}

static axis_plan find_crowds(const double *edges, uint32_t count, double crowded) {
    axis_plan plan = {.count = 0};
    for (uint32_t first = 0; first + WINDOW < count; first++) {
        if (edges[first + WINDOW] - edges[first] >= crowded) continue;
        uint32_t last = first + WINDOW;
        while (last + 1 < count && edges[last + 1] - edges[last] < crowded) last++;
        append(&plan, (stretch){edges[first], edges[last], last - first + 1});
        first = last;
    }
    return plan;
}

static double total_width(const axis_plan *plan) {
    double total = 0;
    for (uint32_t i = 0; i < plan->count; i++) total += width_of(plan->stretches[i]);
    return total;
}

static double median_size(const bp_mapping_sample *sample, int axis, double *sizes) {
    const uint32_t count = bp_min_u32(sample->count, 15);
    for (uint32_t i = 0; i < count; i++) {
        const bp_double_box *box = &sample->boxes[sample->slots[(size_t)i * sample->count / count]];
        sizes[i] = box->max[axis] > box->min[axis] ? box->max[axis] - box->min[axis] : 0;
    }
    qsort(sizes, count, sizeof *sizes, compare_doubles);
    return sizes[count / 2];
}

static BP_NOINLINE axis_plan plan_axis(const bp_mapping_sample *sample, int axis) {
    double edges[BP_MOST_MAPPING_SAMPLES];
    const double size = median_size(sample, axis, edges);
    const uint32_t count = sorted_edges(sample, axis, edges);
    axis_plan plan = {{{0, 0, 1}}, 1, 0};
    if (count == 0) return plan;
    plan.stretches[0] = (stretch){edges[0], edges[count - 1], count};
    plan.spacing = spacing_in(plan.stretches[0], sample);
    const double crowded_share = CROWDED_GAPS / count;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const double extent = total_width(&plan);
        axis_plan crowds = find_crowds(edges, count, extent * crowded_share);
        crowds.spacing = INFINITY;
        uint32_t in_crowds = 0;
        for (uint32_t i = 0; i < crowds.count; i++) {
            const double spacing = spacing_in(crowds.stretches[i], sample);
            if (spacing < crowds.spacing) crowds.spacing = spacing; /* fmin here crashes GCC 12 for AArch64 */
            in_crowds += crowds.stretches[i].samples;
        }
        /* A crowd that seems loose may be several settlements, so the last word is with the closest samples. */
        const bool has_inner_crowds = find_crowds(edges, count, extent * crowded_share * crowded_share).count > 0;
        if (in_crowds <= count / LEAST_CROWD_DIVISOR || extent <= size * FLOAT_STEPS ||
            (extent <= crowds.spacing * FLOAT_STEPS && !has_inner_crowds))
            break;
        plan = crowds;
    }
    return plan;
}

/* Leaves room for the boxes that the sample missed, and for growth. Stretches that then come close are joined. */
static void widen(axis_plan *plan) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        stretch part = plan->stretches[i];
        const double room = 2 * width_of(part) + fabs(part.low) * 64 * DBL_EPSILON;
        part.low -= room;
        part.high += room;
        for (; kept > 0 && part.low - plan->stretches[kept - 1].high < room; kept--)
            part = (stretch){fmin(part.low, plan->stretches[kept - 1].low),
                             fmax(part.high, plan->stretches[kept - 1].high), part.samples};
        plan->stretches[kept++] = part;
    }
    plan->count = kept;
}

static double choose_scale(const axis_plan plans[BP_AXES]) {
    double extent = 0;
    double farthest = 1;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const axis_plan *plan = &plans[axis];
        extent = fmax(extent, total_width(plan));
        farthest = fmax(farthest, fmax(-plan->stretches[0].low, plan->stretches[plan->count - 1].high));
    }
    if (extent == 0 || (extent < USUAL_EXTENTS * USUAL_EXTENTS / 1024 && extent > 1 / USUAL_EXTENTS)) return 1;
    return ldexp(1, ilogb(fmin(1024 / extent, FARTHEST / farthest)));
}

static double middle_of(stretch part) { return part.low / 2 + part.high / 2; }

static bp_piece piece_at(stretch part, double image_of_middle, double scale) {
    const double origin = middle_of(part) - image_of_middle;
    const bp_aabb image = bp_map_box_about(&(bp_double_box){{part.low}, {part.high}}, (double[BP_AXES]){origin}, scale);
    return (bp_piece){part.low, part.high, origin, image.min[0], image.max[0]};
}

/* The narrowest stretch goes where floats are finest, and each gap is as wide as the stretches beside it. Returns false
 * if floats cannot keep them apart. */
static bool lay_out(const axis_plan *plan, double scale, bp_axis_pieces *axis) {
    const stretch *parts = plan->stretches;
    uint32_t narrowest = 0;
    for (uint32_t i = 1; i < plan->count; i++)
        if (width_of(parts[i]) < width_of(parts[narrowest])) narrowest = i;
    axis->count = plan->count;
    double image = 0;
    for (uint32_t i = narrowest; i < plan->count; i++) {
        if (i > narrowest) image += width_of(parts[i - 1]) + width_of(parts[i]);
        axis->pieces[i] = piece_at(parts[i], image, scale);
    }
    image = 0;
    for (uint32_t i = narrowest; i-- > 0;) {
        image -= width_of(parts[i]) + width_of(parts[i + 1]);
        axis->pieces[i] = piece_at(parts[i], image, scale);
    }
    bp_piece *first = &axis->pieces[0];
    bp_piece *last = &axis->pieces[plan->count - 1];
    first->low = first->image_low = -INFINITY;
    last->high = last->image_high = INFINITY;
    bool is_sound = true;
    for (const bp_piece *piece = first; piece < last; piece++)
        is_sound &= piece->image_low < piece->image_high && piece->image_high < piece[1].image_low &&
                    piece->high < piece[1].low && fabsf(piece->image_high) < FLT_MAX && piece[1].image_low < FLT_MAX;
    return is_sound;
}

bp_mapping_fit bp_fit_mapping(const bp_mapping_sample *sample, bp_axis_pieces axes[BP_AXES]) {
    bp_mapping_fit fit = {.mapping = BP_IDENTITY_MAPPING};
    if (sample->count == 0) return fit;
    axis_plan plans[BP_AXES];
    bool has_gaps = false;
    for (int axis = 0; axis < BP_AXES; axis++) {
        plans[axis] = plan_axis(sample, axis);
        if (plans[axis].count > 1) widen(&plans[axis]);
        has_gaps |= plans[axis].count > 1;
        fit.spacing[axis] = plans[axis].spacing;
        fit.extent = fmax(fit.extent, total_width(&plans[axis]));
    }
    fit.mapping.scale = choose_scale(plans);
    for (int axis = 0; axis < BP_AXES; axis++) {
        fit.mapping.origin[axis] = middle_of(plans[axis].stretches[0]);
        has_gaps = has_gaps && lay_out(&plans[axis], fit.mapping.scale, &axes[axis]);
    }
    if (has_gaps) fit.mapping.axes = axes;
    return fit;
}

bool bp_mapping_suits(const bp_mapping_fit *fit, const bp_double_box *box) {
    const bp_mapping *mapping = &fit->mapping;
    double greatest_detail = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double edge = box->min[axis];
        const double detail = fmax(box->max[axis] - edge, fit->spacing[axis]);
        if (isinf(detail) || isinf(edge)) continue;
        const bp_piece *piece = mapping->axes ? bp_piece_before(&mapping->axes[axis], edge) : NULL;
        const double offset = fabs(edge - (piece ? piece->origin : mapping->origin[axis]));
        const bool is_needlessly_far = offset > detail * FINE_STEPS && offset > 16 * fit->extent;
        if ((piece && edge > piece->high) || offset > detail * FLOAT_STEPS * 2 || is_needlessly_far ||
            fmax(offset, detail) * mapping->scale > GREATEST_IMAGE)
            return false;
        greatest_detail = fmax(greatest_detail, detail);
    }
    return greatest_detail == 0 || greatest_detail * mapping->scale > 1 / GREATEST_IMAGE;
}
