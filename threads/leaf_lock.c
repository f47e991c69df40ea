#include "threads/leaf_lock.h"

enum { SPINS = 50 };

void leaf_lock_contended(LeafLock *lock) {
    for (int spins = spinning_can_help() ? SPINS : 0; spins > 0; spins--) {
        spin_pause(2);
        uint32_t state = atomic_load_explicit(&lock->state, memory_order_relaxed);
        if (state == LEAF_FREE && atomic_compare_exchange_strong(&lock->state, &state, LEAF_HELD))
            return;
    }
    /* A thread that has slept cannot know whether others still do, so it leaves the mark for its own unlock. */
    while (atomic_exchange(&lock->state, LEAF_CONTENDED) != LEAF_FREE)
        futex_wait(&lock->state, LEAF_CONTENDED, DEADLINE_NEVER);
}
