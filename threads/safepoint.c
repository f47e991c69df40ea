/* The slow paths all run under the registry's lock. */
#include "threads/safepoint.h"
#include "threads/event.h"
#include "threads/registry.h"
#include "threads/seeded/schedule.h"
#include <assert.h>

enum { HOLDING_REQUESTS = REQUEST_STOP | REQUEST_SUSPEND | REQUEST_BORROWED };

typedef enum { CALL_QUEUED, CALL_RUNNING, CALL_DONE } CallProgress;

typedef struct {
    Link link;
    NativeThread *requester;
    SafepointCallback callback;
    void *argument;
    CallProgress progress;
} Call;

static struct {
    NativeThread *stopper; /* NULL while the world runs. */
    NativeThread *awaited; /* The thread that the stopper is waiting for just now. */
    int64_t requested_at;
    List attachers; /* Calls with a requester only: pthreads that attach when the stop is over. */
} stop;

static void wake_requesters(const List *calls) {
    for (Link *link = calls->first; link != NULL; link = link->next)
        block_wake(((Call *)link)->requester);
}

static void announce_safe(NativeThread *self) {
    if (stop.awaited == self)
        block_wake(stop.stopper);
    wake_requesters(&self->calls);
}

void safepoint_enter_slow(NativeThread *self) {
    leaf_lock(&registry.lock); /* A requester tests our mode under it, so we cannot announce in between. */
    announce_safe(self);
    leaf_unlock(&registry.lock);
}

/* Called with the lock, which it releases. */
static void stay_held(NativeThread *self) {
    atomic_store(&self->held, true);
    atomic_store(&self->mode, MODE_SAFE);
    announce_safe(self);
    leaf_unlock(&registry.lock);
    while (atomic_load(&self->held))
        block_until(self, DEADLINE_NEVER);
}

void safepoint_withdraw(NativeThread *target, Request request) {
    safepoint_take_request(target, request);
    if (atomic_load(&target->held) && !(atomic_load(&target->requests) & HOLDING_REQUESTS)) {
        /* We put it in guest mode ourselves. The next stop must then wait for its next poll, so even stops that come
         * back to back cannot starve it. */
        atomic_store(&target->mode, MODE_GUEST);
        atomic_store(&target->held, false);
        block_wake(target);
    }
}

/* Called with the lock, by the target or on its behalf. It releases the lock around the callback. */
static void run_call(NativeThread *target, Call *call) {
    list_remove(&target->calls, &call->link);
    if (target->calls.first == NULL)
        safepoint_take_request(target, REQUEST_CALL);
    call->progress = CALL_RUNNING;
    leaf_unlock(&registry.lock);
    call->callback(target, call->argument);
    leaf_lock(&registry.lock);
    call->progress = CALL_DONE;
}

void safepoint_poll(NativeThread *self) {
    if (atomic_load(&self->requests) & REQUEST_SCHEDULE)
        schedule_await_turn(self);
    if (!safepoint_is_requested(self))
        return;
    leaf_lock(&registry.lock);
    while (self->calls.first != NULL && !(atomic_load(&self->requests) & HOLDING_REQUESTS)) {
        Call *call = (Call *)self->calls.first;
        run_call(self, call);
        block_wake(call->requester);
    }
    if (atomic_load(&self->requests) & HOLDING_REQUESTS)
        stay_held(self);
    else
        leaf_unlock(&registry.lock);
}

void safepoint_lock_registry(NativeThread *self) {
    leaf_lock(&registry.lock);
    while (safepoint_is_requested(self)) {
        leaf_unlock(&registry.lock);
        safepoint_poll(self);
        leaf_lock(&registry.lock);
    }
}

/* Sleeps without the lock and without polling, for a thread that no stop is waiting for. */
static void block_unlocked(NativeThread *self) {
    leaf_unlock(&registry.lock);
    block_until(self, DEADLINE_NEVER);
    leaf_lock(&registry.lock);
}

void safepoint_lock_registry_unlisted(NativeThread *self) {
    Call arrival = {.requester = self};
    leaf_lock(&registry.lock);
    list_append(&stop.attachers, &arrival.link);
    while (stop.stopper != NULL)
        block_unlocked(self);
    list_remove(&stop.attachers, &arrival.link);
}

void safepoint_stop_world(NativeThread *self) {
    safepoint_lock_registry(self); /* Another stopper would have set our request, so there is none now. */
    assert(stop.stopper == NULL);
    stop.stopper = self;
    stop.requested_at = clock_now();
    event_emit(EVENT_SAFEPOINT_REQUEST, (Event){0});

    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        if (thread != self)
            safepoint_request(thread, REQUEST_STOP);
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread)) {
        stop.awaited = thread;
        while (thread != self && atomic_load(&thread->mode) == MODE_GUEST)
            block_unlocked(self);
    }
    stop.awaited = NULL;
    leaf_unlock(&registry.lock);

    int64_t nanos = clock_now() - stop.requested_at;
    thread_statistics.safepoints++;
    thread_statistics.nanos_to_safepoint += nanos;
    if ((uint64_t)nanos > thread_statistics.longest_nanos_to_safepoint)
        thread_statistics.longest_nanos_to_safepoint = nanos;
    event_emit(EVENT_SAFEPOINT_REACHED, (Event){.value = nanos});
}

void safepoint_resume_world(NativeThread *self) {
    assert(stop.stopper == self);
    registry_free_ended();
    int64_t nanos = clock_now() - stop.requested_at;
    thread_statistics.nanos_stopped += nanos;
    event_emit(EVENT_SAFEPOINT_RESUME, (Event){.value = nanos});

    leaf_lock(&registry.lock);
    stop.stopper = NULL;
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        safepoint_withdraw(thread, REQUEST_STOP);
    wake_requesters(&stop.attachers);
    leaf_unlock(&registry.lock);
}

/* A borrower is in guest mode and never waits, so no two threads can hold each other, and no collection can run. */
static void run_call_on_behalf(NativeThread *target, Call *call) {
    safepoint_request(target, REQUEST_BORROWED); /* Before REQUEST_CALL goes, so the target always sees one. */
    run_call(target, call);
    safepoint_withdraw(target, REQUEST_BORROWED);
    wake_requesters(&target->calls);
}

static bool can_borrow(NativeThread *target) {
    return atomic_load(&target->mode) == MODE_SAFE && !(atomic_load(&target->requests) & REQUEST_BORROWED);
}

bool safepoint_call(NativeThread *self, NativeThread *target, SafepointCallback callback, void *argument) {
    if (target == self) {
        callback(self, argument);
        return true;
    }
    event_emit(EVENT_SAFEPOINT_CALL, (Event){.peer = target});
    leaf_lock(&registry.lock);
    if (!(atomic_load(&target->state) & THREAD_ALIVE)) {
        leaf_unlock(&registry.lock);
        return false;
    }
    /* The target cannot end with this call queued or running, and we do not touch it once the call is done. */
    Call call = {.requester = self, .callback = callback, .argument = argument};
    list_append(&target->calls, &call.link);
    safepoint_request(target, REQUEST_CALL);
    while (call.progress != CALL_DONE) {
        if (call.progress == CALL_QUEUED && can_borrow(target)) {
            run_call_on_behalf(target, &call);
        } else {
            leaf_unlock(&registry.lock);
            wait_block(self, DEADLINE_NEVER);
            leaf_lock(&registry.lock);
        }
    }
    leaf_unlock(&registry.lock);
    thread_statistics.safepoint_calls++;
    return true;
}
