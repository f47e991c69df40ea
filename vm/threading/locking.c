#include "vm/threading/locking.h"

#include "vm/classes/class.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/threading/lifecycle.h"

/* An object's address is its lock word's, so a root of the object serves threads/ as a root of the word. */

void object_lock(Thread *self, Object *object) {
    KEEP(self, object);
    lock_enter(&self->native, (LockWord **)&object, &object->class->reservations);
}

bool object_unlock(Thread *self, Object *object) { return lock_exit(&self->native, &object->lock); }

bool object_is_locked_by(const Thread *self, Object *object) {
    return lock_holds((NativeThread *)&self->native, &object->lock);
}

static void throw_not_owner(Thread *self) {
    throw_new(self, "java/lang/IllegalMonitorStateException", "current thread is not owner");
}

void object_wait(Thread *self, Object *object, int64_t milliseconds) {
    if (milliseconds < 0) {
        throw_new(self, "java/lang/IllegalArgumentException", "timeout value is negative");
        return;
    }
    if (!object_is_locked_by(self, object)) {
        throw_not_owner(self);
        return;
    }
    KEEP(self, object);
    Deadline deadline = milliseconds == 0 ? DEADLINE_NEVER : deadline_after_millis(milliseconds);
    thread_throw_after_wait(self, lock_wait(&self->native, (LockWord **)&object, deadline), NULL);
}

void object_notify(Thread *self, Object *object) {
    if (!lock_notify(&self->native, &object->lock, false))
        throw_not_owner(self);
}

void object_notify_all(Thread *self, Object *object) {
    if (!lock_notify(&self->native, &object->lock, true))
        throw_not_owner(self);
}
