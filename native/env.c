/* Crossing between native code and guest mode. */
#include "native/env.h"

#include "threads/safepoint.h"
#include "vm/exceptions.h"

void jni_native_begin(Thread *self) { safepoint_enter(&self->native); }
void jni_native_end(Thread *self) { safepoint_leave(&self->native); }

Thread *jni_scope_open(JniScope *scope, JNIEnv *env) {
    Thread *self = jni_thread(env);
    scope->safe_depth = safepoint_leave_all(&self->native);
    scope->pending = exception_take(self);
    scope->handle = handle_open(self, &scope->handle, &scope->pending, 1);
    return self;
}

void jni_scope_close(JniScope *scope) {
    Thread *self = scope->handle.thread;
    if (self->exception == NULL)
        self->exception = scope->pending;
    handle_close(&scope->handle);
    safepoint_restore(&self->native, scope->safe_depth);
}
