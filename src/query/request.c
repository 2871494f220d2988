#include "query/request.h"

enum {
    FLAGS_OF_ANY_SHAPE = BP_UNORDERED | BP_ANY_HIT | BP_SKIP_BY_ROW,
    FLAGS_OF_CASTS = BP_NORMALS | BP_IGNORE_TOUCHING,
    MATRIX_NUMBERS = 16,
    MOST_SKIPPED_IN_LIST = 32 /* more are hashed */
};

static bool has_planes(uint32_t shape) { return shape == BP_SHAPE_PLANES || shape == BP_SHAPE_FRUSTUM; }
static bool has_corners(uint32_t shape) { return shape == BP_SHAPE_BOX || shape == BP_SHAPE_BOX_CAST; }

BP_INLINE uint32_t numbers_in_shape(const bp_query_request *request) {
    const uint32_t shape = request->batch.shape;
    if (shape == BP_SHAPE_FRUSTUM) return MATRIX_NUMBERS;
    if (shape == BP_SHAPE_PLANES) return request->plane_count * (request->dimensions + 1);
    return has_corners(shape) ? 2 * request->dimensions : request->dimensions;
}

/* ---- Reading rows ---- */

BP_INLINE void read_vector(double to[BP_AXES], const double *from, uint32_t dimensions) {
    memcpy(to, from, 2 * sizeof *from);
    to[2] = dimensions == BP_AXES ? from[2] : 0;
}

/* Reads what every shape has. */
BP_INLINE void read_options(const bp_batch *batch, size_t row, bp_question *question) {
    const bp_query_request *request = (const bp_query_request *)batch;
    question->limit = *(const double *)bp_row(&request->limits, row);
    question->scope = *bp_batch_scope(batch, row);
    question->skip_count = request->skip_count;
    question->skip = request->skip_step > 0 ? request->skip + row * request->skip_step : request->skip;
    question->float_ray = NULL;
    question->shape = batch->shape;
    question->flags = batch->flags;
}

static void read_question(const bp_batch *batch, size_t row, bp_question *question) {
    const bp_query_request *request = (const bp_query_request *)batch;
    const uint32_t dimensions = request->dimensions;
    const double *numbers = bp_row(&batch->shapes, row);
    read_vector(question->box.min, numbers, dimensions);
    read_vector(question->box.max, has_corners(batch->shape) ? numbers + dimensions : numbers, dimensions);
    if (bp_shape_is_cast(batch->shape)) read_vector(question->direction, bp_row(&request->directions, row), dimensions);
    read_options(batch, row, question);
}

static BP_NOINLINE void read_planes(const bp_batch *batch, size_t row, bp_polytope *polytope) {
    const bp_query_request *request = (const bp_query_request *)batch;
    const double *numbers = bp_row(&batch->shapes, row);
    bp_polytope_begin(polytope, batch->forest.mapping);
    if (batch->shape == BP_SHAPE_FRUSTUM) bp_polytope_add_frustum(polytope, numbers, request->depth);
    for (uint32_t i = 0; i < request->plane_count; i++, numbers += request->dimensions + 1) {
        bp_half_space plane = {.offset = numbers[request->dimensions]};
        read_vector(plane.normal, numbers, request->dimensions);
        bp_polytope_add(polytope, plane);
    }
}

void bp_query_begin_region(const bp_batch *batch, size_t row, bp_region_query *region) {
    if (has_planes(batch->shape)) {
        read_options(batch, row, &region->question);
        read_planes(batch, row, &region->polytope);
    } else {
        read_question(batch, row, &region->question);
    }
    region->kernel = bp_view_kernel(batch->forest.world, batch->count);
    bp_region_begin(region, &batch->forest);
}

/* ---- Checking fields ---- */

BP_INLINE const char *fault_in_options(const bp_query *query) {
    const uint32_t shape = query->shape;
    if (shape < BP_SHAPE_BOX || shape > BP_SHAPE_NEAREST) return "a query's shape is none of the BP_SHAPE_ values";
    if (query->flags & ~(uint32_t)(FLAGS_OF_ANY_SHAPE | FLAGS_OF_CASTS)) return "a query has an unknown flag";
    if (!bp_shape_is_cast(shape) && ((query->flags & FLAGS_OF_CASTS) || query->directions.count > 0))
        return "only a cast has directions, normals or boxes that it only touches";
    if (shape != BP_SHAPE_SPHERE && !bp_shape_is_ranked(shape) && query->limits.count > 0)
        return "only a sphere, a cast or a nearest query has limits";
    if (shape != BP_SHAPE_PLANES && query->plane_count != 0) return "only a query of planes has a plane_count";
    if (shape == BP_SHAPE_PLANES && query->plane_count == 0 && query->shapes.count > 0)
        return "a query of planes has rows but a plane_count of 0";
    if (query->depth > (shape == BP_SHAPE_FRUSTUM ? BP_DEPTH_ZERO_TO_ONE : 0))
        return "a depth convention is unknown, or belongs to no frustum";
    return query->skip_count > 0 && !query->skip ? "skip is NULL but its count is not 0" : NULL;
}

