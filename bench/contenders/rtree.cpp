// Boost's R-tree, packed from all the boxes at once.
#include "contenders/specialist.h"

// Not all of Boost.Geometry, which takes several times as long to compile.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace {

namespace geometry = boost::geometry;
using Box = geometry::model::box<geometry::model::point<float, 3, geometry::cs::cartesian>>;
using Entry = std::pair<Box, uint32_t>;
using Tree = geometry::index::rtree<Entry, geometry::index::linear<16>>;

Box toBox(const bp_aabb &box) { return {{box.min[0], box.min[1], box.min[2]}, {box.max[0], box.max[1], box.max[2]}}; }

void *create(const bp_aabb *boxes, uint32_t count) {
    std::vector<Entry> entries;
    for (uint32_t id = 0; id < count; id++) entries.emplace_back(toBox(boxes[id]), id);
    return new Tree(entries);
}

void destroy(void *self) { delete static_cast<Tree *>(self); }

double overlaps(void *self, const bp_aabb *boxes, size_t count) {
    uint64_t sum = 0;
    auto add = boost::make_function_output_iterator([&](const Entry &entry) { sum += entry.second; });
    for (size_t i = 0; i < count; i++)
        static_cast<Tree *>(self)->query(geometry::index::intersects(toBox(boxes[i])), add);
    return static_cast<double>(sum);
}

} // namespace

const query_calls rtree_calls = {create, destroy, nullptr, nullptr, overlaps, nullptr};
