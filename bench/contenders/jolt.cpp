// Jolt's BroadPhaseQuadTree, with a static and a moving layer. The moved boxes are its active bodies.
// Compiled without access control, to write a body's bounds and active index as Jolt's own step does.
#include "contenders/peer.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Body/BodyManager.h>
#include <Jolt/Physics/Body/BodyPair.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseQuadTree.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <algorithm>

namespace {

using namespace JPH;

enum Layer : uint8 { StillLayer, MovingLayer };

Vec3 toVector(const float *xyz) { return {xyz[0], xyz[1], xyz[2]}; }

AABox toBox(const bp_aabb &box) { return {toVector(box.min), toVector(box.max)}; }

struct Layers : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 2; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(static_cast<uint8>(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(BroadPhaseLayer) const override { return "layer"; }
#endif
};

struct PairCollector : BodyPairCollector {
    Pairs hits;
    void AddHit(const BodyPair &pair) override { hits.push_back({pair.mBodyA.GetIndex(), pair.mBodyB.GetIndex()}); }
};

struct IdCollector : CollideShapeBodyCollector {
    uint32_t *next;
    explicit IdCollector(uint32_t *ids) : next(ids) {}
    void AddHit(const BodyID &id) override { *next++ = id.GetIndex(); }
};

struct ClosestHit : RayCastBodyCollector {
    float closest = SEGMENT_MISSED;
    void AddHit(const BroadPhaseCastResult &hit) override {
        closest = std::max(hit.mFraction, 0.0f);
        UpdateEarlyOutFraction(hit.mFraction);
    }
};

class Jolt {
public:
    explicit Jolt(const scene_frame &frame) {
        RegisterDefaultAllocator();
        bodies.Init(frame.count + 1024, 0, layers); // the tree's node pool is sized from this
        tree.Init(&bodies, layers);
        BodyCreationSettings settings(new SphereShape(1), RVec3::sZero(), Quat::sIdentity(), EMotionType::Static,
                                      StillLayer);
        std::vector<BodyID> ids;
        std::vector<uint32_t> movable;
        for (uint32_t i = 0; i < frame.count; i++) {
            bool still = frame_is_static(&frame, i);
            settings.mMotionType = still ? EMotionType::Static : EMotionType::Dynamic;
            settings.mObjectLayer = still ? StillLayer : MovingLayer;
            bodies.AddBody(bodies.AllocateBody(settings));
            body(i).mBounds = toBox(frame.boxes[i]);
            ids.push_back(body(i).GetID());
            if (!still) movable.push_back(i);
        }
        add(ids);
        tree.Optimize();
        activate(movable.data(), movable.size());
        findPairs();
        pairs();
    }

    void step(const scene_frame &frame) {
        activate(frame.moved, frame.moved_count);
        tree.FrameSync();
        if (frame.replaced) replaceActive(frame);
        tree.LockModifications();
        if (!frame.replaced) moveActive(frame);
        tree.UpdateFinalize(tree.UpdatePrepare()); // rebuild first, so that the search gets the tight tree
        findPairs();
        tree.UnlockModifications();
    }

    // Jolt finds only pairs with an active body. This adds the earlier pairs among the rest.
    const Pairs &pairs() {
        auto stale = [this](bp_pair pair) { return body(pair.a).IsActive() || body(pair.b).IsActive(); };
        found.erase(std::remove_if(found.begin(), found.end(), stale), found.end());
        found.insert(found.end(), collector.hits.begin(), collector.hits.end());
        return found;
    }

    size_t queryBox(const bp_aabb &box, uint32_t *ids) const {
        IdCollector hits(ids);
        tree.CollideAABox(toBox(box), hits, {}, {});
        return static_cast<size_t>(hits.next - ids);
    }

    float closestHit(const segment &ray) const {
        ClosestHit hit;
        tree.CastRay({toVector(ray.origin), toVector(ray.reach)}, hit, {}, {});
        return hit.closest;
    }

    void moveOne(uint32_t index, const bp_aabb &box) {
        BodyID id = body(index).GetID();
        body(index).mBounds = toBox(box);
        tree.NotifyBodiesAABBChanged(&id, 1, false);
    }

private:
    // Jolt sorts every batch that it is given; these are the sizes that its PhysicsSystem uses.
    static constexpr size_t notifyBatch = 64, findBatch = 16;

    Body &body(uint32_t index) { return *bodies.GetBodies()[index]; }

    void add(std::vector<BodyID> &ids) {
        int count = static_cast<int>(ids.size());
        tree.AddBodiesFinalize(ids.data(), count, tree.AddBodiesPrepare(ids.data(), count));
    }

    // Only the part of (de)activation that the pair search reads: no sleep timers, no atomics.
    void activate(const uint32_t *moved, size_t count) {
        if (std::equal(active.begin(), active.end(), moved, moved + count)) return;
        for (uint32_t i : active) body(i).mMotionProperties->mIndexInActiveBodies = Body::cInactiveIndex;
        active.assign(moved, moved + count);
        activeIds.clear();
        for (uint32_t i : active) {
            body(i).mMotionProperties->mIndexInActiveBodies = i;
            activeIds.push_back(body(i).GetID());
        }
    }

    void moveActive(const scene_frame &frame) {
        for (size_t first = 0; first < active.size(); first += notifyBatch) {
            size_t count = std::min(notifyBatch, active.size() - first);
            for (size_t i = first; i < first + count; i++) body(active[i]).mBounds = toBox(frame.boxes[active[i]]);
            tree.NotifyBodiesAABBChanged(&activeIds[first], static_cast<int>(count), false);
        }
    }

    void replaceActive(const scene_frame &frame) {
        if (active.empty()) return;
        tree.RemoveBodies(activeIds.data(), static_cast<int>(activeIds.size()));
        for (uint32_t i : active) body(i).mBounds = toBox(frame.boxes[i]);
        add(activeIds);
    }

    void findPairs() {
        collector.hits.clear();
        for (size_t first = 0; first < active.size(); first += findBatch) {
            int count = static_cast<int>(std::min(findBatch, active.size() - first));
            tree.FindCollidingPairs(&activeIds[first], count, 0.0f, {}, {}, collector);
        }
    }

    Layers layers;
    BodyManager bodies;
    BroadPhaseQuadTree tree;
    PairCollector collector;
    std::vector<uint32_t> active;
    std::vector<BodyID> activeIds;
    Pairs found;
};

} // namespace

const contender_calls jolt_calls = treeCalls<Jolt>(/*patchesPairs=*/true);
