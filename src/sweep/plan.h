/* Chooses, from a sample, how to cut boxes into cells and how to sweep a cell. Plans change speed, never pairs. */
#ifndef BP_SWEEP_PLAN_H
#define BP_SWEEP_PLAN_H

#include "sweep/divide.h"

enum { BP_MAX_CELLS = 1024 };

typedef struct bp_grid {
    uint32_t cells[BP_AXES];
    bool by_space;          /* cells[0] then divides the filters' spaces, and nothing divides the coordinates */
    bool is_small;          /* one cell, which needs no plan of its own */
    bool parts_settlements; /* so every cell is refined */
    uint32_t sweep_axis;
    bp_frame frame;
    float origin[BP_AXES], scale[BP_AXES]; /* from coordinates in the frame to codes */
    bool has_near_misses;                  /* so many that the grid is only the second choice */
} bp_grid;

static inline uint32_t bp_grid_size(const bp_grid *grid) { return grid->cells[0] * grid->cells[1] * grid->cells[2]; }

/* From unsigned codes to the cells of one axis. */
bp_ramp bp_grid_ramp(const bp_grid *grid, uint32_t axis);

/* Returns true if the region is to be divided into classes; of the grid, only the frame counts then. `sample` is
 * scratch. */
bool bp_plan_region(const bp_job *job, const bp_region *region, bp_sample *sample, bp_grid *grid,
                    bp_division *division);

/* Sets the axis and ramps of a cell whose counts are set, and is too small to be worth a sample of its own. */
void bp_plan_small_cell(const bp_grid *grid, bp_cell *cell);

/* From a sample of a cell's unsigned codes, sets its axis and ramps; its counts must be set. Returns true if the cell
 * would be quicker to search as a region of its own than to sweep. */
bool bp_plan_cell(const bp_job *job, const bp_region *region, const bp_sample *sample, bp_cell *cell);

#endif
