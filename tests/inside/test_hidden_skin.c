/* The hidden skin against brute force, on boxes that move a little, in worlds of either number type. */
#include "town.h"

enum { BOXES = 96, EDGES = 6, UPDATES = 48 };

typedef struct body {
    double edges[EDGES], velocity[EDGES];
    bp_filter filter;
    bool is_live, is_new;
} body;

/* Every number is a multiple of unit / 1024, or a few last bits beside one, so faces often touch exactly. */
typedef struct swarm {
    rig *r;
    generator rng;
    bool doubles, is_flat, has_filters;
    uint32_t id_step, movers;
    double origin, unit, margin, speed, travel;
    body bodies[BOXES];
    bool excluded[BOXES][BOXES], paired[BOXES][BOXES];
} swarm;

static double in_type(const swarm *s, double value) { return s->doubles ? value : (float)value; }

static double some_length(swarm *s, double most) {
    return s->unit / 1024 * random_below(&s->rng, (size_t)(most * 1024) + 1);
}

static void send_body(swarm *s, uint32_t index, bool adds) {
    body *b = &s->bodies[index];
    for (int edge = 0; edge < EDGES; edge++) b->edges[edge] = in_type(s, b->edges[edge]);
    for (int axis = 0; axis < 3; axis++) b->edges[axis + 3] = fmax(b->edges[axis], b->edges[axis + 3]);
    const uint32_t id = index * s->id_step;
    const bp_box_array row = {
        .size = sizeof row, .boxes = b->edges, .count = 1, .type = BP_DOUBLE, .filters = adds ? &b->filter : NULL};
    REQUIRE_OK((adds ? bp_world_add_boxes : bp_world_move_boxes)(s->r->world, &id, &row));
}

static void spawn(swarm *s, uint32_t index, double near) {
    body *b = &s->bodies[index];
    *b =
        (body){.filter = s->has_filters ? assorted_filter(&s->rng) : default_filter(), .is_live = true, .is_new = true};
    const double speed = one_in(&s->rng, 40) ? 0.25 : s->speed;
    for (int axis = 0; axis < (s->is_flat ? 2 : 3); axis++) {
        b->edges[axis] = near + s->unit / 16 * random_below(&s->rng, s->is_flat ? 120 : 64);
        b->edges[axis + 3] = b->edges[axis] + s->unit * (one_in(&s->rng, 12) ? 0 : 1);
        b->velocity[axis] = b->velocity[axis + 3] = some_length(s, 2 * speed) - s->unit * speed;
        if (one_in(&s->rng, 4)) b->velocity[axis + 3] = some_length(s, speed);
        if (one_in(&s->rng, 60)) b->edges[axis] = -INFINITY;
        if (one_in(&s->rng, 60)) b->edges[axis + 3] = INFINITY;
        if (one_in(&s->rng, 300)) b->edges[axis] = b->edges[axis + 3] = INFINITY;
    }
    for (uint32_t other = 0; other < BOXES; other++) s->excluded[index][other] = s->excluded[other][index] = false;
    send_body(s, index, true);
}

static void advance(swarm *s, uint32_t index, bool turns) {
    body *b = &s->bodies[index];
    for (int edge = 0; edge < EDGES; edge++) {
        if (turns) b->velocity[edge] = -b->velocity[edge];
        b->edges[edge] += b->velocity[edge] + (s->is_flat && edge % 3 == 2 ? 0 : s->travel);
    }
    if (one_in(&s->rng, 200)) {
        const uint32_t axis = random_below(&s->rng, 3);
        const double edge = b->edges[axis];
        b->edges[axis] = s->doubles ? nextafter(edge, INFINITY) : nextafterf((float)edge, INFINITY);
    }
    send_body(s, index, false);
}

