/* What the sweep's kernels read and write. docs/architecture.md tells how the stages fit together. */
#ifndef BP_SWEEP_SWEEP_DATA_H
#define BP_SWEEP_SWEEP_DATA_H

#include "base/check.h"
#include "base/geometry.h"

enum {
    BP_WIDEST_VECTOR = 64, /* bytes; arrays are padded so that no kernel needs a scalar tail */
    BP_WIDEST_LANES = BP_WIDEST_VECTOR / 4,
    BP_EDGES = 2 * BP_AXES
};

/* ---- Surveying a sample, whose size is a multiple of BP_SAMPLE_STEP ---- */

enum { BP_SAMPLE_STEP = 32 };

typedef struct bp_axis_survey {
    float overlap_chance; /* of two boxes that may pair, on this axis alone */
    /* The least high edge and the greatest low edge, rare outliers aside. Only between them can boxes be apart. */
    float least_high, greatest_low;
} bp_axis_survey;

/* ---- Encoding boxes as records ---- */

enum {
    BP_CODE_MAX = 32767,
    BP_CODE_EARLIER = -32768, /* a low edge that lies in an earlier cell of an enclosing partition */
    BP_CODE_BIAS = 32768      /* makes a code unsigned */
};

/* A box in 16 bytes. Each coordinate goes through one monotonic function per axis, so codes that overlap strictly
 * prove an overlap, a gap between codes proves a gap, and only equal codes need the floats. High edges are negated:
 * the gap between two boxes is then the sum of one's low and the other's high. */
typedef struct bp_record {
    int16_t low[BP_AXES], negated_high[BP_AXES];
    uint32_t id;
} bp_record;

static inline uint32_t bp_record_low(const bp_record *record, uint32_t axis) {
    return (uint32_t)(BP_CODE_BIAS + record->low[axis]);
}

static inline uint32_t bp_record_high(const bp_record *record, uint32_t axis) {
    return (uint32_t)(BP_CODE_BIAS - record->negated_high[axis]);
}

/* Maps an unsigned code to min(max(code - base, 0), range) * scale >> 16. */
typedef struct bp_ramp {
    uint16_t base, range, scale;
} bp_ramp;

static inline uint32_t bp_ramp_apply(bp_ramp ramp, uint32_t code) {
    return bp_min_u32(bp_max_u32(code, ramp.base) - ramp.base, ramp.range) * ramp.scale >> 16;
}

/* code = clamp((edge + margin - origin) * scale), where NaN clamps to -BP_CODE_MAX. Each table repeats its six values,
 * so that vectors can run through an array of boxes as through a plain array of floats. */
typedef struct bp_encoding {
    float margin[3 * BP_WIDEST_LANES], origin[3 * BP_WIDEST_LANES], scale[3 * BP_WIDEST_LANES];
    uint16_t negated[6 * BP_WIDEST_LANES]; /* all ones for a high edge */
    /* A ramp from codes to cells, and how far apart neighbouring cells are numbered. */
    uint16_t cell_base[6 * BP_WIDEST_LANES], cell_range[6 * BP_WIDEST_LANES], cell_scale[6 * BP_WIDEST_LANES];
    uint16_t stride[6 * BP_WIDEST_LANES];
} bp_encoding;

enum { BP_BATCH = 256 };

static inline uint32_t bp_padded_box_count(uint32_t count) {
    return (count + BP_WIDEST_LANES - 1) / BP_WIDEST_LANES * BP_WIDEST_LANES + 1;
}

typedef struct bp_encoded_batch {
    int16_t codes[BP_BATCH + BP_WIDEST_LANES][BP_EDGES];
    uint16_t cells[BP_BATCH + BP_WIDEST_LANES][BP_EDGES]; /* first and last on each axis, times its stride */
} bp_encoded_batch;

/* ---- Sweeping a cell ---- */

enum {
    BP_OVERSHOOT = 4,                                            /* the sweep ends a window within so many records */
    BP_LONG_WINDOW = 255,                                        /* is finished a record at a time */
    BP_CELL_PADDING = BP_LONG_WINDOW + 1 + 2 * BP_WIDEST_VECTOR, /* elements after each of a cell's arrays */
    BP_CELL_MAX = (1 << 24) - BP_CELL_PADDING                    /* records that a kernel can address */
};

