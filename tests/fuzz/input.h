/* Turns the fuzzer's bytes into arguments. Past their end, every byte is 0. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "support/scene.h"

typedef struct input {
    const uint8_t *bytes;
    size_t left;
} input;

uint8_t take_byte(input *in);
uint32_t take_below(input *in, size_t limit); /* up to 65,536 */

/* A small whole number, a special value, or any bits at all. */
float take_float(input *in);
void take_floats(input *in, float *out, size_t count);

/* Usually valid. */
bp_aabb take_box(input *in);
bp_filter take_filter(input *in);

/* A few boxes spelled out, or up to max_count grown from a seed, some of which are then overwritten. */
scene take_scene(input *in, size_t max_count);

bool all_finite(const float *values, size_t count);

#endif
