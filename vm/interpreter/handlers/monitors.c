/* vm/interpreter/handlers/monitors.c: synchronized blocks and methods. A lock that is free or already ours is taken
 * inline. */
#include "vm/exceptions.h"
#include "vm/fibers/fiber.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"
#include "vm/threading/locking.h"

SLOW_PATH static void op_monitorenter_slow(PARAMETERS) {
    save_state(ip, frame, self);
    if (self->fiber == NULL)
        object_lock(self, LEFT.ref);
    else if (!fiber_lock(self, LEFT.ref))
        return resume(self); /* In the carrier's frames. */
    return resume_after(self);
}

SHARED_HANDLER(op_monitorenter) {
    Object *object = LEFT.ref;
    if (traps_on_null(object))
        return op_trapped(STATE);
    if (rarely(!lock_try_enter(&self->native, &object->lock)))
        return op_monitorenter_slow(STATE);
    return next(STATE);
}

SLOW_PATH static void op_monitorexit_slow(PARAMETERS) {
    save_state(ip, frame, self);
    if (!object_unlock(self, LEFT.ref))
        throw_new(self, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    return resume_after(self);
}

/* Also precedes each return of a synchronized method. */
SHARED_HANDLER(op_monitorexit) {
    Object *object = LEFT.ref;
    if (traps_on_null(object))
        return op_trapped(STATE);
    if (rarely(!lock_try_exit(&self->native, &object->lock)))
        return op_monitorexit_slow(STATE);
    return next(STATE);
}

SLOW_PATH static void op_make_mirror(PARAMETERS) {
    save_state(ip, frame, self);
    class_mirror(self, ip->operand.class);
    return resume(self);
}

/* Puts the object that a synchronized method locks in the frame's lock slot, for the op_monitorenter that follows. */
SHARED_HANDLER(op_lock_method) {
    Class *class = ip->operand.class; /* NULL unless the method is static. */
    Object *object = class == NULL ? frame[0].ref : atomic_load_explicit(&class->mirror, memory_order_acquire);
    if (rarely(object == NULL))
        return op_make_mirror(STATE);
    return put_ref(STATE, object);
}
