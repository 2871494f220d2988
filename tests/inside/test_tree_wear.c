/* After a long history, a walk must visit about as many nodes as in a tree built afresh, and the repairs must have cost
 * in proportion to the edits. */
#include "town.h"

enum { COUNT = 8000 /* several treelets */, SAMPLES = 300, PLAYER = 2 };

#define MOST_WEAR 1.5

/* ---- Counting visits ---- */

static size_t visits_below(const bp_tree *tree, uint32_t index, const bp_aabb *box, const bp_scope *scope) {
    const bp_node *node = bp_tree_node(tree, index);
    if (!(node->categories & scope->mask)) return 0;
    size_t visits = 1;
    for (uint32_t lane = 0; node->level > 0 && lane < node->count; lane++) {
        const bp_aabb bounds = bp_node_box(node, lane);
        const bool in_space = node->least_spaces[lane] <= scope->space && scope->space <= node->greatest_spaces[lane];
        if (overlap(&bounds, box) && (in_space || scope->space == 0))
            visits += visits_below(tree, node->children[lane], box, scope);
    }
    return visits;
}

/* By queries around a sample of the boxes that a town has or once had, each in its own space. */
static double visits_in(const bp_tree *tree, const town *t, float reach, uint64_t mask) {
    size_t visits = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const uint32_t sample = (uint32_t)(bp_mix(i) % t->count);
        const bp_aabb box = grown(t->boxes[sample], reach);
        visits += visits_below(tree, tree->root, &box, &(bp_scope){.mask = mask, .space = t->filters[sample].space});
    }
    return (double)visits;
}

static const bp_tree *current_tree(const town *t, int layer) {
    const bp_index *index = &t->world->index;
    if (index->layers[layer].census.count == 0) return NULL;
    REQUIRE(bp_index_open(index, &index->layers[layer]));
    return &index->layers[layer].tree;
}

static double visits_in_copy(const bp_tree *worn, const town *t, float reach, uint64_t mask) {
    const bp_slots *slots = &t->world->slots;
    uint32_t *members = new_array(slots->count, sizeof *members);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < slots->count; slot++)
        if (bp_tree_place(worn, slot) != BP_NOWHERE) members[count++] = slot;
    bp_tree fresh = {.heap = worn->heap};
    bp_buffer scratch = {0};
    const bp_tree_input input = {bp_given_boxes(slots), bp_filters(slots, BP_NOW), slots->count};
    REQUIRE(bp_tree_rebuild(&fresh, &input, members, count, &scratch));
    const double visits = visits_in(&fresh, t, reach, mask);
    bp_tree_free(&fresh);
    bp_buffer_free(worn->heap, &scratch);
    free(members);
    return visits;
}

/* Visits in the world's trees, for each one in fresh trees of the same boxes. */
static double wear_for(const town *t, float reach, uint64_t mask) {
    double worn = 0;
    double fresh = 0;
    for (int layer = 0; layer < BP_LAYERS; layer++) {
        const bp_tree *tree = current_tree(t, layer);
        worn += tree ? visits_in(tree, t, reach, mask) : 0;
        fresh += tree ? visits_in_copy(tree, t, reach, mask) : 0;
    }
    return worn / fresh;
}

typedef struct outcome {
    double worst_wear;
    double built, refitted; /* boxes in a frame */
    double most_built;      /* in any one frame */
} outcome;

/* Plays the frames, and stops a few times to measure. */
static outcome play(town *t, void (*frame)(town *t, uint32_t number), uint32_t frames) {
    enum { STOPS = 8 };
    outcome result = {0};
    for (uint32_t number = 0; number < frames; number++) {
        const double built_before = OF_TREES(boxes_built);
        result.refitted -= OF_TREES(boxes_refitted) / frames;
        frame(t, number);
        result.built += (OF_TREES(boxes_built) - built_before) / frames;
        result.most_built = fmax(result.most_built, OF_TREES(boxes_built) - built_before);
        result.refitted += OF_TREES(boxes_refitted) / frames;
        if ((number + 1) * STOPS % frames < STOPS)
            result.worst_wear = fmax(result.worst_wear, wear_for(t, 0, UINT64_MAX));
    }
    return result;
}

