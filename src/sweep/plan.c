#include "sweep/plan.h"

/* What the stages cost, roughly in cycles. Only the ratios matter, and the optimum is broad. */
#define COST_PER_RECORD 30.0F                       /* scattered, sorted and turned into bytes */
#define COST_PER_WINDOW BP_SHRINKABLE(0.42F, 16.0F) /* for each record in the average window */
#define COST_PER_CELL BP_SHRINKABLE(3500.0F, 8.0F)  /* sampled and planned */
#define COST_PER_IDLE_CELL BP_SHRINKABLE(300.0F, 1.0F)
#define COST_PER_STREAM 0.005F /* for each record, per cell that is being written */
#define COST_OF_SPILLING 12.0F /* for each record of a cell that is too large for the cache */
#define COST_OF_SIZE 1e-6F     /* for each record, per record of its cell: even a cut that leaves them spilling pays */
#define COST_OF_REFINING 25.0F /* for each box that is fetched and encoded again */
#define CACHED_RECORDS 4096.0F

/* The sample's extent takes the codes from -SAMPLED_CODES to SAMPLED_CODES. The rest tell apart the boxes that it
 * missed. */
#define SAMPLED_CODES 24576.0
#define MAX_CLUMPING 8.0F

#define SHORT_WINDOW BP_SHRINKABLE(64.0F, 4.0F)   /* never worth refining */
#define MANY_TIES 4.0F                            /* for each box: dearer than refining */
#define COARSE_CODES 256.0F                       /* a cell that spans fewer may only look crowded */
#define FEW_CODES 2.0F                            /* for two boxes together */
#define MANY_OVERLAPS BP_SHRINKABLE(256.0F, 2.0F) /* for each box, if the axes were independent */
#define UNEXPECTEDLY_FEW 0.25F                    /* of those */
#define SMALL_REGION 2048.0F                      /* boxes that may need no grid */

enum {
    MIN_BOXES_PER_SPACE_CELL = 128,
    SPACE_SAMPLE = 64,
    SHORT_BOXES_DIVISOR = 4, /* this share of a small region may be shorter than a byte */
    FORCED_CELLS = 8,        /* on the sweep axis, if a region must be cut */
    SETTLEMENT_CELLS = 6,    /* on each axis along which settlements lie far apart */
    RECORDS_PER_BUCKET = 2,
    LOPSIDED_RECORDS_PER_BUCKET = 16, /* if one side has far fewer */
    LOPSIDED_BUCKETS_PER_RECORD = 4,  /* of that side */
    MAX_BUCKETS = UINT16_MAX
};
_Static_assert((int)BP_MAX_CELLS > 4 * BP_MAX_DEPTH, "each depth has an odd number of cells for spaces");

/* The interval of one axis within which boxes are told apart. */
typedef struct extent {
    double low, high;
} extent;

typedef struct scene {
    float count;
    uint32_t side_count;
    float shares[2]; /* of the count, on each side */
    float rivals;    /* as bp_sample_rivals */
    bp_axis_survey surveys[BP_AXES];
    extent extents[BP_AXES];
    uint32_t sweep_axis;
    /* For each side and each subset of the axes, the mean product of the sizes, as fractions of the extents. */
    float moments[2][1 << BP_AXES];
    float occupancy[BP_AXES]; /* about how much of each extent the boxes crowd into */
} scene;

static void survey_scene(const bp_job *job, const bp_sample *sample, scene *out) {
    out->count = (float)(sample->populations[0] + sample->populations[1]);
    out->side_count = sample->side_count;
    out->shares[0] = (float)sample->populations[0] / out->count;
    out->shares[1] = 1 - out->shares[0];
    out->rivals = bp_sample_rivals(sample);
    out->sweep_axis = 0;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const bp_axis_survey survey =
            job->kernel->survey(sample->lows[axis], sample->highs[axis], sample->count, sample->side_count == 2);
        const double low = bp_min_float(survey.least_high, survey.greatest_low);
        const double high = bp_max_float(survey.least_high, survey.greatest_low);
        const double padding = (high - low) * BP_SAMPLE_SHORTFALL / sample->count;
        out->surveys[axis] = survey;
        out->extents[axis] = (extent){low - padding, high + padding};
        if (survey.overlap_chance < out->surveys[out->sweep_axis].overlap_chance) out->sweep_axis = axis;
    }
    if (job->request->sweep_axis != BP_AXIS_AUTO) out->sweep_axis = (uint32_t)job->request->sweep_axis;
}

