// Holds BpBulletBroadphase against brute force and against btDbvtBroadphase, in real Bullet worlds.
#include "cpp/check.h"
#include "simulation.h"
#include <bp_bullet.h>

#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <limits>
#include <thread>

namespace {

void stepAndCheck(Simulation &simulation, int steps = 1) {
    for (int i = 0; i < steps; i++) {
        simulation.step();
        CHECK(simulation.cachedPairs() == simulation.bruteForcePairs());
    }
}

// Overlapping bodies that stay where they are put.
btRigidBody &addFloating(Simulation &simulation, btScalar x, int group = btBroadphaseProxy::DefaultFilter,
                         int mask = btBroadphaseProxy::AllFilter) {
    btRigidBody &body = simulation.addBody(btVector3(x, 10, 0), group, mask & ~btBroadphaseProxy::StaticFilter);
    body.setGravity(btVector3(0, 0, 0));
    body.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    return body;
}

bool arePaired(Simulation &simulation, btCollisionObject &a, btCollisionObject &b) {
    return simulation.cache().findPair(a.getBroadphaseHandle(), b.getBroadphaseHandle()) != nullptr;
}

struct Collector : btBroadphaseAabbCallback {
    std::vector<const btBroadphaseProxy *> proxies;
    bool process(const btBroadphaseProxy *proxy) override {
        proxies.push_back(proxy);
        return true;
    }
};

size_t countInBox(btBroadphaseInterface &broadphase, const btVector3 &low, const btVector3 &high) {
    Collector collector;
    broadphase.aabbTest(low, high, collector);
    return collector.proxies.size();
}

void playFallingBodies(btOverlappingPairCache *cache, int bodies, int steps) {
    BpBulletBroadphase broadphase(cache);
    Simulation simulation(broadphase);
    simulation.addCloud(bodies, 1);
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < 3; i++) {
            simulation.removeBody(1 + static_cast<size_t>(step * 37 + i * 101) % (simulation.bodies.size() - 1));
            int group = btBroadphaseProxy::DebrisFilter;
            simulation.addBody(btVector3(8, 5, 8) + simulation.within(4), group, ~group);
        }
        simulation.world.refreshBroadphaseProxy(simulation.bodies[static_cast<size_t>(step) + 1].get());
        stepAndCheck(simulation);
    }
    CHECK(simulation.cache().getNumOverlappingPairs() > bodies);
    for (const auto &body : simulation.bodies) CHECK(body->getCenterOfMassPosition().y() > -1);
}

void fallingBodies() { playFallingBodies(nullptr, 2000, 70); }

void cachesOfTheCallers() {
    btHashedOverlappingPairCache hashed;
    playFallingBodies(&hashed, 200, 60);
    btSortedOverlappingPairCache deferred;
    playFallingBodies(&deferred, 200, 60);
}

std::vector<int> rayHits(const btCollisionWorld &world, const btVector3 &from, const btVector3 &to) {
    btCollisionWorld::AllHitsRayResultCallback hits(from, to);
    world.rayTest(from, to, hits);
    std::vector<int> indices;
    indices.reserve(static_cast<size_t>(hits.m_collisionObjects.size()));
    for (int i = 0; i < hits.m_collisionObjects.size(); i++)
        indices.push_back(hits.m_collisionObjects[i]->getUserIndex());
    std::sort(indices.begin(), indices.end());
    return indices;
}

btScalar sweepFraction(const btCollisionWorld &world, const btVector3 &from, const btVector3 &to) {
    btSphereShape probe(btScalar(0.7));
    btCollisionWorld::ClosestConvexResultCallback hit(from, to);
    const btQuaternion &upright = btQuaternion::getIdentity();
    world.convexSweepTest(&probe, btTransform(upright, from), btTransform(upright, to), hit);
    return hit.m_closestHitFraction;
}

