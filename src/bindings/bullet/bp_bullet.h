// A broad phase for Bullet on top of bp_world. Include this header, link broadphase, and change one line:
//
//     btBroadphaseInterface *broadphase = new BpBulletBroadphase(); // was btDbvtBroadphase
//
// It needs C++11, and no exceptions or RTTI. docs/bullet.md lists what differs from Bullet's own.
#ifndef BP_BULLET_H
#define BP_BULLET_H

#include <BulletCollision/BroadphaseCollision/btBroadphaseInterface.h>
#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <LinearMath/btAabbUtil2.h>
#include <bp/bp.h>

#include <algorithm>
#include <atomic>
#include <cfloat>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <vector>

// The tests define this, to count work.
#ifndef BP_BULLET_COUNT
#define BP_BULLET_COUNT(counter) void()
#endif

namespace bp_bullet {

inline bool before(bp_pair x, bp_pair y) { return x.a != y.a ? x.a < y.a : x.b < y.b; }

// Compares bits, because under -ffast-math a compiler may assume that no value is NaN.
inline bool holdsNan(const btVector3 &v) {
    uint32_t bits[3];
    const float values[3] = {float(v.x()), float(v.y()), float(v.z())};
    std::memcpy(bits, values, sizeof bits);
    const uint32_t magnitude = 0x7FFFFFFF, infinity = 0x7F800000;
    return (std::max)({bits[0] & magnitude, bits[1] & magnitude, bits[2] & magnitude}) > infinity;
}

inline bool sameBits(const btVector3 &a, const btVector3 &b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): NaN must differ from a number under -ffast-math too
    return std::memcmp(a.m_floats, b.m_floats, 3 * sizeof(btScalar)) == 0;
}

// A box in Bullet's precision, as the world takes it.
struct Box {
    btScalar low[3], high[3];
};

const uint32_t BoxType = sizeof(btScalar) == sizeof(double) ? BP_DOUBLE : BP_FLOAT;

inline bp_box_array arrayOf(const Box *boxes, size_t count, const bp_filter *filters = nullptr) {
    return {sizeof(bp_box_array), BoxType, 3, 0, boxes, 0, count, filters};
}

inline Box toBox(const btVector3 &low, const btVector3 &high) {
    return {{low.x(), low.y(), low.z()}, {high.x(), high.y(), high.z()}};
}

inline bool isValid(const btVector3 &low, const btVector3 &high) {
    return !holdsNan(low) && !holdsNan(high) && low.x() <= high.x() && low.y() <= high.y() && low.z() <= high.z();
}

// For queries, which round doubles outward. Returns false for a box that the library would refuse.
inline bool toFloats(const btVector3 &low, const btVector3 &high, bp_aabb &out) {
#ifdef BT_USE_DOUBLE_PRECISION
    return bp_aabb_from_doubles(low, high, nullptr, &out) == BP_OK;
#else
    out = bp_aabb{{low.x(), low.y(), low.z()}, {high.x(), high.y(), high.z()}};
    return isValid(low, high);
#endif
}

// A copy of the boxes, laid out so that compilers vectorise a test of them all.
class BoxTable {
    enum : uint32_t { Lanes = 16 };
    struct Group {
        btScalar low[3][Lanes], high[3][Lanes];
    };
    std::vector<Group> m_groups;

    static int overlaps(const Group &group, uint32_t lane, const Box &box) {
        return int(group.low[0][lane] <= box.high[0]) & int(group.high[0][lane] >= box.low[0]) &
               int(group.low[1][lane] <= box.high[1]) & int(group.high[1][lane] >= box.low[1]) &
               int(group.low[2][lane] <= box.high[2]) & int(group.high[2][lane] >= box.low[2]);
    }

public:
    void makeRoomFor(uint32_t id) { m_groups.resize(std::max<size_t>(m_groups.size(), id / Lanes + 1)); }

    void set(uint32_t id, const Box &box) {
        Group &group = m_groups[id / Lanes];
        for (int axis = 0; axis < 3; axis++) {
            group.low[axis][id % Lanes] = box.low[axis];
            group.high[axis][id % Lanes] = box.high[axis];
        }
    }

