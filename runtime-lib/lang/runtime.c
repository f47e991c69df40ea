/* java.lang.Runtime */
#include "runtime-lib/boot.h"
#include "runtime-lib/natives.h"
#include "vm/heap/heap.h"
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* How many processors' worth of time the container may use, rounded up; zero for no limit. */
static long container_processor_limit(void) {
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (file == NULL)
        return 0;
    char line[64] = "", *rest; /* "quota period", where a quota of "max" reads as zero. */
    bool has_line = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    long quota = strtol(line, &rest, 10), period = strtol(rest, NULL, 10);
    return has_line && period > 0 ? (quota + period - 1) / period : 0;
}

int32_t runtime_processor_count(void) {
    static _Atomic long limit = -1; /* Read once: some programs ask in a loop. */
    if (boot_options.processor_count != 0)
        return (int32_t)boot_options.processor_count;
    if (limit < 0)
        limit = container_processor_limit();
    cpu_set_t allowed;
    long count =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    return (int32_t)(limit > 0 && limit < count ? limit : count);
}

static int32_t Runtime_availableProcessors(Thread *self, Object *runtime) { return runtime_processor_count(); }
static int64_t Runtime_totalMemory(Thread *self, Object *runtime) { return (int64_t)heap_usage().committed; }
static int64_t Runtime_maxMemory(Thread *self, Object *runtime) { return (int64_t)heap_usage().maximum; }
static void Runtime_gc(Thread *self, Object *runtime) { heap_collect(self); }

static int64_t Runtime_freeMemory(Thread *self, Object *runtime) {
    HeapUsage usage = heap_usage();
    return (int64_t)(usage.committed - usage.used);
}

NATIVES(Runtime_natives, "java/lang/Runtime", {"availableProcessors", NULL, Runtime_availableProcessors},
        {"totalMemory", NULL, Runtime_totalMemory}, {"maxMemory", NULL, Runtime_maxMemory},
        {"freeMemory", NULL, Runtime_freeMemory}, {"gc", NULL, Runtime_gc});
