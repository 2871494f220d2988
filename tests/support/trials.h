/* Seeded searches of arrays, spheres, points and meshes. Each draws an input and settings, and is checked by brute
 * force. */
#ifndef SUPPORT_TRIALS_H
#define SUPPORT_TRIALS_H

#include "searches.h"

typedef struct trial_run {
    bp_sap *sap;
    bp_pairs *pairs;
    bp_neighbors *neighbors;
    generator rng;
    size_t most; /* objects in a set */

    /* Both optional. The first may overwrite coordinates, even with bad ones. The second makes memory available. */
    void (*tamper)(void *user, double *numbers, size_t count);
    void (*relent)(void *user);
    void *user;
} trial_run;

/* Each returns how many pairs there were. */
typedef size_t input_trial(trial_run *run);
input_trial try_boxes, try_spheres, try_nearest, try_mesh;

/* ---- What they share ---- */

/* Where the numbers of a trial lie: offset + unit * something small. */
typedef struct trial_scale {
    double offset, unit;
    bool on_lattice; /* so that there are ties */
} trial_scale;

trial_scale draw_scale(generator *rng);
double draw_length(generator *rng, trial_scale scale, double most_units);
size_t draw_count(trial_run *run);

/* NULL, or one for each. */
bp_filter *draw_filters(generator *rng, size_t count);
bool may_pair_at(const bp_filter *first, size_t a, const bp_filter *second, size_t b);

/* Sets the kernel, axis, flags and margin. */
delivery draw_settings(trial_run *run, double margin);

/* Rows as a caller holds them, in a block that ends with the last number. */
typedef struct packed_rows {
    void *data;
    size_t stride;
} packed_rows;

/* Lets the run tamper with the numbers, rounds them to the type in place, and packs them with or without gaps. */
packed_rows pack_rows(trial_run *run, double *numbers, size_t count, size_t columns, uint32_t type, bool with_gaps);

/* Whether a call ran out of memory, which the run then makes available. */
bool must_retry(trial_run *run, bp_status status);

/* The rule for two boxes, whose numbers are minima and then maxima. */
bool rows_overlap(const double *a, const double *b, size_t dimensions, double margin, bool in_float);

/* Compares what was stored or streamed, and frees both lists. Returns how many pairs there are. */
size_t check_delivery(trial_run *run, delivery way, pair_list *streamed, pair_list *expected);

#endif
