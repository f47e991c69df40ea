#include "threads/wait.h"
#include "threads/event.h"
#include "threads/interrupt.h"
#include "threads/safepoint.h"

static const struct {
    const char *name;
    uint32_t state;
} kinds[] = {
    [WAIT_NONE] = {"running", THREAD_RUNNABLE},
    [WAIT_SLEEP] = {"sleep", THREAD_WAITING | THREAD_SLEEPING},
    [WAIT_PARK] = {"park", THREAD_WAITING | THREAD_PARKED},
    [WAIT_MONITOR_ENTER] = {"monitor entry", THREAD_BLOCKED_ON_MONITOR_ENTER},
    [WAIT_MONITOR_WAIT] = {"monitor wait", THREAD_WAITING | THREAD_IN_OBJECT_WAIT},
    [WAIT_JOIN] = {"join", THREAD_WAITING},
    [WAIT_CONDITION] = {"condition", THREAD_WAITING},
    [WAIT_LATCH] = {"latch", THREAD_WAITING},
    [WAIT_SEMAPHORE] = {"semaphore", THREAD_WAITING},
    [WAIT_SHUTDOWN] = {"shutdown", THREAD_BLOCKED_ON_MONITOR_ENTER}, /* As if on the library's lock. */
    /* Java sees a thread that waits for the VM's own business as runnable. */
    [WAIT_MUTEX] = {"mutex", THREAD_RUNNABLE},
    [WAIT_CLASS_INITIALIZATION] = {"class initialization", THREAD_RUNNABLE},
    [WAIT_LAST_THREAD] = {"last thread", THREAD_RUNNABLE},
};

const char *wait_kind_name(WaitKind kind) { return kinds[kind].name; }

/* One thread at a time writes a record, so no access here needs to be a read-modify-write. */
static void increment(_Atomic uint64_t *counter) {
    atomic_store_explicit(counter, atomic_load_explicit(counter, memory_order_relaxed) + 1, memory_order_relaxed);
}

void wait_begin(NativeThread *thread, WaitKind kind, void *subject, Deadline deadline) {
    uint32_t state = THREAD_ALIVE | kinds[kind].state;
    if (state & THREAD_WAITING) {
        state |= deadline == DEADLINE_NEVER ? THREAD_WAITING_INDEFINITELY : THREAD_WAITING_WITH_TIMEOUT;
        increment(&thread->waited_count);
    } else if (state & THREAD_BLOCKED_ON_MONITOR_ENTER) {
        increment(&thread->blocked_count);
    }
    /* Release: whoever sees the new kind or state also sees what the thread did before it. */
    atomic_store_explicit(&thread->wait.subject, subject, memory_order_release);
    atomic_store_explicit(&thread->wait.deadline, deadline, memory_order_release);
    atomic_store_explicit(&thread->state, state, memory_order_release);
    atomic_store_explicit(&thread->wait.kind, kind, memory_order_release);
    if (thread_hooks.state_changed != NULL)
        thread_hooks.state_changed(thread, state);
    event_emit(EVENT_THREAD_STATE, (Event){.peer = thread, .value = state, .text = kinds[kind].name});
}

void wait_end(NativeThread *self) { wait_begin(self, WAIT_NONE, NULL, DEADLINE_NEVER); }

void wait_block(NativeThread *self, Deadline deadline) {
    safepoint_enter(self);
    block_until(self, deadline);
    safepoint_leave(self); /* It may swallow a post, so the caller tests its condition after this, not before. */
}

static bool is_over(NativeThread *self, WaitLimit limit, bool (*is_done)(void *), void *argument, WaitResult *result) {
    if (is_done != NULL && is_done(argument))
        *result = WAIT_DONE;
    else if (limit.interruptible && thread_take_interrupt(self))
        *result = WAIT_INTERRUPTED;
    else if (deadline_passed(limit.deadline))
        *result = WAIT_TIMED_OUT;
    else
        return false;
    return true;
}

WaitResult wait_for(NativeThread *self, WaitKind kind, void *subject, WaitLimit limit, bool (*is_done)(void *),
                    void *argument) {
    WaitResult result;
    if (is_over(self, limit, is_done, argument, &result))
        return result;
    wait_begin(self, kind, subject, limit.deadline);
    do
        wait_block(self, limit.deadline);
    while (!is_over(self, limit, is_done, argument, &result));
    wait_end(self);
    return result;
}
