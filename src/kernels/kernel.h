/* The vector kernels: one table of functions for each instruction set. */
#ifndef BP_KERNELS_KERNEL_H
#define BP_KERNELS_KERNEL_H

#include "neighbors/neighbor_data.h"
#include "query/query_data.h"
#include "sort/keys.h"
#include "sweep/kd/kd_data.h"
#include "sweep/sieve_data.h"
#include "sweep/sweep_data.h"
#include "tree/tree_data.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define BP_HAS_X86_KERNELS
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define BP_HAS_NEON_KERNEL
#elif defined(__wasm_simd128__)
#define BP_HAS_SIMD128_KERNEL
#endif

typedef struct bp_kernel {
    int32_t id;

    /* Describes a sample of finite edges on one axis. With two sides, each half of it is of one. */
    bp_axis_survey (*survey)(const float *lows, const float *highs, uint32_t count, bool two_sided);

    /* Encodes boxes, and returns false if any is not valid. Reads bp_padded_box_count(count) boxes. */
    bool (*encode)(const bp_encoding *encoding, const bp_aabb *boxes, uint32_t count, bp_encoded_batch *out);

    /* Fills in a sorted cell's columns. */
    void (*make_columns)(const bp_cell *cell);

    /* Reports the pairs of one record after another, until the sweep has spent its budget or is told to stop. Returns
     * how many records are done: what remains is the pairs among the rest. */
    uint32_t (*sweep)(const bp_cell *cell, bp_sweep *sweep);

    /* The same for two sides: what remains is the pairs between what is left of each. The first takes the records of
     * both in order. The second takes only those of `side`, given that none of the other spans more than `longest`. */
    void (*sweep_merging)(const bp_cell *cell, bp_sweep *sweep, bp_unswept sides[2]);
    void (*sweep_looking_back)(const bp_cell *cell, bp_sweep *sweep, bp_unswept *side, uint32_t longest);

    /* A bit for each of the table's boxes from `first` on that overlaps the box. */
    uint64_t (*overlapping)(const bp_box_table *table, uint32_t first, const bp_aabb *box);

    bp_sieve_kernel sieves;

    bp_neighbor_kernel neighbors;

    bp_key_placer key_placer;

    bp_kd_kernel kd;

    /* Tests each visit's box against its node, and returns the number of findings: visit << BP_FANOUT | the lanes that
     * overlap its reach but not its core, where any do. Probes index `reaches`, and `cores` unless that is NULL. */
    uint32_t (*visit_nodes)(const bp_node *nodes, const bp_aabb *reaches, const bp_aabb *cores, const bp_visits *visits,
                            bool cached, uint32_t *findings);

    /* Takes 1 to 128 units from the slack in each grade (world/slack.h), lists the places of those that had less, and
     * returns their number. It may write a whole vector at the end of either array. */
    size_t (*spend_slack)(uint8_t *grades, size_t count, uint32_t units, uint32_t *due);

    bp_query_kernel queries;
} bp_kernel;

extern const bp_kernel bp_kernel_plain, bp_kernel_sse2, bp_kernel_avx2, bp_kernel_avx512, bp_kernel_neon,
    bp_kernel_simd128;

/* The best kernel that this CPU runs within a cap, or NULL for an unknown cap. */
const bp_kernel *bp_select_kernel(int32_t cap);

/* The kernel for brief work: the same one, unless this CPU would then run the caller's code at a lower clock. */
const bp_kernel *bp_select_brief_kernel(const bp_kernel *widest);

/* Whether AVX-512 does that to the CPU with this signature (CPUID leaf 1, EAX). */
bool bp_cpu_throttles(uint32_t signature);

#endif