/* Whether the sampled boxes all contain one point on this axis, as z = 0 in a 2D scene. */
static bool has_common_point(const scene *boxes, uint32_t axis) {
    return boxes->surveys[axis].greatest_low <= boxes->surveys[axis].least_high;
}

static float average_window(const scene *boxes) {
    return boxes->rivals * boxes->surveys[boxes->sweep_axis].overlap_chance;
}

/* Of `count` samples from `first` on. */
static void measure_moments(const bp_sample *sample, size_t first, size_t count, const scene *boxes, float *moments) {
    float sums[1 << BP_AXES] = {0};
    for (const size_t end = first + count; first < end; first += BP_SAMPLE_STEP) {
        float sizes[BP_AXES][BP_SAMPLE_STEP];
        for (uint32_t axis = 0; axis < BP_AXES; axis++) {
            const float low = boxes->surveys[axis].least_high;
            const float high = boxes->surveys[axis].greatest_low;
            const float span = bp_max_float(high / 2 - low / 2, FLT_MIN); /* halves cannot overflow */
            const bp_interval stretch = bp_sample_stretch(sample, boxes->surveys[axis]);
            const float least = has_common_point(boxes, axis) ? 1 : 0;
            const float *lows = sample->lows[axis] + first;
            const float *highs = sample->highs[axis] + first;
            for (size_t i = 0; i < BP_SAMPLE_STEP; i++) {
                sizes[axis][i] = bp_clamp_float(bp_half_size_within(stretch, lows[i], highs[i]) / span, least, 1);
            }
        }
        for (size_t i = 0; i < BP_SAMPLE_STEP; i++) {
            const float x = sizes[0][i];
            const float y = sizes[1][i];
            const float z = sizes[2][i];
            const float products[1 << BP_AXES] = {1, x, y, x * y, z, x * z, y * z, x * y * z};
            for (uint32_t axes = 0; axes < 1 << BP_AXES; axes++) sums[axes] += products[axes];
        }
    }
    for (uint32_t axes = 0; axes < 1 << BP_AXES; axes++) moments[axes] = sums[axes] / (float)count;
}

/* Of two average boxes that may pair, as a fraction of the extent. */
static float sum_of_sizes(const scene *boxes, uint32_t axis) {
    return boxes->moments[0][1U << axis] + boxes->moments[boxes->side_count == 2][1U << axis];
}

static void measure_sizes(const bp_sample *sample, scene *boxes) {
    const size_t taken = sample->count / sample->side_count;
    measure_moments(sample, 0, taken, boxes, boxes->moments[0]);
    if (boxes->side_count == 2) measure_moments(sample, taken, taken, boxes, boxes->moments[1]);

    /* Evenly spread boxes overlap with a chance of their two sizes. The allowance is for the sample's noise. */
    const float allowance = 1.25F;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const float even_chance = sum_of_sizes(boxes, axis) + 1 / (float)(sample->count * sample->count);
        boxes->occupancy[axis] =
            bp_clamp_float(allowance * even_chance / boxes->surveys[axis].overlap_chance, 1 / MAX_CLUMPING, 1);
    }
}

/* In how many cells the average box lies, given its side's moments. */
static inline float copies_per_box(const float *m, const uint32_t cells[BP_AXES]) {
    const float x = (float)(cells[0] - 1);
    const float y = (float)(cells[1] - 1);
    const float z = (float)(cells[2] - 1);
    return m[0] + x * m[1] + y * (m[2] + x * m[3]) + z * (m[4] + x * m[5] + y * (m[6] + x * m[7]));
}

