#include "sweep/small.h"

#include "base/tasks.h"
#include "base/wide_box.h"

enum { TOO_FEW_FOR_A_TABLE = 16 };

/* Room to read a table's worth of boxes. */
typedef struct box_run {
    bp_aabb boxes[BP_TABLE_MAX + BP_WIDEST_LANES + 1];
} box_run;

/* The boxes as they are compared. Those with a layout are far quicker to read together than one by one. */
static const bp_aabb *read_run(const bp_job *job, bp_range range, box_run *room) {
    const bp_source source = *job->source;
    const size_t count = range.end - range.begin;
    BP_ASSERT(count <= BP_TABLE_MAX);
    if (source.axes == BP_ALL_AXES && source.margin == 0 && (source.layout || !job->members.ids))
        return source.layout
                   ? bp_input_batch(&source, &bp_world_frame, job->members, range.begin, (uint32_t)count, room->boxes)
                   : bp_input_plain_box(&source, (uint32_t)range.begin);
    for (size_t i = 0; i < count; i++)
        room->boxes[i] = bp_input_box(&source, &bp_world_frame, bp_member(job->members, range.begin + i));
    return room->boxes;
}

/* Tests each member in `visitors` against those in `tabled`. Where the two are the same, only against later ones.
 * Each range is of one set. */
static void test_against_table(bp_outbox *outbox, bp_range tabled, bp_range visitors) {
    const bp_job *job = outbox->job;
    const bp_members members = job->members;
    box_run room;
    bp_box_table table;
    table.count = 0;
    const bp_aabb *boxes = read_run(job, tabled, &room);
    for (size_t i = 0; i < tabled.end - tabled.begin; i++) bp_box_table_add(&table, &boxes[i]);
    for (size_t i = visitors.begin; i < visitors.end; i++) {
        const size_t in_run = (i - visitors.begin) % BP_TABLE_MAX;
        if (in_run == 0) boxes = read_run(job, (bp_range){i, bp_min_size(i + BP_TABLE_MAX, visitors.end)}, &room);
        const size_t place = i - tabled.begin;
        uint64_t hits = job->kernel->overlapping(&table, place < table.count ? (uint32_t)place + 1 : 0, &boxes[in_run]);
        for (; hits; hits &= hits - 1)
            bp_outbox_add_if(outbox, bp_member(members, i), bp_member(members, tabled.begin + bp_lowest_bit(hits)),
                             true);
    }
}

/* So few boxes are not worth turning into a table. */
static void test_each_pair(bp_outbox *outbox) {
    const bp_source *source = outbox->job->source;
    const bp_members members = outbox->job->members;
    bp_wide_box boxes[TOO_FEW_FOR_A_TABLE];
    for (uint32_t i = 0; i < members.count; i++)
        boxes[i] = bp_wide_grown(bp_wide_load(bp_input_plain_box(source, bp_member(members, i))), source->margin);
    for (uint32_t i = 0; i < members.count; i++)
        for (uint32_t j = i + 1; j < members.count; j++)
            if (!(bp_wide_apart(boxes[i], boxes[j]) & source->axes))
                bp_outbox_add_if(outbox, bp_member(members, i), bp_member(members, j), true);
}

static void test_by_tables(bp_outbox *outbox) {
    const bp_job *job = outbox->job;
    const bp_source *source = job->source;
    bp_range tabled = {0, job->members.count};
    bp_range visitors = tabled;
    if (source->between) {
        const bp_range first = {0, bp_members_of_first(source, job->members)};
        const bp_range second = {first.end, tabled.end};
        const bool first_is_smaller = first.end < second.end - second.begin;
        tabled = first_is_smaller ? first : second;
        visitors = first_is_smaller ? second : first;
    }
    for (size_t begin = tabled.begin; begin < tabled.end; begin += BP_TABLE_MAX) {
        const bp_range part = {begin, bp_min_size(begin + BP_TABLE_MAX, tabled.end)};
        test_against_table(outbox, part, source->between ? visitors : (bp_range){0, part.end - 1});
    }
}

void bp_search_small(bp_job *job) {
    job->check_filters = bp_source_has_filters(job->source);
    bp_outbox outbox;
    bp_outbox_open(&outbox, job, job->request->out);
    if (job->members.count <= TOO_FEW_FOR_A_TABLE && !job->source->between && !job->source->layout)
        test_each_pair(&outbox);
    else
        test_by_tables(&outbox);
    bp_outbox_flush(&outbox);
}
