/* sun.management.ThreadImpl, behind ThreadMXBean. Each thread is inspected at a moment of its own. */
#include "runtime-lib/natives.h"
#include "runtime-lib/threads/services.h"
#include "threads/registry.h"
#include "threads/safepoint.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/threading/deadlock.h"
#include "vm/threading/inspection.h"
#include "vm/threading/java_thread.h"
#include <string.h>

enum { NOT_MEASURED = -1, CURRENT_THREAD_ID = 0 };

static int64_t *longs(const Array *array) { return (int64_t *)array->elements; }

static void open_thread_index(Thread *self, RootList *threads) {
    root_list_open(self, threads);
    services_list_threads(self, threads);
    inspect_sort_by_id(threads, 1);
}

static Object *thread_with_id(const RootList *threads, int64_t id) {
    size_t index = inspect_search_by_id(threads, 1, id);
    Object *thread = index < root_list_length(threads) ? root_list_items(threads)[index] : NULL;
    return thread != NULL && java_thread_id(thread) == id ? thread : NULL;
}

typedef struct {
    size_t depth_limit;
    bool with_monitors;
    RootList synchronizers; /* From inspect_synchronizers, or empty. */
} Query;

static Array *depths_new(Thread *self, const Buffer *depths) {
    Array *array = array_new_of(self, class_primitive('I'), (int32_t)(depths->length / sizeof(int32_t)));
    if (array != NULL)
        memcpy(array->elements, buffer_text(depths), depths->length);
    return array;
}

static Array *synchronizers_new(Thread *self, const Query *query, const Object *thread) {
    RootList owned;
    root_list_open(self, &owned);
    inspect_synchronizers_of(&query->synchronizers, thread, &owned);
    Array *array = root_list_to_array(self, &owned, known_class(&object_class));
    root_list_close(&owned);
    return array;
}

static Object *info_construct(Thread *self, const Query *query, Object *thread, const Inspection *inspection) {
    static KnownMethod constructor = {
        .class = "java/lang/management/ThreadInfo",
        .name = "<init>",
        .descriptor =
            "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V"};
    Array *trace = NULL, *monitors = NULL, *depths = NULL;
    KEEP(self, thread);
    KEEP(self, trace);
    KEEP(self, monitors);
    KEEP(self, depths);
    trace = inspection_stack_trace(self, inspection);
    if (trace != NULL && query->with_monitors)
        monitors = root_list_to_array(self, &inspection->monitors, known_class(&object_class));
    if (monitors != NULL)
        depths = depths_new(self, &inspection->monitor_depths);
    Array *synchronizers = self->exception == NULL ? synchronizers_new(self, query, thread) : NULL;
    if (synchronizers == NULL)
        return NULL;
    return call_new(self, known_method(&constructor),
                    (Slot[]){slot_ref(thread), slot_int((int32_t)inspection->state), slot_ref(inspection->awaited),
                             slot_ref(inspection->holder), slot_long((int64_t)inspection->blocked_count),
                             slot_long(NOT_MEASURED), slot_long((int64_t)inspection->waited_count),
                             slot_long(NOT_MEASURED), slot_ref(trace), slot_ref(monitors), slot_ref(depths),
                             slot_ref(synchronizers)});
}

/* A ThreadInfo, or NULL if there is no such thread by now. */
static Object *info_new(Thread *self, const Query *query, Object *thread) {
    KEEP(self, thread);
    Inspection inspection;
    inspection_open(self, &inspection, query->depth_limit);
    bool is_alive = thread != NULL && inspection_take(self, &inspection, thread);
    Object *info = is_alive ? info_construct(self, query, thread, &inspection) : NULL;
    inspection_close(&inspection);
    return info;
}

/* With `ids` NULL it describes every thread. A negative depth is no limit. */
static Array *ThreadImpl_dumpThreads0(Thread *self, Array *ids, bool monitors, bool synchronizers, int32_t depth) {
    static KnownClass info_class = {.name = "java/lang/management/ThreadInfo"};
    Array *infos = NULL;
    KEEP(self, ids);
    KEEP(self, infos);
    RootList threads;
    open_thread_index(self, &threads);
    Query query = {.depth_limit = depth < 0 ? SIZE_MAX : (size_t)depth, .with_monitors = monitors};
    root_list_open(self, &query.synchronizers);
    if (synchronizers) {
        safepoint_stop_world(&self->native);
        inspect_synchronizers(self, &query.synchronizers);
        safepoint_resume_world(&self->native);
    }
    int32_t count = ids != NULL ? ids->length : (int32_t)root_list_length(&threads);
    infos = array_new_of(self, known_class(&info_class), count);
    for (int32_t i = 0; i < count && self->exception == NULL; i++) {
        Object *thread = ids != NULL ? thread_with_id(&threads, longs(ids)[i]) : root_list_items(&threads)[i];
        Object *info = info_new(self, &query, thread);
        array_references(infos)[i] = info;
    }
    root_list_close(&query.synchronizers);
    root_list_close(&threads);
    return infos;
}