static float cost_per_box(const scene *boxes, const uint32_t cells[BP_AXES]) {
    uint32_t across[BP_AXES] = {cells[0], cells[1], cells[2]};
    across[boxes->sweep_axis] = 1; /* cuts along the sweep leave windows as long as they were */
    float busy_across = 1;
    float busy = 1;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        busy_across *= 1 + (float)(across[axis] - 1) * boxes->occupancy[axis];
        busy *= 1 + (float)(cells[axis] - 1) * boxes->occupancy[axis];
    }
    float copies = copies_per_box(boxes->moments[0], cells);
    float copies_met = copies_per_box(boxes->moments[0], across); /* by each record, of each rival */
    if (boxes->side_count == 2) {
        const float others = copies_per_box(boxes->moments[1], across);
        copies = boxes->shares[0] * copies + boxes->shares[1] * copies_per_box(boxes->moments[1], cells);
        copies_met *= others / (boxes->shares[0] * copies_met + boxes->shares[1] * others);
    }
    const float window = average_window(boxes) * copies_met / busy_across;
    const float cell_size = boxes->count * copies / busy;
    const float spilled = bp_max_float(0, 1 - CACHED_RECORDS / cell_size);
    const float per_record = COST_PER_RECORD + COST_PER_WINDOW * window + COST_PER_STREAM * busy +
                             COST_OF_SPILLING * spilled + COST_OF_SIZE * cell_size;
    const float total = (float)(cells[0] * cells[1] * cells[2]);
    return copies * per_record + (COST_PER_CELL * busy + COST_PER_IDLE_CELL * total) / boxes->count;
}

/* Adds cells on one axis after another while that pays. Returns the cost per box. */
static float choose_cells(const scene *boxes, uint32_t cells[BP_AXES]) {
    cells[0] = cells[1] = cells[2] = 1;
    float best_cost = cost_per_box(boxes, cells);
    for (;;) {
        uint32_t best_axis = BP_AXES;
        uint32_t best_cells = 0;
        for (uint32_t axis = 0; axis < BP_AXES; axis++) {
            uint32_t tried[BP_AXES] = {cells[0], cells[1], cells[2]};
            tried[axis] += 1 + tried[axis] / 8;
            if (has_common_point(boxes, axis) || tried[0] * tried[1] * tried[2] > BP_MAX_CELLS) continue;
            const float cost = cost_per_box(boxes, tried);
            if (!(cost < best_cost)) continue;
            best_cost = cost;
            best_axis = axis;
            best_cells = tried[axis];
        }
        if (best_axis == BP_AXES) return best_cost;
        cells[best_axis] = best_cells;
    }
}

/* How many cells to divide the filters' spaces among: 1 unless most overlaps would be between different spaces. */
static uint32_t space_cells(const bp_job *job, const bp_region *region, const scene *boxes) {
    const uint32_t count = bp_region_count(region);
    float overlaps_per_box = boxes->rivals;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) overlaps_per_box *= boxes->surveys[axis].overlap_chance;
    if (!job->check_filters || overlaps_per_box < 2) return 1;

    uint16_t spaces[SPACE_SAMPLE];
    uint32_t compatible = 1;
    uint32_t spaceless = 0;
    for (uint32_t i = 0; i < SPACE_SAMPLE; i++) {
        const uint32_t id = bp_region_member(region, bp_sample_index(i, SPACE_SAMPLE, count));
        spaces[i] = bp_source_filter(job->source, id)->space;
        spaceless += spaces[i] == 0;
        for (uint32_t j = 0; j < i; j++) compatible += spaces[i] == spaces[j] || spaces[i] == 0 || spaces[j] == 0;
    }
    const uint32_t sampled_pairs = SPACE_SAMPLE * (SPACE_SAMPLE - 1) / 2;
    if (2 * compatible > sampled_pairs) return 1;
    /* Spaces go to cells by their remainder, so each depth takes another odd modulus. */
    uint32_t cells = bp_min_u32(2 * sampled_pairs / compatible, count / BP_SHRINKABLE(MIN_BOXES_PER_SPACE_CELL, 4U));
    if (spaceless > 0) cells = bp_min_u32(cells, SPACE_SAMPLE / spaceless);
    return cells < 2 ? 1 : bp_min_u32((cells | 1) + 2 * region->depth, BP_MAX_CELLS - 1 - 2 * region->depth);
}

