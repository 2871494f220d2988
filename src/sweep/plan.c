#include "sweep/plan.h"

/* What the stages cost, roughly in cycles. Only the ratios matter, and the optimum is broad. */
#define COST_PER_RECORD 30.0F /* scattered, sorted and turned into bytes */
#define COST_PER_WINDOW 0.42F /* for each record in the average window */
#define COST_PER_CELL 3500.0F /* sampled and planned */
#define COST_PER_IDLE_CELL 300.0F
#define COST_PER_STREAM 0.005F /* for each record, per cell that is being written */
#define COST_OF_SPILLING 12.0F /* for each record of a cell that is too large for the cache */
#define COST_OF_REFINING 25.0F /* for each box that is fetched and encoded again */
#define CACHED_RECORDS 4096.0F

/* The sample's extent takes the codes from -CORE_CODES to CORE_CODES. The rest tell apart the boxes that it missed. */
#define CORE_CODES 24576.0
#define MAX_CLUMPING 8.0F

#define SHORT_WINDOW 64.0F    /* never worth refining */
#define MANY_TIES 4.0F        /* for each box: dearer than refining */
#define COARSE_CODES 256.0F   /* a cell that spans fewer may only look crowded */
#define SAMPLE_SHORTFALL 2.0F /* how many times range / samples the true extremes may lie beyond a sample's */

enum { MIN_BOXES_PER_SPACE_CELL = 128, SPACE_SAMPLE = 64, RECORDS_PER_BUCKET = 2, MAX_BUCKETS = UINT16_MAX };

uint32_t bp_sample_size(size_t count) {
    if (count < 8192) return BP_SAMPLE_STEP;
    return count < 32768 ? BP_SAMPLE_MAX / 4 : count < 262144 ? BP_SAMPLE_MAX / 2 : BP_SAMPLE_MAX;
}

/* The interval of one axis within which boxes are told apart. */
typedef struct extent {
    double low, high;
} extent;

typedef struct scene {
    float count;
    bp_axis_survey surveys[BP_AXES];
    extent extents[BP_AXES];
    uint32_t sweep_axis;
    /* For each subset of the axes, the mean product of the boxes' sizes, as fractions of the extents. */
    float moments[1 << BP_AXES];
    float occupancy[BP_AXES]; /* about how much of each extent the boxes crowd into */
} scene;

static void survey_scene(const bp_job *job, const bp_sample *sample, uint32_t count, scene *out) {
    out->count = (float)count;
    out->sweep_axis = 0;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const bp_axis_survey survey = job->kernel->survey(sample->lows[axis], sample->highs[axis], sample->count);
        const double low = bp_min_float(survey.least_high, survey.greatest_low);
        const double high = bp_max_float(survey.least_high, survey.greatest_low);
        const double padding = (high - low) * SAMPLE_SHORTFALL / sample->count;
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
    return boxes->count * boxes->surveys[boxes->sweep_axis].overlap_chance / 2;
}

static void measure_sizes(const bp_sample *sample, scene *boxes) {
    float sizes[BP_AXES][BP_SAMPLE_MAX];
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const float low = boxes->surveys[axis].least_high;
        const float high = boxes->surveys[axis].greatest_low;
        const float span = bp_max_float(high / 2 - low / 2, FLT_MIN); /* halves cannot overflow */
        const float least = has_common_point(boxes, axis) ? 1 : 0;
        for (uint32_t i = 0; i < sample->count; i++) {
            const float size =
                bp_min_float(sample->highs[axis][i], high) / 2 - bp_max_float(sample->lows[axis][i], low) / 2;
            sizes[axis][i] = bp_clamp_float(size / span, least, 1);
        }
    }
    float sums[1 << BP_AXES] = {0};
    for (uint32_t i = 0; i < sample->count; i++) {
        const float x = sizes[0][i];
        const float y = sizes[1][i];
        const float z = sizes[2][i];
        const float products[1 << BP_AXES] = {1, x, y, x * y, z, x * z, y * z, x * y * z};
        for (uint32_t axes = 0; axes < 1 << BP_AXES; axes++) sums[axes] += products[axes];
    }
    for (uint32_t axes = 0; axes < 1 << BP_AXES; axes++) boxes->moments[axes] = sums[axes] / (float)sample->count;

    /* Evenly spread boxes overlap with a chance of twice their size. The allowance is for the sample's noise. */
    const float allowance = 1.25F;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const float even_chance = 2 * boxes->moments[1U << axis] + 1 / (float)(sample->count * sample->count);
        boxes->occupancy[axis] =
            bp_clamp_float(allowance * even_chance / boxes->surveys[axis].overlap_chance, 1 / MAX_CLUMPING, 1);
    }
}

