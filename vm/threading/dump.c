#include "vm/threading/dump.h"

#include "threads/registry.h"
#include "threads/safepoint.h"
#include "vm/threading/deadlock.h"
#include "vm/threading/describe.h"
#include "vm/threading/inspection.h"
#include "vm/threading/java_thread.h"
#include <dlfcn.h>
#include <inttypes.h>
#include <link.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { UNMOUNTED_FIBER_LIMIT = 1000 };

/* jstack's words for each wait: on the thread's first line, after its state, and before the awaited object. */
static const struct {
    const char *summary, *detail, *verb;
} WAIT_WORDS[WAIT_SHUTDOWN + 1] = {
    [WAIT_NONE] = {"runnable", NULL, NULL},
    [WAIT_SLEEP] = {NULL, "sleeping", NULL},
    [WAIT_PARK] = {NULL, "parking", "parking to wait for "},
    [WAIT_MONITOR_ENTER] = {"waiting for monitor entry", "on object monitor", "waiting to lock"},
    [WAIT_MONITOR_WAIT] = {"in Object.wait()", "on object monitor", "waiting on"},
    [WAIT_SHUTDOWN] = {NULL, "on shutdown", NULL},
};

static const char *state_name(uint32_t state) {
    if (state & THREAD_BLOCKED_ON_MONITOR_ENTER)
        return "BLOCKED";
    if (state & THREAD_WAITING)
        return state & THREAD_WAITING_WITH_TIMEOUT ? "TIMED_WAITING" : "WAITING";
    return "RUNNABLE";
}

static void dump_heading(Buffer *text, Thread *thread, uint32_t state) {
    NativeThread *native = &thread->native;
    const char *summary = WAIT_WORDS[native->wait.kind].summary, *detail = WAIT_WORDS[native->wait.kind].detail;
    describe_thread(text, thread);
    buffer_printf(text, " #%" PRId64 "%s prio=%d cpu=%.2fms tid=0x%016" PRIxPTR " nid=%d %s%s\n",
                  java_thread_id(thread->object), native->daemon ? " daemon" : "", native->priority,
                  (double)thread_cpu_time(native, false) / NANOS_PER_MILLI, (uintptr_t)thread, native->kernel_id,
                  summary != NULL ? summary : "waiting on condition", state & THREAD_SUSPENDED ? " (suspended)" : "");
    buffer_printf(text, "   java.lang.Thread.State: %s", state_name(state));
    if (detail != NULL)
        buffer_printf(text, " (%s)", detail);
    buffer_append_char(text, '\n');
}

static void dump_object(Buffer *text, const char *verb, const Object *object) {
    buffer_printf(text, "\t- %s%s", verb, *verb != '\0' ? " " : "");
    describe_object(text, object);
    buffer_append_char(text, '\n');
}

static const char *awaited_verb(const Inspection *inspection, WaitKind kind) {
    bool in_wait = inspection_frame(inspection, 0).method->class == known_class(&object_class);
    return kind == WAIT_MONITOR_ENTER && in_wait ? "waiting to re-lock in wait()" : WAIT_WORDS[kind].verb;
}

static void dump_stack(Buffer *text, const Inspection *inspection, const Wait *wait) {
    const int32_t *monitor_depths = (const int32_t *)inspection->monitor_depths.data;
    size_t next = 0;
    for (size_t depth = 0; depth < inspection_depth(inspection); depth++) {
        describe_frame(text, inspection_frame(inspection, depth));
        if (depth == 0 && inspection->awaited != NULL)
            dump_object(text, awaited_verb(inspection, wait->kind), inspection->awaited);
        if (depth == 0 && wait->kind == WAIT_CLASS_INITIALIZATION)
            buffer_printf(text, "\t- waiting on the Class initialization monitor for %s\n",
                          class_java_name(wait->subject));
        for (; next < root_list_length(&inspection->monitors) && monitor_depths[next] <= (int32_t)depth; next++)
            dump_object(text, "locked", root_list_items(&inspection->monitors)[next]);
    }
}

