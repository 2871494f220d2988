/* memcpy, memmove and memset. Engines leave the module for memory.copy and memory.fill, which costs more than copying a
 * struct does, so only this file has those instructions, for long blocks. */
#include <stddef.h>
#include <stdint.h>

enum { CHUNK = 16, MOST_BY_CHUNKS = 256 };

typedef uint8_t chunk __attribute__((vector_size(CHUNK), aligned(1), may_alias));
typedef uint64_t half_chunk __attribute__((aligned(1), may_alias));
typedef uint32_t word __attribute__((aligned(1), may_alias));

/* Of a block that is one to two values long: its first and its last, which may overlap. */
#define MOVE_ENDS(type, to, from, size)                                                                                \
    do {                                                                                                               \
        const type first = *(const type *)(from);                                                                      \
        const type last = *(const type *)((from) + (size) - sizeof(type));                                             \
        *(type *)(to) = first;                                                                                         \
        *(type *)((to) + (size) - sizeof(type)) = last;                                                                \
    } while (0)

void *memmove(void *target, const void *source, size_t size) {
    uint8_t *to = target;
    const uint8_t *from = source;
    if (size >= CHUNK && size <= MOST_BY_CHUNKS && (uintptr_t)to - (uintptr_t)from >= size) {
        const chunk last = *(const chunk *)(from + size - CHUNK);
        for (size_t i = 0; i < size - CHUNK; i += CHUNK) *(chunk *)(to + i) = *(const chunk *)(from + i);
        *(chunk *)(to + size - CHUNK) = last;
    } else if (size >= sizeof(half_chunk) && size < CHUNK) {
        MOVE_ENDS(half_chunk, to, from, size);
    } else if (size >= sizeof(word) && size < CHUNK) {
        MOVE_ENDS(word, to, from, size);
    } else if (size > 0) {
        __builtin_memmove(to, from, size);
    }
    return target;
}

void *memcpy(void *target, const void *source, size_t size) __attribute__((alias("memmove")));

void *memset(void *target, int value, size_t size) {
    uint8_t *to = target;
    if (size < CHUNK || size > MOST_BY_CHUNKS) return __builtin_memset(target, value, size);
    const chunk filled = (chunk){0} + (uint8_t)value;
    for (size_t i = 0; i < size - CHUNK; i += CHUNK) *(chunk *)(to + i) = filled;
    *(chunk *)(to + size - CHUNK) = filled;
    return target;
}
