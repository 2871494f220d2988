/* A byte for each box that names the classes it is in, where no two boxes of a class are a pair. The sweep compares
 * these in its vectors, so the commonest filters cost nothing per pair.
 *
 * If the scene has few distinct filters, every two of them are compared once. The tags then go to the filters that need
 * them most, and what they leave undecided is looked up by the boxes' numbers in the palette. */
#ifndef BP_SWEEP_TAGS_H
#define BP_SWEEP_TAGS_H

#include "sweep/job.h"

enum {
    /* The lowest three bits are the cell's: see bp_cell.conflicts. */
    BP_TAG_STATIC = 8,
    BP_TAG_FIRST_SET = 16, /* a search within one set has these two to spare for more self-ignoring classes */
    BP_TAG_SECOND_SET = 32,
    BP_TAG_SELF_IGNORING = 64, /* the commonest class that ignores itself, such as particles or projectiles */
    BP_TAG_SPACELESS = 128     /* in space 0; counts only where a partition by space has made copies */
};

/* Checks the members' filters and sets the job's tags, palette and check_filters. False if it ended the job. */
bool bp_make_tags(bp_job *job, bp_buffer *memory);

#endif
