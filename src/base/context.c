#include "base/context.h"

#include "base/float_mode.h"
#include "base/numbers.h"

#include <string.h>

#define DEFAULT_MAX_PAIRS ((size_t)1 << 27)

const char *bp_copy_struct(const void *given, void *copy, size_t size, size_t first_size) {
    uint32_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < first_size || (given_size < size && given_size % sizeof(void *) != 0))
        return "an input struct's size is too small: set it to sizeof";
    for (size_t i = size; i < given_size; i++)
        if (((const unsigned char *)given)[i] != 0)
            return "an input struct sets a field that this version does not know";
    memcpy(copy, given, bp_min_size(given_size, size));
    if (given_size < size) memset((unsigned char *)copy + given_size, 0, size - given_size);
    return NULL;
}

static bool read_config(const bp_config *given, bp_config *config) {
    *config = (bp_config){0};
    if (given && bp_copy_struct(given, config, sizeof *config, BP_SIZE_THROUGH(bp_config, scheduler))) return false;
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

static BP_NOINLINE bool set_length(double *setting, double length) {
    if (!(length >= 0 && length <= FLT_MAX)) return false;
    *setting = length + 0.0;
    return true;
}

bp_status bp_set_length(bp_context *context, double *setting, double length, const char *message) {
    const bool switched = bp_mode_enter();
    const bool is_set = set_length(setting, length);
    bp_mode_leave(switched);
    return is_set ? BP_OK : bp_fail(context, BP_ERR_ARGUMENT, message);
}

static BP_NOINLINE void widen(const float *values, size_t count, double *out) {
    for (size_t i = 0; i < count; i++) out[i] = values[i];
}

const double *bp_widen(const float *values, size_t count, double *out) {
    if (!values) return NULL;
    const bool switched = bp_mode_enter();
    widen(values, count, out);
    bp_mode_leave(switched);
    return out;
}
