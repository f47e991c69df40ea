/* java.lang.Throwable, NullPointerException and StackTraceElement, over vm/backtrace.h. */
#include "runtime-lib/boot.h"
#include "runtime-lib/natives.h"
#include "vm/backtrace.h"
#include "vm/classes/known.h"
#include "vm/handle.h"
#include "vm/java_string.h"
#include "vm/null_message.h"

static KnownField backtrace_field = {.class = "java/lang/Throwable", .name = "backtrace"};

static Object *Throwable_fillInStackTrace(Thread *self, Object *throwable, int32_t unused) {
    KEEP(self, throwable);
    backtrace_fill_in(self, throwable);
    return throwable;
}

static Object *NullPointerException_getExtendedNPEMessage(Thread *self, Object *exception) {
    const Object *backtrace = field_get(exception, &backtrace_field).ref;
    if (boot_options.bare_null_messages || backtrace == NULL || backtrace_length(backtrace) == 0 ||
        backtrace_hides_top(backtrace))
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
