#include "base/heap_trial.h"

#include "base/check.h"

static void *BP_CALL allocate(void *user, size_t size, size_t alignment) {
    bp_heap_trial *trial = user;
    BP_ASSERT(trial->taken_count < BP_MOST_TRIAL_BLOCKS);
    void *block = trial->before.allocator.allocate(trial->before.allocator.user, size, alignment);
    if (block) trial->taken[trial->taken_count++] = (bp_buffer){block, size};
    return block;
}

static void BP_CALL put_off_release(void *user, void *block, size_t size) {
    bp_heap_trial *trial = user;
    BP_ASSERT(trial->released_count < BP_MOST_TRIAL_BLOCKS);
    trial->released[trial->released_count++] = (bp_buffer){block, size};
}

void bp_heap_trial_begin(bp_heap_trial *trial, bp_heap *heap) {
    trial->heap = heap;
    trial->before = *heap;
    trial->taken_count = trial->released_count = 0;
    heap->allocator = (bp_allocator){allocate, put_off_release, trial};
}

void bp_heap_trial_end(bp_heap_trial *trial, bool succeeded) {
    if (succeeded)
        trial->heap->allocator = trial->before.allocator;
    else
        *trial->heap = trial->before;
    /* Through the copy, since the heap's own count is right already. */
    bp_buffer *blocks = succeeded ? trial->released : trial->taken;
    for (uint32_t i = succeeded ? trial->released_count : trial->taken_count; i-- > 0;)
        bp_buffer_free(&trial->before, &blocks[i]);
}
