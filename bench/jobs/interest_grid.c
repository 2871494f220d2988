/* The server's tick on a grid that is counted afresh each time, with a list of what each view saw. */
#include "harness/must.h"
#include "jobs/interest.h"

#include <string.h>

static const float CELL_SIDE = 25;

typedef struct item {
    float x, y;
    uint32_t id;
} item;

typedef struct id_list {
    uint32_t *ids, count, capacity;
} id_list;

typedef struct grid {
    int width;
    uint32_t views, stamp;
    uint32_t *starts, *cells, *stamps, *found;
    item *items;
    id_list *seen;
} grid;

static size_t start_count(const grid *self) { return (size_t)self->width * (size_t)self->width + 2; }

static int cell(const grid *self, float coordinate) { return plane_cell(coordinate, CELL_SIDE, self->width); }

static void sort_entities(grid *self, const server *state) {
    memset(self->starts, 0, start_count(self) * sizeof *self->starts);
    for (uint32_t id = state->views; id < state->count; id++) {
        const float *at = state->boxes[id].min;
        self->cells[id] = (uint32_t)(cell(self, at[1]) * self->width + cell(self, at[0]));
        self->starts[self->cells[id] + 2]++;
    }
    for (size_t i = 2, end = start_count(self); i < end; i++) self->starts[i] += self->starts[i - 1];
    for (uint32_t id = state->views; id < state->count; id++)
        self->items[self->starts[self->cells[id] + 1]++] = (item){state->boxes[id].min[0], state->boxes[id].min[1], id};
}

/* Fills found, and returns how many. The cells of a row are one run of items. */
static uint32_t look(const grid *self, bp_aabb view) {
    const int left = cell(self, view.min[0]), right = cell(self, view.max[0]), top = cell(self, view.max[1]);
    uint32_t count = 0;
    for (int y = cell(self, view.min[1]); y <= top; y++) {
        const uint32_t *row = self->starts + y * self->width;
        for (const item *at = self->items + row[left], *end = self->items + row[right + 1]; at < end; at++) {
            const bp_aabb point = rectangle(at->x, at->y, 0, 0);
            self->found[count] = at->id;
            count += rectangles_overlap(&view, &point);
        }
    }
    return count;
}

/* Stamps what the view saw, and stamps again what it still sees. The rest has entered or left. */
static uint64_t compare(grid *self, uint32_t view, uint32_t count) {
    const id_list seen = self->seen[view];
    const uint32_t stamp = self->stamp += 2, *found = self->found;
    uint32_t *stamps = self->stamps;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < seen.count; i++) stamps[seen.ids[i]] = stamp;
    for (uint32_t i = 0; i < count; i++) {
        if (stamps[found[i]] == stamp)
            stamps[found[i]]++;
        else
            sum += event_digest(view, found[i], true);
    }
    for (uint32_t i = 0; i < seen.count; i++)
        if (stamps[seen.ids[i]] == stamp) sum += event_digest(view, seen.ids[i], false);
    return sum;
}

static void remember(id_list *seen, const uint32_t *ids, uint32_t count) {
    if (count >= seen->capacity) {
        seen->capacity = count + count / 4 + 1;
        seen->ids = must_resize(seen->ids, seen->capacity, sizeof *ids);
    }
    memcpy(seen->ids, ids, count * sizeof *ids);
    seen->count = count;
}

static uint64_t tick(void *opaque, const server *state) {
    grid *self = opaque;
    sort_entities(self, state);
    uint64_t sum = 0;
    for (uint32_t view = 0; view < state->views; view++) {
        const uint32_t count = look(self, state->boxes[view]);
        sum += compare(self, view, count);
        remember(&self->seen[view], self->found, count);
    }
    return sum;
}

static void *create(const server *state) {
    grid *self = must_allocate(1, sizeof *self);
    self->width = (int)(state->side / CELL_SIDE) + 1;
    self->views = state->views;
    self->starts = must_allocate(start_count(self), sizeof *self->starts);
    self->cells = must_allocate(state->count, sizeof *self->cells);
    self->stamps = must_allocate(state->count, sizeof *self->stamps);
    self->found = must_allocate(state->count, sizeof *self->found);
    self->items = must_allocate(state->count, sizeof *self->items);
    self->seen = must_allocate(state->views, sizeof *self->seen);
    return self;
}

static void destroy(void *opaque) {
    grid *self = opaque;
    for (uint32_t view = 0; view < self->views; view++) free(self->seen[view].ids);
    free(self->seen);
    free(self->items);
    free(self->found);
    free(self->stamps);
    free(self->cells);
    free(self->starts);
    free(self);
}

const interest_index interest_grid = {create, destroy, tick};
