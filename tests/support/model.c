#include "model.h"

#include "require.h"

#include <float.h>
#include <stdlib.h>

model model_open(bp_world *world, size_t slot_count, bool sparse_ids, uint64_t max_pairs) {
    model m = {.world = world, .slots = new_array(slot_count, sizeof(slot)), .slot_count = slot_count};
    m.max_pairs = max_pairs > 0 ? max_pairs : UINT64_MAX;
    /* Small ids, then multiples of a power of two, then the largest. */
    for (uint32_t i = 0; i < slot_count; i++) {
        if (!sparse_ids || i < slot_count / 3)
            m.slots[i].id = i;
        else if (i < slot_count / 3 * 2)
            m.slots[i].id = i << (slot_count < 0x10000 ? 16 : 8);
        else
            m.slots[i].id = UINT32_MAX - ((uint32_t)slot_count - i);
    }
    return m;
}

void model_close(model *m) {
    list_free(&m->excluded);
    list_free(&m->pairs);
    list_free(&m->ended);
    list_free(&m->begun);
    free(m->slots);
}

uint32_t model_slot_of(const model *m, uint32_t id) {
    uint32_t low = 0;
    for (uint32_t high = (uint32_t)m->slot_count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(m->slots[middle].id <= id ? &low : &high) = middle;
    }
    REQUIRE_EQUAL(m->slots[low].id, id);
    return low;
}

bool model_must_retry(const model *m, bp_status status) {
    if (status != BP_ERR_MEMORY || !m->on_no_memory) return false;
    model_check_content(m);
    m->on_no_memory(m->user);
    return true;
}

/* The first element of a batch that is at fault, and a bit for each status that it deserves. */
typedef struct verdict {
    size_t index;
    uint32_t statuses;
} verdict;

static uint32_t fault(bool found, bp_status status) { return (uint32_t)found << status; }

static bool accepted(const model *m, bp_status status, verdict expected) {
    if (expected.statuses == 0) {
        REQUIRE_OK(status);
        return true;
    }
    REQUIRE(expected.statuses & fault(true, status));
    REQUIRE_EQUAL(bp_world_error(m->world).index, expected.index);
    return false;
}

typedef enum edit { ADD, MOVE, SET_FILTERS, REMOVE } edit;

static verdict judge_batch(model *m, edit kind, const uint32_t *slots, const bp_aabb *boxes, const bp_filter *filters,
                           size_t count) {
    verdict first = {0};
    for (size_t i = 0; i < count && first.statuses == 0; i++) {
        slot *s = &m->slots[slots[i]];
        const bool repeated = s->named && (kind == ADD || kind == REMOVE);
        s->named = true;
        first.index = i;
        first.statuses = fault(s->live == (kind == ADD) || repeated, BP_ERR_ID) |
                         fault(boxes && !box_is_valid(&boxes[i]), BP_ERR_BOX) |
                         fault(filters && !filter_is_valid(&filters[i]), BP_ERR_ARGUMENT);
    }
    for (size_t i = 0; i < count; i++) m->slots[slots[i]].named = false;
    return first;
}

static void drop_exclusions_of_removed(model *m) {
    size_t kept = 0;
    for (size_t i = 0; i < m->excluded.count; i++) {
        const bp_pair pair = m->excluded.data[i];
        if (m->slots[pair.a].live && m->slots[pair.b].live) m->excluded.data[kept++] = pair;
    }
    m->excluded.count = kept;
}

static void set_live(model *m, slot *s, bool live) {
    m->live_count = m->live_count + live - s->live;
    s->live = live;
    s->removed |= !live;
}

static void pad(const model *m, slot *s) { s->padded = grown(grown(s->box, m->margin), m->skin); }

static bool is_within_skin(const model *m, const slot *s) {
    const bp_aabb box = grown(s->box, m->margin);
    const bp_aabb least = grown(s->padded, -2 * m->skin);
    for (int axis = 0; axis < 3; axis++)
        if (!(s->padded.min[axis] <= box.min[axis] && box.min[axis] <= least.min[axis] &&
              least.max[axis] <= box.max[axis] && box.max[axis] <= s->padded.max[axis]))
            return false;
    return true;
}

