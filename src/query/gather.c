#include "query/gather.h"

#include "query/ranking.h"

enum {
    WORDS_ON_STACK = 256,
    REPORT_EVERY = 4096 /* hits, so that tasks seldom touch the count that they share */
};

typedef struct task_output {
    bp_spare_block *block;
    size_t word_count, hit_count;
} task_output;

typedef struct gather_job {
    const bp_gathering *gathering;
    bp_atomic hit_count; /* as far as tasks have reported */
    bp_atomic lacks_memory;
    task_output *outputs;
} gather_job;

/* One task at work. */
typedef struct gatherer {
    bp_ranking ranking;
    gather_job *job;
    bp_query_scratch words;
    size_t used, hit_count, reported;
} gatherer;

/* Begins a record with room for so many further words, and returns it, or NULL without memory. */
BP_INLINE uint32_t *open_record(gatherer *self, size_t row, size_t word_count) {
    if (!bp_scratch_reserve(&self->words, self->used + BP_RECORD_HEAD + word_count, sizeof(uint32_t), self->used))
        return NULL;
    uint32_t *record = (uint32_t *)self->words.data + self->used;
    record[0] = (uint32_t)row;
    self->used += BP_RECORD_HEAD + word_count;
    return record;
}

/* Returns false once the tasks together have too many. */
BP_INLINE bool count_hits(gatherer *self, size_t count) {
    self->hit_count += count;
    const size_t unreported = self->hit_count - self->reported;
    if (!BP_UNLIKELY(unreported >= REPORT_EVERY)) return true;
    self->reported = self->hit_count;
    return bp_atomic_add(&self->job->hit_count, unreported) <= self->job->gathering->max_pairs;
}

static void record_ranked(bp_ranking *ranking, size_t row, const bp_question *question, const bp_ranked *hits,
                          size_t count) {
    gatherer *self = (gatherer *)ranking;
    if (ranking->status != BP_OK) return;
    const size_t normal_size = self->job->gathering->normal_size;
    uint32_t *words = open_record(self, row, count * (1 + (1 + normal_size) * BP_WORDS_IN_DOUBLE));
    if (!words || !count_hits(self, count)) {
        bp_ranking_fail(ranking, words ? BP_ERR_LIMIT : BP_ERR_MEMORY);
        return;
    }
    words[1] = (uint32_t)count;
    words += BP_RECORD_HEAD;
    for (size_t i = 0; i < count; i++) {
        words[i] = hits[i].id;
        memcpy(words + count + i * BP_WORDS_IN_DOUBLE, &hits[i].distance, sizeof(double));
    }
    if (normal_size > 0)
        bp_write_normals(self->words.world, question, hits, count, words + count * (1 + BP_WORDS_IN_DOUBLE));
}

static BP_NOINLINE bp_status record_regions(gatherer *self, bp_range rows) {
    const bp_gathering *gathering = self->job->gathering;
    const bp_batch *batch = gathering->batch;
    bp_region_query region;
    for (size_t row = rows.begin; row < rows.end; row++) {
        gathering->begin_region(batch, row, &region);
        const size_t first = self->used + BP_RECORD_HEAD;
        if (!open_record(self, row, 0) || !bp_region_list(&region, batch->max_hits, &self->words, &self->used))
            return BP_ERR_MEMORY;
        ((uint32_t *)self->words.data)[first - 1] = (uint32_t)(self->used - first);
        if (!count_hits(self, self->used - first)) return BP_ERR_LIMIT;
    }
    return BP_OK;
}

/* Starts with room for so many words. A task that stops at the limit has counted hits beyond it. */
BP_INLINE bp_status gather_rows(gatherer *self, gather_job *job, uint32_t task, uint32_t *words, size_t word_count) {
    const bp_batch *batch = job->gathering->batch;
    self->ranking.take = record_ranked;
    self->job = job;
    self->words = (bp_query_scratch){batch->forest.world, words, word_count * sizeof *words, NULL};
    self->used = self->hit_count = self->reported = 0;
    const bp_range rows = bp_batch_range(batch, task);
    return bp_shape_is_ranked(batch->shape) ? bp_rank_rows(&self->ranking, batch, rows) : record_regions(self, rows);
}

static bp_status make_room_for_hits(bp_gathering *gathering, size_t count) {
    if (count > gathering->max_pairs) return BP_ERR_LIMIT;
    return gathering->make_room(gathering, count) ? BP_OK : BP_ERR_MEMORY;
}

/* ---- On one thread ---- */

static BP_NOINLINE bp_status gather_alone(bp_gathering *gathering) {
    uint32_t on_stack[WORDS_ON_STACK];
    gather_job job = {.gathering = gathering};
    gatherer self;
    bp_status status = gather_rows(&self, &job, 0, on_stack, WORDS_ON_STACK);
    if (status == BP_OK) status = make_room_for_hits(gathering, self.hit_count);
    if (status == BP_OK)
        gathering->copy_out(gathering, &(bp_records){self.words.data, self.used, 0, {0, gathering->batch->count}});
    bp_scratch_release(&self.words);
    return status;
}

/* ---- In tasks ---- */

static void BP_CALL gather_task(void *context, uint32_t task) {
    gather_job *job = context;
    gatherer self;
    if (gather_rows(&self, job, task, NULL, 0) == BP_ERR_MEMORY) bp_atomic_store(&job->lacks_memory, true);
    job->outputs[task] = (task_output){self.words.block, self.used, self.hit_count};
}

static void BP_CALL copy_task(void *context, uint32_t task) {
    const gather_job *job = context;
    const task_output *output = &job->outputs[task];
    bp_records records = {output->block->buffer.data, output->word_count, 0,
                          bp_batch_range(job->gathering->batch, task)};
    for (uint32_t earlier = 0; earlier < task; earlier++) records.first_hit += job->outputs[earlier].hit_count;
    job->gathering->copy_out(job->gathering, &records);
}

static BP_NOINLINE bp_status gather_in_tasks(bp_gathering *gathering) {
    const bp_batch *batch = gathering->batch;
    task_output outputs[BP_MAX_TASKS];
    gather_job job = {.gathering = gathering, .outputs = outputs};
    bp_batch_run(batch, gather_task, &job);
    size_t total = 0;
    for (uint32_t task = 0; task < batch->tasks; task++) total += outputs[task].hit_count;
    const bp_status status = bp_atomic_load(&job.lacks_memory) ? BP_ERR_MEMORY : make_room_for_hits(gathering, total);
    if (status == BP_OK) bp_batch_run(batch, copy_task, &job);
    for (uint32_t task = batch->tasks; task-- > 0;)
        if (outputs[task].block) bp_view_give_back(batch->forest.world, outputs[task].block);
    return status;
}

bp_status bp_gather(bp_gathering *gathering) {
    return gathering->batch->tasks > 1 ? gather_in_tasks(gathering) : gather_alone(gathering);
}
