/* A libFuzzer target: arbitrary calls with arbitrary float bits, each checked against brute force. */
#include "input.h"

#include "support/crew.h"
#include "support/ledger.h"
#include "support/model_queries.h"
#include "support/require.h"
#include "support/scoped_queries.h"
#include "support/searches.h"
#include "support/story.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_BOXES = 2500, MAX_SLOTS = 900, MAX_CALLS = 40, WORK_LIMIT = 6000, MAX_PAIRS = 60000 };

typedef struct run {
    input in;
    ledger books;
    bp_config config;
    bp_sap *sap;
    bp_octgrid *grid;
    bp_pairs *pairs;
    model m;
    size_t work; /* boxes handled, which bounds the time of one input */
} run;

static void relent(void *user) {
    run *s = user;
    REQUIRE(s->books.refusals > 0 && s->books.refuse_first > 0);
    ledger_relent(&s->books);
}

static bool must_retry(run *s, bp_status status) {
    if (status == BP_ERR_MEMORY) relent(s);
    return status == BP_ERR_MEMORY;
}

/* Checks the answer to a scene with a bad box or filter. Returns false if it has none. */
static bool check_refusal(const scene *asked, bp_status status, bp_error error) {
    for (size_t i = 0; i < asked->count; i++) {
        const bool bad_box = !box_is_valid(&asked->boxes[i]);
        const bool bad_filter = asked->filters && !filter_is_valid(&asked->filters[i]);
        if (!bad_box && !bad_filter) continue;
        REQUIRE((bad_box && status == BP_ERR_BOX) || (bad_filter && status == BP_ERR_ARGUMENT));
        REQUIRE_EQUAL(error.index, i);
        return true;
    }
    return false;
}

static void check_stored(const run *s, bp_status status, uint32_t flags, pair_list *expected) {
    const bool too_many = expected->count > s->config.max_pairs;
    REQUIRE_EQUAL(status, too_many ? BP_ERR_LIMIT : BP_OK);
    REQUIRE((flags & BP_UNORDERED ? same_pairs_unordered : same_pairs)(bp_pairs_span(s->pairs),
                                                                       too_many ? NO_PAIRS : list_span(expected)));
}

static float take_margin(input *in) {
    const float margin = take_byte(in) < 192 ? 0 : take_float(in);
    return margin >= 0 && isfinite(margin) ? margin : 0;
}

static void call_search(run *s) {
    const uint32_t options = take_byte(&s->in);
    if (options & 4) REQUIRE_OK(bp_sap_set_axis(s->sap, (int32_t)take_below(&s->in, BP_AXIS_AUTO + 1)));
    const int32_t axis = bp_sap_next_axis(s->sap);
    const uint32_t flags = options & (axis == BP_AXIS_AUTO ? BP_UNORDERED : BP_UNORDERED | BP_CANDIDATES);
    const float margin = take_margin(&s->in);
    scene asked = take_scene(&s->in, flags & BP_CANDIDATES || margin > 1 ? MAX_BOXES / 6 : MAX_BOXES);
    asked.margin = margin;
    asked.between = options & 8;
    asked.split = asked.between ? take_below(&s->in, asked.count + 1) : 0;
    REQUIRE_OK(bp_sap_set_flags(s->sap, flags));

    pair_list streamed = {0};
    bp_status status;
    do {
        streamed.count = 0;
        status =
            options & 16 ? visit_scene(s->sap, &asked, collect_pairs, &streamed) : find_scene(s->sap, &asked, s->pairs);
    } while (must_retry(s, status));
    if (!check_refusal(&asked, status, bp_sap_error(s->sap))) {
        pair_list expected = flags & BP_CANDIDATES ? brute_force_on_axis(&asked, axis) : brute_force(&asked);
        if (options & 16) REQUIRE(status == BP_OK && same_pairs_unordered(list_span(&streamed), list_span(&expected)));
        if (!(options & 16)) check_stored(s, status, flags, &expected);
        list_free(&expected);
    }
    s->work += asked.count;
    list_free(&streamed);
    free_scene(&asked);
}

