/* Histories of a world, each aimed at one of its mechanisms. A comment in src/ names the row that a mechanism serves.
 * The time is that of one timed frame. Each takes one number: the share of the boxes that it is about. */
#include "harness/must.h"
#include "suites/suites.h"
#include "support/random.h"
#include "support/rules.h"

#include <math.h>

typedef struct id_list {
    uint32_t *ids;
    uint32_t count;
} id_list;

typedef struct history {
    bp_world *world;
    generator random;
    uint32_t count;
    float share, side;
    id_list all, some;
    bp_aabb *boxes, *sent_boxes;
    bp_filter *filters, *sent_filters;
    float (*velocities)[3];
    double seconds; /* of the library's calls in this frame */
    double total, worst;
    uint32_t frames;
} history;

#define TIMED(self, call) ((self)->seconds -= bench_now(), MUST(call), (self)->seconds += bench_now())

/* ---- Making boxes ---- */

static void place(history *self, uint32_t id, float half) {
    float center[3];
    random_vector(&self->random, 0, self->side, center);
    self->boxes[id] = shifted(cube(-half, half), center);
}

static void scatter(history *self, float half) {
    for (uint32_t id = 0; id < self->count; id++) place(self, id, half);
}

static void scatter_on_map(history *self, float half, float height) {
    self->side = sqrtf(4 * (float)self->count);
    scatter(self, half);
    for (bp_aabb *box = self->boxes; box < self->boxes + self->count; box++)
        *box = shifted(*box, (float[3]){0, (height / self->side - 1) * box->min[1], 0});
}

static void make_static(history *self) {
    for (uint32_t id = 0; id < self->count; id++) self->filters[id] = static_filter();
}

static id_list range(const history *self, uint32_t first, uint32_t count) {
    return (id_list){self->all.ids + first, count};
}

static uint32_t share_of_boxes(const history *self) { return (uint32_t)(self->share * (float)self->count); }

/* Valid until the next draw. */
static id_list draw(history *self, float share) {
    self->some.count = 0;
    for (uint32_t id = 0; id < self->count; id++)
        if (random_between(&self->random, 0, 1) < share) self->some.ids[self->some.count++] = id;
    return self->some;
}

/* ---- Edits and frames ---- */

static void gather(history *self, id_list list) {
    for (uint32_t i = 0; i < list.count; i++) {
        self->sent_boxes[i] = self->boxes[list.ids[i]];
        self->sent_filters[i] = self->filters[list.ids[i]];
    }
}

static void add(history *self, id_list list) {
    gather(self, list);
    const bp_filter usual = default_filter(), *filters = NULL; /* a world without filters keeps none */
    for (uint32_t i = 0; i < list.count; i++)
        if (memcmp(&self->sent_filters[i], &usual, sizeof usual) != 0) filters = self->sent_filters;
    TIMED(self, bp_world_add(self->world, list.ids, self->sent_boxes, filters, list.count));
}

static void take_out(history *self, id_list list) { TIMED(self, bp_world_remove(self->world, list.ids, list.count)); }

static void move(history *self, id_list list, float speed) {
    for (const uint32_t *id = list.ids; id < list.ids + list.count; id++) {
        const float *velocity = self->velocities[*id];
        self->boxes[*id] =
            shifted(self->boxes[*id], (float[3]){speed * velocity[0], speed * velocity[1], speed * velocity[2]});
    }
    gather(self, list);
    TIMED(self, bp_world_move(self->world, list.ids, self->sent_boxes, list.count));
}

/* Queries around so many boxes of the list, each in its own space. */
static void look(history *self, id_list list, uint32_t queries) {
    enum { ROOM = 1024 };
    static bp_hit hits[ROOM];
    static bp_cast rays[ROOM];
    static bp_scope scopes[ROOM];
    for (uint32_t i = 0; i < queries; i++) {
        const uint32_t id = list.ids[random_below(&self->random, list.count)];
        rays[i] = (bp_cast){.direction = {.6f, .48f, .64f}, .max_t = 2};
        memcpy(rays[i].origin, grown(self->boxes[id], .1f).max, sizeof rays[i].origin);
        scopes[i] = (bp_scope){.mask = UINT64_MAX, .space = self->filters[id].space};
    }
    TIMED(self, bp_world_cast_first(self->world, rays, queries, scopes, queries, hits));
}

static void update(history *self) { TIMED(self, bp_world_update(self->world)); }

static void end_frame(history *self) {
    self->total += self->seconds;
    self->worst = fmax(self->worst, self->seconds);
    self->seconds = 0;
    self->frames++;
}

