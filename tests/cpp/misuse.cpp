// Mistakes that must not compile. .ci/package defines each macro in turn, and looks for the words beside it.
#include <bp/bp.hpp>

bp::status misuse(bp::world &world) {
#if defined(MISUSE_DROPPED_STATUS) // nodiscard
    world.update();
#elif defined(MISUSE_STATUS_AS_BOOL) // not contextually convertible to 'bool'
    if (world.update()) return bp::status();
#elif defined(MISUSE_INTEGER_REPLY)  // a visitor returns nothing, or a bool
    world.cast_ray({0, 0, 0}, {1, 0, 0}, 1, [](uint32_t, float) { return 0; }).check();
#elif defined(MISUSE_TEMPORARY_ROWS) // no viable conversion
    const bp::column rows = std::vector<double>(6);
#elif defined(MISUSE_TEMPORARY_POOL) // deleted
    world = bp::world(bp::pool(2).config());
#endif
    return world.update();
}
