/* jdk.internal.vm.ThreadSnapshot, from which JDK 25 writes the thread dumps of HotSpotDiagnosticMXBean. */
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/mirrors.h"
#include "runtime-lib/threads/services.h"
#include "vm/heap/heap.h"
#include "vm/threading/inspection.h"

static Array *new_locks(Thread *self, const Inspection *inspection) {
    static KnownClass lock_class = {.name = "jdk/internal/vm/ThreadSnapshot$ThreadLock"};
    Array *locks = array_new_of(self, known_class(&lock_class), (int32_t)root_list_length(&inspection->monitors));
    KEEP(self, locks);
    for (int32_t i = 0; self->exception == NULL && i < locks->length; i++) {
        Object *lock = object_new_known(self, &lock_class);
        if (fill_element(self, &locks, (size_t)i, lock)) {
            fill_field(self, &lock, "obj", root_list_items(&inspection->monitors)[i]);
            fill_int_field(&lock, "depth", ((const int32_t *)inspection->monitor_depths.data)[i]);
        }
    }
    return locks;
}

static int32_t blocker_type(uint32_t state) {
    enum { PARK_BLOCKER, WAITING_TO_LOCK, WAITING_ON };
    WaitKind kind = inspect_wait_kind(state);
    return kind == WAIT_MONITOR_ENTER ? WAITING_TO_LOCK : kind == WAIT_MONITOR_WAIT ? WAITING_ON : PARK_BLOCKER;
}

static Object *new_snapshot(Thread *self, Object *thread, const Inspection *inspection) {
    static KnownClass snapshot_class = {.name = "jdk/internal/vm/ThreadSnapshot"};
    static KnownField name = {.class = "java/lang/Thread", .name = "name"};
    KEEP(self, thread);
    Object *snapshot = object_new_known(self, &snapshot_class);
    KEEP(self, snapshot);
    bool filled = snapshot != NULL && fill_field(self, &snapshot, "name", field_get(thread, &name).ref) &&
                  fill_int_field(&snapshot, "threadStatus", (int32_t)inspection->state) &&
                  fill_field(self, &snapshot, "carrierThread", inspection->carrier) &&
                  fill_field(self, &snapshot, "stackTrace", inspection_stack_trace(self, inspection)) &&
                  fill_field(self, &snapshot, "locks", new_locks(self, inspection)) &&
                  fill_field(self, &snapshot, "blockerObject", inspection->awaited) &&
                  fill_int_field(&snapshot, "blockerTypeOrdinal", blocker_type(inspection->state));
    return filled ? snapshot : NULL;
}

/* NULL if the thread is not running. */
static Object *ThreadSnapshot_create(Thread *self, Object *thread) {
    KEEP(self, thread);
    services_wake_for(self, thread);
    Inspection inspection;
    inspection_open(self, &inspection, SIZE_MAX);
    Object *snapshot = inspection_take(self, &inspection, thread) ? new_snapshot(self, thread, &inspection) : NULL;
    inspection_close(&inspection);
    return snapshot;
}

NATIVES(ThreadSnapshot_natives, "jdk/internal/vm/ThreadSnapshot", {"create", NULL, ThreadSnapshot_create});
