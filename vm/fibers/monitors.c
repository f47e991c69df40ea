/* vm/fibers/monitors.c: how a fiber waits for a monitor, or in one, without its carrier.
 * It joins the monitor's queue and unmounts. A release puts its thread in the UnblockQueue, from which Java schedules
 * it. It competes for the monitor as it is mounted, and its frames come back only once it has won. */
#include "vm/fibers/fiber.h"

#include "threads/interrupt.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/threading/lifecycle.h"
#include "vm/threading/locking.h"
#include <stdlib.h>

static void wake_fiber(Waiter *waiter, WakeReason reason) {
    const Fiber *fiber = waiter->context;
    if (reason == WAKE_NOTIFIED)
        return fiber->kind->notified(fiber->thread);
    UnblockQueue *queue = &fiber->kind->unblocked;
    leaf_lock(&queue->lock);
    buffer_append(&queue->threads, &fiber->thread, sizeof(Object *));
    leaf_unlock(&queue->lock);
    semaphore_release(&queue->available);
}

Object *fiber_take_unblocked(Thread *self, FiberKind *kind) {
    UnblockQueue *queue = &kind->unblocked;
    semaphore_acquire(&self->native, &queue->available, WAIT_FOREVER);
    leaf_lock(&queue->lock);
    Object *thread = *(Object **)(queue->threads.data + queue->taken);
    queue->taken += sizeof(Object *);
    if (queue->taken == queue->threads.length)
        buffer_truncate(&queue->threads, queue->taken = 0);
    leaf_unlock(&queue->lock);
    return thread;
}

/* Not on the C stack, which the fiber may leave. */
static MonitorWait *new_wait(Fiber *fiber, bool called_wait, Deadline deadline) {
    MonitorWait *wait = allocation_checked(malloc(sizeof *wait));
    *wait = (MonitorWait){{.wake = wake_fiber, .context = fiber}, called_wait, deadline};
    return wait;
}

/* A scheduler that runs inside a fiber makes the carrier the current thread, and must not be unmounted. */
static bool may_unmount(const Thread *self) {
    return self->fiber->kind->carries_monitors && self->current == self->fiber->thread;
}

static bool prepare_to_unmount(Thread *self) {
    Pinning pinning;
    bool ready = continuation_prepare(self, self->fiber_base, &pinning);
    exception_take(self); /* Without room for its frames, it waits as if it were pinned. */
    return ready;
}

bool fiber_lock(Thread *self, Object *object) {
    if (!may_unmount(self)) {
        object_lock(self, object);
        return true;
    }
    KEEP(self, object);
    Fiber *fiber = self->fiber;
    MonitorWait *wait = new_wait(fiber, false, DEADLINE_NEVER);
    if (!lock_enter_or_queue(&self->native, (LockWord **)&object, &object->class->reservations, &wait->waiter)) {
        if (prepare_to_unmount(self)) {
            fiber->wait = wait;
            fiber->kind->will_block(fiber->thread, false, DEADLINE_NEVER);
            continuation_suspend(self, self->fiber_base);
            return false;
        }
        monitor_await_entry(&self->native, &wait->waiter);
    }
    free(wait);
    return true;
}

static bool is_interrupted(Thread *self) { return thread_hooks.interrupted(&self->native, false); }

void fiber_wait(Thread *self, Object *object, int64_t milliseconds) {
    KEEP(self, object);
    bool will_throw = milliseconds < 0 || !object_is_locked_by(self, object) || is_interrupted(self);
    if (will_throw || !may_unmount(self) || !prepare_to_unmount(self))
        return object_wait(self, object, milliseconds);
    Fiber *fiber = self->fiber;
    MonitorWait *wait = new_wait(fiber, true, milliseconds == 0 ? DEADLINE_NEVER : deadline_after_millis(milliseconds));
    fiber->kind->will_block(fiber->thread, true, wait->deadline); /* Before anyone can notify it. */
    lock_wait_queue(&self->native, (LockWord **)&object, &wait->waiter);
    fiber->wait = wait;
    continuation_suspend(self, self->fiber_base);
}

bool fiber_retry_monitor(Thread *self, Fiber *fiber) {
    MonitorWait *wait = fiber->wait;
    if (wait->waiter.place == WAITER_IN_WAIT_SET && !is_interrupted(self) && !deadline_passed(wait->deadline)) {
        fiber->kind->will_block(fiber->thread, true, wait->deadline);
        /* It was woken for nothing. But we do not hold the monitor, so will_block may just have erased a notification.
         * The notifier moves the waiter first, and so we would see that now. */
        if (wait->waiter.place == WAITER_IN_WAIT_SET)
            return false;
    } else if (monitor_retry(&self->native, &wait->waiter)) {
        return true;
    }
    fiber->kind->will_block(fiber->thread, false, DEADLINE_NEVER);
    return false;
}

/* As for any thread, a waiter that was notified keeps its interrupt for later. */
void fiber_finish_monitor_wait(Thread *self, Fiber *fiber) {
    bool may_throw = fiber->wait->called_wait && !fiber->wait->waiter.notified;
    free(fiber->wait);
    fiber->wait = NULL;
    if (may_throw && thread_take_interrupt(&self->native))
        thread_throw_after_wait(self, WAIT_INTERRUPTED, NULL);
    else
        self->ip++;
}