/* Takes a box a step along its heading, which is shared by `company` boxes in a row. The town's sides turn it back. */
static void advance(town *t, uint32_t i, uint32_t company, float speed, uint32_t time) {
    generator rng = {i / company};
    float start[3];
    float velocity[3];
    random_vector(&rng, 0, t->side, start);
    random_vector(&rng, -speed, speed, velocity);
    for (int axis = 0; axis < 3; axis++)
        start[axis] = fabsf(remainderf(start[axis] + velocity[axis] * (float)time, 2 * t->side));
    start[2] *= t->height / t->side;
    const uint32_t rank = i % company / 8;
    start[0] += (float)(i % company % 8);
    start[1] += (float)rank;
    t->boxes[i] = shifted(unit_cube(), start);
}

static town marching_town(rig *r, uint32_t count, terrain kind, uint32_t company) {
    town t = plan_town(r, count, kind);
    for (uint32_t i = 0; i < count; i++) advance(&t, i, company, 0, 0);
    load(&t);
    return t;
}

/* ---- The resting tree ---- */

static void respawn_a_hundredth(town *t, uint32_t number) {
    (void)number;
    for (uint32_t i = 0; i < t->count / 100; i++) respawn(t, random_below(&t->rng, t->count));
    step(t);
}

TEST(respawning) {
    for (terrain kind = FLAT; kind <= CUBIC; kind++) {
        town t = plan_town(r, COUNT, kind);
        load(&t);
        const outcome result = play(&t, respawn_a_hundredth, 300);
        REQUIRE_AT_MOST(result.worst_wear, MOST_WEAR);
        REQUIRE_AT_MOST(result.built, 10.0 * COUNT / 100);
        close_town(&t);
    }
}

enum { TURNS = 40 };

static void drift_in_turns(town *t, uint32_t number) {
    const uint32_t share = t->count / TURNS;
    const uint32_t first = number % TURNS * share;
    for (uint32_t i = first; i < first + share; i++) advance(t, i, 1, 0.5F, 1 + number / TURNS);
    send_range(t, first, share);
    step(t);
}

TEST(boxes_that_drift_without_waking) {
    town t = marching_town(r, COUNT, CUBIC, 1);
    const outcome result = play(&t, drift_in_turns, 20 * TURNS);
    REQUIRE_EQUAL(t.world->slots.awake_count, 0);
    REQUIRE_AT_MOST(result.worst_wear, MOST_WEAR);
    REQUIRE_AT_MOST(result.built, 3.0 * COUNT / TURNS);
    close_town(&t);
}

enum { ARRIVALS = 20 };

static void add_the_next_few(town *t, uint32_t number) {
    for (uint32_t i = number * ARRIVALS; i < (number + 1) * ARRIVALS; i++) t->filters[i] = static_filter();
    add_range(t, number * ARRIVALS, ARRIVALS);
    step(t);
}

TEST(growing_from_nothing) {
    for (int in_rows = 0; in_rows < 2; in_rows++) {
        town t = plan_town(r, COUNT, CUBIC);
        for (uint32_t i = 0; in_rows && i < COUNT; i++) {
            const uint32_t cell[3] = {i % 20, i / 20 % 20, i / 400};
            t.boxes[i] = shifted(cube(0, 0.9F), (float[3]){(float)cell[0], (float)cell[1], (float)cell[2]});
        }
        const outcome result = play(&t, add_the_next_few, COUNT / ARRIVALS);
        REQUIRE_AT_MOST(result.worst_wear, MOST_WEAR);
        REQUIRE_AT_MOST(result.built, 10.0 * ARRIVALS);
        close_town(&t);
    }
}

static void remove_the_next_few(town *t, uint32_t number) {
    remove_range(t, number * ARRIVALS, ARRIVALS);
    step(t);
}

TEST(dwindling) {
    town t = plan_town(r, COUNT, FLAT);
    load(&t);
    const outcome result = play(&t, remove_the_next_few, COUNT / ARRIVALS * 19 / 20);
    REQUIRE_AT_MOST(result.worst_wear, MOST_WEAR);
    REQUIRE_AT_MOST(wear_for(&t, t.side / 4, UINT64_MAX), 2); /* which shows how full the leaves are */
    REQUIRE_AT_MOST(result.built, 4.0 * ARRIVALS);
    close_town(&t);
}

/* The oldest boxes fall behind, and come back ahead of the others. */
static void scroll(town *t, uint32_t number) {
    const uint32_t share = t->count / TURNS;
    const uint32_t first = number % TURNS * share;
    remove_range(t, first, share);
    for (uint32_t i = first; i < first + share; i++) t->boxes[i] = shifted(t->boxes[i], (float[3]){t->side, 0, 0});
    add_range(t, first, share);
    step(t);
}

