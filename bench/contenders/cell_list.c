/* The cell list of a particle code: points sorted into cells as wide as the cutoff, each tested against the later
 * points of its own cell and against half of the cells around. */
#include "contenders/pair_buffer.h"
#include "contenders/specialist.h"

#include <math.h>
#include <string.h>

typedef struct particle {
    double at[3];
    uint32_t id, cell;
} particle;

/* An empty layer of cells on each side spares the search all tests for the edge. */
typedef struct cell_list {
    double origin[3];
    uint32_t sizes[3], *starts, *cells;
    particle *sorted;
    pair_buffer found;
} cell_list;

static void measure(cell_list *self, const double *points, uint32_t count, double cutoff) {
    for (int axis = 0; axis < 3; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (const double *at = points + axis; at < points + 3 * count; at += 3)
            low = *at < low ? *at : low, high = *at > high ? *at : high;
        self->origin[axis] = low;
        self->sizes[axis] = (uint32_t)((high - low) * (1 / cutoff)) + 3;
    }
}

static uint32_t cell_of(const cell_list *self, const double *point, double per_unit) {
    uint32_t cell = 0;
    for (int axis = 2; axis >= 0; axis--)
        cell = cell * self->sizes[axis] + (uint32_t)((point[axis] - self->origin[axis]) * per_unit) + 1;
    return cell;
}

static void sort_into_cells(cell_list *self, const double *points, uint32_t count, double cutoff) {
    const size_t start_count = self->sizes[0] * self->sizes[1] * self->sizes[2] + 2;
    self->starts = must_resize(self->starts, start_count, sizeof *self->starts);
    self->cells = must_resize(self->cells, count, sizeof *self->cells);
    self->sorted = must_resize(self->sorted, count, sizeof *self->sorted);
    memset(self->starts, 0, start_count * sizeof *self->starts);
    for (uint32_t id = 0; id < count; id++) {
        self->cells[id] = cell_of(self, points + 3 * id, 1 / cutoff);
        self->starts[self->cells[id] + 2]++;
    }
    for (size_t i = 2; i < start_count; i++) self->starts[i] += self->starts[i - 1];
    for (uint32_t id = 0; id < count; id++) {
        const double *at = points + 3 * id;
        self->sorted[self->starts[self->cells[id] + 1]++] = (particle){{at[0], at[1], at[2]}, id, self->cells[id]};
    }
}

static inline void test_run(cell_list *self, particle asker, uint32_t first, uint32_t end, double squared_cutoff) {
    bp_pair *next = pair_buffer_room(&self->found, end - first);
    for (const particle *other = self->sorted + first, *stop = self->sorted + end; other < stop; other++) {
        const double x = other->at[0] - asker.at[0], y = other->at[1] - asker.at[1], z = other->at[2] - asker.at[2];
        *next = (bp_pair){asker.id, other->id};
        next += x * x + y * y + z * z <= squared_cutoff;
    }
    pair_buffer_end_at(&self->found, next);
}

static bp_pair_span find(void *opaque, const double *points, uint32_t count, double cutoff) {
    cell_list *self = opaque;
    measure(self, points, count, cutoff);
    sort_into_cells(self, points, count, cutoff);
    const uint32_t row = self->sizes[0], layer = row * self->sizes[1];
    const uint32_t later_rows[] = {row, layer - row, layer, layer + row};
    self->found.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const particle asker = self->sorted[i];
        const uint32_t *starts = self->starts + asker.cell;
        test_run(self, asker, i + 1, starts[2], cutoff * cutoff);
        for (size_t k = 0; k < LENGTH(later_rows); k++)
            test_run(self, asker, starts[later_rows[k] - 1], starts[later_rows[k] + 2], cutoff * cutoff);
    }
    return pair_buffer_span(&self->found);
}

static void *create(void) { return must_allocate(1, sizeof(cell_list)); }

static void destroy(void *opaque) {
    cell_list *self = opaque;
    free(self->starts);
    free(self->cells);
    free(self->sorted);
    free(self->found.data);
    free(self);
}

const particle_calls grid_particle_calls = {.create = create, .destroy = destroy, .find = find};
