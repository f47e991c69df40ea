#include "vm/schedule/report.h"

#include "threads/registry.h"
#include "threads/safepoint.h"
#include "vm/classes/class.h"
#include "vm/schedule/steps.h"
#include "vm/threading/deadlock.h"
#include "vm/threading/describe.h"
#include "vm/threading/inspection.h"
#include "vm/threading/lifecycle.h"

#include <inttypes.h>

static void describe_line(Buffer *text, Frame frame) {
    backtrace_describe(text, (BacktraceEntry){frame.method, frame_bytecode_offset(frame)});
}

/* Appends nothing for a thread that has no frames. */
static void describe_position(Buffer *text, const Thread *thread) {
    Frame top = {0}, called = {0}, frame = stack_top(thread);
    for (; frame.method != NULL && !method_is_in_program(frame.method); frame = stack_caller(frame)) {
        called = method_is_hidden(frame.method) ? called : frame;
        top = top.method == NULL ? called : top;
    }
    if (frame.method == NULL && top.method == NULL)
        return;
    buffer_append_text(text, "at ");
    describe_line(text, frame.method != NULL ? frame : top);
    if (frame.method != NULL && called.method != NULL)
        buffer_printf(text, ", in %s.%s", class_java_name(called.method->class), called.method->name);
}

void report_locate(NativeThread *thread, char place[SCHEDULE_PLACE_SIZE]) {
    Buffer text = {0};
    describe_position(&text, (Thread *)thread);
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

static void report_thread(Buffer *text, Thread *thread) {
    WaitKind kind = thread->native.wait.kind;
    buffer_append_text(text, "  ");
    describe_thread(text, thread);
    if (kind != WAIT_NONE)
        buffer_printf(text, " waits (%s)", wait_kind_name(kind));
    else
        buffer_append_text(text, thread_state(&thread->native) & THREAD_IN_NATIVE ? " is in native code" : " runs");
    if (inspect_awaited(thread) != NULL) {
        buffer_append_text(text, " on ");
        describe_object(text, inspect_awaited(thread));
    }
    buffer_append_text(text, "\n\t");
    describe_position(text, thread);
    buffer_append_char(text, '\n');
}

void report_threads(Thread *self, Buffer *text) {
    safepoint_stop_world(&self->native);
    deadlock_describe(text);
    buffer_append_text(text, "The program's threads:\n");
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        if (thread->group == &program_threads && stack_top((Thread *)thread).method != NULL)
            report_thread(text, (Thread *)thread);
    safepoint_resume_world(&self->native);
}
