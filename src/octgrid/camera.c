/* Boxes go through the view in float, with a bound on the error, in loops that compilers vectorise. A box that ends
 * within that bound of a boundary is then decided exactly. */
#include "octgrid/camera.h"

#include "base/compiler.h"

#include <cglm/mat4.h>

/* More than twice the worst error of the float transform, relative to the size of its terms. */
#define RELATIVE_ERROR (32 * FLT_EPSILON)

enum {
    BLOCK = 32,
    /* A verdict is a mask of sectors, and above it these bits. */
    UNSURE_OF_X = 0x100, /* shifted by the axis; the mask keeps both sides of that boundary */
    NOT_A_BOX = 0x800
};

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
        block->error[axis][i] = bp_max_float(-low, high) * RELATIVE_ERROR;
    }
}

/* Takes from each verdict the side of one boundary that the box is clear of. */
static void judge_block(box_block *block, const bp_camera *camera, int row) {
    const float x = bp_matrix_at(camera->view, row, 0);
    const float y = bp_matrix_at(camera->view, row, 1);
    const float z = bp_matrix_at(camera->view, row, 2);
    const float x_size = fabsf(x);
    const float y_size = fabsf(y);
    const float z_size = fabsf(z);
    const float offset = 2 * (bp_matrix_at(camera->view, row, BP_TRANSLATION_COLUMN) - camera->boundaries[row]);
    const float lost_to_underflow = (1 + x_size + y_size + z_size) * FLT_MIN;
    const float base_error = fabsf(offset) * RELATIVE_ERROR + lost_to_underflow;
    const uint32_t low_side = low_sectors[row];
    const uint32_t unsure = (uint32_t)UNSURE_OF_X << row;

    for (int i = 0; i < BLOCK; i++) {
        const float center = x * block->sum[0][i] + y * block->sum[1][i] + z * block->sum[2][i] + offset;
        const float reach = x_size * block->width[0][i] + y_size * block->width[1][i] + z_size * block->width[2][i];
        const float error =
            x_size * block->error[0][i] + y_size * block->error[1][i] + z_size * block->error[2][i] + base_error;
        const float gap = fabsf(center) - reach;
        const float overflow = gap * 0; /* NaN after an overflow, which fails both comparisons */
        const uint32_t clear = gap + overflow > error ? UINT32_MAX : 0;
        const uint32_t sure = fabsf(gap + overflow) > error ? UINT32_MAX : 0;
        const uint32_t far_side = low_side ^ (center < 0 ? BP_ALL_SECTORS : 0U);
        block->verdicts[i] = (block->verdicts[i] & ~(clear & far_side)) | (~sure & unsure);
    }
}

/* The sectors on one corner's side of a boundary, with the corner as for bp_affine_extreme(). NaN counts as above. */
static uint32_t side_of(const bp_camera *camera, int axis, const float *toward, const float *away) {
    const bp_sum coordinate = bp_affine_extreme(camera->view, axis, toward, away);
    return low_sectors[axis] ^ (bp_sum_compare(coordinate, camera->boundaries[axis]) <= 0 ? 0U : BP_ALL_SECTORS);
}

BP_NOINLINE uint32_t bp_camera_sector(const bp_camera *camera, const float *point) {
    uint32_t mask = BP_ALL_SECTORS;
    for (int axis = 0; axis < BP_AXES; axis++) mask &= side_of(camera, axis, point, point);
    return bp_lowest_bit(mask);
}

static uint32_t settle(const bp_camera *camera, bp_placement placement, const bp_aabb *box, uint32_t verdict) {
    if (!bp_all_finite(box->min, BP_AXES) || !bp_all_finite(box->max, BP_AXES)) return BP_ALL_SECTORS;
    bp_aabb part = bp_box_grown(box, placement.margin);
    for (int axis = 0; placement.by_center && axis < BP_AXES; axis++)
        part.min[axis] = part.max[axis] = middle(box->min[axis], box->max[axis]);

    uint32_t mask = verdict & BP_ALL_SECTORS;
    for (int axis = 0; axis < BP_AXES; axis++)
        if (verdict & (uint32_t)UNSURE_OF_X << axis)
            mask &= side_of(camera, axis, part.min, part.max) | side_of(camera, axis, part.max, part.min);
    return mask;
}

/* Reads a whole block of boxes, and writes the first `count` masks. */
static bool classify_block(const bp_camera *camera, bp_placement placement, const bp_aabb *boxes, size_t count,
                           uint8_t *masks) {
    box_block block;
    load_block(&block, boxes);
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (placement.by_center)
            measure_axis(&block, axis, true, 0);
        else
            measure_axis(&block, axis, false, placement.margin);
    }
    for (int row = 0; row < BP_AXES; row++) judge_block(&block, camera, row);

    uint32_t any = 0;
    for (int i = 0; i < BLOCK; i++) any |= block.verdicts[i];
    if (any & NOT_A_BOX) return false;
    for (size_t i = 0; any > BP_ALL_SECTORS && i < count; i++)
        if (block.verdicts[i] > BP_ALL_SECTORS)
            block.verdicts[i] = settle(camera, placement, &boxes[i], block.verdicts[i]);
    for (size_t i = 0; i < count; i++) masks[i] = (uint8_t)block.verdicts[i];
    return true;
}

bool bp_camera_classify(const bp_camera *camera, bp_placement placement, const bp_aabb *boxes, size_t count,
                        uint8_t *masks) {
    size_t done = 0;
    for (; count - done >= BLOCK; done += BLOCK)
        if (!classify_block(camera, placement, boxes + done, BLOCK, masks + done)) return false;
    if (done == count) return true;

    bp_aabb rest[BLOCK] = {0};
    memcpy(rest, boxes + done, (count - done) * sizeof *rest);
    return classify_block(camera, placement, rest, count - done, masks + done);
}
