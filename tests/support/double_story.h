/* Random edits of a world from strided arrays, beside a model in double that knows what each update must report. */
#ifndef SUPPORT_DOUBLE_STORY_H
#define SUPPORT_DOUBLE_STORY_H

#include "pair_list.h"
#include "random.h"

#include <bp/bp.h>

enum { STORY_BOXES = 160 };

/* Where the boxes are: around `origin` on each axis, in so many settlements `apart`, and about `unit` wide. */
typedef struct story_place {
    const char *name;
    double origin, unit, apart;
    uint32_t settlements;
} story_place;

enum { STORY_PLACES = 9 };
extern const story_place story_places[STORY_PLACES];

typedef struct story_box {
    double edges[6], padded[6];
    bp_filter filter;
    bool is_live, is_empty, is_new;
} story_box;

typedef struct double_story {
    generator rng;
    story_place place;
    uint32_t dimensions, id_step;
    double margin, skin;
    story_box boxes[STORY_BOXES];
    bool excluded[STORY_BOXES][STORY_BOXES];
    pair_list pairs;
    bp_world *world;
} double_story;

double_story *begin_double_story(const bp_config *config, story_place place, uint32_t dimensions, uint64_t seed);
void end_double_story(double_story *story);

/* One call of some kind, on few boxes or on all. */
void edit_double_story(double_story *story);

/* Each requires the world to agree with the model. */
void update_double_story(double_story *story);
void read_double_story(double_story *story);
void query_double_story(double_story *story);

/* The bytes of bp_world_save(), for the caller to free. */
unsigned char *saved_bytes(bp_world *world, size_t *size);

#endif