static void aim_grid(run *s) {
    float view[16] = {[15] = 1};
    for (size_t column = 0; column < 4; column++) take_floats(&s->in, &view[4 * column], 3);
    const bool finite = all_finite(view, 16);
    if (take_byte(&s->in) % 4) {
        REQUIRE_EQUAL(bp_octgrid_set_view(s->grid, view), finite ? BP_OK : BP_ERR_ARGUMENT);
    } else {
        const bp_status status = bp_octgrid_look_at(s->grid, &view[0], &view[4], &view[8], take_below(&s->in, 2));
        REQUIRE(status == BP_ERR_ARGUMENT || (status == BP_OK && all_finite(view, 12)));
    }
    bp_octgrid_view(s->grid, view);
    REQUIRE(all_finite(view, 16));
    REQUIRE_OK(bp_octgrid_set_jitter(s->grid, take_margin(&s->in)));
    bp_octgrid_reset(s->grid);
}

static void call_grid(run *s) {
    const uint32_t flags = take_byte(&s->in) & (BP_UNORDERED | BP_BY_CENTER);
    const float margin = take_margin(&s->in);
    scene asked = take_scene(&s->in, flags & BP_BY_CENTER || margin > 1 ? MAX_BOXES / 8 : MAX_BOXES);
    asked.margin = margin;
    REQUIRE_OK(bp_octgrid_set_flags(s->grid, flags));
    REQUIRE_OK(bp_octgrid_set_margin(s->grid, margin));
    bp_status status;
    do {
        status = bp_octgrid_find(s->grid, asked.boxes, asked.filters, asked.count, s->pairs);
    } while (must_retry(s, status));
    if (!check_refusal(&asked, status, bp_octgrid_error(s->grid))) {
        pair_list all = brute_force(&asked);
        pair_list expected = {0};
        for (size_t i = 0; i < all.count; i++)
            if (!(flags & BP_BY_CENTER) || status != BP_OK ||
                bp_octgrid_box_sectors(s->grid, all.data[i].a) & bp_octgrid_box_sectors(s->grid, all.data[i].b))
                list_append(&expected, all.data[i].a, all.data[i].b);
        check_stored(s, status, flags, &expected);
        list_free(&expected);
        list_free(&all);
    }
    s->work += asked.count;
    free_scene(&asked);
}

/* The slots follow each other at a stride, and mostly skip those that would spoil the batch. */
static void edit_world(run *s) {
    model *m = &s->m;
    const uint32_t options = take_byte(&s->in);
    const uint32_t kind = options % 4;
    scene batch = take_scene(&s->in, m->slot_count);
    const uint32_t first = take_below(&s->in, m->slot_count);
    uint32_t *slots = new_array(batch.count, sizeof *slots);
    size_t count = 0;
    for (size_t i = 0; i < m->slot_count && count < batch.count; i++) {
        slots[count] = (uint32_t)((first + i * (1 + options / 4 % 4)) % m->slot_count);
        count += options >= 240 || m->slots[slots[count]].live == (kind != 0);
    }
    if (kind == 0) model_add(m, slots, batch.boxes, batch.filters, count);
    if (kind == 1) model_move(m, slots, batch.boxes, count);
    if (kind == 2) model_set_filters(m, slots, batch.filters, count);
    if (kind == 3) model_remove(m, slots, count);
    free(slots);
    free_scene(&batch);
}

static void change_exclusion(run *s) {
    model *m = &s->m;
    bp_pair pair = {take_below(&s->in, m->slot_count), 0};
    pair.b = take_below(&s->in, m->slot_count);
    const uint32_t options = take_byte(&s->in);
    if (options & 2 && m->pairs.count > 0) {
        const bp_pair ids = m->pairs.data[pair.a % m->pairs.count];
        pair = (bp_pair){model_slot_of(m, ids.a), model_slot_of(m, ids.b)};
    } else if (options & 4 && m->excluded.count > 0) {
        pair = m->excluded.data[pair.a % m->excluded.count];
    }
    (options & 1 ? model_allow : model_exclude)(m, &pair, 1);
}

