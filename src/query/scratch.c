#include "query/scratch.h"

bool bp_scratch_grow(bp_query_scratch *scratch, size_t count, size_t element_size, size_t kept) {
    const bool leaves_stack = !scratch->block;
    bp_spare_block *block =
        bp_view_borrow(scratch->world, scratch->block, count, element_size, leaves_stack ? 0 : kept);
    if (block && leaves_stack && kept > 0) memcpy(block->buffer.data, scratch->data, kept * element_size);
    scratch->block = block;
    scratch->data = block ? block->buffer.data : NULL;
    scratch->bytes = block ? block->buffer.bytes : 0;
    return block != NULL;
}
