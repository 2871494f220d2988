#include "sweep/partition.h"

enum {
    BLOCKS_AHEAD = 4,
    BLOCK_BYTES = BP_BLOCK_RECORDS * sizeof(bp_record),
    USUAL_COPIES_DIVISOR = 16 /* on top of the buffer's headroom */
};
_Static_assert(2 * BP_MAX_CELLS <= UINT16_MAX, "cells and chains are numbered in 16 bits");
_Static_assert(BP_EDGES * sizeof(int16_t) + sizeof(uint32_t) == sizeof(bp_record), "append copies codes over a record");

typedef struct filler {
    bp_partition *partition;
    bp_heap *heap;
    bp_chain *chains; /* of the side that is being filled */
    size_t block_capacity, most_blocks;
    bool out_of_memory;
} filler;

static bool reserve_blocks(filler *state, size_t blocks) {
    bp_partition *partition = state->partition;
    const size_t kept = partition->block_count;
    if (!bp_buffer_reserve(state->heap, &partition->records, blocks, BLOCK_BYTES, kept)) return false;
    const size_t capacity = partition->records.bytes / BLOCK_BYTES;
    if (!bp_buffer_reserve(state->heap, &partition->owners, capacity, sizeof(uint16_t), kept) ||
        !bp_buffer_reserve(state->heap, &partition->by_cell, capacity, sizeof(uint32_t), 0))
        return false;
    state->block_capacity = capacity;
    return true;
}

/* Without memory, the chain goes on in block 0, which nothing reads. */
static BP_NOINLINE size_t extend_chain(filler *state, bp_chain *chain) {
    bp_partition *partition = state->partition;
    if (partition->block_count == state->block_capacity &&
        (state->out_of_memory || !reserve_blocks(state, state->block_capacity + 1))) {
        state->out_of_memory = true;
        return 0;
    }
    const size_t block = partition->block_count++;
    bp_prefetch_after(partition->records.data, (block + BLOCKS_AHEAD) * BLOCK_BYTES);
    ((uint16_t *)partition->owners.data)[block] = (uint16_t)(chain - (bp_chain *)partition->chains.data);
    chain->blocks++;
    return block * BP_BLOCK_RECORDS;
}

/* `records` caches the partition's, which can move. */
BP_INLINE void append(filler *state, bp_record **records, bp_chain *chain, const int16_t *codes, uint32_t id) {
    size_t place = chain->next_record;
    if (BP_UNLIKELY(place % BP_BLOCK_RECORDS == 0)) {
        place = extend_chain(state, chain);
        *records = state->partition->records.data;
    }
    chain->next_record = place + 1;
    bp_record *record = *records + place;
    bp_prefetch_after(record, BP_CACHE_LINE);
    memcpy(record, codes, sizeof *record); /* one wide copy; the id replaces what it took from the next box */
    record->id = id;
}

/* One multiplication sums three cells into its top 16 bits, in either byte order. It reads a fourth and drops it. */
BP_INLINE size_t cell_at(const uint16_t *cells) {
    static const uint16_t summing_lanes[4] = {0, 1, 1, 1};
    uint64_t lanes;
    uint64_t multiplier;
    memcpy(&lanes, cells, sizeof lanes);
    memcpy(&multiplier, summing_lanes, sizeof multiplier);
    return (size_t)(lanes * multiplier >> 48);
}

/* A box goes into every cell from its first to its last. Three passes keep the common cases free of branches:
 *   1. every box goes into its first cell;
 *   2. a box whose last cell is another, a straddler, goes into that too;
 *   3. if those two are not neighbours, it is multi-cell, and goes into the rest.
 * Each pass lists the boxes that need the next, over the list that it is reading. */
