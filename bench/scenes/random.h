/* The 64-bit Mersenne Twister, so that C++ programs can rebuild a scene with std::mt19937_64. */
#ifndef BENCH_RANDOM_H
#define BENCH_RANDOM_H

#include <stdint.h>

enum { RANDOM_WORDS = 312 };

typedef struct random_source {
    uint64_t words[RANDOM_WORDS];
    uint32_t next;
} random_source;

void random_seed(random_source *source, uint64_t seed);
uint64_t random_bits(random_source *source);
uint32_t random_below(random_source *source, uint32_t limit);
float random_between(random_source *source, float low, float high);
float random_normal(random_source *source);
void random_shuffle(random_source *source, uint32_t *items, uint32_t count);

#endif