TEST(an_endless_road) {
    town t = plan_town(r, COUNT, FLAT);
    for (uint32_t i = 0; i < COUNT; i++)
        t.boxes[i] = shifted(t.boxes[i], (float[3]){t.side * (float)i / COUNT - t.boxes[i].min[0], 0, 0});
    load(&t);
    const outcome result = play(&t, scroll, 5 * TURNS);
    REQUIRE_AT_MOST(result.worst_wear, MOST_WEAR);
    REQUIRE_AT_MOST(result.built, 10.0 * COUNT / TURNS);
    close_town(&t);
}

TEST(respawning_in_coincident_spaces) {
    for (uint32_t spaces = 8; spaces <= 200; spaces *= 25) {
        DESCRIBE("%u spaces", spaces);
        town t = plan_town(r, COUNT, FLAT);
        t.side /= sqrtf((float)spaces);
        for (uint32_t i = 0; i < COUNT; i++) {
            t.boxes[i] = somewhere(&t);
            t.filters[i].space = (uint16_t)(1 + i % spaces);
        }
        load(&t);
        REQUIRE_AT_MOST(play(&t, respawn_a_hundredth, 150).worst_wear, spaces > 8 ? 1.7 : MOST_WEAR);
        REQUIRE_AT_MOST(visits_in(current_tree(&t, BP_RESTING), &t, 0, UINT64_MAX) / SAMPLES, 10);
        close_town(&t);
    }
}

/* Each player rests in one place after another, and must leave no trace in the summaries of the nodes there. */
TEST(players_that_roam_among_props) {
    enum { PLAYERS = 8 };
    town t = plan_town(r, COUNT, FLAT);
    for (uint32_t i = 0; i < PLAYERS; i++) t.filters[i].category = PLAYER;
    load(&t);
    for (uint32_t frame = 0; frame < 200; frame++) {
        move_box(t.world, frame % PLAYERS, somewhere(&t));
        step(&t);
    }
    const bp_tree *tree = current_tree(&t, BP_RESTING);
    REQUIRE_AT_MOST(visits_in(tree, &t, t.side, PLAYER) / SAMPLES, 1 + PLAYERS * bp_tree_root(tree)->level);
    close_town(&t);
}

/* ---- The moving tree ---- */

static void move_and_look(town *t, uint32_t number) {
    for (uint32_t i = 0; i < t->count; i += 2) {
        advance(t, i, 2, 0.4F, number + 1);
        advance(t, i + 1, 2, 0.4F, number + 1);
        send_range(t, i, 2);
        look_around(t, i, UINT64_MAX);
    }
}

static void move_look_and_step(town *t, uint32_t number) {
    move_and_look(t, number);
    step(t);
}

TEST(characters_of_two_boxes_that_move_and_look) {
    for (int updates = 0; updates < 2; updates++) {
        town t = marching_town(r, COUNT / 2, FLAT, 2);
        const outcome result = play(&t, updates ? move_look_and_step : move_and_look, 32);
        REQUIRE_AT_MOST(result.worst_wear, MOST_WEAR);
        REQUIRE_AT_MOST(result.built, 0.5 * t.count);
        close_town(&t);
    }
}

static void march(town *t, uint32_t company, float speed, uint32_t number) {
    for (uint32_t i = 0; i < t->count; i++) advance(t, i, company, speed, number + 1);
    send_range(t, 0, t->count);
    step(t);
    look_around(t, 0, UINT64_MAX);
}

static void swarm(town *t, uint32_t number) { march(t, 1, 0.2F, number); }
static void cross_in_convoys(town *t, uint32_t number) { march(t, 64, 1, number); }

TEST(a_tree_whose_boxes_all_move_is_refitted_and_now_and_then_rebuilt) {
    for (int convoys = 0; convoys < 2; convoys++) {
        town t = marching_town(r, COUNT / 2, FLAT, convoys ? 64 : 1);
        const outcome result = play(&t, convoys ? cross_in_convoys : swarm, 64);
        REQUIRE_AT_MOST(result.worst_wear, MOST_WEAR);
        REQUIRE_AT_MOST(result.built, 0.4 * t.count);
        REQUIRE_AT_MOST(0.8 * t.count, result.refitted);
        close_town(&t);
    }
}

/* ---- Flows: no count of edits tells how much they wear ---- */

enum { ROUNDS = 16, LARGE_COUNT = 24000, ONE_REPAIR = 8192 };

/* Where a box is when `time` has gone from 0 to 1. `start` and `other` are two places, about the town's centre. */
typedef bp_aabb flow(const float start[3], const float other[3], float time);