/* What came before is set-up. */
static void start_timing(history *self) {
    self->seconds = self->total = self->worst = 0;
    self->frames = 0;
}

static void load(history *self) {
    add(self, self->all);
    update(self);
    start_timing(self);
}

static void play(history *self, id_list movers, float speed, uint32_t frames) {
    for (uint32_t frame = 0; frame < frames; frame++) {
        move(self, movers, speed);
        update(self);
        end_frame(self);
    }
}

static void play_warm(history *self, id_list movers, float speed, uint32_t frames) {
    play(self, movers, speed, 4);
    start_timing(self);
    play(self, movers, speed, frames);
}

/* ---- Who moves ---- */

static void keep_moving(history *self, float half, float speed) {
    scatter(self, half);
    load(self);
    play_warm(self, draw(self, self->share), speed, 20);
}

static void share(history *self) { keep_moving(self, .5f, 1); }
static void dense(history *self) { keep_moving(self, .95f, 1); }
static void slow(history *self) { keep_moving(self, .5f, .1f); }

static void skin(history *self) {
    MUST(bp_world_set_skin(self->world, .2f));
    keep_moving(self, .5f, .03f);
}

static void resend(history *self) {
    for (uint32_t id = 0; id < self->count; id++)
        if (id % 100) memset(self->velocities[id], 0, sizeof self->velocities[id]);
    share(self);
}

static void flick_dense(history *self) {
    scatter(self, .95f);
    load(self);
    for (uint32_t frame = 0; frame < 20; frame++) play(self, draw(self, self->share), 1, 1);
}

/* Large movers. If they are rejected, that is by a mix of categories and masks which no node's summary shows. */
static void large_movers(history *self, bool are_rejected) {
    const id_list movers = range(self, 0, share_of_boxes(self));
    scatter(self, .3f);
    for (uint32_t id = 0; id < self->count; id++) {
        const bp_filter scenery[] = {{2, 4, 0, 0, 0}, {1, 8, 0, 0, 0}, {1, 4, 0, 0, 0}};
        self->filters[id] = id < movers.count ? (bp_filter){4, 1, 0, 0, 0} : scenery[are_rejected ? id % 2 : 2];
        if (id < movers.count) place(self, id, 6);
    }
    load(self);
    play_warm(self, movers, 20, 34);
}

static void big(history *self) { large_movers(self, false); }
static void reject(history *self) { large_movers(self, true); }

static void most_stop(history *self, uint32_t every) {
    load(self);
    play(self, self->all, 1, 5);
    start_timing(self);
    const id_list few = draw(self, self->share);
    for (uint32_t frame = 0; frame < 12; frame++) play(self, frame % every ? self->all : few, 1, 1);
}

static void lull(history *self) { most_stop(self, 1); }
static void pauses(history *self) { most_stop(self, 4); }

static void swing(history *self) {
    load(self);
    const id_list few = draw(self, self->share);
    for (uint32_t frame = 0; frame < 20; frame++) {
        move(self, frame % 10 < 4 ? self->all : few, 1);
        update(self);
        look(self, self->all, 1);
        end_frame(self);
    }
}

/* ---- Boxes that come and go ---- */

static void spawn(history *self) {
    enum { LIFE = 10 };
    const uint32_t wave = share_of_boxes(self), scenery = self->count - LIFE * wave;
    make_static(self);
    add(self, range(self, 0, scenery));
    for (uint32_t frame = 0; frame < 4 * LIFE; frame++) {
        const id_list born = range(self, scenery + frame % LIFE * wave, wave);
        if (frame == 2 * LIFE) start_timing(self);
        move(self, range(self, scenery, wave * (frame < LIFE ? frame : LIFE)), 1);
        if (frame >= LIFE) take_out(self, born);
        for (uint32_t i = 0; i < wave; i++) {
            place(self, born.ids[i], .5f);
            self->filters[born.ids[i]] = default_filter();
        }
        add(self, born);
        update(self);
        end_frame(self);
    }
}

static void level(history *self) {
    scatter_on_map(self, .8f, 10);
    make_static(self);
    const id_list movers = draw(self, self->share);
    for (uint32_t i = 0; i < movers.count; i++) self->filters[movers.ids[i]] = default_filter();
    add(self, self->all);
    update(self);
    end_frame(self);
    play(self, movers, 1, 30);
}

