/* Reading the bytes of saved_format.h. A new world is given the past, updated, and edited into the present. Those are
 * the public calls, so their checks keep any bytes from making a world that breaks a rule. */
#include "base/float_mode.h"
#include "world/empties.h"
#include "world/saved_format.h"
#include "world/sorted_pairs.h"

typedef struct reader {
    const unsigned char *next;
    size_t left;
    bool is_broken; /* something was missing or wrong; what is read then is 0 */
} reader;

BP_INLINE uint64_t take(reader *in, size_t size) {
    in->is_broken |= in->left < size;
    if (in->is_broken) return 0;
    in->next += size;
    in->left -= size;
    return bp_little_endian(in->next - size, size);
}

BP_INLINE double take_double(reader *in) {
    const uint64_t bits = take(in, sizeof bits);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* No more records than the bytes can hold, so that memory follows their size. */
static size_t take_count(reader *in, size_t least_record_size) {
    const uint64_t count = take(in, sizeof count);
    in->is_broken |= count > in->left / least_record_size;
    return in->is_broken ? 0 : (size_t)count;
}

static size_t row_size(const bp_slots *slots) {
    return (slots->holds_doubles ? sizeof(double) : sizeof(float)) * 2 * slots->dimensions;
}

static void take_row(reader *in, const bp_slots *slots, void *row) {
    for (size_t edge = 0; edge < 2 * slots->dimensions; edge++) {
        if (slots->holds_doubles) {
            ((double *)row)[edge] = take_double(in);
        } else {
            const uint32_t bits = (uint32_t)take(in, sizeof bits);
            memcpy((float *)row + edge, &bits, sizeof bits);
        }
    }
}

static bp_filter take_filter(reader *in, uint64_t flags) {
    bp_filter filter = bp_default_filter;
    if (!(flags & BP_SAVED_FILTER)) return filter;
    filter.category = take(in, sizeof filter.category);
    filter.mask = take(in, sizeof filter.mask);
    filter.group = (uint32_t)take(in, sizeof filter.group);
    filter.space = (uint16_t)take(in, sizeof filter.space);
    filter.flags = (uint16_t)take(in, sizeof filter.flags);
    return filter;
}

static uint64_t take_flags(reader *in, uint64_t allowed) {
    const uint64_t flags = take(in, 1);
    in->is_broken |= (flags & ~allowed) != 0;
    return flags;
}

static bool take_pairs(reader *in, bp_pair_list *list) {
    const size_t count = take_count(in, sizeof(bp_pair));
    list->count = 0;
    if (!bp_pair_list_reserve(list, count)) return false;
    bp_pair *pairs = bp_pair_list_data(list);
    for (size_t i = 0; i < count; i++) {
        const uint64_t both = take(in, sizeof both);
        pairs[i] = (bp_pair){(uint32_t)both, (uint32_t)(both >> 32)};
        in->is_broken |= pairs[i].a >= pairs[i].b || (i > 0 && bp_pair_key(pairs[i - 1]) >= bp_pair_key(pairs[i]));
    }
    list->count = count;
    return true;
}

typedef struct loading {
    reader in;
    bp_world *world;
    bp_status status; /* of the first call that failed */
    bp_buffer ids, rows, filters, departing;
    size_t departing_count;
    bp_pair_list exclusions;
} loading;

static bool is_sound(const loading *job) { return job->status == BP_OK && !job->in.is_broken; }

/* Makes a call, unless loading has failed already. */
#define STEP(job, call) ((void)(is_sound(job) && ((job)->status = (call)) == BP_OK))

static bp_status memory_status(bool is_given) { return is_given ? BP_OK : BP_ERR_MEMORY; }

static bp_box_array array_of(const bp_world *world, const void *rows, size_t count, const bp_filter *filters) {
    return (bp_box_array){.size = sizeof(bp_box_array),
                          .type = bp_world_type(world),
                          .dimensions = world->slots.dimensions,
                          .boxes = rows,
                          .count = count,
                          .filters = filters};
}

static bp_status add_past_boxes(loading *job) {
    const bp_slots *slots = &job->world->slots;
    const size_t count = take_count(&job->in, sizeof(uint32_t) + 1 + row_size(slots));
    if (!bp_buffer_reserve_tightly(slots->heap, &job->ids, count, sizeof(uint32_t), 0) ||
        !bp_buffer_reserve_tightly(slots->heap, &job->departing, count, sizeof(uint32_t), 0) ||
        !bp_buffer_reserve_tightly(slots->heap, &job->rows, count, row_size(slots), 0) ||
        !bp_buffer_reserve_tightly(slots->heap, &job->filters, count, sizeof(bp_filter), 0))
        return BP_ERR_MEMORY;
    uint32_t *ids = job->ids.data;
    for (size_t i = 0; i < count; i++) {
        ids[i] = (uint32_t)take(&job->in, sizeof *ids);
        const uint64_t flags = take_flags(&job->in, BP_SAVED_FILTER | BP_SAVED_DEPARTS);
        take_row(&job->in, slots, (char *)job->rows.data + i * row_size(slots));
        ((bp_filter *)job->filters.data)[i] = take_filter(&job->in, flags);
        if (flags & BP_SAVED_DEPARTS) ((uint32_t *)job->departing.data)[job->departing_count++] = ids[i];
    }
    const bp_box_array boxes = array_of(job->world, job->rows.data, count, job->filters.data);
    return job->in.is_broken ? BP_ERR_ARGUMENT : bp_world_add_boxes(job->world, ids, &boxes);
}

static void take_exclusions(loading *job) {
    STEP(job, memory_status(take_pairs(&job->in, &job->exclusions)));
    STEP(job, bp_world_exclude(job->world, bp_pair_list_data(&job->exclusions), job->exclusions.count));
}

/* The world has just padded the box afresh. The saved padding must be that, or one which a move would have kept. */
static void take_padded_box(reader *in, bp_world *world, uint32_t slot) {
    bp_slots *slots = &world->slots;
    const bool doubles = slots->holds_doubles;
    const void *given = bp_stored_box_at(bp_given_stored_boxes(slots), slot, doubles);
    bp_stored_box fresh;
    bp_pad(&world->padding, given, doubles, &fresh);
    bp_stored_box row;
    take_row(in, slots, &row);
    bp_stored_box padded;
    bp_stored_box_copy(&padded, &fresh, doubles);
    const size_t corner_size = row_size(slots) / 2;
    memcpy(&padded, &row, corner_size);
    memcpy((char *)&padded + bp_stored_box_size(doubles) / 2, (const char *)&row + corner_size, corner_size);
    in->is_broken |= memcmp(&padded, &fresh, bp_stored_box_size(doubles)) != 0 &&
                     !bp_is_within_skin(&world->padding, &padded, given, doubles);
    if (!in->is_broken) bp_slots_set_box(slots, slot, &padded, doubles);
}

static void apply_change(loading *job) {
    bp_world *world = job->world;
    const uint32_t id = (uint32_t)take(&job->in, sizeof id);
    const uint64_t flags = take_flags(&job->in, BP_SAVED_FILTER | BP_SAVED_NEW | BP_SAVED_EMPTY);
    bp_stored_box row;
    take_row(&job->in, &world->slots, &row);
    const bp_box_array box = array_of(world, &row, 1, NULL);
    STEP(job, (flags & BP_SAVED_NEW ? bp_world_add_boxes : bp_world_move_boxes)(world, &id, &box));
    if (!is_sound(job)) return;
    const uint32_t slot = bp_slots_find(&world->slots, id, BP_NO_SLOT);
    if (bp_slots_have_skin(&world->slots)) take_padded_box(&job->in, world, slot);
    const bp_filter filter = take_filter(&job->in, flags);
    STEP(job, bp_world_set_filters(world, &id, &filter, 1));
    if (!(flags & BP_SAVED_EMPTY)) return;
    STEP(job, memory_status(bp_slots_enable_empties(&world->slots)));
    if (is_sound(job)) bp_set_emptiness(&world->slots, &world->index, slot, true);
}

static void replay(loading *job) {
    bp_world *world = job->world;
    const double past_margin = take_double(&job->in);
    const double margin = take_double(&job->in);
    const double skin = take_double(&job->in);
    STEP(job, bp_world_set_margin_double(world, past_margin));
    STEP(job, add_past_boxes(job));
    take_exclusions(job);
    STEP(job, bp_world_update(world));
    /* The sorted pairs could be made from that update's events, which the saved ones now replace. */
    bp_sorted_pairs_trim(&world->sorted);
    STEP(job,
         memory_status(take_pairs(&job->in, &world->changes.ended) && take_pairs(&job->in, &world->changes.begun)));

    STEP(job, bp_world_allow(world, bp_pair_list_data(&job->exclusions), job->exclusions.count));
    STEP(job, bp_world_remove(world, job->departing.data, job->departing_count));
    STEP(job, bp_world_set_margin_double(world, margin));
    STEP(job, bp_world_set_skin_double(world, skin));
    for (size_t left = take_count(&job->in, row_size(&world->slots)); left > 0 && is_sound(job); left--)
        apply_change(job);
    take_exclusions(job);
    job->in.is_broken |= job->in.left > 0;
}

/* Returns why the bytes are not those of a saved world, or NULL. Leaves the reader on what they hold. */
static const char *open_envelope(reader *in) {
    const reader whole = *in;
    if (take(in, sizeof(uint64_t)) != BP_SAVED_SIGNATURE) return "the bytes are not a saved world";
    const uint64_t version = take(in, sizeof(uint32_t));
    const uint64_t size = take(in, sizeof size);
    if (version > BP_SAVED_VERSION) return "the world was saved by a later release, in a format that this one lacks";
    if (size > whole.left || in->left < sizeof(uint64_t) || in->is_broken) return "the saved world is cut short";
    if (size < whole.left) return "other bytes follow the saved world";
    in->left -= sizeof(uint64_t);
    if (version == 0 || bp_little_endian(in->next + in->left, sizeof(uint64_t)) !=
                            bp_saved_checksum(whole.next, whole.left - sizeof(uint64_t)))
        return "the saved world is damaged: its checksum is wrong";
    return NULL;
}

static BP_NOINLINE bp_status load(const bp_config *config, reader in, bp_world **out, bp_context *failure) {
    static const char *const inconsistent = "the saved world is damaged: its parts do not agree";
    const char *fault = open_envelope(&in);
    if (fault) return bp_fail(failure, BP_ERR_ARGUMENT, fault);
    const uint32_t type = (uint32_t)take(&in, 1);
    const uint32_t dimensions = (uint32_t)take(&in, 1);
    if (type > BP_DOUBLE || dimensions < 2 || dimensions > BP_AXES)
        return bp_fail(failure, BP_ERR_ARGUMENT, inconsistent);
    loading job = {.in = in};
    job.status = bp_world_create_typed(config, type, dimensions, &job.world);
    if (job.status == BP_ERR_MEMORY) return bp_fail_memory(failure);
    if (job.status != BP_OK) return bp_fail(failure, job.status, "the config is not valid");

    bp_heap *heap = job.exclusions.heap = &job.world->context.heap;
    replay(&job);
    bp_buffer *const buffers[] = {&job.ids, &job.rows, &job.filters, &job.departing, &job.exclusions.buffer};
    for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++) bp_buffer_free(heap, buffers[i]);
    if (is_sound(&job)) {
        *out = job.world;
        return BP_OK;
    }
    bp_world_destroy(job.world);
    if (job.status == BP_ERR_MEMORY) return bp_fail_memory(failure);
    return job.status == BP_ERR_LIMIT ? bp_fail_pair_limit(failure) : bp_fail(failure, BP_ERR_ARGUMENT, inconsistent);
}

bp_status BP_CALL bp_world_load(const bp_config *config, const void *bytes, size_t size, bp_world **out,
                                bp_error *error) {
    bp_context failure = {.error = bp_context_error(NULL)};
    if (out) *out = NULL;
    const bool switched = bp_mode_enter();
    const bp_status status = out && (bytes || size == 0)
                                 ? load(config, (reader){bytes, size, false}, out, &failure)
                                 : bp_fail(&failure, BP_ERR_ARGUMENT, "the bytes or the output are NULL");
    bp_mode_leave(switched);
    if (error) *error = failure.error;
    return status;
}
