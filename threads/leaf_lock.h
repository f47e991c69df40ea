/* threads/leaf_lock.h: a lock for short critical sections. Zero is unlocked. Any pthread may use it, in any mode.
 * The holder must not reach a safepoint or a schedule point, allocate a Java object or block. So a thread that waits
 * for a leaf lock can stay in guest mode, and no thread is ever stopped while it holds one. It is not recursive. */
#pragma once

#include "threads/futex.h"

enum { LEAF_FREE, LEAF_HELD, LEAF_CONTENDED };

typedef struct {
    _Atomic uint32_t state;
} LeafLock;

void leaf_lock_contended(LeafLock *lock);

static inline void leaf_lock(LeafLock *lock) {
    uint32_t expected = LEAF_FREE;
    if (!atomic_compare_exchange_strong(&lock->state, &expected, LEAF_HELD))
        leaf_lock_contended(lock);
}

static inline void leaf_unlock(LeafLock *lock) {
    if (atomic_exchange(&lock->state, LEAF_FREE) == LEAF_CONTENDED)
        futex_wake(&lock->state);
}
