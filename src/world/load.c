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

BP_INLINE const unsigned char *take_bytes(reader *in, size_t size) {
    static const unsigned char zeros[sizeof(bp_double_box)] = {0};
    in->is_broken |= in->left < size;
    if (BP_UNLIKELY(in->is_broken)) return zeros;
    in->next += size;
    in->left -= size;
    return in->next - size;
}

BP_INLINE uint64_t take(reader *in, size_t size) { return bp_little_endian(take_bytes(in, size), size); }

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

/* A box's record, with its edges still as bytes. */
typedef struct saved_box {
    uint32_t id, flags;
    const unsigned char *edges, *padded_edges;
    bp_filter filter;
} saved_box;

BP_INLINE saved_box take_box(reader *in, const bp_slots *slots, bp_moment moment) {
    const uint32_t allowed = BP_SAVED_FILTER | (moment == BP_THEN ? BP_SAVED_DEPARTS : BP_SAVED_NEW | BP_SAVED_EMPTY);
    saved_box box = {.filter = bp_default_filter};
    box.id = (uint32_t)take(in, sizeof box.id);
    box.flags = (uint32_t)take(in, 1);
    in->is_broken |= (box.flags & ~allowed) != 0;
    box.edges = take_bytes(in, bp_saved_row_size(slots));
    if (bp_slots_have_skin(slots)) box.padded_edges = take_bytes(in, bp_saved_row_size(slots));
    if (!(box.flags & BP_SAVED_FILTER)) return box;
    box.filter.category = take(in, sizeof box.filter.category);
    box.filter.mask = take(in, sizeof box.filter.mask);
    box.filter.group = (uint32_t)take(in, sizeof box.filter.group);
    box.filter.space = (uint16_t)take(in, sizeof box.filter.space);
    box.filter.flags = (uint16_t)take(in, sizeof box.filter.flags);
    return box;
}

BP_INLINE void decode_edges(const unsigned char *bytes, const bp_slots *slots, void *row) {
    const size_t size = bp_min_size(bp_saved_row_size(slots), sizeof(bp_stored_box)); /* GCC needs to see the bound */
    if (slots->holds_doubles) {
        for (size_t at = 0; at < size; at += sizeof(uint64_t))
            memcpy((char *)row + at, &(uint64_t){bp_little_endian(bytes + at, sizeof(uint64_t))}, sizeof(uint64_t));
    } else {
        for (size_t at = 0; at < size; at += sizeof(uint32_t))
            memcpy((char *)row + at, &(uint32_t){(uint32_t)bp_little_endian(bytes + at, sizeof(uint32_t))},
                   sizeof(uint32_t));
    }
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
    uint32_t flags_seen; /* in the latest list of boxes */
    bp_pair_list exclusions;
} loading;

static bool is_sound(const loading *job) { return job->status == BP_OK && !job->in.is_broken; }

/* Makes a call, unless loading has failed already. */
#define STEP(job, call) ((void)(is_sound(job) && ((job)->status = (call)) == BP_OK))

static bp_status memory_status(bool is_given) { return is_given ? BP_OK : BP_ERR_MEMORY; }

/* Reads a list of boxes, and puts those whose flag BP_SAVED_NEW is as wanted into the job's arrays. */
static bp_status gather_boxes(loading *job, bp_moment moment, uint32_t newness, bp_box_array *boxes) {
    const bp_slots slots = job->world->slots; /* copies, which the stores below cannot alias */
    const size_t row_size = bp_saved_row_size(&slots);
    const size_t listed = take_count(&job->in, sizeof(uint32_t) + 1 + row_size);
    if (!bp_buffer_reserve_tightly(slots.heap, &job->ids, listed, sizeof(uint32_t), 0) ||
        !bp_buffer_reserve_tightly(slots.heap, &job->departing, moment == BP_THEN ? listed : 0, sizeof(uint32_t), 0) ||
        !bp_buffer_reserve_tightly(slots.heap, &job->rows, listed, row_size, 0) ||
        !bp_buffer_reserve_tightly(slots.heap, &job->filters, listed, sizeof(bp_filter), 0))
        return BP_ERR_MEMORY;
    reader in = job->in;
    size_t count = 0;
    job->flags_seen = 0;
    for (size_t i = 0; i < listed; i++) {
        const saved_box box = take_box(&in, &slots, moment);
        if (in.is_broken) break;
        job->flags_seen |= box.flags;
        if (box.flags & BP_SAVED_DEPARTS) ((uint32_t *)job->departing.data)[job->departing_count++] = box.id;
        if ((box.flags & BP_SAVED_NEW) != newness) continue;
        ((uint32_t *)job->ids.data)[count] = box.id;
        decode_edges(box.edges, &slots, (char *)job->rows.data + count * row_size);
        ((bp_filter *)job->filters.data)[count++] = box.filter;
    }
    job->in = in;
    *boxes = (bp_box_array){.size = sizeof *boxes,
                            .type = bp_world_type(job->world),
                            .dimensions = slots.dimensions,
                            .boxes = job->rows.data,
                            .count = count};
    return BP_OK;
}

