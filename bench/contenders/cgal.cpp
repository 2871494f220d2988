// CGAL's box intersection, a streamed segment tree, on closed boxes and from scratch each frame.
#include "contenders/peer.hpp"

#include <CGAL/box_intersection_d.h>
#include <cmath>

namespace {

struct Box {
    using NT = float;
    using ID = uint32_t;
    bp_aabb bounds;
    ID index;
    static constexpr int dimension() { return 3; }
    float min_coord(int axis) const { return bounds.min[axis]; }
    float max_coord(int axis) const { return bounds.max[axis]; }
    ID id() const { return index; }
};

class Cgal {
public:
    explicit Cgal(const scene_frame &frame) {
        uint32_t staticCount = 0;
        for (uint32_t i = 0; i < frame.count; i++) staticCount += frame_is_static(&frame, i);
        // A second search, between the two kinds, costs more than it saves unless most boxes are static.
        bool split = staticCount > frame.count / 2;
        for (uint32_t i = 0; i < frame.count; i++)
            (split && frame_is_static(&frame, i) ? still : moving).push_back({frame.boxes[i], i});
        step(frame);
    }

    void step(const scene_frame &frame) {
        // Below this many boxes CGAL scans instead of recursing. Its default, 10, is much slower. The best is about 100
        // for 1,000 boxes, and 1,000 for 100,000.
        const std::ptrdiff_t cutoff = std::lround(std::sqrt(10.0 * frame.count));
        constexpr auto closed = CGAL::Box_intersection_d::CLOSED;
        auto report = [this](const Box &a, const Box &b) { found.push_back({a.index, b.index}); };
        for (Box &box : moving) box.bounds = frame.boxes[box.index];
        found.clear();
        CGAL::box_self_intersection_d(moving.begin(), moving.end(), report, cutoff, closed);
        CGAL::box_intersection_d(moving.begin(), moving.end(), still.begin(), still.end(), report, cutoff, closed);
    }

    const Pairs &pairs() const { return found; }

private:
    std::vector<Box> moving, still; // CGAL permutes both
    Pairs found;
};

} // namespace

// Approximate, because a single search also pairs static boxes.
const contender_calls cgal_calls = pairCalls<Cgal>(true);