static void play_seeded_episode(run *s) {
    const named_shape *shape = &shapes[take_below(&s->in, shape_count)];
    const uint32_t seed = take_byte(&s->in);
    story plot = {
        {seed}, shape->make, mild_filters[seed % 2].make, shape->margin, (reading)(seed % READING_COUNT), false,
        0,      false};
    play_episode(&s->m, &plot, (episode)take_below(&s->in, EPISODE_COUNT));
}

/* Bad arguments are left to the unit tests. */
static void query_world(run *s) {
    const model *m = &s->m;
    const uint32_t kind = take_below(&s->in, 8);
    const uint64_t mask = take_filter(&s->in).mask;
    const bp_aabb box = take_box(&s->in);
    const float reach = take_float(&s->in);
    float values[16] = {0};
    take_floats(&s->in, values, kind == 5 || kind == 6 ? 16 : 3);
    if (!box_is_valid(&box) || !all_finite(values, 16) || !(reach >= 0)) return;
    const bool finite_box = all_finite(box.min, 3) && all_finite(box.max, 3);
    bp_plane planes[4];
    memcpy(planes, values, sizeof planes);
    if (kind == 0) check_box_query(m, box, mask);
    if (kind == 1) check_sphere_query(m, values, reach, mask);
    if (kind == 2) check_nearest_query(m, values, reach, take_byte(&s->in), mask);
    if (kind == 3 && finite_box) check_cast(m, box, values, reach, mask);
    if (kind == 4 && finite_box) check_cast(m, shifted(cube(0, 0), box.min), values, reach, mask);
    if (kind == 5) check_planes_query(m, planes, take_below(&s->in, 5), mask);
    if (kind == 6) check_frustum_query(m, values, take_below(&s->in, 2), mask);
    if (kind == 7) check_random_queries(m, &(generator){take_byte(&s->in)});
}

static bp_scope take_scope(input *in) {
    const bp_filter filter = take_filter(in);
    return (bp_scope){filter.mask, filter.group, filter.space, 0};
}

/* Returns whether it is valid. Some are the one before with one more component in its direction, to make fans. */
static bool take_inquiry(input *in, inquiry *asked, const inquiry *before) {
    const uint32_t options = take_byte(in);
    bp_cast *cast = &asked->cast;
    if (before && options < 160) {
        *asked = *before;
        cast->direction[options % 3] += take_float(in) / 64;
    } else {
        *asked = (inquiry){.box = take_box(in)};
        memcpy(cast->origin, asked->box.min, sizeof cast->origin);
        memcpy(asked->sphere.center, asked->box.max, sizeof cast->origin);
        asked->sphere.radius = cast->max_t = take_float(in);
        take_floats(in, cast->direction, 3);
        if (options % 4 == 1) take_floats(in, cast->half_extent, 3);
    }
    for (int axis = 0; axis < 3; axis++)
        if (!(cast->half_extent[axis] >= 0 && (double)fabsf(cast->origin[axis]) + cast->half_extent[axis] < FLT_MAX))
            return false;
    return box_is_valid(&asked->box) && all_finite(asked->sphere.center, 3) && all_finite(cast->direction, 3) &&
           cast->max_t >= 0;
}

