#include "sweep/items.h"

#include "base/wide_box.h"
#include "sweep/counters.h"

enum { JOIN_DIRECTLY = 8, SAMPLED_PAIRS = 16, MOST_ALLOWED = 3 };

static bp_items cull_by_filters(const bp_source *source, bp_items items, bp_items others) {
    bp_summary summary = bp_summary_of(bp_source_filter(source, others.data[0].id));
    for (size_t i = 1; i < others.count; i++)
        bp_summary_add(&summary, bp_summary_of(bp_source_filter(source, others.data[i].id)));
    bp_items kept = {items.data, 0};
    for (bp_item *item = items.data; item < items.data + items.count; item++)
        bp_items_take_if(&kept, item, bp_summary_accepts(&summary, bp_source_filter(source, item->id)));
    return kept;
}

bp_items bp_items_cull(const bp_job *job, bp_items items, bp_items others) {
    bp_items kept = {items.data, 0};
    if (items.count == 0 || others.count == 0) return kept;
    BP_COUNT(bp_sweep_counters.fallback_visits, items.count + others.count);
    bp_wide_box bounds = bp_wide_load(&others.data[0].box);
    uint32_t conflicts_of_all = UINT32_MAX;
    for (size_t i = 0; i < others.count; i++) {
        bounds = bp_wide_union(bounds, bp_wide_load(&others.data[i].box));
        conflicts_of_all &= others.data[i].conflicts;
    }
    for (bp_item *item = items.data; item < items.data + items.count; item++)
        bp_items_take_if(&kept, item,
                         !(bp_wide_apart(bp_wide_load(&item->box), bounds) | (item->conflicts & conflicts_of_all)));
    return job->check_filters && kept.count > 0 ? cull_by_filters(job->source, kept, others) : kept;
}

/* Everything that can keep two items apart. Spaces come first because splitting on them copies no work, and groups
 * last because they are many and each rules out little. */
typedef enum trait { SPACE, CONFLICTS, CATEGORY, MASK, GROUP, TRAITS } trait;

static inline uint64_t trait_of(const bp_job *job, const bp_item *item, trait which) {
    const bp_filter *filter = job->check_filters ? bp_source_filter(job->source, item->id) : &bp_default_filter;
    const uint64_t traits[TRAITS] = {filter->space, item->conflicts, filter->category, filter->mask, filter->group};
    return traits[which];
}

typedef struct trait_bits {
    uint64_t in_any[TRAITS], in_all[TRAITS];
} trait_bits;

static trait_bits collect_traits(const bp_job *job, bp_items items) {
    trait_bits bits = {{0}, {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    for (size_t i = 0; i < items.count; i++) {
        for (trait which = SPACE; which < TRAITS; which++) {
            const uint64_t value = trait_of(job, &items.data[i], which);
            bits.in_any[which] |= value;
            bits.in_all[which] &= value;
        }
    }
    return bits;
}

/* The bits of a trait in which one side's items differ, and which the other side may care about. */
static uint64_t telling_bits(const trait_bits *own, const trait_bits *other, trait which) {
    const uint64_t differing = own->in_any[which] ^ own->in_all[which];
    if (which == CATEGORY || which == MASK) {
        const trait counterpart = which == CATEGORY ? MASK : CATEGORY;
        return own->in_all[which] & other->in_all[counterpart] ? 0 : differing & other->in_any[counterpart];
    }
    if (which == CONFLICTS) return differing & other->in_any[CONFLICTS];
    return other->in_any[which] ? differing : 0;
}

bp_items bp_items_split_a_side(const bp_job *job, const bp_items sides[2], size_t *side) {
    const trait_bits bits[2] = {collect_traits(job, sides[0]), collect_traits(job, sides[1])};
    for (trait which = SPACE; which < TRAITS; which++) {
        const uint64_t telling[2] = {telling_bits(&bits[0], &bits[1], which), telling_bits(&bits[1], &bits[0], which)};
        *side = telling[1] > telling[0];
        if (!telling[*side]) continue;
        const uint32_t bit = bp_bit_length(telling[*side] >> 1);
        const bp_items all = sides[*side];
        bp_items front = {all.data, 0};
        for (size_t i = 0; i < all.count; i++)
            bp_items_take_if(&front, &all.data[i], trait_of(job, &all.data[i], which) >> bit & 1);
        return front;
    }
    return (bp_items){NULL, 0};
}

bool bp_items_mostly_reject(const bp_job *job, bp_items first, bp_items second) {
    uint32_t allowed = 0;
    for (uint64_t i = 0; i < SAMPLED_PAIRS && allowed <= MOST_ALLOWED; i++) {
        const uint64_t random = bp_mix(first.count * SAMPLED_PAIRS + i);
        const bp_item *a = &first.data[(random >> 32) * first.count >> 32];
        const bp_item *b = &second.data[(random & UINT32_MAX) * second.count >> 32];
        allowed += !(a->conflicts & b->conflicts) &&
                   (!job->check_filters ||
                    bp_filters_accept(bp_source_filter(job->source, a->id), bp_source_filter(job->source, b->id)));
    }
    return allowed <= MOST_ALLOWED;
}

void bp_items_join(bp_outbox *outbox, bp_items first, bp_items second) {
    const bp_job *job = outbox->job;
    bp_items sides[2] = {first, second};
    while (bp_min_size(sides[0].count, sides[1].count) > JOIN_DIRECTLY && !bp_job_is_over(job)) {
        sides[0] = bp_items_cull(job, sides[0], sides[1]);
        sides[1] = bp_items_cull(job, sides[1], sides[0]);
        if (bp_min_size(sides[0].count, sides[1].count) <= JOIN_DIRECTLY) break;
        size_t side;
        const bp_items front = bp_items_split_a_side(job, sides, &side);
        if (front.count == 0) break;
        /* Recursing only into the smaller part bounds the stack. */
        const bp_items back = bp_items_after(sides[side], front);
        bp_items_join(outbox, front.count < back.count ? front : back, sides[1 - side]);
        sides[side] = front.count < back.count ? back : front;
    }
    for (const bp_item *a = sides[0].data; a < sides[0].data + sides[0].count && !bp_job_is_over(job); a++)
        for (const bp_item *b = sides[1].data; b < sides[1].data + sides[1].count; b++)
            bp_outbox_add_if(outbox, a->id, b->id, !(a->conflicts & b->conflicts));
    BP_COUNT(bp_sweep_counters.fallback_visits, sides[0].count * sides[1].count);
}
