/* A byte for each box that names the classes it is in, where no two boxes of a class are a pair. The sweep compares
 * these in its vectors, so the commonest filters cost nothing per pair. */
#ifndef BP_SWEEP_TAGS_H
#define BP_SWEEP_TAGS_H

#include "sweep/job.h"

enum {
    /* The lowest three bits are the cell's: see bp_cell.conflicts. */
    BP_TAG_STATIC = 8,
    BP_TAG_FIRST_SET = 16,
    BP_TAG_SECOND_SET = 32,
    BP_TAG_SELF_IGNORING = 64, /* in the commonest category that ignores itself, such as particles or projectiles */
    BP_TAG_SPACELESS = 128     /* in space 0; counts only where a partition by space has made copies */
};

/* Checks the members' filters and sets the job's tags, tags_in_use and check_filters. False if it ended the job. */
bool bp_make_tags(bp_job *job, bp_buffer *memory);

#endif
