/* vm/fibers/fiber.h: a continuation that is a java.lang.Thread of its own: a virtual thread or a bobbin.Fiber. Java
 * schedules it. The VM mounts it on a carrier, lets it own monitors, and lists it for dumps and gdb.
 *  1. A fiber has an OwnerId from its registration to its end, which is also its index in fiber_table. While it is
 *     mounted, its carrier locks under that id, so its monitors go where it goes.
 *  2. Only its carrier writes its record. Others read it with the world stopped. */
#pragma once

#include "threads/event.h"
#include "vm/fibers/continuation.h"

/* The threads that a monitor has told to try again, until Java's unblocker takes them and schedules them. */
typedef struct {
    LeafLock lock;
    Buffer threads;
    size_t taken;
    Semaphore available;
} UnblockQueue;

/* What differs between virtual threads and bobbin.Fiber. None of the functions reaches a safepoint. */
typedef struct {
    const char *name;
    ContinuationKind *continuation;
    bool carries_monitors; /* If not, a held monitor pins it, and it waits for one on its carrier. */
    Object *(*holder)(Object *thread);
    uint32_t (*state)(Object *thread); /* ThreadStateBit, while it is unmounted. */
    /* Tells the scheduler why it unmounts: to enter a monitor, or to wait in one until the deadline. */
    void (*will_block)(Object *thread, bool in_wait_set, Deadline deadline);
    void (*notified)(Object *thread);
    UnblockQueue unblocked;
} FiberKind;

typedef struct {
    Waiter waiter;
    bool called_wait;
    Deadline deadline;
} MonitorWait;

typedef struct Fiber {
    Object *thread; /* A root. NULL in an unused record. */
    FiberKind *kind;
    MonitorWait *wait;     /* The monitor for which it has unmounted, if any. */
    uint32_t last_carrier; /* Its OwnerId. Zero before the first mount. */
    _Atomic bool mounted;
    _Atomic uint8_t idle_ticks; /* The hang watch counts them, and a mount starts over. */
} Fiber;

extern Fiber *fiber_table;          /* NULL until there is a fiber. */
extern _Atomic OwnerId fiber_limit; /* The records from here on are unused. */

Fiber *fiber_register(Thread *self, FiberKind *kind, Object *thread); /* May throw OutOfMemoryError. */
/* For a native, in the manner of continuation_enter. It returns at once if the fiber must wait on for a monitor. */
void fiber_mount(Thread *self, Fiber *fiber);
void fiber_unmount(Thread *self, bool ended); /* For continuation.c. */

/* These reach no safepoint. */
Fiber *fiber_of(const Object *thread); /* NULL unless it is a live fiber. */
Fiber *fiber_next(Fiber *previous);    /* NULL comes before the first and after the last. */
Thread *fiber_carrier(const Fiber *fiber);
uint32_t fiber_state(const Fiber *fiber); /* ThreadStateBit. */
Frame fiber_top(const Fiber *fiber);
Event fiber_event(const Object *thread, const char *text); /* subject: the thread. value: its id. */

/* monitors.c. The first two are object_lock and object_wait for a mounted fiber, which unmounts if it has to wait. */
bool fiber_lock(Thread *self, Object *object); /* False if it unmounted. It will resume after this instruction. */
void fiber_wait(Thread *self, Object *object, int64_t milliseconds);
Object *fiber_take_unblocked(Thread *self, FiberKind *kind); /* Blocks until there is a thread to return. */
bool fiber_retry_monitor(Thread *self, Fiber *fiber);        /* For fiber_mount, before and after it resumes. */
void fiber_finish_monitor_wait(Thread *self, Fiber *fiber);
