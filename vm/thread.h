/* vm/thread.h: a platform thread as the VM sees it: a native thread, a guest stack and some roots.
 *  1. Only the thread itself touches this record, except while it is held at a safepoint or in a safe region.
 *  2. Outside an instruction's fast path, `frame` and `ip` name its top guest frame, so its stack can be walked.
 *  3. A function that takes `Thread *self` runs in guest mode. Unless its comment says otherwise it may reach a
 *     safepoint, so objects may move, and it may fail by leaving `exception` set and returning NULL, false or zero. */
#pragma once

#include "threads/thread.h"
#include "vm/object.h"

typedef struct Handle Handle;

struct Thread {
    NativeThread native; /* First, so that the two pointers convert. */

    uint8_t *allocation_top, *allocation_end; /* Zeroed heap that only this thread allocates from. */

    Slot *stack_limit; /* A frame that starts above this overflows. STACK_RESERVE_SLOTS below stack_end. */
    Slot *frame;       /* NULL when no guest code is running. */
    const Instruction *ip;
    Slot *stack_base, *stack_end; /* The guest stack grows upwards. */
    uintptr_t c_stack_limit;      /* C may call Java only while the C stack pointer is above this. */

    Slot *entry;             /* The innermost frame by which C has entered Java, if any. */
    struct Base *base;       /* Of the innermost continuation on the guest stack, if any. See vm/fibers/. */
    struct Fiber *fiber;     /* The one that is mounted, if any... */
    struct Base *fiber_base; /* ...and its continuation's. */

    /* Roots. */
    Object *exception;              /* Pending, or NULL. */
    Object *asynchronous_exception; /* From Thread.stop; thrown at the next poll. */
    Object *object;                 /* This platform thread's java.lang.Thread. */
    Object *current;                /* What Thread.currentThread() returns: `object`, or a mounted fiber. */
    Object *scoped_value_cache;
    Handle *handles;

    uint32_t hash_seed; /* State of the identity hash generator. */

    /* The hang watch's, which alone touches them: see vm/threading/deadlock.c. */
    uint64_t watched_wait;
    uint32_t watched_ticks;

    void (*run)(Thread *self); /* What a started thread does. */

    const void *jni_functions; /* A JNIEnv * is the address of this field. */
    struct JniLocals *jni_locals;
};

/* Room above stack_limit for the frame that is being entered, and for making the StackOverflowError. */
enum { STACK_RESERVE_SLOTS = 4096 };

static inline Thread *thread_self(void) { return (Thread *)thread_current(); }
