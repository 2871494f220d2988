/* The built-in scheduler. Each run call posts a job that lives on its own stack and works on it; idle workers help.
 * A caller can finish its job alone and waits only for tasks already running, so nested calls cannot deadlock. */
#include "base/cores.h"
#include "base/tasks.h"
#include "base/thread.h"

#include <stdlib.h>

enum {
    MAX_THREADS = 1024,
    /* Outlasts the serial gaps within one search, since waking a sleeping thread takes about as long as a task. */
    SPIN_MICROSECONDS = 200,
    LOCK_ATTEMPTS = 100
};

typedef struct pool_job {
    bp_task task;
    void *context;
    uint32_t count;
    bp_atomic claimed; /* runs past count */
    bp_atomic helpers; /* workers that may still touch this job; changes under the lock */
    struct pool_job *next;
} pool_job;

typedef struct thread_pool {
    bp_mutex lock;
    bp_condition work_posted;
    bp_condition helper_left;
    pool_job *open_jobs;
    bool stopping;
    uint32_t sleepers;
    bp_atomic idle;      /* no job is open and the pool is not stopping: what workers watch without the lock */
    uint32_t process_id; /* of its creator */
    uint32_t worker_count;
    bp_thread workers[];
} thread_pool;

/* A forked child has none of the workers, and locks that may be held for ever. It must touch neither. */
static bool is_inherited(const thread_pool *pool) { return pool->process_id != bp_process_id(); }

/* The lock is held for a few instructions at a time, which is not worth sleeping for. */
static void lock_pool(thread_pool *pool) {
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++)
        if (bp_mutex_try_lock(&pool->lock)) return;
    bp_mutex_lock(&pool->lock);
}

/* Returns whether the value reached zero in time. */
static bool spin_until_zero(const bp_atomic *value, void (*wait_a_moment)(void)) {
    if (bp_atomic_load(value) == 0) return true;
    const uint64_t deadline = bp_microseconds() + SPIN_MICROSECONDS;
    do {
        wait_a_moment();
        if (bp_atomic_load(value) == 0) return true;
    } while (bp_microseconds() < deadline);
    return false;
}

static void publish_idleness(thread_pool *pool) { bp_atomic_store(&pool->idle, !pool->open_jobs && !pool->stopping); }

static void open_job(thread_pool *pool, pool_job *job) {
    lock_pool(pool);
    job->next = pool->open_jobs;
    pool->open_jobs = job;
    publish_idleness(pool);
    const uint32_t sleepers = pool->sleepers;
    bp_mutex_unlock(&pool->lock);

    if (sleepers >= job->count)
        for (uint32_t i = 1; i < job->count; i++) bp_condition_wake_one(&pool->work_posted);
    else if (sleepers > 0)
        bp_condition_wake_all(&pool->work_posted);
}

/* Runs tasks until none is left to claim, closes the job to new helpers, and returns with the lock held. */
static void drain_and_lock(thread_pool *pool, pool_job *job) {
    for (size_t claim; (claim = bp_atomic_add(&job->claimed, 1)) <= job->count;)
        job->task(job->context, (uint32_t)(claim - 1));

    lock_pool(pool);
    pool_job **link = &pool->open_jobs;
    while (*link && *link != job) link = &(*link)->next;
    if (*link) *link = job->next;
    publish_idleness(pool);
}

static void BP_CALL run_on_pool(void *user, bp_task task, void *context, uint32_t count) {
    thread_pool *pool = user;
    if (count <= 1 || pool->worker_count == 0 || is_inherited(pool)) {
        for (uint32_t index = 0; index < count; index++) task(context, index);
        return;
    }
    pool_job job = {.task = task, .context = context, .count = count};
    open_job(pool, &job);
    drain_and_lock(pool, &job);
    bp_mutex_unlock(&pool->lock);
    /* A yield would give a busy thread of the host a whole time slice (benchmark row costs/busy-host). */
    if (spin_until_zero(&job.helpers, bp_thread_pause)) return;

    lock_pool(pool);
    while (bp_atomic_load(&job.helpers) != 0) bp_condition_wait(&pool->helper_left, &pool->lock);
    bp_mutex_unlock(&pool->lock);
}

