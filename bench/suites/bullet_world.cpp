#include "suites/bullet_world.h"

#include "bullet/bp_bullet.h"
#include "bullet/measure.h"

bullet_world_times bullet_world_measure(bool on_this_library, bool falling, int bodies, int steps) {
    Measurement result = on_this_library ? measure<BpBulletBroadphase>(falling, bodies, steps)
                                         : measure<btDbvtBroadphase>(falling, bodies, steps);
    return {result.broadPhaseSeconds, result.stepSeconds, result.foundAllPairs};
}
