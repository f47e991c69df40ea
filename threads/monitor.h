/* threads/monitor.h: an inflated lock, with its entry queue and wait set. lock_word.h is the way in.
 *  1. A release hands nothing over. It frees the monitor and wakes one waiter, the heir, to compete for it. While an
 *     heir is on its way no other is woken.
 *  2. A waiter moves from the wait set to the entry queue under `lock`, by a notifier's hand or by its own. Whoever
 *     comes first decides whether it was notified. tests/models/wait_notify.pml checks it.
 *  3. A monitor is reclaimed only while the world is stopped and it has no owner and no users. */
#pragma once

#include "threads/thread.h"

typedef _Atomic uint32_t LockWord; /* Its address is its object's. */
typedef struct Monitor Monitor;

typedef enum { WAITER_IDLE, WAITER_ARRIVING, WAITER_IN_WAIT_SET, WAITER_IN_ENTRY_QUEUE, WAITER_WOKEN } WaiterPlace;
typedef enum { WAKE_NOTIFIED, WAKE_RETRY } WakeReason;

/* One thread or fiber in a monitor's queues. Start it zeroed. Until it owns the monitor, it must stay where it is and
 * its maker must keep the object alive. */
typedef struct Waiter {
    Link link;
    NativeThread *thread; /* A thread that blocks. If NULL, `wake` is called instead. */
    /* WAKE_NOTIFIED: it has moved to the entry queue. WAKE_RETRY: it must soon call monitor_retry. Runs in guest mode
     * under the monitor's leaf lock, perhaps before the call that queued the waiter has returned. */
    void (*wake)(struct Waiter *waiter, WakeReason reason);
    void *context; /* For `wake`. */

    Monitor *monitor;
    OwnerId owner_id;
    uint32_t count; /* The levels that it will hold. */
    _Atomic(WaiterPlace) place;
    bool notified; /* Read it once the monitor is owned. */
} Waiter;

struct Monitor {
    _Atomic OwnerId owner;   /* Zero when free. */
    _Atomic uint32_t count;  /* Only the owner writes it. */
    _Atomic bool needs_heir; /* A release must wake a waiter. */
    LeafLock lock;           /* Guards the next five. */
    List entry_queue, wait_set;
    Waiter *heir;
    uint32_t users;          /* Waiters: in either queue, or woken. */
    uint32_t queued_threads; /* Waiters in the entry queue that are not fibers. */
    uint32_t index;
    LockWord *object; /* Weak. NULL when the monitor is unused or its object is dead. */
};

/* Takes the monitor and returns true, or leaves the waiter in the entry queue. Call it after WAKE_RETRY, and to end a
 * wait on a timeout or an interrupt; an extra call does no harm. Any carrier may call it. Never blocks. */
bool monitor_retry(NativeThread *self, Waiter *waiter);
/* Blocks until the queued waiter owns the monitor; also for a fiber that finds it cannot unmount. Objects may move. */
void monitor_await_entry(NativeThread *self, Waiter *waiter);
/* Likewise for a waiter in the wait set, with lock_wait's result. */
WaitResult monitor_await_notify(NativeThread *self, Waiter *waiter, Deadline deadline);

/* For the collector, with the world stopped. */

/* Makes the word of each idle monitor thin again, and frees those monitors and any whose object is dead. It writes to
 * the objects, so call it before marking, or at any other time when each Monitor.object is a valid address. */
void monitors_reclaim(void);
/* A weak root source: the visitor stores the object's new address, or NULL if it is dead. */
void monitors_visit(void (*visit)(LockWord **object));

/* For threads/ itself. */
bool monitor_back_off(NativeThread *self, int *pauses); /* Spins once more, or returns false. Start at zero. */
void monitor_exit(NativeThread *self, Monitor *monitor);
bool monitor_enter_or_queue(NativeThread *self, Monitor *monitor, Waiter *waiter);
void monitor_wait_queue(NativeThread *self, Monitor *monitor, Waiter *waiter);
void monitor_notify(NativeThread *self, Monitor *monitor, bool all);
void monitor_pass_over(NativeThread *suspended);
