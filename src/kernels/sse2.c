#include "kernels/kernel.h"

#ifdef BP_HAS_X86_KERNELS

#define KERNEL bp_kernel_sse2
#define KERNEL_ID BP_KERNEL_SSE2

#include "simd/sse2.h"

#include "kernels/kernel_template.h"

#endif
