/* The C library's memory, for callers who bring no allocator. */
#if defined(__linux__) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE /* for madvise */
#endif

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

/* aligned_alloc is missing on Windows and older macOS, so align by hand and keep the real start before the block. */
static void *allocate_aligned(size_t size, size_t alignment) {
    const size_t extra = alignment + sizeof(void *);
    unsigned char *start = size <= SIZE_MAX - extra ? malloc(size + extra) : NULL;
    if (!start) return NULL;
    unsigned char *block = start + extra - (uintptr_t)(start + extra) % alignment;
    memcpy(block - sizeof start, &start, sizeof start);
    return block;
}

static void release_aligned(void *block) {
    void *start;
    memcpy(&start, (unsigned char *)block - sizeof start, sizeof start);
    free(start);
}

static void *BP_CALL allocate(void *user, size_t size, size_t alignment) {
    (void)user;
#ifdef MADV_HUGEPAGE
    /* The large arrays are read and written all over, so with small pages they would miss the TLB on most accesses. */
    const size_t huge_page = (size_t)2 << 20;
    const size_t huge_bytes = (size + huge_page / 2) / huge_page * huge_page;
    if (huge_bytes > 0) {
        void *block = allocate_aligned(size > huge_bytes ? size : huge_bytes, huge_page);
        if (block) (void)madvise(block, huge_bytes, MADV_HUGEPAGE); /* only a hint */
        return block;
    }
#endif
    return allocate_aligned(size, alignment);
}

static void BP_CALL release(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    release_aligned(block);
}

bp_allocator bp_default_allocator(void) { return (bp_allocator){allocate, release, NULL}; }
