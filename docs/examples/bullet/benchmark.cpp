// Steps 20,000 falling bodies on this library and on btDbvtBroadphase, and prints the times.
#include "bp_bullet.h"
#include "measure.h"

int main() {
    const int bodies = 20000, steps = 40;
    Measurement ours = measure<BpBulletBroadphase>(true, bodies, steps);
    Measurement tree = measure<btDbvtBroadphase>(true, bodies, steps);

    auto printRow = [](const char *name, double ourSeconds, double treeSeconds) {
        std::printf("%-12s %15.2f ms %15.2f ms %8.1fx\n", name, 1e3 * ourSeconds, 1e3 * treeSeconds,
                    treeSeconds / ourSeconds);
    };
    std::printf("%-12s %18s %18s %9s\n", "", "BpBulletBroadphase", "btDbvtBroadphase", "speed-up");
    printRow("broad phase", ours.broadPhaseSeconds, tree.broadPhaseSeconds);
    printRow("whole step", ours.stepSeconds, tree.stepSeconds);
    if (ours.foundAllPairs && tree.foundAllPairs) return EXIT_SUCCESS;
    std::fprintf(stderr, "a pair cache lacks a pair that brute force finds\n");
    return EXIT_FAILURE;
}