BP_INLINE void scatter(filler *state, const bp_encoded_batch *batch, uint32_t count, const bp_grid *grid,
                       const uint32_t *ids, uint32_t first_id, bp_rows rows) {
    const size_t y_stride = grid->cells[0];
    const size_t z_stride = y_stride * grid->cells[1];
    const int16_t *codes = (const int16_t *)(const void *)batch->codes;
    const uint16_t *cells = (const uint16_t *)(const void *)batch->cells;
    bp_chain *chains = state->chains;
    bp_record *records = state->partition->records.data;

    uint16_t straddlers[BP_BATCH];
    size_t straddler_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!ids) bp_prefetch_after(rows.data, (BP_BATCH + i) * rows.stride); /* the next batch, while memory is idle */
        const size_t first = cell_at(cells + i * BP_EDGES);
        straddlers[straddler_count] = (uint16_t)i;
        straddler_count += first != cell_at(cells + i * BP_EDGES + BP_AXES);
        append(state, &records, &chains[first], codes + i * BP_EDGES, ids ? ids[i] : first_id + (uint32_t)i);
    }
    size_t multi_cell_count = 0;
    for (size_t k = 0; k < straddler_count; k++) {
        const size_t i = straddlers[k];
        const size_t last = cell_at(cells + i * BP_EDGES + BP_AXES);
        const size_t step = last - cell_at(cells + i * BP_EDGES);
        straddlers[multi_cell_count] = (uint16_t)i;
        multi_cell_count += (step != 1) & (step != y_stride) & (step != z_stride);
        append(state, &records, &chains[last], codes + i * BP_EDGES, ids ? ids[i] : first_id + (uint32_t)i);
    }
    for (size_t k = 0; k < multi_cell_count; k++) {
        const size_t i = straddlers[k];
        const uint16_t *first = cells + i * BP_EDGES;
        const uint16_t *last = first + BP_AXES;
        const size_t last_cell = cell_at(last);
        for (size_t x = first[0], y = first[1], z = first[2];;) {
            const bool next_y = x == last[0];
            const bool next_z = next_y & (y == last[1]);
            x = next_y ? first[0] : x + 1;
            y = next_z ? first[1] : y + next_y * y_stride;
            z += next_z * z_stride;
            if (x + y + z == last_cell) break;
            append(state, &records, &chains[x + y + z], codes + i * BP_EDGES, ids ? ids[i] : first_id + (uint32_t)i);
        }
    }
}

static void set_encoding(bp_encoding *encoding, const bp_source *source, const bp_grid *grid) {
    const uint32_t strides[BP_AXES] = {1, grid->cells[0], grid->cells[0] * grid->cells[1]};
    const bp_ramp ramps[BP_AXES] = {bp_grid_ramp(grid, 0), bp_grid_ramp(grid, 1), bp_grid_ramp(grid, 2)};
    for (size_t edge = 0; edge < BP_EDGES; edge++) {
        const size_t axis = edge % BP_AXES;
        const float outward = edge < BP_AXES ? -1.0F : 1.0F;
        const float margin = outward * (source->axes >> axis & 1 ? source->margin : INFINITY);
        for (size_t lane = edge; lane < sizeof encoding->scale / sizeof(float); lane += BP_EDGES) {
            encoding->margin[lane] = margin;
            encoding->origin[lane] = grid->origin[axis];
            encoding->scale[lane] = -outward * grid->scale[axis];
        }
        const bp_ramp to_cells = ramps[axis];
        for (size_t lane = edge; lane < sizeof encoding->stride / sizeof(uint16_t); lane += BP_EDGES) {
            encoding->negated[lane] = edge < BP_AXES ? 0 : UINT16_MAX;
            encoding->cell_base[lane] = to_cells.base;
            encoding->cell_range[lane] = to_cells.range;
            encoding->cell_scale[lane] = to_cells.scale;
            encoding->stride[lane] = (uint16_t)strides[axis];
        }
    }
}

static void mark_earlier_edges(bp_encoded_batch *batch, const uint8_t *began_earlier, uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < BP_AXES; axis++) {
            const bool earlier = began_earlier[i] >> axis & 1;
            batch->codes[i][axis] = earlier ? BP_CODE_EARLIER : batch->codes[i][axis];
            batch->cells[i][axis] = earlier ? 0 : batch->cells[i][axis];
        }
    }
}

static void assign_spaces(bp_encoded_batch *batch, const bp_source *source, bp_members members, size_t first,
                          uint32_t count, uint32_t cells) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t space = bp_source_filter(source, bp_member(members, first + i))->space;
        batch->cells[i][0] = (uint16_t)(space % cells);
        batch->cells[i][BP_AXES] = (uint16_t)(space ? space % cells : cells - 1);
    }
}

static void order_blocks_by_cell(const bp_partition *partition, uint32_t chain_count) {
    bp_chain *chains = partition->chains.data;
    const uint16_t *owners = partition->owners.data;
    uint32_t *by_cell = partition->by_cell.data;
    for (uint32_t i = 0, sum = 0; i < chain_count; i++) chains[i].first = sum += chains[i].blocks;
    for (size_t block = partition->block_count; block-- > 1;) by_cell[--chains[owners[block]].first] = (uint32_t)block;
}

