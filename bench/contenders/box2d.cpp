// Box2D's b2BroadPhase, a dynamic tree of loose rectangles, on the x and z of scenes whose boxes all overlap in y.
#include "contenders/peer.hpp"

#include <algorithm>
#include <box2d/b2_broad_phase.h>

namespace {

b2AABB toRectangle(const bp_aabb &box) { return {{box.min[0], box.min[2]}, {box.max[0], box.max[2]}}; }

class Box2d {
public:
    explicit Box2d(const scene_frame &frame) {
        for (uint32_t i = 0; i < frame.count; i++) {
            b2AABB rectangle = toRectangle(frame.boxes[i]);
            bodies.push_back(
                {tree.CreateProxy(rectangle, reinterpret_cast<void *>(uintptr_t{i})), rectangle.lowerBound});
        }
        tree.UpdatePairs(this);
        pairs();
    }

    void step(const scene_frame &frame) {
        for (uint32_t i = 0; i < frame.moved_count; i++) {
            Body &body = bodies[frame.moved[i]];
            b2AABB rectangle = toRectangle(frame.boxes[frame.moved[i]]);
            tree.MoveProxy(body.proxy, rectangle, rectangle.lowerBound - body.corner);
            body.corner = rectangle.lowerBound;
        }
        tree.UpdatePairs(this);
    }

    // The tree reports only pairs that may be new. Dropping repeats and those that parted is its contact manager's
    // work.
    const Pairs &pairs() {
        auto parted = [this](bp_pair pair) { return !tree.TestOverlap(bodies[pair.a].proxy, bodies[pair.b].proxy); };
        auto key = [](bp_pair pair) { return uint64_t{pair.a} << 32 | pair.b; };
        found.erase(std::remove_if(found.begin(), found.end(), parted), found.end());
        std::sort(found.begin(), found.end(), [&](bp_pair a, bp_pair b) { return key(a) < key(b); });
        found.erase(std::unique(found.begin(), found.end(), [&](bp_pair a, bp_pair b) { return key(a) == key(b); }),
                    found.end());
        return found;
    }

    void AddPair(void *a, void *b) { found.push_back({idOf(a), idOf(b)}); }

private:
    struct Body {
        int32 proxy;
        b2Vec2 corner;
    };

    static uint32_t idOf(void *userData) { return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(userData)); }

    b2BroadPhase tree;
    std::vector<Body> bodies;
    Pairs found;
};

} // namespace

const contender_calls box2d_calls = pairCalls<Box2d>(/*approximate=*/true, /*patchesPairs=*/true);