static void dump_synchronizers(Thread *self, Buffer *text, const Thread *thread, const RootList *synchronizers) {
    RootList owned;
    root_list_open(self, &owned);
    inspect_synchronizers_of(synchronizers, thread->object, &owned);
    buffer_append_text(text, "\n   Locked ownable synchronizers:\n");
    for (size_t i = 0; i < root_list_length(&owned); i++)
        dump_object(text, "", root_list_items(&owned)[i]);
    buffer_append_text(text, root_list_length(&owned) == 0 ? "\t- None\n\n" : "\n");
    root_list_close(&owned);
}

static void dump_thread(Thread *self, Buffer *text, Thread *thread, const RootList *synchronizers) {
    Inspection inspection;
    inspection_open(self, &inspection, BACKTRACE_LIMIT);
    inspection_take_held(&inspection, thread);
    if (inspection.state != 0) {
        dump_heading(text, thread, inspection.state);
        dump_stack(text, &inspection, &thread->native.wait);
        dump_synchronizers(self, text, thread, synchronizers);
    }
    inspection_close(&inspection);
}

static void dump_fiber(Thread *self, Buffer *text, const Fiber *fiber) {
    Inspection inspection;
    inspection_open(self, &inspection, BACKTRACE_LIMIT);
    inspection_take_fiber(&inspection, fiber);
    describe_fiber(text, fiber);
    Thread *carrier = fiber_carrier(fiber);
    if (carrier != NULL) {
        buffer_append_text(text, " mounted on ");
        describe_thread(text, carrier);
    }
    buffer_printf(text, "\n   java.lang.Thread.State: %s\n", state_name(inspection.state));
    Wait unmounted = {.kind = inspect_wait_kind(inspection.state)};
    if (unmounted.kind == WAIT_NONE)
        inspection.awaited = NULL; /* It has been woken, and has yet to notice. */
    dump_stack(text, &inspection, carrier != NULL ? &carrier->native.wait : &unmounted);
    buffer_append_char(text, '\n');
    inspection_close(&inspection);
}

static void dump_fibers(Thread *self, Buffer *text) {
    size_t unmounted = 0;
    for (Fiber *fiber = NULL; (fiber = fiber_next(fiber)) != NULL;)
        if (fiber->mounted || ++unmounted <= UNMOUNTED_FIBER_LIMIT)
            dump_fiber(self, text, fiber);
    if (unmounted > UNMOUNTED_FIBER_LIMIT)
        buffer_printf(text, "%zu more fibers are not mounted, and are not shown.\n\n",
                      unmounted - UNMOUNTED_FIBER_LIMIT);
}

void dump_threads(Thread *self) {
    char date[32];
    time_t now = clock_wall() / NANOS_PER_SECOND;
    strftime(date, sizeof date, "%F %T", localtime_r(&now, &(struct tm){0}));
    Buffer text = {0};
    buffer_printf(&text, "%s\nFull thread dump Bobbin:\n\n", date);

    RootList synchronizers;
    root_list_open(self, &synchronizers);
    safepoint_stop_world(&self->native);
    inspect_synchronizers(self, &synchronizers);
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        dump_thread(self, &text, (Thread *)thread, &synchronizers);
    dump_fibers(self, &text);
    deadlock_describe(&text);
    safepoint_resume_world(&self->native);
    root_list_close(&synchronizers);
    describe_print(self, stdout, &text);
}

/* The damage may make any of this fault again, so each line is written as soon as it is known. */
void dump_crash(int number, const siginfo_t *information, const void *program_counter) {
    dprintf(STDERR_FILENO, "\nBobbin crashed: SIG%s at address %p, from the instruction at %p\n", sigabbrev_np(number),
            information->si_addr, program_counter);
    Dl_info place;
    struct link_map *file;
    if (dladdr1(program_counter, &place, (void **)&file, RTLD_DL_LINKMAP) != 0)
        dprintf(STDERR_FILENO, "In %s, %s\nFor the source line, run: addr2line -fipe %s %#" PRIxPTR "\n",
                place.dli_fname, place.dli_sname != NULL ? place.dli_sname : "in a function that it does not export",
                place.dli_fname, (uintptr_t)program_counter - file->l_addr);
    Thread *self = thread_self();
    if (self == NULL)
        return;
    dprintf(STDERR_FILENO, "Java stack of \"%s\":\n", self->native.name);
    backtrace_print(self);
}
