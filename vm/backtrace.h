/* vm/backtrace.h: a snapshot of a guest stack, as a Throwable or a thread dump keeps it. It is cheap to take, since
 * names and lines are looked up only when someone reads it. */
#pragma once

#include "classfile/buffer.h"
#include "vm/interpreter/stack.h"

typedef struct {
    Method *method;
    int64_t bytecode_offset;
} BacktraceEntry;

enum { BACKTRACE_LIMIT = 1024 };

/* These reach no safepoint. */
bool method_is_hidden(const Method *method);                /* Left out of stack traces. */
int method_line(const Method *method, int bytecode_offset); /* -1 if unknown, -2 if native. */
static inline BacktraceEntry backtrace_entry_of(Frame frame) {
    return (BacktraceEntry){frame.method, frame_bytecode_offset(frame)};
}
void backtrace_describe(Buffer *text, BacktraceEntry entry); /* pkg.Class.method(File.java:12) */
/* For a VM that is going down: every frame on stderr, each line written before the next frame is read. */
void backtrace_print(const Thread *thread);

/* These read a Throwable's `backtrace`, which also keeps the classes of its entries loaded. */
size_t backtrace_length(const Object *backtrace);
BacktraceEntry backtrace_entry(const Object *backtrace, size_t index);
/* True if the throwable was made in a hidden frame, so that its first entry is not where it was thrown. */
bool backtrace_hides_top(const Object *backtrace);
/* Sets the throwable's `backtrace` and `depth` from the caller's stack, less the frames that are constructing it. */
void backtrace_fill_in(Thread *self, Object *throwable);
/* Gives `throwable` the stack trace of `original`. Reaches no safepoint. */
void backtrace_copy(Object *throwable, const Object *original);
/* Fills in one existing StackTraceElement. */
void backtrace_fill_element(Thread *self, Object *element, BacktraceEntry entry);
