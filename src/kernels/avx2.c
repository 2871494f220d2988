#include "kernels/kernel.h"

#ifdef BP_HAS_X86_KERNELS

#define KERNEL bp_kernel_avx2
#define KERNEL_ID BP_KERNEL_AVX2

#include "simd/avx2.h"

#include "kernels/kernel_template.h"

#endif
