#include "query_scan.h"

#include "require.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

scanned_world scan_world(const bp_world *world) {
    scanned_world scanned = {world, bp_world_dimensions(world), bp_world_box_count(world), NULL, NULL, NULL};
    scanned.ids = new_array(scanned.count, sizeof *scanned.ids);
    scanned.boxes = new_array(scanned.count, 2 * scanned.dimensions * sizeof *scanned.boxes);
    scanned.filters = new_array(scanned.count, sizeof *scanned.filters);
    REQUIRE_OK(bp_world_ids(world, scanned.ids, scanned.count, &(size_t){0}));
    REQUIRE_OK(bp_world_get_boxes(world, scanned.ids, scanned.boxes, scanned.filters, scanned.count));
    return scanned;
}

void free_scanned_world(scanned_world *scanned) {
    free(scanned->ids);
    free(scanned->boxes);
    free(scanned->filters);
}

/* ---- One row against one box ---- */

typedef struct scanned_row {
    const bp_query *query;
    size_t dimensions;
    const double *numbers, *max, *direction;
    double limit;
    bp_scope scope;
    const uint32_t *skip;
} scanned_row;

typedef struct scanned_hit {
    uint32_t id;
    bool is_optional; /* it misses some planes by no more than rounding, or lies beyond an edge of them */
    double distance, normal[3];
} scanned_hit;

static bool is_cast(const bp_query *query) { return query->shape == BP_SHAPE_RAY || query->shape == BP_SHAPE_BOX_CAST; }
static bool is_ranked(const bp_query *query) { return is_cast(query) || query->shape == BP_SHAPE_NEAREST; }

static const double *row_of(bp_column column, size_t row, size_t numbers) {
    return column.count <= 1 ? column.data
                             : column.data + row * (column.stride ? column.stride / sizeof(double) : numbers);
}

static scanned_row read_scanned_row(const bp_query *query, size_t d, size_t row) {
    const size_t numbers[] = {0, 2 * d, d, query->plane_count * (d + 1), 16, d, 2 * d, d};
    scanned_row read = {query,
                        d,
                        row_of(query->shapes, row, numbers[query->shape]),
                        NULL,
                        row_of(query->directions, row, d),
                        INFINITY,
                        BP_SCOPE_DEFAULT,
                        query->skip};
    read.max = query->shape == BP_SHAPE_BOX || query->shape == BP_SHAPE_BOX_CAST ? read.numbers + d : read.numbers;
    if (query->limits.count > 0) read.limit = *row_of(query->limits, row, 1);
    if (query->scope_count > 0) read.scope = query->scopes[query->scope_count > 1 ? row : 0];
    if (query->flags & BP_SKIP_BY_ROW && query->skip_count > 0) read.skip += row * query->skip_count;
    return read;
}

static bool row_sees(const scanned_row *row, uint32_t id, const bp_filter *filter) {
    for (size_t i = 0; i < row->query->skip_count; i++)
        if (row->skip[i] == id) return false;
    return (filter->category & row->scope.mask) && (!row->scope.group || filter->group != row->scope.group) &&
           (!row->scope.space || !filter->space || filter->space == row->scope.space);
}

static bool scan_cast(const scanned_row *row, const double *low, const double *high, scanned_hit *hit) {
    double leaves = row->limit;
    double entered = -INFINITY;
    for (size_t axis = 0; axis < row->dimensions; axis++) {
        const double by = row->direction[axis];
        const bool flush_above = row->numbers[axis] >= high[axis];
        const bool flush_below = row->max[axis] <= low[axis];
        const bool is_flat = flush_above && flush_below && by == 0;
        if (row->query->flags & BP_IGNORE_TOUCHING && !is_flat &&
            ((flush_above && by >= 0) || (flush_below && by <= 0)))
            return false;
        if (by == 0 && (row->numbers[axis] > high[axis] || row->max[axis] < low[axis])) return false;
        if (by == 0) continue;
        const double times[2] = {(low[axis] - row->max[axis]) / by, (high[axis] - row->numbers[axis]) / by};
        const double enters = times[by < 0];
        leaves = fmin(leaves, times[by > 0]);
        if (enters <= entered || enters < 0) continue;
        entered = enters;
        memset(hit->normal, 0, sizeof hit->normal);
        hit->normal[axis] = by > 0 ? -1 : 1;
    }
    hit->distance = entered > 0 ? entered : 0;
    return hit->distance <= leaves && hit->distance <= DBL_MAX;
}

