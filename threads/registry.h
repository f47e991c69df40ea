/* threads/registry.h: the list of live threads. It changes only under `lock`, and never while the world is stopped:
 *     for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
 * is safe for the thread that stopped the world. Any other takes a snapshot. */
#pragma once

#include "threads/thread.h"

typedef struct {
    LeafLock lock; /* Guards all of this, and the state of safepoints and suspension. */
    List live;
    List ended;         /* Records that wait to be freed. */
    size_t newly_ended; /* Since the last attempt to free them. */
    size_t non_daemons, peak;
    uint64_t started;
    NativeThread *last_thread_waiter; /* Woken when at most one non-daemon thread is left. */
} Registry;

extern Registry registry;

static inline NativeThread *thread_first(void) { return (NativeThread *)registry.live.first; }
static inline NativeThread *thread_next(NativeThread *thread) { return (NativeThread *)thread->link.next; }

typedef struct {
    size_t live, non_daemons, peak;
    uint64_t started;
} ThreadCounts;

ThreadCounts thread_counts(void);
void thread_reset_peak(void);

/* Threads that were alive at one moment, in order of starting. Each is retained until the snapshot is freed. */
typedef struct {
    NativeThread **threads;
    size_t count;
} ThreadSnapshot;

ThreadSnapshot thread_snapshot(const ThreadGroup *group); /* NULL is the group of all threads. */
void thread_snapshot_free(ThreadSnapshot snapshot);

/* For threads/ itself. */
void registry_add(NativeThread *thread);    /* Under the lock. */
void registry_remove(NativeThread *thread); /* Under the lock, with no stop in progress. */
void registry_retire(NativeThread *thread); /* Under the lock: the record will be freed. */
bool registry_claim_cleanup(void);          /* True if enough records have piled up to be worth a stop. */
void registry_free_ended(void);             /* With the world stopped. */
