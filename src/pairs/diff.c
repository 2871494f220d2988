/* The difference of two sets. Both outputs are counted and given room before either is touched. */
#include "pairs/set.h"

/* One input, and the output that takes the pairs which only it has. */
typedef struct diff_side {
    bp_pairs *input;
    bp_pairs *output; /* may be NULL */
    bp_pair_span sorted;
    size_t only_here;
    bp_buffer new_pairs, new_values; /* replacements for the output's buffers, if those are too small */
} diff_side;

static size_t count_common(bp_pair_span first, bp_pair_span second) {
    size_t common = 0;
    for (size_t i = 0, j = 0; i < first.count && j < second.count;) {
        const uint64_t first_key = bp_pair_key(first.data[i]);
        const uint64_t second_key = bp_pair_key(second.data[j]);
        common += first_key == second_key;
        i += first_key <= second_key;
        j += second_key <= first_key;
    }
    return common;
}

static bool exceeds_limit(const diff_side *side) {
    return side->output && side->only_here > bp_pairs_limit(side->output);
}

static bool stage(bp_heap *heap, const bp_buffer *present, bp_buffer *replacement, size_t count, size_t element_size) {
    return count <= present->bytes / element_size || bp_buffer_grow(heap, replacement, count, element_size, 0);
}

static bool stage_room(diff_side *side) {
    bp_pairs *output = side->output;
    if (!output) return true;
    bp_heap *heap = &output->context.heap;
    const size_t value_count = side->input->has_values ? side->only_here : 0;
    return stage(heap, &output->list.buffer, &side->new_pairs, side->only_here, sizeof(bp_pair)) &&
           stage(heap, &output->values, &side->new_values, value_count, sizeof(uint64_t));
}

static void fill_output(diff_side *side, bp_pair_span other) {
    bp_pairs *output = side->output;
    if (!output) return;
    bp_pair_list *list = bp_pairs_refill(output, side->input->kind);
    if (side->new_pairs.data) bp_buffer_swap(&list->buffer, &side->new_pairs);
    if (side->new_values.data) bp_buffer_swap(&output->values, &side->new_values);
    output->has_values = side->input->has_values;

    for (size_t i = 0, j = 0; list->count < side->only_here; i++) {
        BP_ASSERT(i < side->sorted.count);
        const uint64_t key = bp_pair_key(side->sorted.data[i]);
        while (j < other.count && bp_pair_key(other.data[j]) < key) j++;
        if (j < other.count && bp_pair_key(other.data[j]) == key) continue;
        if (output->has_values)
            bp_pairs_values(output)[list->count] = bp_pairs_view_value(side->input, side->sorted, i);
        bp_pair_list_data(list)[list->count++] = side->sorted.data[i];
    }
    output->known_sorted = list->count;
}

static void free_leftovers(diff_side *side) {
    if (!side->output) return;
    bp_buffer_free(&side->output->context.heap, &side->new_pairs);
    bp_buffer_free(&side->output->context.heap, &side->new_values);
}

static bp_status compare_sets(bp_pairs *previous, bp_pairs *current, bp_pairs *begun, bp_pairs *ended) {
    bp_context *context = &current->context;
    diff_side before = {.input = previous, .output = ended};
    diff_side after = {.input = current, .output = begun};
    if (!bp_pairs_sorted_view(previous, &before.sorted) || !bp_pairs_sorted_view(current, &after.sorted))
        return bp_fail_memory(context);
    const size_t common = count_common(before.sorted, after.sorted);
    before.only_here = before.sorted.count - common;
    after.only_here = after.sorted.count - common;
    if (exceeds_limit(&before) || exceeds_limit(&after)) return bp_fail_pair_limit(context);

    const bool has_room = stage_room(&before) && stage_room(&after);
    if (has_room) {
        fill_output(&before, after.sorted);
        fill_output(&after, before.sorted);
    }
    free_leftovers(&before);
    free_leftovers(&after);
    return has_room ? BP_OK : bp_fail_memory(context);
}

bp_status BP_CALL bp_pairs_diff(bp_pairs *previous, bp_pairs *current, bp_pairs *begun, bp_pairs *ended) {
    if (!current) return BP_ERR_ARGUMENT;
    bp_context *context = &current->context;
    if (!previous) return bp_fail(context, BP_ERR_ARGUMENT, "the previous set is NULL");
    if (previous->kind != current->kind) return bp_fail(context, BP_ERR_ARGUMENT, "the two sets differ in kind");
    if (begun == previous || begun == current || ended == previous || ended == current || (begun && begun == ended))
        return bp_fail(context, BP_ERR_ARGUMENT, "an output set is also another argument");

    const bp_status status = compare_sets(previous, current, begun, ended);
    if (status != BP_OK) {
        bp_pairs_free_scratch(previous);
        bp_pairs_free_scratch(current);
    }
    return status;
}