static bp_frame choose_frame(const bp_source *source, const bp_region *region) {
    uint32_t ids[BP_FRAME_SAMPLE];
    for (uint32_t i = 0; i < BP_FRAME_SAMPLE; i++)
        ids[i] = bp_region_member(region, bp_frame_sample_index(i, bp_region_count(region)));
    return bp_input_frame(source, ids);
}

/* The boxes are not checked yet, so the sample makes every value finite. */
static void sample_boxes(const bp_source *source, const bp_frame *frame, const bp_region *region, bp_sample *sample) {
    const uint32_t taken = bp_sample_begin(sample, region->sides[0].members.count, region->sides[1].members.count);
    for (uint32_t i = 0; i < sample->count; i++) {
        const bp_members members = region->sides[i >= taken].members;
        sample->ids[i] = bp_member(members, bp_sample_index(i & (taken - 1), taken, members.count));
        const bp_aabb box = bp_input_box(source, frame, sample->ids[i]);
        for (uint32_t axis = 0; axis < BP_AXES; axis++) {
            sample->lows[axis][i] = bp_clamp_float(box.min[axis], -FLT_MAX, FLT_MAX);
            sample->highs[axis][i] = bp_clamp_float(box.max[axis], -FLT_MAX, FLT_MAX);
        }
    }
}

/* The ramp that spreads an extent of codes over 0 to `top`. */
static bp_ramp ramp_over(extent codes, uint32_t top) {
    const uint32_t base = (uint32_t)bp_clamp_float((float)codes.low - 1, 0, UINT16_MAX - 1);
    const uint32_t range = (uint32_t)bp_clamp_float((float)codes.high + 2, (float)base + 1, UINT16_MAX) - base;
    return (bp_ramp){(uint16_t)base, (uint16_t)range, (uint16_t)bp_min_u32((top << 16) / range, UINT16_MAX)};
}

bp_ramp bp_grid_ramp(const bp_grid *grid, uint32_t axis) {
    const uint32_t cells = grid->by_space ? 1 : grid->cells[axis];
    const uint32_t scale = (uint32_t)(cells * ((double)BP_CODE_BIAS / SAMPLED_CODES) + 0.5);
    const uint32_t range = bp_min_u32(((cells << 16) - 1) / scale, UINT16_MAX);
    return (bp_ramp){(uint16_t)((UINT16_MAX - range) / 2), (uint16_t)range, (uint16_t)scale};
}

/* An infinite scale sends every edge to the lowest or highest code, and an edge on the origin outward. Boxes that
 * contain the origin then overlap strictly, so flat scenes do not tie on every pair. */
static void choose_codes(const bp_source *source, const scene *boxes, bp_grid *grid) {
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const extent span = boxes->extents[axis];
        const double scale = has_common_point(boxes, axis) ? INFINITY : 2 * SAMPLED_CODES / (span.high - span.low);
        grid->scale[axis] = scale < FLT_MAX ? (float)scale : INFINITY;
        grid->origin[axis] = (float)((span.low + span.high) / 2);
        if (grid->scale[axis] == INFINITY)
            grid->origin[axis] = bp_input_pin(source, &grid->frame, axis, grid->origin[axis]);
    }
}

/* Whether most boxes are long enough for bytes that cover the whole extent to tell them apart. */
static bool bytes_suffice(const bp_sample *sample, const scene *boxes, uint32_t axis) {
    const float step = (float)((boxes->extents[axis].high - boxes->extents[axis].low) / UINT8_MAX);
    uint32_t long_enough = 0;
    for (size_t i = 0; i < sample->count; i++) long_enough += sample->highs[axis][i] - sample->lows[axis][i] >= step;
    return has_common_point(boxes, axis) || long_enough > sample->count - sample->count / SHORT_BOXES_DIVISOR;
}

