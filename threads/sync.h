/* threads/sync.h: mutex, condition, latch and semaphore for C code. Zero is a valid value of each, and none needs
 * destroying. Waits are made in guest mode and block in a safe region, so objects may move. The calls that release
 * never block or reach a safepoint. Waiters are served in order of arrival. */
#pragma once

#include "threads/leaf_lock.h"
#include "threads/list.h"
#include "threads/wait.h"

typedef struct {
    LeafLock lock; /* Also guards the fields of the structure around it. */
    List waiters;
} SyncQueue;

/* Recursive. It may be held across safepoints and waits. */
typedef struct {
    SyncQueue queue;
    _Atomic(NativeThread *) owner;
    uint32_t recursions; /* Beyond the first entry. Only the owner touches it. */
} Mutex;

typedef struct {
    SyncQueue queue;
} Condition;

/* Open when the count is zero: `Latch latch = {.count = 1}`. */
typedef struct {
    SyncQueue queue;
    uint32_t count;
} Latch;

typedef struct {
    SyncQueue queue;
    uint32_t permits;
} Semaphore;

void mutex_lock(NativeThread *self, Mutex *mutex);
WaitResult mutex_lock_within(NativeThread *self, Mutex *mutex, WaitLimit limit);
void mutex_unlock(NativeThread *self, Mutex *mutex);

/* Releases every level of the mutex, and holds them again on return, whatever the result. No spurious wakeups. */
WaitResult condition_wait(NativeThread *self, Condition *condition, Mutex *mutex, WaitLimit limit);
void condition_signal(Condition *condition);
void condition_broadcast(Condition *condition);

WaitResult latch_wait(NativeThread *self, Latch *latch, WaitLimit limit);
/* The same, recorded as a wait of another kind, such as WAIT_JOIN. */
WaitResult latch_wait_as(NativeThread *self, Latch *latch, WaitLimit limit, WaitKind kind, void *subject);
void latch_count_down(Latch *latch);

WaitResult semaphore_acquire(NativeThread *self, Semaphore *semaphore, WaitLimit limit);
void semaphore_release(Semaphore *semaphore);