static bool fill_side(filler *state, bp_job *job, const bp_region_side *side, bp_range range, const bp_grid *grid,
                      bp_partition_scratch *scratch) {
    const bp_members members = side->members;
    bp_encoded_batch *batch = &scratch->batch;
    for (size_t first = range.begin; first < range.end; first += BP_BATCH) {
        const uint32_t count = (uint32_t)bp_min_size(BP_BATCH, range.end - first);
        const bp_aabb *boxes = bp_input_batch(job->source, &grid->frame, members, first, count, scratch->gathered);
        if (!job->kernel->encode(&scratch->encoding, boxes, count, batch)) return bp_job_end(job, BP_BAD_INPUT);
        if (side->began_earlier) mark_earlier_edges(batch, side->began_earlier + first, count);
        if (grid->by_space) assign_spaces(batch, job->source, members, first, count, bp_grid_size(grid));
        if (members.ids)
            scatter(state, batch, count, grid, members.ids + first, 0, (bp_rows){0});
        else
            scatter(state, batch, count, grid, NULL, (uint32_t)first, bp_input_rows_from(job->source, (uint32_t)first));
        if (state->out_of_memory) return bp_job_end(job, BP_OUT_OF_MEMORY);
        if (state->partition->block_count > state->most_blocks) return false;
    }
    return true;
}

bool bp_partition_fill(bp_partition *partition, bp_job *job, const bp_share *share, bp_partition_scratch *scratch) {
    const bp_region *region = share->region;
    const uint32_t cells = bp_grid_size(share->grid);
    const uint32_t chain_count = cells * region->side_count;
    const size_t box_count = bp_share_count(share);
    BP_ASSERT(cells <= BP_MAX_CELLS);
    filler state = {.partition = partition,
                    .heap = &job->context->heap,
                    .most_blocks = share->most_records / BP_BLOCK_RECORDS + chain_count + 1};
    partition->block_count = 0;
    if (!bp_buffer_reserve(state.heap, &partition->chains, BP_MAX_CELLS * region->side_count, sizeof(bp_chain), 0) ||
        !reserve_blocks(&state, (box_count + box_count / USUAL_COPIES_DIVISOR) / BP_BLOCK_RECORDS + chain_count + 2))
        return bp_job_end(job, BP_OUT_OF_MEMORY);
    memset(partition->chains.data, 0, chain_count * sizeof(bp_chain));
    partition->block_count = 1;
    set_encoding(&scratch->encoding, job->source, share->grid);

    for (uint32_t side = 0; side < region->side_count; side++) {
        state.chains = (bp_chain *)partition->chains.data + side * cells;
        if (!fill_side(&state, job, &region->sides[side], share->ranges[side], share->grid, scratch)) return false;
    }
    order_blocks_by_cell(partition, chain_count);
    return true;
}

void bp_partition_free(bp_partition *partition, bp_heap *heap) {
    bp_buffer_free(heap, &partition->records);
    bp_buffer_free(heap, &partition->owners);
    bp_buffer_free(heap, &partition->by_cell);
    bp_buffer_free(heap, &partition->chains);
}

void bp_partition_list_blocks(const bp_partition *partition, uint32_t number, bp_block *blocks) {
    const bp_chain *chain = bp_partition_chain(partition, number);
    const bp_record *records = partition->records.data;
    const uint32_t *numbers = (const uint32_t *)partition->by_cell.data + chain->first;
    for (size_t i = 0; i < chain->blocks; i++)
        blocks[i] = (bp_block){records + (size_t)numbers[i] * BP_BLOCK_RECORDS, BP_BLOCK_RECORDS};
    if (chain->blocks > 0) blocks[chain->blocks - 1].count = (chain->next_record - 1) % BP_BLOCK_RECORDS + 1;
}

void bp_cell_start(const bp_grid *grid, uint32_t cell, uint16_t start[BP_AXES]) {
    const uint32_t least_code = BP_CODE_BIAS - BP_CODE_MAX;
    for (uint32_t axis = 0; axis < BP_AXES; axis++) {
        const uint32_t step = grid->by_space ? 0 : cell % grid->cells[axis];
        cell /= grid->cells[axis];
        start[axis] = (uint16_t)least_code;
        if (step == 0) continue;
        const bp_ramp ramp = bp_grid_ramp(grid, axis);
        start[axis] = (uint16_t)(ramp.base + ((step << 16) + ramp.scale - 1) / ramp.scale);
    }
}