    // In ascending order, and with ids that are not in use.
    template <class Visit> void forEachOverlap(const Box &box, Visit visit) const {
        for (uint32_t index = 0; index < m_groups.size(); index++) {
            int any = 0;
            for (uint32_t lane = 0; lane < Lanes; lane++) any |= overlaps(m_groups[index], lane, box);
            for (uint32_t lane = 0; any && lane < Lanes; lane++)
                if (overlaps(m_groups[index], lane, box)) visit(index * Lanes + lane);
        }
    }
};

} // namespace bp_bullet

class BpBulletBroadphase : public btBroadphaseInterface {
public:
    // A pair cache of the caller's must outlive this object. Aborts if config is bad, or its allocator fails at once.
    explicit BpBulletBroadphase(btOverlappingPairCache *pairCache = nullptr, const bp_config *config = nullptr)
        : m_ownCache(pairCache ? nullptr : new btHashedOverlappingPairCache),
          m_cache(pairCache ? pairCache : m_ownCache.get()), m_usesMasks(masksDecide()) {
        bp_status status = bp_world_create_typed(config, bp_bullet::BoxType, 3, &m_world);
        if (status == BP_OK) status = bp_pairs_create(config, &m_refused);
        if (status == BP_OK) status = bp_pairs_create(config, &m_early);
        if (status == BP_OK) return;
        BpBulletBroadphase::reportError("creation", status);
        std::abort();
    }

    ~BpBulletBroadphase() override {
        bp_pairs_destroy(m_early);
        bp_pairs_destroy(m_refused);
        bp_world_destroy(m_world);
    }

    btBroadphaseProxy *createProxy(const btVector3 &aabbMin, const btVector3 &aabbMax, int /*shapeType*/, void *userPtr,
                                   int group, int mask, btDispatcher * /*dispatcher*/) override {
        uint32_t id = takeId();
        Proxy &proxy = proxyAt(id);
        static_cast<btBroadphaseProxy &>(proxy) = btBroadphaseProxy(aabbMin, aabbMax, userPtr, group, mask);
        proxy.m_uniqueId = static_cast<int>(id + 1);
        proxy.live = true;
        addToWorld(proxy);
        if (pairsAtOnce(proxy)) addEarlyPairs(proxy);
        return &proxy;
    }

    void destroyProxy(btBroadphaseProxy *handle, btDispatcher *dispatcher) override {
        uint32_t id = idOf(*handle);
        sendMoves();
        if (!m_stale) checkEdit("remove", bp_world_remove(m_world, &id, 1));
        noticeLostPairs();
        m_cache->removeOverlappingPairsContainingProxy(handle, dispatcher);
        m_cachedCount = m_cache->getNumOverlappingPairs();
        proxyAt(id).live = false;
        m_freeIds.push_back(id);
    }

    void setAabb(btBroadphaseProxy *handle, const btVector3 &aabbMin, const btVector3 &aabbMax,
                 btDispatcher * /*dispatcher*/) override {
        Proxy &proxy = *static_cast<Proxy *>(handle);
        bool moved = !bp_bullet::sameBits(proxy.m_aabbMin, aabbMin) || !bp_bullet::sameBits(proxy.m_aabbMax, aabbMax);

        // Programs change a proxy's group and mask in place, without a call. The group decides its reach.
        const bool regrouped = proxy.m_collisionFilterGroup != proxy.sentGroup;
        if (regrouped || proxy.m_collisionFilterMask != proxy.sentMask) sendFilter(proxy);
        if (moved || regrouped) moveProxy(proxy, aabbMin, aabbMax);
        if (moved && pairsAtOnce(proxy)) addEarlyPairs(proxy);
    }

    void getAabb(btBroadphaseProxy *proxy, btVector3 &aabbMin, btVector3 &aabbMax) const override {
        aabbMin = proxy->m_aabbMin;
        aabbMax = proxy->m_aabbMax;
    }

