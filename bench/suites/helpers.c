/* The calls of bp/box.h, each on every box of a scene. */
#include "harness/must.h"
#include "suites/suites.h"

#include <bp/bp.h>
#include <math.h>

static const double ORIGIN[3] = {.1, .2, .3};

typedef struct inputs {
    uint32_t count;
    const bp_aabb *boxes;
    bp_sphere *spheres;
    double (*doubles)[6];
    float (*matrices)[16];
} inputs;

static void from_spheres(const inputs *in, bp_aabb *out) {
    for (uint32_t i = 0; i < in->count; i++)
        MUST(bp_aabb_from_sphere(in->spheres[i].center, in->spheres[i].radius, &out[i]));
}

static void grow(const inputs *in, bp_aabb *out) {
    for (uint32_t i = 0; i < in->count; i++) MUST(bp_aabb_grow(&in->boxes[i], .1f, &out[i]));
}

static void sweep(const inputs *in, bp_aabb *out) {
    for (uint32_t i = 0; i < in->count; i++) MUST(bp_aabb_sweep(&in->boxes[i], &in->boxes[in->count - 1 - i], &out[i]));
}

static void from_doubles(const inputs *in, bp_aabb *out) {
    for (uint32_t i = 0; i < in->count; i++)
        MUST(bp_aabb_from_doubles(in->doubles[i], in->doubles[i] + 3, ORIGIN, &out[i]));
}

static void transform(const inputs *in, bp_aabb *out) {
    for (uint32_t i = 0; i < in->count; i++) MUST(bp_aabb_transform(&in->boxes[i], in->matrices[i], &out[i]));
}

static void all_from_spheres(const inputs *in, bp_aabb *out) {
    MUST(bp_aabbs_from_spheres(in->spheres, in->count, out));
}

static void all_from_doubles(const inputs *in, bp_aabb *out) {
    MUST(bp_aabbs_from_doubles(in->doubles[0], in->count, ORIGIN, out));
}

static void transform_all(const inputs *in, bp_aabb *out) {
    MUST(bp_aabbs_transform(in->boxes, in->count, in->matrices[0], in->count, out));
}

static const struct helper {
    const char *name;
    void (*pass)(const inputs *in, bp_aabb *out);
} helpers[] = {{"bp_aabb_from_sphere", from_spheres},
               {"bp_aabb_grow", grow},
               {"bp_aabb_sweep", sweep},
               {"bp_aabb_from_doubles", from_doubles},
               {"bp_aabb_transform", transform},
               {"bp_aabbs_from_spheres", all_from_spheres},
               {"bp_aabbs_from_doubles", all_from_doubles},
               {"bp_aabbs_transform", transform_all}};

/* Each box has a turn and a shift of its own, and doubles that no float holds. */
static inputs make_inputs(const scene_frame *frame) {
    const inputs in = {frame->count, frame->boxes, must_allocate(frame->count, sizeof *in.spheres),
                       must_allocate(frame->count, sizeof *in.doubles),
                       must_allocate(frame->count, sizeof *in.matrices)};
    for (uint32_t i = 0; i < frame->count; i++) {
        const bp_aabb *box = &frame->boxes[i];
        in.spheres[i] = (bp_sphere){{box->min[0], box->min[1], box->min[2]}, box->max[0] - box->min[0]};
        float *matrix = in.matrices[i];
        matrix[0] = matrix[5] = cosf(box->min[0]);
        matrix[1] = sinf(box->min[0]);
        matrix[4] = -matrix[1];
        matrix[10] = matrix[15] = 1;
        for (int axis = 0; axis < 3; axis++) {
            matrix[12 + axis] = box->max[axis];
            in.doubles[i][axis] = box->min[axis] * 1.1, in.doubles[i][3 + axis] = box->max[axis] * 1.1;
        }
    }
    return in;
}

void run_helpers(bench_state *state, const heat *turn, scene *played) {
    const inputs in = make_inputs(scene_current(played));
    bp_aabb *out = must_allocate(in.count, sizeof *out);
    double all_seconds = 0;
    for (const struct helper *each = helpers; each < helpers + LENGTH(helpers); each++) {
        each->pass(&in, out);
        const double start = bench_now();
        for (uint32_t pass = 0; pass < turn->frames; pass++) each->pass(&in, out);
        const double seconds = (bench_now() - start) / turn->frames / in.count;
        bench_record_figure(state, each->name, 1e3 * seconds);
        all_seconds += seconds;
    }
    race_record_mean(state, all_seconds);
    free(out);
    free(in.spheres);
    free(in.doubles);
    free(in.matrices);
}
