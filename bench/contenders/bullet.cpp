// Bullet's btDbvtBroadphase: two dynamic trees of loose boxes, and a hashed pair cache.
#include "contenders/peer.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <LinearMath/btAabbUtil2.h>

namespace {

btVector3 toVector(const float *xyz) { return {xyz[0], xyz[1], xyz[2]}; }

uint32_t idOf(const btBroadphaseProxy *proxy) {
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(proxy->m_clientObject));
}

struct IdCollector : btBroadphaseAabbCallback {
    uint32_t *next;
    explicit IdCollector(uint32_t *ids) : next(ids) {}
    bool process(const btBroadphaseProxy *proxy) override {
        *next++ = idOf(proxy);
        return true;
    }
};

// The tree has no way to shorten a ray: it visits every leaf on the way.
struct ClosestHit : btBroadphaseRayCallback {
    btVector3 origin;
    float closest = SEGMENT_MISSED;

    explicit ClosestHit(const segment &ray) : origin(toVector(ray.origin)) {
        for (int axis = 0; axis < 3; axis++) {
            m_rayDirectionInverse[axis] = ray.reach[axis] == 0 ? BT_LARGE_FLOAT : 1 / ray.reach[axis];
            m_signs[axis] = ray.reach[axis] < 0;
        }
        m_lambda_max = 1;
    }

    bool process(const btBroadphaseProxy *proxy) override {
        const btVector3 bounds[2] = {proxy->m_aabbMin, proxy->m_aabbMax};
        btScalar t = 0;
        if (btRayAabb2(origin, m_rayDirectionInverse, m_signs, bounds, t, 0, btMin(closest, 1.0f)))
            closest = btMax(t, 0.0f);
        return true;
    }
};

// Bullet can search for each box as it moves, or defer that and set tree against tree, which wins if most have moved.
template <bool deferred> class Bullet {
public:
    explicit Bullet(const scene_frame &frame) {
        tree.m_deferedcollide = deferred;
        for (uint32_t i = 0; i < frame.count; i++) proxies.push_back(createProxy(frame, i));
        tree.calculateOverlappingPairs(nullptr);
    }

    // destroyProxy scans every pair, so free the proxies directly.
    ~Bullet() {
        for (btBroadphaseProxy *proxy : proxies) btAlignedFree(proxy);
    }

    void step(const scene_frame &frame) {
        for (uint32_t i = 0; i < frame.moved_count; i++) {
            uint32_t id = frame.moved[i];
            if (frame.replaced) {
                tree.destroyProxy(proxies[id], nullptr);
                proxies[id] = createProxy(frame, id);
            } else {
                setBounds(id, frame.boxes[id]);
            }
        }
        tree.calculateOverlappingPairs(nullptr);
    }

    const Pairs &pairs() {
        const btBroadphasePairArray &cache = tree.getOverlappingPairCache()->getOverlappingPairArray();
        found.clear();
        for (int i = 0; i < cache.size(); i++) found.push_back({idOf(cache[i].m_pProxy0), idOf(cache[i].m_pProxy1)});
        return found;
    }

    size_t queryBox(const bp_aabb &box, uint32_t *ids) {
        IdCollector collector(ids);
        tree.aabbTest(toVector(box.min), toVector(box.max), collector);
        return static_cast<size_t>(collector.next - ids);
    }

    float closestHit(const segment &ray) {
        ClosestHit hit(ray);
        tree.rayTest(hit.origin, hit.origin + toVector(ray.reach), hit);
        return hit.closest;
    }

    void moveOne(uint32_t id, const bp_aabb &box) {
        tree.m_deferedcollide = true; // only the tree is wanted, not the box's pairs
        setBounds(id, box);
        tree.m_deferedcollide = deferred;
    }

private:
    btBroadphaseProxy *createProxy(const scene_frame &frame, uint32_t id) {
        bool still = frame_is_static(&frame, id);
        int group = still ? btBroadphaseProxy::StaticFilter : btBroadphaseProxy::DefaultFilter;
        int mask = still ? btBroadphaseProxy::DefaultFilter : btBroadphaseProxy::AllFilter;
        return tree.createProxy(toVector(frame.boxes[id].min), toVector(frame.boxes[id].max), BOX_SHAPE_PROXYTYPE,
                                reinterpret_cast<void *>(uintptr_t{id}), group, mask, nullptr);
    }

    void setBounds(uint32_t id, const bp_aabb &box) {
        tree.setAabb(proxies[id], toVector(box.min), toVector(box.max), nullptr);
    }

    btDbvtBroadphase tree;
    std::vector<btBroadphaseProxy *> proxies;
    Pairs found;
};

} // namespace

const contender_calls bullet_calls = treeCalls<Bullet<false>>();
const contender_calls deferred_bullet_calls = treeCalls<Bullet<true>>();
