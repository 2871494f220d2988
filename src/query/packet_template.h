/* Ray packets: neighbours in a batch of casts that start alike and point much the same way, as those of a camera, a
 * range finder or a cone of vision do. Part of query_template.h, after traversal_template.h. Row batches/first-hit-fans
 * needs them.
 *
 * One traversal serves the whole packet. It enters a box when the earliest member would, leaves it when the latest
 * would, and reaches as far as the member that has got least far with finding a hit. Each box that it meets is then
 * tested against all the members at once, one to a lane. A packet that grows wider than the boxes around it meets more
 * than its members would alone, so its steps are limited, and when they run out the members go alone after all. */

enum {
    PACKET_MOST = 32,
    PACKET_LEAST = 4,
    PACKET_NARROWNESS = 8, /* directions differ by at most this part of the first one's length */
    PACKET_STEPS_PER_MEMBER = 12
};

/* After each packet that is given up, twice as many casts pass before the next is tried. */
typedef struct packet_patience {
    size_t next_try, pause;
} packet_patience;

typedef struct ray_packet {
    float near_rates[BP_AXES][PACKET_MOST], far_rates[BP_AXES][PACKET_MOST];
    float reaches[PACKET_MOST]; /* negative for a member that is done, and in the spare lanes */
    double horizons[PACKET_MOST];
    bp_ranked firsts[PACKET_MOST];
    bp_question casts[PACKET_MOST];
    size_t count;
} ray_packet;

BP_INLINE bool may_start_packet(const bp_ranking *ranking, size_t row, const packet_patience *patience) {
    const bp_rows *starts = &ranking->batch->shapes;
    return row >= patience->next_try && row + PACKET_LEAST <= ranking->end &&
           memcmp(bp_row(starts, row), bp_row(starts, row + PACKET_LEAST - 1), sizeof(uint64_t)) == 0;
}

BP_INLINE bool same_bits(double a, double b) {
    uint64_t bits[2];
    memcpy(&bits[0], &a, sizeof a);
    memcpy(&bits[1], &b, sizeof b);
    return bits[0] == bits[1];
}

BP_INLINE bool joins_packet(const bp_question *leader, const bp_question *cast, double spread) {
    if (memcmp(&cast->scope, &leader->scope, sizeof(bp_scope)) != 0) return false;
    for (int axis = 0; axis < BP_AXES; axis++)
        if (!same_bits(cast->box.min[axis], leader->box.min[axis]) ||
            !same_bits(cast->box.max[axis], leader->box.max[axis]) ||
            !(fabs(cast->direction[axis] - leader->direction[axis]) < spread) ||
            (cast->direction[axis] < 0) != (leader->direction[axis] < 0))
            return false;
    return true;
}

BP_INLINE void read_members(ray_packet *packet, const bp_ranking *ranking, size_t row) {
    const bp_batch *batch = ranking->batch;
    batch->read(batch, row, packet->casts);
    const double spread = bp_largest_part(packet->casts->direction) / (double)PACKET_NARROWNESS;
    size_t count = 1;
    for (; count < PACKET_MOST && row + count < ranking->end; count++) {
        batch->read(batch, row + count, &packet->casts[count]);
        if (!joins_packet(packet->casts, &packet->casts[count], spread)) break;
    }
    packet->count = count;
}

BP_INLINE float packet_reach(const ray_packet *packet) {
    vf reaches = vf_splat(-1);
    for (size_t member = 0; member < packet->count; member += LANES)
        reaches = vf_max(vf_load(packet->reaches + member), reaches);
    float lanes[LANES];
    vf_store(lanes, reaches);
    float reach = -1;
    for (size_t lane = 0; lane < LANES; lane++) reach = bp_max_float(lanes[lane], reach);
    return reach;
}

