/* A uniform grid that is kept between frames. Each cell holds copies of its boxes. A step files each box that moved and
 * finds its pairs at once, while its cells are in the cache. */
#include "contenders/cells.h"
#include "contenders/contender.h"
#include "contenders/pair_buffer.h"

#include <string.h>

typedef struct member {
    bp_aabb box;
    uint32_t id, firsts;
} member;

typedef struct bucket {
    member *members;
    uint32_t count, capacity;
} bucket;

typedef struct kept_grid {
    cells layout;
    bucket *buckets;
    cell_span *spans;
    uint8_t *states;       /* of each box, in the latest step */
    pair_buffer hits, all; /* of the latest step, and of all boxes */
} kept_grid;

enum { LEFT_ALONE, WAITING, SEARCHED };

typedef void cell_visitor(kept_grid *self, bucket *cell, const member *box);

static inline void in_each_cell(kept_grid *self, uint32_t id, const bp_aabb *box, cell_visitor *visit) {
    const cell_span span = self->spans[id];
    for (int32_t z = span.first[2]; z <= span.last[2]; z++)
        for (int32_t y = span.first[1]; y <= span.last[1]; y++)
            for (int32_t x = span.first[0]; x <= span.last[0]; x++)
                visit(self, &self->buckets[cells_bucket(&self->layout, x, y, z)],
                      &(member){*box, id, cells_firsts(&span, x, y, z)});
}

static inline void enter(kept_grid *self, bucket *cell, const member *added) {
    (void)self;
    if (cell->count == cell->capacity) {
        cell->capacity = 2 * cell->capacity + 4;
        cell->members = must_resize(cell->members, cell->capacity, sizeof *added);
    }
    cell->members[cell->count++] = *added;
}

static inline void leave(kept_grid *self, bucket *cell, const member *gone) {
    (void)self;
    member *at = cell->members;
    while (at->id != gone->id) at++;
    *at = cell->members[--cell->count];
}

static inline void renew_and_search(kept_grid *self, bucket *cell, const member *mover) {
    bp_pair *next = pair_buffer_room(&self->hits, cell->count);
    for (member *other = cell->members, *end = other + cell->count; other < end; other++) {
        if (other->id == mover->id) other->box = mover->box;
        *next = (bp_pair){mover->id, other->id};
        next += cells_overlap(&mover->box, &other->box) & ((mover->firsts | other->firsts) == ALL_FIRSTS);
    }
    pair_buffer_end_at(&self->hits, next);
}

/* A box that is still waiting is out of date, and will find the pair itself if it lasts. */
static void drop_waiting(kept_grid *self, size_t first) {
    bp_pair *next = self->hits.data + first;
    for (const bp_pair *hit = next, *end = self->hits.data + self->hits.count; hit < end; hit++) {
        *next = *hit;
        next += self->states[hit->b] != WAITING;
    }
    pair_buffer_end_at(&self->hits, next);
}

static void move_box(kept_grid *self, uint32_t id, bp_aabb box) {
    const cell_span now = cells_span(&self->layout, &box);
    if (memcmp(&self->spans[id], &now, sizeof now) != 0) {
        in_each_cell(self, id, &box, leave);
        self->spans[id] = now;
        in_each_cell(self, id, &box, enter);
    }
    const size_t first = self->hits.count;
    in_each_cell(self, id, &box, renew_and_search);
    drop_waiting(self, first);
    self->states[id] = SEARCHED;
}

static void kept_step(void *opaque, const scene_frame *frame) {
    kept_grid *self = opaque;
    self->hits.count = 0;
    memset(self->states, LEFT_ALONE, frame->count);
    for (uint32_t i = 0; i < frame->moved_count; i++) self->states[frame->moved[i]] = WAITING;
    for (uint32_t i = 0; i < frame->moved_count; i++) move_box(self, frame->moved[i], frame->boxes[frame->moved[i]]);
}

/* The latest step's pairs, and the earlier ones among the boxes that it left alone. */
static bp_pair_span kept_pairs(void *opaque) {
    kept_grid *self = opaque;
    const bp_pair *end = pair_buffer_room(&self->all, self->hits.count);
    bp_pair *next = self->all.data;
    for (const bp_pair *pair = next; pair < end; pair++)
        if (self->states[pair->a] == LEFT_ALONE && self->states[pair->b] == LEFT_ALONE) *next++ = *pair;
    for (size_t i = 0; i < self->hits.count; i++) *next++ = self->hits.data[i];
    pair_buffer_end_at(&self->all, next);
    return pair_buffer_span(&self->all);
}

static void free_buckets(kept_grid *self) {
    for (uint32_t i = 0; i < self->layout.bucket_count; i++) free(self->buckets[i].members);
    free(self->buckets);
}

static void adopt(void *opaque, const cells *layout, const scene_frame *frame) {
    kept_grid *self = opaque;
    free_buckets(self);
    self->layout = *layout;
    self->buckets = must_allocate(layout->bucket_count, sizeof(bucket));
    for (uint32_t id = 0; id < frame->count; id++) {
        self->spans[id] = cells_span(layout, &frame->boxes[id]);
        in_each_cell(self, id, &frame->boxes[id], enter);
    }
}

static void *kept_create(const contender *who, const bp_config *config, const scene_frame *frame) {
    (void)who, (void)config;
    kept_grid *self = must_allocate(1, sizeof *self);
    self->spans = must_allocate(frame->count, sizeof *self->spans);
    self->states = must_allocate(frame->count, sizeof *self->states);
    cells_tune(self, adopt, kept_step, frame);
    scene_frame everything = {.boxes = frame->boxes,
                              .count = frame->count,
                              .moved = must_count_to(frame->count),
                              .moved_count = frame->count};
    kept_step(self, &everything);
    free(everything.moved);
    kept_pairs(self);
    return self;
}

static void kept_destroy(void *opaque) {
    kept_grid *self = opaque;
    free_buckets(self);
    free(self->spans);
    free(self->states);
    free(self->hits.data);
    free(self->all.data);
    free(self);
}

const contender_calls kept_grid_calls = {.create = kept_create,
                                         .destroy = kept_destroy,
                                         .step = kept_step,
                                         .pairs = kept_pairs,
                                         .approximate = true,
                                         .patches_pairs = true};
