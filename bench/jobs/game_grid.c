/* The game on the grid that its author would write: two dimensions, a cell size that suits this very scene, a layer
 * for walls and one for characters, and no checks. */
#include "contenders/pair_buffer.h"
#include "jobs/game.h"

#include <math.h>
#include <string.h>

enum { WALLS, CHARACTERS, LAYERS };

static const float CELL_SIDE = 4;

typedef struct span {
    int left, bottom, right, top;
} span;

typedef struct cell {
    uint32_t *ids, count, capacity;
} cell;

typedef struct grid {
    const game *level;
    int width;
    cell *layers[LAYERS];
    span *spans;
    pair_buffer previous, current, events;
} grid;

static span span_of(const grid *self, const bp_aabb *box) {
    return (span){plane_cell(box->min[0], CELL_SIDE, self->width), plane_cell(box->min[1], CELL_SIDE, self->width),
                  plane_cell(box->max[0], CELL_SIDE, self->width), plane_cell(box->max[1], CELL_SIDE, self->width)};
}

static void add(void *opaque, uint32_t id) {
    grid *self = opaque;
    const span covered = self->spans[id] = span_of(self, &self->level->boxes[id]);
    for (int y = covered.bottom; y <= covered.top; y++)
        for (int x = covered.left; x <= covered.right; x++) {
            cell *here = &self->layers[id < self->level->walls ? WALLS : CHARACTERS][y * self->width + x];
            if (here->count == here->capacity) {
                here->capacity = 2 * here->capacity + 4;
                here->ids = must_resize(here->ids, here->capacity, sizeof id);
            }
            here->ids[here->count++] = id;
        }
}

static void take_out(void *opaque, uint32_t id) {
    grid *self = opaque;
    const span covered = self->spans[id];
    for (int y = covered.bottom; y <= covered.top; y++)
        for (int x = covered.left; x <= covered.right; x++) {
            cell *here = &self->layers[CHARACTERS][y * self->width + x];
            uint32_t *at = here->ids;
            while (*at != id) at++;
            *at = here->ids[--here->count];
        }
}

static void move(void *opaque, uint32_t id) {
    grid *self = opaque;
    const span now = span_of(self, &self->level->boxes[id]);
    if (memcmp(&now, &self->spans[id], sizeof now) == 0) return;
    take_out(self, id);
    add(self, id);
}

/* A box is reported in the first cell that it shares with the query. */
static inline size_t query(void *opaque, const bp_aabb *box, uint32_t ids[MOST_MET]) {
    const grid *self = opaque;
    const span asked = span_of(self, box);
    size_t count = 0;
    for (int layer = 0; layer < LAYERS; layer++)
        for (int y = asked.bottom; y <= asked.top; y++)
            for (int x = asked.left; x <= asked.right; x++) {
                const cell here = self->layers[layer][y * self->width + x];
                for (uint32_t i = 0; i < here.count; i++) {
                    const uint32_t id = here.ids[i];
                    if (rectangles_overlap(box, &self->level->boxes[id]) &&
                        (x == asked.left || x == self->spans[id].left) &&
                        (y == asked.bottom || y == self->spans[id].bottom))
                        ids[count++] = id;
                }
            }
    return count;
}

static inline bool ray_meets(const bp_aabb *box, float x, float y, float rate_x, float rate_y) {
    const float left = (box->min[0] - x) * rate_x, right = (box->max[0] - x) * rate_x;
    const float bottom = (box->min[1] - y) * rate_y, top = (box->max[1] - y) * rate_y;
    return larger(larger(smaller(left, right), smaller(bottom, top)), 0) <=
           smaller(smaller(larger(left, right), larger(bottom, top)), 1);
}

/* Walks from cell to cell, each time across the boundary that the ray meets next. */
static bool is_blocked(void *opaque, float from_x, float from_y, const float reach[2]) {
    const grid *self = opaque;
    const float rate_x = 1 / reach[0], rate_y = 1 / reach[1];
    int x = plane_cell(from_x, CELL_SIDE, self->width), y = plane_cell(from_y, CELL_SIDE, self->width);
    float next_x = ((float)(x + (reach[0] > 0)) * CELL_SIDE - from_x) * rate_x;
    float next_y = ((float)(y + (reach[1] > 0)) * CELL_SIDE - from_y) * rate_y;
    while (x >= 0 && y >= 0 && x < self->width && y < self->width) {
        const cell here = self->layers[WALLS][y * self->width + x];
        for (uint32_t i = 0; i < here.count; i++)
            if (ray_meets(&self->level->boxes[here.ids[i]], from_x, from_y, rate_x, rate_y)) return true;
        if (smaller(next_x, next_y) > 1) break;
        if (next_x < next_y)
            x += reach[0] > 0 ? 1 : -1, next_x += CELL_SIDE * fabsf(rate_x);
        else
            y += reach[1] > 0 ? 1 : -1, next_y += CELL_SIDE * fabsf(rate_y);
    }
    return false;
}

/* Appends a character's contacts with lower ids, in order. */
static void list_contacts(grid *self, uint32_t id) {
    uint32_t met[MOST_MET];
    const size_t count = query(self, &self->level->boxes[id], met);
    bp_pair *const first = pair_buffer_room(&self->current, count), *end = first;
    for (size_t i = 0; i < count; i++) {
        if (met[i] >= id) continue;
        bp_pair *at = end++;
        for (; at > first && at[-1].b > met[i]; at--) *at = at[-1];
        *at = (bp_pair){id, met[i]};
    }
    pair_buffer_end_at(&self->current, end);
}

static uint64_t key_at(const pair_buffer *pairs, size_t index) {
    return index < pairs->count ? (uint64_t)pairs->data[index].a << 32 | pairs->data[index].b : UINT64_MAX;
}

static void list_events(const pair_buffer *before, const pair_buffer *now, pair_buffer *events) {
    events->count = 0;
    bp_pair *next = pair_buffer_room(events, before->count + now->count);
    for (size_t i = 0, k = 0; i < before->count || k < now->count;) {
        const uint64_t old_key = key_at(before, i), new_key = key_at(now, k);
        if (old_key != new_key) *next++ = old_key < new_key ? before->data[i] : now->data[k];
        i += old_key <= new_key, k += new_key <= old_key;
    }
    pair_buffer_end_at(events, next);
}

static size_t update(void *opaque) {
    grid *self = opaque;
    const pair_buffer spare = self->previous;
    self->previous = self->current;
    self->current = spare;
    self->current.count = 0;
    for (uint32_t id = self->level->walls; id < self->level->count; id++) list_contacts(self, id);
    list_events(&self->previous, &self->current, &self->events);
    return self->current.count;
}

void play_game_on_grid(bench_state *state, game *level) {
    static const game_index index = {add, take_out, move, query, is_blocked, update};
    grid self = {.level = level, .width = (int)(level->side / CELL_SIDE) + 1};
    const size_t cell_count = (size_t)self.width * (size_t)self.width;
    cell *cells = must_allocate(LAYERS * cell_count, sizeof *cells);
    self.layers[WALLS] = cells;
    self.layers[CHARACTERS] = cells + cell_count;
    self.spans = must_allocate(level->count, sizeof(span));
    game_play(state, level, &index, &self);
    for (size_t i = 0; i < LAYERS * cell_count; i++) free(cells[i].ids);
    free(cells);
    free(self.spans);
    free(self.previous.data);
    free(self.current.data);
    free(self.events.data);
}
