#include "kernels/kernel.h"

#ifdef BP_HAS_NEON_KERNEL

#define KERNEL bp_kernel_neon
#define KERNEL_ID BP_KERNEL_NEON

#include "simd/neon.h"

#include "kernels/kernel_template.h"

#endif