/* The chunk lies beside the level, or half of it on either side. */
static void stream(history *self, uint32_t sides) {
    const id_list movers = range(self, 0, self->count / 100), chunk = range(self, movers.count, share_of_boxes(self));
    scatter_on_map(self, 1.2f, 4);
    for (uint32_t id = movers.count; id < self->count; id++) self->filters[id] = static_filter();
    for (uint32_t i = 0; i < chunk.count; i++) {
        bp_aabb *box = &self->boxes[chunk.ids[i]];
        *box =
            shifted(*box, (float[3]){(i % sides ? -.5f : 1.1f) * self->side - (1 - self->share) * box->min[0], 0, 0});
    }
    load(self);
    for (uint32_t frame = 0; frame < 10; frame++) {
        (frame % 2 ? add : take_out)(self, chunk);
        play(self, movers, 1, 1);
    }
}

static void chunks(history *self) { stream(self, 1); }
static void two_chunks(history *self) { stream(self, 2); }

static void keep_only(history *self, id_list kept) {
    load(self);
    for (uint32_t id = 0, next = 0; id < self->count; id++) {
        if (next < kept.count && kept.ids[next] == id)
            next++;
        else
            take_out(self, range(self, id, 1));
    }
    play_warm(self, kept, 1, 100);
}

static void cut_top(history *self) { keep_only(self, range(self, 0, share_of_boxes(self))); }
static void thin(history *self) { keep_only(self, draw(self, self->share)); }

static void cull(history *self) {
    const uint32_t kept = share_of_boxes(self);
    make_static(self);
    load(self);
    take_out(self, range(self, kept, self->count - kept));
    start_timing(self);
    update(self);
    end_frame(self);
}

static void shuffled(history *self) {
    shuffle(&self->random, self->all.ids, self->count);
    load(self);
    play_warm(self, draw(self, self->share), 1, 20);
}

/* ---- Queries after a long past ---- */

static void fill_and_look(history *self) {
    const uint32_t batch = share_of_boxes(self);
    for (uint32_t first = 0; first + batch <= self->count; first += batch) {
        add(self, range(self, first, batch));
        update(self);
        look(self, range(self, 0, first + batch), 1000);
        end_frame(self);
    }
}

static void grown_slowly(history *self) {
    make_static(self);
    fill_and_look(self);
}

static void deal_spaces(history *self, uint32_t boxes_each) {
    for (uint32_t id = 0; id < self->count; id++)
        self->filters[id].space = (uint16_t)(1 + random_below(&self->random, self->count / boxes_each));
}

static void crowd_in_spaces(history *self, uint32_t boxes_each, float side) {
    self->side = side;
    scatter(self, .5f);
    make_static(self);
    deal_spaces(self, boxes_each);
}

static void small_spaces(history *self) {
    crowd_in_spaces(self, 20, 9);
    fill_and_look(self);
}

/* The boxes of one space are dealt out to many, twice over. */
static void large_spaces(history *self) {
    const uint32_t batch = share_of_boxes(self), turns = self->count / batch;
    crowd_in_spaces(self, self->count, 30);
    load(self);
    for (uint32_t frame = 0; frame < 2 * turns; frame++) {
        const uint32_t first = frame % turns * batch;
        if (first == 0) deal_spaces(self, 100);
        TIMED(self, bp_world_set_filters(self->world, self->all.ids + first, self->filters + first, batch));
        look(self, range(self, 0, first + batch), 1000);
        end_frame(self);
    }
}

/* Each box flies off its own way. The share is that of the boxes which move in each frame, in turn. */
static void expand(history *self) {
    const uint32_t batch = share_of_boxes(self), turns = self->count / batch;
    load(self);
    for (uint32_t frame = 0; frame < 6 * turns; frame++) {
        move(self, range(self, frame % turns * batch, batch), self->side);
        look(self, self->all, 1000);
        end_frame(self);
    }
}

static void jumps(history *self) {
    const id_list few = range(self, 0, share_of_boxes(self));
    add(self, few);
    for (uint32_t frame = 0; frame < 200; frame++) {
        const id_list jumpers = range(self, frame % 100 * (few.count / 100), few.count / 100);
        for (uint32_t i = 0; i < jumpers.count; i++) place(self, jumpers.ids[i], .5f);
        move(self, jumpers, 0);
        look(self, few, 1000);
        end_frame(self);
    }
}

/* A wide cloud gathers and mixes. The share is that of the boxes which move in each frame, in turn. */
static void contract(history *self) {
    const uint32_t batch = share_of_boxes(self), turns = self->count / batch;
    for (uint32_t id = 0; id < self->count; id++) {
        float offset[3];
        random_vector(&self->random, -15 * self->side, 15 * self->side, offset);
        self->boxes[id] = shifted(self->boxes[id], offset);
        memcpy(self->velocities[id], offset, sizeof offset);
    }
    load(self);
    for (uint32_t frame = 0; frame < 16 * turns; frame++) {
        const uint32_t round = frame / turns;
        move(self, range(self, frame % turns * batch, batch), -.3f * powf(.7f, (float)round));
        look(self, self->all, 1000);
        end_frame(self);
    }
}

