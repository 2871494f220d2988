#include "story.h"

#include "model_queries.h"
#include "require.h"

#include <math.h>
#include <stdlib.h>

typedef struct batch {
    uint32_t *slots;
    bp_aabb *boxes;
    bp_filter *filters; /* NULL if the story has none */
    size_t count;
} batch;

/* Chooses live or free slots among the first few, and gives each a new box and filter. */
static batch draw_batch(const model *m, story *plot, bool live, size_t among, size_t wanted) {
    batch drawn = {.slots = new_array(among, sizeof(uint32_t))};
    for (uint32_t i = 0; i < among; i++)
        if (m->slots[i].live == live) drawn.slots[drawn.count++] = i;
    if (drawn.count > wanted || one_in(&plot->rng, 2)) shuffle(&plot->rng, drawn.slots, drawn.count);
    if (drawn.count > wanted) drawn.count = wanted;

    drawn.boxes = new_array(drawn.count, sizeof(bp_aabb));
    if (plot->filter) drawn.filters = new_array(drawn.count, sizeof(bp_filter));
    placement at = make_placement(&plot->rng, m->slot_count);
    for (size_t i = 0; i < drawn.count; i++) {
        at.index = drawn.slots[i];
        drawn.boxes[i] = plot->shape(&at);
        if (plot->filter) drawn.filters[i] = plot->filter(&plot->rng);
    }
    return drawn;
}

static void free_batch(batch *drawn) {
    free(drawn->slots);
    free(drawn->boxes);
    free(drawn->filters);
}

static void add_some(model *m, story *plot, size_t count) {
    batch drawn = draw_batch(m, plot, false, m->slot_count, count);
    model_add(m, drawn.slots, drawn.boxes, drawn.filters, drawn.count);
    free_batch(&drawn);
}

static void remove_some(model *m, story *plot, size_t count) {
    batch drawn = draw_batch(m, plot, true, m->slot_count, count);
    model_remove(m, drawn.slots, drawn.count);
    free_batch(&drawn);
}

static void refilter_some(model *m, story *plot, size_t count) {
    batch drawn = draw_batch(m, plot, true, m->slot_count, count);
    model_set_filters(m, drawn.slots, one_in(&plot->rng, 4) ? NULL : drawn.filters, drawn.count);
    free_batch(&drawn);
}

/* Most boxes shift a little, so that some of their pairs last. The rest jump. */
static void move_some(model *m, story *plot, size_t among, size_t count, float step) {
    batch drawn = draw_batch(m, plot, true, among, count);
    for (size_t i = 0; i < drawn.count; i++) {
        if (step > 0 && one_in(&plot->rng, 4)) continue;
        float offset[3];
        random_vector(&plot->rng, -step, step, offset);
        drawn.boxes[i] = shifted(m->slots[drawn.slots[i]].box, offset);
    }
    model_move(m, drawn.slots, drawn.boxes, drawn.count);
    free_batch(&drawn);
}

/* Edits the boxes of a current pair, where an edit is most likely to matter. */
static void meddle_with_pair(model *m, story *plot, bp_pair pair) {
    const uint32_t twice[] = {pair.a, pair.a};
    const slot before = m->slots[pair.a];
    const bp_pair both_ways[] = {{pair.b, pair.a}, pair};
    switch (random_below(&plot->rng, 7)) {
    case 0: /* away and back */
        model_move(m, twice, (bp_aabb[]){cube(-9, -8), before.box}, 2);
        break;
    case 1: /* a new box just like the old */
        model_remove(m, twice, 1);
        model_add(m, twice, &before.box, &before.filter, 1);
        break;
    case 2: /* masked out and perhaps in again */
        model_set_filters(m, twice, (bp_filter[]){{0}, before.filter}, 1 + random_below(&plot->rng, 2));
        break;
    case 3:
        model_exclude(m, both_ways, 1);
        model_allow(m, &pair, 1);
        break;
    case 4:
        model_move(m, twice, &m->slots[pair.b].box, 1);
        break;
    default:
        model_exclude(m, both_ways, 1 + random_below(&plot->rng, 2));
    }
}

/* The last element spoils each batch. */
static void make_invalid_edits(model *m, story *plot) {
    for (int live = 0; live < 2; live++) {
        batch drawn = draw_batch(m, plot, live, m->slot_count, 3);
        if (drawn.count == 3) {
            const uint32_t last = drawn.slots[2];
            drawn.slots[2] = drawn.slots[0];
            model_add(m, drawn.slots, drawn.boxes, drawn.filters, 3);
            model_remove(m, drawn.slots, 3);
            model_exclude(m, (bp_pair[]){{drawn.slots[0], drawn.slots[1]}, {last, last}}, 2);
            drawn.slots[2] = last;
            drawn.boxes[2].max[1] = NAN;
            model_add(m, drawn.slots, drawn.boxes, drawn.filters, 3);
            model_move(m, drawn.slots, drawn.boxes, 3);
            model_set_filters(m, drawn.slots, (bp_filter[]){{0}, {0}, {.flags = 2}}, 3);
        }
        free_batch(&drawn);
    }
}