static void disturb(swarm *s, double near) {
    const uint32_t index = random_below(&s->rng, BOXES);
    const uint32_t id = index * s->id_step;
    const uint32_t kind = random_below(&s->rng, 5);
    body *b = &s->bodies[index];
    if (kind < 2 && b->is_live) {
        REQUIRE_OK(bp_world_remove(s->r->world, &id, 1));
        b->is_live = false;
        if (kind == 0) return;
    }
    if (!b->is_live) {
        spawn(s, index, near);
    } else if (kind == 2 && s->has_filters) {
        b->filter = assorted_filter(&s->rng);
        REQUIRE_OK(bp_world_set_filters(s->r->world, &id, &b->filter, 1));
    } else {
        for (uint32_t other = index + 1; other < BOXES; other++) {
            bool *excluded = &s->excluded[index][other];
            if (!s->bodies[other].is_live || !(*excluded || s->paired[index][other])) continue;
            *excluded = !*excluded;
            const bp_pair pair = {other * s->id_step, id};
            REQUIRE_OK((*excluded ? bp_world_exclude : bp_world_allow)(s->r->world, &pair, 1));
        }
    }
}

static bool would_pair(const swarm *s, uint32_t first, uint32_t second) {
    const body *a = &s->bodies[first];
    const body *b = &s->bodies[second];
    for (int axis = 0; axis < 3; axis++)
        if (in_type(s, a->edges[axis] - s->margin) > in_type(s, b->edges[axis + 3] + s->margin) ||
            in_type(s, b->edges[axis] - s->margin) > in_type(s, a->edges[axis + 3] + s->margin))
            return false;
    return a->is_live && b->is_live && !s->excluded[first][second] && may_pair(&a->filter, &b->filter);
}

static void update_and_compare(swarm *s, bool refuses_memory) {
    pair_list ended = {0};
    pair_list begun = {0};
    pair_list pairs = {0};
    for (uint32_t a = 0; a < BOXES; a++) {
        for (uint32_t b = a + 1; b < BOXES; b++) {
            const bool is = would_pair(s, a, b);
            const bool is_renewed = s->bodies[a].is_new || s->bodies[b].is_new;
            if (s->paired[a][b] && (!is || is_renewed)) list_append(&ended, a * s->id_step, b * s->id_step);
            if (is && (!s->paired[a][b] || is_renewed)) list_append(&begun, a * s->id_step, b * s->id_step);
            if (is) list_append(&pairs, a * s->id_step, b * s->id_step);
            s->paired[a][b] = is;
        }
        s->bodies[a].is_new = false;
    }
    bp_world *world = s->r->world;
    if (refuses_memory) {
        REQUIRE_OK(bp_world_trim(world));
        ledger_refuse(&s->r->books, 1 + random_below(&s->rng, 24), 1);
    }
    const bp_status status = bp_world_update(world);
    ledger_relent(&s->r->books);
    if (refuses_memory && status == BP_ERR_MEMORY)
        REQUIRE_OK(bp_world_update(world));
    else
        REQUIRE_OK(status);
    REQUIRE(same_pairs(bp_world_ended(world), list_span(&ended)));
    REQUIRE(same_pairs(bp_world_begun(world), list_span(&begun)));
    if (one_in(&s->rng, 12)) REQUIRE(same_pairs(pairs_of(world), list_span(&pairs)));
    list_free(&ended);
    list_free(&begun);
    list_free(&pairs);
}

static void choose_setting(swarm *s) {
    static const double places[][2] = {
        {0, 1},        {1000, 1},   {0, 0x1p-60},    {-0x1p70, 0x1p60}, /* the rest need doubles */
        {5e6, 0x1p-4}, {0x1p42, 1}, {1e60, 0x1p170}, {0, 0x1p-600}};
    s->doubles = one_in(&s->rng, 2);
    const double *place = places[random_below(&s->rng, COUNT_OF(places) / (s->doubles ? 1 : 2))];
    s->origin = place[0];
    s->unit = place[1];
    s->is_flat = one_in(&s->rng, 3);
    s->has_filters = one_in(&s->rng, 3);
    s->id_step = one_in(&s->rng, 2) ? 1 : 1000003;
    s->movers = one_in(&s->rng, 2) ? BOXES : BOXES / (2 + random_below(&s->rng, 3));
    s->margin = one_in(&s->rng, 2) && s->unit < FLT_MAX ? in_type(s, s->unit * 0.03) : 0;
    s->speed = (double)(1 << random_below(&s->rng, 6)) / 1024;
    s->travel = one_in(&s->rng, 3) ? some_length(s, s->movers == BOXES ? 3 : 0.05) : 0;
}

