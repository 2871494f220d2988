// Turns a peer's adapter class into the C calls of a contender.
#pragma once

#include "contenders/contender.h"

#include <vector>

using Pairs = std::vector<bp_pair>;

template <class Peer> constexpr contender_calls pairCalls(bool approximate, bool patchesPairs = false) {
    contender_calls calls{};
    calls.create = [](const contender *, const bp_config *, const scene_frame *frame) -> void * {
        return new Peer(*frame);
    };
    calls.destroy = [](void *self) { delete static_cast<Peer *>(self); };
    calls.step = [](void *self, const scene_frame *frame) { static_cast<Peer *>(self)->step(*frame); };
    calls.pairs = [](void *self) {
        const Pairs &pairs = static_cast<Peer *>(self)->pairs();
        return bp_pair_span{pairs.data(), pairs.size()};
    };
    calls.approximate = approximate;
    calls.patches_pairs = patchesPairs;
    return calls;
}

// For a tree of loose boxes that also answers queries.
template <class Peer> constexpr contender_calls treeCalls(bool patchesPairs = false) {
    contender_calls calls = pairCalls<Peer>(true, patchesPairs);
    calls.query_box = [](void *self, const bp_aabb *box, uint32_t *ids) {
        return static_cast<Peer *>(self)->queryBox(*box, ids);
    };
    calls.closest_hit = [](void *self, const segment *ray) { return static_cast<Peer *>(self)->closestHit(*ray); };
    calls.move_one = [](void *self, uint32_t id, const bp_aabb *box) { static_cast<Peer *>(self)->moveOne(id, *box); };
    return calls;
}
