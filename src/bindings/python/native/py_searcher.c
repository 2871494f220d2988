#include "py_searcher.h"

#include "py_output.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

/* Fresh memory costs a page fault for every 4 KB, which can double the time of a search. So the latest search's is kept
 * for the next, unless its input and its result had more than so many rows. */
enum { MAX_KEPT_ROWS = 1 << 22 };

static _Atomic(bpy_searcher *) kept;

static void destroy_outputs(bpy_searcher *searcher) {
    bp_pairs_destroy(searcher->pairs);
    bp_neighbors_destroy(searcher->neighbors);
    searcher->pairs = NULL;
    searcher->neighbors = NULL;
}

static void destroy_searcher(bpy_searcher *searcher) {
    if (!searcher) return;
    destroy_outputs(searcher);
    bp_sap_destroy(searcher->sap);
    bpy_close_runner(&searcher->runner);
    free(searcher);
}

static bpy_searcher *create_searcher(uint64_t threads) {
    bpy_searcher *searcher = calloc(1, sizeof *searcher);
    if (!searcher) return (bpy_searcher *)PyErr_NoMemory();
    if (bpy_open_runner(&searcher->runner, (bpy_limits){threads, UINT64_MAX}, true) &&
        bpy_check(bp_sap_create(&searcher->runner.config, &searcher->sap))) {
        return searcher;
    }
    destroy_searcher(searcher);
    return NULL;
}

static bool limit_outputs(bpy_searcher *searcher, uint64_t max_pairs) {
    if (searcher->output_limit == max_pairs) return true;
    destroy_outputs(searcher);
    bp_config config = searcher->runner.config;
    config.max_pairs = searcher->output_limit = max_pairs;
    return bpy_check(bp_pairs_create(&config, &searcher->pairs)) &&
           bpy_check(bp_neighbors_create(&config, &searcher->neighbors));
}

bpy_searcher *bpy_borrow_searcher(bpy_call *call, const bpy_settings *settings, size_t rows) {
    bpy_give_back_searcher(call, true);
    bpy_searcher *searcher = atomic_exchange(&kept, NULL);
    if (!searcher || searcher->runner.limits.threads != settings->limits.threads) {
        destroy_searcher(searcher);
        searcher = create_searcher(settings->limits.threads);
        if (!searcher) return NULL;
    }
    call->searcher = searcher;
    searcher->rows = rows;
    const bool is_ready = limit_outputs(searcher, settings->limits.max_pairs) &&
                          bpy_check(bp_sap_set_margin_double(searcher->sap, settings->margin)) &&
                          bpy_check(bp_sap_set_flags(searcher->sap, settings->flags));
    return is_ready ? searcher : NULL;
}

void bpy_give_back_searcher(bpy_call *call, bool has_succeeded) {
    bpy_searcher *searcher = call->searcher;
    if (!searcher) return;
    call->searcher = NULL;
    destroy_searcher(has_succeeded && searcher->rows <= MAX_KEPT_ROWS ? atomic_exchange(&kept, searcher) : searcher);
}

/* If the searcher will not be kept, its pages can serve the next copy. That takes a third off the peak of memory, and
 * half off the time where fresh pages are dear, as in a virtual machine: "Neighbour list, 100,000 atoms". */
void bpy_discard_column(const bpy_searcher *searcher, const void *column, size_t bytes) {
#ifdef __linux__
    const size_t huge_page = (size_t)2 << 20, head = (0 - (uintptr_t)column) % huge_page;
    if (!column || searcher->rows <= MAX_KEPT_ROWS || bytes < head) return;
    (void)madvise((char *)column + head, (bytes - head) / huge_page * huge_page, MADV_DONTNEED);
#else
    (void)searcher, (void)column, (void)bytes;
#endif
}

PyObject *bpy_found_pairs(bpy_searcher *searcher) {
    const bp_pair_span pairs = bp_pairs_span(searcher->pairs);
    searcher->rows += pairs.count;
    return bpy_copy_pairs(pairs);
}

BPY_FUNCTION(release, 0) {
    (void)call;
    destroy_searcher(atomic_exchange(&kept, NULL));
    return Py_NewRef(Py_None);
}

PyMethodDef bpy_searcher_functions[] = {BPY_PUBLIC(release), {0}};
