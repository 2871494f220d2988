/* The plain double loop, with room for every pair, for small scenes. */
#include "contenders/contender.h"
#include "harness/must.h"

typedef struct brute {
    bp_pair *pairs;
    size_t count;
} brute;

static void brute_step(void *opaque, const scene_frame *frame) {
    brute *self = opaque;
    const bp_aabb *boxes = frame->boxes;
    bp_pair *next = self->pairs;
    for (uint32_t a = 0, count = frame->count; a < count; a++)
        for (uint32_t b = a + 1; b < count; b++)
            if (boxes_overlap(&boxes[a], &boxes[b])) *next++ = (bp_pair){a, b};
    self->count = (size_t)(next - self->pairs);
}

static void *brute_create(const contender *who, const bp_config *config, const scene_frame *frame) {
    (void)config;
    if (frame->filters) give_up(who->name, "takes no filters");
    brute *self = must_allocate(1, sizeof *self);
    self->pairs = must_allocate((size_t)frame->count * frame->count / 2, sizeof(bp_pair));
    brute_step(self, frame);
    return self;
}

static void brute_destroy(void *opaque) {
    free(((brute *)opaque)->pairs);
    free(opaque);
}

static bp_pair_span brute_pairs(void *opaque) {
    const brute *self = opaque;
    return (bp_pair_span){self->pairs, self->count};
}

const contender_calls brute_calls = {
    .create = brute_create, .destroy = brute_destroy, .step = brute_step, .pairs = brute_pairs};