static void play(uint64_t seed) {
    swarm *s = new_array(1, sizeof *s);
    s->r = open_rig(seed % 16 == 0 ? POOL_2 : seed % 4 == 1 ? SHUFFLED_3 : ALONE);
    s->rng.state = seed;
    choose_setting(s);
    REQUIRE_OK(bp_world_create_typed(&s->r->config, s->doubles ? BP_DOUBLE : BP_FLOAT, 3, &s->r->world));
    REQUIRE_OK(bp_world_cap_kernel(s->r->world, kernel_for_turn(seed)));
    REQUIRE_OK(bp_world_set_margin_double(s->r->world, s->margin));
    for (uint32_t i = 0; i < BOXES; i++) spawn(s, i, s->origin);
    const uint32_t period = 2 + random_below(&s->rng, 30);
    for (uint32_t update = 0; update < UPDATES; update++) {
        DESCRIBE("seed %d, update %u", (int)seed, update);
        update_and_compare(s, seed % 5 == 2 && one_in(&s->rng, 4));
        const uint32_t movers = one_in(&s->rng, 30) ? s->movers / 2 : s->movers;
        for (uint32_t i = 0; i < movers; i++)
            if (s->bodies[i].is_live && (i % 16 > 0 || update % 16 < 9)) advance(s, i, update % period == 0);
        while (seed % 3 > 0 && one_in(&s->rng, 3)) disturb(s, s->origin + s->travel * update);
    }
    close_rig(s->r);
    free(s);
}

PLAIN_TEST(events_are_those_of_brute_force) {
    const char *rounds = getenv("BP_TRIAL_ROUNDS");
    const uint64_t seeds = 120 * (rounds ? strtoull(rounds, NULL, 10) : 1);
    const double before[] = {OF_WORLDS(skinned_steps), OF_WORLDS(loose_boxes), OF_WORLDS(lists_abandoned)};
    bp_shrunk = true;
    for (uint64_t seed = 0; seed < seeds; seed++) play(seed);
    bp_shrunk = false;
    REQUIRE_AT_MOST(0.6 * (double)seeds * UPDATES, OF_WORLDS(skinned_steps) - before[0]);
    REQUIRE_AT_MOST((double)seeds * UPDATES, OF_WORLDS(loose_boxes) - before[1]);
    REQUIRE(OF_WORLDS(lists_abandoned) > before[2]);
}

/* ---- Counted work ---- */

enum { PILE = 3000, FRAMES = 24 };

static town plan_pile(rig *r, terrain kind) {
    town t = plan_town(r, PILE, kind);
    for (uint32_t i = 0; i < PILE; i++) t.boxes[i] = grown(t.boxes[i], 0.5F);
    return t;
}

typedef void movement(town *t, int frame);

/* Each box goes to and fro, along its own line. */
static void sway(town *t, uint32_t first, int frame, float speed, int axes) {
    for (uint32_t i = first; i < t->count; i++) {
        float offset[3];
        random_vector(&(generator){i}, -speed, speed, offset);
        for (int axis = 0; axis < 3; axis++) offset[axis] *= axis >= axes ? 0.0F : frame % 2 ? 1.0F : -1.0F;
        t->boxes[i] = shifted(t->boxes[i], offset);
    }
    send_range(t, first, t->count - first);
}

static void tremble(town *t, int frame) { sway(t, 0, frame, 0.002F, 3); }
static void tremble_in_a_plane(town *t, int frame) { sway(t, 0, frame, 0.002F, 2); }
static void half_trembles(town *t, int frame) { sway(t, t->count / 2, frame, 0.002F, 3); }

static void travel(town *t, int frame) {
    for (uint32_t i = 0; i < t->count; i++) t->boxes[i] = shifted(t->boxes[i], (float[3]){3, 0, -1});
    tremble(t, frame);
}

static void be_pelted(town *t, int frame) {
    tremble(t, frame);
    jostle(t, 0, 10, 1);
    respawn(t, 10 + (uint32_t)frame);
}

static void scatter(town *t, int frame) {
    (void)frame;
    jostle(t, 0, t->count, 0.4F);
}