/* One bound on a corner, as a scan would work it out, and in *size the magnitude of its terms. */
static double value_at_corner(const scanned_row *row, size_t bound, const double corner[3], double *size) {
    const size_t d = row->dimensions;
    if (row->query->shape == BP_SHAPE_PLANES) {
        const double *plane = row->numbers + bound * (d + 1);
        double value = plane[d];
        *size = fabs(value);
        for (size_t axis = 0; axis < d; axis++) {
            value += plane[axis] == 0 ? 0 : plane[axis] * corner[axis];
            *size += plane[axis] == 0 ? 0 : fabs(plane[axis] * corner[axis]);
        }
        return value;
    }
    double clip[4];
    *size = 0;
    for (size_t i = 0; i < 4; i++) {
        const double *m = row->numbers + i;
        clip[i] = m[0] * corner[0] + m[4] * corner[1] + m[8] * corner[2] + m[12];
        *size += (fabs(m[0]) + fabs(m[4]) + fabs(m[8])) * (fabs(corner[0]) + fabs(corner[1]) + fabs(corner[2])) +
                 fabs(m[12]);
    }
    if (bound == 4 && row->query->depth == BP_DEPTH_ZERO_TO_ONE) return clip[2];
    return bound % 2 ? clip[3] - clip[bound / 2] : clip[3] + clip[bound / 2];
}

/* A box with a corner inside every bound is a hit, and one with all corners well outside one is not. */
static bool scan_convex(const scanned_row *row, const double *low, const double *high, scanned_hit *hit) {
    const size_t bounds = row->query->shape == BP_SHAPE_PLANES ? row->query->plane_count : 6;
    uint32_t inside_all = 0xFF;
    for (size_t bound = 0; bound < bounds; bound++) {
        bool is_clear = true;
        for (uint32_t which = 0; which < 8; which++) {
            double corner[3] = {0};
            double size;
            for (size_t axis = 0; axis < row->dimensions; axis++)
                corner[axis] = which >> axis & 1 ? high[axis] : low[axis];
            const double value = value_at_corner(row, bound, corner, &size);
            const bool is_in_range = size > 1e-150 && size < 1e150;
            if (!(value >= 0 && (is_in_range || value > size / 2) && size <= DBL_MAX)) inside_all &= ~(1U << which);
            is_clear &= value < -0x1p-44 * size && is_in_range;
        }
        if (is_clear) return false;
    }
    hit->is_optional = inside_all == 0;
    return true;
}

static bool scan_box(const scanned_row *row, const double *low, const double *high, scanned_hit *hit) {
    const uint32_t shape = row->query->shape;
    if (is_cast(row->query)) return scan_cast(row, low, high, hit);
    if (shape == BP_SHAPE_PLANES || shape == BP_SHAPE_FRUSTUM) return scan_convex(row, low, high, hit);
    bool overlaps = true;
    double square = 0;
    for (size_t axis = 0; axis < row->dimensions; axis++) {
        const double gap = fmax(fmax(low[axis] - row->numbers[axis], row->numbers[axis] - high[axis]), 0);
        overlaps &= row->numbers[axis] <= high[axis] && low[axis] <= row->max[axis];
        square += gap * gap;
    }
    if (shape == BP_SHAPE_NEAREST) hit->distance = sqrt(square);
    return shape == BP_SHAPE_BOX ? overlaps : sqrt(square) <= row->limit;
}

/* ---- One row against all ---- */