static void ThreadImpl_getThreadInfo1(Thread *self, Array *ids, int32_t depth, Array *result) {
    KEEP(self, result);
    Array *infos = ThreadImpl_dumpThreads0(self, ids, false, false, depth);
    if (self->exception == NULL)
        memcpy(result->elements, infos->elements, (size_t)infos->length * sizeof(Object *));
}

static int64_t cpu_time_of(const RootList *threads, int64_t id, bool user_only) {
    Object *thread = thread_with_id(threads, id);
    Thread *record = thread != NULL ? java_thread_record(thread) : NULL;
    return record != NULL ? thread_cpu_time(&record->native, user_only) : NOT_MEASURED;
}

static int64_t cpu_time(Thread *self, int64_t id, bool user_only) {
    if (id == CURRENT_THREAD_ID)
        return thread_cpu_time(&self->native, user_only);
    RootList threads;
    open_thread_index(self, &threads);
    int64_t time = cpu_time_of(&threads, id, user_only);
    root_list_close(&threads);
    return time;
}

static void cpu_times(Thread *self, Array *ids, Array *times, bool user_only) {
    KEEP(self, ids);
    KEEP(self, times);
    RootList threads;
    open_thread_index(self, &threads);
    for (int32_t i = 0; i < ids->length; i++)
        longs(times)[i] = cpu_time_of(&threads, longs(ids)[i], user_only);
    root_list_close(&threads);
}

static int64_t ThreadImpl_totalTime(Thread *self, int64_t id) { return cpu_time(self, id, false); }
static int64_t ThreadImpl_userTime(Thread *self, int64_t id) { return cpu_time(self, id, true); }
static void ThreadImpl_totalTimes(Thread *self, Array *ids, Array *times) { cpu_times(self, ids, times, false); }
static void ThreadImpl_userTimes(Thread *self, Array *ids, Array *times) { cpu_times(self, ids, times, true); }

/* Null if there are none. */
static Array *deadlocked_threads(Thread *self, DeadlockScope scope) {
    RootList threads;
    root_list_open(self, &threads);
    deadlock_find(self, scope, &threads);
    Array *array =
        root_list_length(&threads) > 0 ? root_list_to_array(self, &threads, known_class(&java_thread_class)) : NULL;
    root_list_close(&threads);
    return array;
}

static Array *ThreadImpl_findMonitorDeadlocked(Thread *self) { return deadlocked_threads(self, DEADLOCK_MONITORS); }
static Array *ThreadImpl_findDeadlocked(Thread *self) { return deadlocked_threads(self, DEADLOCK_LOCKS); }
static void ThreadImpl_resetPeakThreadCount0(Thread *self) { thread_reset_peak(); }

NATIVES(ThreadImpl_natives, "sun/management/ThreadImpl", {"getThreads", NULL, services_all_threads},
        {"getThreadInfo1", NULL, ThreadImpl_getThreadInfo1}, {"dumpThreads0", NULL, ThreadImpl_dumpThreads0},
        {"getThreadTotalCpuTime0", NULL, ThreadImpl_totalTime}, {"getThreadTotalCpuTime1", NULL, ThreadImpl_totalTimes},
        {"getThreadUserCpuTime0", NULL, ThreadImpl_userTime}, {"getThreadUserCpuTime1", NULL, ThreadImpl_userTimes},
        {"setThreadCpuTimeEnabled0", NULL, NULL}, /* The kernel measures it regardless. */
        {"findMonitorDeadlockedThreads0", NULL, ThreadImpl_findMonitorDeadlocked},
        {"findDeadlockedThreads0", NULL, ThreadImpl_findDeadlocked},
        {"resetPeakThreadCount0", NULL, ThreadImpl_resetPeakThreadCount0});
