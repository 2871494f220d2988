/* The bytes of a saved world. Numbers are little-endian and unaligned; floats are IEEE 754.
 *
 *     signature   8 bytes
 *     version     u32
 *     size        u64, of the whole
 *     type        u8, and the dimensions in another
 *     lengths     three f64: the margin that the boxes of the past pair with, and the margin and the skin as set
 *     past        the boxes as they paired at the latest update
 *     exclusions  pairs, at that update
 *     events      the ended pairs, then the begun
 *     changes     the live boxes that the past does not describe; with a skin, all of them
 *     exclusions  pairs, now
 *     checksum    u64, of all that goes before
 *
 * Each list is a u64 count and its records in ascending order. A pair is two u32. A box is its u32 id, a u8 of flags,
 * its edges, among the changes with a skin its padded edges, and its filter unless that is the default. Edges are the
 * minima and then the maxima, in the world's type and dimensions. A filter is its five fields in order.
 *
 * Any change to this takes a new version, and load.c goes on reading the earlier ones. */
#ifndef BP_WORLD_SAVED_FORMAT_H
#define BP_WORLD_SAVED_FORMAT_H

#include "world/slots.h"

#include <string.h>

/* Its first byte is no ASCII and its last a line feed, so that a transfer as text shows. */
#define BP_SAVED_SIGNATURE UINT64_C(0x0A444C5257504289) /* "\x89BPWRLD\n" */

enum { BP_SAVED_VERSION = 1 };

enum {
    BP_SAVED_FILTER = 1,  /* one follows */
    BP_SAVED_DEPARTS = 2, /* of the past: it has been removed since, even if its id is back */
    BP_SAVED_NEW = 4,     /* of the changes: it has been added since */
    BP_SAVED_EMPTY = 8    /* of the changes */
};

static inline size_t bp_saved_row_size(const bp_slots *slots) {
    return (slots->holds_doubles ? sizeof(double) : sizeof(float)) * 2 * slots->dimensions;
}

/* These two are spelt out so that a compiler makes one load or store of them, where the size is a constant. */
BP_INLINE uint64_t bp_little_endian(const unsigned char *bytes, size_t size) {
    unsigned char b[sizeof(uint64_t)] = {0};
    memcpy(b, bytes, size);
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 | (uint64_t)b[4] << 32 |
           (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
}

BP_INLINE void bp_store_little_endian(unsigned char *bytes, uint64_t value, size_t size) {
    const uint8_t all[] = {(uint8_t)value,         (uint8_t)(value >> 8),  (uint8_t)(value >> 16),
                           (uint8_t)(value >> 24), (uint8_t)(value >> 32), (uint8_t)(value >> 40),
                           (uint8_t)(value >> 48), (uint8_t)(value >> 56)};
    memcpy(bytes, all, size);
}

/* Each step can be undone, so no change within one word goes unnoticed. */
static inline uint64_t bp_saved_checksum(const unsigned char *bytes, size_t size) {
    uint64_t sum = size;
    size_t done = 0;
    for (; size - done >= sizeof sum; done += sizeof sum) {
        sum = (sum ^ bp_little_endian(bytes + done, sizeof sum)) * UINT64_C(0x9E3779B97F4A7C15);
        sum ^= sum >> 32;
    }
    return bp_mix(sum ^ bp_little_endian(bytes + done, size - done));
}

#endif
