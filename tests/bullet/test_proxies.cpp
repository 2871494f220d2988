// Drives BpBulletBroadphase with bare proxies, in scenes that once made it wrong or slow. Also built with -ffast-math.
#include "cpp/check.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <random>
#include <vector>

namespace {
struct {
    size_t queries, refusedPairsRead;
} work;
} // namespace

#define BP_BULLET_COUNT(counter) (work.counter++)
// As windows.h does. The standard headers come first, since only on Windows do they expect it.
#define min(a, b) error
#define max(a, b) error
#include <bp_bullet.h>

namespace {

struct Scene {
    BpBulletBroadphase broadphase;
    std::vector<btBroadphaseProxy *> proxies;
    const btVector3 unit{1, 1, 1};

    explicit Scene(btOverlappingPairCache *cache = nullptr) : broadphase(cache) {}

    btBroadphaseProxy *create(const btVector3 &low, int group = 1, int mask = -1) {
        return broadphase.createProxy(low, low + unit, BOX_SHAPE_PROXYTYPE, nullptr, group, mask, nullptr);
    }

    void addLattice(int count, btScalar start, btScalar spacing, int group = 1, int mask = -1) {
        for (int i = 0; i < count; i++) {
            const int row = i / 10 % 10, layer = i / 100;
            btVector3 cell(btScalar(i % 10), btScalar(row), btScalar(layer));
            proxies.push_back(create(unit * start + cell * spacing, group, mask));
        }
    }

    void place(size_t index, const btVector3 &low) { broadphase.setAabb(proxies[index], low, low + unit, nullptr); }
    void nudge(size_t index, btScalar x) { place(index, proxies[index]->m_aabbMin + btVector3(x, 0, 0)); }
    btOverlappingPairCache &cache() { return *broadphase.getOverlappingPairCache(); }

    int step() {
        broadphase.calculateOverlappingPairs(nullptr);
        return cache().getNumOverlappingPairs();
    }

    bool stepIsExact() {
        int missing = step();
        for (size_t a = 0; a < proxies.size(); a++)
            for (size_t b = 0; b < a; b++) {
                btBroadphaseProxy &p = *proxies[a], &q = *proxies[b];
                if (!TestAabbAgainstAabb2(p.m_aabbMin, p.m_aabbMax, q.m_aabbMin, q.m_aabbMax)) continue;
                if (!cache().findPair(&p, &q)) return false;
                missing--;
            }
        return missing == 0;
    }
};

void farBodiesStayApart() {
    Scene scene;
    for (btScalar start : {btScalar(4e7), btScalar(4e8)}) {
        scene.addLattice(1000, start, 3);
        CHECK(scene.step() == 0);
    }
}

// Quarters are exact in float near the origin, and in double everywhere.
void bodiesTravelFarAndComeBack() {
    btSortedOverlappingPairCache deferred;
    for (btOverlappingPairCache *cache : std::vector<btOverlappingPairCache *>{nullptr, &deferred}) {
        Scene scene(cache);
        std::mt19937 random(1);
        const btScalar places[] = {0, 8386, btScalar(4e8)};
        auto somewhere = [&] {
            btScalar x = places[random() % 3] + btScalar(random() % 24) / 4;
            return btVector3(x, btScalar(random() % 8) / 4, 0);
        };
        for (int i = 0; i < 60; i++) scene.proxies.push_back(scene.create(somewhere(), i % 8 ? 1 : 16));
        for (int step = 0; step < 200; step++) {
            scene.place(random() % 60, somewhere());
            scene.nudge(random() % 60, btScalar(step % 2 ? 0.25 : -0.25));
            if (!cache && step % 3 == 0) {
                btBroadphaseProxy *&reborn = scene.proxies[random() % 60];
                const btVector3 low = reborn->m_aabbMin;
                scene.broadphase.destroyProxy(reborn, nullptr);
                reborn = scene.create(low);
            }
            CHECK(scene.stepIsExact());
        }
    }
}

void aCharacterReachesAheadWhileItIsOne() {
    Scene scene;
    scene.addLattice(2, 0, btScalar(1.0625));
    for (int group : {1, int(btBroadphaseProxy::CharacterFilter), 1}) {
        scene.proxies[0]->m_collisionFilterGroup = group;
        scene.nudge(0, 0);
        CHECK(scene.step() == (group == 1 ? 0 : 1));
    }
}

void oneNanBoxLeavesTheOthersPaired() {
    Scene scene;
    scene.addLattice(4, 0, 1);
    CHECK(scene.step() == 3);
    btScalar nan;
    volatile int allOnes = 0xFF; // hidden from the compiler
    std::memset(&nan, allOnes, sizeof nan);
    scene.broadphase.setAabb(scene.proxies[0], btVector3(nan, 0, 0), scene.unit, nullptr);
    CHECK(scene.step() == 2);
    scene.nudge(3, 5);
    CHECK(scene.step() == 1);
}

struct CountingFilter : btOverlapFilterCallback {
    mutable int questions = 0;
    bool accepts = false;
    bool needBroadphaseCollision(btBroadphaseProxy *, btBroadphaseProxy *) const override {
        questions++;
        return accepts;
    }
};

void onlyTheRefusedPairsOfMoversAreOfferedAgain() {
    Scene scene;
    CountingFilter filter;
    scene.cache().setOverlapFilterCallback(&filter);
    scene.addLattice(1000, 0, btScalar(0.75));
    CHECK(scene.step() == 0 && filter.questions > 10000);
    work.refusedPairsRead = 0;
    for (bool accepts : {false, true}) {
        filter.questions = 0;
        filter.accepts = accepts;
        for (size_t i = 0; i < scene.proxies.size(); i++) scene.nudge(i, btScalar(i < 2 ? 0.0625 : 0));
        const int pairsOfTheFirstTwo = 7 + 11 - 1;
        CHECK(scene.step() == (accepts ? pairsOfTheFirstTwo : 0) && filter.questions == pairsOfTheFirstTwo);
    }
    CHECK(work.refusedPairsRead < 100);
}

// A query would have the library build a tree of the movers.
void charactersAmongMoversNeedNoQuery() {
    Scene scene;
    scene.addLattice(1000, 0, 3);
    scene.addLattice(10, -100, 3, btBroadphaseProxy::CharacterFilter);
    for (size_t step = 0; step < 4; step++) {
        const size_t queries = work.queries;
        for (size_t i = 0; i < 1000; i++) scene.nudge(i, 0.25);
        for (size_t i = 0; i < 10; i++) {
            btBroadphaseProxy *met = scene.proxies[100 * step + i];
            scene.place(1000 + i, met->m_aabbMin);
            CHECK(scene.cache().findPair(scene.proxies[1000 + i], met) != nullptr);
        }
        CHECK(scene.step() == 10);
        CHECK(step == 0 || work.queries == queries);
    }
}

} // namespace

int main() {
    if (sizeof(btScalar) > sizeof(float)) {
        RUN(farBodiesStayApart);
        RUN(bodiesTravelFarAndComeBack);
    }
    RUN(aCharacterReachesAheadWhileItIsOne);
    RUN(oneNanBoxLeavesTheOthersPaired);
    RUN(onlyTheRefusedPairsOfMoversAreOfferedAgain);
    RUN(charactersAmongMoversNeedNoQuery);
}
