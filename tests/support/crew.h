/* Schedulers that run tasks in awkward orders or on real threads, and count how often they are used. */
#ifndef SUPPORT_CREW_H
#define SUPPORT_CREW_H

#include "random.h"

#include <bp/core.h>

typedef enum crew_kind { ALONE, REVERSED_2, SHUFFLED_3, SHUFFLED_64, POOL_2, POOL_4, CREW_KIND_COUNT } crew_kind;

/* Must stay where it was opened, and serves one thread at a time. */
typedef struct crew {
    bp_config config; /* for the objects that it serves */
    size_t runs;
    crew_kind kind;
    bool running;
    generator order;
    bp_scheduler scheduler, pool;
} crew;

void crew_open(crew *team, crew_kind kind);
void crew_close(crew *team);
const char *crew_name(crew_kind kind);

#endif
