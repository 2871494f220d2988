#include "suites/hosted_times.h"

#include "harness/shim.h"

#include <bp/bp.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <thread>
#include <vector>

namespace {

// Times the two in turn, and gives the seconds of each pass, sorted.
template <class Feature, class Yardstick>
std::array<std::vector<double>, 2> timeInTurn(uint32_t passes, Feature feature, Yardstick yardstick) {
    std::array<std::vector<double>, 2> seconds;
    for (uint32_t pass = 0; pass < passes; pass++) {
        const double start = bench_now();
        feature();
        const double middle = bench_now();
        yardstick();
        seconds[1].push_back(bench_now() - middle);
        seconds[0].push_back(middle - start);
    }
    for (std::vector<double> &each : seconds) std::sort(each.begin(), each.end());
    return seconds;
}

// Keeps every core but one busy.
class BusyThreads {
    std::atomic<bool> m_done{false};
    std::vector<std::thread> m_threads;

public:
    explicit BusyThreads(uint32_t cores) {
        for (uint32_t i = 1; i < cores; i++)
            m_threads.emplace_back([this] {
                while (!m_done.load(std::memory_order_relaxed)) {
                }
            });
    }

    ~BusyThreads() {
        m_done = true;
        for (std::thread &thread : m_threads) thread.join();
    }
};

constexpr float Direction[3] = {0.6F, 0.48F, 0.64F};
constexpr float RayLength = 5;

// A frame of single calls, where a wrapper would show most. Both return the sum of the ids that they were told.
uint64_t playInCpp(bp::world &world, bp::span<const bp::aabb> boxes) {
    uint64_t sum = 0;
    for (uint32_t id = 0; id < boxes.size(); id++) world.move(id, boxes[id]).check();
    world.update().check();
    for (bp::pair pair : world.pairs().value()) sum += pair.b;
    for (const bp::aabb &box : boxes) {
        world.visit_box(box, [&](uint32_t id) { sum += id; }).check();
        world.cast_ray(box.max, Direction, RayLength, [&](uint32_t id, float) { sum += id; }).check();
    }
    return sum;
}

uint64_t playInC(bp_world *world, bp::span<const bp::aabb> boxes) {
    const bp_id_visitor addIds = [](void *sum, const uint32_t *ids, size_t count) {
        for (size_t i = 0; i < count; i++) *static_cast<uint64_t *>(sum) += ids[i];
        return 1;
    };
    const bp_hit_visitor addHit = [](void *sum, uint32_t id, float) {
        *static_cast<uint64_t *>(sum) += id;
        return RayLength;
    };
    uint64_t sum = 0;
    bp_status failed = BP_OK;
    bp_pair_span pairs = {};
    for (uint32_t id = 0; id < boxes.size(); id++) failed |= bp_world_move(world, &id, &boxes[id], 1);
    failed |= bp_world_update(world);
    failed |= bp_world_pairs(world, &pairs);
    for (size_t i = 0; i < pairs.count; i++) sum += pairs.data[i].b;
    for (const bp_aabb &box : boxes) {
        failed |= bp_world_visit_box(world, &box, nullptr, addIds, &sum);
        failed |= bp_world_cast_ray(world, box.max, Direction, RayLength, UINT64_MAX, addHit, &sum);
    }
    return failed ? 0 : sum;
}

} // namespace

// Means, since the best pass is one that the busy threads left alone.
hosted_times time_busy_host(const bp_aabb *boxes, uint32_t count, uint32_t passes) {
    constexpr uint32_t SearchesInAPass = 10;
    const BusyThreads busy(bp::pool().threads());
    const bp::pool pool(2);
    bp::sap threaded(pool.config()), serial;
    bp::pairs threadedPairs(pool.config()), serialPairs;
    const auto search = [&](bp::sap &sap, bp::pairs &pairs) {
        for (uint32_t i = 0; i < SearchesInAPass; i++) sap.find({boxes, count}, pairs).check();
    };
    const auto seconds = timeInTurn(
        passes, [&] { search(threaded, threadedPairs); }, [&] { search(serial, serialPairs); });
    const auto mean = [&](const std::vector<double> &each) {
        return std::accumulate(each.begin(), each.end(), 0.0) / (passes * SearchesInAPass);
    };
    return {mean(seconds[0]), mean(seconds[1]), threadedPairs.size() == serialPairs.size()};
}

hosted_times time_cpp_header(const bp_aabb *boxes, uint32_t count, uint32_t passes) {
    bp::world world;
    for (uint32_t id = 0; id < count; id++) world.add(id, boxes[id]).check();
    uint64_t inCpp = 0, inC = 0;
    const auto seconds = timeInTurn(
        passes,
        [&] {
            inCpp = playInCpp(world, {boxes, count});
        },
        [&] {
            inC = playInC(world.handle(), {boxes, count});
        });
    return {seconds[0].front(), seconds[1].front(), inCpp == inC};
}
