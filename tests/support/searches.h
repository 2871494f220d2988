/* Runs a scene through the library's search. */
#ifndef SUPPORT_SEARCHES_H
#define SUPPORT_SEARCHES_H

#include "oracle.h"

bp_sap *new_sap(const bp_config *config);
bp_pairs *new_pairs(const bp_config *config);

/* These set the scene's margin. Each of two sets goes in arrays of its own, and without filters if they are all the
 * default. */
bp_status find_scene(bp_sap *sap, const scene *input, bp_pairs *out);
bp_status visit_scene(bp_sap *sap, const scene *input, bp_pair_visitor visit, void *user);

typedef enum delivery { SORTED, UNORDERED, STREAMED, DELIVERY_COUNT } delivery;

/* Sets the search's flags, adding BP_UNORDERED if the delivery asks for it, and compares its result. */
void check_search(bp_sap *sap, bp_pairs *out, const scene *input, uint32_t flags, delivery way, bp_pair_span expected);

/* Every kernel that this CPU runs, narrowest first. */
typedef struct kernel_list {
    int32_t ids[8];
    size_t count;
} kernel_list;

kernel_list usable_kernels(void);
/* Goes round the usable kernels as turn grows. */
int32_t kernel_for_turn(size_t turn);
void print_usable_kernels(void);

#endif
