/* Neither route leaves the other more to do, except that one for few edits forgets the pairs at rest. So the choice is
 * weighed afresh in each update, and a change of route is no spike. */
#include "world/choose_route.h"

#include "world/pairing.h"
#include "world/probing.h"
#include "world/snapshot.h"

enum {
    /* Roughly in cycles. */
    COST_OF_SWEEPING = 70,        /* a box */
    COST_OF_A_PAIR = 30,          /* finding it, and testing it at both moments */
    COST_OF_GATHERING = 50,       /* a box that is swept with a few others, rather than with all */
    COST_OF_A_VISIT = 24,         /* of a probe to a node */
    COST_OF_MOVING_AT_REST = 250, /* in the tree, and a search of where it was */
    USUAL_VISITS = 10,            /* of one probe */
    SPARED_IN_FOUR = 3,           /* of the probes of boxes that keep moving, by their zones */
    FEWER_TO_TRY_AGAIN = 4,       /* times, than when probing proved too slow */
    LEAST_BUDGET = 512,

    PLAINLY_FEW_DIVISOR = 32, /* below this part of the boxes, edits are probed without an estimate */
    LEAST_TO_ESTIMATE = 512
};

static uint32_t count_irregular_edits(const bp_slots *slots) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < slots->edited_count; i++) {
        const bp_state state = bp_states(slots)[bp_edited(slots)[i]];
        count += ((state & (BP_LIVE | BP_EXISTED)) == (BP_LIVE | BP_EXISTED)) & (bp_idle_updates(slots, state) > 0);
    }
    return count;
}

bool bp_choose_route(bp_world *world, bp_route *route) {
    const bp_slots *slots = &world->slots;
    const uint64_t boxes = bp_max_u32(slots->live_count, slots->existed_count);
    const uint64_t edits = slots->edited_count;
    const uint64_t one_search = boxes * COST_OF_SWEEPING + (uint64_t)world->pair_count * COST_OF_A_PAIR;
    *route = (bp_route){false, 2 * one_search / COST_OF_A_VISIT + edits * USUAL_VISITS + LEAST_BUDGET};
    const bool was_too_slow = world->sweeps_owed > 0 && edits >= world->slow_edits / FEWER_TO_TRY_AGAIN;
    if (bp_margin_has_changed(&world->padding) || was_too_slow) return true;
    route->is_few = edits <= boxes / PLAINLY_FEW_DIVISOR;
    if (route->is_few || edits >= boxes) return true;

    const uint64_t searching_edited = one_search / boxes * edits + edits * COST_OF_GATHERING;
    if (searching_edited >= one_search && bp_knows_every_pair(world)) return true;

    /* Searching the old boxes too is paid once if the edits go on like this, and in full if they do not. */
    const uint64_t irregular = count_irregular_edits(slots);
    const uint64_t unusual =
        irregular + slots->new_count + (slots->existed_count + slots->new_count - slots->live_count);
    const uint64_t all = one_search + (bp_knows_every_pair(world) ? 0 : one_search / edits * unusual);
    uint64_t few = searching_edited + irregular * COST_OF_MOVING_AT_REST;
    if (few >= all) return true;

    /* The tree cannot tell what probing would cost if the boxes that would be in it are still awake. */
    const bool is_telling = world->index.layers[BP_RESTING].tree.box_count >= (boxes - edits) / 2;
    uint64_t visits = edits * USUAL_VISITS;
    if (is_telling && edits >= BP_SHRINKABLE(LEAST_TO_ESTIMATE, 4U) &&
        !bp_estimate_probing(world, route->budget, &visits))
        return false;
    const uint64_t spared = bp_calm_is_paused(&world->calm) ? 0 : (edits - unusual) * SPARED_IN_FOUR / 4;
    few += visits * COST_OF_A_VISIT / edits * (edits - spared);
    route->is_few = few < all;
    return true;
}