void queriesAgreeWithTheTree() {
    BpBulletBroadphase broadphase;
    btDbvtBroadphase tree;
    Simulation ours(broadphase), theirs(tree);
    ours.addCloud(1000, 1);
    theirs.addCloud(1000, 1);
    for (int step = 0; step < 20; step++) ours.step();
    for (size_t i = 0; i < ours.bodies.size(); i++)
        theirs.bodies[i]->setCenterOfMassTransform(ours.bodies[i]->getCenterOfMassTransform());
    for (Simulation *simulation : {&ours, &theirs}) {
        simulation->world.getDispatchInfo().m_useContinuous = false;
        simulation->world.updateAabbs(); // no step follows: queries must see these boxes at once
    }

    size_t hitCount = 0, sweepsThatHit = 0;
    for (int i = 0; i < 500; i++) {
        btVector3 from = btVector3(15, 12, 15) + ours.within(11), to = from + ours.within(15);
        if (i % 5 == 0) to.setValue(from.x(), -1, from.z());
        std::vector<int> hits = rayHits(ours.world, from, to);
        CHECK(hits == rayHits(theirs.world, from, to));
        hitCount += hits.size();
        btScalar fraction = sweepFraction(ours.world, from, to);
        CHECK(btFabs(fraction - sweepFraction(theirs.world, from, to)) < btScalar(1e-4));
        sweepsThatHit += fraction < 1;

        btVector3 high = from + btVector3(1, 1, 1) * btScalar(i % 25);
        size_t expected = 0;
        for (const auto &body : ours.bodies) {
            const btBroadphaseProxy &proxy = *body->getBroadphaseHandle();
            expected += TestAabbAgainstAabb2(from, high, proxy.m_aabbMin, proxy.m_aabbMax);
        }
        CHECK(countInBox(broadphase, from, high) == expected);
    }
    CHECK(hitCount > 200 && sweepsThatHit > 100);
    CHECK(countInBox(broadphase, btVector3(-99, -99, -99), btVector3(99, 99, 99)) == ours.bodies.size());
}

// Along +x, with lambda in units of length.
struct RayCounter : btBroadphaseRayCallback {
    int visits = 0;
    btScalar lambdaAfterVisit;
    RayCounter(btScalar lambda, btScalar after) : lambdaAfterVisit(after) {
        m_rayDirectionInverse.setValue(1, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
        m_signs[0] = m_signs[1] = m_signs[2] = 0;
        m_lambda_max = lambda;
    }
    bool process(const btBroadphaseProxy *) override {
        visits++;
        m_lambda_max = lambdaAfterVisit;
        return false;
    }
};

int countOnRay(btBroadphaseInterface &broadphase, btScalar lambda, btScalar lambdaAfterVisit) {
    RayCounter counter(lambda, lambdaAfterVisit);
    broadphase.rayTest(btVector3(0, 0, 0), btVector3(100, 0, 0), counter);
    return counter.visits;
}

// Cubes of side 2 at x = 10, 20 and so on. Their group is 0, which must not hide them from queries.
std::vector<btBroadphaseProxy *> addRow(btBroadphaseInterface &broadphase, int count) {
    std::vector<btBroadphaseProxy *> row;
    for (int i = 1; i <= count; i++) {
        btVector3 center(btScalar(10 * i), 0, 0), half(1, 1, 1);
        row.push_back(
            broadphase.createProxy(center - half, center + half, BOX_SHAPE_PROXYTYPE, nullptr, 0, 0, nullptr));
    }
    return row;
}

void raysFollowLambdaMax() {
    BpBulletBroadphase broadphase;
    addRow(broadphase, 12);
    CHECK(countOnRay(broadphase, 100, 100) == 10);
    CHECK(countOnRay(broadphase, 45, 45) == 4);
    CHECK(countOnRay(broadphase, 100, 25) == 2);
    btVector3 low, high;
    broadphase.getBroadphaseAabb(low, high);
    CHECK(low == btVector3(9, -1, -1) && high == btVector3(121, 1, 1));
}

void raysFromSeveralThreads() {
    BpBulletBroadphase broadphase;
    std::vector<btBroadphaseProxy *> row = addRow(broadphase, 10);
    for (int left = 9; left >= 0; left--) {
        broadphase.setAabb(row[static_cast<size_t>(left)], btVector3(0, 5, 0), btVector3(1, 6, 1), nullptr);
        int theirCount = 0;
        std::thread other([&] { theirCount = countOnRay(broadphase, 100, 100); });
        int ourCount = countOnRay(broadphase, 100, 100);
        other.join();
        CHECK(ourCount == left && theirCount == left);
    }
}

void ghostSeesItsOverlaps() {
    BpBulletBroadphase broadphase;
    Simulation simulation(broadphase);
    simulation.addCloud(300, 1);
    btBoxShape shape(btVector3(3, 2, 3));
    btPairCachingGhostObject ghost;
    ghost.setCollisionShape(&shape);
    ghost.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    ghost.getWorldTransform().setOrigin(btVector3(6, 3, 6));
    simulation.world.addCollisionObject(&ghost, btBroadphaseProxy::SensorTrigger, btBroadphaseProxy::AllFilter);
    CHECK(ghost.getNumOverlappingObjects() > 0);

    for (int step = 0; step < 40; step++) {
        // A visit elsewhere between steps must leave no pairs behind.
        ghost.getWorldTransform().setOrigin(btVector3(15, 3, 15));
        simulation.world.updateSingleAabb(&ghost);
        Collector around;
        broadphase.aabbTest(ghost.getBroadphaseHandle()->m_aabbMin, ghost.getBroadphaseHandle()->m_aabbMax, around);
        CHECK(around.proxies.size() > 1);
        for (const btBroadphaseProxy *proxy : around.proxies) {
            auto &other = *static_cast<btCollisionObject *>(proxy->m_clientObject);
            CHECK(&other == &ghost || arePaired(simulation, ghost, other));
        }
        ghost.getWorldTransform().setOrigin(btVector3(6 + btScalar(step) / 5, 3, 6));
        simulation.removeBody(1 + static_cast<size_t>(step) * 5);
        simulation.addBody(btVector3(14, 4, 14) + simulation.within(2));
        stepAndCheck(simulation);
        int expected = 0;
        for (const auto &body : simulation.bodies) {
            bool seen = ghost.getOverlappingPairs().findLinearSearch2(body.get()) >= 0;
            CHECK(seen == arePaired(simulation, ghost, *body));
            expected += seen;
        }
        CHECK(expected > 0 && ghost.getNumOverlappingObjects() == expected);
        CHECK(ghost.getOverlappingPairCache()->getNumOverlappingPairs() == expected);
    }
    simulation.world.removeCollisionObject(&ghost);
    CHECK(ghost.getNumOverlappingObjects() == 0);
}

// How far a character gets into, or beyond, a wall whose face is at x = 0.
btScalar depthOfWalk(btBroadphaseInterface &broadphase, btScalar start, btScalar stride, btScalar thickness) {
    Simulation simulation(broadphase);
    btBoxShape wallShape(btVector3(thickness / 2, 5, 5));
    btRigidBody wall(0, nullptr, &wallShape);
    wall.getWorldTransform().setOrigin(btVector3(thickness / 2, 5, 0));
    simulation.world.addRigidBody(&wall);

    const btScalar radius = btScalar(0.3);
    btCapsuleShape shape(radius, 1);
    btPairCachingGhostObject ghost;
    ghost.setCollisionShape(&shape);
    btKinematicCharacterController character(&ghost, &shape, btScalar(0.3), btVector3(0, 1, 0));
    ghost.setWorldTransform(btTransform(btQuaternion::getIdentity(), btVector3(start, 1, 0)));
    simulation.world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::AllFilter);
    simulation.world.addAction(&character);
    character.setWalkDirection(btVector3(stride, 0, 0));
    btScalar furthest = start;
    for (int step = 0; step < 50; step++) {
        simulation.step();
        furthest = btMax(furthest, ghost.getWorldTransform().getOrigin().x());
    }
    simulation.world.removeAction(&character);
    simulation.world.removeCollisionObject(&ghost);
    simulation.world.removeRigidBody(&wall);
    return furthest + radius;
}

