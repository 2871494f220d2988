/* Embree on one thread, with the boxes as user geometry: one call for each ray, or for each packet of rays. */
#include "contenders/specialist.h"
#include "harness/must.h"

#include <embree3/rtcore.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct embree {
    RTCDevice device;
    RTCScene scene;
} embree;

typedef struct ray_context {
    struct RTCIntersectContext base;
    float origin[3], rate[3];
} ray_context;

static void bound(const struct RTCBoundsFunctionArguments *call) {
    const bp_aabb *box = (const bp_aabb *)call->geometryUserPtr + call->primID;
    *call->bounds_o =
        (struct RTCBounds){box->min[0], box->min[1], box->min[2], 0, box->max[0], box->max[1], box->max[2], 0};
}

/* Where the ray enters the box, or -1 if not before leave. */
static inline float entry(const bp_aabb *box, const void *context, float leave) {
    const ray_context *ray = context;
    float enter = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float low = (box->min[axis] - ray->origin[axis]) * ray->rate[axis];
        const float high = (box->max[axis] - ray->origin[axis]) * ray->rate[axis];
        enter = larger(enter, smaller(low, high));
        leave = smaller(leave, larger(low, high));
    }
    return enter <= leave ? enter : -1;
}

static void intersect(const struct RTCIntersectFunctionNArguments *call) {
    struct RTCRay *ray = &((struct RTCRayHit *)call->rayhit)->ray;
    const float t = entry((const bp_aabb *)call->geometryUserPtr + call->primID, call->context, ray->tfar);
    if (t >= 0) ray->tfar = t;
}

static void occlude(const struct RTCOccludedFunctionNArguments *call) {
    struct RTCRay *ray = (struct RTCRay *)call->ray;
    if (entry((const bp_aabb *)call->geometryUserPtr + call->primID, call->context, ray->tfar) >= 0)
        ray->tfar = -INFINITY;
}

/* ---- Packets ---- */

enum { PACKET = 8 };

typedef struct packet_context {
    struct RTCIntersectContext base;
    float origins[3][PACKET], rates[3][PACKET];
} packet_context;

/* Sets tfar of each ray that meets the box: to where it does, or to -infinity if any hit will do. */
static inline void meet_packet(const bp_aabb *box, const void *context, const int *valid, struct RTCRayN *rays,
                               unsigned count, bool is_any) {
    if (count != PACKET) give_up("Embree", "has no packets of 8 rays on this processor");
    const packet_context *packet = context;
    const bp_aabb edges = *box;
    float *tfar = ((struct RTCRay8 *)rays)->tfar, ends[PACKET];
#pragma GCC unroll 1 /* so that the lanes become one vector */
    for (int lane = 0; lane < PACKET; lane++) {
        const float end = tfar[lane];
        float enter = 0, leave = end;
        for (int axis = 0; axis < 3; axis++) {
            const float low = (edges.min[axis] - packet->origins[axis][lane]) * packet->rates[axis][lane];
            const float high = (edges.max[axis] - packet->origins[axis][lane]) * packet->rates[axis][lane];
            enter = larger(enter, smaller(low, high));
            leave = smaller(leave, larger(low, high));
        }
        ends[lane] = ((valid[lane] != 0) & (enter <= leave)) ? (is_any ? -INFINITY : enter) : end;
    }
    memcpy(tfar, ends, sizeof ends);
}

static void intersect_packet(const struct RTCIntersectFunctionNArguments *call) {
    meet_packet((const bp_aabb *)call->geometryUserPtr + call->primID, call->context, call->valid,
                (struct RTCRayN *)call->rayhit, call->N, false);
}

static void occlude_packet(const struct RTCOccludedFunctionNArguments *call) {
    meet_packet((const bp_aabb *)call->geometryUserPtr + call->primID, call->context, call->valid, call->ray, call->N,
                true);
}

