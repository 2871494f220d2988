/* An SVG picture of the grid's sectors around the camera. */
#ifndef PICTURE_H
#define PICTURE_H

#include "field.h"

#include <stdbool.h>

/* Returns false, with errno set, if the file cannot be written. */
bool draw_picture(const asteroid_field *field, const char *path);

#endif