static void make_small_edit(model *m, story *plot) {
    const size_t count = 1 + random_below(&plot->rng, 3);
    const uint32_t kind = random_below(&plot->rng, 10);
    if (kind == 0) add_some(m, plot, count);
    if (kind == 1) remove_some(m, plot, count);
    if (kind == 2) refilter_some(m, plot, count);
    if (kind == 3) move_some(m, plot, m->slot_count, count, plot->margin);
    if (kind == 4) make_invalid_edits(m, plot);
    if (kind == 5 && m->excluded.count > 0) {
        const bp_pair pair = m->excluded.data[random_below(&plot->rng, m->excluded.count)];
        model_allow(m, &pair, 1);
    }
    if (kind >= 6 && m->pairs.count > 0) {
        const bp_pair ids = m->pairs.data[random_below(&plot->rng, m->pairs.count)];
        meddle_with_pair(m, plot, (bp_pair){model_slot_of(m, ids.a), model_slot_of(m, ids.b)});
    }
}

static void maybe_query(model *m, story *plot, size_t odds) {
    if (plot->queries && one_in(&plot->rng, odds)) m->digest = fold(m->digest, check_random_queries(m, &plot->rng));
}

void make_edits(model *m, story *plot, episode kind) {
    const size_t all = m->slot_count;
    switch (kind) {
    case FILL:
        add_some(m, plot, all - m->live_count - (all - m->live_count) / 10);
        break;
    case RESEND:
        move_some(m, plot, all, all, 0);
        break;
    case TRICKLE:
        for (uint32_t edits = 1 + random_below(&plot->rng, 12); edits > 0; edits--) {
            make_small_edit(m, plot);
            maybe_query(m, plot, 8);
        }
        break;
    case REGULARS:
        move_some(m, plot, all / 20 + 1, all, plot->margin);
        break;
    case FLICKER:
        move_some(m, plot, all, all / 50 + 1, plot->margin);
        break;
    case CHURN:
        remove_some(m, plot, all / 20 + 1);
        maybe_query(m, plot, 4);
        add_some(m, plot, all / 20 + 1);
        break;
    case SURGE:
        move_some(m, plot, all, all / 3 + 1, plot->margin);
        break;
    case BURST:
        move_some(m, plot, all, all, plot->margin);
        break;
    case REFILTER:
        refilter_some(m, plot, all / 10 + 1);
        break;
    case MARGIN:
        model_set_margin(m, m->margin > 0 ? 0 : plot->margin);
        break;
    case CULL:
        remove_some(m, plot, m->live_count - m->live_count / 8);
        break;
    case CLEAR:
        model_clear(m);
        break;
    default:
        break;
    }
}

static void maybe_keep_house(model *m, story *plot) {
    if (plot->skin > 0 && one_in(&plot->rng, m->skin > 0 ? 24 : 4))
        model_set_skin(m, plot->skin * (float)random_below(&plot->rng, 3));
    if (plot->housekeeping && one_in(&plot->rng, 10)) model_trim(m);
    if (plot->housekeeping && one_in(&plot->rng, 30)) model_reserve(m, random_below(&plot->rng, 2 * m->slot_count), 20);
}

void play_episode(model *m, story *plot, episode kind) {
    maybe_keep_house(m, plot);
    make_edits(m, plot, kind);
    maybe_keep_house(m, plot);
    if (kind != REST && kind != RESEND && one_in(&plot->rng, 3)) make_edits(m, plot, TRICKLE);
    maybe_query(m, plot, 3);
    if (plot->reads == READ_AFTER_EDITS && one_in(&plot->rng, 2)) model_check_pairs(m);
    model_check_content(m);
    model_update(m);
    if (plot->reads == READ_ALWAYS || (plot->reads == READ_RARELY && one_in(&plot->rng, 6))) model_check_pairs(m);
    maybe_query(m, plot, 3);
}

void play_story(model *m, story *plot, size_t updates) {
    episode kind = FILL;
    for (size_t i = 0; i < updates; i++) {
        play_episode(m, plot, kind);
        if (one_in(&plot->rng, 12)) {
            make_edits(m, plot, (episode)random_below(&plot->rng, EPISODE_COUNT)); /* shares an update with the next */
        }
        if (m->live_count < m->slot_count / 2 && !one_in(&plot->rng, 3))
            kind = FILL;
        else if (kind == FILL || kind >= REFILTER || one_in(&plot->rng, 3))
            kind = (episode)random_below(&plot->rng, one_in(&plot->rng, 2) ? EPISODE_COUNT : SURGE);
    }
    model_check_pairs(m);
}
