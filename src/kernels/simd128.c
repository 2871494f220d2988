#include "kernels/kernel.h"

#ifdef BP_HAS_SIMD128_KERNEL

#define KERNEL bp_kernel_simd128
#define KERNEL_ID BP_KERNEL_SIMD128

#include "simd/simd128.h"

#include "kernels/kernel_template.h"

#endif
