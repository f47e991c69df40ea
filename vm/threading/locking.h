/* vm/threading/locking.h: an object's monitor (JLS 17.1 and 17.2), on the lock words of threads/.
 * The interpreter tries lock_try_enter and lock_try_exit inline, and comes here when they fail. No object is null. */
#pragma once

#include "vm/thread.h"

void object_lock(Thread *self, Object *object); /* May block, so objects may move. Never throws. */

/* These reach no safepoint and throw nothing. */
bool object_unlock(Thread *self, Object *object); /* False if `self` is not the owner. */
bool object_is_locked_by(const Thread *self, Object *object);

/* These throw as the methods of java.lang.Object do. Zero milliseconds is for ever. */
void object_wait(Thread *self, Object *object, int64_t milliseconds);
void object_notify(Thread *self, Object *object);
void object_notify_all(Thread *self, Object *object);
