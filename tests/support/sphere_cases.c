#include "sphere_cases.h"

#include "require.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* ---- Drawing ---- */

static void invert(double matrix[3][3], double inverse[3][3]) {
    double determinant = 0;
    for (int i = 0; i < 9; i++) {
        const double *next = matrix[(i / 3 + 1) % 3];
        const double *last = matrix[(i / 3 + 2) % 3];
        inverse[i % 3][i / 3] = next[(i + 1) % 3] * last[(i + 2) % 3] - next[(i + 2) % 3] * last[(i + 1) % 3];
        if (i < 3) determinant += matrix[0][i] * inverse[i][0];
    }
    for (int i = 0; i < 9; i++) inverse[i / 3][i % 3] /= determinant;
}

/* Adds whole multiples of vectors that repeat to others that do. The lattice stays the same. */
static void shear(generator *rng, uint32_t dimensions, uint32_t open, double vectors[3][3], plain_basis *basis) {
    for (int round = 0; round < 2; round++) {
        const uint32_t k = random_below(rng, dimensions);
        const uint32_t by = (k + 1 + random_below(rng, dimensions - 1)) % dimensions;
        const int64_t multiple = (open >> k | open >> by) & 1 ? 0 : (int64_t)random_below(rng, 7) - 3;
        for (int i = 0; i < 3; i++) {
            vectors[k][i] += (double)multiple * vectors[by][i];
            basis->shifts[i][by] -= multiple * basis->shifts[i][k];
        }
    }
}