static int compare_scanned_hits(const void *first, const void *second) {
    const scanned_hit *a = first;
    const scanned_hit *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static size_t scan_row(const scanned_world *scanned, const scanned_row *row, scanned_hit *hits) {
    size_t count = 0;
    for (size_t i = 0; i < scanned->count; i++) {
        const double *low = scanned->boxes + i * 2 * row->dimensions;
        hits[count] = (scanned_hit){.id = scanned->ids[i]};
        count += row_sees(row, scanned->ids[i], &scanned->filters[i]) &&
                 scan_box(row, low, low + row->dimensions, &hits[count]);
    }
    qsort(hits, count, sizeof *hits, compare_scanned_hits);
    return count;
}

static void require_hits(const bp_query *query, const scanned_hit *expected, size_t expected_count, scanned_hit *actual,
                         size_t count, bool in_any_order) {
    const bool any_will_do = query->flags & BP_ANY_HIT;
    const size_t most = any_will_do ? 1 : query->max_hits ? query->max_hits : SIZE_MAX;
    if (in_any_order) qsort(actual, count, sizeof *actual, compare_scanned_hits);
    REQUIRE(count <= most);
    size_t matched = 0;
    for (const scanned_hit *hit = expected; hit < expected + expected_count && matched < most; hit++) {
        if (matched < count && actual[matched].id == hit->id) {
            REQUIRE(same_bytes(&actual[matched].distance, &hit->distance, sizeof(double)));
            REQUIRE(!(query->flags & BP_NORMALS) ||
                    same_bytes(actual[matched].normal, hit->normal, sizeof hit->normal));
            matched++;
        } else {
            REQUIRE(hit->is_optional || (any_will_do && count == 1));
        }
    }
    REQUIRE_EQUAL(matched, count);
}

typedef struct hit_record {
    const bp_query *query;
    size_t dimensions, room;
    scanned_hit *hits; /* room for each row */
    size_t *counts;
} hit_record;

static void record_hits(hit_record *record, size_t row, const bp_hit_span *span, size_t first, size_t end) {
    REQUIRE((span->distances != NULL) == is_ranked(record->query));
    REQUIRE((span->normals != NULL) == ((record->query->flags & BP_NORMALS) != 0));
    REQUIRE(row < record->query->count && record->counts[row] + end - first <= record->room);
    for (size_t i = first; i < end; i++) {
        scanned_hit *hit = &record->hits[row * record->room + record->counts[row]++];
        *hit = (scanned_hit){.id = span->ids[i], .distance = span->distances ? span->distances[i] : 0};
        if (span->normals)
            memcpy(hit->normal, span->normals + i * record->dimensions, record->dimensions * sizeof(double));
    }
}

static double BP_CALL record_visit(void *record, size_t row, const bp_hit_span *span) {
    REQUIRE(span->count == 1 || (span->count > 1 && !span->distances));
    record_hits(record, row, span, 0, span->count);
    return INFINITY;
}

size_t require_answer_of_scan(const scanned_world *scanned, const bp_query *query, bp_hits *hits) {
    hit_record listed = {query, scanned->dimensions, scanned->count, NULL, NULL};
    hit_record visited = listed;
    listed.hits = malloc((2 * query->count * scanned->count + 1) * sizeof(scanned_hit));
    REQUIRE(listed.hits != NULL);
    listed.counts = new_array(2 * query->count + 1, sizeof(size_t));
    visited.hits = listed.hits + query->count * scanned->count;
    visited.counts = listed.counts + query->count;
    REQUIRE_OK(bp_world_query(scanned->world, query, hits));
    REQUIRE_OK(bp_world_visit(scanned->world, query, record_visit, &visited, NULL));
    const bp_hit_lists *lists = bp_hits_lists(hits);
    REQUIRE(lists->count == query->count && lists->starts[0] == 0 && lists->starts[lists->count] == lists->hits.count);

    scanned_hit *expected = new_array(scanned->count + 1, sizeof *expected);
    for (size_t row = 0; row < query->count; row++) {
        const scanned_row read = read_scanned_row(query, scanned->dimensions, row);
        const size_t count = scan_row(scanned, &read, expected);
        record_hits(&listed, row, &lists->hits, lists->starts[row], lists->starts[row + 1]);
        require_hits(query, expected, count, listed.hits + row * scanned->count, listed.counts[row],
                     query->flags & BP_UNORDERED);
        require_hits(query, expected, count, visited.hits + row * scanned->count, visited.counts[row],
                     !is_ranked(query));
        REQUIRE_EQUAL(visited.counts[row], listed.counts[row]);
    }
    free(expected);
    free(listed.counts);
    free(listed.hits);
    return lists->hits.count;
}
