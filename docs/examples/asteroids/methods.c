#include "methods.h"

#include "../example.h"

pair_finder finder_create(const pair_method *method, const asteroid_field *field) {
    pair_finder made = {.method = method};
    check(bp_pairs_create(NULL, &made.pairs));
    if (method->engine == SEARCH) {
        check(bp_sap_create(NULL, &made.sap));
        check(bp_sap_set_axis(made.sap, method->axis));
        check(bp_sap_set_flags(made.sap, method->flags | BP_UNORDERED));
    } else if (method->engine == GRID) {
        check(bp_octgrid_create(NULL, &made.grid));
        check(bp_octgrid_set_flags(made.grid, method->flags | BP_UNORDERED));
    } else if (method->engine == WORLD) {
        made.ids = allocate(field->count, sizeof *made.ids);
        for (uint32_t id = 0; id < field->count; id++) made.ids[id] = id;
        check(bp_world_create(NULL, &made.world));
        check(bp_world_add(made.world, made.ids, field->boxes, field->filters, field->count));
    }
    return made;
}

void finder_destroy(pair_finder *finder) {
    bp_pairs_destroy(finder->pairs);
    bp_sap_destroy(finder->sap);
    bp_octgrid_destroy(finder->grid);
    bp_world_destroy(finder->world);
    free(finder->ids);
}

static bool may_collide(const bp_filter *a, const bp_filter *b) {
    return (a->category & b->mask) && (b->category & a->mask) && (a->group == 0 || a->group != b->group);
}

static void test_every_pair(const asteroid_field *field, bp_pairs *pairs) {
    check(bp_pairs_clear(pairs, BP_PAIRS_WITHIN));
    for (uint32_t a = 0; a < field->count; a++)
        for (uint32_t b = a + 1; b < field->count; b++)
            if (boxes_overlap(&field->boxes[a], &field->boxes[b]) &&
                may_collide(&field->filters[a], &field->filters[b]))
                check(bp_pairs_insert(pairs, a, b));
}

static bp_pair_span step_world(pair_finder *finder, const asteroid_field *field) {
    bp_pair_span pairs;
    check(bp_world_move(finder->world, finder->ids, field->boxes, field->count));
    check(bp_world_update(finder->world));
    check(bp_world_pairs(finder->world, &pairs));
    return pairs;
}

bp_pair_span finder_find(pair_finder *finder, const asteroid_field *field) {
    switch (finder->method->engine) {
    case BRUTE_FORCE:
        test_every_pair(field, finder->pairs);
        break;
    case SEARCH:
        check(bp_sap_find(finder->sap, field->boxes, field->filters, field->count, finder->pairs));
        break;
    case GRID:
        field_aim(field, finder->grid);
        check(bp_octgrid_find(finder->grid, field->boxes, field->filters, field->count, finder->pairs));
        break;
    case WORLD:
        return step_world(finder, field);
    }
    if (finder->method->spheres)
        check(bp_pairs_narrow_to_spheres(finder->pairs, field->spheres, field->count, NULL, 0));
    return bp_pairs_span(finder->pairs);
}