struct Walks {
    btScalar deepest = 0; // of those that the wall stopped
    int through = 0;
};

template <class Broadphase> Walks walkAtAWall(btScalar stride, btScalar thickness) {
    Walks walks;
    for (int phase = 0; phase < 20; phase++) {
        Broadphase broadphase;
        const btScalar depth = depthOfWalk(broadphase, -2 - stride * btScalar(phase) / 20, stride, thickness);
        CHECK(depth > -stride); // it got there
        if (depth > 2)
            walks.through++;
        else
            walks.deepest = btMax(walks.deepest, depth);
    }
    return walks;
}

void charactersStopAtAWallAsOnTheTree() {
    for (btScalar stride : {btScalar(0.15), btScalar(0.5)}) {
        const Walks ours = walkAtAWall<BpBulletBroadphase>(stride, btScalar(0.1));
        const Walks tree = walkAtAWall<btDbvtBroadphase>(stride, btScalar(0.1));
        CHECK(ours.through <= tree.through && ours.deepest <= tree.deepest + btScalar(1e-3));
    }
}

struct SwitchableFilter : btOverlapFilterCallback {
    bool accepts = true;
    bool needBroadphaseCollision(btBroadphaseProxy *, btBroadphaseProxy *) const override { return accepts; }
};

void filterCallbackOverridesMasks() {
    BpBulletBroadphase broadphase;
    Simulation simulation(broadphase);
    btRigidBody &a = addFloating(simulation, 0, 4, ~4), &b = addFloating(simulation, 0.5, 4, ~4);
    stepAndCheck(simulation);
    CHECK(!arePaired(simulation, a, b));

    SwitchableFilter filter;
    filter.accepts = false;
    simulation.cache().setOverlapFilterCallback(&filter);
    stepAndCheck(simulation);
    CHECK(!arePaired(simulation, a, b));

    filter.accepts = true;
    for (btRigidBody *body : {&a, &b}) body->setLinearVelocity(btVector3(0, 1, 0));
    stepAndCheck(simulation);
    CHECK(arePaired(simulation, a, b));

    simulation.cache().setOverlapFilterCallback(nullptr);
    stepAndCheck(simulation);
    CHECK(!arePaired(simulation, a, b));
}

