#include "tree/metric.h"

/* Smaller differences between the axes are part of the scene, and are left alone. */
#define LEAST_RESCALING 4.0
#define MOST_RESCALING 0x1p40
#define LONGEST_SIDE (FLT_MAX / 0x1p44F) /* so that weighted sums of sides stay finite */

static float median_of(const float *values, uint32_t count) {
    uint32_t i = 0;
    for (; i + 1 < count; i++) {
        uint32_t lesser = 0;
        uint32_t greater = 0;
        for (uint32_t other = 0; other < count; other++) {
            lesser += values[other] < values[i];
            greater += values[other] > values[i];
        }
        if (lesser <= count / 2 && greater <= count / 2) break;
    }
    return values[i];
}

/* From the least high edge to the greatest low edge, which no tall box can widen. */
static bp_aabb extent_of(const bp_aabb *sample, uint32_t count) {
    bp_aabb extent;
    for (int axis = 0; axis < BP_AXES; axis++) {
        float least_high = INFINITY;
        float greatest_low = -INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            least_high = bp_min_float(least_high, sample[i].max[axis]);
            greatest_low = bp_max_float(greatest_low, sample[i].min[axis]);
        }
        extent.min[axis] = bp_clamp_float(bp_min_float(least_high, greatest_low), -FLT_MAX, FLT_MAX);
        extent.max[axis] = bp_clamp_float(bp_max_float(least_high, greatest_low), -FLT_MAX, FLT_MAX);
    }
    return extent;
}

/* An axis is in other units as far as both the boxes and the scene are longer on it, or both shorter. Thin plates in a
 * cube, or cubes on a flat map, differ in one way only. */
static void weigh_axes(bp_metric *metric, const double spreads[BP_AXES]) {
    int widest = -1;
    for (int axis = 0; axis < BP_AXES; axis++) {
        metric->weights[axis] = 1;
        if (metric->sizes[axis] > 0 && spreads[axis] > 0 &&
            (widest < 0 || spreads[axis] * metric->sizes[widest] > spreads[widest] * metric->sizes[axis]))
            widest = axis;
    }
    for (int axis = 0; widest >= 0 && axis < BP_AXES; axis++) {
        if (!(metric->sizes[axis] > 0 && spreads[axis] > 0)) continue;
        const double by_size = (double)metric->sizes[axis] / metric->sizes[widest];
        const double by_spread = spreads[axis] / spreads[widest]; /* never the greater of the two */
        if (by_spread > LEAST_RESCALING) metric->weights[axis] = (float)(1 / fmin(by_spread, MOST_RESCALING));
        if (by_size < 1 / LEAST_RESCALING) metric->weights[axis] = (float)fmin(1 / by_size, MOST_RESCALING);
    }
}

/* On an axis where all boxes overlap, a side counts for about one box, however long it is. */
static void set_caps(bp_metric *metric, const double spreads[BP_AXES]) {
    double one_box = INFINITY;
    for (int axis = 0; axis < BP_AXES; axis++)
        if (metric->sizes[axis] > 0) one_box = fmin(one_box, (double)metric->weights[axis] * metric->sizes[axis]);
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double scene =
            metric->sizes[axis] < spreads[axis] && metric->sizes[axis] < LONGEST_SIDE ? spreads[axis] : 0;
        const double box = one_box < INFINITY ? one_box / metric->weights[axis] : 0;
        metric->caps[axis] = (float)fmin(2 * (scene + box), LONGEST_SIDE);
    }
}

bp_metric bp_metric_of(const bp_aabb *sample, uint32_t count) {
    BP_ASSERT(count >= 1 && count <= BP_METRIC_SAMPLE);
    bp_metric metric = {.extent = extent_of(sample, count)};
    float sides[BP_AXES][BP_METRIC_SAMPLE] = {{0}};
    for (uint32_t i = 0; i < count; i++) {
        const bp_aabb clipped = bp_wide_narrow(bp_metric_clip(&metric, &sample[i]));
        for (int axis = 0; axis < BP_AXES; axis++)
            sides[axis][i] = bp_min_float(clipped.max[axis] - clipped.min[axis], LONGEST_SIDE);
    }
    double spreads[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        metric.sizes[axis] = median_of(sides[axis], count);
        spreads[axis] = (double)metric.extent.max[axis] - metric.extent.min[axis];
    }
    weigh_axes(&metric, spreads);

    set_caps(&metric, spreads);
    return metric;
}
