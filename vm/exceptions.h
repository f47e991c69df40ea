/* vm/exceptions.h: how C throws. A throw only sets self->exception; each caller tests it and returns, and the
 * interpreter looks for a handler. If making the exception fails, that failure is what is thrown. */
#pragma once

#include "vm/thread.h"

/* `class_name` is a boot class's, with slashes. The message is modified UTF-8; a NULL format gives a null message. */
__attribute__((format(printf, 3, 4))) void throw_new(Thread *self, const char *class_name, const char *format, ...);
/* The same, with the pending exception as its cause. */
__attribute__((format(printf, 3, 4))) void throw_wrapping(Thread *self, const char *class_name, const char *format,
                                                          ...);
void throw_null_pointer(Thread *self);

/* These two need no Java code to run. exceptions_start prepares for them, once java.lang.Throwable can be initialised.
 */
void exceptions_start(Thread *self);
void throw_out_of_memory(Thread *self, const char *message);
void throw_stack_overflow(Thread *self);

bool exception_is(const Object *exception, const char *class_name); /* Or a subclass. Reaches no safepoint. */

static inline Object *exception_take(Thread *self) {
    Object *exception = self->exception;
    self->exception = NULL;
    return exception;
}

/* A broken invariant: prints the message and the Java stack, and aborts. */
__attribute__((format(printf, 1, 2), noreturn)) void vm_abort(const char *format, ...);