static bp_aabb blend(const float start[3], float share, const float other[3], float other_share) {
    float corner[3];
    for (int axis = 0; axis < 3; axis++) corner[axis] = share * start[axis] + other_share * other[axis];
    return shifted(unit_cube(), corner);
}

static bp_aabb contracting(const float start[3], const float other[3], float time) {
    return blend(start, 1, other, 30 * powf(0.01F, time));
}

static bp_aabb expanding(const float start[3], const float other[3], float time) {
    return blend(start, 1, other, 5 * time * time);
}

static bp_aabb shearing(const float start[3], const float other[3], float time) {
    (void)other;
    return blend(start, 1, (float[3]){start[1], 0, 0}, 3 * time);
}

static bp_aabb swirling(const float start[3], const float other[3], float time) {
    (void)other;
    const float angle = 6 * time / (1 + hypotf(start[0], start[1]) / 10);
    const float turned[3] = {start[0] * cosf(angle) - start[1] * sinf(angle),
                             start[0] * sinf(angle) + start[1] * cosf(angle), start[2]};
    return shifted(unit_cube(), turned);
}

static bp_aabb teleporting(const float start[3], const float other[3], float time) {
    return shifted(unit_cube(), (int)(time * 4) % 2 ? other : start);
}

static flow *const flows[] = {contracting, expanding, shearing, swirling, teleporting};

static struct {
    flow *flow;
    uint32_t turns; /* frames in which every box moves once */
    bool updates;
} current;

static void follow_the_flow(town *t, uint32_t first, uint32_t count, uint32_t round) {
    for (uint32_t i = first; i < first + count; i++) {
        generator rng = {i};
        float places[2][3];
        for (int which = 0; which < 2; which++) {
            random_vector(&rng, -t->side / 2, t->side / 2, places[which]);
            places[which][2] *= t->height / t->side;
        }
        t->boxes[i] = current.flow(places[0], places[1], (float)round / ROUNDS);
    }
}

static void flow_on(town *t, uint32_t number) {
    const uint32_t share = t->count / current.turns;
    const uint32_t first = number % current.turns * share;
    follow_the_flow(t, first, share, 1 + number / current.turns);
    send_range(t, first, share);
    if (current.updates) step(t);
    look_around(t, 0, UINT64_MAX);
}

static outcome play_flow(rig *r, size_t which, uint32_t count, uint32_t turns) {
    DESCRIBE("flow %zu", which);
    current.flow = flows[which];
    current.turns = turns;
    current.updates = turns == 1 || which % 2;
    town t = plan_town(r, count, which % 2 ? FLAT : CUBIC);
    follow_the_flow(&t, 0, count, 0);
    load(&t);
    const outcome result = play(&t, flow_on, ROUNDS * turns);
    close_town(&t);
    return result;
}

TEST(flows_of_every_box_at_once) {
    for (size_t which = 0; which < COUNT_OF(flows); which++)
        REQUIRE_AT_MOST(play_flow(r, which, COUNT / 2, 1).worst_wear, MOST_WEAR);
}

TEST(flows_of_a_few_boxes_at_a_time_are_mended_without_a_spike) {
    for (size_t which = 0; which < COUNT_OF(flows); which++) {
        const outcome result = play_flow(r, which, LARGE_COUNT, 100);
        REQUIRE_AT_MOST(result.worst_wear, flows[which] == contracting ? 4.5 : 2.5);
        REQUIRE_AT_MOST(result.most_built, ONE_REPAIR);
    }
}

/* ---- Spaces that lie in one place ---- */

enum { BATCH_OF_SPACES = 200 };

static void fill_spaces(town *t, uint32_t number) {
    add_range(t, number * BATCH_OF_SPACES, BATCH_OF_SPACES);
    step(t);
}

static void change_spaces(town *t, uint32_t number) {
    const uint32_t first = number * BATCH_OF_SPACES;
    REQUIRE_OK(bp_world_set_filters(t->world, t->ids + first, t->filters + first, BATCH_OF_SPACES));
    look_around(t, 0, UINT64_MAX);
}

static void deal_spaces(town *t, uint32_t boxes_each) {
    for (uint32_t i = 0; i < t->count; i++)
        t->filters[i].space = (uint16_t)(1 + random_below(&t->rng, t->count / boxes_each));
}

