#include "base/check.h"
#include "kernels/kernel.h"

/* Family 6, model 85: Skylake, Cascade Lake and Cooper Lake servers, which slow down for about 2 ms after any 512-bit
 * instruction. Later Intel cores hardly do, and AMD's do not. */
bool bp_cpu_throttles(uint32_t signature) {
    const uint32_t family_and_model = 0x000F0FF0;
    return (signature & family_and_model) == 0x00050650;
}

#ifdef BP_HAS_X86_KERNELS

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

typedef struct cpu_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpu_leaf;

static cpu_leaf read_cpuid(int leaf) {
#ifdef _MSC_VER
    int values[4];
    __cpuidex(values, leaf, 0);
    return (cpu_leaf){(uint32_t)values[0], (uint32_t)values[1], (uint32_t)values[2], (uint32_t)values[3]};
#else
    cpu_leaf values;
    __cpuid_count(leaf, 0, values.eax, values.ebx, values.ecx, values.edx);
    return values;
#endif
}

/* Which registers the operating system saves. */
static uint32_t read_saved_state(void) {
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low;
    uint32_t high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

enum { CPU_IS_KNOWN = 1, CPU_HAS_AVX2 = 2, CPU_HAS_AVX512 = 4, CPU_THROTTLES = 8 };

static size_t ask_cpu(void) {
    const uint32_t popcnt_osxsave_avx = 1U << 23 | 1U << 27 | 1U << 28;
    const uint32_t bmi1_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    const uint32_t saves_ymm = 0x06;
    const cpu_leaf first = read_cpuid(1);
    if (read_cpuid(0).eax < 7 || !has_all(first.ecx, popcnt_osxsave_avx)) return 0;
    const uint32_t saved = read_saved_state();
    const uint32_t features = read_cpuid(7).ebx;
    if (!has_all(saved, saves_ymm) || !has_all(features, bmi1_avx2_bmi2)) return 0;
#ifndef BP_EMULATE_AVX512
    const uint32_t avx512_f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    const uint32_t saves_zmm = 0xE0;
    if (!has_all(saved, saves_zmm) || !has_all(features, avx512_f_dq_bw_vl)) return CPU_HAS_AVX2;
#endif
    return CPU_HAS_AVX2 | CPU_HAS_AVX512 | (bp_cpu_throttles(first.eax) ? CPU_THROTTLES : 0);
}

/* In a virtual machine each CPUID traps, which takes longer than all the rest of creating an object. Threads that race
 * here store the same answer. */
static bool cpu_says(size_t fact) {
    static bp_atomic facts;
    if (bp_atomic_load(&facts) == 0) bp_atomic_store(&facts, ask_cpu() | CPU_IS_KNOWN);
    return (bp_atomic_load(&facts) & fact) != 0;
}

static const bp_kernel *widest_kernel(int most_bits) {
    if (most_bits < 256 || !cpu_says(CPU_HAS_AVX2)) return &bp_kernel_sse2;
    return most_bits >= 512 && cpu_says(CPU_HAS_AVX512) ? &bp_kernel_avx512 : &bp_kernel_avx2;
}

const bp_kernel *bp_select_brief_kernel(const bp_kernel *widest) {
    if (widest != &bp_kernel_avx512) return widest;
    return BP_SHRINKABLE(cpu_says(CPU_THROTTLES), true) ? &bp_kernel_avx2 : widest;
}

#else

const bp_kernel *bp_select_brief_kernel(const bp_kernel *widest) { return widest; }

static const bp_kernel *widest_kernel(int most_bits) {
    (void)most_bits;
#if defined(BP_HAS_NEON_KERNEL)
    return &bp_kernel_neon;
#elif defined(BP_HAS_SIMD128_KERNEL)
    return &bp_kernel_simd128;
#else
    return &bp_kernel_plain;
#endif
}

#endif

const bp_kernel *bp_select_kernel(int32_t cap) {
    switch (cap) {
    case BP_KERNEL_PLAIN:
        return &bp_kernel_plain;
    case BP_KERNEL_SSE2:
    case BP_KERNEL_NEON:
    case BP_KERNEL_SIMD128:
        return widest_kernel(128);
    case BP_KERNEL_AVX2:
        return widest_kernel(256);
    case BP_KERNEL_AVX512:
    case BP_KERNEL_BEST:
        return widest_kernel(512);
    default:
        return NULL;
    }
}
