#include "neighbors/spheres.h"

#include "base/check.h"
#include "base/filter.h"
#include "base/tasks.h"

#define FARTHEST 1e150       /* so that no squared distance overflows */
#define FARTHEST_CELL 0x1p29 /* so that the difference of two shifts fits 32 bits */

enum {
    KNOWN_FLAGS = BP_WITH_SHIFTS | BP_WITH_DISTANCES | BP_WITH_VECTORS | BP_FULL_LISTS | BP_BELOW_REACH,
    SPHERES_PER_TASK = 16384,
    MOST_READERS = 32
};

/* ---- The structs ---- */

static bp_status read_radii(bp_context *context, const bp_sphere_array *array, bp_rows *out) {
    if (!array->radii)
        return array->radius >= 0 ? BP_OK : bp_fail(context, BP_ERR_ARGUMENT, "the radius is negative or NaN");
    if (array->type == BP_DOUBLE && array->radius_type == BP_FLOAT)
        return bp_fail(context, BP_ERR_ARGUMENT,
                       "the centres are doubles, so set radius_type: to BP_DOUBLE, or to BP_FLOAT_RADII");
    *out = (bp_rows){array->radii, array->radius_stride,
                     array->radius_type == BP_FLOAT_RADII ? (uint32_t)BP_FLOAT : array->radius_type};
    return bp_read_rows(context, out, array->count, 1);
}

static bp_status read_set(bp_context *context, const bp_sphere_array *given, bp_sphere_set *out, uint32_t *dimensions) {
    bp_sphere_array array;
    bp_status status = bp_read_struct(context, given, &array, sizeof array, BP_SIZE_THROUGH(bp_sphere_array, filters));
    if (status == BP_OK) status = bp_read_dimensions(context, &array.dimensions);
    if (status != BP_OK) return status;
    *dimensions = array.dimensions;
    out->centers = (bp_rows){array.centers, array.stride, array.type};
    out->radius = array.radius;
    out->filters = array.filters;
    out->count = (uint32_t)array.count;
    status = bp_read_rows(context, &out->centers, array.count, array.dimensions);
    return status == BP_OK ? read_radii(context, &array, &out->radii) : status;
}

/* In errors, a batch's structures are numbered after the rows. */
static size_t structure_index(const bp_sphere_input *input, size_t structure) {
    return (size_t)input->sets[0].count + input->sets[1].count + structure;
}

static bp_status check_starts(bp_context *context, const bp_sphere_input *input, const bp_sphere_set *set) {
    const size_t count = input->structure_count;
    for (size_t i = 0; i <= count; i++) {
        const bool follows = i == 0 ? set->starts[0] == 0 : set->starts[i] >= set->starts[i - 1];
        if (!follows || set->starts[i] > set->count || (i == count && set->starts[i] != set->count))
            return bp_fail_at(context, BP_ERR_ARGUMENT, "starts must rise from 0 to the number of spheres",
                              structure_index(input, i - (i > 0)));
    }
    return BP_OK;
}

static bp_status read_batch(bp_context *context, const bp_neighbor_search *search, bp_sphere_input *out) {
    if (!search->second_starts != !(search->starts && search->second))
        return bp_fail(context, BP_ERR_ARGUMENT, "second_starts must be given if starts and second are, and only then");
    bp_status status = bp_check_batch(context, search->structure_count, search->starts != NULL);
    out->structure_count = search->starts ? search->structure_count : 1;
    for (size_t set = 0; set < 2; set++)
        if (status == BP_OK && out->sets[set].starts) status = check_starts(context, out, &out->sets[set]);
    return status;
}

static bp_status read_cutoffs(bp_context *context, bp_buffer *memory, bp_sphere_input *input) {
    const size_t count = input->species_count;
    for (const bp_sphere_set *set = input->sets; set < input->sets + 2; set++) {
        if (set->count > 0 && !set->species != !input->cutoffs)
            return bp_fail(context, BP_ERR_ARGUMENT, "cutoffs and each set's species must be given together");
        if (input->cutoffs && (set->radii.data || set->radius != 0))
            return bp_fail(context, BP_ERR_ARGUMENT, "give either radii or cutoffs by species, not both");
    }
    if (!input->cutoffs) return BP_OK;
    if (!bp_buffer_reserve(&context->heap, memory, count, sizeof(double), 0)) return bp_fail_memory(context);
    double *radii = memory->data;
    input->species_radii = radii;
    for (size_t i = 0; i < count; i++) {
        radii[i] = 0;
        for (size_t j = 0; j < count; j++) {
            const double cutoff = input->cutoffs[i * count + j];
            if (!(cutoff >= 0 && cutoff == input->cutoffs[j * count + i]))
                return bp_fail(context, BP_ERR_ARGUMENT, "the cutoffs are negative, NaN or not symmetric");
            radii[i] = bp_max_double(radii[i], cutoff / 2);
        }
    }
    return BP_OK;
}

