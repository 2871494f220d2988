/* The calls that a game makes for each entity. Their structs are filled faster here than from JavaScript. */
#include <bp/bp.h>

#include <stdbool.h>

static bp_box_array rows_for(const bp_world *world, uint32_t type, uint32_t flags, const void *boxes, size_t count,
                             const bp_filter *filters) {
    return (bp_box_array){sizeof(bp_box_array), type, bp_world_dimensions(world), flags, boxes, 0, count, filters};
}

bp_status glue_add(bp_world *world, const uint32_t *ids, uint32_t type, uint32_t flags, const void *boxes, size_t count,
                   const bp_filter *filters) {
    const bp_box_array rows = rows_for(world, type, flags, boxes, count, filters);
    return bp_world_add_boxes(world, ids, &rows);
}

bp_status glue_move(bp_world *world, const uint32_t *ids, uint32_t type, uint32_t flags, const void *boxes,
                    size_t count) {
    const bp_box_array rows = rows_for(world, type, flags, boxes, count, NULL);
    return bp_world_move_boxes(world, ids, &rows);
}

/* For one box of doubles, in the place that single.ts writes. */
typedef struct single_row {
    double numbers[6];
    union {
        uint32_t id;
        double radius;
    };
} single_row;

bp_status glue_move_one(bp_world *world, const single_row *row) {
    const bp_box_array rows = rows_for(world, BP_DOUBLE, 0, row->numbers, 1, NULL);
    return bp_world_move_boxes(world, &row->id, &rows);
}

bp_status glue_query_one(const bp_world *world, bp_hits *out, uint32_t shape, uint32_t flags, const single_row *row) {
    const bool is_sphere = shape == BP_SHAPE_SPHERE;
    const bp_query query = {.size = sizeof query,
                            .shape = shape,
                            .flags = flags,
                            .count = 1,
                            .shapes = {row->numbers, 1, 0},
                            .limits = {is_sphere ? &row->radius : NULL, is_sphere, 0}};
    return bp_world_query(world, &query, out);
}

/* detail is the number of planes, or a frustum's depth convention. */
bp_status glue_query(const bp_world *world, bp_hits *out, uint32_t shape, uint32_t flags, uint16_t detail, size_t count,
                     size_t max_hits, const double *shapes, size_t shape_count, const double *directions,
                     size_t direction_count, const double *limits, size_t limit_count, const bp_scope *scopes,
                     size_t scope_count, const uint32_t *skip, size_t skip_count) {
    const bp_query query = {.size = sizeof query,
                            .shape = shape,
                            .flags = flags,
                            .plane_count = shape == BP_SHAPE_PLANES ? detail : 0,
                            .depth = shape == BP_SHAPE_FRUSTUM ? detail : 0,
                            .count = count,
                            .max_hits = max_hits,
                            .shapes = {shapes, shape_count, 0},
                            .directions = {directions, direction_count, 0},
                            .limits = {limits, limit_count, 0},
                            .scopes = scopes,
                            .scope_count = scope_count,
                            .skip = skip,
                            .skip_count = skip_count};
    return bp_world_query(world, &query, out);
}