/* In how many cells the average box lies. */
static float copies_per_box(const scene *boxes, const uint32_t cells[BP_AXES]) {
    const float *m = boxes->moments;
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
    const float window = average_window(boxes) * copies_per_box(boxes, across) / busy_across;
    const float copies = copies_per_box(boxes, cells);
    const float spilled = bp_max_float(0, 1 - CACHED_RECORDS * busy / (boxes->count * copies));
    const float per_record =
        COST_PER_RECORD + COST_PER_WINDOW * window + COST_PER_STREAM * busy + COST_OF_SPILLING * spilled;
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
static uint32_t space_cells(const bp_job *job, bp_members members, uint32_t depth, const scene *boxes) {
    float overlaps_per_box = boxes->count / 2;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) overlaps_per_box *= boxes->surveys[axis].overlap_chance;
    if (!job->check_filters || overlaps_per_box < 2) return 1;

    uint16_t spaces[SPACE_SAMPLE];
    uint32_t compatible = 1;
    uint32_t spaceless = 0;
    for (uint32_t i = 0; i < SPACE_SAMPLE; i++) {
        const uint32_t id = bp_member(members, bp_sample_index(i, SPACE_SAMPLE, members.count));
        spaces[i] = bp_source_filter(job->source, id)->space;
        spaceless += spaces[i] == 0;
        for (uint32_t j = 0; j < i; j++) compatible += spaces[i] == spaces[j] || spaces[i] == 0 || spaces[j] == 0;
    }
    const uint32_t sampled_pairs = SPACE_SAMPLE * (SPACE_SAMPLE - 1) / 2;
    if (2 * compatible > sampled_pairs) return 1;
    /* Spaces go to cells by their remainder, so each depth takes another odd modulus. */
    uint32_t cells = bp_min_u32(2 * sampled_pairs / compatible, members.count / MIN_BOXES_PER_SPACE_CELL);
    if (spaceless > 0) cells = bp_min_u32(cells, SPACE_SAMPLE / spaceless);
    return cells < 2 ? 1 : bp_min_u32((cells | 1) + 2 * depth, BP_MAX_CELLS - 1 - 2 * depth);
}

static bp_frame choose_frame(const bp_source *source, bp_members members) {
    uint32_t ids[BP_FRAME_SAMPLE];
    for (uint32_t i = 0; i < BP_FRAME_SAMPLE; i++) ids[i] = bp_member(members, bp_frame_sample_index(i, members.count));
    return bp_input_frame(source, ids);
}

/* The boxes are not checked yet, so the sample makes every value finite. */
static void sample_boxes(const bp_source *source, const bp_frame *frame, bp_members members, bp_sample *sample) {
    sample->count = bp_sample_size(members.count);
    for (uint32_t i = 0; i < sample->count; i++) {
        const uint32_t id = bp_member(members, bp_sample_index(i, sample->count, members.count));
        const bp_aabb box = bp_input_box(source, frame, id);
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
    const uint32_t scale = (uint32_t)(cells * (BP_CODE_BIAS / CORE_CODES) + 0.5);
    const uint32_t range = bp_min_u32(((cells << 16) - 1) / scale, UINT16_MAX);
    return (bp_ramp){(uint16_t)((UINT16_MAX - range) / 2), (uint16_t)range, (uint16_t)scale};
}

bp_grid bp_plan_grid(const bp_job *job, bp_members members, uint32_t depth, bp_sample *sample) {
    scene boxes;
    bp_grid grid = {.cells = {1, 1, 1}, .frame = choose_frame(job->source, members)};
    sample_boxes(job->source, &grid.frame, members, sample);
    survey_scene(job, sample, members.count, &boxes);

    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const extent span = boxes.extents[axis];
        /* An infinite scale sends every edge to the lowest or highest code, and an edge on the origin outward. Boxes
         * that contain the origin then overlap strictly, so flat scenes do not tie on every pair. */
        const double scale = has_common_point(&boxes, axis) ? INFINITY : 2 * CORE_CODES / (span.high - span.low);
        grid.scale[axis] = scale < FLT_MAX ? (float)scale : INFINITY;
        grid.origin[axis] = (float)((span.low + span.high) / 2);
        if (grid.scale[axis] == INFINITY)
            grid.origin[axis] = bp_input_pin(job->source, &grid.frame, axis, grid.origin[axis]);
    }
    if (job->request->sweep_axis != BP_AXIS_AUTO) return grid;

    grid.cells[0] = space_cells(job, members, depth, &boxes);
    grid.by_space = grid.cells[0] > 1;
    if (grid.by_space) return grid;
    measure_sizes(sample, &boxes);
    choose_cells(&boxes, grid.cells);
    return grid;
}

void bp_plan_tiny_cell(const bp_job *job, bp_cell *cell) {
    cell->axis = job->request->sweep_axis == BP_AXIS_AUTO ? 0 : (uint32_t)job->request->sweep_axis;
    for (uint32_t axis = 0; axis < BP_AXES; axis++)
        cell->ramps[axis] = ramp_over((extent){0, UINT16_MAX}, axis == cell->axis ? cell->count : UINT8_MAX);
}

/* How many others share a box's code along the sweep and overlap it across. Each would need the floats. */
static float ties_per_box(const scene *boxes) {
    const extent codes = boxes->extents[boxes->sweep_axis];
    float ties = boxes->count / (float)(codes.high - codes.low + 1);
    for (uint32_t axis = 0; axis < BP_AXES; axis++)
        if (axis != boxes->sweep_axis) ties *= boxes->surveys[axis].overlap_chance;
    return ties;
}

bool bp_plan_cell(const bp_job *job, const bp_sample *sample, bp_cell *cell) {
    scene boxes;
    survey_scene(job, sample, cell->count, &boxes);
    cell->axis = boxes.sweep_axis;
    bool coarse = false;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const extent codes = boxes.extents[axis];
        cell->ramps[axis] = ramp_over(
            codes, axis == cell->axis ? bp_min_u32(cell->count / RECORDS_PER_BUCKET, MAX_BUCKETS) : UINT8_MAX);
        coarse |= codes.high - codes.low < COARSE_CODES;
    }
    if (job->request->sweep_axis != BP_AXIS_AUTO) return false;
    if (ties_per_box(&boxes) > MANY_TIES) return true;
    if (average_window(&boxes) < SHORT_WINDOW) return false;
    if (coarse) return true;

    uint32_t cells[BP_AXES] = {1, 1, 1};
    measure_sizes(sample, &boxes);
    const float cost_as_it_is = cost_per_box(&boxes, cells);
    return COST_OF_REFINING + choose_cells(&boxes, cells) < cost_as_it_is;
}
