/* Boxes go through the view in float, with a bound on the error, in loops that compilers vectorise. A box that ends
 * within that bound of a boundary is then decided exactly. */
#include "octgrid/camera.h"

#include "base/compiler.h"

#include <cglm/mat4.h>

/* More than the worst error of the float transform and of rounding its inputs, relative to the size of its terms. */
#define RELATIVE_ERROR (32 * FLT_EPSILON)

enum {
    BLOCK = 32,
    /* A verdict is a mask of sectors, and above it these bits. */
    UNSURE_OF_X = 0x100, /* shifted by the axis; the mask keeps both sides of that boundary */
    UNSURE_OF_ALL = 0x700,
    NOT_A_BOX = 0x800
};

/* Where the columns of a view begin. */
enum { X_COLUMN = 0, Y_COLUMN = 4, Z_COLUMN = 8, SHIFT_COLUMN = 12 };

/* For each camera axis, the sectors at or below its boundary, as bits. */
static const uint32_t low_sectors[BP_AXES] = {0xF0, 0xAA, 0xCC};

/* Boxes by coordinate. */
typedef struct box_block {
    float low[BP_AXES][BLOCK];
    float high[BP_AXES][BLOCK];
    float sum[BP_AXES][BLOCK];   /* twice the centre */
    float width[BP_AXES][BLOCK]; /* twice the reach from it */
    float error[BP_AXES][BLOCK];
    uint32_t verdicts[BLOCK];
} box_block;

static void load_block(box_block *block, const bp_aabb *boxes) {
    for (int first = 0; first < BLOCK; first += BP_MATRIX_ORDER) {
        mat4 heads; /* min x, y, z, max x */
        mat4 tails; /* min z, max x, y, z */
        for (int i = 0; i < BP_MATRIX_ORDER; i++) {
            const char *box = (const char *)&boxes[first + i];
            memcpy(heads[i], box, sizeof(vec4));
            memcpy(tails[i], box + sizeof(bp_aabb) - sizeof(vec4), sizeof(vec4));
        }
        glm_mat4_transpose(heads);
        glm_mat4_transpose(tails);
        for (int axis = 0; axis < BP_AXES; axis++) {
            memcpy(&block->low[axis][first], heads[axis], sizeof(vec4));
            memcpy(&block->high[axis][first], tails[axis + 1], sizeof(vec4));
        }
    }
    for (int i = 0; i < BLOCK; i++) block->verdicts[i] = BP_ALL_SECTORS;
}

static float middle(float low, float high) { return 0.5F * low + 0.5F * high; }

BP_INLINE void measure_axis(box_block *block, int axis, bool by_center, float margin) {
    for (int i = 0; i < BLOCK; i++) {
        const float min = block->low[axis][i];
        const float max = block->high[axis][i];
        const float low = by_center ? middle(min, max) : min - margin;
        const float high = by_center ? middle(min, max) : max + margin;
        block->verdicts[i] |= min <= max ? 0U : NOT_A_BOX;
        block->sum[axis][i] = low + high;
        block->width[axis][i] = high - low;
        block->error[axis][i] = (by_center ? bp_max_float(-min, max) : bp_max_float(-low, high)) * RELATIVE_ERROR;
    }
}

/* An entry that underflows in float still counts toward the error. */
static float size_of(double entry) { return entry == 0 ? 0 : bp_max_float(fabsf((float)entry), FLT_MIN); }

/* Takes from each verdict the side of one boundary that the box is clear of. */
static void judge_block(box_block *block, const bp_camera *camera, int row) {
    const double *entries = &camera->view[row];
    const float x = (float)entries[X_COLUMN];
    const float y = (float)entries[Y_COLUMN];
    const float z = (float)entries[Z_COLUMN];
    const float x_size = fabsf(x);
    const float y_size = fabsf(y);
    const float z_size = fabsf(z);
    const float weights[BP_AXES] = {size_of(entries[X_COLUMN]), size_of(entries[Y_COLUMN]), size_of(entries[Z_COLUMN])};
    const float offset = 2 * (float)(entries[SHIFT_COLUMN] - camera->boundaries[row]);
    const float lost_to_underflow = (1 + x_size + y_size + z_size) * FLT_MIN;
    const float base_error = fabsf(offset) * RELATIVE_ERROR + lost_to_underflow;
    const uint32_t low_side = low_sectors[row];
    const uint32_t unsure = (uint32_t)UNSURE_OF_X << row;

    for (int i = 0; i < BLOCK; i++) {
        const float center = x * block->sum[0][i] + y * block->sum[1][i] + z * block->sum[2][i] + offset;
        const float reach = x_size * block->width[0][i] + y_size * block->width[1][i] + z_size * block->width[2][i];
        const float error = weights[0] * block->error[0][i] + weights[1] * block->error[1][i] +
                            weights[2] * block->error[2][i] + base_error;
        const float gap = fabsf(center) - reach;
        const float overflow = gap * 0; /* NaN after an overflow, which fails both comparisons */
        const uint32_t clear = gap + overflow > error ? UINT32_MAX : 0;
        const uint32_t sure = fabsf(gap + overflow) > error ? UINT32_MAX : 0;
        const uint32_t far_side = low_side ^ (center < 0 ? BP_ALL_SECTORS : 0U);
        block->verdicts[i] = (block->verdicts[i] & ~(clear & far_side)) | (~sure & unsure);
    }
}

