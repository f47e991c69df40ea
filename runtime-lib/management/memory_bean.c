/* The beans for memory, for the collector, and for the one pool, which is the whole heap. */
#include "runtime-lib/natives.h"
#include "vm/classes/loader.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include "vm/options.h"
#include <malloc.h>

enum { UNDEFINED = -1 };

static Object *usage_new(Thread *self, int64_t initial, size_t used, size_t committed, int64_t maximum) {
    static KnownMethod constructor = {
        .class = "java/lang/management/MemoryUsage", .name = "<init>", .descriptor = "(JJJJ)V"};
    return call_new(
        self, known_method(&constructor),
        (Slot[]){slot_long(initial), slot_long((int64_t)used), slot_long((int64_t)committed), slot_long(maximum)});
}

static Object *heap_usage_new(Thread *self, size_t used) {
    HeapUsage usage = heap_usage();
    int64_t initial = vm_options.initial_heap != 0 ? (int64_t)vm_options.initial_heap : UNDEFINED;
    return usage_new(self, initial, used, used > usage.committed ? used : usage.committed, (int64_t)usage.maximum);
}

static Object *Pool_getUsage0(Thread *self) { return heap_usage_new(self, heap_usage().used); }
static Object *Pool_getPeakUsage0(Thread *self) { return heap_usage_new(self, heap_usage().peak); }
static Object *Pool_getCollectionUsage0(Thread *self) { return heap_usage_new(self, heap_usage().survived); }
static void Pool_resetPeakUsage0(Thread *self) { heap_reset_peak(); }

/* Outside the heap, classes and translated code come from malloc. */
static Object *Memory_getMemoryUsage0(Thread *self, Object *bean, bool in_heap) {
    if (in_heap)
        return Pool_getUsage0(self);
    struct mallinfo2 usage = mallinfo2();
    return usage_new(self, UNDEFINED, usage.uordblks + usage.hblkhd, usage.arena + usage.hblkhd, UNDEFINED);
}

/* An array of one new bean. Its constructor takes the name, and for a pool also: in the heap, with no thresholds. */
static Array *lone_bean(Thread *self, KnownClass *type, KnownMethod *constructor, const char *name) {
    Object *text = string_new(self, name);
    Slot arguments[] = {slot_ref(text), slot_int(true), slot_long(UNDEFINED), slot_long(UNDEFINED)};
    Object *bean = text != NULL ? call_new(self, known_method(constructor), arguments) : NULL;
    KEEP(self, bean);
    Array *beans = bean != NULL ? array_new_of(self, known_class(type), 1) : NULL;
    if (beans != NULL)
        array_references(beans)[0] = bean;
    return beans;
}

static Array *Memory_getMemoryPools0(Thread *self) {
    static KnownClass type = {.name = "java/lang/management/MemoryPoolMXBean"};
    static KnownMethod constructor = {
        .class = "sun/management/MemoryPoolImpl", .name = "<init>", .descriptor = "(Ljava/lang/String;ZJJ)V"};
    return lone_bean(self, &type, &constructor, "Heap");
}

static Array *Memory_getMemoryManagers0(Thread *self) {
    static KnownClass type = {.name = "java/lang/management/MemoryManagerMXBean"};
    static KnownMethod plain = {
        .class = "sun/management/GarbageCollectorImpl", .name = "<init>", .descriptor = "(Ljava/lang/String;)V"};
    static KnownMethod extended = {.class = "com/sun/management/internal/GarbageCollectorExtImpl",
                                   .name = "<init>",
                                   .descriptor = "(Ljava/lang/String;)V"};
    bool is_extended = loader_load_boot(symbol_intern(extended.class)) != NULL;
    return lone_bean(self, &type, is_extended ? &extended : &plain, "MarkCompact");
}

static void Memory_setVerboseGC(Thread *self, Object *bean, bool on) { vm_options.verbose_gc = on; }

static int64_t Collector_getCollectionCount(Thread *self) { return (int64_t)heap_usage().collections; }

static int64_t Collector_getCollectionTime(Thread *self) {
    return (int64_t)heap_usage().pause_nanoseconds / NANOS_PER_MILLI;
}

NATIVES(Memory_natives, "sun/management/MemoryImpl", {"getMemoryUsage0", NULL, Memory_getMemoryUsage0},
        {"getMemoryPools0", NULL, Memory_getMemoryPools0}, {"getMemoryManagers0", NULL, Memory_getMemoryManagers0},
        {"setVerboseGC", NULL, Memory_setVerboseGC});

NATIVES(Manager_natives, "sun/management/MemoryManagerImpl", {"getMemoryPools0", NULL, Memory_getMemoryPools0});

NATIVES(Pool_natives, "sun/management/MemoryPoolImpl", {"getUsage0", NULL, Pool_getUsage0},
        {"getPeakUsage0", NULL, Pool_getPeakUsage0}, {"getCollectionUsage0", NULL, Pool_getCollectionUsage0},
        {"resetPeakUsage0", NULL, Pool_resetPeakUsage0}, {"getMemoryManagers0", NULL, Memory_getMemoryManagers0});

/* No details of a collection are kept, and so a listener hears of none. */
NATIVES(CollectorExtension_natives, "com/sun/management/internal/GarbageCollectorExtImpl",
        {"setNotificationEnabled", NULL, NULL});
NATIVES(GcInfoBuilder_natives, "com/sun/management/internal/GcInfoBuilder", {"getNumGcExtAttributes", NULL, NULL},
        {"fillGcAttributeInfo", NULL, NULL}, {"getLastGcInfo0", NULL, NULL});

NATIVES(Collector_natives, "sun/management/GarbageCollectorImpl",
        {"getCollectionCount", NULL, Collector_getCollectionCount},
        {"getCollectionTime", NULL, Collector_getCollectionTime});
