/* Still scenes: each shape of support/shapes.h, and a heap under each of its aloof filters. */
#include "scenes/kinds.h"

#include "support/shapes.h"

/* A scene's name has hyphens between its words. */
static bool is_named(const char *name, const char *words) {
    for (; *name && *words; name++, words++)
        if (*name != (*words == ' ' || *words == '_' ? '-' : *words)) return false;
    return *name == *words;
}

static void make_boxes(scene *self, shape_maker *make) {
    for (placement at = make_placement(&self->random, self->frame.count); at.index < at.count; at.index++)
        self->frame.boxes[at.index] = make(&at);
}

bool scene_fill_still(scene *self, const char *name) {
    for (size_t i = 0; i < shape_count; i++) {
        if (!is_named(name, shapes[i].name)) continue;
        make_boxes(self, shapes[i].make);
        return true;
    }
    for (size_t i = 0; i < aloof_filter_count; i++) {
        if (!is_named(name, aloof_filters[i].name)) continue;
        make_boxes(self, heap_shape);
        *scene_filter(self, 0) = (bp_filter){UINT64_MAX, UINT64_MAX, 0, 0, 0}; /* so that the heap must be searched */
        for (uint32_t box = 1; box < self->frame.count; box++)
            *scene_filter(self, box) = aloof_filters[i].make(&self->random);
        return true;
    }
    return false;
}
