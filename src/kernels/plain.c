#include "kernels/kernel.h"

#define KERNEL bp_kernel_plain
#define KERNEL_ID BP_KERNEL_PLAIN

#include "simd/plain.h"

#include "kernels/kernel_template.h"
