/* What the kernels of the search for neighbours read and write. tiles.h explains the tiles. */
#ifndef BP_NEIGHBORS_NEIGHBOR_DATA_H
#define BP_NEIGHBORS_NEIGHBOR_DATA_H

#include "neighbors/point_tree.h"
#include "neighbors/scene.h"

enum {
    BP_TILE_BITS = 14,                       /* a tile's homes span so many bits of a code */
    BP_TILE_REACH = 1 << (BP_TILE_BITS - 1), /* sites that meet are less than this apart */
    BP_TILE_PADDING = 128                    /* elements that a kernel may read or write beyond any array here */
};

#define BP_GUEST 0x80000000U /* in a record's id: it never asks */

/* The sites of one sphere fill a block of cells. These are steps, and the fourth of each is not used. */
typedef struct bp_site_block {
    int32_t home[4], before[4], after[4];
} bp_site_block;

/* A site in fixed point, modulo 2^32. */
typedef struct bp_tile_record {
    uint32_t codes[BP_AXES], id;
} bp_tile_record;

/* code = (position - origin) * scale + BP_TILE_REACH, to the nearest integer. The fourth number is not used. */
typedef struct bp_tile_frame {
    double origin[4], scale;
} bp_tile_frame;

typedef struct bp_tile {
    const bp_tile_record *records;
    uint32_t count;
    /* A record is at home here if (code + home_offset) & home_mask is 0 on each axis. */
    uint32_t home_offsets[BP_AXES], home_masks[BP_AXES];

    /* The records in columns. A code's low 16 bits wrap every 8 reaches, and a tile is 4 wide. */
    uint16_t *codes[BP_AXES];
    uint32_t *ids;
    uint32_t *askers;      /* the places of those that ask here */
    uint64_t *marks;       /* room for a bit for each asker of a scan and each record, in whole words */
    uint32_t first_target; /* between two sets, where the second's records begin */
} bp_tile;

/* An asker's candidates, which lie in the list of one task. */
typedef struct bp_candidate_row {
    uint32_t first, count, task;
} bp_candidate_row;

typedef struct bp_candidate_list {
    uint32_t *sites;
    uint32_t count, task;
    bp_candidate_row *rows; /* by the asker's site */
} bp_candidate_list;

typedef struct bp_neighbor_kernel {
    /* Finds the cells in which each ball has a site: those within its radius and `further` of the period's own cell, or
     * only that if `further` is negative. */
    void (*find_blocks)(const bp_period *period, const bp_ball *balls, size_t count, double further,
                        bp_site_block *blocks);

    /* Writes the records of a side's sites from `begin` up to `end`, with `flags` in their ids. */
    void (*make_records)(const bp_site_scene *scene, const bp_scene_side *side, const bp_tile_frame *frame,
                         uint32_t begin, uint32_t end, uint32_t flags, bp_tile_record *records);

    /* Fills in a tile's columns, and returns how many ask. */
    uint32_t (*open_tile)(bp_tile *tile);

    /* Appends the rows of some askers. The list needs room for each to find the whole tile. */
    void (*scan_tile)(const bp_tile *tile, bp_pairing pairing, const uint32_t *askers, uint32_t count,
                      bp_candidate_list *list);

    /* Writes the rows of the spheres from *next on as pairs of sites, until it has `enough` or comes to `end`. `lists`
     * are those of the tasks. Returns the number of pairs. */
    size_t (*spell_rows)(const bp_site_scene *scene, const bp_candidate_row *rows, const uint32_t *const *lists,
                         uint32_t *next, uint32_t end, size_t enough, bp_pair *pairs);

    /* Writes the results for those pairs of sites that meet, and nothing beyond them, and returns their number.
     * out.pairs may be `pairs`. */
    size_t (*describe)(const bp_site_scene *scene, const bp_pair *pairs, size_t count, const bp_neighbor_arrays *out);

    /* Finds the hits of as many askers as it has lanes, and lowers packet->count to that. Returns false if too many
     * targets tie for that. */
    bool (*seek_packet)(bp_point_packet *packet);
} bp_neighbor_kernel;

#endif
