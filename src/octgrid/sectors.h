/* Which boxes are in which sectors. */
#ifndef BP_OCTGRID_SECTORS_H
#define BP_OCTGRID_SECTORS_H

#include "octgrid/camera.h"
#include "sweep/input.h"

#include <bp/pairs.h>

/* All zeros is empty. */
typedef struct bp_sectors {
    bp_buffer masks;   /* uint8_t for each box: a bit for each of its sectors */
    bp_buffer members; /* uint32_t: each sector's boxes, ascending, one sector after another */
    size_t box_count;
    size_t starts[BP_SECTORS + 1]; /* in members */
} bp_sectors;

/* Checks the boxes and sorts them into the sectors. A failure is recorded in the context. */
bp_status bp_sectors_fill(bp_sectors *sectors, bp_context *context, const bp_camera *camera,
                          const bp_placement *placement);

/* Swaps the two, and leaves `found` as much room as it had, so that they can take turns without allocating again.
 * Returns false for lack of memory, and changes nothing. */
bool bp_sectors_show(bp_sectors *shown, bp_sectors *found, bp_heap *heap);

void bp_sectors_empty(bp_sectors *sectors);

/* Keeps the content. Returns false for lack of memory to move it to. */
bool bp_sectors_trim(bp_sectors *sectors, bp_heap *heap);
void bp_sectors_free(bp_sectors *sectors, bp_heap *heap);

static inline const uint8_t *bp_sectors_masks(const bp_sectors *sectors) { return sectors->masks.data; }

static inline bp_id_span bp_sectors_members(const bp_sectors *sectors, uint32_t sector) {
    const size_t count = sectors->starts[sector + 1] - sectors->starts[sector];
    return (bp_id_span){
        (const uint32_t *)bp_span_data(sectors->members.data) + (count > 0 ? sectors->starts[sector] : 0), count};
}

#endif