/* The boxes searched and the pairs tested in a frame, over the boxes and pairs that there are. */
static double share_of_a_search(town *t, movement *move) {
    load(t);
    double before = 0;
    for (int frame = 0; frame < 2 + FRAMES; frame++) {
        if (frame == 2) before = work_done();
        move(t, frame);
        step(t);
    }
    const double share = (work_done() - before) / FRAMES / (double)(t->count + bp_world_pair_count(t->world));
    close_town(t);
    return share;
}

TEST(a_calm_pile_is_searched_once) {
    movement *const motions[] = {tremble, tremble_in_a_plane, half_trembles, travel, be_pelted};
    for (size_t i = 0; i < COUNT_OF(motions); i++) {
        DESCRIBE("motion %zu", i);
        town t = plan_pile(r, motions[i] == tremble_in_a_plane ? FLAT : CUBIC);
        for (uint32_t box = 0; motions[i] == tremble_in_a_plane && box < PILE; box++)
            t.boxes[box].min[2] = t.boxes[box].max[2] = 0;
        const double lists = OF_WORLDS(lists_made);
        const double steps = OF_WORLDS(skinned_steps);
        REQUIRE_AT_MOST(share_of_a_search(&t, motions[i]), motions[i] == be_pelted ? 0.9 : 0.6);
        REQUIRE(OF_WORLDS(lists_made) == lists + 1 && OF_WORLDS(skinned_steps) >= steps + FRAMES);
    }
}

TEST(fast_boxes_get_no_list) {
    town t = plan_pile(r, CUBIC);
    const double followed = OF_WORLDS(anchors_followed);
    share_of_a_search(&t, scatter);
    REQUIRE(OF_WORLDS(anchors_followed) == followed);
}

static void stroll(town *t, int frame) { sway(t, 0, frame, 0.02F, 2); }

TEST(views_keep_their_crowd_of_points) {
    enum { VIEWS = PILE / 20 };
    town t = plan_town(r, PILE, FLAT);
    for (uint32_t i = 0; i < PILE; i++) {
        t.filters[i] = (bp_filter){i < VIEWS ? 1 : 2, i < VIEWS ? 2 : 1, 0, 0, 0};
        memcpy(t.boxes[i].max, t.boxes[i].min, sizeof t.boxes[i].max);
        t.boxes[i] = grown(t.boxes[i], i < VIEWS ? 8 : 0);
    }
    const double lists = OF_WORLDS(lists_made);
    REQUIRE_AT_MOST(share_of_a_search(&t, stroll), 0.6);
    REQUIRE(OF_WORLDS(lists_made) == lists + 1);
}

/* Sheets that lie close without touching have no pair, and every two would be candidates. */
TEST(too_many_candidates_give_way_to_the_plain_step_and_count_against_no_limit) {
    limit_pairs(r, 10);
    town t = plan_town(r, PILE / 4, FLAT);
    for (uint32_t i = 0; i < t.count; i++) t.boxes[i] = (bp_aabb){{0, 0, (float)i / 64}, {50, 50, (float)i / 64}};
    load(&t);
    const double abandoned = OF_WORLDS(lists_abandoned);
    const double steps = OF_WORLDS(skinned_steps);
    for (int frame = 0; frame < 100; frame++) {
        tremble_in_a_plane(&t, frame);
        step(&t);
        REQUIRE_EQUAL(bp_world_pair_count(t.world), 0);
    }
    REQUIRE(OF_WORLDS(lists_abandoned) > abandoned && OF_WORLDS(lists_abandoned) <= abandoned + 2);
    REQUIRE(OF_WORLDS(skinned_steps) > steps); /* with a narrower skin */
    REQUIRE(*bp_world_error(t.world).message == '\0');
    close_town(&t);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(events_are_those_of_brute_force),
        CASE(a_calm_pile_is_searched_once),
        CASE(fast_boxes_get_no_list),
        CASE(views_keep_their_crowd_of_points),
        CASE(too_many_candidates_give_way_to_the_plain_step_and_count_against_no_limit),
    };
    return RUN_TESTS(tests, argc, argv);
}