    void calculateOverlappingPairs(btDispatcher *dispatcher) override {
        sendMoves();
        if (m_usesMasks != masksDecide()) {
            m_usesMasks = !m_usesMasks;
            forEachProxy([this](Proxy &proxy) { sendFilter(proxy); });
        }
        if (m_stale) refillWorld();
        if (m_stale || !check("update", bp_world_update(m_world))) return;

        noticeLostPairs();
        removeEnded(bp_world_ended(m_world), dispatcher);
        offerRefused();
        offerBegun(bp_world_begun(m_world));
        removeEarlyPairs(dispatcher);
        if (m_lostPairs) offerAll();
        m_cachedCount = m_cache->getNumOverlappingPairs();
        m_step++;
        m_scansLeft = m_moved.size() >= m_idCount / BusyFraction ? uint32_t(ScansPerStep) : 0;
        m_moved.clear();
    }

    // Visits proxies from near to far. As in Bullet's own broad phases, what process() returns is ignored; a callback
    // can lower its m_lambda_max to shorten the ray. aabbMin and aabbMax bound a swept shape, relative to rayFrom.
    void rayTest(const btVector3 &rayFrom, const btVector3 &rayTo, btBroadphaseRayCallback &callback,
                 const btVector3 &aabbMin = btVector3(0, 0, 0),
                 const btVector3 &aabbMax = btVector3(0, 0, 0)) override {
        const btVector3 reach = rayTo - rayFrom;
        const int longest = reach.closestAxis();
        Cast cast = {this, &callback, callback.m_rayDirectionInverse[longest] * reach[longest]};
        const float direction[3] = {float(reach.x()), float(reach.y()), float(reach.z())};

        // Doubles are rounded to float here, so pad the shape by what that can bend the ray.
        const btScalar bend = sizeof(btScalar) > sizeof(float) ? btFabs(reach[longest]) * btScalar(FLT_EPSILON) : 0;
        const btVector3 pad(bend, bend, bend);
        bp_aabb start;
        if (!bp_bullet::toFloats(rayFrom + aabbMin - pad, rayFrom + aabbMax + pad, start)) return;

        bp_status status = readyForQuery();
        if (status == BP_OK && std::equal(start.min, start.min + 3, start.max))
            status = bp_world_cast_ray(m_world, start.min, direction, cast.maxT(), Queryable, visitHit, &cast);
        else if (status == BP_OK)
            status = bp_world_cast_box(m_world, &start, direction, cast.maxT(), Queryable, visitHit, &cast);
        if (status == BP_ERR_ARGUMENT || check("cast", status)) return; // a ray that is not finite meets nothing

        // Out of memory. Visiting some proxies again is better than missing any.
        btVector3 low = rayFrom, high = rayFrom;
        low.setMin(rayTo);
        high.setMax(rayTo);
        scan(low + aabbMin, high + aabbMax, callback);
    }

    void aabbTest(const btVector3 &aabbMin, const btVector3 &aabbMax, btBroadphaseAabbCallback &callback) override {
        bp_aabb box;
        if (!bp_bullet::toFloats(aabbMin, aabbMax, box)) return;
        auto visit = [&](Proxy &proxy) {
            if (TestAabbAgainstAabb2(aabbMin, aabbMax, proxy.m_aabbMin, proxy.m_aabbMax)) callback.process(&proxy);
        };
        if (!queryBox(box, visit)) scan(aabbMin, aabbMax, callback);
    }

    btOverlappingPairCache *getOverlappingPairCache() override { return m_cache; }
    const btOverlappingPairCache *getOverlappingPairCache() const override { return m_cache; }

    void getBroadphaseAabb(btVector3 &aabbMin, btVector3 &aabbMax) const override {
        bool first = true;
        aabbMin = aabbMax = btVector3(0, 0, 0);
        forEachProxy([&](const Proxy &proxy) {
            if (!proxy.valid) return;
            if (first) getAabb(const_cast<Proxy *>(&proxy), aabbMin, aabbMax);
            first = false;
            aabbMin.setMin(proxy.m_aabbMin);
            aabbMax.setMax(proxy.m_aabbMax);
        });
    }

    // Once all proxies are gone, numbers new ones as a new broad phase would.
    void resetPool(btDispatcher * /*dispatcher*/) override {
        if (m_freeIds.size() != m_idCount) return;
        m_freeIds.clear();
        m_idCount = 0;
    }