/* `missing` is the message if the shape needs the column, and otherwise NULL. */
BP_INLINE const char *read_column(const bp_column *column, size_t count, uint32_t numbers, const char *missing,
                                  bp_rows *rows) {
    static const double no_limit = INFINITY;
    if (column->count == 0) {
        *rows = (bp_rows){&no_limit, 0, BP_DOUBLE};
        if (count == 0) return NULL;
        return column->data ? "a column has data but a count of 0: give 1 to share a row, or the query's count"
                            : missing;
    }
    const size_t packed = numbers * sizeof(double);
    const size_t stride = column->stride > 0 ? column->stride : packed;
    *rows = (bp_rows){column->data, column->count > 1 ? stride : 0, BP_DOUBLE};
    if (column->count != 1 && column->count != count) return "a column's count is neither 1 nor the query's";
    if (stride < packed || stride % sizeof(double) != 0 || stride > PTRDIFF_MAX)
        return "a stride is less than a row, or no multiple of its numbers' size";
    return column->data ? NULL : "a column is NULL but its count is not 0";
}

BP_INLINE const char *read_columns(bp_query_request *request, const bp_query *query) {
    const uint32_t numbers = numbers_in_shape(request);
    const char *fault = read_column(&query->shapes, query->count, numbers, numbers > 0 ? "a query has no shapes" : NULL,
                                    &request->batch.shapes);
    if (fault) return fault;
    fault = read_column(&query->directions, query->count, request->dimensions,
                        bp_shape_is_cast(query->shape) ? "a cast has no directions" : NULL, &request->directions);
    if (fault) return fault;
    fault = read_column(&query->limits, query->count, 1,
                        query->shape == BP_SHAPE_SPHERE ? "a sphere has no radius: give it in limits" : NULL,
                        &request->limits);
    if (fault || bp_batch_begin(&request->batch, query->count, query->scopes, query->scope_count)) return fault;
    return "the scopes are NULL, or their count is neither 0, 1 nor the query's";
}

/* ---- Checking rows ---- */

static bool are_finite(const double *numbers, uint32_t count) {
    bool are = true;
    for (uint32_t i = 0; i < count; i++) are &= fabs(numbers[i]) <= DBL_MAX;
    return are;
}

/* In 2D, these two test y twice. */
BP_INLINE bool is_finite_vector(const double *vector, uint32_t dimensions) {
    return fabs(vector[0]) <= DBL_MAX && fabs(vector[1]) <= DBL_MAX && fabs(vector[dimensions - 1]) <= DBL_MAX;
}

BP_INLINE bool are_ordered(const double *min, const double *max, uint32_t dimensions) {
    return min[0] <= max[0] && min[1] <= max[1] && min[dimensions - 1] <= max[dimensions - 1];
}

static BP_NOINLINE bp_status refuse_box(const bp_query_request *request, bp_context *context, size_t row) {
    bp_question question;
    read_question(&request->batch, row, &question);
    return bp_fail_at(context, BP_ERR_BOX, bp_double_box_fault(&question.box), row);
}

/* Of all but the order of a box's corners. */
BP_INLINE const char *fault_in_row(const bp_query_request *request, size_t row) {
    const bp_batch *batch = &request->batch;
    const uint32_t dimensions = request->dimensions;
    const double *numbers = bp_row(&batch->shapes, row);
    if (bp_batch_scope(batch, row)->flags != 0) return "a scope's flags are not 0";
    if (batch->shape == BP_SHAPE_BOX) return NULL;
    if (has_planes(batch->shape))
        return are_finite(numbers, numbers_in_shape(request)) ? NULL : "a plane or a matrix is not finite";
    if (!is_finite_vector(numbers, dimensions) ||
        (has_corners(batch->shape) && !is_finite_vector(numbers + dimensions, dimensions)))
        return "a coordinate is not finite";
    if (bp_shape_is_cast(batch->shape) && !is_finite_vector(bp_row(&request->directions, row), dimensions))
        return "a direction is not finite";
    return *(const double *)bp_row(&request->limits, row) >= 0 ? NULL : "a radius or a limit is negative or NaN";
}

BP_INLINE bp_status check_rows(const bp_query_request *request, bp_context *context) {
    const bp_batch *batch = &request->batch;
    for (size_t row = 0; row < batch->count; row++) {
        const double *numbers = bp_row(&batch->shapes, row);
        if (has_corners(batch->shape) && !are_ordered(numbers, numbers + request->dimensions, request->dimensions))
            return refuse_box(request, context, row);
        const char *fault = fault_in_row(request, row);
        if (fault) return bp_fail_at(context, BP_ERR_ARGUMENT, fault, row);
    }
    return BP_OK;
}

/* ---- Opening ---- */

