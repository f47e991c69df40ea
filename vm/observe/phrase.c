#include "vm/observe/phrase.h"

#include "classfile/attributes.h"
#include "threads/owner.h"
#include "vm/backtrace.h"
#include "vm/classes/class.h"
#include "vm/observe/values.h"
#include "vm/threading/inspection.h"
#include <inttypes.h>

static int64_t start_time;

void phrase_start(void) {
    start_time = clock_now();
    values_start();
}

int64_t phrase_elapsed(int64_t time) { return time - start_time; }

static void print_thread(Buffer *text, const char *before, const NativeThread *thread) {
    if (thread != NULL)
        buffer_printf(text, "%s\"%.*s\"", before, THREAD_NAME_SIZE, thread->name);
    else
        buffer_printf(text, "%sa fiber", before);
}

static void print_owner(Buffer *text, const char *before, int64_t id) {
    Owner owner = id != 0 ? owner_find((OwnerId)id) : (Owner){0};
    if (owner.thread != NULL || owner.fiber != NULL)
        print_thread(text, before, owner.thread);
}

static void print_millis(Buffer *text, const char *before, int64_t nanos) {
    buffer_printf(text, "%s%.3f ms", before, (double)nanos / NANOS_PER_MILLI);
}

static void print_state(Buffer *text, const Event *event) {
    const Wait *wait = &event->peer->wait;
    const Object *awaited = inspect_awaited((Thread *)event->peer);
    buffer_append_text(text, event->text);
    if (awaited != NULL) {
        buffer_append_text(text, " on ");
        values_print_object(text, awaited);
    }
    if (wait->kind == WAIT_CLASS_INITIALIZATION)
        buffer_printf(text, " of %s", class_java_name(wait->subject));
    if (wait->deadline != DEADLINE_NEVER)
        print_millis(text, ", up to ", wait->deadline > event->time ? wait->deadline - event->time : 0);
}

static void print_monitor(Buffer *text, const Event *event) {
    values_print_object(text, event->subject);
    switch (event->kind) {
    case EVENT_MONITOR_REVOKE: return print_owner(text, ", from ", event->value);
    case EVENT_MONITOR_INFLATE: return buffer_printf(text, ", for %s", event->text);
    case EVENT_MONITOR_CONTEND: return print_owner(text, ", held by ", event->value);
    case EVENT_MONITOR_HAND_OVER:
    case EVENT_MONITOR_NOTIFY: return print_thread(text, ", to ", event->peer);
    default: return;
    }
}

void phrase_detail(Buffer *text, const Event *event) {
    if (event_category(event->kind) == CATEGORY_MONITOR)
        return print_monitor(text, event);
    if (event_category(event->kind) == CATEGORY_FIBER)
        return buffer_printf(text, "fiber %" PRId64 "%s%s", event->value, event->text != NULL ? ", " : "",
                             event->text != NULL ? event->text : "");
    switch (event->kind) {
    case EVENT_THROW:
        values_print_object(text, event->subject);
        return buffer_printf(text, event->value ? " is caught in %s" : " leaves %s", phrase_stack(event).method->name);
    case EVENT_THREAD_STATE: return print_state(text, event);
    case EVENT_THREAD_SUSPEND:
    case EVENT_THREAD_RESUME:
        print_thread(text, "", event->peer);
        return buffer_printf(text, ", count %" PRId64, event->value);
    case EVENT_THREAD_SWITCH:
        print_thread(text, "to ", event->peer);
        return buffer_printf(text, " at step %" PRId64 ": %s", event->value, event->text);
    case EVENT_PARK: return buffer_append_text(text, event->value ? "takes the permit" : "no permit");
    case EVENT_INTERRUPT_TAKEN: return buffer_append_text(text, "the flag is cleared");
    case EVENT_SAFEPOINT_REACHED:
    case EVENT_SAFEPOINT_RESUME: return print_millis(text, "after ", event->value);
    case EVENT_GC_BEGIN:
    case EVENT_GC_END: return buffer_printf(text, "%s, %" PRId64 " KB in use", event->text, event->value / 1024);
    case EVENT_SHUTDOWN_HOOK: return buffer_printf(text, "slot %" PRId64, event->value);
    case EVENT_SIGNAL:
        return event->text != NULL ? buffer_printf(text, "SIG%s", event->text)
                                   : buffer_printf(text, "%" PRId64, event->value);
    default:
        if (event->peer != NULL)
            print_thread(text, "", event->peer);
        else if (event->text != NULL)
            buffer_append_text(text, event->text);
    }
}

Frame phrase_stack(const Event *event) {
    /* A notified thread may be waking at a timeout, and a thread that passes the turn may be in a safe region. */
    bool is_about_another = event->kind == EVENT_THREAD_STATE && event->peer != event->thread;
    if (event->thread == NULL || is_about_another || event->kind == EVENT_THREAD_SWITCH)
        return (Frame){0};
    return stack_top((Thread *)event->thread);
}

void phrase_place(Buffer *text, Frame frame) {
    if (frame.method == NULL)
        return;
    Symbol source = classfile_source_file(frame.method->class->file);
    int line = method_line(frame.method, frame_bytecode_offset(frame));
    buffer_append_text(text, source != NULL ? source : class_java_name(frame.method->class));
    if (line >= 0)
        buffer_printf(text, ":%d", line);
}
