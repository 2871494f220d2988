/* A seeded history of edits, updates and queries, played on a model. */
#ifndef SUPPORT_STORY_H
#define SUPPORT_STORY_H

#include "model.h"

/* When bp_world_pairs() is read. */
typedef enum reading { READ_ALWAYS, READ_RARELY, READ_AFTER_EDITS, READING_COUNT } reading;

typedef struct story {
    generator rng;
    shape_maker *shape;
    filter_maker *filter; /* NULL for none */
    float margin;         /* the one that comes and goes */
    reading reads;
    bool queries;
    float skin;        /* if not 0, one that comes and goes */
    bool housekeeping; /* trims and reserves */
} story;

/* What happens between two updates. */
typedef enum episode {
    FILL,     /* most free slots gain a box */
    REST,     /* nothing */
    RESEND,   /* every box is sent again as it is */
    TRICKLE,  /* a few edits of every kind, some of them invalid */
    REGULARS, /* the same twentieth of the boxes moves */
    FLICKER,  /* a fresh fiftieth moves */
    CHURN,    /* a twentieth is removed, and as many are added */
    SURGE,    /* a third moves */
    BURST,    /* every box moves */
    REFILTER, /* a tenth changes filters */
    MARGIN,   /* the margin comes or goes */
    CULL,     /* most boxes are removed */
    CLEAR,
    EPISODE_COUNT
} episode;

void make_edits(model *m, story *plot, episode kind);

/* Makes the edits and updates, reading and querying as the story says. */
void play_episode(model *m, story *plot, episode kind);

/* Fills the world and plays random episodes, each a few times running. */
void play_story(model *m, story *plot, size_t updates);

#endif