/* Returns false without memory. */
static BP_NOINLINE bool hash_skip_list(bp_query_request *request) {
    request->skip_table = (bp_query_scratch){.world = request->batch.forest.world};
    if (request->skip_count > SIZE_MAX / 4) return false;
    const size_t places = (size_t)2 << bp_bit_length(request->skip_count);
    if (!bp_scratch_grow(&request->skip_table, places, sizeof(uint32_t), 0)) return false;
    uint32_t *table = request->skip_table.data;
    for (size_t place = 0; place < places; place++) table[place] = BP_NO_ID;
    for (size_t i = 0; i < request->skip_count; i++)
        table[bp_skip_place(table, places, request->skip[i])] = request->skip[i];
    request->skip = table;
    request->skip_count = places;
    request->batch.flags |= BP_SKIP_IS_HASHED;
    return true;
}

bp_status bp_query_open(bp_query_request *request, bp_context *context, const bp_world *world, const bp_query *given) {
    if (!world) return bp_fail(context, BP_ERR_ARGUMENT, "the world is NULL");
    const bp_query *query = given;
    bp_query copy;
    bp_status status = BP_OK;
    if (BP_UNLIKELY(!given || given->size != sizeof *given)) {
        status = bp_read_struct(context, given, &copy, sizeof copy, BP_SIZE_THROUGH(bp_query, skip_count));
        query = &copy;
    }
    if (status != BP_OK) return status;
    if (!bp_count_fits(query->count) || !bp_count_fits(query->skip_count))
        return bp_fail(context, BP_ERR_LIMIT, "a count exceeds UINT32_MAX");
    if (query->plane_count > BP_MAX_PLANES) return bp_fail(context, BP_ERR_LIMIT, "more planes than BP_MAX_PLANES");
    bp_batch *batch = &request->batch;
    batch->shape = query->shape;
    batch->flags = query->flags;
    request->dimensions = bp_view_dimensions(world);
    request->plane_count = query->plane_count;
    request->depth = query->depth;
    request->skip = query->skip;
    request->skip_count = query->skip_count;
    const char *fault = fault_in_options(query);
    if (!fault) fault = read_columns(request, query);
    if (fault) return bp_fail(context, BP_ERR_ARGUMENT, fault);

    batch->read = read_question;
    const size_t wanted = query->flags & BP_ANY_HIT ? 1 : query->max_hits > 0 ? query->max_hits : SIZE_MAX;
    batch->max_hits = bp_min_size(wanted, bp_max_size(bp_view_box_count(world), 1));
    request->skip_step = query->flags & BP_SKIP_BY_ROW ? query->skip_count : 0;
    request->skip_table.block = NULL;
    status = check_rows(request, context);
    if (status != BP_OK || batch->count == 0) return status;
    const bool hashes = query->skip_count > MOST_SKIPPED_IN_LIST && (request->skip_step == 0 || batch->count == 1);
    return bp_batch_open(batch, world) && (!hashes || hash_skip_list(request)) ? BP_OK : bp_fail_memory(context);
}

/* ---- One plain region ---- */

BP_INLINE bool is_absent(const bp_column *column) { return column->count == 0 && !column->data; }

BP_INLINE bool is_one_packed_row(const bp_column *column, size_t numbers) {
    return column->count == 1 && column->data && (column->stride == 0 || column->stride == numbers * sizeof(double));
}

BP_INLINE bool has_plain_options(const bp_query *query) {
    return !(query->flags & ~(uint32_t)BP_UNORDERED) && query->plane_count == 0 && query->depth == 0 &&
           query->max_hits == 0 && is_absent(&query->directions) &&
           (query->scope_count == 0 || (query->scope_count == 1 && query->scopes && query->scopes->flags == 0)) &&
           (query->skip_count == 0 || (query->skip_count <= MOST_SKIPPED_IN_LIST && query->skip));
}

bool bp_query_read_plain_region(const bp_world *world, const bp_query *query, bp_question *question) {
    if (!world || !query || query->size != sizeof *query || query->count != 1) return false;
    const uint32_t dimensions = bp_view_dimensions(world);
    const double *min = query->shapes.data;
    const double *max = min;
    if (query->shape == BP_SHAPE_BOX) {
        if (!is_one_packed_row(&query->shapes, 2 * dimensions) || !is_absent(&query->limits)) return false;
        max += dimensions;
        question->limit = INFINITY;
        if (!are_ordered(min, max, dimensions)) return false;
    } else {
        if (query->shape != BP_SHAPE_SPHERE || !is_one_packed_row(&query->shapes, dimensions) ||
            !is_one_packed_row(&query->limits, 1))
            return false;
        question->limit = *query->limits.data;
        if (!is_finite_vector(min, dimensions) || !(question->limit >= 0)) return false;
    }
    if (!has_plain_options(query)) return false;
    read_vector(question->box.min, min, dimensions);
    read_vector(question->box.max, max, dimensions);
    question->scope = query->scope_count > 0 ? *query->scopes : bp_default_scope;
    question->skip = query->skip;
    question->skip_count = query->skip_count;
    question->shape = query->shape;
    question->flags = query->flags;
    return true;
}