/* A few boxes are as large as a third of the scene, and all are replaced in turn. */
static void giants(history *self) {
    make_static(self);
    for (uint32_t id = 0; id < self->count; id += 500) place(self, id, self->side / 6);
    load(self);
    for (uint32_t frame = 0; frame < 100; frame++) {
        const id_list replaced = draw(self, self->share);
        for (uint32_t i = 0; i < replaced.count; i++)
            place(self, replaced.ids[i], replaced.ids[i] % 500 ? .5f : self->side / 6);
        take_out(self, replaced);
        add(self, replaced);
        look(self, self->all, 1000);
        end_frame(self);
    }
}

static void rare(history *self) {
    scatter_on_map(self, .5f, 1);
    make_static(self);
    const id_list few = draw(self, self->share);
    for (uint32_t i = 0; i < few.count; i++) self->filters[few.ids[i]].category = 2;
    load(self);
    size_t found;
    for (uint32_t i = 0, id; i < self->count / 10; i++)
        TIMED(self, bp_world_query_nearest(self->world, self->boxes[i].min, INFINITY, 2, &id, NULL, 1, &found));
    end_frame(self);
}

static void any_hit(history *self) {
    scatter(self, .3f);
    load(self);
    for (uint32_t i = 0; i < share_of_boxes(self); i++) {
        bp_cast ray = {.max_t = 20};
        uint8_t is_blocked;
        random_vector(&self->random, 0, self->side, ray.origin);
        random_vector(&self->random, -1, 1, ray.direction);
        TIMED(self, bp_world_cast_any(self->world, &ray, 1, NULL, 0, &is_blocked));
    }
    end_frame(self);
}

/* bench/report/histories.py says what each is, in a line. */
static const struct {
    const char *name;
    void (*play)(history *self);
    float share;
} histories[] = {
    {"share", share, .1f},
    {"dense", dense, .05f},
    {"slow", slow, .1f},
    {"holes", share, .99f},
    {"skin", skin, .99f},
    {"resend", resend, 1},
    {"flickdense", flick_dense, .02f},
    {"big", big, .002f},
    {"reject", reject, .02f},
    {"lull", lull, .01f},
    {"pause", pauses, .01f},
    {"swing", swing, .01f},
    {"spawn", spawn, .002f},
    {"level", level, .1f},
    {"chunks", chunks, .2f},
    {"two-chunks", two_chunks, .1f},
    {"cuttop", cut_top, .02f},
    {"thin", thin, .02f},
    {"cull", cull, .25f},
    {"shuffled", shuffled, 1},
    {"grown", grown_slowly, .005f},
    {"large-spaces", large_spaces, .005f},
    {"small-spaces", small_spaces, .005f},
    {"contract", contract, 1},
    {"contract-in-turn", contract, .05f},
    {"expand", expand, .005f},
    {"jumps", jumps, .04f},

    {"giants", giants, .01f},
    {"rare", rare, .001f},
    {"any", any_hit, .2f},
};

const char *history_name(size_t index) { return index < LENGTH(histories) ? histories[index].name : NULL; }

void run_history(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    const uint32_t count = turn->race->boxes;
    const size_t chosen = (size_t)turn->race->setting;
    history self = {.random = {scene_seed()},
                    .count = count,
                    .share = histories[chosen].share,
                    .side = cbrtf(4 * (float)count),
                    .all = {must_count_to(count), count},
                    .some = {must_count_to(count), 0},
                    .boxes = must_allocate(2 * count, sizeof(bp_aabb)),
                    .filters = must_allocate(2 * count, sizeof(bp_filter)),
                    .velocities = must_allocate(count, sizeof *self.velocities)};
    self.sent_boxes = self.boxes + count;
    self.sent_filters = self.filters + count;
    for (uint32_t id = 0; id < count; id++) {
        self.filters[id] = default_filter();
        random_vector(&self.random, -.1f, .1f, self.velocities[id]);
    }
    scatter(&self, .5f);
    MUST(bp_world_create(NULL, &self.world));
    histories[chosen].play(&self);
    race_record_mean(state, self.total / self.frames);
    bench_record_figure(state, "worst", 1e3 * self.worst);
    bp_world_destroy(self.world);
    free(self.all.ids);
    free(self.some.ids);
    free(self.boxes);
    free(self.filters);
    free(self.velocities);
}