bp_aabb model_pairing_box(const model *m, uint32_t index) {
    return m->skin > 0 ? m->slots[index].padded : grown(m->slots[index].box, m->margin);
}

static void apply(model *m, edit kind, const uint32_t *slots, const bp_aabb *boxes, const bp_filter *filters,
                  size_t count) {
    uint32_t *ids = new_array(count, sizeof *ids);
    for (size_t i = 0; i < count; i++) ids[i] = m->slots[slots[i]].id;
    bp_status status;
    do {
        status = kind == ADD           ? bp_world_add(m->world, ids, boxes, filters, count)
                 : kind == MOVE        ? bp_world_move(m->world, ids, boxes, count)
                 : kind == SET_FILTERS ? bp_world_set_filters(m->world, ids, filters, count)
                                       : bp_world_remove(m->world, ids, count);
    } while ((kind == ADD || kind == SET_FILTERS) && model_must_retry(m, status));
    free(ids);
    if (!accepted(m, status, judge_batch(m, kind, slots, boxes, filters, count))) return;

    for (size_t i = 0; i < count; i++) {
        slot *s = &m->slots[slots[i]];
        set_live(m, s, kind != REMOVE);
        if (boxes) s->box = boxes[i];
        if (m->skin > 0 && (kind == ADD || (kind == MOVE && !is_within_skin(m, s)))) pad(m, s);
        if (kind == ADD || kind == SET_FILTERS) s->filter = filters ? filters[i] : default_filter();
    }
    if (kind == REMOVE) drop_exclusions_of_removed(m);
}

void model_add(model *m, const uint32_t *slots, const bp_aabb *boxes, const bp_filter *filters, size_t count) {
    apply(m, ADD, slots, boxes, filters, count);
}

void model_move(model *m, const uint32_t *slots, const bp_aabb *boxes, size_t count) {
    apply(m, MOVE, slots, boxes, NULL, count);
}

void model_set_filters(model *m, const uint32_t *slots, const bp_filter *filters, size_t count) {
    apply(m, SET_FILTERS, slots, NULL, filters, count);
}

void model_remove(model *m, const uint32_t *slots, size_t count) { apply(m, REMOVE, slots, NULL, NULL, count); }

void model_add_scene(model *m, const scene *input) {
    uint32_t *slots = new_sequence(0, input->count);
    model_add(m, slots, input->boxes, input->filters, input->count);
    free(slots);
}

void model_clear(model *m) {
    REQUIRE_OK(bp_world_clear(m->world));
    for (size_t i = 0; i < m->slot_count; i++) set_live(m, &m->slots[i], false);
    drop_exclusions_of_removed(m);
}

static pair_list ordered_pairs(const bp_pair *pairs, size_t count) {
    pair_list ordered = list_copy((bp_pair_span){pairs, count});
    for (size_t i = 0; i < count; i++)
        if (pairs[i].a > pairs[i].b) ordered.data[i] = (bp_pair){pairs[i].b, pairs[i].a};
    list_sort(&ordered);
    return ordered;
}

static void set_excluded(model *m, const bp_pair *slots, size_t count, bool excluded) {
    pair_list ids = {0};
    verdict first = {0};
    for (size_t i = 0; i < count; i++) {
        const slot *a = &m->slots[slots[i].a];
        const slot *b = &m->slots[slots[i].b];
        list_append(&ids, a->id, b->id);
        if (first.statuses == 0)
            first = (verdict){i, fault(!a->live || !b->live, BP_ERR_ID) | fault(a == b, BP_ERR_ARGUMENT)};
    }
    bp_status status;
    do {
        status = excluded ? bp_world_exclude(m->world, ids.data, count) : bp_world_allow(m->world, ids.data, count);
    } while (excluded && model_must_retry(m, status));
    list_free(&ids);
    if (!accepted(m, status, first)) return;

    pair_list batch = ordered_pairs(slots, count);
    pair_list next = {0};
    for (size_t i = 0; excluded && i < batch.count; i++)
        if (i == 0 || compare_pairs(&batch.data[i - 1], &batch.data[i]) != 0)
            list_append(&next, batch.data[i].a, batch.data[i].b);
    for (size_t i = 0; i < m->excluded.count; i++) {
        const bp_pair pair = m->excluded.data[i];
        if (!sorted_pairs_contain(list_span(&batch), pair.a, pair.b)) list_append(&next, pair.a, pair.b);
    }
    list_sort(&next);
    list_free(&batch);
    list_free(&m->excluded);
    m->excluded = next;
}

