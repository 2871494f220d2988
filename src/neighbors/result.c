#include "neighbors/result.h"

/* ---- Tables ---- */

static bool reserve_column(bp_neighbor_table *table, bp_buffer *column, size_t size, size_t kept, size_t extra) {
    /* A batch appends many times, so the room then doubles. */
    return kept + extra <= column->bytes / size ||
           bp_buffer_grow(table->pairs.heap, column, kept + bp_max_size(extra, kept / 2), size, kept);
}

bool bp_neighbor_table_reserve(bp_neighbor_table *table, size_t kept, size_t extra) {
    const uint32_t flags = table->flags;
    const size_t dimensions = table->dimensions;
    return reserve_column(table, &table->pairs.buffer, sizeof(bp_pair), kept, extra) &&
           (!(flags & BP_WITH_SHIFTS) ||
            reserve_column(table, &table->shifts, dimensions * sizeof(int32_t), kept, extra)) &&
           (!(flags & BP_WITH_DISTANCES) || reserve_column(table, &table->distances, sizeof(double), kept, extra)) &&
           (!(flags & BP_WITH_VECTORS) ||
            reserve_column(table, &table->vectors, dimensions * sizeof(double), kept, extra));
}

void bp_neighbor_table_free(bp_neighbor_table *table) {
    bp_buffer_free(table->pairs.heap, &table->shifts);
    bp_buffer_free(table->pairs.heap, &table->distances);
    bp_buffer_free(table->pairs.heap, &table->vectors);
    bp_pair_list_free(&table->pairs);
}

bp_neighbor_arrays bp_neighbor_table_arrays(const bp_neighbor_table *table, size_t first) {
    const bp_neighbor_arrays all = {table->pairs.buffer.data, table->flags & BP_WITH_SHIFTS ? table->shifts.data : NULL,
                                    table->flags & BP_WITH_DISTANCES ? table->distances.data : NULL,
                                    table->flags & BP_WITH_VECTORS ? table->vectors.data : NULL};
    return bp_neighbor_arrays_from(all, first, table->dimensions);
}

static const void *column_span(const bp_neighbor_table *table, uint32_t flag, const bp_buffer *column) {
    return table->flags & flag ? bp_span_data(column->data) : NULL;
}

bp_neighbor_span bp_neighbor_table_span(const bp_neighbor_table *table) {
    return (bp_neighbor_span){bp_pair_list_span(&table->pairs).data, column_span(table, BP_WITH_SHIFTS, &table->shifts),
                              column_span(table, BP_WITH_DISTANCES, &table->distances), table->pairs.count};
}

/* ---- The object ---- */

/* Before the first search. */
static const bp_neighbor_table no_results = {.flags = BP_WITH_DISTANCES};

bp_status BP_CALL bp_neighbors_create(const bp_config *config, bp_neighbors **out) {
    if (!out) return BP_ERR_ARGUMENT;
    bp_status status;
    bp_neighbors *neighbors = *out = bp_object_create(config, sizeof *neighbors, &status);
    if (!neighbors) return status;
    neighbors->found = no_results;
    neighbors->found.pairs.heap = &neighbors->context.heap;
    for (size_t side = 0; side < 2; side++) neighbors->lists[side].entries.pairs.heap = &neighbors->context.heap;
    return BP_OK;
}

void bp_neighbors_clear(bp_neighbors *neighbors) {
    for (size_t side = 0; side < 2; side++) {
        neighbors->counts[side] = 0;
        neighbors->lists[side].current = false;
    }
    neighbors->found.pairs.count = 0;
}

bp_status BP_CALL bp_neighbors_trim(bp_neighbors *neighbors) {
    if (!neighbors) return BP_ERR_ARGUMENT;
    bp_neighbors_clear(neighbors);
    for (size_t side = 0; side < 2; side++) {
        bp_neighbor_table_free(&neighbors->lists[side].entries);
        bp_buffer_free(&neighbors->context.heap, &neighbors->lists[side].starts);
    }
    bp_neighbor_table_free(&neighbors->found);
    return BP_OK;
}

void BP_CALL bp_neighbors_destroy(bp_neighbors *neighbors) {
    if (bp_neighbors_trim(neighbors) == BP_OK) bp_object_destroy(&neighbors->context, sizeof *neighbors);
}

bp_neighbor_span BP_CALL bp_neighbors_span(const bp_neighbors *neighbors) {
    return bp_neighbor_table_span(neighbors ? &neighbors->found : &no_results);
}

const double *BP_CALL bp_neighbors_vectors(const bp_neighbors *neighbors) {
    return neighbors ? column_span(&neighbors->found, BP_WITH_VECTORS, &neighbors->found.vectors) : NULL;
}

bp_error BP_CALL bp_neighbors_error(const bp_neighbors *neighbors) {
    return bp_context_error(neighbors ? &neighbors->context : NULL);
}
