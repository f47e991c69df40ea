/* The natives in which a thread waits, and those that wake it. Each kind of wait blocks in one function: sleep_until,
 * Unsafe_park, and object_wait and object_lock in vm/threading/locking.c. */
#include "runtime-lib/fibers/fibers.h"
#include "runtime-lib/natives.h"
#include "threads/interrupt.h"
#include "vm/exceptions.h"
#include "vm/threading/java_thread.h"
#include "vm/threading/lifecycle.h"
#include "vm/threading/locking.h"

static void Thread_yield(Thread *self) {
    if (!fiber_yields_instead(self))
        thread_yield(&self->native);
}

/* Ends at the deadline, or when Thread_interrupt0 wakes it. A sleep for no time is a yield. */
static void sleep_until(Thread *self, int64_t duration, Deadline deadline) {
    if (duration < 0) {
        throw_new(self, "java/lang/IllegalArgumentException", "timeout value is negative");
        return;
    }
    if (fiber_sleeps_instead(self, deadline))
        return;
    if (duration == 0)
        thread_yield(&self->native);
    thread_throw_after_wait(self, thread_sleep(&self->native, deadline), "sleep interrupted");
}

static void Thread_sleep(Thread *self, int64_t millis) { sleep_until(self, millis, deadline_after_millis(millis)); }
static void Thread_sleepNanos(Thread *self, int64_t nanos) { sleep_until(self, nanos, deadline_after_nanos(nanos)); }

/* Java has set the flag. A thread that has no record yet will find it there. */
static void Thread_interrupt0(Thread *self, Object *thread) {
    Thread *target = java_thread_record(thread);
    if (target != NULL)
        thread_interrupt(&target->native);
}

static bool Thread_holdsLock(Thread *self, Object *object) {
    if (object == NULL) {
        throw_null_pointer(self);
        return false;
    }
    return object_is_locked_by(self, object);
}

/* `time` is milliseconds since 1970 if `absolute`; else nanoseconds from now, with zero for ever. */
static void Unsafe_park(Thread *self, Object *unsafe, bool absolute, int64_t time) {
    Deadline deadline = DEADLINE_NEVER;
    if (absolute)
        deadline = deadline_at_wall_millis(time);
    else if (time != 0)
        deadline = deadline_after_nanos(time);
    if (fiber_parks_instead(self, deadline))
        return;
    thread_park(&self->native, deadline);
    thread_poll(self);
}

static void Unsafe_unpark(Thread *self, Object *unsafe, Object *thread) {
    bool is_thread = thread != NULL && class_is_subtype(thread->class, known_class(&java_thread_class));
    Thread *target = is_thread ? java_thread_record(thread) : NULL;
    if (target != NULL)
        thread_unpark(&target->native);
    else if (is_thread)
        fiber_unparks_instead(self, thread);
}

static void Object_wait(Thread *self, Object *object, int64_t milliseconds) {
    if (self->fiber != NULL)
        fiber_wait(self, object, milliseconds);
    else
        object_wait(self, object, milliseconds);
}

NATIVES(Thread_waiting_natives, "java/lang/Thread", {"yield", NULL, Thread_yield}, {"yield0", NULL, Thread_yield},
        {"sleep", "(J)V", Thread_sleep}, {"sleep0", "(J)V", Thread_sleepNanos},
        {"sleepNanos0", "(J)V", Thread_sleepNanos}, {"interrupt0", NULL, Thread_interrupt0},
        {"clearInterruptEvent", NULL, NULL}, {"holdsLock", NULL, Thread_holdsLock});

NATIVES(Object_waiting_natives, "java/lang/Object", {"wait", "(J)V", Object_wait}, {"wait0", "(J)V", Object_wait},
        {"notify", NULL, object_notify}, {"notifyAll", NULL, object_notify_all});

NATIVES(Unsafe_waiting_natives, "jdk/internal/misc/Unsafe", {"park", NULL, Unsafe_park},
        {"unpark", NULL, Unsafe_unpark});
