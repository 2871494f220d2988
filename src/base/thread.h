/* Threads and locks over pthreads or Win32. C11's threads.h is missing from MinGW and macOS. */
#ifndef BP_BASE_THREAD_H
#define BP_BASE_THREAD_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
#define BP_HAS_THREADS 0 /* locks still work, but no thread can start */
#else
#define BP_HAS_THREADS 1
#endif

#ifdef _WIN32
/* An SRWLOCK, a CONDITION_VARIABLE and a HANDLE are one pointer each, so windows.h stays out of this header. */
typedef void *bp_native_mutex;
typedef void *bp_native_condition;
typedef void *bp_native_thread;
#else
#include <pthread.h>
typedef pthread_mutex_t bp_native_mutex;
typedef pthread_cond_t bp_native_condition;
typedef pthread_t bp_native_thread;
#endif

/* Not recursive. It must not move between init and destroy. */
typedef struct bp_mutex {
    bp_native_mutex native;
} bp_mutex;

bool bp_mutex_init(bp_mutex *mutex);
void bp_mutex_destroy(bp_mutex *mutex);
void bp_mutex_lock(bp_mutex *mutex);
bool bp_mutex_try_lock(bp_mutex *mutex);
void bp_mutex_unlock(bp_mutex *mutex);

typedef struct bp_condition {
    bp_native_condition native;
} bp_condition;

bool bp_condition_init(bp_condition *condition);
void bp_condition_destroy(bp_condition *condition);
/* May return without a wake. */
void bp_condition_wait(bp_condition *condition, bp_mutex *locked);
void bp_condition_wake_one(bp_condition *condition);
void bp_condition_wake_all(bp_condition *condition);

/* The caller fills in main and argument. It must not move between start and join. */
typedef struct bp_thread {
    void (*main)(void *argument);
    void *argument;
    bp_native_thread native;
} bp_thread;

/* The new thread takes none of the signals that are sent to the process. */
bool bp_thread_start(bp_thread *thread);
void bp_thread_join(bp_thread *thread);

/* Offers the core to another thread that is ready to run. */
void bp_thread_yield(void);

/* Idles for a few cycles of a spin, and keeps the core. */
void bp_thread_pause(void);

/* A fork changes it. */
uint32_t bp_process_id(void);

/* A monotonic clock. */
uint64_t bp_microseconds(void);

#endif