static void query_in_scope(run *s) {
    enum { MOST_INQUIRIES = 20 };
    const model *m = &s->m;
    const uint32_t kind = take_below(&s->in, 6);
    const size_t wanted = kind < 3 ? 1 + take_below(&s->in, MOST_INQUIRIES) : 1;
    inquiry asked[MOST_INQUIRIES];
    bp_scope scopes[MOST_INQUIRIES] = {take_scope(&s->in)};
    size_t count = 0;
    for (size_t i = 0; i < wanted; i++) count += take_inquiry(&s->in, &asked[count], count ? &asked[count - 1] : NULL);
    for (size_t i = 1; kind == 2 && i < count; i++) scopes[i] = take_scope(&s->in);
    if (kind < 3) check_batches(m, asked, count, scopes, kind == 2 ? count : kind, take_below(&s->in, 40));
    if (kind == 3 && count > 0) check_visits(m, asked, scopes);
    if (kind == 4) check_partners(m, take_below(&s->in, m->slot_count));
    if (kind == 5) check_random_scoped_queries(m, &(generator){take_byte(&s->in)}, 9);
    s->work += count * m->live_count / 4;
}

static void cap_kernels(run *s) {
    const int32_t kernel = (int32_t)take_below(&s->in, BP_KERNEL_SIMD128 + 1);
    REQUIRE_OK(bp_sap_cap_kernel(s->sap, kernel));
    REQUIRE_OK(bp_octgrid_cap_kernel(s->grid, kernel));
    REQUIRE_OK(bp_world_cap_kernel(s->m.world, kernel));
}

static void tend_world(run *s) {
    const uint32_t kind = take_below(&s->in, 3);
    const size_t boxes = take_below(&s->in, MAX_BOXES);
    if (kind == 0) model_set_skin(&s->m, take_float(&s->in));
    if (kind == 1) model_reserve(&s->m, boxes, take_below(&s->in, MAX_BOXES));
    if (kind == 2) model_trim(&s->m);
}

static void make_call(run *s) {
    s->work += s->m.live_count / 4;
    switch (take_below(&s->in, 18)) {
    case 0:
        call_search(s);
        break;
    case 1:
        call_grid(s);
        break;
    case 2:
        aim_grid(s);
        break;
    case 3:
    case 4:
        edit_world(s);
        break;
    case 5:
        change_exclusion(s);
        break;
    case 6:
    case 7:
        play_seeded_episode(s);
        break;
    case 8:
        query_world(s);
        break;
    case 9:
        query_in_scope(s);
        break;
    case 10:
        model_set_margin(&s->m, take_float(&s->in));
        break;
    case 11:
        model_check_pairs(&s->m);
        break;
    case 12:
        model_check_content(&s->m);
        break;
    case 13:
        cap_kernels(s);
        break;
    case 14:
        ledger_refuse(&s->books, 1 + take_below(&s->in, 24), 1000);
        break;
    case 15:
        tend_world(s);
        break;
    default:
        model_update(&s->m);
    }
    s->work += s->m.pairs.count / 32;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    run s = {.in = {data, size}};
    const uint32_t options = take_byte(&s.in);
    const bp_allocator allocator = ledger_allocator(&s.books);
    crew team;
    crew_open(&team, options & 1 ? SHUFFLED_3 : ALONE);
    s.config = team.config;
    s.config.allocator = &allocator;
    s.config.max_pairs = options & 2 ? 1 + take_below(&s.in, 2000) : MAX_PAIRS;
    s.sap = new_sap(&s.config);
    s.pairs = new_pairs(&s.config);
    bp_world *world = NULL;
    REQUIRE_OK(bp_octgrid_create(&s.config, &s.grid));
    REQUIRE_OK(bp_world_create(&s.config, &world));
    s.m = model_open(world, 1 + take_below(&s.in, options & 4 ? MAX_SLOTS : 40), options & 8, s.config.max_pairs);
    s.m.on_no_memory = relent;
    s.m.user = &s;

    for (int call = 0; call < MAX_CALLS && s.in.left > 0 && s.work < WORK_LIMIT; call++) make_call(&s);
    model_update(&s.m);
    model_check_pairs(&s.m);

    model_close(&s.m);
    bp_world_destroy(world);
    bp_octgrid_destroy(s.grid);
    bp_pairs_destroy(s.pairs);
    bp_sap_destroy(s.sap);
    crew_close(&team);
    REQUIRE_EQUAL(s.books.bytes, 0);
    return 0;
}