void model_exclude(model *m, const bp_pair *slots, size_t count) { set_excluded(m, slots, count, true); }
void model_allow(model *m, const bp_pair *slots, size_t count) { set_excluded(m, slots, count, false); }

void model_set_margin(model *m, float margin) {
    const verdict expected = {SIZE_MAX, fault(!(margin >= 0 && margin <= FLT_MAX), BP_ERR_ARGUMENT)};
    if (!accepted(m, bp_world_set_margin(m->world, margin), expected) || margin == m->margin) return;
    m->margin = margin;
    for (size_t i = 0; i < m->slot_count; i++) pad(m, &m->slots[i]);
}

void model_set_skin(model *m, float skin) {
    const verdict expected = {SIZE_MAX, fault(!(skin >= 0 && skin <= FLT_MAX), BP_ERR_ARGUMENT)};
    bp_status status = bp_world_set_skin(m->world, skin);
    while (model_must_retry(m, status)) status = bp_world_set_skin(m->world, skin);
    if (!accepted(m, status, expected) || skin == m->skin) return;
    m->skin = skin;
    for (size_t i = 0; i < m->slot_count; i++) pad(m, &m->slots[i]);
}

void model_reserve(model *m, size_t boxes, size_t pairs) {
    bp_status status = bp_world_reserve(m->world, boxes, pairs);
    while (model_must_retry(m, status)) status = bp_world_reserve(m->world, boxes, pairs);
    REQUIRE_EQUAL(status, pairs > m->max_pairs ? BP_ERR_LIMIT : BP_OK);
}

static bp_status trim(model *m) {
    const bp_status status = bp_world_trim(m->world);
    m->ended_span = bp_world_ended(m->world);
    m->begun_span = bp_world_begun(m->world);
    m->pairs_span = NO_PAIRS;
    return status;
}

void model_trim(model *m) {
    bp_status status = trim(m);
    while (model_must_retry(m, status)) status = trim(m);
    REQUIRE_OK(status);
}

static pair_list current_pairs(const model *m) {
    scene live = {.boxes = new_array(m->live_count, sizeof(bp_aabb)),
                  .filters = new_array(m->live_count, sizeof(bp_filter))};
    uint32_t *slots = new_array(m->live_count, sizeof *slots);
    for (uint32_t i = 0; i < m->slot_count; i++) {
        if (!m->slots[i].live) continue;
        live.boxes[live.count] = model_pairing_box(m, i);
        live.filters[live.count] = m->slots[i].filter;
        slots[live.count++] = i;
    }
    pair_list pairs = true_pairs(&live);
    size_t kept = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        const uint32_t a = slots[pairs.data[i].a];
        const uint32_t b = slots[pairs.data[i].b];
        if (!sorted_pairs_contain(list_span(&m->excluded), a, b))
            pairs.data[kept++] = (bp_pair){m->slots[a].id, m->slots[b].id};
    }
    pairs.count = kept;
    free(slots);
    free_scene(&live);
    return pairs;
}

/* Lists the pairs that other lacks, or holds only because an id was used again. */
static void list_changes(const model *m, const pair_list *pairs, const pair_list *other, pair_list *changes) {
    size_t at = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        const bp_pair pair = pairs->data[i];
        while (at < other->count && compare_pairs(&other->data[at], &pair) < 0) at++;
        if (at == other->count || compare_pairs(&other->data[at], &pair) != 0 ||
            m->slots[model_slot_of(m, pair.a)].removed || m->slots[model_slot_of(m, pair.b)].removed)
            list_append(changes, pair.a, pair.b);
    }
}

