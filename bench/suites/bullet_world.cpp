#include "suites/bullet_world.h"

#include "suites/bullet_measure.h"

#include <bp_bullet.h>

namespace {

struct DeferredDbvt : btDbvtBroadphase {
    DeferredDbvt() { m_deferedcollide = true; }
};

} // namespace

bullet_world_times bullet_world_measure(bullet_broad_phase chosen, bool falling, int bodies, int steps) {
    Measurement result = chosen == ON_THIS_LIBRARY ? measure<BpBulletBroadphase>(falling, bodies, steps)
                         : chosen == ON_DBVT       ? measure<btDbvtBroadphase>(falling, bodies, steps)
                                                   : measure<DeferredDbvt>(falling, bodies, steps);
    return {result.broadPhaseSeconds, result.stepSeconds, result.foundAllPairs};
}
