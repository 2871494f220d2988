#if !defined(_WIN32) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE /* for clock_gettime */
#endif

#include "base/thread.h"

enum { MICROSECONDS_PER_SECOND = 1000000 };

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(SRWLOCK) == sizeof(bp_native_mutex), "an SRWLOCK is one pointer");
_Static_assert(sizeof(CONDITION_VARIABLE) == sizeof(bp_native_condition), "a CONDITION_VARIABLE is one pointer");

bool bp_mutex_init(bp_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
    return true;
}

void bp_mutex_destroy(bp_mutex *mutex) { (void)mutex; }
void bp_mutex_lock(bp_mutex *mutex) { AcquireSRWLockExclusive((SRWLOCK *)mutex); }
bool bp_mutex_try_lock(bp_mutex *mutex) { return TryAcquireSRWLockExclusive((SRWLOCK *)mutex) != 0; }
void bp_mutex_unlock(bp_mutex *mutex) { ReleaseSRWLockExclusive((SRWLOCK *)mutex); }

bool bp_condition_init(bp_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
    return true;
}

void bp_condition_destroy(bp_condition *condition) { (void)condition; }

void bp_condition_wait(bp_condition *condition, bp_mutex *locked) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)locked, INFINITE, 0);
}

void bp_condition_wake_one(bp_condition *condition) { WakeConditionVariable((CONDITION_VARIABLE *)condition); }
void bp_condition_wake_all(bp_condition *condition) { WakeAllConditionVariable((CONDITION_VARIABLE *)condition); }

static unsigned __stdcall enter_thread(void *self) {
    const bp_thread *thread = self;
    thread->main(thread->argument);
    return 0;
}

bool bp_thread_start(bp_thread *thread) {
    thread->native = (HANDLE)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->native != NULL;
}

void bp_thread_join(bp_thread *thread) {
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

void bp_thread_yield(void) { SwitchToThread(); }
void bp_thread_pause(void) { YieldProcessor(); }

uint32_t bp_process_id(void) { return GetCurrentProcessId(); }

uint64_t bp_microseconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (uint64_t)((double)ticks.QuadPart * MICROSECONDS_PER_SECOND / (double)per_second.QuadPart);
}

#else

#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS_PER_MICROSECOND = 1000 };

bool bp_mutex_init(bp_mutex *mutex) { return pthread_mutex_init(&mutex->native, NULL) == 0; }
void bp_mutex_destroy(bp_mutex *mutex) { pthread_mutex_destroy(&mutex->native); }
void bp_mutex_lock(bp_mutex *mutex) { pthread_mutex_lock(&mutex->native); }
bool bp_mutex_try_lock(bp_mutex *mutex) { return pthread_mutex_trylock(&mutex->native) == 0; }
void bp_mutex_unlock(bp_mutex *mutex) { pthread_mutex_unlock(&mutex->native); }

bool bp_condition_init(bp_condition *condition) { return pthread_cond_init(&condition->native, NULL) == 0; }
void bp_condition_destroy(bp_condition *condition) { pthread_cond_destroy(&condition->native); }

void bp_condition_wait(bp_condition *condition, bp_mutex *locked) {
    pthread_cond_wait(&condition->native, &locked->native);
}

void bp_condition_wake_one(bp_condition *condition) { pthread_cond_signal(&condition->native); }
void bp_condition_wake_all(bp_condition *condition) { pthread_cond_broadcast(&condition->native); }

static void *enter_thread(void *self) {
    const bp_thread *thread = self;
    thread->main(thread->argument);
    return NULL;
}

/* A thread inherits its creator's mask. What a thread raises itself must still reach crash handlers and profilers. */
bool bp_thread_start(bp_thread *thread) {
    static const int own_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPROF};
    sigset_t blocked;
    sigset_t creators;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof own_signals / sizeof *own_signals; i++) sigdelset(&blocked, own_signals[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &creators);
    const bool started = pthread_create(&thread->native, NULL, enter_thread, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &creators, NULL);
    return started;
}

void bp_thread_join(bp_thread *thread) { pthread_join(thread->native, NULL); }
void bp_thread_yield(void) { sched_yield(); }

void bp_thread_pause(void) {
#if defined(__x86_64__) || defined(__i386__)
    __asm__ volatile("pause");
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

uint32_t bp_process_id(void) { return (uint32_t)getpid(); }

uint64_t bp_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * MICROSECONDS_PER_SECOND + (uint64_t)now.tv_nsec / NANOSECONDS_PER_MICROSECOND;
}

#endif
