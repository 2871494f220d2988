/* The rule for filters. */
#ifndef BP_BASE_FILTER_H
#define BP_BASE_FILTER_H

#include "base/compiler.h"
#include "base/numbers.h"

#include <bp/core.h>

#define BP_BAD_FILTER_MESSAGE "a filter has an unknown flag"

static const bp_filter bp_default_filter = BP_FILTER_DEFAULT;

static inline bool bp_filter_is_valid(const bp_filter *filter) { return (filter->flags & ~BP_FILTER_STATIC) == 0; }

/* Element `index` of an array that may be NULL. */
static inline const bp_filter *bp_filter_at(const bp_filter *filters, size_t index) {
    return filters ? &filters[index] : &bp_default_filter;
}

/* A quarter of the filters in an array lie across two cache lines. */
BP_INLINE void bp_prefetch_filter(const bp_filter *filter) {
    bp_prefetch(&filter->category);
    bp_prefetch(&filter->flags);
}

static inline bool bp_filters_equal(const bp_filter *a, const bp_filter *b) {
    return a->category == b->category && a->mask == b->mask && a->group == b->group && a->space == b->space &&
           a->flags == b->flags;
}

static inline bool bp_filters_accept(const bp_filter *a, const bp_filter *b) {
    const bool wanted = ((a->category & b->mask) != 0) & ((b->category & a->mask) != 0);
    const bool same_group = (a->group == b->group) & (a->group != 0);
    const bool other_space = (a->space != b->space) & (a->space != 0) & (b->space != 0);
    const bool both_static = (a->flags & b->flags & BP_FILTER_STATIC) != 0;
    return wanted & !(same_group | other_space | both_static);
}

/* Widens a filter so that it accepts whatever it or `other` accepted. */
static inline void bp_filter_widen(bp_filter *filter, const bp_filter *other) {
    filter->category |= other->category;
    filter->mask |= other->mask;
    filter->group = filter->group == other->group ? filter->group : 0;
    filter->space = filter->space == other->space ? filter->space : 0;
    filter->flags &= other->flags;
}

/* Stands for many filters: what it rejects, they all do. */
typedef struct bp_summary {
    bp_filter widest;
    uint16_t least_space, greatest_space; /* space 0 spans them all */
} bp_summary;

static inline bp_summary bp_summary_of(const bp_filter *filter) {
    return (bp_summary){*filter, filter->space, filter->space ? filter->space : (uint16_t)UINT16_MAX};
}

static inline void bp_summary_add(bp_summary *summary, bp_summary more) {
    bp_filter_widen(&summary->widest, &more.widest);
    summary->least_space = (uint16_t)bp_min_u32(summary->least_space, more.least_space);
    summary->greatest_space = (uint16_t)bp_max_u32(summary->greatest_space, more.greatest_space);
}

static inline bool bp_summary_accepts(const bp_summary *summary, const bp_filter *filter) {
    const bool in_range = (filter->space >= summary->least_space) & (filter->space <= summary->greatest_space);
    return bp_filters_accept(filter, &summary->widest) & (in_range | (filter->space == 0));
}

#endif
