/* This library's world. A step is the edits, the update, and reading every event. */
#include "contenders/contender.h"
#include "harness/must.h"

#include <bp/bp.h>

typedef struct keeper {
    bp_world *world;
    uint32_t count;
    const contender *who;
    uint32_t *ids; /* by index; each is the index plus a multiple of count */
    uint32_t *batch_ids;
    bp_aabb *batch_boxes;
    bp_pair *by_index; /* the latest pairs, where ids are not indices */
    uint32_t event_sum;
} keeper;

static uint32_t read_events(bp_pair_span events) {
    uint32_t sum = 0;
    for (size_t i = 0; i < events.count; i++) sum += events.data[i].a ^ events.data[i].b;
    return sum;
}

static void replace_moved(keeper *self, const scene_frame *frame, const bp_aabb *boxes) {
    for (uint32_t i = 0; i < frame->moved_count; i++) self->batch_ids[i] = self->ids[frame->moved[i]];
    MUST(bp_world_remove(self->world, self->batch_ids, frame->moved_count));
    for (uint32_t i = 0; i < frame->moved_count && self->who->new_ids; i++)
        self->ids[frame->moved[i]] = self->batch_ids[i] += self->count;
    MUST(bp_world_add(self->world, self->batch_ids, boxes, NULL, frame->moved_count));
}

static size_t world_query_box(void *opaque, const bp_aabb *box, uint32_t *ids) {
    keeper *self = opaque;
    size_t found;
    MUST(bp_world_query_box(self->world, box, UINT64_MAX, ids, self->count, &found));
    return found;
}

static void world_step(void *opaque, const scene_frame *frame) {
    keeper *self = opaque;
    const bp_aabb *boxes = frame->boxes;
    if (frame->moved_count < frame->count) {
        for (uint32_t i = 0; i < frame->moved_count; i++) self->batch_boxes[i] = boxes[frame->moved[i]];
        boxes = self->batch_boxes;
    }
    if (frame->replaced)
        replace_moved(self, frame, boxes);
    else
        MUST(bp_world_move(self->world, frame->moved, boxes, frame->moved_count));
    MUST(bp_world_update(self->world));
    self->event_sum += read_events(bp_world_ended(self->world)) + read_events(bp_world_begun(self->world));
    if (self->who->queries_once) world_query_box(self, &frame->boxes[0], self->batch_ids);
}

static void *world_create(const contender *who, const bp_config *config, const scene_frame *frame) {
    keeper *self = must_allocate(1, sizeof *self);
    self->count = frame->count;
    self->who = who;
    self->ids = must_count_to(frame->count);
    self->batch_ids = must_allocate(frame->count, sizeof *self->batch_ids);
    self->batch_boxes = must_allocate(frame->count, sizeof *self->batch_boxes);
    MUST(bp_world_create(config, &self->world));
    MUST(bp_world_add(self->world, self->ids, frame->boxes, frame->filters, frame->count));
    MUST(bp_world_update(self->world));
    return self;
}

static void world_destroy(void *opaque) {
    keeper *self = opaque;
    bp_world_destroy(self->world);
    free(self->ids);
    free(self->batch_ids);
    free(self->batch_boxes);
    free(self->by_index);
    free(self);
}

static bp_pair_span world_pairs(void *opaque) {
    keeper *self = opaque;
    bp_pair_span pairs;
    MUST(bp_world_pairs(self->world, &pairs));
    if (!self->who->new_ids) return pairs;
    free(self->by_index);
    self->by_index = must_allocate(pairs.count, sizeof(bp_pair));
    for (size_t i = 0; i < pairs.count; i++)
        self->by_index[i] = (bp_pair){pairs.data[i].a % self->count, pairs.data[i].b % self->count};
    return (bp_pair_span){self->by_index, pairs.count};
}

static float world_closest_hit(void *opaque, const segment *ray) {
    const float *from = ray->origin, *by = ray->reach;
    const bp_cast cast = {.origin = {from[0], from[1], from[2]}, .direction = {by[0], by[1], by[2]}, .max_t = 1};
    bp_hit hit;
    MUST(bp_world_cast_first(((keeper *)opaque)->world, &cast, 1, NULL, 0, &hit));
    return hit.id == BP_NO_ID ? SEGMENT_MISSED : hit.distance;
}

static void world_move_one(void *opaque, uint32_t id, const bp_aabb *box) {
    MUST(bp_world_move(((keeper *)opaque)->world, &id, box, 1));
}

const contender_calls world_calls = {.create = world_create,
                                     .destroy = world_destroy,
                                     .step = world_step,
                                     .pairs = world_pairs,
                                     .query_box = world_query_box,
                                     .closest_hit = world_closest_hit,
                                     .move_one = world_move_one};
