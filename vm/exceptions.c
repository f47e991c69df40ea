#include "vm/exceptions.h"

#include "vm/backtrace.h"
#include "vm/classes/loader.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"

#include <stdio.h>
#include <stdlib.h>

/* Room for an OutOfMemoryError with the longest stack trace. */
enum { RESERVE_BYTES = 2 * BACKTRACE_LIMIT * sizeof(BacktraceEntry) };

static KnownField message_field = {.class = "java/lang/Throwable", .name = "detailMessage"};
static KnownField cause_field = {.class = "java/lang/Throwable", .name = "cause"};
static KnownClass out_of_memory_class = {.name = "java/lang/OutOfMemoryError"};
static KnownClass stack_overflow_class = {.name = "java/lang/StackOverflowError"};

/* Roots. */
static Object *last_resort; /* An OutOfMemoryError with no stack trace. NULL until exceptions_start. */
static Object *reserve;     /* Let go at an OutOfMemoryError, so that even a full heap can hold its stack trace. */

/* How many exceptions this thread is in the middle of making, with constructors and without. */
static __thread unsigned constructing, assembling;

void vm_abort(const char *format, ...) {
    static __thread bool aborting;
    va_list arguments;
    va_start(arguments, format);
    fputs("bobbin: internal error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    Thread *self = thread_self();
    if (self != NULL && self->frame != NULL && !aborting) {
        aborting = true;
        backtrace_print(self);
    }
    abort();
}

bool exception_is(const Object *exception, const char *class_name) {
    /* If that class is not loaded, nothing is an instance of it. */
    const Class *class = loader_find_loaded(&boot_loader, symbol_intern(class_name));
    return exception != NULL && class != NULL && class_is_subtype(exception->class, class);
}

void exception_describe(Buffer *text, const Object *exception) {
    buffer_append_text(text, class_java_name(exception->class));
    const Object *message = field_get(exception, &message_field).ref;
    if (message != NULL) {
        buffer_append_text(text, ": ");
        string_append(text, message);
    }
}

static Method *find_constructor(const Class *class, const char *descriptor) {
    return class_declared_method(class, symbol_intern("<init>"), symbol_intern(descriptor));
}

/* Makes an exception and leaves it pending. `message` and `cause` may be null. */
static void construct(Thread *self, Class *class, Object *message, Object *cause) {
    KEEP(self, message);
    KEEP(self, cause);
    Method *constructor = NULL;
    if (message != NULL || cause != NULL)
        constructor = find_constructor(class, message != NULL ? "(Ljava/lang/String;)V" : "(Ljava/lang/Throwable;)V");
    if (constructor == NULL)
        constructor = find_constructor(class, "()V");
    if (constructor == NULL)
        constructor = find_constructor(class, "(Ljava/lang/String;)V");
    if (constructor == NULL)
        vm_abort("%s has no constructor that the VM can call", class->name);
    bool takes_cause = constructor->descriptor == symbol_intern("(Ljava/lang/Throwable;)V");

    constructing++;
    Object *exception = call_new(self, constructor, (Slot[]){slot_ref(takes_cause ? cause : message)});
    constructing--;
    if (self->exception != NULL)
        return;
    if (message != NULL && constructor->argument_count == 1)
        field_set(exception, &message_field, slot_ref(message));
    if (cause != NULL && !takes_cause)
        field_set(exception, &cause_field, slot_ref(cause));
    self->exception = exception;
}

static void throw_text(Thread *self, const char *class_name, const char *text, Object *cause) {
    KEEP(self, cause);
    exception_take(self);
    Class *class = loader_load_boot(symbol_intern(class_name));
    /* Early in start-up, a constructor that fails would otherwise fail again for ever. */
    if (class == NULL || (last_resort == NULL && constructing > 0))
        vm_abort("cannot throw %s: %s", class_name, text != NULL ? text : "(no message)");
    Object *message = string_new(self, text);
    if (self->exception == NULL)
        construct(self, class, message, cause);
}

__attribute__((format(printf, 4, 0))) static void throw_formatted(Thread *self, const char *class_name, Object *cause,
                                                                  const char *format, va_list arguments) {
    Buffer text = {0};
    if (format != NULL)
        buffer_vprintf(&text, format, arguments);
    throw_text(self, class_name, format != NULL ? buffer_text(&text) : NULL, cause);
    buffer_free(&text);
}

void throw_new(Thread *self, const char *class_name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    throw_formatted(self, class_name, NULL, format, arguments);
    va_end(arguments);
}

void throw_wrapping(Thread *self, const char *class_name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    throw_formatted(self, class_name, self->exception, format, arguments);
    va_end(arguments);
}

void throw_buffer(Thread *self, const char *class_name, Buffer *message) {
    throw_text(self, class_name, buffer_text(message), NULL);
    buffer_free(message);
}

void throw_null_pointer(Thread *self) { throw_text(self, "java/lang/NullPointerException", NULL, NULL); }

void throw_copy(Thread *self, Object *original) {
    if (find_constructor(original->class, "(Ljava/lang/String;)V") == NULL) {
        self->exception = original;
        return;
    }
    Object *cause = field_get(original, &cause_field).ref; /* The throwable itself, if none was set. */
    construct(self, original->class, field_get(original, &message_field).ref, cause != original ? cause : NULL);
}

/* Does the work of Throwable's constructor in C, for when there is no room to run Java. */
static void assemble(Thread *self, Class *class, const char *text) {
    static KnownField trace = {.class = "java/lang/Throwable", .name = "stackTrace"};
    static KnownField no_trace_yet = {.class = "java/lang/Throwable", .name = "UNASSIGNED_STACK"};
    static KnownField suppressed = {.class = "java/lang/Throwable", .name = "suppressedExceptions"};
    static KnownField none_suppressed = {.class = "java/lang/Throwable", .name = "SUPPRESSED_SENTINEL"};
    Object *message = string_new(self, text);
    KEEP(self, message);
    Object *error = self->exception == NULL ? object_new(self, class) : NULL;
    if (error == NULL)
        return;
    KEEP(self, error);
    field_set(error, &message_field, slot_ref(message));
    field_set(error, &cause_field, slot_ref(error));
    field_set(error, &trace, field_get(NULL, &no_trace_yet));
    field_set(error, &suppressed, field_get(NULL, &none_suppressed));
    backtrace_fill_in(self, error); /* If this fails, the error goes without a trace. */
    self->exception = error;
}

static void throw_assembled(Thread *self, KnownClass *class, const char *text) {
    if (last_resort == NULL)
        vm_abort("%s during start-up%s%s", class->name, text != NULL ? ": " : "", text != NULL ? text : "");
    if (assembling > 0) {
        self->exception = last_resort;
        return;
    }
    exception_take(self);
    assembling++;
    assemble(self, known_class(class), text);
    assembling--;
}

void throw_out_of_memory(Thread *self, const char *message) {
    value_store(&reserve, 'L', slot_ref(NULL));
    throw_assembled(self, &out_of_memory_class, message);
}

bool exceptions_may_use_reserve(void) { return assembling > 0; }

static void make_reserve(Thread *self) {
    Object *pending = exception_take(self);
    KEEP(self, pending);
    assembling++; /* Keeps this from recursing, and makes a failure cheap. */
    value_store(&reserve, 'L', slot_ref(array_new_of(self, class_primitive('B'), RESERVE_BYTES)));
    assembling--;
    self->exception = pending;
}

void exceptions_renew_reserve(Thread *self) {
    if (value_load(&reserve, 'L').ref != NULL || last_resort == NULL || assembling > 0)
        return;
    HeapUsage usage = heap_usage();
    if (usage.used + RESERVE_BYTES < usage.maximum / 2)
        make_reserve(self);
}

void throw_stack_overflow(Thread *self) { throw_assembled(self, &stack_overflow_class, NULL); }

void exceptions_start(Thread *self) {
    if (!class_initialize(self, known_class(&out_of_memory_class)) ||
        !class_initialize(self, known_class(&stack_overflow_class)))
        return;
    roots_add_variable(&reserve);
    roots_add_variable(&last_resort);
    make_reserve(self);
    /* With its other fields null, Throwable treats it as immutable, so threads can share it. */
    last_resort = object_new(self, known_class(&out_of_memory_class));
    Object *message = string_new(self, "Java heap space");
    field_set(last_resort, &message_field, slot_ref(message));
}