static town town_of_spaces(rig *r, uint32_t boxes_each) {
    town t = plan_town(r, 2 * LARGE_COUNT, CUBIC);
    t.side = t.height = 9;
    for (uint32_t i = 0; i < t.count; i++) {
        t.boxes[i] = somewhere(&t);
        t.filters[i] = static_filter();
    }
    deal_spaces(&t, boxes_each);
    return t;
}

TEST(spaces_that_fill_together) {
    for (uint32_t boxes_each = 20; boxes_each <= 100; boxes_each *= 5) {
        DESCRIBE("%u boxes to a space", boxes_each);
        town t = town_of_spaces(r, boxes_each);
        const outcome result = play(&t, fill_spaces, t.count / BATCH_OF_SPACES);
        REQUIRE_AT_MOST(result.worst_wear, 3);
        REQUIRE_AT_MOST(wear_for(&t, 0, UINT64_MAX), 2.2);
        REQUIRE_AT_MOST(result.built, 10.0 * BATCH_OF_SPACES);
        close_town(&t);
    }
}

TEST(one_space_that_splits_into_many) {
    town t = town_of_spaces(r, 2 * LARGE_COUNT);
    load(&t);
    deal_spaces(&t, 100);
    const outcome result = play(&t, change_spaces, t.count / BATCH_OF_SPACES);
    REQUIRE_AT_MOST(wear_for(&t, 0, UINT64_MAX), 2.2);
    REQUIRE_AT_MOST(result.most_built, ONE_REPAIR);
    close_town(&t);
}

/* ---- Odd measures ---- */

/* Of a flat town that is filled a batch at a time. One box in `rarity` reaches so far up and down. */
static double visits_among_columns(rig *r, uint32_t rarity, float half_height) {
    enum { BATCH = 100 };
    town t = plan_town(r, COUNT, FLAT);
    for (uint32_t i = 0; i < COUNT; i++) {
        t.filters[i] = static_filter();
        t.boxes[i].min[2] = i % rarity ? -1 : -half_height;
        t.boxes[i].max[2] = -t.boxes[i].min[2];
    }
    for (uint32_t first = 0; first < COUNT; first += BATCH) {
        add_range(&t, first, BATCH);
        step(&t);
    }
    const double visits = visits_in(current_tree(&t, BP_RESTING), &t, 0, UINT64_MAX);
    close_town(&t);
    return visits;
}

TEST(unbounded_height) {
    const double usual = visits_among_columns(r, 1, 1);
    const float heights[] = {1e6F, FLT_MAX, INFINITY};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        DESCRIBE("a half height of %g", (double)heights[i]);
        REQUIRE_AT_MOST(visits_among_columns(r, 1, heights[i]) / usual, 1.2);
        REQUIRE_AT_MOST(visits_among_columns(r, 100, heights[i]) / usual, 1.2);
    }
}

/* Half of the boxes are loaded, and the others inserted. */
static double visits_with_z_times(rig *r, float scale) {
    town t = plan_town(r, COUNT, CUBIC);
    for (uint32_t i = 0; i < COUNT; i++) {
        t.boxes[i].min[2] *= scale;
        t.boxes[i].max[2] *= scale;
    }
    add_range(&t, 0, COUNT / 2);
    for (uint32_t number = COUNT / 2 / ARRIVALS; number < COUNT / ARRIVALS; number++) add_the_next_few(&t, number);
    const double visits = visits_in(current_tree(&t, BP_RESTING), &t, 0, UINT64_MAX);
    close_town(&t);
    return visits;
}

TEST(an_axis_in_other_units) {
    const double usual = visits_with_z_times(r, 1);
    REQUIRE_AT_MOST(visits_with_z_times(r, 0x1p16F) / usual, 1.2);
    REQUIRE_AT_MOST(visits_with_z_times(r, 0x1p-16F) / usual, 1.2);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(respawning),
        CASE(boxes_that_drift_without_waking),
        CASE(growing_from_nothing),
        CASE(dwindling),
        CASE(an_endless_road),
        CASE(respawning_in_coincident_spaces),
        CASE(players_that_roam_among_props),
        CASE(characters_of_two_boxes_that_move_and_look),
        CASE(a_tree_whose_boxes_all_move_is_refitted_and_now_and_then_rebuilt),
        CASE(flows_of_every_box_at_once),
        CASE(flows_of_a_few_boxes_at_a_time_are_mended_without_a_spike),
        CASE(spaces_that_fill_together),
        CASE(one_space_that_splits_into_many),
        CASE(unbounded_height),
        CASE(an_axis_in_other_units),
    };
    return RUN_TESTS(tests, argc, argv);
}