/* A number with the sign of a corner's camera coordinate less the boundary; not finite after an overflow. The corner is
 * taken from `toward` on the axes that raise the coordinate, and from `away` on those that lower it. */
static double past_boundary(const bp_camera *camera, int row, const double *toward, const double *away) {
    double terms[2 + 2 * BP_AXES] = {camera->view[SHIFT_COLUMN + row], -camera->boundaries[row]};
    double factors[BP_AXES];
    double sum = terms[0] + terms[1];
    double size = fabs(terms[0]) + fabs(terms[1]);
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double entry = camera->view[axis * BP_MATRIX_ORDER + row];
        factors[axis] = entry == 0 ? 0 : (entry > 0 ? toward : away)[axis]; /* 0 ignores even an infinite axis */
        terms[2 + axis] = entry * factors[axis];
        sum += terms[2 + axis];
        size += fabs(terms[2 + axis]);
    }
    if (!bp_is_finite_double(sum) || fabs(sum) > 8 * DBL_EPSILON * size + DBL_MIN) return sum;
    for (int axis = 0; axis < BP_AXES; axis++)
        terms[2 + BP_AXES + axis] = fma(camera->view[axis * BP_MATRIX_ORDER + row], factors[axis], -terms[2 + axis]);
    return bp_exact_sum(terms, 2 + 2 * BP_AXES);
}

/* NaN counts as above. */
static uint32_t side_of(int axis, double past) { return low_sectors[axis] ^ (past <= 0 ? 0U : BP_ALL_SECTORS); }

BP_NOINLINE uint32_t bp_camera_sector(const bp_camera *camera, const double *point) {
    uint32_t mask = BP_ALL_SECTORS;
    for (int axis = 0; axis < BP_AXES; axis++) mask &= side_of(axis, past_boundary(camera, axis, point, point));
    return bp_lowest_bit(mask);
}

static void take_deciding_part(const bp_placement *placement, double *min, double *max) {
    if (placement->by_center) {
        *min = *max = placement->in_float ? middle((float)*min, (float)*max) : 0.5 * *min + 0.5 * *max;
    } else {
        *min = placement->in_float ? (float)(*min - placement->margin) : *min - placement->margin;
        *max = placement->in_float ? (float)(*max + placement->margin) : *max + placement->margin;
    }
}

/* Returns no sectors for a box that is not valid. */
static uint32_t settle(const bp_camera *camera, const bp_placement *placement, size_t id, uint32_t verdict) {
    bp_double_box part = bp_input_given_box(&placement->source, (uint32_t)id);
    bool is_finite = true;
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (!(part.min[axis] <= part.max[axis])) return 0;
        is_finite &= bp_is_finite_double(part.min[axis]) && bp_is_finite_double(part.max[axis]);
        take_deciding_part(placement, &part.min[axis], &part.max[axis]);
    }
    if (!is_finite) return BP_ALL_SECTORS;

    uint32_t mask = verdict & BP_ALL_SECTORS;
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (!(verdict & (uint32_t)UNSURE_OF_X << axis)) continue;
        const double lowest = past_boundary(camera, axis, part.min, part.max);
        const double highest = past_boundary(camera, axis, part.max, part.min);
        if (bp_is_finite_double(lowest) && bp_is_finite_double(highest))
            mask &= side_of(axis, lowest) | side_of(axis, highest);
    }
    return mask;
}

static void read_block(box_block *block, const bp_source *source, size_t first, uint32_t count) {
    bp_aabb gathered[BLOCK + 1];
    const bp_members all = {NULL, source->first.count};
    const bp_aabb *boxes = bp_input_batch(source, &bp_world_frame, all, first, count, gathered);
    if (count < BLOCK) {
        memmove(gathered, boxes, count * sizeof *boxes);
        memset(gathered + count, 0, (BLOCK - count) * sizeof *boxes);
        boxes = gathered;
    }
    load_block(block, boxes);
}

static bool classify_block(const bp_camera *camera, const bp_placement *placement, size_t first, uint32_t count,
                           uint8_t *masks) {
    box_block block;
    read_block(&block, &placement->source, first, count);
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (placement->by_center)
            measure_axis(&block, axis, true, 0);
        else
            measure_axis(&block, axis, false, (float)placement->margin);
    }
    for (int row = 0; row < BP_AXES; row++) judge_block(&block, camera, row);

    uint32_t any = 0;
    for (int i = 0; i < BLOCK; i++) any |= block.verdicts[i];
    for (size_t i = 0; any > BP_ALL_SECTORS && i < count; i++) {
        /* A batch tells that it has a bad box, but not which. */
        const uint32_t verdict = any & NOT_A_BOX ? BP_ALL_SECTORS | UNSURE_OF_ALL : block.verdicts[i];
        if (verdict > BP_ALL_SECTORS) block.verdicts[i] = settle(camera, placement, first + i, verdict);
        if (block.verdicts[i] == 0 && !placement->skips_empty) return false;
    }
    for (size_t i = 0; i < count; i++) masks[i] = (uint8_t)block.verdicts[i];
    return true;
}

bool bp_camera_classify(const bp_camera *camera, const bp_placement *placement, size_t first, size_t count,
                        uint8_t *masks) {
    for (size_t done = 0; done < count; done += BLOCK)
        if (!classify_block(camera, placement, first + done, (uint32_t)bp_min_size(BLOCK, count - done), masks + done))
            return false;
    return true;
}