static void draw_cell(generator *rng, sphere_case *made, size_t structure) {
    const trial_scale scale = made->scale;
    const bool is_skewed = one_in(rng, 2);
    const uint32_t turn = random_below(rng, made->dimensions);
    double full[3][3] = {{0}, {0}, {0, 0, scale.unit}};
    for (uint32_t k = 0; k < made->dimensions; k++) {
        double *vector = full[k];
        vector[2] = 0;
        for (uint32_t axis = 0; is_skewed && axis < k; axis++)
            vector[(axis + turn) % made->dimensions] = draw_length(rng, scale, made->side) - scale.unit;
        const double length = scale.unit + draw_length(rng, scale, one_in(rng, 8) ? 1 : 2 * made->side);
        vector[(k + turn) % made->dimensions] = one_in(rng, 6) ? -length : length;
    }
    bp_periodic_cell *cell = &made->cells[structure];
    plain_basis *basis = &made->bases[structure];
    *basis = (plain_basis){.shifts = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    invert(full, basis->inverse);
    *cell = (bp_periodic_cell){.size = sizeof *cell, .open = one_in(rng, 2) ? random_below(rng, 8) : 0};
    if (one_in(rng, 2) && fabs(scale.offset) < 1e3 * scale.unit) shear(rng, made->dimensions, cell->open, full, basis);
    for (uint32_t i = 0; i < 9; i++) {
        const bool is_read = i / 3 < made->dimensions && i % 3 < made->dimensions && !(cell->open >> i / 3 & 1);
        cell->vectors[i / 3][i % 3] = is_read ? full[i / 3][i % 3] : NAN;
    }
}

static sphere_set draw_set(trial_run *run, const sphere_case *made, bool bare_points) {
    generator *rng = &run->rng;
    const trial_scale scale = made->scale;
    trial_run untampered = *run;
    untampered.tamper = NULL; /* in a cell, where a wild number would give the oracle no end of images */
    trial_run *packer = made->search.cells ? &untampered : run;
    const size_t count = draw_count(run) / (made->search.cells ? 2 : 1);
    const bool fits_float = scale.unit > 1e-20 && scale.unit < 1e20;
    sphere_set set = {.array = {.size = sizeof set.array, .dimensions = made->dimensions, .count = count}};
    set.array.type = fits_float && fabs(scale.offset) < 1e6 * scale.unit && one_in(rng, 3) ? BP_FLOAT : BP_DOUBLE;
    set.array.radius_type = fits_float && one_in(rng, 3) ? (uint32_t)BP_FLOAT_RADII : BP_DOUBLE;
    const bool is_sized = !bare_points && !made->search.cutoffs;
    set.array.radius = is_sized ? draw_length(rng, scale, 3.5) / 2 : 0;
    set.centers = new_array(count * made->dimensions, sizeof(double));
    set.radii = new_array(count, sizeof(double));
    const double span = made->side * (made->search.cells && one_in(rng, 2) ? 5 : 1);
    for (size_t i = 0; i < count * made->dimensions; i++) set.centers[i] = scale.offset + draw_length(rng, scale, span);
    set.center_rows = pack_rows(packer, set.centers, count, made->dimensions, set.array.type, one_in(rng, 3));
    const bool has_radii = is_sized && one_in(rng, 2);
    for (size_t i = 0; i < count; i++)
        set.radii[i] = has_radii ? draw_length(rng, scale, one_in(rng, 100) ? 8 : 3) / 2 : set.array.radius;
    if (has_radii) set.radius_rows = pack_rows(packer, set.radii, count, 1, set.array.radius_type, one_in(rng, 3));
    set.array.centers = set.center_rows.data;
    set.array.stride = set.center_rows.stride;
    set.array.radii = set.radius_rows.data;
    set.array.radius_stride = set.radius_rows.stride;
    set.array.filters = set.filters = bare_points ? NULL : draw_filters(rng, count);
    set.species = made->search.cutoffs ? new_array(count, sizeof *set.species) : NULL;
    for (size_t i = 0; set.species && i < count; i++) set.species[i] = random_below(rng, SPECIES_COUNT);
    return set;
}

static void draw_starts(generator *rng, size_t structure_count, sphere_set *set) {
    for (size_t i = 1; i < structure_count; i++) {
        const size_t left = set->array.count - set->starts[i - 1];
        set->starts[i] = set->starts[i - 1] + random_below(rng, 1 + (one_in(rng, 4) ? left : left / 3));
    }
    set->starts[structure_count] = set->array.count;
}

static void draw_search(generator *rng, bool bare_points, sphere_case *made) {
    bp_neighbor_search *search = &made->search;
    const sphere_set *second = made->set_count == 2 ? &made->sets[1] : NULL;
    search->flags = one_in(rng, 2) ? random_below(rng, 32) * BP_WITH_SHIFTS : BP_WITH_SHIFTS | BP_WITH_DISTANCES;
    search->first = &made->sets[0].array;
    search->second = second ? &second->array : NULL;
    search->species = made->sets[0].species;
    search->second_species = second ? second->species : NULL;
    if (bare_points || (made->structure_count == 1 && !one_in(rng, 8))) return;
    search->starts = made->sets[0].starts;
    search->second_starts = second ? second->starts : NULL;
    search->structure_count = made->structure_count;
}

void draw_sphere_case(trial_run *run, bool bare_points, sphere_case *made) {
    generator *rng = &run->rng;
    *made = (sphere_case){.scale = draw_scale(rng), .search.size = sizeof made->search};
    made->dimensions = 2 + random_below(rng, 2);
    made->search.cells = one_in(rng, 3) ? NULL : made->cells;
    if (made->search.cells && fabs(made->scale.offset) > 1e7 * made->scale.unit)
        made->scale.offset = 1e6 * made->scale.unit;
    made->side = 1 + 1.5 * pow((double)run->most, 1.0 / made->dimensions);
    made->margin = !bare_points && one_in(rng, 4) ? fmin(made->scale.unit / 2, FLT_MAX) : 0;
    made->structure_count = !bare_points && one_in(rng, 3) ? 2 + random_below(rng, MOST_STRUCTURES - 1) : 1;
    for (size_t i = 0; made->search.cells && i < made->structure_count; i++) draw_cell(rng, made, i);
    if (!bare_points && one_in(rng, 6)) {
        made->search.cutoffs = made->cutoffs;
        made->search.species_count = SPECIES_COUNT;
        for (size_t i = 0; i < SPECIES_COUNT; i++)
            for (size_t j = 0; j <= i; j++)
                made->cutoffs[i * SPECIES_COUNT + j] = made->cutoffs[j * SPECIES_COUNT + i] =
                    draw_length(rng, made->scale, 3.5);
    }
    made->set_count = one_in(rng, 3) ? 2 : 1;
    for (size_t set = 0; set < made->set_count; set++) {
        made->sets[set] = draw_set(run, made, bare_points);
        draw_starts(rng, made->structure_count, &made->sets[set]);
    }
    draw_search(rng, bare_points, made);
}

void free_sphere_case(sphere_case *made) {
    for (sphere_set *set = made->sets; set < made->sets + made->set_count; set++) {
        void *blocks[] = {set->centers,          set->radii,           set->filters, set->species,
                          set->center_rows.data, set->radius_rows.data};
        for (size_t i = 0; i < COUNT_OF(blocks); i++) free(blocks[i]);
    }
}

/* ---- The oracle ---- */

static bool repeats(const sphere_case *made, size_t structure, uint32_t k) {
    return made->search.cells && k < made->dimensions && !(made->cells[structure].open >> k & 1);
}

/* Completes a meeting that has its key, by the formula in bp/neighbors.h. */
static void measure(const sphere_case *made, size_t structure, const double apart[3], meeting *one) {
    double squares = 0;
    for (uint32_t axis = 0; axis < made->dimensions; axis++) {
        double moved = 0;
        for (uint32_t k = 0; k < 3; k++)
            if (repeats(made, structure, k)) moved += (double)one->key[2 + k] * made->cells[structure].vectors[k][axis];
        one->vector[axis] = apart[axis] + moved;
        squares += one->vector[axis] * one->vector[axis];
    }
    one->distance = sqrt(squares);
}

/* The steps along vector k that can bring two spheres within reach, generously. */
static void bound_steps(const plain_basis *basis, const double apart[3], double reach, uint32_t k, int64_t bounds[2]) {
    double cells = 0;
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        cells += apart[axis] * basis->inverse[axis][k];
        squares += basis->inverse[axis][k] * basis->inverse[axis][k];
    }
    bounds[0] = (int64_t)ceil(-cells - reach * sqrt(squares) - 0.01);
    bounds[1] = (int64_t)floor(-cells + reach * sqrt(squares) + 0.01);
}

