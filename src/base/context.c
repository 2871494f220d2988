#include "base/context.h"

#include "base/float_mode.h"
#include "base/numbers.h"

#include <string.h>

#define DEFAULT_MAX_PAIRS ((size_t)1 << 27)
#define FIRST_CONFIG_SIZE (offsetof(bp_config, scheduler) + sizeof(void *))

static bool read_config(const bp_config *given, bp_config *config) {
    *config = (bp_config){0};
    if (!given) return true;
    if (given->size < FIRST_CONFIG_SIZE) return false;
    for (size_t i = sizeof *config; i < given->size; i++)
        if (((const unsigned char *)given)[i] != 0) return false;
    memcpy(config, given, bp_min_size(given->size, sizeof *config));
    if (config->allocator && !(config->allocator->allocate && config->allocator->release)) return false;
    return config->scheduler ? config->scheduler->run != NULL : config->threads <= 1;
}

void *bp_object_create(const bp_config *config, size_t size, bp_status *status) {
    bp_config settings;
    *status = BP_ERR_ARGUMENT;
    if (!read_config(config, &settings)) return NULL;

    bp_context context = {.threads = bp_max_u32(settings.threads, 1), .error = bp_context_error(NULL)};
    context.heap.allocator = settings.allocator ? *settings.allocator : bp_default_allocator();
    if (settings.scheduler) context.scheduler = *settings.scheduler;
    const size_t addressable = SIZE_MAX / 2 / sizeof(bp_pair);
    context.max_pairs = settings.max_pairs < addressable ? (size_t)settings.max_pairs : addressable;
    if (context.max_pairs == 0) context.max_pairs = DEFAULT_MAX_PAIRS;

    bp_context *object = bp_allocate(&context.heap, 1, size);
    *status = object ? BP_OK : BP_ERR_MEMORY;
    if (!object) return NULL;
    memset(object, 0, size);
    *object = context;
    return object;
}

void bp_object_destroy(bp_context *context, size_t size) {
    bp_heap heap = context->heap;
    bp_release(&heap, context, 1, size);
}

bp_error bp_context_error(const bp_context *context) { return context ? context->error : (bp_error){"", SIZE_MAX}; }

static BP_NOINLINE bp_status set_margin(bp_context *context, float *setting, float margin) {
    if (!bp_is_length(margin)) return bp_fail(context, BP_ERR_ARGUMENT, "the margin is negative or not finite");
    *setting = margin + 0.0F;
    return BP_OK;
}

bp_status bp_set_margin(bp_context *context, float *setting, float margin) {
    const bool switched = bp_mode_enter();
    const bp_status status = set_margin(context, setting, margin);
    bp_mode_leave(switched);
    return status;
}