static double cast_packets(RTCScene scene, const bp_cast *casts, size_t count, bool is_any) {
    double sum = 0;
    for (size_t first = 0; first < count; first += PACKET) {
        packet_context context;
        rtcInitIntersectContext(&context.base);
        context.base.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
        _Alignas(32) int valid[PACKET];
        struct RTCRayHit8 query;
        struct RTCRay8 *rays = &query.ray;
        for (size_t lane = 0; lane < PACKET; lane++) {
            valid[lane] = first + lane < count ? -1 : 0;
            const bp_cast *cast = &casts[valid[lane] ? first + lane : first];
            const float *from = cast->origin, *by = cast->direction;
            for (int axis = 0; axis < 3; axis++)
                context.origins[axis][lane] = from[axis], context.rates[axis][lane] = 1 / by[axis];
            rays->org_x[lane] = from[0], rays->org_y[lane] = from[1], rays->org_z[lane] = from[2];
            rays->dir_x[lane] = by[0], rays->dir_y[lane] = by[1], rays->dir_z[lane] = by[2];
            rays->tnear[lane] = rays->time[lane] = 0, rays->tfar[lane] = cast->max_t;
            rays->mask[lane] = query.hit.geomID[lane] = UINT32_MAX, rays->id[lane] = rays->flags[lane] = 0;
        }
        if (is_any)
            rtcOccluded8(valid, scene, &context.base, rays);
        else
            rtcIntersect8(valid, scene, &context.base, &query);
        for (size_t lane = 0; lane < PACKET && valid[lane]; lane++)
            sum += is_any ? (float)(rays->tfar[lane] < 0) : rays->tfar[lane];
    }
    return sum;
}

/* ---- The contenders ---- */

static void *create_with(const bp_aabb *boxes, uint32_t count, RTCIntersectFunctionN first, RTCOccludedFunctionN any) {
    embree *self = must_allocate(1, sizeof *self);
    self->device = rtcNewDevice("threads=1");
    if (!self->device) give_up("Embree", "has no device");
    self->scene = rtcNewScene(self->device);
    rtcSetSceneBuildQuality(self->scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry geometry = rtcNewGeometry(self->device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, count);
    rtcSetGeometryUserData(geometry, (void *)boxes);
    rtcSetGeometryBoundsFunction(geometry, bound, NULL);
    rtcSetGeometryIntersectFunction(geometry, first);
    rtcSetGeometryOccludedFunction(geometry, any);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(self->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(self->scene);
    return self;
}

static void *create(const bp_aabb *boxes, uint32_t count) { return create_with(boxes, count, intersect, occlude); }

static void *create_for_packets(const bp_aabb *boxes, uint32_t count) {
    return create_with(boxes, count, intersect_packet, occlude_packet);
}

static void destroy(void *opaque) {
    embree *self = opaque;
    rtcReleaseScene(self->scene);
    rtcReleaseDevice(self->device);
    free(self);
}

static inline void aim(const bp_cast *cast, ray_context *context, struct RTCRay *ray) {
    const float *from = cast->origin, *by = cast->direction;
    rtcInitIntersectContext(&context->base);
    for (int axis = 0; axis < 3; axis++) context->origin[axis] = from[axis], context->rate[axis] = 1 / by[axis];
    *ray = (struct RTCRay){from[0], from[1], from[2], 0, by[0], by[1], by[2], 0, cast->max_t, UINT32_MAX, 0, 0};
}

static double first_hits(void *opaque, const bp_cast *rays, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        ray_context context;
        struct RTCRayHit query = {.hit.geomID = RTC_INVALID_GEOMETRY_ID};
        aim(&rays[i], &context, &query.ray);
        rtcIntersect1(((embree *)opaque)->scene, &context.base, &query);
        sum += query.ray.tfar;
    }
    return sum;
}

static double any_hits(void *opaque, const bp_cast *rays, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        ray_context context;
        struct RTCRay ray;
        aim(&rays[i], &context, &ray);
        rtcOccluded1(((embree *)opaque)->scene, &context.base, &ray);
        sum += ray.tfar < 0;
    }
    return sum;
}

static double first_hits_in_packets(void *opaque, const bp_cast *rays, size_t count) {
    return cast_packets(((embree *)opaque)->scene, rays, count, false);
}

static double any_hits_in_packets(void *opaque, const bp_cast *rays, size_t count) {
    return cast_packets(((embree *)opaque)->scene, rays, count, true);
}

const query_calls embree_packet_calls = {.create = create_for_packets,
                                         .destroy = destroy,
                                         .first_hits = first_hits_in_packets,
                                         .any_hits = any_hits_in_packets};
const query_calls embree_calls = {.create = create, .destroy = destroy, .first_hits = first_hits, .any_hits = any_hits};
