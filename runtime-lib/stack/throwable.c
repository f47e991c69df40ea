/* java.lang.Throwable, NullPointerException and StackTraceElement, over vm/backtrace.h. */
#include "runtime-lib/natives.h"
#include "vm/backtrace.h"
#include "vm/classes/known.h"
#include "vm/handle.h"
#include "vm/java_string.h"
#include "vm/null_message.h"

static KnownField backtrace_field = {.class = "java/lang/Throwable", .name = "backtrace"};

/* A backtrace omits hidden frames, so the null that one of them met would be blamed on its caller's bytecode. Such an
 * exception gets no helpful message: it is marked as having worked its message out already. */
static void omit_message_if_hidden(const Thread *self, Object *exception) {
    static KnownField state = {.class = "java/lang/NullPointerException", .name = "extendedMessageState"};
    enum { MESSAGE_COMPUTED = 2 };
    Frame frame = stack_top(self);
    while (frame.method != NULL && class_is_subtype(exception->class, frame.method->class))
        frame = stack_caller(frame);
    if (frame.method != NULL && method_is_hidden(frame.method))
        field_set(exception, &state, slot_int(MESSAGE_COMPUTED));
}

static Object *Throwable_fillInStackTrace(Thread *self, Object *throwable, int32_t unused) {
    static KnownClass null_pointer = {.name = "java/lang/NullPointerException"};
    if (throwable->class == known_class(&null_pointer))
        omit_message_if_hidden(self, throwable);
    KEEP(self, throwable);
    backtrace_fill_in(self, throwable);
    return throwable;
}

static Object *NullPointerException_getExtendedNPEMessage(Thread *self, Object *exception) {
    const Object *backtrace = field_get(exception, &backtrace_field).ref;
    if (backtrace == NULL || backtrace_length(backtrace) == 0)
        return NULL;
    BacktraceEntry top = backtrace_entry(backtrace, 0);
    Buffer text = {0};
    bool described =
        !(top.method->access & ACC_NATIVE) && null_message_describe(&text, top.method, (int)top.bytecode_offset);
    Object *message = described ? string_new(self, buffer_text(&text)) : NULL;
    buffer_free(&text);
    return message;
}

static void StackTraceElement_initFromBacktrace(Thread *self, Array *elements, Object *backtrace, int32_t depth) {
    KEEP(self, elements);
    KEEP(self, backtrace);
    size_t count = backtrace != NULL ? backtrace_length(backtrace) : 0;
    for (size_t i = 0; i < count && i < (size_t)depth && self->exception == NULL; i++)
        backtrace_fill_element(self, array_references(elements)[i], backtrace_entry(backtrace, i));
}

/* JDK 17. */
static void StackTraceElement_initFromThrowable(Thread *self, Array *elements, Object *throwable) {
    StackTraceElement_initFromBacktrace(self, elements, field_get(throwable, &backtrace_field).ref, elements->length);
}

NATIVES(Throwable_natives, "java/lang/Throwable", {"fillInStackTrace", NULL, Throwable_fillInStackTrace});
NATIVES(NullPointerException_natives, "java/lang/NullPointerException",
        {"getExtendedNPEMessage", NULL, NullPointerException_getExtendedNPEMessage});
NATIVES(StackTraceElement_natives, "java/lang/StackTraceElement",
        {"initStackTraceElements", "([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V",
         StackTraceElement_initFromBacktrace},
        {"initStackTraceElements", "([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V",
         StackTraceElement_initFromThrowable});
