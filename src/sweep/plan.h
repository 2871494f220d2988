/* Chooses, from a sample, how to cut boxes into cells and how to sweep a cell. Plans change speed, never pairs. */
#ifndef BP_SWEEP_PLAN_H
#define BP_SWEEP_PLAN_H

#include "sweep/job.h"

enum { BP_MAX_CELLS = 1024, BP_SAMPLE_MAX = 256 };

typedef struct bp_sample {
    float lows[BP_AXES][BP_SAMPLE_MAX], highs[BP_AXES][BP_SAMPLE_MAX];
    uint32_t count;
} bp_sample;

/* How many of `count` boxes are worth sampling. */
uint32_t bp_sample_size(size_t count);

/* One hashed index from each of `samples` equal strata: a fixed stride would alias with tiled input. */
static inline uint32_t bp_sample_index(uint32_t stratum, uint32_t samples, uint32_t count) {
    const uint64_t fraction = bp_mix((uint64_t)count << 32 | stratum) >> 48;
    return (uint32_t)((((uint64_t)stratum << 16 | fraction) * count) >> (15 + bp_bit_length(samples)));
}

typedef struct bp_grid {
    uint32_t cells[BP_AXES];
    bool by_space; /* cells[0] then divides the filters' spaces, and nothing divides the coordinates */
    bp_frame frame;
    float origin[BP_AXES], scale[BP_AXES]; /* from coordinates in the frame to codes */
} bp_grid;

static inline uint32_t bp_grid_size(const bp_grid *grid) { return grid->cells[0] * grid->cells[1] * grid->cells[2]; }

/* From unsigned codes to the cells of one axis. */
bp_ramp bp_grid_ramp(const bp_grid *grid, uint32_t axis);

/* `sample` is scratch. */
bp_grid bp_plan_grid(const bp_job *job, bp_members members, uint32_t depth, bp_sample *sample);

/* Sets the axis and ramps of a cell whose count is set, and is too small to be worth a sample. */
void bp_plan_tiny_cell(const bp_job *job, bp_cell *cell);

/* From a sample of a cell's unsigned codes, sets its axis and ramps; its count must be set. Returns true if the
 * cell would be quicker to partition again than to sweep. */
bool bp_plan_cell(const bp_job *job, const bp_sample *sample, bp_cell *cell);

#endif
