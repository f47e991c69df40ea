/* bobbin.Continuation, bobbin.FiberThread and bobbin.Fiber, on every JDK. */
#include "runtime-lib/fibers/fibers.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include "vm/exceptions.h"
#include "vm/fibers/counts.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/threading/java_thread.h"
#include <string.h>

static const char continuation_class[] = "bobbin/Continuation";
static const char thread_class[] = "bobbin/FiberThread";

static ContinuationKind plain_continuation = {
    .frames = {.class = continuation_class, .name = "frames"},
    .body = {.class = continuation_class, .name = "runBody", .descriptor = "(Lbobbin/Continuation;)V"},
    .nests = true};

static void Continuation_enter(Thread *self, Object *continuation) {
    continuation_enter(self, &plain_continuation, false);
}

static int32_t Continuation_suspend(Thread *self) {
    if (self->base != NULL && self->base->kind == &plain_continuation)
        return continuation_yield(self, self->base);
    throw_new(self, "java/lang/IllegalStateException", "yield was called outside a continuation");
    return 0;
}

/* A FiberThread is the holder of its own frames. */
static ContinuationKind fiber_continuation = {
    .frames = {.class = thread_class, .name = "frames"},
    .body = {.class = thread_class, .name = "runBody", .descriptor = "(Lbobbin/FiberThread;)V"}};

static KnownField reason_field = {.class = thread_class, .name = "reason"};

static Object *holder(Object *thread) { return thread; }

static uint32_t unmounted_state(Object *thread) {
    static KnownField mailbox = {.class = thread_class, .name = "mailbox"};
    enum { ASLEEP = 2 };
    return field_get(thread, &mailbox).i == ASLEEP ? (uint32_t)field_get(thread, &reason_field).i : THREAD_RUNNABLE;
}

/* Java reads the same clock, as System.nanoTime. */
static void will_block(Object *thread, bool in_wait_set, Deadline deadline) {
    static KnownField deadline_field = {.class = thread_class, .name = "deadline"};
    int32_t waiting = THREAD_WAITING | THREAD_IN_OBJECT_WAIT |
                      (deadline == DEADLINE_NEVER ? THREAD_WAITING_INDEFINITELY : THREAD_WAITING_WITH_TIMEOUT);
    field_set(thread, &reason_field, slot_int(in_wait_set ? waiting : THREAD_BLOCKED_ON_MONITOR_ENTER));
    field_set(thread, &deadline_field, slot_long(deadline));
}

static void notified(Object *thread) { field_set(thread, &reason_field, slot_int(THREAD_BLOCKED_ON_MONITOR_ENTER)); }

static FiberKind bobbin_fibers = {.name = "fiber",
                                  .continuation = &fiber_continuation,
                                  .carries_monitors = true,
                                  .holder = holder,
                                  .state = unmounted_state,
                                  .will_block = will_block,
                                  .notified = notified};

static _Atomic(Class *) fiber_thread_class; /* NULL until there is a fiber, so that asking loads nothing. */

static void FiberThread_register(Thread *self, Object *thread) {
    atomic_store_explicit(&fiber_thread_class, thread->class, memory_order_relaxed);
    if (fiber_register(self, &bobbin_fibers, thread) != NULL)
        java_thread_set_alive(thread, NULL);
}

/* Lets the library drop the thread's locals. From JDK 21 on, Thread.exit would also end some of the carrier's. */
static void FiberThread_terminate(Thread *self, Object *thread) {
    static KnownMethod exit = {.class = "java/lang/Thread", .name = "exit", .descriptor = "()V"};
    static KnownMethod clear = {.class = "java/lang/Thread", .name = "clearReferences", .descriptor = "()V"};
    java_thread_set_terminated(thread);
    call_instead(self, known_method(jdk.has_virtual_threads ? &clear : &exit), (Slot[]){slot_ref(thread)});
}

static void FiberThread_mount(Thread *self, Object *thread) { fiber_mount(self, fiber_of(thread)); }
static int32_t FiberThread_unmount(Thread *self) { return continuation_yield(self, self->fiber_base); }
static Object *FiberThread_takeUnblocked(Thread *self) { return fiber_take_unblocked(self, &bobbin_fibers); }

static void FiberThread_setCurrent(Thread *self, Object *thread) {
    self->current = thread;
    self->scoped_value_cache = NULL;
}

/* Unlike an unpark, it wakes a carrier that has a permit already. It sets no flag. */
static void FiberThread_rouse(Thread *self, Object *carrier) {
    Thread *record = carrier != NULL ? java_thread_record(carrier) : NULL;
    if (record != NULL)
        block_wake(&record->native);
}

static bool call_if_fiber(Thread *self, Object *thread, KnownMethod *method, Deadline deadline) {
    if (thread->class != atomic_load_explicit(&fiber_thread_class, memory_order_relaxed))
        return false;
    call_instead(self, known_method(method), (Slot[]){slot_ref(thread), slot_long(deadline)});
    return true;
}

bool fiber_parks_instead(Thread *self, Deadline deadline) {
    static KnownMethod park = {.class = thread_class, .name = "parkUntil", .descriptor = "(J)V"};
    return self->fiber != NULL && call_if_fiber(self, self->current, &park, deadline);
}

bool fiber_sleeps_instead(Thread *self, Deadline deadline) {
    static KnownMethod sleep = {.class = thread_class, .name = "sleepUntil", .descriptor = "(J)V"};
    return self->fiber != NULL && call_if_fiber(self, self->current, &sleep, deadline);
}

bool fiber_yields_instead(Thread *self) {
    static KnownMethod yield = {.class = thread_class, .name = "yieldCarrier", .descriptor = "()V"};
    return self->fiber != NULL && call_if_fiber(self, self->current, &yield, DEADLINE_NEVER);
}

bool fiber_unparks_instead(Thread *self, Object *thread) {
    static KnownMethod unpark = {.class = thread_class, .name = "unpark", .descriptor = "()V"};
    return call_if_fiber(self, thread, &unpark, DEADLINE_NEVER);
}

static Array *Fiber_readCounts(Thread *self) {
    FiberCounts counts = fiber_counts(self);
    Array *array = array_new_of(self, class_primitive('J'), sizeof counts / sizeof(int64_t));
    if (array != NULL)
        memcpy(array->elements, &counts, sizeof counts);
    return array;
}

NATIVES(PlainContinuation_natives, continuation_class, {"enter", NULL, Continuation_enter},
        {"suspend", NULL, Continuation_suspend});
NATIVES(FiberThread_natives, thread_class, {"register", NULL, FiberThread_register},
        {"terminate", NULL, FiberThread_terminate}, {"mount", NULL, FiberThread_mount},
        {"unmount", NULL, FiberThread_unmount}, {"takeUnblocked", NULL, FiberThread_takeUnblocked},
        {"setCurrent", NULL, FiberThread_setCurrent}, {"rouse", NULL, FiberThread_rouse});
NATIVES(Fiber_natives, "bobbin/Fiber", {"readCounts", NULL, Fiber_readCounts});
