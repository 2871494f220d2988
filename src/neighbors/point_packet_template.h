/* The nearest points of a packet of askers, one to a lane. Part of kernel_template.h.
 *
 * A *key* is the high word of a squared distance, taken as a float: keys order as the squares do, and need no scale.
 * The packet walks the tree, and lists each target that any lane reaches, with its keys. A lane's *reach* is a key that
 * enough listed ones do not exceed. Only what lies within the last reach is measured. Askers that each
 * walk alone are much slower: see jobs/each-nearest-8-clusters. */
#include "neighbors/counters.h"
#include "sort/sort.h"

enum { ENTRY_MASK = UINT16_MAX };
_Static_assert(BP_PACKET_ENTRIES(BP_MOST_PACKET_HITS) <= ENTRY_MASK, "an entry's number fits a word beside its key");
_Static_assert(BP_PACKET_PLACES(BP_MOST_SUNK_KEYS) <= UINT8_MAX, "ties are counted in bytes");

typedef struct point_walk {
    vd at[BP_AXES][2];
    vf reach;
    size_t asked;
    vf *least;       /* each lane's least keys in order, if few are asked for; else NULL */
    vf *listed_keys; /* of the listed targets */
    uint32_t *listed;
    size_t listed_count;
} point_walk;

BP_INLINE uint32_t lanes_reaching(const point_walk *walk, vf keys) { return vmask_bits(vf_at_most(keys, walk->reach)); }

BP_INLINE vf keys_of_bits(vi bits) {
    float keys[LANES];
    vi_store(keys, bits);
    return vf_load(keys);
}

/* Two squares whose roots tie can have keys that differ by one. */
BP_INLINE void set_reach(point_walk *walk, vi last) { walk->reach = keys_of_bits(vi32_add(last, vi32_splat(1))); }

/* With `high` NULL, of a point. */
BP_INLINE vf keys_of_box(const point_walk *walk, const double *low, const double *high) {
    vd sums[2];
    for (size_t half = 0; half < 2; half++) {
        for (int axis = 0; axis < BP_AXES; axis++) {
            const vd at = walk->at[axis][half];
            const vd nearest =
                high ? vd_min(vd_max(at, vd_splat(low[axis])), vd_splat(high[axis])) : vd_splat(low[axis]);
            const vd gap = vd_sub(nearest, at);
            sums[half] = axis == 0 ? vd_mul(gap, gap) : vd_add(sums[half], vd_mul(gap, gap));
        }
    }
    return vd_high_words(sums[0], sums[1]);
}

/* ---- The list ---- */

BP_INLINE vi count_listed(const point_walk *walk, vi greatest) {
    const vi above = vi32_add(greatest, vi32_splat(1));
    vi count = vi32_splat(0);
    for (size_t i = 0; i < walk->listed_count; i++)
        count = vi32_count_if_less(count, vf_bits(walk->listed_keys[i]), above);
    return count;
}

/* Finds a reach that not many more than enough are within. Sinking many keys would be quadratic: see
 * "Nearest 500 between two scans". */
static BP_NOINLINE vi bisect_reach(const point_walk *walk) {
    const vi asked = vi32_splat((uint32_t)walk->asked);
    vi low = vi32_splat(0);
    vi high = vi32_sub(vf_bits(walk->reach), vi32_splat(1));
    for (uint32_t open = ALL_LANES; open;) {
        const vi middle = vi32_shift_right(vi32_add(low, high), 1);
        const vi count = count_listed(walk, middle);
        const vi is_short = vi32_sub(vi32_splat(0), vi32_count_if_less(vi32_splat(0), count, asked));
        low = vi_xor(low, vi_and(is_short, vi_xor(low, vi32_min(vi32_add(middle, vi32_splat(1)), high))));
        high = vi_xor(middle, vi_and(is_short, vi_xor(middle, high)));
        const vi surplus = vi32_sub(count, asked); /* huge if short */
        open &= vi32_nonzero_bits(vi_xor(surplus, vi32_min(surplus, vi32_shift_right(asked, 3)))) &
                vi32_nonzero_bits(vi_xor(low, high));
    }
    return high;
}

BP_INLINE void shorten_list(point_walk *walk) {
    if (!walk->least) set_reach(walk, bisect_reach(walk));
    size_t kept = 0;
    for (size_t i = 0; i < walk->listed_count; i++) {
        const vf keys = walk->listed_keys[kept] = walk->listed_keys[i];
        walk->listed[kept] = walk->listed[i];
        kept += lanes_reaching(walk, keys) != 0;
    }
    walk->listed_count = kept;
}