    void printStats() override {
        std::printf("broadphase: %zu boxes, %zu pairs, %zu bytes\n", bp_world_box_count(m_world),
                    bp_world_pair_count(m_world), bp_world_memory(m_world));
    }

protected:
    // Called when the library is out of memory, or above the config's max_pairs. The pair cache then stays as it was,
    // queries scan every proxy, and each later step tries again.
    virtual void reportError(const char *operation, bp_status status) {
        std::fprintf(stderr, "BpBulletBroadphase: %s failed: %s\n", operation, bp_status_string(status));
    }

private:
    enum : uint32_t { MoveBatch = 256, ProxyBlock = 1024 };

    // When much of the world moves, the library keeps no tree of the movers, and the first query of a step builds one.
    // That costs about as much as so many scans of every box.
    enum : uint32_t { BusyFraction = 8, ScansPerStep = 32 };

    // A query for partners costs about as much as a look at so many refused pairs.
    enum : uint32_t { PairsPerQuery = 64 };

    // A category above Bullet's 32 bits, so that queries also find a proxy whose group is 0.
    enum : uint64_t { Queryable = uint64_t(1) << 32 };

    struct Proxy : btBroadphaseProxy {
        int sentGroup = 0, sentMask = 0; // as the world knows them
        uint32_t movedInStep = 0;
        bool live = false;
        bool valid = false; // a box that holds NaN, or has min > max, overlaps nothing
    };

    // ---- Proxies. They lie in blocks, in the order in which Bullet usually visits them.

    static uint32_t idOf(const btBroadphaseProxy &proxy) { return static_cast<uint32_t>(proxy.m_uniqueId - 1); }

    Proxy &proxyAt(uint32_t id) const { return m_blocks[id / ProxyBlock][id % ProxyBlock]; }

    template <class Visit> void forEachProxy(Visit visit) const {
        for (uint32_t id = 0; id < m_idCount; id++)
            if (proxyAt(id).live) visit(proxyAt(id));
    }

    uint32_t takeId() {
        if (m_freeIds.empty()) {
            if (m_idCount == m_blocks.size() * ProxyBlock) m_blocks.emplace_back(new Proxy[ProxyBlock]);
            m_boxes.makeRoomFor(m_idCount);
            return m_idCount++;
        }
        uint32_t id = m_freeIds.back();
        m_freeIds.pop_back();
        return id;
    }

    // ---- Keeping the world in step with the proxies.

    bool check(const char *operation, bp_status status) {
        if (status != BP_OK) reportError(operation, status);
        return status == BP_OK;
    }

    void checkEdit(const char *operation, bp_status status) { m_stale = !check(operation, status); }

    // btKinematicCharacterController sweeps only against what it is already paired with. So it must meet a wall as
    // early as in btDbvtBroadphase, which grows both boxes by 0.05.
    static btVector3 reachOf(const Proxy &proxy) {
        const btScalar reach =
            (proxy.m_collisionFilterGroup & btBroadphaseProxy::CharacterFilter) != 0 ? btScalar(0.1) : 0;
        return {reach, reach, reach};
    }

    static btVector3 pairingLow(const Proxy &proxy) { return proxy.m_aabbMin - reachOf(proxy); }
    static btVector3 pairingHigh(const Proxy &proxy) { return proxy.m_aabbMax + reachOf(proxy); }

    // Returns whether the proxy needs another filter now.
    bool takeBox(Proxy &proxy, bp_bullet::Box &box) {
        const bool wasValid = proxy.valid;
        proxy.valid = bp_bullet::isValid(proxy.m_aabbMin, proxy.m_aabbMax);
        box = proxy.valid ? bp_bullet::toBox(pairingLow(proxy), pairingHigh(proxy)) : bp_bullet::Box();
        m_boxes.set(idOf(proxy), box);
        return proxy.valid != wasValid;
    }