static void add_boxes(loading *job, bp_moment moment) {
    bp_box_array boxes = {0};
    STEP(job, gather_boxes(job, moment, moment == BP_NOW ? BP_SAVED_NEW : 0, &boxes));
    if (job->flags_seen & BP_SAVED_FILTER) boxes.filters = job->filters.data;
    STEP(job, bp_world_add_boxes(job->world, job->ids.data, &boxes));
}

static void replace_boxes(loading *job) {
    bp_box_array boxes = {0};
    STEP(job, gather_boxes(job, BP_NOW, 0, &boxes));
    STEP(job, bp_world_move_boxes(job->world, job->ids.data, &boxes));
    STEP(job, bp_world_set_filters(job->world, job->ids.data, job->filters.data, boxes.count));
}

static void take_exclusions(loading *job) {
    STEP(job, memory_status(take_pairs(&job->in, &job->exclusions)));
    STEP(job, bp_world_exclude(job->world, bp_pair_list_data(&job->exclusions), job->exclusions.count));
}

/* The saved padding must be a fresh one, or one which a move would have kept. */
static void restore_padding(reader *in, bp_world *world, uint32_t slot, const unsigned char *edges) {
    bp_slots *slots = &world->slots;
    const bool doubles = slots->holds_doubles;
    const void *given = bp_stored_box_at(bp_given_stored_boxes(slots), slot, doubles);
    bp_stored_box fresh;
    bp_pad(&world->padding, given, doubles, &fresh);
    bp_stored_box row;
    decode_edges(edges, slots, &row);
    bp_stored_box padded;
    bp_stored_box_copy(&padded, &fresh, doubles);
    const size_t corner_size = bp_saved_row_size(slots) / 2;
    memcpy(&padded, &row, corner_size);
    memcpy((char *)&padded + bp_stored_box_size(doubles) / 2, (const char *)&row + corner_size, corner_size);
    in->is_broken |= memcmp(&padded, &fresh, bp_stored_box_size(doubles)) != 0 &&
                     !bp_is_within_skin(&world->padding, &padded, given, doubles);
    if (!in->is_broken) bp_slots_set_box(slots, slot, &padded, doubles);
}

static void restore_paddings_and_empties(loading *job) {
    bp_world *world = job->world;
    if (job->flags_seen & BP_SAVED_EMPTY) STEP(job, memory_status(bp_slots_enable_empties(&world->slots)));
    for (uint64_t left = take(&job->in, sizeof left); left > 0 && is_sound(job); left--) {
        const saved_box box = take_box(&job->in, &world->slots, BP_NOW);
        const uint32_t slot = bp_slots_find(&world->slots, box.id, BP_NO_SLOT);
        if (box.padded_edges) restore_padding(&job->in, world, slot, box.padded_edges);
        if (box.flags & BP_SAVED_EMPTY) bp_set_emptiness(&world->slots, &world->index, slot, true);
    }
}

/* Each kind of edit reads the list once, and is made in one batch. */
static void apply_changes(loading *job) {
    const reader list = job->in;
    add_boxes(job, BP_NOW);
    if (!is_sound(job)) return;
    job->in = list;
    replace_boxes(job);
    if (!is_sound(job) || !(bp_slots_have_skin(&job->world->slots) || job->flags_seen & BP_SAVED_EMPTY)) return;
    job->in = list;
    restore_paddings_and_empties(job);
}

static void replay(loading *job) {
    bp_world *world = job->world;
    const double past_margin = take_double(&job->in);
    const double margin = take_double(&job->in);
    const double skin = take_double(&job->in);
    STEP(job, bp_world_set_margin_double(world, past_margin));
    add_boxes(job, BP_THEN);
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
    apply_changes(job);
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
