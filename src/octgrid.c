/* The camera-aligned grid: its settings, its jitter, and a search within each sector. */
#include <bp/octgrid.h>

#include "base/float_mode.h"
#include "octgrid/sectors.h"
#include "pairs.h"
#include "sweep/search.h"

#define DEFAULT_JITTER 10.0
#define SPLITMIX_STEP 0x9E3779B97F4A7C15U

struct bp_octgrid {
    bp_context context;
    bp_search search;
    bp_camera camera;
    double jitter;
    double margin;
    uint32_t flags;
    uint64_t random_state;
    bp_sectors shown;   /* of the latest search that succeeded */
    bp_sectors working; /* of the search under way */
};

bp_status BP_CALL bp_octgrid_create(const bp_config *config, bp_octgrid **out) {
    if (!out) return BP_ERR_ARGUMENT;
    bp_status status;
    bp_octgrid *grid = bp_object_create(config, sizeof *grid, &status);
    *out = grid;
    if (!grid) return status;
    bp_search_init(&grid->search, &grid->context);
    for (int i = 0; i < BP_MATRIX_ORDER; i++) grid->camera.view[i * BP_MATRIX_ORDER + i] = 1;
    grid->jitter = DEFAULT_JITTER;
    return BP_OK;
}

static void free_working_memory(bp_octgrid *grid) {
    bp_search_trim(&grid->search);
    bp_sectors_free(&grid->working, &grid->context.heap);
}

void BP_CALL bp_octgrid_destroy(bp_octgrid *grid) {
    if (!grid) return;
    free_working_memory(grid);
    bp_sectors_free(&grid->shown, &grid->context.heap);
    bp_object_destroy(&grid->context, sizeof *grid);
}

bp_status BP_CALL bp_octgrid_trim(bp_octgrid *grid) {
    if (!grid) return BP_ERR_ARGUMENT;
    free_working_memory(grid);
    return bp_sectors_trim(&grid->shown, &grid->context.heap) ? BP_OK : bp_fail_memory(&grid->context);
}

static bp_status refuse(bp_octgrid *grid, const char *message) {
    return grid ? bp_fail(&grid->context, BP_ERR_ARGUMENT, message) : BP_ERR_ARGUMENT;
}

static BP_NOINLINE bp_status set_view(bp_octgrid *grid, const double view[16]) {
    if (!grid || !view) return refuse(grid, "the view is NULL");
    float last_row[BP_MATRIX_SIZE] = {0};
    for (int i = 0; i < BP_MATRIX_SIZE; i++) {
        if (!bp_is_finite_double(view[i])) return refuse(grid, "the view is not finite");
        if (i % BP_MATRIX_ORDER == BP_AXES) last_row[i] = (float)view[i];
    }
    if (!bp_matrix_is_affine(last_row))
        return refuse(grid, "the view is not affine: elements 3, 7, 11 and 15 must be 0, 0, 0 and 1 (column-major)");
    memcpy(grid->camera.view, view, sizeof grid->camera.view);
    return BP_OK;
}