void meet_images(const sphere_case *made, size_t structure, bp_pair pair, double reach, meeting_list *out) {
    const plain_basis *basis = &made->bases[structure];
    const size_t dimensions = made->dimensions;
    double apart[3] = {0};
    for (size_t axis = 0; axis < dimensions; axis++)
        apart[axis] = made->sets[made->set_count - 1].centers[pair.b * dimensions + axis] -
                      made->sets[0].centers[pair.a * dimensions + axis];
    int64_t bounds[3][2] = {{0}};
    for (uint32_t k = 0; k < 3; k++)
        if (repeats(made, structure, k)) bound_steps(basis, apart, reach, k, bounds[k]);
    for (int64_t x = bounds[0][0]; x <= bounds[0][1]; x++) {
        for (int64_t y = bounds[1][0]; y <= bounds[1][1]; y++) {
            for (int64_t z = bounds[2][0]; z <= bounds[2][1]; z++) {
                meeting one = {.key = {pair.a, pair.b}};
                for (int k = 0; k < 3; k++)
                    one.key[2 + k] = x * basis->shifts[0][k] + y * basis->shifts[1][k] + z * basis->shifts[2][k];
                measure(made, structure, apart, &one);
                if (one.distance <= reach && (made->set_count == 2 || pair.a != pair.b || x || y || z))
                    meetings_append(out, one);
            }
        }
    }
}

size_t first_bad_sphere(const sphere_case *made) {
    const size_t dimensions = made->dimensions;
    for (size_t structure = 0; structure < made->structure_count; structure++)
        for (const sphere_set *set = made->sets; set < made->sets + made->set_count; set++)
            for (size_t i = set->starts[structure] * dimensions; i < set->starts[structure + 1] * dimensions; i++)
                if (!(fabs(set->centers[i]) <= 1e150 && set->radii[i / dimensions] >= 0))
                    return i / dimensions + (set == made->sets ? 0 : made->sets[0].array.count);
    return SIZE_MAX;
}