/* Records in order of the bucket that their low edge on the sweep axis falls in, and a column of bytes for each thing
 * that the sweep compares. A record's window is the records after it, up to the end of its high edge's bucket.
 * A cell with two sides has the records of one and then those of the other, each in order, and windows lie in the
 * other side. */
typedef struct bp_cell {
    uint32_t count;
    uint32_t first_side_count; /* less than count if there are two sides */
    uint32_t bucket_count;     /* of each side */
    uint32_t axis;
    bp_ramp ramps[BP_AXES];  /* to buckets on the sweep axis, to bytes on the others */
    uint16_t start[BP_AXES]; /* a box whose unsigned low code is less began in an earlier cell */

    bp_record *records; /* followed by BP_OVERSHOOT that overlap nothing */
    uint32_t *bucket_ends;
    uint16_t *keys;              /* the sort's own */
    uint8_t *lows[2], *highs[2]; /* on the two axes after the sweep axis */
    uint8_t *conflicts;          /* records with a bit in common are no pair here; bit k: began earlier on axis k */
    uint8_t *buckets;            /* the low byte of each low edge's bucket */
    uint8_t *spans;              /* how many buckets later the high edge's is, up to UINT8_MAX */
} bp_cell;

/* A cell's records from `next` to `end`. */
typedef struct bp_unswept {
    uint32_t next, end;
} bp_unswept;

enum {
    BP_QUEUE_BATCH = 256,
    BP_QUEUE_MAX = BP_QUEUE_BATCH + 2 * (BP_LONG_WINDOW + 1) + BP_WIDEST_LANES,
    BP_HIT_BATCH = 384,
    BP_TIE_BATCH = 32, /* enough for their cache misses to overlap */
    BP_HITS_MAX = BP_HIT_BATCH + BP_QUEUE_MAX + BP_TIE_BATCH,
    BP_HIT_COST = 32 /* the work budget is counted in records compared as bytes */
};
_Static_assert((int)BP_WIDEST_VECTOR <= BP_QUEUE_MAX, "the hits of one vector fit after a batch");
_Static_assert(BP_OVERSHOOT <= BP_CELL_PADDING, "the records that overlap nothing fit the padding");
_Static_assert(BP_BATCH % BP_WIDEST_LANES == 0 && BP_BATCH <= UINT16_MAX,
               "batches are whole vectors, numbered in 16 bits");

typedef struct bp_sweep bp_sweep;
struct bp_sweep {
    /* Takes `pairs`, which overlap, and `ties`, which the codes cannot decide; a < b. May change the work budget, or
     * stop.
     */
    void (*deliver)(bp_sweep *sweep, uint32_t pair_count, uint32_t tie_count);
    /* The work budget: each record adds to it and each comparison takes from it. A sweep gives up when it is spent. */
    int64_t work_budget;
    int64_t work_per_record;
    bool stopped;
    _Alignas(BP_CACHE_LINE) bp_pair pairs[BP_HITS_MAX];
    bp_pair ties[BP_HITS_MAX];

    /* The kernel's own. */
    uint32_t queued_masks[BP_QUEUE_MAX], queued_places[BP_QUEUE_MAX];
    uint32_t hit_firsts[BP_HITS_MAX], hit_seconds[BP_HITS_MAX];
};

/* ---- Brute force ---- */

enum { BP_TABLE_MAX = 64 };

/* A few boxes with each edge in its own row. */
typedef struct bp_box_table {
    float lows[BP_AXES][BP_TABLE_MAX], highs[BP_AXES][BP_TABLE_MAX];
    uint32_t count;
} bp_box_table;

static inline void bp_box_table_add(bp_box_table *table, const bp_aabb *box) {
    const uint32_t place = table->count++;
    /* Kernels read whole vectors, so begin each with boxes that overlap nothing. */
    if (place % BP_WIDEST_LANES == 0)
        for (int axis = 0; axis < BP_AXES; axis++)
            for (uint32_t lane = 0; lane < BP_WIDEST_LANES; lane++)
                (table->lows[axis] + place)[lane] = (table->highs[axis] + place)[lane] = NAN;
    for (int axis = 0; axis < BP_AXES; axis++) {
        table->lows[axis][place] = box->min[axis];
        table->highs[axis][place] = box->max[axis];
    }
}

#endif
