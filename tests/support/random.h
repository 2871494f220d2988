/* Seeded numbers and digests that are the same on every platform.
 * C leaves the order of arguments and initialisers open, so draw at most once in a statement. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* SplitMix64. */
typedef struct generator {
    uint64_t state;
} generator;

static inline uint64_t random_bits(generator *rng) {
    rng->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = rng->state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline uint32_t random_below(generator *rng, size_t limit) {
    return (uint32_t)((random_bits(rng) >> 32) * limit >> 32);
}

static inline bool one_in(generator *rng, size_t times) { return random_below(rng, times) == 0; }

static inline float random_between(generator *rng, float low, float high) {
    return low + (high - low) * ((float)(random_bits(rng) >> 40) * 0x1p-24F);
}

static inline void random_vector(generator *rng, float low, float high, float out[3]) {
    for (int axis = 0; axis < 3; axis++) out[axis] = random_between(rng, low, high);
}

static inline void shuffle(generator *rng, uint32_t *values, size_t count) {
    for (size_t i = count; i > 1; i--) {
        const uint32_t chosen = random_below(rng, i);
        const uint32_t last = values[i - 1];
        values[i - 1] = values[chosen];
        values[chosen] = last;
    }
}

static inline uint64_t fold(uint64_t digest, uint64_t value) {
    generator mixer = {digest ^ value};
    return random_bits(&mixer);
}

static inline float float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t bits_of_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
