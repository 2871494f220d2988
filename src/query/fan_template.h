/* Fans: neighbours in a batch of casts that start alike and point much the same way, as those of a camera, a range
 * finder or a cone of vision do. Part of query_template.h, after flight_template.h.
 *
 * One flight walks the tree for the whole fan. It enters a box when the earliest member would, leaves it when the
 * latest would, and reaches as far as the member that has got least far with finding a hit. Each box that it meets is
 * then tested against all the members at once, one to a lane. A fan that grows wider than the boxes around it meets
 * more than its members would alone, so it has a budget, and when that runs out they fly alone after all. */

enum {
    FAN_MOST = 16,
    FAN_LEAST = 4,
    FAN_NARROWNESS = 8, /* directions differ by at most this part of the first one's length */
    FAN_STEPS_PER_MEMBER = 12
};

/* After each fan that is given up, twice as many casts pass before the next is tried. */
typedef struct fan_patience {
    size_t next_try, pause;
} fan_patience;

typedef struct cast_fan {
    float near_rates[BP_AXES][FAN_MOST], far_rates[BP_AXES][FAN_MOST];
    float reaches[FAN_MOST]; /* negative for a member that is done, and in the spare lanes */
    uint64_t best[FAN_MOST]; /* as bp_hit_order */
    const bp_cast *casts;
    size_t count;
} cast_fan;

BP_INLINE bool same_point(const float *a, const float *b) { return a[0] == b[0] && a[1] == b[1] && a[2] == b[2]; }

BP_INLINE bool may_start_fan(const bp_ranking *job, size_t first, const fan_patience *patience) {
    return first >= patience->next_try && job->count - first >= FAN_LEAST &&
           same_point(job->casts[first].origin, job->casts[first + FAN_LEAST - 1].origin);
}

BP_INLINE bool joins_fan(const bp_ranking *job, size_t first, size_t index, float spread) {
    const bp_cast *leader = &job->casts[first];
    const bp_cast *cast = &job->casts[index];
    bool joins = same_point(cast->origin, leader->origin) && same_point(cast->half_extent, leader->half_extent);
    for (int axis = 0; axis < BP_AXES; axis++)
        joins = joins && fabsf(cast->direction[axis] - leader->direction[axis]) < spread &&
                (cast->direction[axis] < 0) == (leader->direction[axis] < 0);
    return joins && (job->scope_step == 0 || memcmp(&job->scopes[index], &job->scopes[first], sizeof(bp_scope)) == 0);
}

BP_INLINE size_t fan_size(const bp_ranking *job, size_t first) {
    const float *heading = job->casts[first].direction;
    const float spread =
        bp_max_float(fabsf(heading[0]), bp_max_float(fabsf(heading[1]), fabsf(heading[2]))) / (float)FAN_NARROWNESS;
    size_t count = 1;
    while (count < FAN_MOST && first + count < job->count && joins_fan(job, first, first + count, spread)) count++;
    return count;
}

BP_INLINE float fan_reach(const cast_fan *fan) {
    float reach = -1;
    for (size_t member = 0; member < FAN_MOST; member++) reach = bp_max_float(fan->reaches[member], reach);
    return reach;
}

/* Widens the aim of the first member's flight to cover them all. */
BP_INLINE void spread_fan(cast_fan *fan, flight *leader) {
    float headings[BP_AXES][FAN_MOST];
    for (size_t member = 0; member < FAN_MOST; member++) {
        const bp_cast *cast = &fan->casts[member < fan->count ? member : 0];
        fan->reaches[member] = member < fan->count ? cast->max_t + 0.0F : -1;
        fan->best[member] = bp_hit_order(BP_NO_HIT);
        for (int axis = 0; axis < BP_AXES; axis++) headings[axis][member] = cast->direction[axis] + 0.0F;
    }
    for (int axis = 0; axis < BP_AXES; axis++) {
        for (size_t member = 0; member < FAN_MOST; member += 4)
            store_rates(bp_quad_load(headings[axis] + member), fan->near_rates[axis] + member,
                        fan->far_rates[axis] + member);
        uint32_t least = UINT32_MAX; /* floats of one sign order by size as their bits do */
        uint32_t greatest = 0;
        for (size_t member = 0; member < FAN_MOST; member++) {
            least = bp_min_u32(least, float_bits(fan->near_rates[axis][member]));
            greatest = bp_max_u32(greatest, float_bits(fan->far_rates[axis][member]));
        }
        memcpy(&leader->aim.near_rate[axis], &least, sizeof least);
        memcpy(&leader->aim.far_rate[axis], &greatest, sizeof greatest);
    }
    leader->reach = fan_reach(fan);
}

