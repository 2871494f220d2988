/* The floating-point modes that hosts set, as values of this architecture's register. */
#ifndef TOUR_MODES_H
#define TOUR_MODES_H

#include <stddef.h>
#include <stdint.h>

typedef struct float_mode {
    const char *name;
    uint32_t bits;
} float_mode;

/* The first is the default. A CPU may ignore some bits: few Arm cores can trap. */
extern const float_mode float_modes[];
extern const size_t float_mode_count;

void set_mode(uint32_t bits);
/* Without the bits that only record exceptions. */
uint32_t current_mode(void);

#endif
