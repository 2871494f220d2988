#include "scenes/random.h"

#include <math.h>

void random_seed(random_source *source, uint64_t seed) {
    for (uint32_t i = 0; i < RANDOM_WORDS; i++) {
        source->words[i] = seed;
        seed = 6364136223846793005u * (seed ^ seed >> 62) + i + 1;
    }
    source->next = 0;
}

uint64_t random_bits(random_source *source) {
    const uint64_t low_bits = 0x7fffffff;
    uint64_t *words = source->words;
    uint32_t at = source->next;
    source->next = (at + 1) % RANDOM_WORDS;
    uint64_t joined = (words[at] & ~low_bits) | (words[source->next] & low_bits);
    uint64_t bits = words[(at + RANDOM_WORDS / 2) % RANDOM_WORDS] ^ joined >> 1 ^ (joined & 1) * 0xb5026f5aa96619e9u;
    words[at] = bits;
    bits ^= bits >> 29 & 0x5555555555555555u;
    bits ^= bits << 17 & 0x71d67fffeda60000u;
    bits ^= bits << 37 & 0xfff7eee000000000u;
    return bits ^ bits >> 43;
}

uint32_t random_below(random_source *source, uint32_t limit) { return (uint32_t)(random_bits(source) % limit); }

float random_between(random_source *source, float low, float high) {
    return low + (high - low) * ((float)(uint32_t)(random_bits(source) >> 40) * 0x1p-24f);
}

float random_normal(random_source *source) {
    float radius = sqrtf(-2 * logf(random_between(source, 1e-7f, 1)));
    return radius * cosf(random_between(source, 0, 6.2831853f));
}

void random_shuffle(random_source *source, uint32_t *items, uint32_t count) {
    for (uint32_t left = count; left > 1; left--) {
        uint32_t chosen = random_below(source, left), last = items[left - 1];
        items[left - 1] = items[chosen];
        items[chosen] = last;
    }
}
