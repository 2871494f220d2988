/* A module of its own, which unpacks the library's: a raw LZMA stream with lc=4, lp=0 and pb=0, as bundle.js has xz
 * write it. That is a fifth smaller than gzip makes it, and no engine unpacks anything synchronously by itself. In
 * JavaScript it would take three times as long. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))

enum { STATES = 12, STATES_AFTER_LITERAL = 7, CHANCE_BITS = 11, ADAPTATION_SHIFT = 5, RECENT_DISTANCES = 4 };

/* Of a 0 bit, out of 2^CHANCE_BITS, and less a half: so all start out even. */
typedef int16_t chance;

typedef struct length_chances {
    chance is_longer[2], lengths[2][8], long_lengths[256];
} length_chances;

static struct {
    chance is_match[STATES], is_repeat[STATES], is_older[RECENT_DISTANCES - 1][STATES], is_long[STATES];
    chance slots[4][64], middle_bits[128], low_bits[16];
    length_chances lengths[2]; /* of a match, and of a repeat */
    chance literals[16][0x300];
} chances;

typedef struct range_decoder {
    uint32_t range, code;
    const uint8_t *next;
} range_decoder;

/* Takes the part of the range below the bound, or the rest. A branch would be a coin toss. */
INLINE uint32_t narrow(range_decoder *in, uint32_t bound, uint32_t rest) {
    const uint32_t bit = in->code >= bound;
    in->code -= bound & (0 - bit);
    in->range = bit ? rest : bound;
    if (in->range >> 24 == 0) {
        in->range <<= 8;
        in->code = in->code << 8 | *in->next++;
    }
    return bit;
}

INLINE uint32_t read_bit(range_decoder *in, chance *of_zero) {
    const uint32_t whole = 1U << CHANCE_BITS;
    const uint32_t part = (uint32_t)*of_zero + whole / 2;
    const uint32_t bound = (in->range >> CHANCE_BITS) * part;
    const uint32_t bit = narrow(in, bound, in->range - bound);
    *of_zero += (chance)(bit ? 0 - (part >> ADAPTATION_SHIFT) : (whole - part) >> ADAPTATION_SHIFT);
    return bit;
}

/* A number whose bits each have a chance of their own, given those before. */
INLINE uint32_t read_number(range_decoder *in, chance *tree, uint32_t bits, bool is_low_first) {
    uint32_t node = 1;
    uint32_t reversed = 0;
    for (uint32_t i = 0; i < bits; i++) {
        node = 2 * node + read_bit(in, tree + node);
        reversed |= (node & 1) << i;
    }
    return is_low_first ? reversed : node - (1U << bits);
}

/* After a match, the byte that would have continued it predicts the bits until one differs. */
INLINE uint8_t read_literal(range_decoder *in, chance *tree, bool is_predicted, uint32_t predicted) {
    uint32_t node = 1;
    for (uint32_t agrees = is_predicted ? 0x100 : 0; node < 0x100;) {
        predicted <<= 1;
        const uint32_t bit = read_bit(in, tree + node + agrees + (predicted & agrees));
        node = 2 * node + bit;
        agrees &= ~(predicted ^ bit << 8);
    }
    return (uint8_t)node;
}

INLINE uint32_t read_length(range_decoder *in, length_chances *tree) {
    uint32_t rank = 0;
    while (rank < 2 && read_bit(in, &tree->is_longer[rank])) rank++;
    return 2 + 8 * rank + read_number(in, rank < 2 ? tree->lengths[rank] : tree->long_lengths, rank < 2 ? 3 : 8, false);
}

/* Less 1. */
INLINE uint32_t read_distance(range_decoder *in, uint32_t length) {
    const uint32_t slot = read_number(in, chances.slots[length < 5 ? length - 2 : 3], 6, false);
    if (slot < 4) return slot;
    uint32_t bits = (slot >> 1) - 1;
    uint32_t distance = (2 | (slot & 1)) << bits;
    chance *tree = slot < 14 ? chances.middle_bits + (distance - slot) : chances.low_bits;
    while (slot >= 14 && bits > 4) distance += narrow(in, in->range >> 1, in->range >> 1) << --bits;
    return distance + read_number(in, tree, bits, true);
}

/* A zero byte must lie before the output. */
void unpack(const uint8_t *packed, uint8_t *out, size_t size) {
    range_decoder in = {UINT32_MAX, 0, packed + 1};
    while (in.next < packed + 5) in.code = in.code << 8 | *in.next++;
    uint32_t recent[RECENT_DISTANCES] = {0};
    uint32_t state = 0;
    for (const uint8_t *end = out + size; out < end;) {
        const bool follows_match = state >= STATES_AFTER_LITERAL;
        if (!read_bit(&in, &chances.is_match[state])) {
            *out = read_literal(&in, chances.literals[out[-1] >> 4], follows_match, *(out - recent[0] - 1));
            out++;
            state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
            continue;
        }
        const uint32_t is_repeat = read_bit(&in, &chances.is_repeat[state]);
        uint32_t age = is_repeat ? 0 : RECENT_DISTANCES - 1;
        while (age < RECENT_DISTANCES - 1 && read_bit(&in, &chances.is_older[age][state])) age++;
        const bool is_long = age > 0 || read_bit(&in, &chances.is_long[state]);
        uint32_t length = is_long ? read_length(&in, &chances.lengths[is_repeat]) : 1;
        const uint32_t distance = is_repeat ? recent[age] : read_distance(&in, length);
        state = follows_match ? 10 + is_repeat : !is_repeat ? 7 : is_long ? 8 : 9;
        for (; age > 0; age--) recent[age] = recent[age - 1];
        recent[0] = distance;
        for (; length > 0; length--, out++) *out = *(out - distance - 1);
    }
}