    void moveProxy(Proxy &proxy, const btVector3 &aabbMin, const btVector3 &aabbMax) {
        if (proxy.movedInStep != m_step) m_moved.push_back(idOf(proxy));
        proxy.movedInStep = m_step;
        proxy.m_aabbMin = aabbMin;
        proxy.m_aabbMax = aabbMax;

        size_t slot = m_moveCount.load(std::memory_order_relaxed);
        m_moveIds[slot] = idOf(proxy);
        if (takeBox(proxy, m_moveBoxes[slot])) sendFilter(proxy);
        m_moveCount.store(slot + 1, std::memory_order_relaxed);
        if (slot + 1 == MoveBatch) sendMoves();
    }

    // A filter callback, or a cache of the caller's, may accept pairs that groups and masks forbid.
    bool masksDecide() const { return m_ownCache && !m_cache->getOverlapFilterCallback(); }

    bp_filter takeFilter(Proxy &proxy) const {
        proxy.sentGroup = proxy.m_collisionFilterGroup;
        proxy.sentMask = proxy.m_collisionFilterMask;
        if (!proxy.valid) return bp_filter();
        if (!m_usesMasks) return bp_filter{Queryable, Queryable, 0, 0, 0};
        return bp_filter{Queryable | uint32_t(proxy.sentGroup), uint32_t(proxy.sentMask), 0, 0, 0};
    }

    void sendFilter(Proxy &proxy) {
        uint32_t id = idOf(proxy);
        bp_filter filter = takeFilter(proxy);
        if (!m_stale) checkEdit("refilter", bp_world_set_filters(m_world, &id, &filter, 1));
    }

    void addToWorld(Proxy &proxy) {
        uint32_t id = idOf(proxy);
        bp_bullet::Box box;
        takeBox(proxy, box);
        const bp_filter filter = takeFilter(proxy);
        const bp_box_array boxes = bp_bullet::arrayOf(&box, 1, &filter);
        if (!m_stale) checkEdit("add", bp_world_add_boxes(m_world, &id, &boxes));
    }

    void sendMoves() {
        const bp_box_array boxes = bp_bullet::arrayOf(m_moveBoxes, m_moveCount.load(std::memory_order_relaxed));
        if (boxes.count > 0 && !m_stale) checkEdit("move", bp_world_move_boxes(m_world, m_moveIds, &boxes));
        m_moveCount.store(0, std::memory_order_release);
    }

    void refillWorld() {
        checkEdit("clear", bp_world_clear(m_world));
        forEachProxy([this](Proxy &proxy) { addToWorld(proxy); });
    }

    // ---- Keeping the pair cache in step with the world.

    // The cache shrinks behind our back when a program removes pairs itself. Bullet's tree would bring them back.
    void noticeLostPairs() { m_lostPairs |= m_cache->getNumOverlappingPairs() < m_cachedCount; }

    bool isCached(bp_pair pair) { return m_cache->findPair(&proxyAt(pair.a), &proxyAt(pair.b)) != nullptr; }

    bool addToCache(bp_pair pair) { return m_cache->addOverlappingPair(&proxyAt(pair.a), &proxyAt(pair.b)) != nullptr; }

    void removeFromCache(bp_pair pair, btDispatcher *dispatcher) {
        Proxy &a = proxyAt(pair.a), &b = proxyAt(pair.b);
        if (a.live && b.live) m_cache->removeOverlappingPair(&a, &b, dispatcher);
    }

    void offer(bp_pair pair) {
        if (!addToCache(pair) && !check("refuse", bp_pairs_insert(m_refused, pair.a, pair.b))) m_lostPairs = true;
    }

    static void forget(bp_pairs *set, bp_pair_span pairs) {
        for (size_t i = 0; i < pairs.count && bp_pairs_span(set).count > 0; i++)
            bp_pairs_remove(set, pairs.data[i].a, pairs.data[i].b);
    }

    // For a cache that ignores removeOverlappingPair() and leaves removal to the broad phase.
    struct EndedPairs : btOverlapCallback {
        bp_pair_span ended;
        bool processOverlap(btBroadphasePair &cached) override {
            bp_pair pair = {idOf(*cached.m_pProxy0), idOf(*cached.m_pProxy1)};
            return std::binary_search(ended.data, ended.data + ended.count, pair, bp_bullet::before);
        }
    };

