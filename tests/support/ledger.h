/* A thread-safe allocator that keeps accounts, checks how it is called, and refuses on request. */
#ifndef SUPPORT_LEDGER_H
#define SUPPORT_LEDGER_H

#include <bp/core.h>

#include <stdatomic.h>

typedef struct ledger {
    atomic_size_t requests, refusals, bytes, peak_bytes;
    size_t refuse_first, refuse_last; /* the requests to refuse, counted from 1 */
    size_t byte_limit;                /* 0 for none */
} ledger;

bp_allocator ledger_allocator(ledger *books);

/* Refuses the k-th request from now, and the count - 1 after it. */
void ledger_refuse(ledger *books, size_t k, size_t count);
void ledger_refuse_all(ledger *books);
void ledger_relent(ledger *books);

#endif