bp_status bp_sphere_input_read(bp_context *context, const bp_neighbor_search *given, double margin,
                               bp_buffer *species_radii, bp_sphere_input *out) {
    bp_neighbor_search search;
    bp_status status =
        bp_read_struct(context, given, &search, sizeof search, BP_SIZE_THROUGH(bp_neighbor_search, species_count));
    if (status != BP_OK) return status;
    if (search.flags & ~(uint32_t)KNOWN_FLAGS)
        return bp_fail(context, BP_ERR_ARGUMENT, "a search for neighbours has an unknown flag");
    const bp_pairing within = search.flags & BP_FULL_LISTS ? BP_BOTH_WAYS : BP_HALF_LISTS;
    *out = (bp_sphere_input){.sets = {{.species = search.species, .starts = search.starts},
                                      {.species = search.second_species, .starts = search.second_starts}},
                             .pairing = search.second ? BP_TWO_SETS : within,
                             .flags = search.cells ? search.flags : search.flags & ~(uint32_t)BP_WITH_SHIFTS,
                             .margin = margin,
                             .cells = search.cells,
                             .cutoffs = search.cutoffs,
                             .species_count = search.species_count};
    uint32_t dimensions[2] = {0, 0};
    status = read_set(context, search.first, &out->sets[0], &dimensions[0]);
    if (status == BP_OK && search.second) status = read_set(context, search.second, &out->sets[1], &dimensions[1]);
    if (status == BP_OK && search.second)
        status = bp_check_sets(context, dimensions, (const size_t[]){out->sets[0].count, out->sets[1].count});
    out->dimensions = dimensions[0];
    out->sets[1].first_index = out->sets[0].count;
    if (status == BP_OK) status = read_batch(context, &search, out);
    return status == BP_OK ? read_cutoffs(context, species_radii, out) : status;
}

/* ---- The rows ---- */

static const bp_ball_range no_balls = {{{INFINITY, INFINITY, INFINITY}, INFINITY},
                                       {{-INFINITY, -INFINITY, -INFINITY}, 0}};

BP_INLINE void widen_range(bp_ball_range *range, const bp_ball *least, const bp_ball *greatest) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        range->least.center[axis] = bp_min_double(range->least.center[axis], least->center[axis]);
        range->greatest.center[axis] = bp_max_double(range->greatest.center[axis], greatest->center[axis]);
    }
    range->least.radius = bp_min_double(range->least.radius, least->radius);
    range->greatest.radius = bp_max_double(range->greatest.radius, greatest->radius);
}

/* Returns NULL, or what is wrong with the row. */
BP_INLINE const char *read_ball(const bp_sphere_input *input, const bp_sphere_set *set, size_t row, bp_ball *ball) {
    /* Adding 0 turns -0 into +0, so that a zero shift changes no bit of a vector, and may be skipped. */
    const void *numbers = bp_row(&set->centers, row);
    ball->center[0] = bp_number_at(numbers, set->centers.type, 0) + 0.0;
    ball->center[1] = bp_number_at(numbers, set->centers.type, 1) + 0.0;
    ball->center[2] = input->dimensions == 2 ? 0 : bp_number_at(numbers, set->centers.type, 2) + 0.0;
    if (!(fabs(ball->center[0]) <= FARTHEST && fabs(ball->center[1]) <= FARTHEST && fabs(ball->center[2]) <= FARTHEST))
        return "a centre has a coordinate that is NaN, or beyond 1e150 in size";
    double radius = set->radius;
    if (set->radii.data) {
        radius = bp_number_at(bp_row(&set->radii, row), set->radii.type, 0);
        if (!(radius >= 0)) return "a radius is negative or NaN";
    } else if (set->species) {
        if (set->species[row] >= input->species_count) return "a species is not below species_count";
        radius = input->species_radii[set->species[row]];
    }
    ball->radius = radius + input->margin;
    return set->filters && !bp_filter_is_valid(&set->filters[row]) ? BP_BAD_FILTER_MESSAGE : NULL;
}

typedef struct ball_reading {
    const bp_sphere_input *input;
    const bp_sphere_set *set;
    const bp_scene_side *side;
    bp_ball *balls;
    uint32_t tasks;
    bp_ball_range ranges[MOST_READERS];
    bp_error faults[MOST_READERS]; /* without a message if there is none */
} ball_reading;

static void BP_CALL read_balls_task(void *job, uint32_t task) {
    ball_reading *work = job;
    const bp_sphere_input input = *work->input;
    const bp_sphere_set set = *work->set;
    const bp_range share = bp_task_range(work->side->count, work->tasks, task);
    const size_t first_row = work->side->first_row;
    bp_ball_range range = no_balls;
    work->faults[task].message = NULL;
    for (size_t i = share.begin; i < share.end; i++) {
        bp_ball ball;
        const char *fault = read_ball(&input, &set, first_row + i, &ball);
        if (BP_UNLIKELY(fault)) {
            work->faults[task] = (bp_error){fault, set.first_index + first_row + i};
            return;
        }
        work->balls[i] = ball;
        widen_range(&range, &ball, &ball);
    }
    work->ranges[task] = range;
}