/* The members that may meet one box of a leaf: the test of lanes_on_path, the other way about. */
BP_INLINE uint32_t members_meeting(const cast_fan *fan, const aimed_cast *aim, const bp_node *leaf, uint32_t lane) {
    uint32_t bits = 0;
    for (size_t member = 0; member < FAN_MOST; member += LANES) {
        vf entry = vf_splat(FLT_MIN);
        vf exit = vf_load(fan->reaches + member);
        for (int axis = 0; axis < BP_AXES; axis++) {
            const vf to_near = vf_splat(row_of_edges(leaf, aim->near_row[axis])[lane] - aim->near_origin[axis]);
            const vf to_far = vf_splat(row_of_edges(leaf, aim->far_row[axis])[lane] - aim->far_origin[axis]);
            entry = vf_max(vf_mul(to_near, vf_load(fan->near_rates[axis] + member)), entry);
            exit = vf_min(vf_mul(to_far, vf_load(fan->far_rates[axis] + member)), exit);
        }
        bits |= vmask_bits(vf_at_most(vf_sub(entry, vf_splat(FLT_MIN)), exit)) << member;
    }
    return bits;
}

BP_INLINE void measure_members(cast_fan *fan, const flight *leader, uint32_t lane, uint32_t id, bool any_will_do) {
    for (uint32_t rest = members_meeting(fan, &leader->aim, leader->node, lane); rest; rest &= rest - 1) {
        const uint32_t member = bp_lowest_bit(rest);
        const bp_cast *cast = &fan->casts[member];
        const bp_hit hit = {id, measure_cast(leader->node, lane, &leader->aim.start, cast->direction, cast->max_t)};
        if (hit.distance == INFINITY || bp_hit_order(hit) > fan->best[member]) continue;
        fan->best[member] = bp_hit_order(hit);
        if (any_will_do || hit.distance < FLT_MAX) fan->reaches[member] = any_will_do ? -1 : hit.distance;
    }
}

/* Returns false if the budget runs out. */
BP_INLINE bool fly_fan(cast_fan *fan, flight *leader, const bp_forest *forest, bool any_will_do) {
    for (size_t steps = 0; leader->height > 0; steps += 1 + leader->candidates / 2) {
        if (steps > fan->count * FAN_STEPS_PER_MEMBER) return false;
        choose_node(leader, forest);
        if (!open_node(leader, forest, BY_TIME, true, true)) continue;
        for (size_t i = leader->height; i < leader->height + leader->candidates; i++) {
            const uint32_t lane = leader->keys[i] % BP_FANOUT;
            if (lane_is_in_scope(forest, leader->node, lane, leader->scope))
                measure_members(fan, leader, lane, id_of_slot(forest, leader->children[i]), any_will_do);
        }
        leader->reach = fan_reach(fan);
        if (leader->reach < 0) break;
        drop_beyond_reach(leader);
    }
    return true;
}

/* Answers the fan that starts at a cast, on an idle flight. Returns its size, or 0 after moving the next try on. */
static BP_NOINLINE size_t try_fan(flight *leader, const bp_forest *forest, const bp_ranking *job, size_t first,
                                  fan_patience *patience) {
    BP_ASSERT(job->k == 1 && job->least_order == 0 && !job->start);
    cast_fan fan;
    fan.casts = job->casts + first;
    fan.count = fan_size(job, first);
    patience->next_try = first + fan.count;
    if (fan.count < FAN_LEAST) return 0;
    aim_flight(leader, forest, job, first, BY_TIME);
    spread_fan(&fan, leader);
    if (!fly_fan(&fan, leader, forest, job->flags != NULL)) {
        patience->pause = bp_min_size(2 * patience->pause + FAN_MOST, job->count - patience->next_try);
        patience->next_try += patience->pause;
        return 0;
    }
    patience->pause /= 2;
    for (size_t member = 0; member < fan.count; member++) {
        const bp_hit hit = bp_hit_of_order(fan.best[member]);
        if (job->flags)
            job->flags[first + member] = hit.id != BP_NO_ID;
        else
            job->hits[first + member] = hit;
    }
    return fan.count;
}
