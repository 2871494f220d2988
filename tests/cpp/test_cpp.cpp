// Every member of the C++ header, on scenes whose answers are plain to see. Also built without exceptions and RTTI.
#include "check.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <unordered_set>
#include <vector>

// What windows.h and Xlib.h define. The standard headers come first, since only on Windows do they expect it.
#define min(a, b) error
#define max(a, b) error
#define near
#define far
#define Status int
#include <bp/bp.hpp>

namespace {

using Ids = std::vector<uint32_t>;
using Pairs = std::vector<bp::pair>;
using Doubles = std::vector<double>;

template <class Range> auto listOf(const Range &range) { return std::vector(range.begin(), range.end()); }

template <class T> std::vector<T> sorted(std::vector<T> list) {
    std::sort(list.begin(), list.end());
    return list;
}

template <class T> auto appendTo(std::vector<T> &list) {
    list.clear();
    return [&list](T item) { list.push_back(item); };
}

bool refuses(bp::status outcome, const char *words) {
    return outcome.code() == BP_ERR_ARGUMENT && std::strstr(outcome.message(), words) != nullptr;
}

constexpr bp::aabb cubeAt(float x) { return {{x, 0, 0}, {x + 1, 1, 1}}; }

// The first two touch.
constexpr std::array<bp::aabb, 4> row = {cubeAt(0), cubeAt(1), cubeAt(4), cubeAt(8)};
constexpr float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

// Ids 10 to 13, and the last is of category 2.
bp::world rowWorld() {
    bp::world world;
    std::vector<bp::filter> filters(4);
    filters[3].category = 2;
    world.add({10, 11, 12, 13}, row, filters).check();
    return world;
}

void pairsCompareAndHash() {
    constexpr bp::pair low = {1, 9}, high = {2, 3}, same = {1, 9};
    static_assert(low < high && high > low && low != high && low == same && low <= same && high >= low);
    std::unordered_set<bp::pair> keys;
    std::set<size_t> lowBits;
    for (uint32_t a = 0; a < 256; a++) {
        keys.insert({{a, 256}, {a, 256}});
        lowBits.insert(std::hash<bp::pair>()({a, 256}) % 256);
    }
    CHECK(keys.size() == 256 && lowBits.size() > 128);
}

void structsStartFromTheDefaults() {
    constexpr bp::filter plain, wall = plain.with_category(2).with_mask(3).with_group(4).with_space(5).as_static();
    static_assert(plain.category == 1 && plain.mask == UINT64_MAX && plain.group + plain.space + plain.flags == 0);
    static_assert(wall.category == 2 && wall.mask == 3 && wall.group == 4 && wall.space == 5 && wall.flags == 1);
    constexpr bp::scope all, some = all.with_mask(1).with_group(2).with_space(3);
    static_assert(all.mask == UINT64_MAX && some.mask == 1 && some.group == 2 && some.space == 3);
}

void objectsOwnAndMove() {
    static_assert(!std::is_copy_constructible_v<bp::world> && std::is_nothrow_move_assignable_v<bp::world>);
    static_assert(!std::is_copy_constructible_v<bp::pool> && sizeof(bp::world) == sizeof(void *));
    int blocks = 0;
    const bp_allocator counting = {[](void *count, size_t size, size_t) {
                                       ++*static_cast<int *>(count);
                                       return ::operator new(size, std::align_val_t(64));
                                   },
                                   [](void *count, void *block, size_t) {
                                       --*static_cast<int *>(count);
                                       ::operator delete(block, std::align_val_t(64));
                                   },
                                   &blocks};
    bp::pool pool = bp::pool::create(3).value();
    pool = bp::pool(2);
    bp::config config = pool.config();
    config.allocator = &counting;
    CHECK(config.threads == 2);
    {
        bp::world first(config), second = bp::world::create(config).value();
        first.add(1, row[0]).check();
        second = std::move(first);
        const bp::world adopted(second.release());
        CHECK(adopted.box_count() == 1 && second.update().code() == BP_ERR_ARGUMENT && blocks > 0);
    }
    CHECK(blocks == 0);
    config.size = 0;
    CHECK(!bp::sap::create(config).ok() && bp::pool::create(5000).code() == BP_ERR_LIMIT);
}

void failuresNameTheirCause() {
    bp::world world = rowWorld();
    const bp::status taken = world.add({20, 10}, {row[0], row[1]});
    CHECK(taken.code() == BP_ERR_ID && taken.index() == 1 && taken.message() == bp_world_error(world.handle()).message);
    CHECK(world.update().index() == SIZE_MAX);

    bp::sap sap;
    bp::pairs pairs;
    bp::aabb boxes[2];
    bp::hit hits[3];
    double numbers[5];
    const bp::filter one[1];
    for (const bp::status outcome :
         {world.add({1}, row), world.add({1, 2, 3, 4}, row, one), world.move({10, 11}, row),
          world.add_boxes({1}, bp::box_array(row)), world.move_boxes({10}, bp::box_array(row)),
          world.set_filters({10, 11}, one), world.get({10}, boxes), world.get_boxes({10}, numbers),
          world.cast_first({}, hits), world.nearest({0, 0, 0}, 2, hits), sap.find(row, pairs, one),
          sap.find_between(row, row, pairs, {}, one), bp::octgrid().find(row, pairs, one),
          bp::aabbs_from_spheres({}, boxes), bp::aabbs_from_doubles({0}, boxes),
          bp::aabbs_transform(row, identity, boxes)})
        CHECK(refuses(outcome, "differ in length"));
}

void worldEditsAndEvents() {
    bp::world world = rowWorld();
    CHECK(world.reserve(8, 8).ok() && world.update().ok() && listOf(world.begun()) == (Pairs{{10, 11}}));
    CHECK(world.move(11, cubeAt(3)).ok() && world.add(14, row[3], bp::filter().with_mask(2)).ok());
    CHECK(world.update().ok() && listOf(world.ended()) == (Pairs{{10, 11}}) && world.pair_count() == 2);
    CHECK(world.exclude({{12, 11}}).ok() && world.exclusions().value() == (Pairs{{11, 12}}));

    bp::world copy = bp::world::load(world.save().value()).value();
    CHECK(copy.update().ok() && listOf(copy.pairs().value()) == (Pairs{{13, 14}}));
    CHECK(copy.allow({{11, 12}}).ok() && copy.set_filter(14, bp::filter().with_mask(0)).ok() && copy.update().ok());
    CHECK(listOf(copy.pairs().value()) == (Pairs{{11, 12}}));
    const bp::result<bp::world> damaged = bp::world::load({1, 2, 3});
    CHECK(!damaged.ok() && damaged.message() != bp_status_string(damaged.code()));

    CHECK(world.remove(10).ok() && world.remove({11, 12}).ok() && world.ids().value() == (Ids{13, 14}));
    CHECK(world.move({13, 14}, {row[1], row[2]}).ok() && world.set_filters({13}, {bp::filter().as_static()}).ok());
    bp::aabb boxes[2];
    bp::filter filters[2];
    CHECK(world.get({13, 14}, boxes, filters).ok() && boxes[1].min[0] == 4 && filters[0].flags == BP_FILTER_STATIC);
    CHECK(world.set_margin(2).ok() && world.set_skin(3).ok() && world.margin() == 2 && world.skin() == 3);
    CHECK(world.cap_kernel(BP_KERNEL_PLAIN).ok() && world.kernel() == BP_KERNEL_PLAIN);
    CHECK(world.clear().ok() && world.trim().ok() && world.box_count() == 0 && world.memory() > 0);
}

void worldOfDoubles() {
    bp::world world(BP_DOUBLE, 2);
    CHECK(world.type() == BP_DOUBLE && world.dimensions() == 2 && !bp::world::create_typed(BP_DOUBLE, 4).ok());
    const Doubles rows = {5e6, 0, 5e6 + 0.1, 1, 5e6 + 0.2, 0, 5e6 + 0.3, 1};
    CHECK(world.add_boxes({1, 2}, bp::box_array(rows.data(), 2, 2)).ok() && world.update().ok() &&
          world.pair_count() == 0);
    CHECK(world.move_boxes({2, 1}, bp::box_array(rows.data(), 2, 2)).ok());
    Doubles read(8);
    CHECK(world.get_boxes({2, 1}, read).ok() && read == rows);
    bp::hits hits;
    CHECK(world.query(bp::query::nearest({5e6 + 0.25, 0}), hits).ok() && listOf(hits.ids()) == (Ids{1, 2}));
    CHECK(refuses(world.query(bp::query::box(row[0]), hits), "dimensions"));
}

void shortQueries() {
    const bp::world world = rowWorld();
    CHECK(world.prepare_queries().ok());
    uint32_t room[3];
    const bp::aabb everything = {{0, 0, 0}, {9, 1, 1}};
    const bp::plane beyondThree[] = {{{1, 0, 0}, -3}};
    CHECK(world.query_box(everything, room).code() == BP_ERR_LIMIT);
    CHECK(listOf(world.query_box(everything, room, 1).value()) == (Ids{10, 11, 12}));
    CHECK(listOf(world.query_sphere({3, 0, 0}, 1, room).value()) == (Ids{11, 12}));
    CHECK(listOf(world.query_planes(beyondThree, room).value()) == (Ids{12, 13}));
    CHECK(listOf(world.query_frustum(identity, BP_DEPTH_ZERO_TO_ONE, room).value()) == (Ids{10, 11}));
    CHECK(listOf(world.partners(10, room).value()) == Ids{11});
    float distances[3];
    CHECK(listOf(world.query_nearest(std::array{7.F, 0.F, 0.F}, room, distances, 2).value()) == (Ids{13, 12}));
    CHECK(distances[1] == 2);

    Ids ids;
    CHECK(world.visit_box(everything, appendTo(ids), bp::scope().with_mask(2)).ok() && ids == Ids{13});
    CHECK(world.visit_sphere({{3, 0, 0}, 1}, appendTo(ids)).ok() && sorted(ids) == (Ids{11, 12}));
    CHECK(world.visit_planes(beyondThree, appendTo(ids)).ok() && sorted(ids) == (Ids{12, 13}));
    CHECK(world.visit_frustum(identity, BP_DEPTH_ZERO_TO_ONE, appendTo(ids)).ok() && sorted(ids) == (Ids{10, 11}));
    int visits = 0;
    CHECK(world.visit_box(everything, [&](uint32_t) { return ++visits < 2; }).ok() && visits == 2);
}

void castsFollowTheirVisitorsReply() {
    const bp::world world = rowWorld();
    const float origin[3] = {-1, 0, 0};
    auto countHits = [&](auto reply) {
        int count = 0;
        world.cast_ray(origin, {1, 0, 0}, 99, [&](uint32_t, float) { return count++, reply(); }).check();
        return count;
    };
    CHECK(countHits([] {}) == 4 && countHits([] { return true; }) == 4 && countHits([] { return false; }) == 1);
    CHECK(countHits([] { return 5.0F; }) == 3 && countHits([] { return 2.0; }) == 2);

    float last = 0;
    const auto keep = [&](uint32_t, float t) { last = t; };
    CHECK(world.cast_box(cubeAt(-2), {1, 0, 0}, 99, keep, 1).ok() && last == 5);
    CHECK(world.visit_cast({{-1, 0, 0}, {1, 0, 0}, 99, {}}, keep).ok() && last == 9);
}

void batches() {
    const bp::world world = rowWorld();
    const bp::cast casts[] = {{{3, 0, 0}, {1, 0, 0}, 9, {}}, {{3, 0, 0}, {0, 1, 0}, 9, {}}};
    bp::hit hits[2];
    uint8_t any[2];
    bp::pairs pairs;
    CHECK(world.cast_first(casts, hits, {bp::scope().with_mask(2)}).ok() && hits[0].id == 13 && hits[1].id == BP_NO_ID);
    CHECK(world.cast_any(casts, any).ok() && any[0] && !any[1]);
    CHECK(world.overlap_any({cubeAt(20), row[0]}, any).ok() && !any[0] && any[1]);
    CHECK(world.overlap_boxes({row[2], row[3]}, pairs).ok() && listOf(pairs) == (Pairs{{0, 12}, {1, 13}}));
    CHECK(world.overlap_spheres({{{7, 0, 0}, 1}}, pairs).ok() && listOf(pairs) == (Pairs{{0, 13}}));
    CHECK(world.nearest({7, 0, 0}, 2, hits).ok() && hits[0].id == 13 && hits[1].id == 12);
}

void generalQueries() {
    const bp::world world = rowWorld();
    bp::hits hits;
    auto idsOf = [&](const bp::query &question) {
        world.query(question, hits).check();
        return listOf(hits.ids());
    };
    const Doubles matrix(identity, identity + 16), none;
    CHECK(idsOf(bp::query::box(row[0])) == (Ids{10, 11}) && hits.distances(0).empty());
    CHECK(idsOf(bp::query::planes({1, 0, 0, -3}, 1)) == (Ids{12, 13}));
    CHECK(idsOf(bp::query::frustum(matrix, BP_DEPTH_ZERO_TO_ONE)) == (Ids{10, 11}));
    CHECK(idsOf(bp::query::sphere({7, 0, 0}, {1, 2})) == (Ids{13, 12, 13}) && listOf(hits.ids(1)) == (Ids{12, 13}));
    CHECK(idsOf(bp::query::nearest(none)).empty() && hits.row_count() == 0);

    const Doubles directions = {1, 0, 0, -1, 0, 0};
    const bp::query rays = bp::query::ray({3, 0, 0}, directions); // outlives the braces
    const uint32_t skipped[] = {12, 10};
    const bp::scope scopes[] = {bp::scope().with_mask(2), {}};
    CHECK(idsOf(rays) == (Ids{12, 13, 11, 10}) && listOf(hits.distances(1)) == (Doubles{1, 2}));
    CHECK(idsOf(rays.with_limit(1)) == (Ids{12, 11}) && idsOf(rays.with_max_hits(1)) == (Ids{12, 11}));
    CHECK(idsOf(rays.with_skip(skipped)) == (Ids{13, 11}) && idsOf(rays.with_scope(scopes[0])) == Ids{13});
    CHECK(idsOf(rays.with_skip(skipped).with_flags(BP_SKIP_BY_ROW)) == (Ids{13, 11}));
    CHECK(idsOf(rays.with_scopes(scopes)) == (Ids{13, 11, 10}));
    CHECK(world.query(rays.with_limit({1, -1}), hits).index() == 1);
    hits.trim();

    Ids ids;
    CHECK(world.visit(rays, [&](bp::query_hit hit) { return ids.push_back(hit.id), -1.0; }).ok());
    CHECK(world.visit(rays, [&](bp::query_hit hit) { return ids.push_back(hit.id), false; }).ok());
    CHECK(ids == (Ids{12, 11, 12}));
    CHECK(world.visit(rays.with_limit({1, -1}), [](bp::query_hit) {}).index() == 1);
    Doubles seen;
    const bp::query fall = bp::query::box_cast({4, 3, 0, 5, 4, 1}, {0, -1, 0}).with_flags(BP_NORMALS);
    world.visit(fall, [&](bp::query_hit hit) { seen = {hit.distance, hit.normal[1]}; }).check();
    CHECK(seen == (Doubles{2, 1}));
}

void pairSets() {
    bp::pairs before, now, begun, ended;
    CHECK(before.insert({2, 1}).ok() && now.insert({3, 1}).ok() && now.insert({0, 1}).ok() && now.sort().ok());
    CHECK(bp::pairs::diff(before, now, begun, ended).ok() && listOf(begun) == listOf(now) && ended.contains({1, 2}));
    CHECK(now.set_value({1, 3}, 7).ok() && now.get_value({1, 3}).value() == 7 && !now.get_value({5, 6}).ok());
    CHECK(listOf(now.partners(1).value()) == (Ids{0, 3}) && now.remove({1, 3}).ok() && now.size() == 1);
    CHECK(now.narrow_to_spheres({{{0, 0, 0}, 1}, {{3, 0, 0}, 1}}).ok() && now.empty() && now.trim().ok());
    CHECK(now.clear(BP_PAIRS_BETWEEN).ok() && now.kind() == BP_PAIRS_BETWEEN);
}

void boxSearches() {
    bp::sap sap;
    bp::pairs pairs;
    Pairs seen;
    const bp::aabb probe[] = {row[2]};
    const Pairs within = {{0, 1}}, between = {{0, 2}};
    const bp::box_array rows(row), probes(probe);
    CHECK(sap.find(row, pairs).ok() && listOf(pairs) == within);
    CHECK(sap.find(row, pairs, std::vector(4, bp::filter().as_static())).ok() && pairs.empty());
    CHECK(sap.find_between(probe, row, pairs).ok() && listOf(pairs) == between);
    CHECK(sap.find_boxes(rows, pairs).ok() && listOf(pairs) == within);
    CHECK(sap.find_boxes(probes, rows, pairs).ok() && listOf(pairs) == between);
    CHECK(sap.visit(row, appendTo(seen)).ok() && seen == within);
    CHECK(sap.visit_between(probe, row, appendTo(seen)).ok() && seen == between);
    CHECK(sap.visit_boxes(rows, appendTo(seen)).ok() && seen == within);
    CHECK(sap.visit_boxes(probes, rows, appendTo(seen)).ok() && seen == between);
    CHECK(sap.set_axis(BP_AXIS_VARIANCE).ok() && sap.set_margin(1).ok() && sap.set_flags(BP_UNORDERED).ok());
    CHECK(sap.cap_kernel(BP_KERNEL_PLAIN).ok() && sap.kernel() == BP_KERNEL_PLAIN && sap.find(row, pairs).ok());
    CHECK(pairs.size() == 2 && sap.variances()[0] > 0 && sap.next_axis() == BP_AXIS_X && sap.trim().ok());

    bp::octgrid grid;
    CHECK(grid.set_view(identity).ok() && grid.look_at({6, 0, 0}, {6, 0, -1}, {0, 1, 0}).ok() && grid.view()[12] == -6);
    CHECK(grid.set_view(grid.view().data()).ok() && grid.set_jitter(0.5).ok() && grid.set_seed(1).ok());
    CHECK(grid.set_flags(BP_BY_CENTER).ok() && grid.set_margin(0.125).ok() && grid.cap_kernel(BP_KERNEL_PLAIN).ok());
    grid.reset();
    CHECK(grid.boundaries()[0] * grid.boundaries()[0] == 0.25 && grid.kernel() == BP_KERNEL_PLAIN);
    CHECK(grid.find(row, pairs).ok() && listOf(pairs) == within && grid.find_boxes(rows, pairs).ok());
    const uint32_t sector = grid.sector({8.5, 0.5, 0.5});
    CHECK(listOf(grid.members(sector)) == Ids{3} && grid.counts()[sector] == 1 && grid.box_sectors(3) == 1U << sector);
    CHECK(grid.trim().ok());
}

void neighborSearches() {
    bp::sap sap;
    bp::neighbors found;
    const double centers[] = {0, 0, 1, 0, 9, 0};
    const float radii[] = {1, 8, 0};
    const bp::sphere_array spheres(centers, 3, 2, 0.5), points(centers, 3, 2), last(centers + 4, 1, 2);
    const bp::periodic_cell cell(10, 10, 0);
    CHECK(sap.find_spheres(spheres, found, &cell).ok() && listOf(found.columns().pairs) == (Pairs{{0, 1}, {0, 2}}));
    CHECK(found.columns().shifts[2] == -1 && listOf(found.lists().value()[2]) == (Pairs{{2, 0}}));
    CHECK(sap.find_spheres(last, bp::sphere_array(centers, 3, 2, radii), found).ok());
    CHECK(listOf(found.columns().distances) == (Doubles{8, 0}));

    const bp::neighbor_search search(spheres, BP_WITH_VECTORS);
    CHECK(sap.find_neighbors(search, found).ok() && found.columns().vectors[0] == 1);
    CHECK(found.columns().distances.empty() && found.trim().ok());
    double x = 0;
    CHECK(sap.visit_neighbors(search, [&](const bp::neighbor_columns &batch) { x = batch.vectors[0]; }).ok() && x == 1);

    Ids nearest(3);
    CHECK(sap.find_nearest(points, 1, {nearest.data(), nullptr, nullptr}).ok() && nearest == (Ids{1, 0, 1}));
    CHECK(sap.find_nearest(last, points, 3, {nearest.data(), nullptr, nullptr}, 1, &cell).ok());
    CHECK(nearest == (Ids{2, 0, UINT32_MAX}));
}

void meshSearches() {
    bp::sap sap;
    bp::pairs pairs, edges;
    Pairs seen;
    const float vertices[] = {0, 0, 2, 0, 0, 2, 1, 1};
    const uint32_t face[] = {0, 1, 2};
    const uint16_t edge[] = {2, 3};
    bp::mesh mesh(vertices, nullptr, 4, 2);
    mesh.set_faces(face, 1);
    CHECK(sap.find_mesh(mesh, BP_VERTEX_FACE, pairs).ok() && listOf(pairs) == (Pairs{{3, 0}}));
    CHECK(sap.visit_mesh(mesh, BP_VERTEX_FACE, appendTo(seen)).ok() && seen == listOf(pairs));
    CHECK(sap.find_edges(mesh, edges).ok() && edges.size() == 3);
    mesh.set_edges(edges);
    bp::mesh<float, uint16_t> rod(vertices, vertices, 4, 2);
    rod.set_edges(edge, 1);
    CHECK(sap.find_mesh(rod, mesh, BP_EDGE_EDGE, pairs).ok() && listOf(pairs) == (Pairs{{0, 1}, {0, 2}}));
    CHECK(sap.visit_mesh(rod, mesh, BP_EDGE_EDGE, appendTo(seen)).ok() && sorted(seen) == listOf(pairs));
}

void waysToMakeABox() {
    CHECK(bp::aabb_from_sphere({1, 2, 3}, 1).value().max[2] == 4 && bp::aabb_grow(row[0], 1).value().min[0] == -1);
    CHECK(bp::aabb_sweep(row[0], row[3]).value().max[0] == 9 && !bp::aabb_grow(row[0], -1).ok());
    CHECK(bp::aabb_from_doubles({5, 0, 0}, {6, 0, 0}, {5, 0, 0}).value().max[0] == 1);
    CHECK(bp::aabb_transform(row[3], identity).value().max[0] >= 9);
    bp::aabb out[1];
    CHECK(bp::aabbs_from_spheres({{{1, 2, 3}, 1}}, out).ok() && out[0].max[2] == 4);
    CHECK(bp::aabbs_from_doubles({0, 0, 0, 1, 2, 3}, out).ok() && out[0].max[2] == 3);
    CHECK(bp::aabbs_transform({row[3]}, identity, out).ok() && out[0].max[0] >= 9);
}

#ifdef __cpp_exceptions
template <class Thrown, class Call> bool throws(Call call) {
    try {
        (void)call();
    } catch (const Thrown &) {
        return true;
    }
    return false;
}

void uncheckedFailuresThrow() {
    CHECK(throws<bp::error>([] { bp::world().remove(1).check(); }));
    CHECK(throws<bp::error>([] { return bp::aabb_grow(row[0], -1).value(); }));
    CHECK(throws<bp::error>([] { return bp::world(BP_FLOAT, 7); }));
}

void aVisitorThatThrowsLeavesItsObjectUsable() {
    bp::world world = rowWorld();
    bp::sap sap;
    int visits = 0;
    const auto fail = [&](auto...) { throw ++visits; };
    const bp::sphere_array spheres(identity, 5, 3, 9.0);
    const bp::query rays = bp::query::ray({3, 0, 0}, {1, 0, 0, -1, 0, 0});
    CHECK(throws<int>([&] { return world.visit_box(row[0], fail); }));
    CHECK(throws<int>([&] { return world.cast_ray({0, 0, 0}, {1, 0, 0}, 9, fail); }));
    CHECK(throws<int>([&] { return world.visit(rays, fail); }));
    CHECK(throws<int>([&] { return sap.visit_between(row, row, fail); }));
    CHECK(throws<int>([&] { return sap.visit_neighbors(bp::neighbor_search(spheres), fail); }));
    CHECK(visits == 5);

    bp::pairs pairs;
    CHECK(world.move(13, row[2]).ok() && world.update().ok() && world.pair_count() == 2);
    CHECK(sap.find(row, pairs).ok() && pairs.size() == 1);
}
#endif

} // namespace

int main() { // NOLINT(bugprone-exception-escape): that fails the test
    RUN(pairsCompareAndHash);
    RUN(structsStartFromTheDefaults);
    RUN(objectsOwnAndMove);
    RUN(failuresNameTheirCause);
    RUN(worldEditsAndEvents);
    RUN(worldOfDoubles);
    RUN(shortQueries);
    RUN(castsFollowTheirVisitorsReply);
    RUN(batches);
    RUN(generalQueries);
    RUN(pairSets);
    RUN(boxSearches);
    RUN(neighborSearches);
    RUN(meshSearches);
    RUN(waysToMakeABox);
#ifdef __cpp_exceptions
    RUN(uncheckedFailuresThrow);
    RUN(aVisitorThatThrowsLeavesItsObjectUsable);
#endif
}