/* A new key sinks through the least with no branch, by a minimum and a maximum for each. */
BP_INLINE void list_targets(point_walk *walk, const bp_indexed_point *points, uint32_t first, uint32_t count) {
    vf keys[BP_LEAF_POINTS];
    uint32_t reached = 0;
    BP_COUNT(bp_neighbor_counters.measured, count);
    for (uint32_t i = count; i-- > 0;) {
        keys[i] = keys_of_box(walk, points[first + i].at, NULL);
        reached = 2 * reached + (lanes_reaching(walk, keys[i]) != 0);
    }
    vf *const least = walk->least;
    const size_t sunk = least ? walk->asked : 0;
    for (; reached; reached &= reached - 1) {
        vf sinking = walk->listed_keys[walk->listed_count] = keys[bp_lowest_bit(reached)];
        walk->listed[walk->listed_count++] = first + bp_lowest_bit(reached);
        for (size_t i = 0; i < sunk; i++) {
            const vf held = least[i];
            least[i] = vf_min(held, sinking);
            sinking = vf_max(held, sinking);
        }
    }
    if (least) set_reach(walk, vf_bits(least[sunk - 1]));
}

/* ---- The walk ---- */

/* Goes first into the child that more lanes are nearer to. Returns false if the list is full. */
BP_INLINE bool walk_point_tree(point_walk *walk, bp_point_tree tree, vf *waiting_keys) {
    const size_t most_listed = BP_PACKET_ENTRIES(walk->asked) - BP_LEAF_POINTS;
    size_t full = walk->least ? most_listed : walk->asked;
    uint32_t waiting[BP_POINT_TREE_DEPTH];
    size_t depth = 0;
    for (const bp_point_node *node = tree.nodes;;) {
        if (node->count == 0) {
            BP_COUNT(bp_neighbor_counters.measured, 2);
            const bp_point_node *children = &tree.nodes[node->first];
            vf keys[2];
            for (size_t i = 0; i < 2; i++) keys[i] = keys_of_box(walk, children[i].low, children[i].high);
            const uint32_t lanes = lanes_reaching(walk, vf_min(keys[0], keys[1]));
            /* A branch, since the packet before has mostly gone the same way. */
            if (2 * bp_count_bits(lanes & ~vmask_bits(vf_at_most(keys[0], keys[1]))) > bp_count_bits(lanes)) {
                waiting[depth] = node->first;
                waiting_keys[depth++] = keys[0];
                node = &children[1];
                continue;
            }
            if (lanes) {
                waiting[depth] = node->first + 1;
                waiting_keys[depth++] = keys[1];
                node = &children[0];
                continue;
            }
        }
        for (uint32_t done = 0; done < node->count; done += BP_LEAF_POINTS) {
            if (BP_UNLIKELY(walk->listed_count > full)) {
                shorten_list(walk);
                if (walk->listed_count > most_listed / 2) return false;
                if (!walk->least) full = walk->listed_count + walk->asked;
            }
            list_targets(walk, tree.points, node->first + done, bp_min_u32(node->count - done, BP_LEAF_POINTS));
        }
        do {
            if (depth == 0) return true;
        } while (!lanes_reaching(walk, waiting_keys[--depth]));
        node = &tree.nodes[waiting[depth]];
    }
}

/* ---- The hits ---- */

/* These two fill a row of places for each lane with the entries that it reaches, about in the order of their keys. */

/* A key's rank among the least is its place, and equal keys take the places that follow. */
BP_INLINE void order_by_rank(const point_walk *walk, size_t places, uint32_t *order) {
    enum { LANE_SHIFT = 8, ENTRY_SHIFT = 16 };
    const size_t last = walk->asked - 1;
    uint32_t *words = order + places * LANES;
    size_t count = 0;
    for (uint32_t i = 0; i < walk->listed_count; i++) {
        const vi keys = vf_bits(vf_min(walk->listed_keys[i], walk->least[last]));
        vi word = vi_or(vi32_shift_left(lane_numbers(), LANE_SHIFT), vi32_splat(i << ENTRY_SHIFT));
        for (size_t rank = 0; rank < last; rank++) word = vi32_count_if_less(word, vf_bits(walk->least[rank]), keys);
        count += vi32_store_selected(words + count, word, lanes_reaching(walk, walk->listed_keys[i]));
    }
    uint8_t *ties = memset(walk->least, 0, walk->asked * LANES);
    for (const uint32_t *word = words; word < words + count; word++) {
        const size_t lane = *word >> LANE_SHIFT & (LANES - 1);
        const size_t rank = *word & ((1U << LANE_SHIFT) - 1);
        order[lane * places + rank + ties[rank * LANES + lane]++] = *word >> ENTRY_SHIFT;
    }
}

