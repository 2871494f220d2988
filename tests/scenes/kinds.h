/* The kinds of scene, a file for each. play.c calls them, and they call builder.h. */
#ifndef SCENES_KINDS_H
#define SCENES_KINDS_H

#include "scenes/builder.h"

/* Each returns false for a name that is not one of its own. */
bool scene_fill_moving(scene *self, const char *name);
bool scene_fill_still(scene *self, const char *name);
bool scene_fill_cloth(scene *self, const char *name);

void scene_move_cloth(scene *self);
void scene_free_cloth(scene *self);

#endif
