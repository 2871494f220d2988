// Times one simulation on one broad phase.
#pragma once

#include "bullet/simulation.h"

#include <chrono>

template <class Work> double secondsOf(Work work) {
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// A setAabb call is too short to time by itself. This holds a step's calls back, then times them together with the
// pair search.
template <class Broadphase> class Timed : public Broadphase {
    struct Move {
        btBroadphaseProxy *proxy;
        btVector3 low, high;
    };
    std::vector<Move> moves;

public:
    double seconds = 0; // of the latest step

    void setAabb(btBroadphaseProxy *proxy, const btVector3 &low, const btVector3 &high, btDispatcher *) override {
        moves.push_back({proxy, low, high});
    }

    void calculateOverlappingPairs(btDispatcher *dispatcher) override {
        seconds = secondsOf([&] {
            for (const Move &move : moves) Broadphase::setAabb(move.proxy, move.low, move.high, dispatcher);
            Broadphase::calculateOverlappingPairs(dispatcher);
        });
        moves.clear();
    }
};

struct Measurement {
    double broadPhaseSeconds = 0, stepSeconds = 0; // means
    bool foundAllPairs = false;                    // in the last step
};

// Bodies that fall stay in the air throughout. Bodies that rest lie asleep on the floor, in one layer.
template <class Broadphase> Measurement measure(bool falling, int bodies, int steps) {
    Timed<Broadphase> broadphase;
    Simulation simulation(broadphase);
    if (falling) simulation.addCloud(bodies, 50);
    int width = static_cast<int>(std::ceil(std::sqrt(bodies)));
    for (int i = 0; i < bodies && !falling; i++) {
        int row = i / width;
        btVector3 position(btScalar(2 * (i % width)), 0.5, btScalar(2 * row));
        simulation.addBody(position).setActivationState(ISLAND_SLEEPING);
    }

    const int warmUp = std::max(2, steps / 4);
    for (int i = 0; i < warmUp; i++) simulation.step();
    Measurement result;
    for (int i = 0; i < steps; i++) {
        result.stepSeconds += secondsOf([&] { simulation.step(); }) / steps;
        result.broadPhaseSeconds += broadphase.seconds / steps;
    }
    const ProxyPairs cached = simulation.cachedPairs(), exact = simulation.bruteForcePairs();
    result.foundAllPairs = std::includes(cached.begin(), cached.end(), exact.begin(), exact.end());
    return result;
}