/* Whether planning any further would cost more than it could save. */
static bool is_small(const bp_sample *sample, const scene *boxes) {
    return boxes->count <= BP_SHRINKABLE(SMALL_REGION, 16.0F) && average_window(boxes) < SHORT_WINDOW &&
           bytes_suffice(sample, boxes, 0) && bytes_suffice(sample, boxes, 1) && bytes_suffice(sample, boxes, 2);
}

/* The cost model takes the axes for independent; see near_misses.c for boxes that are not so. */
static bool axes_exclude_each_other(const bp_sample *sample, const scene *boxes) {
    float chance = 1;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) chance *= boxes->surveys[axis].overlap_chance;
    return boxes->side_count == 2 && boxes->rivals * chance > MANY_OVERLAPS &&
           bp_sampled_overlap_chance(sample) < chance * UNEXPECTEDLY_FEW;
}

/* Whether the boxes lie in settlements so far apart on this axis that each takes one code. The caller's doubles tell
 * those from boxes that do coincide, as on the floors of a building. */
static bool has_far_settlements(const bp_source *source, const bp_sample *sample, const scene *boxes, uint32_t axis) {
    if (has_common_point(boxes, axis) || sum_of_sizes(boxes, axis) * SAMPLED_CODES > FEW_CODES) return false;
    const double code = (boxes->extents[axis].high - boxes->extents[axis].low) / SAMPLED_CODES;
    const uint32_t step = sample->count / BP_SAMPLE_STEP;
    uint32_t false_ties = 0;
    for (uint32_t i = 0; i < sample->count; i += step) {
        for (uint32_t j = 0; j < i; j += step) {
            if (fabs((double)sample->lows[axis][i] - sample->lows[axis][j]) > code) continue;
            const bp_double_box a = bp_input_given_box(source, sample->ids[i]);
            const bp_double_box b = bp_input_given_box(source, sample->ids[j]);
            false_ties += a.max[axis] < b.min[axis] || b.max[axis] < a.min[axis];
        }
    }
    return false_ties >= BP_SAMPLE_STEP / 4;
}

/* A grid that only parts the settlements, so that each is searched in a frame of its own. Row doubles/settlements. */
static void part_settlements(const bp_source *source, const bp_sample *sample, const scene *boxes, bp_grid *grid) {
    uint32_t cells[BP_AXES];
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        cells[axis] = has_far_settlements(source, sample, boxes, axis) ? SETTLEMENT_CELLS : 1;
        grid->parts_settlements |= cells[axis] > 1;
    }
    if (grid->parts_settlements) memcpy(grid->cells, cells, sizeof cells);
}

BP_NOINLINE bool bp_plan_region(const bp_job *job, const bp_region *region, bp_sample *sample, bp_grid *grid,
                                bp_division *division) {
    scene boxes = {0};
    *grid = (bp_grid){.cells = {1, 1, 1}, .frame = choose_frame(job->source, region)};
    sample_boxes(job->source, &grid->frame, region, sample);
    survey_scene(job, sample, &boxes);
    if (job->request->sweep_axis == BP_AXIS_AUTO) {
        grid->cells[0] = space_cells(job, region, &boxes);
        grid->by_space = grid->cells[0] > 1;
    }
    grid->sweep_axis = boxes.sweep_axis;
    grid->is_small = !grid->by_space && is_small(sample, &boxes);
    if (job->request->sweep_axis == BP_AXIS_AUTO && !grid->by_space && !grid->is_small) {
        measure_sizes(sample, &boxes);
        const bp_outlook outlook = {boxes.surveys, boxes.sweep_axis, choose_cells(&boxes, grid->cells)};
        if (bp_choose_division(job, region, sample, outlook, division)) return true;
        grid->has_near_misses = axes_exclude_each_other(sample, &boxes);
        if (region->must_cut && bp_grid_size(grid) == 1 && !has_common_point(&boxes, boxes.sweep_axis))
            grid->cells[boxes.sweep_axis] = FORCED_CELLS;
        if (job->source->layout && !job->source->layout->balls) part_settlements(job->source, sample, &boxes, grid);
    }
    choose_codes(job->source, &boxes, grid);
    return false;
}

