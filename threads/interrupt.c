#include "threads/interrupt.h"
#include "threads/event.h"

void thread_interrupt(NativeThread *target) {
    event_emit(EVENT_INTERRUPT, (Event){.peer = target});
    atomic_store(&target->permit, true);
    block_wake(target);
}

bool thread_take_interrupt(NativeThread *self) {
    if (!thread_hooks.interrupted(self, true))
        return false;
    event_emit(EVENT_INTERRUPT_TAKEN, (Event){0});
    return true;
}

WaitResult thread_sleep(NativeThread *self, Deadline deadline) {
    return wait_for(self, WAIT_SLEEP, NULL, (WaitLimit){deadline, .interruptible = true}, NULL, NULL);
}

static bool may_leave_park(void *thread) {
    NativeThread *self = thread;
    /* The exchange acquires what the unparker wrote, even if a second unpark came after the load. */
    return (atomic_load(&self->permit) && atomic_exchange(&self->permit, false)) ||
           thread_hooks.interrupted(self, false);
}

void thread_park(NativeThread *self, Deadline deadline) {
    event_emit(EVENT_PARK, (Event){.value = atomic_load(&self->permit)});
    wait_for(self, WAIT_PARK, NULL, (WaitLimit){.deadline = deadline}, may_leave_park, self);
}

void thread_unpark(NativeThread *target) {
    event_emit(EVENT_UNPARK, (Event){.peer = target});
    if (!atomic_exchange(&target->permit, true)) /* Otherwise whoever left the permit has posted, or will. */
        block_wake(target);
}