/* Widens the aim of the first member's traversal to cover them all. They share its image, but for the horizon. */
BP_INLINE void spread_packet(ray_packet *packet, traversal *leader, const bp_mapping *mapping) {
    float headings[BP_AXES][PACKET_MOST];
    bp_cast_image image = leader->aim.image;
    const size_t lanes = (packet->count + LANES - 1) / LANES * LANES;
    for (size_t member = 0; member < lanes; member++) {
        const bp_question *cast = &packet->casts[member < packet->count ? member : 0];
        if (BP_UNLIKELY(mapping->axes != NULL)) image.horizon = bp_time_in_piece(mapping, cast, (double[BP_AXES]){0});
        packet->horizons[member] = image.horizon;
        packet->reaches[member] = member < packet->count ? reach_of_cast(&image, cast) : -1;
        packet->firsts[member] = BP_NOTHING_RANKED;
        for (int axis = 0; axis < BP_AXES; axis++) headings[axis][member] = bp_heading(&image, cast, axis);
    }
    for (int axis = 0; axis < BP_AXES; axis++) {
        for (size_t member = 0; member < lanes; member += 4)
            store_rates(bp_quad_load(headings[axis] + member), packet->near_rates[axis] + member,
                        packet->far_rates[axis] + member);
        uint32_t least = UINT32_MAX; /* floats of one sign order by size as their bits do */
        uint32_t greatest = 0;
        for (size_t member = 0; member < lanes; member++) {
            least = bp_min_u32(least, float_bits(packet->near_rates[axis][member]));
            greatest = bp_max_u32(greatest, float_bits(packet->far_rates[axis][member]));
        }
        memcpy(&leader->aim.near_rate[axis], &least, sizeof least);
        memcpy(&leader->aim.far_rate[axis], &greatest, sizeof greatest);
    }
    leader->reach = packet_reach(packet);
}

/* The members that may meet one box of a leaf: the test of lanes_on_path, the other way about. */
BP_INLINE uint32_t members_meeting(const ray_packet *packet, const aimed_cast *aim, const bp_node *leaf,
                                   uint32_t lane) {
    uint32_t bits = 0;
    for (size_t member = 0; member < packet->count; member += LANES) {
        vf entry = vf_splat(FLT_MIN);
        vf exit = vf_load(packet->reaches + member);
        for (int axis = 0; axis < BP_AXES; axis++) {
            const vf to_near = vf_splat(row_of_edges(leaf, aim->near_row[axis])[lane] - aim->near_origin[axis]);
            const vf to_far = vf_splat(row_of_edges(leaf, aim->far_row[axis])[lane] - aim->far_origin[axis]);
            entry = vf_max(vf_mul(to_near, vf_load(packet->near_rates[axis] + member)), entry);
            exit = vf_min(vf_mul(to_far, vf_load(packet->far_rates[axis] + member)), exit);
        }
        bits |= vmask_bits(vf_at_most(vf_sub(entry, vf_splat(FLT_MIN)), exit)) << member;
    }
    return bits;
}

/* Returns false if the steps run out. */
BP_INLINE bool traverse_packet(ray_packet *packet, traversal *leader, const bp_forest *forest) {
    for (size_t steps = 0; leader->height > 0 && leader->reach >= 0; steps += 1 + leader->candidates / 2) {
        if (steps > packet->count * PACKET_STEPS_PER_MEMBER) return false;
        choose_node(leader, forest);
        if (!open_node(leader, forest, &packet->casts->scope, true)) continue;
        for (size_t i = 0; i < leader->candidates; i++) {
            const uint32_t lane = lane_of_candidate(leader, i);
            for (uint32_t rest = members_meeting(packet, &leader->aim, leader->node, lane); rest; rest &= rest - 1) {
                const uint32_t member = bp_lowest_bit(rest);
                keep_if_first(forest, &packet->casts[member], &leader->aim.image, leader->node, lane,
                              &packet->firsts[member], &packet->reaches[member]);
            }
        }
        leader->reach = packet_reach(packet);
        drop_beyond_reach(leader);
    }
    return true;
}

BP_INLINE void answer_cast(bp_ranking *ranking, size_t row, bp_question *cast, double horizon, const bp_ranked *first) {
    const double settled = settled_by(cast, horizon, first);
    if (BP_UNLIKELY(settled != BP_ALL_SETTLED))
        ranking->take_over(ranking, row, cast, settled);
    else
        ranking->take(ranking, row, cast, first, first->id != BP_NO_ID);
}

/* Answers the packet that starts at a row, on an idle traversal. Returns its size, or 0 after moving the next try on.
 */
static BP_NOINLINE size_t try_packet(traversal *leader, bp_ranking *ranking, size_t row, packet_patience *patience) {
    const bp_forest *forest = &ranking->batch->forest;
    ray_packet packet;
    read_members(&packet, ranking, row);
    patience->next_try = row + packet.count;
    if (packet.count < PACKET_LEAST || !begin_traversal(leader, forest, packet.casts)) return 0;
    spread_packet(&packet, leader, forest->mapping);
    if (!traverse_packet(&packet, leader, forest)) {
        patience->pause = bp_min_size(2 * patience->pause + PACKET_MOST, ranking->end - patience->next_try);
        patience->next_try += patience->pause;
        return 0;
    }
    patience->pause /= 2;
    for (size_t member = 0; member < packet.count; member++)
        answer_cast(ranking, row + member, &packet.casts[member], packet.horizons[member], &packet.firsts[member]);
    return packet.count;
}