/* The last bucket of each side. A record meets half a bucket in vain, and a bucket costs about what that does. */
static uint32_t last_bucket_for(const bp_cell *cell) {
    const uint32_t smaller = bp_min_u32(cell->first_side_count, cell->count - cell->first_side_count);
    const uint32_t usual = cell->count / RECORDS_PER_BUCKET;
    if (smaller == 0) return bp_min_u32(usual, MAX_BUCKETS);
    const uint32_t lopsided = bp_max_u32(cell->count / LOPSIDED_RECORDS_PER_BUCKET,
                                         LOPSIDED_BUCKETS_PER_RECORD * bp_min_u32(smaller, MAX_BUCKETS));
    return bp_min_u32(bp_min_u32(usual, lopsided), MAX_BUCKETS / 2);
}

void bp_plan_small_cell(const bp_grid *grid, bp_cell *cell) {
    const extent codes = {(double)BP_CODE_BIAS - SAMPLED_CODES, (double)BP_CODE_BIAS + SAMPLED_CODES};
    cell->axis = grid->sweep_axis;
    for (uint32_t axis = 0; axis < BP_AXES; axis++)
        cell->ramps[axis] = ramp_over(codes, axis == cell->axis ? last_bucket_for(cell) : UINT8_MAX);
}

/* How many others share a box's code along the sweep and overlap it across. Each would need the floats. */
static float ties_per_box(const scene *boxes) {
    const bp_axis_survey survey = boxes->surveys[boxes->sweep_axis];
    if (survey.greatest_low < survey.least_high) return 0; /* no low edge meets a high one */
    const extent codes = boxes->extents[boxes->sweep_axis];
    float ties = 2 * boxes->rivals / (float)(codes.high - codes.low + 1);
    for (uint32_t axis = 0; axis < BP_AXES; axis++)
        if (axis != boxes->sweep_axis) ties *= boxes->surveys[axis].overlap_chance;
    return ties;
}

/* Boxes that are hardly longer than a code overlap on it mostly because the codes are coarse. */
static bool windows_are_ties(const scene *boxes) {
    const extent codes = boxes->extents[boxes->sweep_axis];
    return (float)(codes.high - codes.low) * sum_of_sizes(boxes, boxes->sweep_axis) < FEW_CODES;
}

BP_NOINLINE bool bp_plan_cell(const bp_job *job, const bp_region *region, const bp_sample *sample, bp_cell *cell) {
    scene boxes = {0};
    survey_scene(job, sample, &boxes);
    cell->axis = boxes.sweep_axis;
    bool coarse = false;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const extent codes = boxes.extents[axis];
        cell->ramps[axis] = ramp_over(codes, axis == cell->axis ? last_bucket_for(cell) : UINT8_MAX);
        coarse |= codes.high - codes.low < COARSE_CODES;
    }
    if (job->request->sweep_axis != BP_AXIS_AUTO) return false;
    if (ties_per_box(&boxes) > MANY_TIES) return true;
    if (average_window(&boxes) < SHORT_WINDOW) return false;
    if (coarse || axes_exclude_each_other(sample, &boxes)) return true;

    uint32_t cells[BP_AXES] = {1, 1, 1};
    measure_sizes(sample, &boxes);
    if (windows_are_ties(&boxes)) return true;
    const float cost_as_it_is = cost_per_box(&boxes, cells);
    if (COST_OF_REFINING + choose_cells(&boxes, cells) < cost_as_it_is) return true;
    bp_division division;
    const bp_outlook outlook = {boxes.surveys, boxes.sweep_axis, cost_as_it_is - COST_OF_REFINING};
    return bp_choose_division(job, region, sample, outlook, &division);
}
