/* This library's two searches from scratch: sweep and prune, and the octant grid. */
#include "contenders/contender.h"
#include "harness/must.h"

#include <bp/bp.h>

typedef struct searcher {
    bp_pairs *pairs;
    bp_sap *sap;
    bp_octgrid *grid;
} searcher;

static searcher *searcher_create(const bp_config *config) {
    searcher *self = must_allocate(1, sizeof *self);
    MUST(bp_pairs_create(config, &self->pairs));
    return self;
}

static void searcher_destroy(void *opaque) {
    searcher *self = opaque;
    bp_octgrid_destroy(self->grid);
    bp_sap_destroy(self->sap);
    bp_pairs_destroy(self->pairs);
    free(self);
}

static bp_pair_span searcher_pairs(void *opaque) { return bp_pairs_span(((searcher *)opaque)->pairs); }

static void search_step(void *opaque, const scene_frame *frame) {
    searcher *self = opaque;
    MUST(bp_sap_find(self->sap, frame->boxes, frame->filters, frame->count, self->pairs));
}

static void *search_create(const contender *who, const bp_config *config, const scene_frame *frame) {
    searcher *self = searcher_create(config);
    MUST(bp_sap_create(config, &self->sap));
    MUST(bp_sap_set_axis(self->sap, who->axis));
    MUST(bp_sap_set_flags(self->sap, who->flags));
    MUST(bp_sap_cap_kernel(self->sap, who->kernel));
    search_step(self, frame);
    return self;
}

const contender_calls search_calls = {
    .create = search_create, .destroy = searcher_destroy, .step = search_step, .pairs = searcher_pairs};

static void octgrid_step(void *opaque, const scene_frame *frame) {
    searcher *self = opaque;
    bp_octgrid_reset(self->grid);
    MUST(bp_octgrid_find(self->grid, frame->boxes, frame->filters, frame->count, self->pairs));
}

/* The camera looks obliquely at the middle of the scene, from close by or from well outside. */
static void aim_camera(bp_octgrid *grid, const scene_frame *frame, bool outside) {
    const float up[3] = {0, 1, 0}, bearing[3] = {.9f, .4f, 1.3f};
    const bp_aabb bounds = frame_bounds(frame);
    float eye[3], middle[3];
    for (int axis = 0; axis < 3; axis++) {
        const float low = bounds.min[axis], high = bounds.max[axis];
        middle[axis] = (low + high) / 2;
        eye[axis] = middle[axis] + bearing[axis] * (outside ? high - low : 1);
    }
    MUST(bp_octgrid_look_at(grid, eye, middle, up, BP_RIGHT_HANDED));
}

static void *octgrid_create(const contender *who, const bp_config *config, const scene_frame *frame) {
    searcher *self = searcher_create(config);
    MUST(bp_octgrid_create(config, &self->grid));
    MUST(bp_octgrid_set_flags(self->grid, who->flags));
    aim_camera(self->grid, frame, who->camera_outside);
    octgrid_step(self, frame);
    return self;
}

const contender_calls octgrid_calls = {
    .create = octgrid_create, .destroy = searcher_destroy, .step = octgrid_step, .pairs = searcher_pairs};