bp_status BP_CALL bp_octgrid_set_view_double(bp_octgrid *grid, const double view[16]) {
    const bool switched = bp_mode_enter();
    const bp_status status = set_view(grid, view);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_octgrid_set_view(bp_octgrid *grid, const float view[16]) {
    double wide[BP_MATRIX_SIZE];
    return bp_octgrid_set_view_double(grid, bp_widen(view, BP_MATRIX_SIZE, wide));
}

static bp_status look_at(bp_octgrid *grid, const double eye[3], const double target[3], const double up[3],
                         uint32_t handedness, bool in_float) {
    if (!grid || !eye || !target || !up) return refuse(grid, "eye, target or up is NULL");
    if (handedness != BP_RIGHT_HANDED && handedness != BP_LEFT_HANDED)
        return refuse(grid, "the handedness is neither BP_RIGHT_HANDED nor BP_LEFT_HANDED");
    const bool switched = bp_mode_enter();
    const char *fault = bp_camera_look_at(&grid->camera, eye, target, up, handedness == BP_LEFT_HANDED, in_float);
    bp_mode_leave(switched);
    return fault ? refuse(grid, fault) : BP_OK;
}

bp_status BP_CALL bp_octgrid_look_at_double(bp_octgrid *grid, const double eye[3], const double target[3],
                                            const double up[3], uint32_t handedness) {
    return look_at(grid, eye, target, up, handedness, false);
}

bp_status BP_CALL bp_octgrid_look_at(bp_octgrid *grid, const float eye[3], const float target[3], const float up[3],
                                     uint32_t handedness) {
    double wide[3][BP_AXES];
    return look_at(grid, bp_widen(eye, BP_AXES, wide[0]), bp_widen(target, BP_AXES, wide[1]),
                   bp_widen(up, BP_AXES, wide[2]), handedness, true);
}

static BP_NOINLINE void round_to_floats(const double *values, size_t count, float *out) {
    for (size_t i = 0; out && i < count; i++) out[i] = values ? (float)values[i] : 0;
}

static void narrow(const double *values, size_t count, float *out) {
    const bool switched = bp_mode_enter();
    round_to_floats(values, count, out);
    bp_mode_leave(switched);
}

void BP_CALL bp_octgrid_view_double(const bp_octgrid *grid, double out[16]) {
    for (int i = 0; out && i < BP_MATRIX_SIZE; i++) out[i] = grid ? grid->camera.view[i] : 0;
}

void BP_CALL bp_octgrid_view(const bp_octgrid *grid, float out[16]) {
    narrow(grid ? grid->camera.view : NULL, BP_MATRIX_SIZE, out);
}

bp_status BP_CALL bp_octgrid_set_jitter_double(bp_octgrid *grid, double amount) {
    if (!grid) return BP_ERR_ARGUMENT;
    return bp_set_length(&grid->context, &grid->jitter, amount, "the jitter is negative, not finite or above FLT_MAX");
}

bp_status BP_CALL bp_octgrid_set_jitter(bp_octgrid *grid, float amount) {
    return bp_octgrid_set_jitter_double(grid, *bp_widen(&amount, 1, &(double){0}));
}

bp_status BP_CALL bp_octgrid_set_seed(bp_octgrid *grid, uint64_t seed) {
    if (!grid) return BP_ERR_ARGUMENT;
    grid->random_state = seed;
    return BP_OK;
}

bp_status BP_CALL bp_octgrid_set_flags(bp_octgrid *grid, uint32_t flags) {
    const uint32_t known = (uint32_t)BP_UNORDERED | BP_CANDIDATES | BP_BY_CENTER;
    if (!grid || (flags & ~known)) return refuse(grid, "a flag is not BP_UNORDERED, BP_CANDIDATES or BP_BY_CENTER");
    grid->flags = flags;
    return BP_OK;
}

bp_status BP_CALL bp_octgrid_set_margin_double(bp_octgrid *grid, double margin) {
    return grid ? bp_set_length(&grid->context, &grid->margin, margin, BP_BAD_MARGIN_MESSAGE) : BP_ERR_ARGUMENT;
}

bp_status BP_CALL bp_octgrid_set_margin(bp_octgrid *grid, float margin) {
    return bp_octgrid_set_margin_double(grid, *bp_widen(&margin, 1, &(double){0}));
}

bp_status BP_CALL bp_octgrid_cap_kernel(bp_octgrid *grid, int32_t kernel) {
    return grid ? bp_search_cap_kernel(&grid->search, kernel) : BP_ERR_ARGUMENT;
}

int32_t BP_CALL bp_octgrid_kernel(const bp_octgrid *grid) { return grid ? bp_search_kernel_id(&grid->search) : 0; }

static BP_NOINLINE void move_boundaries(bp_octgrid *grid) {
    grid->random_state += SPLITMIX_STEP;
    const uint64_t draw = bp_mix(grid->random_state);
    for (int axis = 0; axis < BP_AXES; axis++)
        grid->camera.boundaries[axis] = draw >> axis & 1 ? grid->jitter : 0 - grid->jitter;
}

void BP_CALL bp_octgrid_reset(bp_octgrid *grid) {
    if (!grid) return;
    bp_sectors_empty(&grid->shown);
    const bool switched = bp_mode_enter();
    move_boundaries(grid);
    bp_mode_leave(switched);
}

void BP_CALL bp_octgrid_boundaries(const bp_octgrid *grid, float out[3]) {
    narrow(grid ? grid->camera.boundaries : NULL, BP_AXES, out);
}

void BP_CALL bp_octgrid_boundaries_double(const bp_octgrid *grid, double out[3]) {
    for (int axis = 0; out && axis < BP_AXES; axis++) out[axis] = grid ? grid->camera.boundaries[axis] : 0;
}

uint32_t BP_CALL bp_octgrid_sector_double(const bp_octgrid *grid, const double point[3]) {
    if (!grid || !point) return 0;
    const bool switched = bp_mode_enter();
    const uint32_t sector = bp_camera_sector(&grid->camera, point);
    bp_mode_leave(switched);
    return sector;
}

uint32_t BP_CALL bp_octgrid_sector(const bp_octgrid *grid, const float point[3]) {
    double wide[BP_AXES];
    return bp_octgrid_sector_double(grid, bp_widen(point, BP_AXES, wide));
}

typedef struct sector_claim {
    const uint8_t *masks;
    uint32_t earlier_sectors; /* as bits */
} sector_claim;

/* A pair belongs to the first sector that holds both of its boxes. */
static size_t drop_repeats(const void *user, bp_pair *pairs, size_t count) {
    const sector_claim claim = *(const sector_claim *)user;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[i];
        pairs[kept] = pair;
        kept += (claim.masks[pair.a] & claim.masks[pair.b] & claim.earlier_sectors) == 0;
    }
    return kept;
}

