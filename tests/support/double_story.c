#include "double_story.h"

#include "require.h"
#include "rules.h"

#include <math.h>
#include <stdlib.h>

const story_place story_places[STORY_PLACES] = {
    {"origin", 0, 1, 0, 1},         {"map", 5e6, 0.05, 0, 1},       {"degrees", 51.5, 1e-7, 0, 1},
    {"1e11", -1e11, 1, 0, 1},       {"1e60", 1e60, 1e47, 0, 1},     {"tiny", 0, 1e-60, 0, 1},
    {"settlements", 0, 1, 1e11, 3}, {"last bits", 0x1p52, 1, 0, 1}, {"galaxies", -1e60, 1e47, 1e60, 3},
};

static uint32_t id_of(const double_story *story, uint32_t box) { return box * story->id_step; }

/* On a lattice, so that faces touch, or a few of a double's last bits beside it, where floats see no difference. */
static double random_edge(double_story *story, double near, uint32_t steps) {
    double edge = near + story->place.unit / 4 * random_below(&story->rng, steps);
    for (uint32_t nudges = random_below(&story->rng, 4); nudges > 1; nudges--)
        edge = nextafter(edge, one_in(&story->rng, 2) ? INFINITY : -INFINITY);
    return edge;
}

static void place_box(double_story *story, uint32_t box, bool is_near, double *edges) {
    const story_place *place = &story->place;
    const uint32_t steps = story->dimensions == 2 ? 64 : 28;
    const bool is_stray = one_in(&story->rng, 40);
    for (uint32_t axis = 0; axis < story->dimensions; axis++) {
        double home = place->origin + place->apart * ((box + axis) % place->settlements);
        if (is_stray) home += place->apart / 8 * random_below(&story->rng, 8);
        const double before = story->boxes[box].edges[axis];
        edges[axis] = is_near && isfinite(before) ? random_edge(story, before - place->unit / 4, 3)
                                                  : random_edge(story, home, steps);
        edges[3 + axis] = fmax(edges[axis], random_edge(story, edges[axis], 7));
        if (one_in(&story->rng, 200)) edges[axis] = -INFINITY;
        if (one_in(&story->rng, 200))
            edges[3 + axis] = one_in(&story->rng, 2) ? INFINITY : edges[3 + axis] + place->apart;
    }
}

static void pad(const double_story *story, story_box *box) {
    for (int axis = 0; axis < 3; axis++) {
        box->padded[axis] = box->edges[axis] - story->margin - story->skin;
        box->padded[3 + axis] = box->edges[3 + axis] + story->margin + story->skin;
    }
}

static bool is_within_skin(const double_story *story, const story_box *box) {
    bool is_within = story->skin > 0;
    for (int axis = 0; axis < 3; axis++) {
        const double low = box->edges[axis] - story->margin;
        const double high = box->edges[3 + axis] + story->margin;
        is_within &= box->padded[axis] <= low && low <= box->padded[axis] + 2 * story->skin &&
                     high <= box->padded[3 + axis] && box->padded[3 + axis] - 2 * story->skin <= high;
    }
    return is_within;
}

static bp_filter random_filter(generator *rng) {
    bp_filter filter = one_in(rng, 4) ? static_filter() : default_filter();
    if (one_in(rng, 4)) filter.category = random_below(rng, 4);
    if (one_in(rng, 4)) filter.mask = 1 + random_below(rng, 3);
    if (one_in(rng, 6)) filter.group = random_below(rng, 3);
    if (one_in(rng, 6)) filter.space = (uint16_t)random_below(rng, 3);
    return filter;
}

/* The live boxes or the others: all, or a few. */
static size_t choose(double_story *story, bool is_live, uint32_t one_of, uint32_t *boxes, uint32_t *ids) {
    size_t count = 0;
    for (uint32_t box = 0; box < STORY_BOXES; box++) {
        if (story->boxes[box].is_live != is_live || !one_in(&story->rng, one_of)) continue;
        boxes[count] = box;
        ids[count++] = id_of(story, box);
    }
    return count;
}

