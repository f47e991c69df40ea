/* threads/safepoint.h: holds threads still, all of them or one, so that another can inspect them.
 *  1. A thread uses the heap only in MODE_GUEST, and then polls its request word often.
 *  2. In MODE_SAFE (blocked, in native code, or held) its frames are complete and objects may move.
 *  3. A thread stores its mode and then loads its requests; a requester stores a request and then loads the mode. All
 *     four are seq_cst, so at least one side sees the other. Release and acquire would let both read the old value:
 *     a lost wakeup in enter, a thread running through a collection in leave. tests/models/safepoint.pml checks it. */
#pragma once

#include "threads/thread.h"

void safepoint_enter_slow(NativeThread *self);
/* Serves every request but REQUEST_EXCEPTION. Objects may move. */
void safepoint_poll(NativeThread *self);

static inline bool safepoint_is_requested(NativeThread *self) {
    return (atomic_load(&self->requests) & ~REQUEST_EXCEPTION) != 0;
}

/* Safe regions nest: call in either mode. Never waits for a stop to end. */
static inline void safepoint_enter(NativeThread *self) {
    if (self->safe_depth++ > 0)
        return;
    atomic_store(&self->mode, MODE_SAFE); /* Also releases our heap writes to the requester. */
    if (safepoint_is_requested(self))
        safepoint_enter_slow(self);
}

/* Leaving the outermost region waits out a stop or a suspension. Reload references after it. */
static inline void safepoint_leave(NativeThread *self) {
    if (--self->safe_depth > 0)
        return;
    atomic_store(&self->mode, MODE_GUEST);
    if (safepoint_is_requested(self)) /* Also acquires what was written before the last resume. */
        safepoint_poll(self);
}

/* To guest mode from any depth, zero included, as a JNI function must. Pass the result to safepoint_restore. */
static inline uint32_t safepoint_leave_all(NativeThread *self) {
    uint32_t depth = self->safe_depth;
    if (depth > 0) {
        self->safe_depth = 1;
        safepoint_leave(self);
    }
    return depth;
}

static inline void safepoint_restore(NativeThread *self, uint32_t depth) {
    if (depth > 0) {
        safepoint_enter(self);
        self->safe_depth = depth;
    }
}

/* Returns, in guest mode, when no other thread can use the heap. Another thread's stop may come first, so objects may
 * move. Stops do not nest, and the stopper must not wait for another thread, start one or detach. */
void safepoint_stop_world(NativeThread *self);
void safepoint_resume_world(NativeThread *self);

/* Runs in guest mode, and must not block, reach a safepoint or allocate a Java object. */
typedef void (*SafepointCallback)(NativeThread *target, void *argument);

/* Runs the callback while `target` is at a safepoint, and stops no other thread. The target runs it at its next poll;
 * if it is in a safe region, the caller does and holds it there. Returns when it has run, or false if the target has
 * ended. Objects may move, before and after the callback. The target may be `self`. */
bool safepoint_call(NativeThread *self, NativeThread *target, SafepointCallback callback, void *argument);

/* For REQUEST_EXCEPTION. Taking it clears it and tells whether it was set. Neither call wakes a blocked thread. */
static inline void safepoint_request(NativeThread *target, Request request) {
    atomic_fetch_or(&target->requests, request);
}
static inline bool safepoint_take_request(NativeThread *target, Request request) {
    return (atomic_fetch_and(&target->requests, ~request) & request) != 0;
}

/* For threads/ itself. */
void safepoint_lock_registry(NativeThread *self); /* Returns with the lock, and with no request left to serve. */
void safepoint_lock_registry_unlisted(NativeThread *self); /* Returns with the lock, and with no stop in progress. */
void safepoint_withdraw(NativeThread *target, Request request); /* Under the lock. Frees a thread that it held. */
