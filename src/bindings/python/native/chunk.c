/* Turns the batches of a streamed search into chunks of the length that the caller asked for. */
#include "native.h"

#include <string.h>

static void append(bpy_chunk *chunk, const bp_neighbor_span *batch, size_t first, size_t count) {
    const size_t dimensions = chunk->dimensions, end = chunk->count;
    bpy_widen_pairs(batch->pairs + first, count, chunk->pairs + 2 * end);
    if (batch->shifts) {
        memcpy(chunk->shifts + dimensions * end, batch->shifts + dimensions * first,
               count * dimensions * sizeof *chunk->shifts);
    }
    if (batch->distances) memcpy(chunk->distances + end, batch->distances + first, count * sizeof *chunk->distances);
    chunk->count += count;
}

int BP_CALL bpy_chunk_neighbors(void *user, const bp_neighbor_span *batch) {
    bpy_chunk *chunk = user;
    for (size_t done = 0; done < batch->count;) {
        const size_t room = chunk->capacity - chunk->count, left = batch->count - done;
        const size_t count = left < room ? left : room;
        append(chunk, batch, done, count);
        done += count;
        if (chunk->count == chunk->capacity && !chunk->hand_over()) return 0;
    }
    return 1;
}

int BP_CALL bpy_chunk_pairs(void *user, const bp_pair *pairs, size_t count) {
    return bpy_chunk_neighbors(user, &(bp_neighbor_span){.pairs = pairs, .count = count});
}
