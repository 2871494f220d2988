// A Bullet world of cubes and balls over a floor, on any broad phase. The test and the benchmark share it.
#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <random>
#include <utility>
#include <vector>

using ProxyPairs = std::vector<std::pair<int, int>>; // unique ids, sorted

class Simulation {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btSequentialImpulseConstraintSolver solver;
    btGhostPairCallback ghostCallback;
    btStaticPlaneShape floor{btVector3(0, 1, 0), 0};
    btBoxShape cube{btVector3(0.5, 0.5, 0.5)};
    btSphereShape ball{0.5};
    std::mt19937 random{1};

public:
    std::vector<std::unique_ptr<btRigidBody>> bodies; // the floor is first
    btDiscreteDynamicsWorld world;

    explicit Simulation(btBroadphaseInterface &broadphase) : world(&dispatcher, &broadphase, &solver, &configuration) {
        cache().setInternalGhostPairCallback(&ghostCallback);
        bodies.emplace_back(new btRigidBody(0, nullptr, &floor));
        world.addRigidBody(bodies.back().get());
    }

    // Bullet scans every pair for each body that it removes, so drop the pairs first.
    ~Simulation() {
        struct : btOverlapCallback {
            bool processOverlap(btBroadphasePair &) override { return true; }
        } removeAll;
        cache().processAllOverlappingPairs(&removeAll, &dispatcher);
        cache().setInternalGhostPairCallback(nullptr);
    }

    btOverlappingPairCache &cache() { return *world.getPairCache(); }

    void step() { world.stepSimulation(btScalar(1) / 60, 0); }

    btScalar between(btScalar low, btScalar high) { return low + (high - low) * btScalar(random() >> 8) / (1 << 24); }

    btVector3 within(btScalar reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }

    btRigidBody &addBody(const btVector3 &position, int group = btBroadphaseProxy::DefaultFilter,
                         int mask = btBroadphaseProxy::AllFilter) {
        btCollisionShape *shape = bodies.size() % 2 ? static_cast<btCollisionShape *>(&cube) : &ball;
        btVector3 inertia;
        shape->calculateLocalInertia(1, inertia);
        bodies.emplace_back(new btRigidBody(1, nullptr, shape, inertia));
        btRigidBody &body = *bodies.back();
        body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), position));
        body.setUserIndex(static_cast<int>(bodies.size()));
        world.addRigidBody(&body, group, mask);
        return body;
    }

    void removeBody(size_t index) {
        world.removeRigidBody(bodies[index].get());
        bodies.erase(bodies.begin() + static_cast<std::ptrdiff_t>(index));
    }

    // A cloud of tumbling bodies, two units apart and four times as wide as high, whose underside is at a height.
    void addCloud(int count, btScalar height) {
        int width = static_cast<int>(std::ceil(std::cbrt(4.0 * count)));
        for (int i = 0; i < count; i++) {
            int layer = i / width / width;
            btVector3 cell(btScalar(i % width), btScalar(layer), btScalar(i / width % width));
            btRigidBody &body = addBody(2 * cell + btVector3(0, height, 0) + within(btScalar(0.3)));
            body.setLinearVelocity(within(1));
            body.setAngularVelocity(within(2));
        }
    }

    ProxyPairs cachedPairs() {
        ProxyPairs pairs;
        const btBroadphasePairArray &cached = cache().getOverlappingPairArray();
        for (int i = 0; i < cached.size(); i++)
            pairs.emplace_back(cached[i].m_pProxy0->getUid(), cached[i].m_pProxy1->getUid());
        std::sort(pairs.begin(), pairs.end());
        return pairs;
    }

    // Tests every two of Bullet's own boxes, and asks the cache's filter.
    ProxyPairs bruteForcePairs() {
        std::vector<btBroadphaseProxy *> proxies;
        std::vector<btVector3> low, high;
        for (int i = 0; i < world.getNumCollisionObjects(); i++) {
            proxies.push_back(world.getCollisionObjectArray()[i]->getBroadphaseHandle());
            low.push_back(proxies.back()->m_aabbMin);
            high.push_back(proxies.back()->m_aabbMax);
        }
        ProxyPairs pairs;
        for (size_t a = 0; a < proxies.size(); a++)
            for (size_t b = a + 1; b < proxies.size(); b++)
                if (TestAabbAgainstAabb2(low[a], high[a], low[b], high[b]) &&
                    cache().needsBroadphaseCollision(proxies[a], proxies[b]))
                    pairs.emplace_back(std::minmax(proxies[a]->m_uniqueId, proxies[b]->m_uniqueId));
        std::sort(pairs.begin(), pairs.end());
        return pairs;
    }
};
