/* Seeded inputs for the searches of spheres and of the nearest points, and their pairs by brute force. */
#ifndef SUPPORT_SPHERE_CASES_H
#define SUPPORT_SPHERE_CASES_H

#include "meetings.h"
#include "trials.h"

enum { MOST_STRUCTURES = 6, SPECIES_COUNT = 3 };

typedef struct sphere_set {
    bp_sphere_array array;
    double *centers, *radii;
    bp_filter *filters;
    uint32_t *species;
    size_t starts[MOST_STRUCTURES + 1];
    packed_rows center_rows, radius_rows;
} sphere_set;

/* The oracle's view of a cell: a plain basis, of which the caller is given a sheared one. */
typedef struct plain_basis {
    double inverse[3][3]; /* with every vector filled in; column k gives the steps along vector k */
    int64_t shifts[3][3]; /* of a step along each */
} plain_basis;

/* It points into itself, so it stays where it was drawn. */
typedef struct sphere_case {
    trial_scale scale;
    uint32_t dimensions;
    double side; /* in units */
    double margin;
    bp_periodic_cell cells[MOST_STRUCTURES];
    plain_basis bases[MOST_STRUCTURES];
    double cutoffs[SPECIES_COUNT * SPECIES_COUNT];
    sphere_set sets[2];
    size_t set_count, structure_count;
    bp_neighbor_search search;
} sphere_case;

/* Bare points are one structure, and have no radii, species, filters or margin. */
void draw_sphere_case(trial_run *run, bool bare_points, sphere_case *made);
void free_sphere_case(sphere_case *made);

/* As an error would give it, or SIZE_MAX. */
size_t first_bad_sphere(const sphere_case *made);

/* Appends every image of b within reach of a, but for a itself. */
void meet_images(const sphere_case *made, size_t structure, bp_pair pair, double reach, meeting_list *out);

#endif