static BP_NOINLINE bp_status read_side(bp_context *context, const bp_sphere_input *input, const bp_sphere_set *set,
                                       size_t structure, bp_buffer *memory, bp_scene_side *side) {
    const uint32_t first = set->starts ? (uint32_t)set->starts[structure] : 0;
    const uint32_t count = set->starts ? (uint32_t)set->starts[structure + 1] - first : set->count;
    if (!bp_buffer_reserve(&context->heap, memory, count, sizeof(bp_ball), 0)) return bp_fail_memory(context);
    *side = (bp_scene_side){.balls = memory->data,
                            .filters = set->filters ? set->filters + first : NULL,
                            .species = set->species ? set->species + first : NULL,
                            .count = count,
                            .site_count = count,
                            .first_row = first,
                            .range = no_balls};
    ball_reading work;
    work.input = input;
    work.set = set;
    work.side = side;
    work.balls = memory->data;
    work.tasks = bp_min_u32(bp_task_count(context, count, BP_SHRINKABLE(SPHERES_PER_TASK, 4)), MOST_READERS);
    bp_run_tasks(context, read_balls_task, &work, work.tasks);
    for (uint32_t task = 0; task < work.tasks; task++) {
        const bp_error fault = work.faults[task];
        if (fault.message) return bp_fail_at(context, BP_ERR_ARGUMENT, fault.message, fault.index);
        widen_range(&side->range, &work.ranges[task].least, &work.ranges[task].greatest);
    }
    return BP_OK;
}

/* ---- The cell ---- */

static bp_status read_cell(bp_context *context, const bp_sphere_input *input, size_t structure, bp_period *period) {
    const size_t stride = structure > 0 ? input->cells->size : 0; /* of the caller's version */
    const bp_periodic_cell *cell = (const void *)((const char *)input->cells + structure * stride);
    const bp_status status = bp_period_read(context, cell, input->dimensions, period);
    if (status != BP_OK && input->sets[0].starts) context->error.index = structure_index(input, structure);
    return status;
}

/* Raises `steps` to bound how far the centres lie from the origin along each basis vector. */
static bp_status bound_steps(bp_context *context, const bp_period *period, const bp_sphere_set *set,
                             const bp_scene_side *side, double steps[BP_AXES]) {
    double roughly[BP_AXES] = {0, 0, 0};
    for (int k = 0; k < BP_AXES; k++)
        for (int axis = 0; axis < BP_AXES; axis++)
            roughly[k] += fabs(period->duals[k][axis]) * bp_farthest_on(side, axis);
    const bool is_near = !period->is_reduced && roughly[0] + roughly[1] + roughly[2] < FARTHEST_CELL / 2;
    for (int k = 0; is_near && k < BP_AXES; k++) steps[k] = bp_max_double(steps[k], roughly[k]);
    for (size_t i = 0; !is_near && i < side->count; i++) {
        double cells[BP_AXES] = {0, 0, 0};
        for (int k = 0; k < BP_AXES; k++) {
            const double along = bp_dot(side->balls[i].center, period->duals[k]);
            steps[k] = bp_max_double(steps[k], fabs(along));
            for (int j = 0; j < BP_AXES; j++) cells[j] += along * period->step_shifts[k][j];
        }
        if (fabs(cells[0]) > FARTHEST_CELL || fabs(cells[1]) > FARTHEST_CELL || fabs(cells[2]) > FARTHEST_CELL)
            return bp_fail_at(context, BP_ERR_LIMIT, "a centre lies more than 2^29 cells from the origin",
                              (size_t)set->first_index + side->first_row + i);
    }
    return BP_OK;
}

bp_status bp_read_structure(bp_context *context, const bp_sphere_input *input, size_t structure, bp_buffer balls[2],
                            bp_period *period, bp_site_scene *scene) {
    const bool between = input->pairing == BP_TWO_SETS;
    *scene = (bp_site_scene){.pairing = input->pairing,
                             .shares_sites = !between,
                             .period = input->cells ? period : NULL,
                             .most_slack = BP_LEAST_SLACK,
                             .dimensions = input->dimensions,
                             .below_reach = input->flags & BP_BELOW_REACH,
                             .cutoffs = input->cutoffs,
                             .species_count = input->species_count,
                             .margin = input->margin};
    bp_status status = input->cells ? read_cell(context, input, structure, period) : BP_OK;
    for (size_t set = 0; status == BP_OK && set <= between; set++)
        status = read_side(context, input, &input->sets[set], structure, &balls[set], &scene->sides[set]);
    for (size_t set = 0; status == BP_OK && input->cells && set <= between; set++)
        status = bound_steps(context, period, &input->sets[set], &scene->sides[set], scene->most_steps);
    if (!between) scene->sides[1] = scene->sides[0];
    return status;
}
