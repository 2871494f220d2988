#include "kernels/kernel.h"

#ifdef BP_HAS_X86_KERNELS

#define KERNEL bp_kernel_avx512
#define KERNEL_ID BP_KERNEL_AVX512

#include "simd/avx512.h"

#include "kernels/kernel_template.h"

#endif
