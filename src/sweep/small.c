#include "sweep/small.h"

#include "base/tasks.h"

/* Tests each member in `visitors` against those in `tabled`. Where the two are the same, only against later ones. */
static void test_against_table(bp_outbox *outbox, bp_range tabled, bp_range visitors) {
    const bp_job *job = outbox->job;
    const bp_source source = *job->source;
    const bp_members members = job->members;
    bp_box_table table;
    table.count = 0;
    for (size_t i = tabled.begin; i < tabled.end; i++) {
        const bp_aabb box = bp_source_effective_box(&source, bp_member(members, i));
        bp_box_table_add(&table, &box);
    }
    for (size_t i = visitors.begin; i < visitors.end; i++) {
        const uint32_t id = bp_member(members, i);
        const bp_aabb box = bp_source_effective_box(&source, id);
        const size_t place = i - tabled.begin;
        uint64_t hits = job->kernel->overlapping(&table, place < table.count ? (uint32_t)place + 1 : 0, &box);
        for (; hits; hits &= hits - 1)
            bp_outbox_add_if(outbox, id, bp_member(members, tabled.begin + bp_lowest_bit(hits)), true);
    }
}

void bp_search_small(bp_job *job) {
    const bp_source *source = job->source;
    bp_range tabled = {0, job->members.count};
    bp_range visitors = tabled;
    if (source->between) {
        const bp_range first = {0, source->first.count};
        const bp_range second = {first.end, tabled.end};
        const bool first_is_smaller = source->first.count < source->second.count;
        tabled = first_is_smaller ? first : second;
        visitors = first_is_smaller ? second : first;
    }
    job->check_filters = bp_source_has_filters(source);
    bp_outbox outbox;
    bp_outbox_open(&outbox, job, job->request->out);
    for (size_t begin = tabled.begin; begin < tabled.end; begin += BP_TABLE_MAX) {
        const bp_range part = {begin, bp_min_size(begin + BP_TABLE_MAX, tabled.end)};
        test_against_table(&outbox, part, source->between ? visitors : (bp_range){0, part.end - 1});
    }
    bp_outbox_flush(&outbox);
}
