/* The memory bean and the collector's. The heap is not divided, so there are no memory pools. */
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

/* Outside the heap, classes and translated code come from malloc. */
static Object *Memory_getMemoryUsage0(Thread *self, Object *bean, bool in_heap) {
    if (!in_heap) {
        struct mallinfo2 usage = mallinfo2();
        return usage_new(self, UNDEFINED, usage.uordblks + usage.hblkhd, usage.arena + usage.hblkhd, UNDEFINED);
    }
    HeapUsage usage = heap_usage();
    int64_t initial = vm_options.initial_heap != 0 ? (int64_t)vm_options.initial_heap : UNDEFINED;
    return usage_new(self, initial, usage.used, usage.committed, (int64_t)usage.maximum);
}

static Array *Memory_getMemoryPools0(Thread *self) {
    static KnownClass pool_class = {.name = "java/lang/management/MemoryPoolMXBean"};
    return array_new_of(self, known_class(&pool_class), 0);
}

static Array *Memory_getMemoryManagers0(Thread *self) {
    static KnownClass manager_class = {.name = "java/lang/management/MemoryManagerMXBean"};
    static KnownMethod plain = {
        .class = "sun/management/GarbageCollectorImpl", .name = "<init>", .descriptor = "(Ljava/lang/String;)V"};
    static KnownMethod extended = {.class = "com/sun/management/internal/GarbageCollectorExtImpl",
                                   .name = "<init>",
                                   .descriptor = "(Ljava/lang/String;)V"};
    Method *constructor = known_method(loader_load_boot(symbol_intern(extended.class)) != NULL ? &extended : &plain);
    Object *name = string_new(self, "MarkCompact");
    Object *collector = name != NULL ? call_new(self, constructor, (Slot[]){slot_ref(name)}) : NULL;
    KEEP(self, collector);
    Array *managers = collector != NULL ? array_new_of(self, known_class(&manager_class), 1) : NULL;
    if (managers != NULL)
        array_references(managers)[0] = collector;
    return managers;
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

NATIVES(Collector_natives, "sun/management/GarbageCollectorImpl",
        {"getCollectionCount", NULL, Collector_getCollectionCount},
        {"getCollectionTime", NULL, Collector_getCollectionTime});
