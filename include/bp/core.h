/** @file
 * Types, statuses, configuration, and the rules that hold for every call.
 *
 * **Boxes** are closed: touching overlaps. Points and flat boxes are valid, so 2D is z = 0, and so are infinite
 * bounds. NaN, or min > max, is #BP_ERR_BOX. -0 equals +0. Lengths are in any one unit that the caller likes.
 *
 * **Pairs** are exact: each overlapping pair once and nothing else, sorted by (a, b). They depend only on the current
 * boxes, filters and settings, never on history, insertion order, threads or instruction set. The flags
 * #BP_UNORDERED, #BP_CANDIDATES and #BP_BY_CENTER, and a world's skin, are the only exceptions.
 *
 * **A call that fails changes nothing**, except that a failed creation stores NULL, a failed search empties its
 * output and a failed update empties its events. A failed search also gives back its working memory. A missing pointer
 * is #BP_ERR_ARGUMENT; a function that returns no status answers a NULL object with zero or an empty result. Destroying
 * NULL does nothing.
 *
 * **Arrays** need only natural alignment, and are never read past their end or kept. A count of 0 accepts NULL
 * arrays. A count above UINT32_MAX is #BP_ERR_LIMIT before any array is read. NULL filters mean #BP_FILTER_DEFAULT.
 *
 * **Cost.** Time is near-linear in boxes plus reported pairs, also where filters reject overlapping boxes, unless they
 * do so through very many different categories and masks. Memory follows the number of boxes, not their ids. Objects
 * keep their working memory, so work that repeats stops allocating; the functions that end in _trim give it back. In an
 * optimised build every call fits a stack of 32 KB.
 *
 * **Floating-point mode.** Results are those of the default mode, whatever rounding, flushing or traps the caller or a
 * worker has set. Callbacks run in their thread's own mode and must leave it as it is. A call restores the mode, but
 * may raise the flags of exceptions that do not trap.
 *
 * **Threads.** Objects share no mutable state, and the library never prints or aborts. One object belongs to one thread
 * at a time, queries aside. Visitors run one at a time on the calling thread and must not change the object. With
 * a scheduler, any large search, sort, edit, update or batch of queries may call it; a single query never does. */
#ifndef BP_CORE_H
#define BP_CORE_H

#include <stddef.h>
#include <stdint.h>

#define BP_VERSION_MAJOR 1 /**< Of these headers. */
#define BP_VERSION_MINOR 2 /**< Of these headers. */
#define BP_VERSION_PATCH 0 /**< Of these headers. */
/** The headers' version in the form of bp_version(). */
#define BP_VERSION (BP_VERSION_MAJOR * 10000 + BP_VERSION_MINOR * 100 + BP_VERSION_PATCH)

/** @def BP_API
 * Marks an exported function. On Windows, define BP_SHARED when linking the DLL to save a jump per call; the CMake
 * target does. Linking works either way. */
#if defined(_WIN32) && defined(BP_BUILDING_SHARED)
#define BP_API __declspec(dllexport)
#elif defined(_WIN32) && defined(BP_SHARED)
#define BP_API __declspec(dllimport)
#elif defined(BP_BUILDING_SHARED)
#define BP_API __attribute__((visibility("default")))
#else
#define BP_API
#endif

/** @def BP_CALL
 * The calling convention of every function and callback. */
#if defined(_WIN32)
#define BP_CALL __cdecl
#else
#define BP_CALL
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** #BP_OK, or one of the errors. */
typedef int32_t bp_status;

/** The values of #bp_status. */
enum {
    BP_OK = 0,           /**< Success. */
    BP_ERR_ARGUMENT = 1, /**< A missing pointer or callback, or a bad flag, axis, view, ray, margin or jitter. */
    BP_ERR_BOX = 2,      /**< A box holds NaN, or has min > max. */
    BP_ERR_ID = 3,       /**< An id is unknown, taken, reserved or repeated. */
    BP_ERR_MEMORY = 4,   /**< The allocator failed. The call can be tried again. */
    BP_ERR_LIMIT = 5     /**< Too many boxes, pairs, planes or threads, or too small an output array. */
};

/** A static description of any status value. Thread-safe. */
BP_API const char *BP_CALL bp_status_string(bp_status status);

/** The linked library's version: major * 10000 + minor * 100 + patch. Thread-safe. */
BP_API uint32_t BP_CALL bp_version(void);

/** An axis-aligned box that includes its faces. */
typedef struct bp_aabb {
    float min[3]; /**< The low corner: x, y, z. */
    float max[3]; /**< The high corner. */
} bp_aabb;

/** Two ids with a < b. Between two sets, a is from the first and b from the second. */
typedef struct bp_pair {
    uint32_t a; /**< The first id. */
    uint32_t b; /**< The second id. */
} bp_pair;

/** Pairs that an object owns. The function that returns them says how long they stay valid. */
typedef struct bp_pair_span {
    const bp_pair *data; /**< Never NULL, even when count is 0. */
    size_t count;        /**< How many pairs. */
} bp_pair_span;

/** Who may pair with whom.
 *
 * Two boxes may pair when each one's category meets the other's mask, unless they share a non-zero group, lie in
 * different non-zero spaces, or are both static. An all-zero filter pairs with nothing: start from
 * #BP_FILTER_DEFAULT. */