/* An entry is sorted under the high bits of how far its key is below the reach. */
static BP_NOINLINE void order_by_sorting(const point_walk *walk, size_t places, uint32_t *order) {
    enum { DEEPEST = (1 << 24) - 1 };
    uint32_t reaches[LANES];
    vi_store(reaches, vf_bits(walk->reach));
    for (size_t lane = 0; lane < LANES; lane++, order += places) {
        size_t count = 0;
        for (uint32_t i = 0; i < walk->listed_count; i++) {
            uint32_t key;
            memcpy(&key, (const char *)&walk->listed_keys[i] + lane * sizeof key, sizeof key);
            order[count] = (~bp_min_u32(reaches[lane] - key, DEEPEST) << 8 & ~(uint32_t)ENTRY_MASK) | i;
            count += key <= reaches[lane];
        }
        bp_sort_ids(order, count);
    }
}

BP_INLINE bool hit_comes_before(const bp_point_hit *a, const bp_point_hit *b) {
    return (a->distance < b->distance) | ((a->distance == b->distance) & (a->id < b->id));
}

/* Returns false if the keys left them so far out of order that inserting would be quadratic, as in a distant speck. */
BP_INLINE bool measure_hits(const point_walk *walk, bp_point_packet *packet, size_t lane, const uint32_t *order,
                            size_t count, bp_point_hit *hits) {
    enum { MOST_MOVES_PER_HIT = 128 };
    for (size_t i = 0; i < count; i++) {
        const bp_indexed_point *target = &packet->tree.points[walk->listed[order[i] & ENTRY_MASK]];
        hits[i] = (bp_point_hit){sqrt(bp_square_between(packet->askers[lane].at, target->at)), target->id};
    }
    for (size_t i = 1, moves = 0; i < count; i++) {
        if (hits[i - 1].distance < hits[i].distance) continue;
        const bp_point_hit hit = hits[i];
        size_t place = i;
        for (; place > 0 && hit_comes_before(&hit, &hits[place - 1]); place--) hits[place] = hits[place - 1];
        hits[place] = hit;
        BP_COUNT(bp_neighbor_counters.reordered, i - place);
        moves += i - place;
        if (BP_UNLIKELY(moves > MOST_MOVES_PER_HIT * count)) return false;
    }
    count = bp_min_size(count, walk->asked);
    while (count > 0 && hits[count - 1].distance > packet->limit) count--;
    packet->hits[lane] = (bp_point_hits){hits, count};
    return true;
}

/* Returns false if a lane reaches more than it has places, or cannot order them. */
BP_INLINE bool take_point_hits(point_walk *walk, bp_point_packet *packet, bp_point_hit *hits) {
    const size_t places = BP_PACKET_PLACES(walk->asked);
    shorten_list(walk);
    const vi totals = count_listed(walk, vf_bits(walk->reach));
    if (vi32_nonzero_bits(vi32_count_if_less(vi32_splat(0), vi32_splat((uint32_t)places), totals))) return false;
    uint32_t *order = (uint32_t *)(hits + places * LANES);
    if (walk->least)
        order_by_rank(walk, places, order);
    else
        order_by_sorting(walk, places, order);
    uint32_t counts[LANES];
    vi_store(counts, totals);
    for (size_t lane = 0; lane < packet->count; lane++)
        if (!measure_hits(walk, packet, lane, order + lane * places, counts[lane], hits + lane * places)) return false;
    return true;
}

static bool seek_packet(bp_point_packet *packet) {
    const size_t asked = packet->asked;
    const size_t entries = BP_PACKET_ENTRIES(asked);
    packet->count = bp_min_size(packet->count, LANES);
    point_walk walk;
    for (int axis = 0; axis < BP_AXES; axis++) {
        double halves[2][LANES / 2];
        for (size_t lane = 0; lane < LANES; lane++)
            halves[lane / 2 % 2][lane / 4 * 2 + lane % 2] =
                packet->askers[bp_min_size(lane, packet->count - 1)].at[axis];
        for (size_t half = 0; half < 2; half++) walk.at[axis][half] = vd_load(halves[half]);
    }
    vf *waiting_keys = packet->room;
    walk.asked = asked;
    walk.least = asked <= BP_SHRINKABLE(BP_MOST_SUNK_KEYS, 4U) ? waiting_keys + BP_POINT_TREE_DEPTH : NULL;
    walk.listed_keys = waiting_keys + BP_POINT_TREE_DEPTH + asked;
    walk.listed = (uint32_t *)(walk.listed_keys + entries);
    walk.listed_count = 0;
    /* No square comes near this bound, whose key is still a finite float. */
    const vd limit = vd_splat(bp_min_double(packet->limit * packet->limit, 0x1p1016));
    for (size_t i = 0; walk.least && i < asked; i++) walk.least[i] = vd_high_words(limit, limit);
    set_reach(&walk, vf_bits(vd_high_words(limit, limit)));
    return walk_point_tree(&walk, packet->tree, waiting_keys) &&
           take_point_hits(&walk, packet, (bp_point_hit *)(walk.listed + entries));
}
