/* vm/threading/inspection.h: what one thread can learn of another: its stack, the locks that it holds and the one that
 * it waits for. Stack traces, thread dumps, hang reports and ThreadMXBean are views of it. A thread is "held" while it
 * is inside a safepoint callback or the world is stopped. */
#pragma once

#include "vm/backtrace.h"
#include "vm/fibers/fiber.h"
#include "vm/threading/root_list.h"

typedef struct {
    size_t depth_limit;
    uint32_t state; /* ThreadStateBit; zero if the thread had ended. */
    uint64_t blocked_count, waited_count;
    Object *awaited, *holder; /* As inspect_awaited and inspect_holder give them. */
    Object *carrier;          /* Of a mounted fiber. */
    Handle handle;            /* On those three. */
    Buffer frames;            /* BacktraceEntry, innermost first, without the hidden ones. */
    RootList loaders;         /* Keep the frames' methods from being unloaded. */
    RootList monitors;        /* The objects that it has locked, innermost first. */
    Buffer monitor_depths;    /* For each, the int32_t index of the frame that locked it. */
} Inspection;

/* These open and close handles, in the manner of a RootList. */
void inspection_open(Thread *self, Inspection *inspection, size_t depth_limit);
void inspection_close(Inspection *inspection);

/* Stops that java.lang.Thread for a moment, or every thread if it is a fiber, and fills in the inspection. False if it
 * is not running. */
bool inspection_take(Thread *self, Inspection *inspection, Object *thread);
/* These reach no safepoint. A carrier shows its own frames, without its fiber's. A fiber needs the world stopped. */
void inspection_take_held(Inspection *inspection, Thread *thread);
void inspection_take_fiber(Inspection *inspection, const Fiber *fiber);

static inline size_t inspection_depth(const Inspection *inspection) {
    return inspection->frames.length / sizeof(BacktraceEntry);
}
static inline BacktraceEntry inspection_frame(const Inspection *inspection, size_t depth) {
    return ((const BacktraceEntry *)inspection->frames.data)[depth];
}

Array *inspection_stack_trace(Thread *self, const Inspection *inspection); /* A StackTraceElement[]. */

/* The rest reach no safepoint. */

/* The object whose monitor a held thread waits for or in, or the blocker that it parked with; or NULL. */
Object *inspect_awaited(Thread *thread);
/* The java.lang.Thread that owns that monitor, or that blocker if it is an ownable synchronizer; or NULL. */
Object *inspect_holder(Thread *thread);
/* The same for a fiber that is not mounted. */
Object *inspect_fiber_awaited(const Fiber *fiber);
Object *inspect_fiber_holder(const Fiber *fiber);
Object *inspect_lock_owner(const Object *lock); /* Of an ownable synchronizer; NULL for any other object. */
WaitKind inspect_wait_kind(uint32_t state);     /* A fiber's, from its ThreadStateBit. */

/* Adds each live platform thread's java.lang.Thread, in order of starting. */
void inspect_live_threads(RootList *threads);

/* With the world stopped: lists the ownable synchronizers, such as ReentrantLock's, that have an owner. The list holds
 * pairs of owner and synchronizer, sorted by the owner's id. */
void inspect_synchronizers(Thread *self, RootList *pairs);
/* Adds those that belong to one java.lang.Thread. */
void inspect_synchronizers_of(const RootList *pairs, const Object *thread, RootList *owned);

/* For a list of rows that each have `width` items and start with a java.lang.Thread. The search gives the index of the
 * first thread whose id is not below `id`. */
void inspect_sort_by_id(RootList *rows, size_t width);
size_t inspect_search_by_id(const RootList *rows, size_t width, int64_t id);
