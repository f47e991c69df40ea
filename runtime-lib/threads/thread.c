/* java.lang.Thread's natives, but for those in waiting.c. */
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/threads/services.h"
#include "threads/suspend.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include "vm/threading/inspection.h"
#include "vm/threading/java_thread.h"
#include "vm/threading/lifecycle.h"

static KnownField stillborn_field = {.class = "java/lang/Thread", .name = "stillborn"}; /* JDK 17 only. */

static Object *Thread_currentThread(Thread *self) { return self->current; }
static Object *Thread_currentCarrierThread(Thread *self) { return self->object; }
static void Thread_setCurrentThread(Thread *self, Object *carrier, Object *thread) { self->current = thread; }
static Object *Thread_scopedValueCache(Thread *self) { return self->scoped_value_cache; }
static void Thread_setScopedValueCache(Thread *self, Object *cache) { self->scoped_value_cache = cache; }

/* Java counts at this address. The lower ids are set aside for the main thread. */
static int64_t Thread_getNextThreadIdOffset(Thread *self) {
    static int64_t next_id = 4;
    return (int64_t)(uintptr_t)&next_id;
}

static void run_unless_stopped(Thread *self) {
    if (!jdk.stops_threads || !field_get(self->object, &stillborn_field).i)
        thread_call_run(self);
}

static void Thread_start0(Thread *self, Object *thread) {
    if (!services_defer(thread) && thread_launch(self, thread, &program_threads, run_unless_stopped) != 0)
        throw_new(self, "java/lang/OutOfMemoryError",
                  "unable to create native thread: possibly out of memory or process/resource limits reached");
}

static void Thread_setPriority0(Thread *self, Object *thread, int32_t priority) {
    Thread *target = java_thread_record(thread);
    if (target != NULL)
        atomic_store(&target->native.priority, priority);
}

static void Thread_setNativeName(Thread *self, Object *thread, Object *name) {
    Thread *target = java_thread_record(thread);
    if (target != NULL)
        java_thread_copy_name(thread, target);
}

static void Thread_stop0(Thread *self, Object *thread, Object *exception) {
    KEEP(self, thread);
    KEEP(self, exception);
    Thread *target = services_running_record(self, thread);
    if (target != NULL)
        thread_stop(self, target, exception);
    else
        field_set(thread, &stillborn_field, slot_int(true));
}

static void Thread_suspend0(Thread *self, Object *thread) {
    Thread *target = services_running_record(self, thread);
    if (target != NULL)
        thread_suspend(&self->native, &target->native);
}

/* Java does not count suspensions: one resume undoes them all. */
static void Thread_resume0(Thread *self, Object *thread) {
    Thread *target = java_thread_record(thread);
    while (target != NULL && thread_resume(&target->native))
        continue;
}

/* NULL if the thread is not alive. */
static Array *Thread_getStackTrace0(Thread *self, Object *thread) {
    KEEP(self, thread);
    services_wake_for(self, thread);
    Inspection inspection;
    inspection_open(self, &inspection, BACKTRACE_LIMIT);
    Array *trace = inspection_take(self, &inspection, thread) ? inspection_stack_trace(self, &inspection) : NULL;
    inspection_close(&inspection);
    return trace;
}

static Array *Thread_dumpThreads(Thread *self, Array *threads) {
    static KnownClass trace_class = {.name = "[Ljava/lang/StackTraceElement;"};
    KEEP(self, threads);
    Array *traces = array_new_of(self, known_class(&trace_class), threads->length);
    KEEP(self, traces);
    for (int32_t i = 0; i < threads->length && self->exception == NULL; i++) {
        Array *trace = Thread_getStackTrace0(self, array_references(threads)[i]);
        array_references(traces)[i] = (Object *)trace;
    }
    return traces;
}

NATIVES(Thread_natives, "java/lang/Thread", {"registerNatives", NULL, NULL},
        {"currentThread", NULL, Thread_currentThread}, {"currentCarrierThread", NULL, Thread_currentCarrierThread},
        {"setCurrentThread", NULL, Thread_setCurrentThread}, {"scopedValueCache", NULL, Thread_scopedValueCache},
        {"setScopedValueCache", NULL, Thread_setScopedValueCache},
        {"findScopedValueBindings", NULL, NULL}, /* Only for a VM that discards the bindings, as Bobbin never does. */
        {"ensureMaterializedForStackWalk", NULL, NULL}, {"getNextThreadIdOffset", NULL, Thread_getNextThreadIdOffset},
        {"start0", NULL, Thread_start0}, {"setPriority0", NULL, Thread_setPriority0},
        {"setNativeName", NULL, Thread_setNativeName}, {"stop0", NULL, Thread_stop0},
        {"suspend0", NULL, Thread_suspend0}, {"resume0", NULL, Thread_resume0},
        {"getStackTrace0", NULL, Thread_getStackTrace0}, {"dumpThreads", NULL, Thread_dumpThreads},
        {"getThreads", NULL, services_all_threads});
