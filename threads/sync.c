/* All four work alike. A thread that cannot go on queues a ticket, and a releaser serves the first ticket directly: it
 * gives that thread the mutex or the permit, so a woken thread has nothing to compete for. */
#include "threads/sync.h"
#include "threads/interrupt.h"
#include <assert.h>

typedef struct {
    Link link;
    NativeThread *thread;
    bool interruptible;
    _Atomic bool served;
} Ticket;

/* It only looks at the interrupt flag: a ticket that is served a moment later must leave the flag set. */
static bool may_stop_waiting(void *argument) {
    Ticket *ticket = argument;
    return atomic_load(&ticket->served) || (ticket->interruptible && thread_hooks.interrupted(ticket->thread, false));
}

/* Called with the queue's lock, which it releases. So it does `release`, if any, once the ticket is queued. */
static WaitResult queue_and_wait(NativeThread *self, SyncQueue *queue, WaitLimit limit, WaitKind kind, void *subject,
                                 Mutex *release) {
    Ticket ticket = {.thread = self, .interruptible = limit.interruptible};
    list_append(&queue->waiters, &ticket.link);
    leaf_unlock(&queue->lock);
    if (release != NULL)
        mutex_unlock(self, release);

    wait_for(self, kind, subject, (WaitLimit){.deadline = limit.deadline}, may_stop_waiting, &ticket);

    leaf_lock(&queue->lock); /* Also waits until the releaser has finished with the ticket and with this thread. */
    bool served = atomic_load(&ticket.served);
    if (!served)
        list_remove(&queue->waiters, &ticket.link);
    leaf_unlock(&queue->lock);
    if (served)
        return WAIT_DONE;
    return limit.interruptible && thread_take_interrupt(self) ? WAIT_INTERRUPTED : WAIT_TIMED_OUT;
}

/* Under the queue's lock. Returns the thread that it served, or NULL. */
static NativeThread *serve_first(SyncQueue *queue) {
    Ticket *ticket = (Ticket *)queue->waiters.first;
    if (ticket == NULL)
        return NULL;
    list_remove(&queue->waiters, &ticket->link);
    atomic_store(&ticket->served, true);
    block_wake(ticket->thread);
    return ticket->thread;
}

static void serve_all(SyncQueue *queue) {
    while (queue->waiters.first != NULL)
        serve_first(queue);
}

void mutex_lock(NativeThread *self, Mutex *mutex) { mutex_lock_within(self, mutex, WAIT_FOREVER); }

WaitResult mutex_lock_within(NativeThread *self, Mutex *mutex, WaitLimit limit) {
    if (atomic_load(&mutex->owner) == self) {
        mutex->recursions++;
        return WAIT_DONE;
    }
    leaf_lock(&mutex->queue.lock);
    if (atomic_load(&mutex->owner) != NULL)
        return queue_and_wait(self, &mutex->queue, limit, WAIT_MUTEX, mutex, NULL);
    atomic_store_explicit(&mutex->owner, self, memory_order_relaxed);
    leaf_unlock(&mutex->queue.lock);
    return WAIT_DONE;
}

void mutex_unlock(NativeThread *self, Mutex *mutex) {
    assert(atomic_load(&mutex->owner) == self);
    if (mutex->recursions > 0) {
        mutex->recursions--;
        return;
    }
    leaf_lock(&mutex->queue.lock);
    atomic_store_explicit(&mutex->owner, serve_first(&mutex->queue), memory_order_relaxed);
    leaf_unlock(&mutex->queue.lock);
}

WaitResult condition_wait(NativeThread *self, Condition *condition, Mutex *mutex, WaitLimit limit) {
    uint32_t recursions = mutex->recursions;
    mutex->recursions = 0;
    leaf_lock(&condition->queue.lock);
    WaitResult result = queue_and_wait(self, &condition->queue, limit, WAIT_CONDITION, condition, mutex);
    mutex_lock(self, mutex);
    mutex->recursions = recursions;
    return result;
}

void condition_signal(Condition *condition) {
    leaf_lock(&condition->queue.lock);
    serve_first(&condition->queue);
    leaf_unlock(&condition->queue.lock);
}

void condition_broadcast(Condition *condition) {
    leaf_lock(&condition->queue.lock);
    serve_all(&condition->queue);
    leaf_unlock(&condition->queue.lock);
}

WaitResult latch_wait(NativeThread *self, Latch *latch, WaitLimit limit) {
    return latch_wait_as(self, latch, limit, WAIT_LATCH, latch);
}

WaitResult latch_wait_as(NativeThread *self, Latch *latch, WaitLimit limit, WaitKind kind, void *subject) {
    leaf_lock(&latch->queue.lock);
    if (latch->count > 0)
        return queue_and_wait(self, &latch->queue, limit, kind, subject, NULL);
    leaf_unlock(&latch->queue.lock);
    return WAIT_DONE;
}

void latch_count_down(Latch *latch) {
    leaf_lock(&latch->queue.lock);
    if (latch->count > 0 && --latch->count == 0)
        serve_all(&latch->queue);
    leaf_unlock(&latch->queue.lock);
}

WaitResult semaphore_acquire(NativeThread *self, Semaphore *semaphore, WaitLimit limit) {
    leaf_lock(&semaphore->queue.lock);
    if (semaphore->permits == 0)
        return queue_and_wait(self, &semaphore->queue, limit, WAIT_SEMAPHORE, semaphore, NULL);
    semaphore->permits--;
    leaf_unlock(&semaphore->queue.lock);
    return WAIT_DONE;
}

void semaphore_release(Semaphore *semaphore) {
    leaf_lock(&semaphore->queue.lock);
    if (serve_first(&semaphore->queue) == NULL)
        semaphore->permits++;
    leaf_unlock(&semaphore->queue.lock);
}
