#include "threads/suspend.h"
#include "threads/event.h"
#include "threads/monitor.h"
#include "threads/registry.h"
#include "threads/safepoint.h"

static void on_suspended(NativeThread *target, void *unused) { monitor_pass_over(target); }

/* The caller has retained the targets. Returns how many were alive. */
static size_t suspend(NativeThread *self, NativeThread **targets, size_t count) {
    size_t alive = 0;
    safepoint_lock_registry(self); /* If we are being suspended, that comes first. */
    for (size_t i = 0; i < count; i++) {
        NativeThread *target = targets[i];
        if (atomic_load(&target->state) & THREAD_ALIVE) {
            alive++;
            target->suspend_count++;
            safepoint_request(target, REQUEST_SUSPEND);
            event_emit(EVENT_THREAD_SUSPEND, (Event){.peer = target, .value = target->suspend_count});
        }
    }
    leaf_unlock(&registry.lock);

    /* A thread with the request set is held before it runs any callback. So once one has run, it has stopped. */
    for (size_t i = 0; i < count; i++)
        safepoint_call(self, targets[i], on_suspended, NULL);
    return alive;
}

bool thread_suspend(NativeThread *self, NativeThread *target) {
    thread_retain(target);
    bool alive = suspend(self, &target, 1) == 1;
    thread_release(target);
    if (target == self)
        safepoint_poll(self);
    return alive;
}

bool thread_resume(NativeThread *target) {
    leaf_lock(&registry.lock);
    bool was_suspended = target->suspend_count > 0;
    if (was_suspended) {
        target->suspend_count--;
        event_emit(EVENT_THREAD_RESUME, (Event){.peer = target, .value = target->suspend_count});
        if (target->suspend_count == 0)
            safepoint_withdraw(target, REQUEST_SUSPEND);
    }
    leaf_unlock(&registry.lock);
    return was_suspended;
}

static ThreadSnapshot snapshot_others(NativeThread *self, const ThreadGroup *group) {
    ThreadSnapshot snapshot = thread_snapshot(group);
    size_t kept = 0;
    for (size_t i = 0; i < snapshot.count; i++) {
        if (snapshot.threads[i] == self)
            thread_release(self);
        else
            snapshot.threads[kept++] = snapshot.threads[i];
    }
    snapshot.count = kept;
    return snapshot;
}

void thread_suspend_group(NativeThread *self, const ThreadGroup *group) {
    ThreadSnapshot others = snapshot_others(self, group);
    suspend(self, others.threads, others.count);
    thread_snapshot_free(others);
}

void thread_resume_group(NativeThread *self, const ThreadGroup *group) {
    ThreadSnapshot others = snapshot_others(self, group);
    for (size_t i = 0; i < others.count; i++)
        thread_resume(others.threads[i]);
    thread_snapshot_free(others);
}