void masksChangedInPlace() {
    BpBulletBroadphase broadphase;
    Simulation simulation(broadphase);
    btRigidBody &a = addFloating(simulation, 0), &b = addFloating(simulation, 0.5);
    for (int mask : {0, 1, 0}) {
        a.getBroadphaseHandle()->m_collisionFilterMask = mask;
        stepAndCheck(simulation);
        CHECK(arePaired(simulation, a, b) == (mask != 0));
    }
}

void pairsThatAProgramRemovesComeBack() {
    BpBulletBroadphase broadphase;
    Simulation simulation(broadphase);
    btRigidBody &a = addFloating(simulation, 0), &b = addFloating(simulation, 0.5);
    stepAndCheck(simulation);
    simulation.cache().cleanProxyFromPairs(a.getBroadphaseHandle(), simulation.world.getDispatcher());
    stepAndCheck(simulation);
    simulation.cache().removeOverlappingPairsContainingProxy(a.getBroadphaseHandle(), simulation.world.getDispatcher());
    CHECK(!arePaired(simulation, a, b));
    stepAndCheck(simulation);
    CHECK(arePaired(simulation, a, b));
}

void badBoxesOverlapNothing() {
    const btScalar nan = std::numeric_limits<btScalar>::quiet_NaN();
    const btVector3 low(-1, -1, -1), high(1, 1, 1);
    for (const btVector3 &badLow : {btVector3(0, nan, 0), btVector3(0, 0, 2)}) {
        BpBulletBroadphase broadphase;
        auto overlaps = [&] {
            broadphase.calculateOverlappingPairs(nullptr);
            int pairs = broadphase.getOverlappingPairCache()->getNumOverlappingPairs();
            CHECK(countInBox(broadphase, low, high) == static_cast<size_t>(1 + pairs));
            return pairs == 1;
        };
        broadphase.createProxy(low, high, BOX_SHAPE_PROXYTYPE, nullptr, 1, 1, nullptr);
        btBroadphaseProxy *proxy = broadphase.createProxy(badLow, high, BOX_SHAPE_PROXYTYPE, nullptr, 1, 1, nullptr);
        CHECK(!overlaps());
        broadphase.setAabb(proxy, low, high, nullptr);
        CHECK(overlaps());
        broadphase.setAabb(proxy, badLow, high, nullptr);
        CHECK(!overlaps());

        CHECK(countInBox(broadphase, badLow, high) == 0);
        RayCounter counter(1, 1);
        broadphase.rayTest(low, btVector3(nan, 0, 0), counter);
        CHECK(counter.visits == 0);
    }
}

struct CountsErrors : BpBulletBroadphase {
    using BpBulletBroadphase::BpBulletBroadphase;
    int errors = 0;
    void reportError(const char *, bp_status) override { errors++; }
};

void recoversWhenMemoryReturns() {
    bool hasMemory = true;
    bp_allocator allocator = {
        [](void *has, size_t size, size_t) { return *static_cast<bool *>(has) ? btAlignedAlloc(size, 64) : nullptr; },
        [](void *, void *block, size_t) { btAlignedFree(block); }, &hasMemory};
    bp_config config = {sizeof config, 0, 0, &allocator, nullptr};
    CountsErrors broadphase(nullptr, &config);
    Simulation simulation(broadphase);
    simulation.addCloud(20, 1);
    stepAndCheck(simulation, 10);

    hasMemory = false;
    simulation.addCloud(1000, 8);
    simulation.removeBody(3);
    simulation.step();
    CHECK(broadphase.errors > 0);
    CHECK(countInBox(broadphase, btVector3(-99, -99, -99), btVector3(99, 99, 99)) == simulation.bodies.size());
    CHECK(!rayHits(simulation.world, btVector3(0, 30, 0), btVector3(0, 1, 0)).empty());

    hasMemory = true;
    broadphase.errors = 0;
    stepAndCheck(simulation, 3);
    CHECK(broadphase.errors == 0);
}

} // namespace

int main() {
    RUN(fallingBodies);
    RUN(cachesOfTheCallers);
    RUN(queriesAgreeWithTheTree);
    RUN(raysFollowLambdaMax);
    RUN(raysFromSeveralThreads);
    RUN(ghostSeesItsOverlaps);
    RUN(charactersStopAtAWallAsOnTheTree);
    RUN(filterCallbackOverridesMasks);
    RUN(masksChangedInPlace);
    RUN(pairsThatAProgramRemovesComeBack);
    RUN(badBoxesOverlapNothing);
    RUN(recoversWhenMemoryReturns);
}
