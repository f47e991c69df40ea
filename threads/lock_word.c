#include "threads/lock_word.h"
#include "threads/event.h"
#include "threads/interrupt.h"
#include "threads/monitor_table.h"
#include "threads/safepoint.h"
#include <assert.h>

enum { PAYLOAD_MASK = (1 << LOCK_TAG_SHIFT) - 1 };

static LockState state_of(uint32_t word) { return word == 0 ? LOCK_NEVER_LOCKED : (LockState)(word >> LOCK_TAG_SHIFT); }
static OwnerId owner_of(uint32_t word) { return (word & PAYLOAD_MASK) >> LOCK_COUNT_BITS; }
static uint32_t count_of(uint32_t word) { return word & LOCK_COUNT_MAX; }
static Monitor *monitor_of(uint32_t word) { return monitor_at(word & PAYLOAD_MASK); }

static bool replace(LockWord *lock, uint32_t old_word, uint32_t new_word) {
    return atomic_compare_exchange_strong(lock, &old_word, new_word);
}

static bool lock_first_time(NativeThread *self, LockWord *lock, ReservationPolicy *policy) {
    /* Never in a seeded run, from its start-up on: a revocation would force switches that the seed did not choose. */
    bool reserve = policy != NULL && self->owner_id == self->own_id && !clock_is_virtual &&
                   atomic_load_explicit(&policy->revocations, memory_order_relaxed) < REVOCATION_LIMIT;
    if (!replace(lock, 0, reserve ? self->reserved_word + 1 : lock_thin_word(self->owner_id, 1)))
        return false;
    if (reserve)
        event_emit(EVENT_MONITOR_RESERVE, (Event){.subject = lock});
    return true;
}

typedef struct {
    LockWord **root;
    bool done;
} Revocation;

/* Runs while no thread with this id can be inside a fast path. The levels that it holds carry over. */
static void make_thin(OwnerId id, void *argument) {
    Revocation *revocation = argument;
    LockWord *lock = *revocation->root;
    uint32_t word = atomic_load(lock);
    if (state_of(word) == LOCK_RESERVED && owner_of(word) == id)
        revocation->done =
            replace(lock, word, count_of(word) == 0 ? LOCK_THIN_FREE : lock_thin_word(id, count_of(word)));
}

static void make_thin_at_safepoint(NativeThread *target, void *revocation) { make_thin(target->own_id, revocation); }

/* It may fail, if the owner ends or another thread comes first. The caller looks at the word again. */
static void revoke_reservation(NativeThread *self, LockWord **root, OwnerId id, ReservationPolicy *policy) {
    Revocation revocation = {.root = root};
    NativeThread *owner = owner_thread_or_else(id, make_thin, &revocation);
    if (owner != NULL)
        safepoint_call(self, owner, make_thin_at_safepoint, &revocation);
    if (!revocation.done)
        return;
    if (policy != NULL && policy->revocations < REVOCATION_LIMIT)
        policy->revocations++;
    thread_statistics.revocations++;
    event_emit(EVENT_MONITOR_REVOKE, (Event){.subject = *root, .value = id});
}

/* `word` is held: thin, or reserved for `self`. It fails if the word has changed; the caller looks again. */
static void inflate(NativeThread *self, LockWord **root, uint32_t word, const char *reason) {
    monitors_reclaim_if_crowded(self);
    LockWord *lock = *root;
    Monitor *monitor = monitor_create(lock, owner_of(word), count_of(word));
    if (!replace(lock, word, (uint32_t)LOCK_INFLATED << LOCK_TAG_SHIFT | monitor->index)) {
        monitor_discard(monitor);
        return;
    }
    thread_statistics.inflations++;
    event_emit(EVENT_MONITOR_INFLATE, (Event){.subject = lock, .text = reason});
}

bool lock_enter_or_queue(NativeThread *self, LockWord **root, ReservationPolicy *policy, Waiter *waiter) {
    int pauses = 0;
    for (;;) {
        LockWord *lock = *root;
        uint32_t word = atomic_load(lock);
        LockState state = state_of(word);
        if (state == LOCK_INFLATED)
            return monitor_enter_or_queue(self, monitor_of(word), waiter);

        if (state == LOCK_NEVER_LOCKED) {
            if (lock_first_time(self, lock, policy))
                return true;
        } else if (state == LOCK_RESERVED && word - count_of(word) != self->reserved_word) {
            revoke_reservation(self, root, owner_of(word), policy);
        } else if (count_of(word) == 0) {
            if (lock_try_enter(self, lock))
                return true;
        } else if (owner_of(word) != self->owner_id) {
            if (!monitor_back_off(self, &pauses))
                inflate(self, root, word, "contention");
        } else if (count_of(word) == LOCK_COUNT_MAX) {
            inflate(self, root, word, "recursion");
        } else if (replace(lock, word, word + 1)) {
            return true;
        }
    }
}

void lock_enter(NativeThread *self, LockWord **root, ReservationPolicy *policy) {
    Waiter waiter = {.thread = self};
    if (!lock_enter_or_queue(self, root, policy, &waiter))
        monitor_await_entry(self, &waiter);
}

static LockDescription describe(uint32_t word) {
    if (state_of(word) != LOCK_INFLATED)
        return (LockDescription){.state = state_of(word), .owner = owner_of(word), .count = count_of(word)};
    Monitor *monitor = monitor_of(word);
    return (LockDescription){LOCK_INFLATED, atomic_load(&monitor->owner), atomic_load(&monitor->count), monitor};
}

static bool is_held_by(LockDescription description, NativeThread *self) {
    return description.owner == self->owner_id && description.count > 0;
}

LockDescription lock_describe(LockWord *lock) { return describe(atomic_load(lock)); }

bool lock_holds(NativeThread *self, LockWord *lock) { return is_held_by(lock_describe(lock), self); }

bool lock_exit(NativeThread *self, LockWord *lock) {
    for (;;) { /* A contender may inflate the word under us. */
        uint32_t word = atomic_load(lock);
        LockDescription description = describe(word);
        if (!is_held_by(description, self))
            return false;
        if (description.state == LOCK_INFLATED) {
            monitor_exit(self, description.monitor);
            return true;
        }
        bool frees_thin = description.state == LOCK_THIN && description.count == 1;
        if (replace(lock, word, frees_thin ? LOCK_THIN_FREE : word - 1))
            return true;
    }
}

/* Only a monitor has a wait set. */
static Monitor *inflate_own(NativeThread *self, LockWord **root) {
    assert(lock_holds(self, *root));
    uint32_t word;
    while (state_of(word = atomic_load(*root)) != LOCK_INFLATED)
        inflate(self, root, word, "wait");
    return monitor_of(word);
}

void lock_wait_queue(NativeThread *self, LockWord **root, Waiter *waiter) {
    monitor_wait_queue(self, inflate_own(self, root), waiter);
}

WaitResult lock_wait(NativeThread *self, LockWord **root, Deadline deadline) {
    if (thread_take_interrupt(self))
        return WAIT_INTERRUPTED;
    Monitor *monitor = inflate_own(self, root);
    Waiter waiter = {.thread = self};
    wait_begin(self, WAIT_MONITOR_WAIT, monitor, deadline); /* Before the release: the next owner sees us waiting. */
    monitor_wait_queue(self, monitor, &waiter);
    return monitor_await_notify(self, &waiter, deadline);
}

bool lock_notify(NativeThread *self, LockWord *lock, bool all) {
    LockDescription description = lock_describe(lock);
    if (!is_held_by(description, self))
        return false;
    if (description.state == LOCK_INFLATED)
        monitor_notify(self, description.monitor, all);
    return true;
}
