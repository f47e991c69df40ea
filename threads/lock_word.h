/* threads/lock_word.h: the 32 bits at the start of each object that make it a lock.
 *
 *      31 30 29             7 6     0
 *     | 0 0 |       0        |   0   |  never locked
 *     | 0 0 |    owner id    | count |  reserved: only that thread writes the word, with plain stores, held or not
 *     | 0 1 |    owner id    | count |  thin: any thread changes it by compare-and-swap; both fields zero when free
 *     | 1 0 |      monitor index     |  inflated: for contention, waiting, or a count that does not fit
 *
 * A word only moves down this list, but for an idle monitor's return to thin while the world is stopped. To revoke a
 * reservation, a callback makes the word thin while its owner is at a safepoint, and so not between the load and the
 * store of a fast path. tests/models/reservation.pml checks it.
 *
 * Call all of it in guest mode. A function that takes `LockWord **` may reach a safepoint, and needs the address of a
 * root that the collector updates. One that takes `LockWord *` never does. */
#pragma once

#include "threads/monitor.h"
#include "threads/owner.h"

enum {
    LOCK_COUNT_BITS = 7,
    LOCK_COUNT_MAX = (1 << LOCK_COUNT_BITS) - 1,
    LOCK_TAG_SHIFT = LOCK_COUNT_BITS + OWNER_ID_BITS,
    LOCK_THIN_FREE = 1 << LOCK_TAG_SHIFT,
};

typedef enum { LOCK_RESERVED, LOCK_THIN, LOCK_INFLATED, LOCK_NEVER_LOCKED } LockState; /* The first three are tags. */

/* One for each class, zeroed. A class whose objects keep being revoked stops being reserved. */
typedef struct {
    _Atomic uint32_t revocations;
} ReservationPolicy;

enum { REVOCATION_LIMIT = 20 };

static inline uint32_t lock_thin_word(OwnerId owner, uint32_t count) {
    return LOCK_THIN_FREE | owner << LOCK_COUNT_BITS | count;
}

/* False means only that lock_enter must do it. */
static inline bool lock_try_enter(NativeThread *self, LockWord *lock) {
    uint32_t word = atomic_load_explicit(lock, memory_order_relaxed);
    if (__builtin_expect(word - self->reserved_word < LOCK_COUNT_MAX, 1)) {
        atomic_store_explicit(lock, word + 1, memory_order_relaxed); /* A revocation will do the ordering. */
        return true;
    }
    return word == LOCK_THIN_FREE && atomic_compare_exchange_strong(lock, &word, lock_thin_word(self->owner_id, 1));
}

/* False means only that lock_exit must do it. */
static inline bool lock_try_exit(NativeThread *self, LockWord *lock) {
    uint32_t word = atomic_load_explicit(lock, memory_order_relaxed);
    if (__builtin_expect(word - self->reserved_word - 1 < LOCK_COUNT_MAX, 1)) {
        atomic_store_explicit(lock, word - 1, memory_order_relaxed);
        return true;
    }
    /* Not a plain store: a contender may be inflating the word. */
    return word == lock_thin_word(self->owner_id, 1) && atomic_compare_exchange_strong(lock, &word, LOCK_THIN_FREE);
}

/* These handle every case. A NULL policy never reserves. */
void lock_enter(NativeThread *self, LockWord **root, ReservationPolicy *policy);
bool lock_exit(NativeThread *self, LockWord *lock); /* False if `self` is not the owner. */
bool lock_holds(NativeThread *self, LockWord *lock);

/* Object.wait, for a caller that holds the lock (ask lock_holds first). It holds every level again on return. A
 * waiter that was both notified and interrupted gets WAIT_DONE and keeps its flag, so no notification is lost. */
WaitResult lock_wait(NativeThread *self, LockWord **root, Deadline deadline);
bool lock_notify(NativeThread *self, LockWord *lock, bool all); /* False if `self` is not the owner. */

/* The first halves of enter and wait, for a fiber that unmounts instead of blocking; monitor_retry is the second half
 * of both. Set waiter->wake and waiter->context first. */
bool lock_enter_or_queue(NativeThread *self, LockWord **root, ReservationPolicy *policy, Waiter *waiter); /* Owned? */
void lock_wait_queue(NativeThread *self, LockWord **root, Waiter *waiter); /* The caller holds the lock. */

typedef struct {
    LockState state;
    OwnerId owner;    /* The holder, or the thread that it is reserved for; else zero. */
    uint32_t count;   /* Zero when it is not held. */
    Monitor *monitor; /* If inflated. */
} LockDescription;

LockDescription lock_describe(LockWord *lock); /* Exact while the world is stopped. */
