#include "vm/schedule/report.h"

#include "threads/registry.h"
#include "threads/safepoint.h"
#include "vm/classes/class.h"
#include "vm/fibers/fiber.h"
#include "vm/schedule/steps.h"
#include "vm/threading/deadlock.h"
#include "vm/threading/describe.h"
#include "vm/threading/inspection.h"

#include <inttypes.h>

enum { MOST_FIBERS = 50 };

/* Appends nothing for a thread that has no frames. */
static void describe_position(Buffer *text, Frame frame) {
    Frame top = {0}, called = {0};
    for (; frame.method != NULL && !method_is_in_program(frame.method); frame = stack_caller(frame)) {
        called = method_is_hidden(frame.method) ? called : frame;
        top = top.method == NULL ? called : top;
    }
    if (frame.method == NULL && top.method == NULL)
        return;
    buffer_append_text(text, "at ");
    backtrace_describe(text, backtrace_entry_of(frame.method != NULL ? frame : top));
    if (frame.method != NULL && called.method != NULL)
        buffer_printf(text, ", in %s.%s", class_java_name(called.method->class), called.method->name);
}

void report_locate(NativeThread *thread, char place[SCHEDULE_PLACE_SIZE]) {
    Buffer text = {0};
    const Thread *self = (Thread *)thread;
    describe_position(&text, stack_top(self));
    if (self->fiber != NULL && thread->mode == MODE_GUEST) { /* Its name is in the heap. */
        buffer_append_text(&text, ", as ");
        describe_fiber(&text, self->fiber);
    }
    snprintf(place, SCHEDULE_PLACE_SIZE, "%s", buffer_text(&text));
    buffer_free(&text);
}

void report_switches(Buffer *text) {
    ScheduleSwitch history[SCHEDULE_HISTORY_SIZE];
    size_t count = schedule_history(history);
    buffer_append_text(text, count > 0 ? "The last thread switches:\n" : "There were no thread switches.\n");
    for (const ScheduleSwitch *entry = history; entry < history + count; entry++)
        buffer_printf(text, "  step %-7" PRIu64 " \"%s\" -> \"%s\": %s%s%s\n", entry->step, entry->from, entry->to,
                      entry->reason, *entry->place != '\0' ? " " : "", entry->place);
}

static void report_activity(Buffer *text, WaitKind kind, const Object *awaited, Frame top) {
    if (kind != WAIT_NONE)
        buffer_printf(text, " waits (%s)", wait_kind_name(kind));
    else
        buffer_append_text(text,
                           top.method != NULL && (top.method->access & ACC_NATIVE) ? " is in native code" : " runs");
    if (awaited != NULL) {
        buffer_append_text(text, " on ");
        describe_object(text, awaited);
    }
    buffer_append_text(text, "\n\t");
    describe_position(text, top);
    buffer_append_char(text, '\n');
}

/* A carrier stands for the fiber that it has mounted. */
static void report_thread(Buffer *text, Thread *thread) {
    buffer_append_text(text, "  ");
    if (thread->fiber != NULL)
        describe_fiber(text, thread->fiber);
    else
        describe_thread(text, thread);
    report_activity(text, thread->native.wait.kind, inspect_awaited(thread), stack_top(thread));
}

static void report_fibers(Buffer *text) {
    size_t count = 0;
    for (Fiber *fiber = NULL; (fiber = fiber_next(fiber)) != NULL;) {
        if (fiber->mounted || fiber_top(fiber).method == NULL || ++count > MOST_FIBERS)
            continue;
        buffer_append_text(text, "  ");
        describe_fiber(text, fiber);
        report_activity(text, inspect_wait_kind(fiber_state(fiber)), inspect_fiber_awaited(fiber), fiber_top(fiber));
    }
    if (count > MOST_FIBERS)
        buffer_printf(text, "  and %zu more fibers\n", count - MOST_FIBERS);
}

/* A pool's idle daemon, or a thread of the VM's, has nothing to do with the failure. */
static bool is_worth_reporting(const Thread *thread) {
    Frame frame = stack_top(thread);
    while (thread->native.daemon && frame.method != NULL && !method_is_in_program(frame.method))
        frame = stack_caller(frame);
    return frame.method != NULL;
}

void report_threads(Thread *self, Buffer *text) {
    safepoint_stop_world(&self->native);
    deadlock_describe(text);
    buffer_append_text(text, "The program's threads:\n");
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        if (is_worth_reporting((Thread *)thread))
            report_thread(text, (Thread *)thread);
    report_fibers(text);
    safepoint_resume_world(&self->native);
}
