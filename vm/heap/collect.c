/* vm/heap/collect.c: when a collection runs, and its steps in order. */
#include "vm/heap/collector.h"

#include "threads/event.h"
#include "threads/registry.h"
#include "threads/safepoint.h"
#include "vm/exceptions.h"
#include "vm/options.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LIVE_PER_WASTED_BYTE = 32,   /* So much garbage may stay among the old objects, to save moving them. */
    CAPACITY_PER_FREE_BYTE = 100 /* With less free than this, the program would do little but collect. */
};

static const char *const cause_names[] = {
    [CAUSE_ALLOCATION] = "Allocation Failure", [CAUSE_LAST_RESORT] = "Last Resort", [CAUSE_EXPLICIT] = "System.gc()",
    [CAUSE_CLASSES] = "Metadata GC Threshold", [CAUSE_STRESS] = "Stress",
};

static _Atomic uint64_t collections, total_pause, longest_pause, unloaded_classes;
static _Atomic size_t last_live;
static _Atomic size_t class_bytes; /* Charged since the last collection. */
static _Atomic size_t peak_before_collection;
static int64_t start_time;

bool heap_start(void) {
    start_time = clock_now();
    references_start();
    return sizing_start() && mark_start();
}

uint64_t collection_count(void) { return collections; }

HeapUsage heap_usage(void) {
    HeapUsage usage = {.maximum = space.maximum,
                       .survived = last_live,
                       .collections = collections,
                       .pause_nanoseconds = total_pause,
                       .longest_pause_nanoseconds = longest_pause,
                       .unloaded_classes = unloaded_classes};
    space_measure(&usage.used, &usage.committed);
    usage.peak = usage.used > peak_before_collection ? usage.used : peak_before_collection;
    return usage;
}

double heap_uptime(void) { return (double)(clock_now() - start_time) / NANOS_PER_SECOND; }
void heap_reset_peak(void) { peak_before_collection = 0; }

static void empty_buffers(void) {
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        ((Thread *)thread)->allocation_top = ((Thread *)thread)->allocation_end = NULL;
}

static void update_monitor_object(LockWord **object) { compact_update_weak_root((Object **)object); }

static void update_roots(void) {
    roots_visit_weak(compact_update_weak_root);
    monitors_visit(update_monitor_object);
    roots_visit_strong(compact_update_root, NULL);
    for (Loader *loader = &boot_loader; loader != NULL; loader = loader->next)
        if (loader->marked)
            loader_visit_roots(loader, compact_update_root);
}

static void compact(CollectionCause cause, size_t live) {
    uint8_t *old_top = space.top;
    uint8_t *destination = stress_is_on && cause != CAUSE_LAST_RESORT ? stress_choose_destination(live) : space.base;
    compact_plan(destination, cause == CAUSE_ALLOCATION ? live / LIVE_PER_WASTED_BYTE : 0);
    update_roots();
    compact_move();
    if (stress_is_on)
        stress_poison(destination, old_top);
}

static void report(CollectionCause cause, int64_t began, size_t used_before, size_t unloaded) {
    uint64_t pause = clock_now() - began;
    total_pause += pause;
    if (pause > longest_pause)
        longest_pause = pause;
    if (used_before > peak_before_collection)
        peak_before_collection = used_before;
    unloaded_classes += unloaded;
    uint64_t number = collections++;
    event_emit(EVENT_GC_END, (Event){.value = (int64_t)space.used, .text = cause_names[cause]});
    if (!vm_options.verbose_gc)
        return;
    dprintf(STDOUT_FILENO,
            "[%.3fs][info][gc] GC(%" PRIu64 ") Pause Full (%s) %zuK->%zuK(%zuK) %.3fms, %zu classes unloaded\n",
            heap_uptime(), number, cause_names[cause], used_before / KILOBYTE, space.used / KILOBYTE,
            space_offset(space.limit) / KILOBYTE, (double)pause / NANOS_PER_MILLI, unloaded);
}

/* The world is stopped. `request` is the size of the allocation that is waiting. */
static void run_collection(CollectionCause cause, size_t request) {
    int64_t began = clock_now();
    size_t used_before = space.used, allocated = used_before - last_live;
    event_emit(EVENT_GC_BEGIN, (Event){.value = (int64_t)used_before, .text = cause_names[cause]});
    class_bytes = 0;
    empty_buffers();
    monitors_reclaim();
    references_begin(cause == CAUSE_LAST_RESORT ? CLEAR_ALL_SOFT : CLEAR_USUAL, last_live);
    last_live = mark_heap();
    compact(cause, last_live);
    space.used = last_live;
    size_t unloaded = loader_unload_unmarked();
    sizing_adjust(allocated, request, began);
    report(cause, began, used_before, unloaded);
}

static void resume(Thread *self) {
    safepoint_resume_world(&self->native);
    if (references_on_pending != NULL && references_are_pending())
        references_on_pending(self);
}

void collect(Thread *self, CollectionCause cause) {
    safepoint_stop_world(&self->native);
    run_collection(cause, 0);
    resume(self);
}

void heap_collect(Thread *self) { collect(self, CAUSE_EXPLICIT); }

void heap_charge_for_class(Thread *self, size_t bytes) {
    size_t allowance = size_max((size_t)16 * MEGABYTE, last_live), before = atomic_fetch_add(&class_bytes, bytes);
    if (before <= allowance && before + bytes > allowance)
        collect(self, CAUSE_CLASSES);
}

void heap_visit_instances(Thread *self, Class *class, void (*visit)(Object *object, void *context), void *context) {
    references_begin(CLEAR_NONE, last_live);
    mark_heap();
    for (Object *object = NULL; (object = mark_next_object(object)) != NULL;)
        if (class_is_subtype(object->class, class))
            visit(object, context);
}

static bool is_nearly_full(void) { return space.maximum - space.used < space.maximum / CAPACITY_PER_FREE_BYTE; }

bool collect_and_claim(Thread *self, size_t least, size_t spare) {
    safepoint_stop_world(&self->native);
    bool claimed = space_claim(self, least, spare); /* Another thread may have collected while this one waited. */
    for (CollectionCause cause = CAUSE_ALLOCATION; !claimed && cause <= CAUSE_LAST_RESORT; cause++) {
        run_collection(cause, least <= space.maximum ? least : 0);
        claimed = (!is_nearly_full() || exceptions_may_use_reserve()) && space_claim(self, least, spare);
    }
    resume(self);
    return claimed;
}