    void removeEnded(bp_pair_span ended, btDispatcher *dispatcher) {
        forget(m_refused, ended);
        if (ended.count > 0 && m_cache->hasDeferredRemoval()) {
            EndedPairs remover;
            remover.ended = ended;
            m_cache->processAllOverlappingPairs(&remover, dispatcher);
        } else {
            for (size_t i = 0; i < ended.count; i++) removeFromCache(ended.data[i], dispatcher);
        }
    }

    void offerAgain(bp_pair pair) {
        if (addToCache(pair)) bp_pairs_remove(m_refused, pair.a, pair.b);
    }

    // A filter callback may change its mind. Like Bullet's tree, ask again whenever either proxy has moved.
    void offerRefused() {
        size_t refused = bp_pairs_span(m_refused).count;
        bool fewMoved = m_moved.size() * PairsPerQuery < refused && !m_usesMasks;
        if (fewMoved && offerRefusedOfMoved()) return;
        for (size_t i = bp_pairs_span(m_refused).count; i-- > 0;) {
            bp_pair pair = bp_pairs_span(m_refused).data[i];
            BP_BULLET_COUNT(refusedPairsRead);
            if (m_usesMasks || hasMoved(pair.a) || hasMoved(pair.b)) offerAgain(pair);
        }
    }

    bool hasMoved(uint32_t id) const { return proxyAt(id).movedInStep == m_step; }

    bool offerRefusedOfMoved() {
        return std::all_of(m_moved.begin(), m_moved.end(), [this](uint32_t id) {
            auto list = [&](uint32_t *ids, size_t room, size_t *count) {
                return bp_world_partners(m_world, id, ids, room, count);
            };
            return !proxyAt(id).live || query(list, [&](Proxy &proxy) {
                uint32_t other = idOf(proxy);
                if ((id < other || !hasMoved(other)) && bp_pairs_contains(m_refused, id, other))
                    offerAgain({(std::min)(id, other), (std::max)(id, other)});
            });
        });
    }

    void offerBegun(bp_pair_span begun) {
        bool anyEarly = bp_pairs_span(m_early).count > 0;
        for (size_t i = 0; i < begun.count; i++)
            if (!anyEarly || !isCached(begun.data[i])) offer(begun.data[i]);
        forget(m_early, begun);
    }

    void offerAll() {
        bp_pair_span all;
        if (!check("list", bp_world_pairs(m_world, &all))) return;
        m_lostPairs = false;
        bp_pairs_clear(m_refused, BP_PAIRS_WITHIN);
        for (size_t i = 0; i < all.count; i++)
            if (!isCached(all.data[i])) offer(all.data[i]);
    }

    // btKinematicCharacterController moves its ghost and reads the ghost's pairs at once, between steps.
    bool pairsAtOnce(const Proxy &proxy) const {
        const int groups = btBroadphaseProxy::CharacterFilter | btBroadphaseProxy::SensorTrigger;
        return (proxy.m_collisionFilterGroup & groups) != 0 && proxy.valid && !m_cache->hasDeferredRemoval();
    }

    void addEarlyPair(Proxy &proxy, Proxy &other) {
        bp_pair pair = {idOf(proxy), idOf(other)};
        if (!TestAabbAgainstAabb2(pairingLow(proxy), pairingHigh(proxy), pairingLow(other), pairingHigh(other))) return;
        if (pair.a == pair.b || isCached(pair) || bp_pairs_contains(m_refused, pair.a, pair.b)) return;
        if (!m_cache->needsBroadphaseCollision(&proxy, &other)) return;
        if (check("pair", bp_pairs_insert(m_early, pair.a, pair.b))) addToCache(pair);
    }

    void addEarlyPairs(Proxy &proxy) {
        const btVector3 low = pairingLow(proxy), high = pairingHigh(proxy);
        noticeLostPairs();
        if (m_scansLeft == 0) {
            bp_aabb box;
            bp_bullet::toFloats(low, high, box);
            queryBox(box, [&](Proxy &other) { addEarlyPair(proxy, other); });
        } else {
            m_scansLeft--;
            m_boxes.forEachOverlap(bp_bullet::toBox(low, high), [&](uint32_t id) {
                if (id < m_idCount && proxyAt(id).live && proxyAt(id).valid) addEarlyPair(proxy, proxyAt(id));
            });
        }
        m_cachedCount = m_cache->getNumOverlappingPairs();
    }

