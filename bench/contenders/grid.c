/* A uniform grid that is filled afresh each frame by a counting sort. A box is copied into each cell that it meets. */
#include "contenders/cells.h"
#include "contenders/contender.h"
#include "contenders/pair_buffer.h"

#include <string.h>

enum { MOVABLE = ALL_FIRSTS + 1 };

typedef struct item {
    bp_aabb box;
    uint32_t id, marks; /* cells_firsts(), and MOVABLE */
} item;

typedef struct grid {
    cells layout;
    uint32_t *starts; /* of each bucket's items, and two more */
    item *items;
    size_t item_capacity;
    pair_buffer found;
} grid;

/* Leaves each bucket's start one place late, where filling the bucket turns it into the next one's start. */
static void count_items(grid *self, const scene_frame *frame) {
    const cells layout = self->layout;
    uint32_t *starts = memset(self->starts, 0, (layout.bucket_count + 2) * sizeof *starts);
    for (uint32_t id = 0; id < frame->count; id++) {
        const cell_span span = cells_span(&layout, &frame->boxes[id]);
        for (int32_t z = span.first[2]; z <= span.last[2]; z++)
            for (int32_t y = span.first[1]; y <= span.last[1]; y++)
                for (int32_t x = span.first[0]; x <= span.last[0]; x++) starts[cells_bucket(&layout, x, y, z) + 2]++;
    }
    for (uint32_t i = 2; i < layout.bucket_count + 2; i++) starts[i] += starts[i - 1];
    const size_t total = starts[layout.bucket_count + 1];
    if (total <= self->item_capacity) return;
    self->item_capacity = total + total / 4;
    self->items = must_resize(self->items, self->item_capacity, sizeof(item));
}

static void place_items(grid *self, const scene_frame *frame) {
    const cells layout = self->layout;
    for (uint32_t id = 0; id < frame->count; id++) {
        const cell_span span = cells_span(&layout, &frame->boxes[id]);
        const uint32_t movable = frame_is_static(frame, id) ? 0 : MOVABLE;
        for (int32_t z = span.first[2]; z <= span.last[2]; z++)
            for (int32_t y = span.first[1]; y <= span.last[1]; y++)
                for (int32_t x = span.first[0]; x <= span.last[0]; x++)
                    self->items[self->starts[cells_bucket(&layout, x, y, z) + 1]++] =
                        (item){frame->boxes[id], id, cells_firsts(&span, x, y, z) | movable};
    }
}

static void search_bucket(const item *items, size_t count, pair_buffer *found) {
    bp_pair *next = pair_buffer_room(found, count * count / 2);
    for (size_t i = 1; i < count; i++) {
        const item a = items[i];
        for (const item *b = items; b < items + i; b++) {
            *next = (bp_pair){b->id, a.id};
            next += cells_overlap(&a.box, &b->box) & ((a.marks | b->marks) == (ALL_FIRSTS | MOVABLE));
        }
    }
    pair_buffer_end_at(found, next);
}

static void grid_step(void *opaque, const scene_frame *frame) {
    grid *self = opaque;
    count_items(self, frame);
    place_items(self, frame);
    self->found.count = 0;
    for (const uint32_t *start = self->starts; start < self->starts + self->layout.bucket_count; start++)
        if (start[1] - start[0] > 1) search_bucket(self->items + start[0], start[1] - start[0], &self->found);
}

static void adopt(void *opaque, const cells *layout, const scene_frame *frame) {
    (void)frame;
    grid *self = opaque;
    self->layout = *layout;
    self->starts = must_resize(self->starts, layout->bucket_count + 2, sizeof *self->starts);
}

static void *grid_create(const contender *who, const bp_config *config, const scene_frame *frame) {
    (void)who, (void)config;
    grid *self = must_allocate(1, sizeof *self);
    cells_tune(self, adopt, grid_step, frame);
    grid_step(self, frame);
    return self;
}

static void grid_destroy(void *opaque) {
    grid *self = opaque;
    free(self->starts);
    free(self->items);
    free(self->found.data);
    free(self);
}

static bp_pair_span grid_pairs(void *opaque) { return pair_buffer_span(&((grid *)opaque)->found); }

/* Approximate, because a box that wraps around the table repeats its pairs. */
const contender_calls grid_calls = {
    .create = grid_create, .destroy = grid_destroy, .step = grid_step, .pairs = grid_pairs, .approximate = true};
