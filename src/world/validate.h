#ifndef BP_WORLD_VALIDATE_H
#define BP_WORLD_VALIDATE_H

#include "world/state.h"

/* Asserts every rule that a world keeps between two calls. It takes linear time, and exists only in checked builds. */
void bp_world_validate(const bp_world *world);

#endif