static void check_events(const model *m) {
    REQUIRE(same_pairs(bp_world_ended(m->world), list_span(&m->ended)));
    REQUIRE(same_pairs(bp_world_begun(m->world), list_span(&m->begun)));
    REQUIRE_EQUAL(bp_world_pair_count(m->world), m->pairs.count);
}

bool model_update(model *m) {
    m->ended.count = m->begun.count = 0;
    m->ended_span = m->begun_span = m->pairs_span = NO_PAIRS;
    bp_status status = bp_world_update(m->world);
    while (model_must_retry(m, status)) status = bp_world_update(m->world);

    pair_list pairs = current_pairs(m);
    REQUIRE_EQUAL(status, pairs.count > m->max_pairs ? BP_ERR_LIMIT : BP_OK);
    if (status == BP_OK) {
        list_changes(m, &m->pairs, &pairs, &m->ended);
        list_changes(m, &pairs, &m->pairs, &m->begun);
        for (size_t i = 0; i < m->slot_count; i++) m->slots[i].removed = false;
        list_free(&m->pairs);
        m->pairs = pairs;
    } else {
        list_free(&pairs);
    }
    check_events(m);
    m->ended_span = bp_world_ended(m->world);
    m->begun_span = bp_world_begun(m->world);
    m->digest = fold_pairs(fold_pairs(m->digest, m->ended_span), m->begun_span);
    return status == BP_OK;
}

void model_check_pairs(model *m) {
    bp_pair_span pairs = NO_PAIRS;
    bp_status status = bp_world_pairs(m->world, &pairs);
    while (model_must_retry(m, status)) status = bp_world_pairs(m->world, &pairs);
    REQUIRE_OK(status);
    REQUIRE(same_pairs(pairs, list_span(&m->pairs)));
    if (!m->pairs_span.data) m->pairs_span = pairs;
    m->digest = fold_pairs(m->digest, pairs);
}

/* Resending -0 for +0 is no edit, so either may come back. */
static bool equal_boxes(const bp_aabb *a, const bp_aabb *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a->min[axis] != b->min[axis] || a->max[axis] != b->max[axis]) return false;
    return true;
}

static void check_exclusions(const model *m) {
    bp_pair *pairs = new_array(m->excluded.count, sizeof *pairs);
    size_t count = 0;
    REQUIRE_OK(bp_world_exclusions(m->world, pairs, m->excluded.count, &count));
    REQUIRE_EQUAL(count, m->excluded.count);
    for (size_t i = 0; i < count; i++)
        REQUIRE(pairs[i].a == m->slots[m->excluded.data[i].a].id && pairs[i].b == m->slots[m->excluded.data[i].b].id);
    free(pairs);
}

void model_check_content(const model *m) {
    uint32_t *ids = new_array(m->live_count, sizeof *ids);
    bp_aabb *boxes = new_array(m->live_count, sizeof *boxes);
    bp_filter *filters = new_array(m->live_count, sizeof *filters);
    size_t count = 0;
    REQUIRE_EQUAL(bp_world_box_count(m->world), m->live_count);
    REQUIRE_OK(bp_world_ids(m->world, ids, m->live_count, &count));
    REQUIRE_EQUAL(count, m->live_count);
    REQUIRE_OK(bp_world_get(m->world, ids, boxes, filters, count));
    size_t next = 0;
    for (const slot *s = m->slots; s < m->slots + m->slot_count; s++) {
        if (!s->live) continue;
        REQUIRE_EQUAL(ids[next], s->id);
        REQUIRE(equal_boxes(&boxes[next], &s->box) && same_bytes(&filters[next], &s->filter, sizeof s->filter));
        next++;
    }
    free(ids);
    free(boxes);
    free(filters);

    check_exclusions(m);
    check_events(m);
    REQUIRE(same_pairs(m->ended_span, list_span(&m->ended)) && same_pairs(m->begun_span, list_span(&m->begun)));
    REQUIRE(!m->pairs_span.data || same_pairs(m->pairs_span, list_span(&m->pairs)));
}
