/* What C11 cannot say portably: inlining, prefetching, bit scans, atomics and a constant NaN. */
#ifndef BP_BASE_COMPILER_H
#define BP_BASE_COMPILER_H

#include "base/strict_float.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BP_CACHE_LINE 64

/* A counter or flag that threads share. Loads acquire and stores release. */
typedef struct bp_atomic {
    volatile size_t value;
} bp_atomic;

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

#define BP_MSVC
#define BP_INLINE static __forceinline
#define BP_NOINLINE __declspec(noinline)
#define BP_UNLIKELY(condition) (condition)
#define BP_THREAD_LOCAL __declspec(thread)
#define BP_NAN (-(float)((float)(1e300 * 1e300) * 0.0F))

BP_INLINE void bp_compiler_barrier(void) { _ReadWriteBarrier(); }

BP_INLINE void bp_prefetch(const void *address) {
#if defined(_M_X64) || defined(_M_IX86)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    __prefetch(address);
#endif
}

BP_INLINE uint32_t bp_lowest_bit(uint64_t nonzero) {
    unsigned long index;
    if (_BitScanForward(&index, (unsigned long)nonzero)) return index;
    _BitScanForward(&index, (unsigned long)(nonzero >> 32));
    return index + 32;
}

BP_INLINE uint32_t bp_bit_length(uint64_t value) {
    unsigned long index;
    if (_BitScanReverse(&index, (unsigned long)(value >> 32))) return index + 33;
    return _BitScanReverse(&index, (unsigned long)value) ? index + 1 : 0;
}

#ifdef _WIN64
#define BP_INTERLOCKED(operation, atomic, operand)                                                                     \
    ((size_t)operation##64((volatile __int64 *)&(atomic)->value, (__int64)(operand)))
#else
#define BP_INTERLOCKED(operation, atomic, operand)                                                                     \
    ((size_t)operation((volatile long *)&(atomic)->value, (long)(operand)))
#endif

/* Not an interlocked operation, which would write: queries on many threads load the same flag. */
BP_INLINE size_t bp_atomic_load(const bp_atomic *atomic) {
#if defined(_M_ARM64) || defined(_M_ARM64EC)
    const size_t value = (size_t)__iso_volatile_load64((const volatile __int64 *)&atomic->value);
    __dmb(_ARM64_BARRIER_ISH);
#else
    const size_t value = atomic->value; /* every x86 load acquires */
    bp_compiler_barrier();
#endif
    return value;
}

BP_INLINE void bp_atomic_store(bp_atomic *atomic, size_t value) { BP_INTERLOCKED(_InterlockedExchange, atomic, value); }
BP_INLINE size_t bp_atomic_add(bp_atomic *atomic, size_t amount) {
    return BP_INTERLOCKED(_InterlockedExchangeAdd, atomic, amount) + amount;
}

#else

#define BP_INLINE static inline __attribute__((always_inline))
#define BP_NOINLINE __attribute__((noinline))
#define BP_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define BP_THREAD_LOCAL _Thread_local

/* Unlike NAN, which some Windows SDKs define as a call, this can initialise a static. */
#define BP_NAN __builtin_nanf("")

BP_INLINE void bp_compiler_barrier(void) { __asm__ volatile("" : : : "memory"); }

BP_INLINE void bp_prefetch(const void *address) { __builtin_prefetch(address); }
BP_INLINE uint32_t bp_lowest_bit(uint64_t nonzero) { return (uint32_t)__builtin_ctzll(nonzero); }

/* How many bits it takes to write the value: 0 for 0. */
BP_INLINE uint32_t bp_bit_length(uint64_t value) { return value ? 64U - (uint32_t)__builtin_clzll(value) : 0; }

BP_INLINE size_t bp_atomic_load(const bp_atomic *atomic) { return __atomic_load_n(&atomic->value, __ATOMIC_ACQUIRE); }
BP_INLINE void bp_atomic_store(bp_atomic *atomic, size_t value) {
    __atomic_store_n(&atomic->value, value, __ATOMIC_RELEASE);
}

/* Returns the sum. */
BP_INLINE size_t bp_atomic_add(bp_atomic *atomic, size_t amount) {
    return __atomic_add_fetch(&atomic->value, amount, __ATOMIC_ACQ_REL);
}

#endif

/* The address may lie past the end of the array. */
BP_INLINE void bp_prefetch_after(const void *address, size_t bytes) {
    bp_prefetch((const void *)((uintptr_t)address + bytes)); /* NOLINT(performance-no-int-to-ptr) */
}

BP_INLINE uint32_t bp_count_bits(uint64_t bits) {
#if defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
    return (uint32_t)__builtin_popcountll(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
#endif
}

#endif