static bp_status search_sectors(bp_octgrid *grid, const bp_source *source, bp_pair_list *out, size_t max_pairs) {
    sector_claim claim = {bp_sectors_masks(&grid->working), 0};
    bp_request request = {.source = *source,
                          .sweep_axis = BP_AXIS_AUTO,
                          .sieve = drop_repeats,
                          .sieve_user = &claim,
                          .out = out,
                          .max_pairs = max_pairs};
    for (uint32_t sector = 0; sector < BP_SECTORS; sector++) {
        const bp_id_span members = bp_sectors_members(&grid->working, sector);
        if (members.count < 2) continue;
        request.members = members.data;
        request.member_count = (uint32_t)members.count;
        claim.earlier_sectors = (1U << sector) - 1;
        const bp_status status = bp_search_run(&grid->search, &request);
        if (status != BP_OK) return status;
    }
    const bp_pair limits = {source->first.count, source->first.count};
    return grid->flags & BP_UNORDERED ? BP_OK : bp_search_sort(&grid->search, out, limits);
}

static BP_NOINLINE bp_status find_in_sectors(bp_octgrid *grid, const bp_box_array *given, bp_pairs *out) {
    if (!out) return refuse(grid, "the output set is NULL");
    bp_pair_list *list = bp_pairs_refill(out, BP_PAIRS_WITHIN);
    bp_box_array array;
    bp_layout layout = {0};
    bp_status status = grid ? bp_read_box_array(&grid->context, given, &array, &layout.sets[0]) : BP_ERR_ARGUMENT;
    if (status != BP_OK) return status;

    layout.dimensions = array.dimensions;
    bp_layout bare_layout = layout;
    bp_source source = {.first = {NULL, array.filters, (uint32_t)array.count},
                        .axes = grid->flags & BP_CANDIDATES ? 0 : BP_ALL_AXES};
    bp_placement placement = {.source = source,
                              .margin = array.type == BP_FLOAT ? (float)grid->margin : grid->margin,
                              .in_float = array.type == BP_FLOAT,
                              .by_center = (grid->flags & BP_BY_CENTER) != 0,
                              .skips_empty = (array.flags & BP_SKIP_EMPTY) != 0};
    bp_source_use_rows(&source, &layout, grid->margin);
    bp_source_use_rows(&placement.source, &bare_layout, 0);
    status = bp_sectors_fill(&grid->working, &grid->context, &grid->camera, &placement);
    if (status == BP_OK) status = search_sectors(grid, &source, list, bp_pairs_limit(out));
    if (status == BP_OK && !bp_sectors_show(&grid->shown, &grid->working, &grid->context.heap))
        status = bp_fail_memory(&grid->context);
    if (status != BP_OK) {
        bp_pair_list_free(list);
        free_working_memory(grid);
    }
    return status;
}

bp_status BP_CALL bp_octgrid_find_boxes(bp_octgrid *grid, const bp_box_array *boxes, bp_pairs *out) {
    const bool switched = bp_mode_enter();
    const bp_status status = find_in_sectors(grid, boxes, out);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_octgrid_find(bp_octgrid *grid, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                                  bp_pairs *out) {
    const bp_box_array array = bp_plain_array(boxes, filters, count);
    return bp_octgrid_find_boxes(grid, &array, out);
}

void BP_CALL bp_octgrid_counts(const bp_octgrid *grid, size_t out[8]) {
    for (uint32_t sector = 0; out && sector < BP_SECTORS; sector++)
        out[sector] = bp_octgrid_members(grid, sector).count;
}

uint32_t BP_CALL bp_octgrid_box_sectors(const bp_octgrid *grid, size_t index) {
    return grid && index < grid->shown.box_count ? bp_sectors_masks(&grid->shown)[index] : 0;
}

bp_id_span BP_CALL bp_octgrid_members(const bp_octgrid *grid, uint32_t sector) {
    return grid && sector < BP_SECTORS ? bp_sectors_members(&grid->shown, sector) : (bp_id_span){bp_span_data(NULL), 0};
}

bp_error BP_CALL bp_octgrid_error(const bp_octgrid *grid) { return bp_context_error(grid ? &grid->context : NULL); }