static void send_boxes(double_story *story, bool adds, uint32_t one_of) {
    enum { MOST_COLUMNS = 7 };
    uint32_t boxes[STORY_BOXES];
    uint32_t ids[STORY_BOXES];
    const size_t count = choose(story, !adds, one_of, boxes, ids);
    const size_t columns = 2 * story->dimensions + random_below(&story->rng, 2);
    const bool has_empties = one_in(&story->rng, 6);
    const bool has_filters = adds && one_in(&story->rng, 2);
    const bool is_near = !adds && !one_in(&story->rng, 4);
    double rows[STORY_BOXES * MOST_COLUMNS] = {0};
    bp_filter filters[STORY_BOXES];
    for (size_t i = 0; i < count; i++) {
        story_box *box = &story->boxes[boxes[i]];
        double edges[6] = {0};
        place_box(story, boxes[i], is_near, edges);
        memcpy(&rows[i * columns], edges, story->dimensions * sizeof *edges);
        memcpy(&rows[i * columns + story->dimensions], edges + 3, story->dimensions * sizeof *edges);
        box->is_empty = has_empties && !adds && one_in(&story->rng, 5);
        if (box->is_empty) rows[i * columns] = NAN;
        if (adds) box->filter = filters[i] = has_filters ? random_filter(&story->rng) : default_filter();
        box->is_live = true;
        box->is_new |= adds;
        if (box->is_empty) continue;
        memcpy(box->edges, edges, sizeof edges);
        if (adds || !is_within_skin(story, box)) pad(story, box);
    }
    const bp_box_array array = {
        sizeof array,           BP_DOUBLE, story->dimensions,           has_empties ? BP_SKIP_EMPTY : 0, rows,
        columns * sizeof *rows, count,     has_filters ? filters : NULL};
    REQUIRE_OK((adds ? bp_world_add_boxes : bp_world_move_boxes)(story->world, ids, &array));
}

static void remove_boxes(double_story *story, uint32_t one_of) {
    uint32_t boxes[STORY_BOXES];
    uint32_t ids[STORY_BOXES];
    const size_t count = choose(story, true, one_of, boxes, ids);
    REQUIRE_OK(bp_world_remove(story->world, ids, count));
    for (size_t i = 0; i < count; i++) {
        story->boxes[boxes[i]].is_live = false;
        for (size_t other = 0; other < STORY_BOXES; other++)
            story->excluded[boxes[i]][other] = story->excluded[other][boxes[i]] = false;
    }
}

static void refilter_boxes(double_story *story, uint32_t one_of) {
    uint32_t boxes[STORY_BOXES];
    uint32_t ids[STORY_BOXES];
    bp_filter filters[STORY_BOXES];
    const size_t count = choose(story, true, one_of, boxes, ids);
    for (size_t i = 0; i < count; i++) story->boxes[boxes[i]].filter = filters[i] = random_filter(&story->rng);
    REQUIRE_OK(bp_world_set_filters(story->world, ids, filters, count));
}

static void toggle_exclusions(double_story *story) {
    for (uint32_t a = 0; a < STORY_BOXES; a++) {
        for (uint32_t b = a + 1; b < STORY_BOXES && story->boxes[a].is_live; b++) {
            const bp_pair pair = {id_of(story, a), id_of(story, b)};
            const bool matters =
                story->excluded[a][b] || sorted_pairs_contain(list_span(&story->pairs), pair.a, pair.b);
            if (!story->boxes[b].is_live || !matters || !one_in(&story->rng, 8)) continue;
            story->excluded[a][b] = !story->excluded[a][b];
            REQUIRE_OK((story->excluded[a][b] ? bp_world_exclude : bp_world_allow)(story->world, &pair, 1));
        }
    }
}

static void change_length(double_story *story, double *length, bp_status(BP_CALL *set)(bp_world *, double)) {
    const double before = *length;
    *length = one_in(&story->rng, 2) ? 0 : story->place.unit / 8 * random_below(&story->rng, 4);
    REQUIRE_OK(set(story->world, *length));
    for (size_t box = 0; *length != before && box < STORY_BOXES; box++) pad(story, &story->boxes[box]);
}

void edit_double_story(double_story *story) {
    static const uint32_t shares[] = {1, 1, 3, 20, 20, 100};
    const uint32_t one_of = shares[random_below(&story->rng, COUNT_OF(shares))];
    const uint32_t kind = random_below(&story->rng, 40);
    if (kind < 22)
        send_boxes(story, false, one_of);
    else if (kind < 28)
        send_boxes(story, true, one_of);
    else if (kind < 31)
        remove_boxes(story, one_of + 1);
    else if (kind < 34)
        refilter_boxes(story, one_of);
    else if (kind < 36)
        toggle_exclusions(story);
    else if (kind == 36)
        change_length(story, &story->margin, bp_world_set_margin_double);
    else if (kind == 37)
        change_length(story, &story->skin, bp_world_set_skin_double);
    else if (kind == 38)
        REQUIRE_OK(bp_world_trim(story->world));
    else if (one_in(&story->rng, 3))
        story->place = story_places[random_below(&story->rng, STORY_PLACES)];
}

static bool edges_overlap(const double *a, const double *b) {
    return a[0] <= b[3] && b[0] <= a[3] && a[1] <= b[4] && b[1] <= a[4] && a[2] <= b[5] && b[2] <= a[5];
}

