// FCL's dynamic AABB tree in float, with one tree for static boxes and one for the rest.
#include "contenders/peer.hpp"

#include <deque>
#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/shape/box.h>

namespace {

struct Object : fcl::CollisionObjectf {
    uint32_t id;
    Object(const std::shared_ptr<fcl::CollisionGeometryf> &shape, uint32_t index) : CollisionObject(shape), id(index) {}
    void setBounds(const bp_aabb &box) {
        aabb.min_ = fcl::Vector3f(box.min);
        aabb.max_ = fcl::Vector3f(box.max);
    }
};

class Fcl {
public:
    explicit Fcl(const scene_frame &frame) {
        std::shared_ptr<fcl::CollisionGeometryf> shape = std::make_shared<fcl::Boxf>(1.0f, 1.0f, 1.0f);
        std::vector<fcl::CollisionObjectf *> movingObjects, stillObjects;
        for (uint32_t i = 0; i < frame.count; i++) {
            objects.emplace_back(shape, i).setBounds(frame.boxes[i]);
            (frame_is_static(&frame, i) ? stillObjects : movingObjects).push_back(&objects.back());
        }
        moving.registerObjects(movingObjects);
        still.registerObjects(stillObjects);
        search();
    }

    // Refits the whole tree. Reinserting only the moved objects loses pairs: FCL ignores moves below about 1e-5 of
    // the coordinate.
    void step(const scene_frame &frame) {
        for (uint32_t i = 0; i < frame.moved_count; i++) objects[frame.moved[i]].setBounds(frame.boxes[frame.moved[i]]);
        moving.update();
        search();
    }

    const Pairs &pairs() const { return found; }

private:
    static bool report(fcl::CollisionObjectf *a, fcl::CollisionObjectf *b, void *pairs) {
        static_cast<Pairs *>(pairs)->push_back({static_cast<Object *>(a)->id, static_cast<Object *>(b)->id});
        return false;
    }

    void search() {
        found.clear();
        moving.collide(&found, report);
        moving.collide(&still, &found, report);
    }

    std::deque<Object> objects;
    fcl::DynamicAABBTreeCollisionManagerf moving, still;
    Pairs found;
};

} // namespace

const contender_calls fcl_calls = pairCalls<Fcl>(false);
