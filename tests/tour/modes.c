#include "modes.h"

#include "support/require.h"

#if (defined(__SSE2__) && !defined(__wasm__)) || defined(_M_X64)
#include <xmmintrin.h>

const float_mode float_modes[] = {
    {"default", 0x1F80},  {"flush to zero", 0x9F80}, {"denormals are zero", 0x9FC0}, {"upward", 0x5F80},
    {"downward", 0x3F80}, {"toward zero", 0x7F80},   {"every trap", 0x0000},
};

void set_mode(uint32_t bits) { _mm_setcsr(bits); }
uint32_t current_mode(void) { return _mm_getcsr() & 0xFFC0; }

#elif defined(__aarch64__) || (defined(__arm__) && defined(__ARM_FP))

const float_mode float_modes[] = {
    {"default", 0},         {"flush to zero", 1U << 24}, {"upward", 1U << 22},
    {"downward", 2U << 22}, {"toward zero", 3U << 22},   {"every trap", 0x9F00},
};

#ifdef __aarch64__
#define WRITE_REGISTER "msr fpcr, %0"
#define READ_REGISTER "mrs %0, fpcr"
#else
#define WRITE_REGISTER "vmsr fpscr, %0"
#define READ_REGISTER "vmrs %0, fpscr"
#endif

void set_mode(uint32_t bits) { __asm__ volatile(WRITE_REGISTER : : "r"((size_t)bits)); }

uint32_t current_mode(void) {
    size_t bits;
    __asm__ volatile(READ_REGISTER : "=r"(bits));
    return (uint32_t)bits & 0x03C09F00;
}

#else

const float_mode float_modes[] = {{"default", 0}};

void set_mode(uint32_t bits) { (void)bits; }
uint32_t current_mode(void) { return 0; }

#endif

const size_t float_mode_count = COUNT_OF(float_modes);
