/* The built-in thread pool. */
#define _GNU_SOURCE /* for pthread_setattr_default_np */
#include "support/harness.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TASKS = 1000, CLIENTS = 4 };

static void BP_CALL mark(void *marks, uint32_t index) { ((uint32_t *)marks)[index]++; }

static void check_each_task_runs_once(const bp_scheduler *pool, uint32_t count) {
    uint32_t marks[TASKS] = {0};
    pool->run(pool->user, mark, marks, count);
    for (uint32_t i = 0; i < TASKS; i++) REQUIRE_EQUAL(marks[i], i < count);
}

PLAIN_TEST(each_task_runs_once) {
    const uint32_t sizes[] = {0, 1, 2, 7};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        bp_scheduler pool;
        REQUIRE_OK(bp_pool_create(sizes[s], &pool));
        REQUIRE(sizes[s] > 0 ? bp_pool_threads(&pool) == sizes[s] : bp_pool_threads(&pool) >= 1);
        for (uint32_t count = 0; count <= TASKS; count += 1 + count / 8) check_each_task_runs_once(&pool, count);
        bp_pool_destroy(&pool);
        REQUIRE(pool.run == NULL && pool.user == NULL);
        bp_pool_destroy(&pool);
    }
}

static void BP_CALL wait_for_the_others(void *missing, uint32_t index) {
    (void)index;
    --*(atomic_int *)missing;
    while (*(atomic_int *)missing > 0) sched_yield();
}

/* A pool that ran them one after another would never return. */
PLAIN_TEST(tasks_do_run_at_once) {
    bp_scheduler pool;
    REQUIRE_OK(bp_pool_create(3, &pool));
    for (int round = 0; round < 5; round++) {
        atomic_int missing = 3;
        pool.run(pool.user, wait_for_the_others, (void *)&missing, 3);
        REQUIRE_EQUAL(missing, 0);
    }
    bp_pool_destroy(&pool);
}

typedef struct signal_masks {
    atomic_int missing;
    sigset_t of_task[2];
} signal_masks;

static void BP_CALL read_mask(void *user, uint32_t index) {
    signal_masks *masks = user;
    pthread_sigmask(SIG_BLOCK, NULL, &masks->of_task[index]);
    wait_for_the_others((void *)&masks->missing, index);
}

static int tasks_that_block(const signal_masks *masks, int signal) {
    return sigismember(&masks->of_task[0], signal) + sigismember(&masks->of_task[1], signal);
}

/* One task runs on the caller, whose mask must be as it was, and one on the worker. */
PLAIN_TEST(workers_leave_signals_to_the_host_but_for_their_own_faults) {
    sigset_t none;
    sigset_t usual;
    sigemptyset(&none);
    REQUIRE(pthread_sigmask(SIG_SETMASK, &none, &usual) == 0);
    bp_scheduler pool;
    REQUIRE_OK(bp_pool_create(2, &pool));
    signal_masks masks = {.missing = 2};
    pool.run(pool.user, read_mask, &masks, 2);
    bp_pool_destroy(&pool);
    REQUIRE(pthread_sigmask(SIG_SETMASK, &usual, NULL) == 0);

    const int sent[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGCHLD, SIGALRM};
    for (size_t i = 0; i < COUNT_OF(sent); i++) REQUIRE_EQUAL(tasks_that_block(&masks, sent[i]), 1);
    REQUIRE_EQUAL(tasks_that_block(&masks, SIGSEGV) + tasks_that_block(&masks, SIGFPE), 0);
}

PLAIN_TEST(bad_arguments) {
    bp_scheduler pool = {NULL, &pool};
    REQUIRE_EQUAL(bp_pool_create(1025, &pool), BP_ERR_LIMIT);
    REQUIRE(pool.run == NULL && pool.user == NULL);
    REQUIRE_EQUAL(bp_pool_create(2, NULL), BP_ERR_ARGUMENT);
    REQUIRE_EQUAL(bp_pool_threads(&pool) + bp_pool_threads(NULL), 0);
    bp_pool_destroy(NULL);
}

PLAIN_TEST(threads_that_cannot_start) {
#ifdef __GLIBC__
    pthread_attr_t usual;
    pthread_attr_t impossible;
    REQUIRE(pthread_getattr_default_np(&usual) == 0 && pthread_attr_init(&impossible) == 0);
    REQUIRE(pthread_attr_setstacksize(&impossible, SIZE_MAX / 2) == 0 && pthread_setattr_default_np(&impossible) == 0);
    bp_scheduler pool = {NULL, &pool};
    const bp_status status = bp_pool_create(3, &pool);
    REQUIRE(pthread_setattr_default_np(&usual) == 0);
    pthread_attr_destroy(&impossible);
    pthread_attr_destroy(&usual);
    REQUIRE_EQUAL(status, BP_ERR_MEMORY);
    REQUIRE(pool.run == NULL && pool.user == NULL);
    REQUIRE_OK(bp_pool_create(3, &pool));
    bp_pool_destroy(&pool);
#else
    skip();
#endif
}

static void run_many_loops(void *pool, size_t client) {
    for (uint32_t round = 0; round < 200; round++)
        check_each_task_runs_once(pool, (round * 37 + (uint32_t)client) % TASKS);
}