typedef struct bp_filter {
    uint64_t category; /**< What this box is, as bits. */
    uint64_t mask;     /**< The categories that it may pair with. */
    uint32_t group;    /**< Boxes of one non-zero group ignore each other, like the parts of a rag doll. */
    uint16_t space;    /**< Non-zero spaces are separate scenes. Space 0 is present in all of them. */
    uint16_t flags;    /**< 0 or #BP_FILTER_STATIC. Any other bit is #BP_ERR_ARGUMENT. */
} bp_filter;

/** The bits of bp_filter::flags. */
enum {
    BP_FILTER_STATIC = 1 /**< Never pairs with another static box. It may still be moved. */
};

/** Initialises a #bp_filter to category 1, pairing with everything. */
#define BP_FILTER_DEFAULT                                                                                              \
    { 1, UINT64_MAX, 0, 0, 0 }

/** Where an object's memory comes from. Must be thread-safe if threads > 1 or queries run concurrently. */
typedef struct bp_allocator {
    /** Returns size bytes (never 0) at a multiple of alignment (a power of two, at most 64), or NULL. */
    void *(BP_CALL *allocate)(void *user, size_t size, size_t alignment);
    /** Takes back a block (never NULL) with the size that was asked for. */
    void(BP_CALL *release)(void *user, void *block, size_t size);
    void *user; /**< Passed to both. */
} bp_allocator;

/** A parallel loop: the one thing that the library needs from a job system. */
typedef struct bp_scheduler {
    /** Calls task(context, i) once for each i < count, in any order on any threads, then returns. Tasks never wait
     * for each other and never call run, so running them one after another is correct too. */
    void(BP_CALL *run)(void *user, void(BP_CALL *task)(void *context, uint32_t index), void *context, uint32_t count);
    void *user; /**< Passed to run. */
} bp_scheduler;

/** Starts a thread pool and stores its scheduler in out.
 *
 * Any number of objects may share it, from several threads at once and from inside a visitor. Where the platform has
 * no threads, it runs every task on the caller. So it does in a forked child, which may also destroy it; only a fork
 * from inside a task leaves the child unable to finish that call.
 * @param threads How many tasks run at once, the caller's included. 0 is one for each core that affinity and control
 * groups allow.
 * @param out Zeroed on failure.
 * @return #BP_ERR_ARGUMENT, #BP_ERR_LIMIT above 1,024 threads, or #BP_ERR_MEMORY, also if a thread cannot start. */
BP_API bp_status BP_CALL bp_pool_create(uint32_t threads, bp_scheduler *out);

/** How many tasks a pool runs at once: the value for bp_config::threads. 0 if it is no pool. Thread-safe. */
BP_API uint32_t BP_CALL bp_pool_threads(const bp_scheduler *pool);

/** Stops a pool that nothing is running on, and zeroes *pool. Any other scheduler is left alone. */
BP_API void BP_CALL bp_pool_destroy(bp_scheduler *pool);

/** How to create an object. It is copied at creation, with the structs that it points to.
 *
 * A NULL config, or a zero field, means the default. Later versions append fields, and read the size of every
 * earlier one. A smaller size, or unknown trailing bytes that are not zero, is #BP_ERR_ARGUMENT. */
typedef struct bp_config {
    uint32_t size;                 /**< sizeof(bp_config). It has no default. */
    uint32_t threads;              /**< How many tasks the scheduler runs at once. The default, 1, never calls it. */
    uint64_t max_pairs;            /**< The most pairs this set or world holds before #BP_ERR_LIMIT; default 2^27. */
    const bp_allocator *allocator; /**< Default: the C library's. */
    const bp_scheduler *scheduler; /**< Needed if threads > 1. Its user data must outlive the object. */
} bp_config;

/** Why an object's latest failed call failed. Calls that succeed, and calls on a const object, leave it alone. */
typedef struct bp_error {
    const char *message; /**< Static and never NULL; empty before any failure. */
    size_t index;        /**< The batch's first offending element (of a repeated id, the later), or SIZE_MAX. */
} bp_error;

/** The vector kernels. All give the same results; each object starts with the widest that the CPU runs.
 *
 * A CPU that lowers its clock for AVX-512 still reports it, but does small work with AVX2, to spare the caller's code.
 *
 * As a cap, a kernel stands for its width: #BP_KERNEL_SSE2 allows NEON on Arm. */
enum {
    BP_KERNEL_BEST = 0,   /**< Only as a cap: no limit. */
    BP_KERNEL_PLAIN = 1,  /**< Plain C. */
    BP_KERNEL_SSE2 = 2,   /**< x86-64, 128 bits. */
    BP_KERNEL_AVX2 = 3,   /**< x86-64, 256 bits. */
    BP_KERNEL_AVX512 = 4, /**< x86-64, 512 bits (F, BW, DQ and VL). */
    BP_KERNEL_NEON = 5,   /**< AArch64, 128 bits. */
    BP_KERNEL_SIMD128 = 6 /**< WebAssembly, 128 bits. */
};

/** A static name for any kernel value, such as "avx2". Thread-safe. */
BP_API const char *BP_CALL bp_kernel_name(int32_t kernel);

#ifdef __cplusplus
}
#endif

#endif