    // Those that the update did not confirm will never get an end event.
    void removeEarlyPairs(btDispatcher *dispatcher) {
        bp_pair_span early = bp_pairs_span(m_early);
        for (size_t i = 0; i < early.count; i++) removeFromCache(early.data[i], dispatcher);
        bp_pairs_clear(m_early, BP_PAIRS_WITHIN);
    }

    // ---- Queries. Bullet's threaded world makes them from several threads at once.

    bp_status readyForQuery() {
        if (m_moveCount.load(std::memory_order_acquire) > 0) {
            std::lock_guard<std::mutex> lock(m_moveMutex);
            if (m_moveCount.load(std::memory_order_relaxed) > 0) sendMoves();
        }
        return m_stale ? BP_ERR_MEMORY : BP_OK;
    }

    template <class List, class Visit> bool query(List list, Visit visit) {
        BP_BULLET_COUNT(queries);
        enum { Few = 256 };
        uint32_t few[Few], *ids = few;
        std::vector<uint32_t> many;
        size_t count = 0;
        bp_status status = readyForQuery();
        if (status == BP_OK) status = list(ids, Few, &count);
        if (status == BP_ERR_LIMIT) {
            many.resize(count);
            ids = many.data();
            status = list(ids, many.size(), &count);
        }
        if (!check("query", status)) return false;
        for (size_t i = 0; i < count; i++)
            if (proxyAt(ids[i]).live) visit(proxyAt(ids[i]));
        return true;
    }

    template <class Visit> bool queryBox(const bp_aabb &box, Visit visit) {
        auto list = [&](uint32_t *ids, size_t room, size_t *count) {
            return bp_world_query_box(m_world, &box, Queryable, ids, room, count);
        };
        return query(list, visit);
    }

    void scan(const btVector3 &low, const btVector3 &high, btBroadphaseAabbCallback &callback) const {
        forEachProxy([&](const Proxy &proxy) {
            if (proxy.valid && TestAabbAgainstAabb2(low, high, proxy.m_aabbMin, proxy.m_aabbMax))
                callback.process(&proxy);
        });
    }

    struct Cast {
        const BpBulletBroadphase *owner;
        btBroadphaseRayCallback *callback;
        btScalar wholeLambda; // Bullet's ray parameter at rayTo

        // Rounded up, so that a box at the very end is still visited.
        float maxT() const {
            btScalar t = callback->m_lambda_max / wholeLambda;
            return wholeLambda > 0 && t >= 0 ? float(t) * (1 + 4 * FLT_EPSILON) : 1;
        }
    };

    static float BP_CALL visitHit(void *user, uint32_t id, float /*t*/) {
        const Cast &cast = *static_cast<Cast *>(user);
        cast.callback->process(&cast.owner->proxyAt(id));
        return cast.maxT();
    }

    std::unique_ptr<btOverlappingPairCache> m_ownCache;
    btOverlappingPairCache *m_cache;
    bool m_usesMasks;     // the world's filters are the proxies' groups and masks; otherwise the cache alone decides
    bool m_stale = false; // an edit failed, so the world must be filled again
    bool m_lostPairs = false; // the cache may lack pairs that began earlier
    int m_cachedCount = 0;
    uint32_t m_step = 1;
    uint32_t m_scansLeft = 0;
    std::vector<uint32_t> m_moved; // in this step
    bp_bullet::BoxTable m_boxes;

    bp_world *m_world = nullptr;
    bp_pairs *m_refused = nullptr; // they overlap, but the cache turned them down
    bp_pairs *m_early = nullptr;   // cached since the latest update

    std::vector<std::unique_ptr<Proxy[]>> m_blocks;
    std::vector<uint32_t> m_freeIds;
    uint32_t m_idCount = 0;

    std::mutex m_moveMutex;
    std::atomic<size_t> m_moveCount{0};
    uint32_t m_moveIds[MoveBatch];
    bp_bullet::Box m_moveBoxes[MoveBatch];
};

#endif