PLAIN_TEST(several_threads_may_run_loops_at_once) {
    bp_scheduler pool;
    REQUIRE_OK(bp_pool_create(3, &pool));
    run_on_threads(run_many_loops, &pool, CLIENTS);
    bp_pool_destroy(&pool);
}

typedef struct shared_work {
    crew team;
    bp_config config;
    scene input;
    pair_list expected;
    size_t nested_searches;
} shared_work;

static void open_shared_work(shared_work *work) {
    *work = (shared_work){.input = make_scene(uniform_shape, NULL, 40000, 1)};
    crew_open(&work->team, POOL_4);
    work->config = work->team.config;
    work->config.scheduler = &work->team.pool;
    work->expected = true_pairs(&work->input);
}

static void close_shared_work(shared_work *work) {
    list_free(&work->expected);
    free_scene(&work->input);
    crew_close(&work->team);
}

static void search_on_shared_pool(void *user, size_t client) {
    const shared_work *work = user;
    bp_sap *sap = new_sap(&work->config);
    bp_pairs *pairs = new_pairs(&work->config);
    check_search(sap, pairs, &work->input, 0, (delivery)(client % DELIVERY_COUNT), list_span(&work->expected));
    bp_pairs_destroy(pairs);
    bp_sap_destroy(sap);
}

PLAIN_TEST(objects_on_several_threads_may_share_a_pool) {
    shared_work work;
    open_shared_work(&work);
    run_on_threads(search_on_shared_pool, &work, CLIENTS);
    close_shared_work(&work);
}

static int BP_CALL search_again(void *user, const bp_pair *pairs, size_t count) {
    shared_work *work = user;
    search_on_shared_pool(work, work->nested_searches);
    for (size_t i = 0; i < count; i++)
        REQUIRE(sorted_pairs_contain(list_span(&work->expected), pairs[i].a, pairs[i].b));
    return ++work->nested_searches < 3;
}

PLAIN_TEST(a_visitor_may_use_the_pool_of_its_own_search) {
    shared_work work;
    open_shared_work(&work);
    bp_sap *sap = new_sap(&work.config);
    REQUIRE_OK(visit_scene(sap, &work.input, search_again, &work));
    REQUIRE(work.nested_searches > 0);
    bp_sap_destroy(sap);
    close_shared_work(&work);
}

static void require_in_a_child(void (*check)(shared_work *work), shared_work *work) {
    const pid_t child = fork();
    if (child == 0) {
        on_failure(NULL);
        alarm(60); /* ends a child that hangs */
        check(work);
        _exit(0);
    }
    int status = -1;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    REQUIRE_EQUAL(status, 0);
}

static void use_and_destroy_the_pool(shared_work *work) {
    REQUIRE_EQUAL(bp_pool_threads(&work->team.pool), 1);
    check_each_task_runs_once(&work->team.pool, TASKS);
    bp_pool_destroy(&work->team.pool);
    REQUIRE(work->team.pool.run == NULL);
}

static void search_and_destroy_the_pool(shared_work *work) {
    search_on_shared_pool(work, 0);
    use_and_destroy_the_pool(work);
}

PLAIN_TEST(a_forked_child_searches_and_destroys_the_pool) {
    shared_work work;
    open_shared_work(&work);
    for (int round = 0; round < 3; round++) {
        search_on_shared_pool(&work, 0);
        require_in_a_child(search_and_destroy_the_pool, &work);
    }
    REQUIRE_EQUAL(bp_pool_threads(&work.team.pool), 4);
    close_shared_work(&work);
}

static void *keep_busy(void *pool) {
    for (size_t client = 0; client < 10; client++) run_many_loops(pool, client);
    return NULL;
}

PLAIN_TEST(a_fork_may_come_while_another_thread_runs_tasks) {
    shared_work work = {0};
    crew_open(&work.team, POOL_4);
    pthread_t client;
    REQUIRE(pthread_create(&client, NULL, keep_busy, &work.team.pool) == 0);
    for (int round = 0; round < 20; round++) require_in_a_child(use_and_destroy_the_pool, &work);
    REQUIRE(pthread_join(client, NULL) == 0);
    crew_close(&work.team);
}

PLAIN_TEST(the_default_size_follows_affinity) {
#ifdef __linux__
    cpu_set_t usual;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    REQUIRE(sched_getaffinity(0, sizeof usual, &usual) == 0 && sched_setaffinity(0, sizeof one, &one) == 0);
    bp_scheduler pool;
    const bp_status status = bp_pool_create(0, &pool);
    REQUIRE(sched_setaffinity(0, sizeof usual, &usual) == 0 && status == BP_OK);
    REQUIRE_EQUAL(bp_pool_threads(&pool), 1);
    bp_pool_destroy(&pool);
#else
    skip();
#endif
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(each_task_runs_once),
        CASE(tasks_do_run_at_once),
        CASE(workers_leave_signals_to_the_host_but_for_their_own_faults),
        CASE(bad_arguments),
        CASE(threads_that_cannot_start),
        CASE(several_threads_may_run_loops_at_once),
        CASE(objects_on_several_threads_may_share_a_pool),
        CASE(a_visitor_may_use_the_pool_of_its_own_search),
        CASE(a_forked_child_searches_and_destroys_the_pool),
        CASE(a_fork_may_come_while_another_thread_runs_tasks),
        CASE(the_default_size_follows_affinity),
    };
    return RUN_TESTS(tests, argc, argv);
}
