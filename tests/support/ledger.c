#include "ledger.h"

#include "require.h"

#include <stdlib.h>
#include <string.h>

/* The size is kept in front, so that a sanitizer sees the block's true end. */
enum { HEADER_BYTES = 64, JUNK = 0xA5, JUNK_LIMIT = 1 << 20 };

static void *BP_CALL allocate(void *user, size_t size, size_t alignment) {
    ledger *books = user;
    REQUIRE(size > 0 && alignment > 0 && alignment <= HEADER_BYTES && (alignment & (alignment - 1)) == 0);
    const size_t request = ++books->requests;
    if ((request >= books->refuse_first && request <= books->refuse_last) ||
        (books->byte_limit > 0 && books->bytes + size > books->byte_limit)) {
        books->refusals++;
        return NULL;
    }
    void *start = NULL;
    REQUIRE(posix_memalign(&start, HEADER_BYTES, HEADER_BYTES + size) == 0);
    memcpy(start, &size, sizeof size);
    const size_t held = atomic_fetch_add(&books->bytes, size) + size;
    for (size_t peak = books->peak_bytes; peak < held;)
        if (atomic_compare_exchange_weak(&books->peak_bytes, &peak, held)) break;
    return memset((char *)start + HEADER_BYTES, JUNK, size < JUNK_LIMIT ? size : JUNK_LIMIT);
}

static void BP_CALL release(void *user, void *block, size_t size) {
    ledger *books = user;
    REQUIRE(block != NULL);
    void *start = (char *)block - HEADER_BYTES;
    REQUIRE(same_bytes(start, &size, sizeof size));
    books->bytes -= size;
    free(start);
}

bp_allocator ledger_allocator(ledger *books) { return (bp_allocator){allocate, release, books}; }

void ledger_refuse(ledger *books, size_t k, size_t count) {
    books->refuse_first = books->requests + k;
    books->refuse_last = books->refuse_first + count - 1;
}

void ledger_refuse_all(ledger *books) { ledger_refuse(books, 1, SIZE_MAX / 2); }

void ledger_relent(ledger *books) { books->refuse_first = books->refuse_last = books->byte_limit = 0; }
