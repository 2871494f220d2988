/* A world beside a naive copy of it. Every call goes to both, and the world must answer as the copy predicts.
 *
 * The copy has a fixed row of slots, each with its own id. Calls name slots, and may be invalid. */
#ifndef SUPPORT_MODEL_H
#define SUPPORT_MODEL_H

#include "oracle.h"

typedef struct slot {
    uint32_t id; /* ascending along the row */
    bool live;
    bool removed;        /* since the latest update */
    bool named;          /* in the batch being checked */
    bp_aabb box, padded; /* the latter only with a skin */
    bp_filter filter;
} slot;

typedef struct model {
    bp_world *world;
    slot *slots;
    size_t slot_count, live_count;
    float margin, skin;
    uint64_t max_pairs;
    pair_list excluded;                              /* of slots, sorted */
    pair_list pairs, ended, begun;                   /* of ids, as of the latest update */
    bp_pair_span ended_span, begun_span, pairs_span; /* the world's, which must outlast edits */
    uint64_t digest;                                 /* of every result so far */

    /* If set, a call may run out of memory. It must then have changed nothing, and is tried again after this. */
    void (*on_no_memory)(void *user);
    void *user;
} model;

/* Takes over an empty world. Sparse ids are spread over the whole range, up to UINT32_MAX - 1. */
model model_open(bp_world *world, size_t slot_count, bool sparse_ids, uint64_t max_pairs);
void model_close(model *m);

void model_add(model *m, const uint32_t *slots, const bp_aabb *boxes, const bp_filter *filters, size_t count);
void model_move(model *m, const uint32_t *slots, const bp_aabb *boxes, size_t count);
void model_set_filters(model *m, const uint32_t *slots, const bp_filter *filters, size_t count);
void model_remove(model *m, const uint32_t *slots, size_t count);
void model_clear(model *m);
void model_exclude(model *m, const bp_pair *slots, size_t count);
void model_allow(model *m, const bp_pair *slots, size_t count);
void model_set_margin(model *m, float margin);
void model_set_skin(model *m, float skin);
void model_reserve(model *m, size_t boxes, size_t pairs);
void model_trim(model *m);

/* A live slot's box as it would pair now. */
bp_aabb model_pairing_box(const model *m, uint32_t index);

/* Adds a scene's boxes in the first slots. */
void model_add_scene(model *m, const scene *input);

/* Updates, and checks the events. Returns false if max_pairs rightly stopped it. */
bool model_update(model *m);
void model_check_pairs(model *m);
/* Checks ids, boxes, filters, exclusions, counts, and the spans handed out since the latest update. */
void model_check_content(const model *m);

uint32_t model_slot_of(const model *m, uint32_t id);

/* Whether status is a lack of memory that the model allows, so that the call is to be repeated. */
bool model_must_retry(const model *m, bp_status status);

#endif
