#include "vm/observe/stats.h"
#include "vm/fibers/counts.h"

#include "threads/event.h"
#include "threads/registry.h"
#include "vm/classes/loader.h"
#include "vm/heap/heap.h"
#include "vm/threading/describe.h"
#include <inttypes.h>

static void count_row(Buffer *text, const char *label, uint64_t count) {
    buffer_printf(text, "  %-28s %12" PRIu64 "\n", label, count);
}

static void time_row(Buffer *text, const char *label, uint64_t nanos) {
    buffer_printf(text, "  %-28s %12.3f ms\n", label, (double)nanos / NANOS_PER_MILLI);
}

void stats_print(Thread *self) {
    ClassCounts classes = loader_class_counts();
    ThreadCounts threads = thread_counts();
    HeapUsage heap = heap_usage();
    FiberCounts fibers = fiber_counts(self);
    Buffer text = {0};
    buffer_append_text(&text, "Bobbin statistics\n");
    count_row(&text, "classes loaded", classes.loaded);
    count_row(&text, "classes unloaded", classes.unloaded);
    count_row(&text, "threads started", threads.started);
    count_row(&text, "most threads at once", threads.peak);
    count_row(&text, "fibers live", fibers.live);
    count_row(&text, "  runnable", fibers.runnable);
    count_row(&text, "  parked", fibers.parked);
    count_row(&text, "fiber switches", fibers.switches);
    count_row(&text, "  steals", fibers.steals);
    count_row(&text, "heap in use, KB", heap.used / 1024);
    count_row(&text, "collections", heap.collections);
    time_row(&text, "  total pause", heap.pause_nanoseconds);
    time_row(&text, "  longest pause", heap.longest_pause_nanoseconds);
    count_row(&text, "safepoints", thread_statistics.safepoints);
    time_row(&text, "  total time to reach", thread_statistics.nanos_to_safepoint);
    time_row(&text, "  longest time to reach", thread_statistics.longest_nanos_to_safepoint);
    time_row(&text, "  total time stopped", thread_statistics.nanos_stopped);
    count_row(&text, "one-thread callbacks", thread_statistics.safepoint_calls);
    count_row(&text, "reservations revoked", thread_statistics.revocations);
    count_row(&text, "monitors inflated", thread_statistics.inflations);
    count_row(&text, "monitors deflated", thread_statistics.deflations);
    count_row(&text, "null traps", thread_statistics.traps);
    describe_print(self, stderr, &text);
}
