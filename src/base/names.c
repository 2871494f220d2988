/* The version, and names for the public constants. */
#include <bp/core.h>

uint32_t BP_CALL bp_version(void) { return BP_VERSION; }

const char *BP_CALL bp_status_string(bp_status status) {
    static const char *const strings[] = {
        [BP_OK] = "success",
        [BP_ERR_ARGUMENT] = "invalid argument",
        [BP_ERR_BOX] = "invalid box: NaN, or min above max",
        [BP_ERR_ID] = "invalid id: unknown, taken, reserved or repeated",
        [BP_ERR_MEMORY] = "out of memory",
        [BP_ERR_LIMIT] = "limit exceeded",
    };
    return status >= BP_OK && status <= BP_ERR_LIMIT ? strings[status] : "unknown status";
}

const char *BP_CALL bp_kernel_name(int32_t kernel) {
    static const char *const names[] = {
        [BP_KERNEL_BEST] = "best",       [BP_KERNEL_PLAIN] = "plain",   [BP_KERNEL_SSE2] = "sse2",
        [BP_KERNEL_AVX2] = "avx2",       [BP_KERNEL_AVX512] = "avx512", [BP_KERNEL_NEON] = "neon",
        [BP_KERNEL_SIMD128] = "simd128",
    };
    return kernel >= BP_KERNEL_BEST && kernel <= BP_KERNEL_SIMD128 ? names[kernel] : "unknown";
}
