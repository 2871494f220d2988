// nanoflann's k-d tree: queries for nearest points in float, and particles' neighbours in double.
#include "contenders/specialist.h"

#include <nanoflann.hpp>

namespace {

template <class Number> struct Cloud {
    const Number *points;
    size_t count;
    size_t kdtree_get_point_count() const { return count; }
    Number kdtree_get_pt(size_t index, size_t axis) const { return points[3 * index + axis]; }
    template <class Bounds> bool kdtree_get_bbox(Bounds & /* computed by the tree */) const { return false; }
};

template <class Number>
using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<Number, Cloud<Number>>, Cloud<Number>, 3,
                                                 uint32_t>;

std::vector<float> corners(const bp_aabb *boxes, uint32_t count) {
    std::vector<float> points;
    for (uint32_t i = 0; i < count; i++) points.insert(points.end(), boxes[i].min, boxes[i].min + 3);
    return points;
}

struct Points {
    std::vector<float> points;
    Cloud<float> cloud;
    Tree<float> tree;
    Points(const bp_aabb *boxes, uint32_t count)
        : points(corners(boxes, count)), cloud{points.data(), count}, tree(3, cloud) {}
};

double nearest(void *self, const float *points, size_t count, size_t k) {
    uint32_t ids[MOST_NEAREST];
    float squares[MOST_NEAREST];
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        static_cast<Points *>(self)->tree.knnSearch(points + 3 * i, k, ids, squares);
        sum += std::sqrt(squares[k - 1]);
    }
    return sum;
}

using Pairs = std::vector<bp_pair>;

// Takes one point's neighbours straight into the pairs, with no list or sort of its own.
struct LaterNeighbors {
    Pairs &pairs;
    uint32_t asker;
    double squaredCutoff;
    double worstDist() const { return squaredCutoff; }
    static bool full() { return true; }
    bool addPoint(double /* squared distance */, uint32_t other) {
        if (other > asker) pairs.push_back({asker, other});
        return true;
    }
};

// Asking in the tree's own order keeps its nodes in the cache.
bp_pair_span findPairs(void *self, const double *points, uint32_t count, double cutoff) {
    constexpr size_t leafSize = 24;
    Pairs &pairs = *static_cast<Pairs *>(self);
    pairs.clear();
    Cloud<double> cloud{points, count};
    Tree<double> tree(3, cloud, {leafSize});
    for (uint32_t asker : tree.vAcc) {
        LaterNeighbors neighbors{pairs, asker, cutoff * cutoff};
        tree.findNeighbors(neighbors, points + 3 * size_t{asker}, {});
    }
    return {pairs.data(), pairs.size()};
}

// The nearest of all is the point itself, or one in the same place.
void findNearest(void * /* self */, const double *points, uint32_t count, size_t k, uint32_t *ids, double *distances) {
    Cloud<double> cloud{points, count};
    Tree<double> tree(3, cloud);
    for (size_t asker : tree.vAcc) {
        uint32_t found[MOST_NEAREST + 1];
        double squares[MOST_NEAREST + 1];
        const size_t places = tree.knnSearch(points + 3 * asker, k + 1, found, squares);
        for (size_t place = 1; place < places; place++) {
            ids[asker * k + place - 1] = found[place];
            distances[asker * k + place - 1] = std::sqrt(squares[place]);
        }
    }
}

} // namespace

const query_calls nanoflann_calls = {
    [](const bp_aabb *boxes, uint32_t count) -> void * { return new Points(boxes, count); },
    [](void *self) { delete static_cast<Points *>(self); },
    nullptr,
    nullptr,
    nullptr,
    nearest};

const particle_calls nanoflann_particle_calls = {[]() -> void * { return new Pairs; },
                                                 [](void *self) { delete static_cast<Pairs *>(self); }, findPairs,
                                                 nullptr, findNearest};
