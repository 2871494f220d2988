/* Embree on one thread, with the boxes as user geometry and one call for each ray. */
#include "contenders/specialist.h"
#include "harness/must.h"

#include <embree3/rtcore.h>
#include <math.h>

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

static void *create(const bp_aabb *boxes, uint32_t count) {
    embree *self = must_allocate(1, sizeof *self);
    self->device = rtcNewDevice("threads=1");
    if (!self->device) give_up("Embree", "has no device");
    self->scene = rtcNewScene(self->device);
    RTCGeometry geometry = rtcNewGeometry(self->device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, count);
    rtcSetGeometryUserData(geometry, (void *)boxes);
    rtcSetGeometryBoundsFunction(geometry, bound, NULL);
    rtcSetGeometryIntersectFunction(geometry, intersect);
    rtcSetGeometryOccludedFunction(geometry, occlude);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(self->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(self->scene);
    return self;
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

const query_calls embree_calls = {.create = create, .destroy = destroy, .first_hits = first_hits, .any_hits = any_hits};