/* Called and returns with the lock held. */
static void help_with(thread_pool *pool, pool_job *job) {
    bp_atomic_add(&job->helpers, 1);
    bp_mutex_unlock(&pool->lock);
    drain_and_lock(pool, job);
    /* The job may be gone as soon as this reaches zero. */
    if (bp_atomic_add(&job->helpers, SIZE_MAX) == 0) bp_condition_wake_all(&pool->helper_left);
}

static void work(void *argument) {
    thread_pool *pool = argument;
    for (bool stopping = false; !stopping;) {
        const bool busy = spin_until_zero(&pool->idle, bp_thread_yield); /* nobody waits for an idle worker */
        lock_pool(pool);
        if (!busy && bp_atomic_load(&pool->idle)) {
            pool->sleepers++;
            bp_condition_wait(&pool->work_posted, &pool->lock);
            pool->sleepers--;
        }
        while (pool->open_jobs) help_with(pool, pool->open_jobs);
        stopping = pool->stopping;
        bp_mutex_unlock(&pool->lock);
    }
}

static bool init_locks(thread_pool *pool) {
    if (!bp_mutex_init(&pool->lock)) return false;
    if (bp_condition_init(&pool->work_posted)) {
        if (bp_condition_init(&pool->helper_left)) return true;
        bp_condition_destroy(&pool->work_posted);
    }
    bp_mutex_destroy(&pool->lock);
    return false;
}

static void stop_and_free(thread_pool *pool) {
    lock_pool(pool);
    pool->stopping = true;
    publish_idleness(pool);
    bp_mutex_unlock(&pool->lock);
    bp_condition_wake_all(&pool->work_posted);
    for (uint32_t i = 0; i < pool->worker_count; i++) bp_thread_join(&pool->workers[i]);

    bp_condition_destroy(&pool->helper_left);
    bp_condition_destroy(&pool->work_posted);
    bp_mutex_destroy(&pool->lock);
    free(pool);
}

bp_status BP_CALL bp_pool_create(uint32_t threads, bp_scheduler *out) {
    if (!out) return BP_ERR_ARGUMENT;
    *out = (bp_scheduler){0};
    if (threads > MAX_THREADS) return BP_ERR_LIMIT;
    if (threads == 0) threads = bp_min_u32(bp_core_count(), MAX_THREADS);
    const uint32_t workers = BP_HAS_THREADS ? threads - 1 : 0;

    thread_pool *pool = calloc(1, sizeof *pool + workers * sizeof(bp_thread));
    if (!pool || !init_locks(pool)) {
        free(pool);
        return BP_ERR_MEMORY;
    }
    pool->process_id = bp_process_id();
    publish_idleness(pool);
    for (; pool->worker_count < workers; pool->worker_count++) {
        bp_thread *worker = &pool->workers[pool->worker_count];
        *worker = (bp_thread){.main = work, .argument = pool};
        if (!bp_thread_start(worker)) {
            stop_and_free(pool);
            return BP_ERR_MEMORY;
        }
    }
    *out = (bp_scheduler){run_on_pool, pool};
    return BP_OK;
}

uint32_t BP_CALL bp_pool_threads(const bp_scheduler *pool) {
    if (!pool || pool->run != run_on_pool) return 0;
    return is_inherited(pool->user) ? 1 : ((const thread_pool *)pool->user)->worker_count + 1;
}

void BP_CALL bp_pool_destroy(bp_scheduler *pool) {
    if (!pool || pool->run != run_on_pool) return;
    if (is_inherited(pool->user))
        free(pool->user);
    else
        stop_and_free(pool->user);
    *pool = (bp_scheduler){0};
}
