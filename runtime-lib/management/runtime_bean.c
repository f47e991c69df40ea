/* sun.management.VMManagementImpl: what the runtime, class-loading and thread beans count, and which services exist.
 * The operating system's bean needs nothing from the VM. */
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/threads/services.h"
#include "runtime-lib/threads/threads.h"
#include "threads/registry.h"
#include "vm/classes/loader.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"
#include "vm/options.h"
#include "vm/threading/java_thread.h"
#include <unistd.h>

static Object *Management_getVersion0(Thread *self) { return string_new(self, jdk.management_version); }

static void Management_initOptionalSupportFields(Thread *self) {
    static KnownField supported[] = {
        {.class = "sun/management/VMManagementImpl", .name = "currentThreadCpuTimeSupport"},
        {.class = "sun/management/VMManagementImpl", .name = "otherThreadCpuTimeSupport"},
        {.class = "sun/management/VMManagementImpl", .name = "objectMonitorUsageSupport"},
        {.class = "sun/management/VMManagementImpl", .name = "synchronizerUsageSupport"},
    };
    for (size_t i = 0; i < sizeof supported / sizeof *supported; i++)
        field_set(NULL, &supported[i], slot_int(true));
}

static bool Management_isThreadCpuTimeEnabled(Thread *self) { return true; }
static int32_t Management_getProcessId(Thread *self) { return getpid(); }
static int64_t Management_getStartupTime(Thread *self) { return threads_start_wall_time / NANOS_PER_MILLI; }
static int64_t Management_getUptime0(Thread *self) { return (clock_now() - threads_start_time) / NANOS_PER_MILLI; }

static int64_t Management_getTotalClassCount(Thread *self) { return (int64_t)loader_class_counts().loaded; }
static int64_t Management_getUnloadedClassCount(Thread *self) { return (int64_t)loader_class_counts().unloaded; }
static bool Management_getVerboseClass(Thread *self) { return vm_options.verbose_class; }
static bool Management_getVerboseGC(Thread *self) { return vm_options.verbose_gc; }
static void ClassLoading_setVerboseClass(Thread *self, bool on) { vm_options.verbose_class = on; }

static int32_t count_threads(Thread *self, bool daemons_only) {
    RootList threads;
    root_list_open(self, &threads);
    services_list_threads(self, &threads);
    int32_t count = 0;
    for (size_t i = 0; i < root_list_length(&threads); i++)
        count += !daemons_only || java_thread_is_daemon(root_list_items(&threads)[i]);
    root_list_close(&threads);
    return count;
}

static int32_t Management_getLiveThreadCount(Thread *self) { return count_threads(self, false); }
static int32_t Management_getDaemonThreadCount(Thread *self) { return count_threads(self, true); }

static int32_t Management_getPeakThreadCount(Thread *self) {
    services_wake(self);
    return (int32_t)thread_counts().peak;
}

static int64_t Management_getTotalThreadCount(Thread *self) {
    services_wake(self);
    return (int64_t)thread_counts().started;
}

NATIVES(Management_natives, "sun/management/VMManagementImpl", {"getVersion0", NULL, Management_getVersion0},
        {"initOptionalSupportFields", NULL, Management_initOptionalSupportFields},
        {"isThreadCpuTimeEnabled", NULL, Management_isThreadCpuTimeEnabled},
        {"isThreadContentionMonitoringEnabled", NULL, NULL}, {"isThreadAllocatedMemoryEnabled", NULL, NULL},
        {"getProcessId", NULL, Management_getProcessId}, {"getStartupTime", NULL, Management_getStartupTime},
        {"getUptime0", NULL, Management_getUptime0}, {"getTotalClassCount", NULL, Management_getTotalClassCount},
        {"getUnloadedClassCount", NULL, Management_getUnloadedClassCount},
        {"getVerboseClass", NULL, Management_getVerboseClass}, {"getVerboseGC", NULL, Management_getVerboseGC},
        {"getLiveThreadCount", NULL, Management_getLiveThreadCount},
        {"getDaemonThreadCount", NULL, Management_getDaemonThreadCount},
        {"getPeakThreadCount", NULL, Management_getPeakThreadCount},
        {"getTotalThreadCount", NULL, Management_getTotalThreadCount});

/* Bobbin has none of HotSpot's flags, so asking for one is an IllegalArgumentException. */
static Array *Flag_getAllFlagNames(Thread *self) { return array_new_of(self, known_class(&string_class), 0); }

NATIVES(Flag_natives, "com/sun/management/internal/Flag", {"initialize", NULL, NULL}, {"getFlags", NULL, NULL},
        {"getInternalFlagCount", NULL, NULL}, {"getAllFlagNames", NULL, Flag_getAllFlagNames});

NATIVES(ClassLoading_natives, "sun/management/ClassLoadingImpl",
        {"setVerboseClass", NULL, ClassLoading_setVerboseClass});