static bool is_there(const story_box *box) { return box->is_live && !box->is_empty; }

static bool would_pair(const double_story *story, uint32_t a, uint32_t b) {
    const story_box *first = &story->boxes[a];
    const story_box *second = &story->boxes[b];
    return a != b && is_there(first) && is_there(second) && edges_overlap(first->padded, second->padded) &&
           may_pair(&first->filter, &second->filter) && !story->excluded[a][b] && !story->excluded[b][a];
}

/* A pair with a new box is not the pair that it was, even if its ids are. */
static void require_events(const double_story *story, bp_pair_span events, const pair_list *in,
                           const pair_list *not_in) {
    pair_list expected = {0};
    for (size_t i = 0; i < in->count; i++) {
        const bp_pair pair = in->data[i];
        if (story->boxes[pair.a / story->id_step].is_new || story->boxes[pair.b / story->id_step].is_new ||
            !sorted_pairs_contain(list_span(not_in), pair.a, pair.b))
            list_append(&expected, pair.a, pair.b);
    }
    REQUIRE(same_pairs(events, list_span(&expected)));
    list_free(&expected);
}

void update_double_story(double_story *story) {
    pair_list pairs = {0};
    for (uint32_t a = 0; a < STORY_BOXES; a++)
        for (uint32_t b = a + 1; b < STORY_BOXES; b++)
            if (would_pair(story, a, b)) list_append(&pairs, id_of(story, a), id_of(story, b));
    REQUIRE_OK(bp_world_update(story->world));
    require_events(story, bp_world_ended(story->world), &story->pairs, &pairs);
    require_events(story, bp_world_begun(story->world), &pairs, &story->pairs);
    list_free(&story->pairs);
    story->pairs = pairs;
    for (size_t box = 0; box < STORY_BOXES; box++) story->boxes[box].is_new = false;
}

void read_double_story(double_story *story) {
    bp_pair_span pairs;
    REQUIRE_OK(bp_world_pairs(story->world, &pairs));
    REQUIRE(same_pairs(pairs, list_span(&story->pairs)));
    REQUIRE_EQUAL(bp_world_pair_count(story->world), pairs.count);
    REQUIRE(bp_world_margin(story->world) == story->margin && bp_world_skin(story->world) == story->skin);
    const size_t corner = story->dimensions * sizeof(double);
    for (uint32_t box = 0; box < STORY_BOXES; box++) {
        const story_box *expected = &story->boxes[box];
        double row[6];
        bp_filter filter;
        REQUIRE_EQUAL(bp_world_get_boxes(story->world, &(uint32_t){id_of(story, box)}, row, &filter, 1),
                      expected->is_live ? BP_OK : BP_ERR_ID);
        if (!expected->is_live) continue;
        REQUIRE(same_bytes(&filter, &expected->filter, sizeof filter));
        REQUIRE(expected->is_empty ? isnan(row[0])
                                   : same_bytes(row, expected->edges, corner) &&
                                         same_bytes(row + story->dimensions, expected->edges + 3, corner));
    }
}

void query_double_story(double_story *story) {
    for (int round = 0; round < 4; round++) {
        const uint32_t asker = random_below(&story->rng, STORY_BOXES);
        if (!story->boxes[asker].is_live) continue;
        uint32_t found[STORY_BOXES];
        size_t count;
        REQUIRE_OK(bp_world_partners(story->world, id_of(story, asker), found, STORY_BOXES, &count));
        size_t expected = 0;
        for (uint32_t box = 0; box < STORY_BOXES; box++)
            if (would_pair(story, asker, box)) REQUIRE(expected < count && found[expected++] == id_of(story, box));
        REQUIRE_EQUAL(count, expected);
    }
}

double_story *begin_double_story(const bp_config *config, story_place place, uint32_t dimensions, uint64_t seed) {
    double_story *story = new_array(1, sizeof *story);
    story->rng.state = seed;
    story->place = place;
    story->dimensions = dimensions;
    story->id_step = one_in(&story->rng, 2) ? 1 : 1000003;
    REQUIRE_OK(bp_world_create_typed(config, BP_DOUBLE, dimensions, &story->world));
    send_boxes(story, true, 1);
    return story;
}

void end_double_story(double_story *story) {
    bp_world_destroy(story->world);
    list_free(&story->pairs);
    free(story);
}

unsigned char *saved_bytes(bp_world *world, size_t *size) {
    REQUIRE_EQUAL(bp_world_save(world, NULL, 0, size), BP_ERR_LIMIT);
    unsigned char *bytes = new_array(*size, 1);
    REQUIRE_OK(bp_world_save(world, bytes, *size, size));
    return bytes;
}
