/* vm/exceptions.h: how C throws. A throw only sets self->exception; each caller tests it and returns, and the
 * interpreter looks for a handler. If making the exception fails, that failure is what is thrown. */
#pragma once

#include "classfile/buffer.h"
#include "vm/thread.h"

/* `class_name` is a boot class's, with slashes. The message is modified UTF-8; a NULL format gives a null message. */
__attribute__((format(printf, 3, 4))) void throw_new(Thread *self, const char *class_name, const char *format, ...);
/* The same, with the pending exception as its cause. A NULL format calls the constructor that takes just a cause. */
__attribute__((format(printf, 3, 4))) void throw_wrapping(Thread *self, const char *class_name, const char *format,
                                                          ...);
void throw_buffer(Thread *self, const char *class_name, Buffer *message); /* Frees `message`. */
void throw_copy(Thread *self, Object *original); /* A new exception with the same class, message and cause. */
void throw_null_pointer(Thread *self);

/* The two errors need no Java code to run. exceptions_start prepares for them, once Throwable can be initialised. */
void exceptions_start(Thread *self);
void throw_out_of_memory(Thread *self, const char *message);
void throw_stack_overflow(Thread *self);
/* Sets room aside for the next OutOfMemoryError, once the program has recovered from the last. Never throws. */
void exceptions_renew_reserve(Thread *self);
bool exceptions_may_use_reserve(void); /* True while this thread makes one of these two errors. */

/* For C code that recurses as deeply as its input says. False, with a StackOverflowError, if it must stop. */
static inline bool c_stack_check(Thread *self) {
    if ((uintptr_t)__builtin_frame_address(0) > self->c_stack_limit)
        return true;
    throw_stack_overflow(self);
    return false;
}

void exception_describe(Buffer *text, const Object *exception);     /* "pkg.Class: message". Reaches no safepoint. */
bool exception_is(const Object *exception, const char *class_name); /* Or a subclass. Reaches no safepoint. */

static inline Object *exception_take(Thread *self) {
    Object *exception = self->exception;
    self->exception = NULL;
    return exception;
}

/* A broken invariant: prints the message and the Java stack, and aborts. */
__attribute__((format(printf, 1, 2), noreturn)) void vm_abort(const char *format, ...);
