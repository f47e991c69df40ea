/* Exceptions. Inside JNI_ENTER, the one that native code has pending is jni_scope.pending. */
#include "native/functions/families.h"

#include "vm/interpreter/call.h"
#include "vm/java_string.h"

#include <stdio.h>

static KnownMethod print_stack_trace = {.class = "java/lang/Throwable", .name = "printStackTrace", .descriptor = "()V"};

static jint throw_object(JNIEnv *env, jthrowable throwable) {
    JNI_ENTER(self, env);
    self->exception = jni_object(throwable);
    return self->exception != NULL ? JNI_OK : JNI_ERR;
}

static jint throw_with_message(JNIEnv *env, jclass reference, const char *message) {
    JNI_ENTER(self, env);
    Class *class = jni_class(reference);
    Symbol descriptor = symbol_intern(message != NULL ? "(Ljava/lang/String;)V" : "()V");
    Method *constructor = class_declared_method(class, symbol_intern("<init>"), descriptor);
    if (constructor == NULL) {
        throw_new(self, "java/lang/NoSuchMethodError", "%s.<init>%s", class_java_name(class), descriptor);
        return JNI_ERR;
    }
    Object *text = string_new(self, message);
    if (self->exception != NULL)
        return JNI_ERR;
    Object *throwable = call_new(self, constructor, (Slot[]){slot_ref(text)});
    if (self->exception != NULL)
        return JNI_ERR;
    self->exception = throwable;
    return JNI_OK;
}

static jthrowable exception_occurred(JNIEnv *env) {
    JNI_ENTER(self, env);
    return jni_local(self, jni_scope.pending);
}

static jboolean exception_check(JNIEnv *env) {
    JNI_ENTER(self, env);
    return jni_scope.pending != NULL;
}

static void exception_clear(JNIEnv *env) {
    JNI_ENTER(self, env);
    jni_scope.pending = NULL;
}

static void print_and_clear(JNIEnv *env) {
    JNI_ENTER(self, env);
    if (jni_scope.pending == NULL)
        return;
    fprintf(stderr, "Exception in thread \"%s\" ", self->native.name);
    call_known(self, &print_stack_trace, (Slot[]){slot_ref(jni_scope.pending)});
    self->exception = jni_scope.pending = NULL;
}

static void fatal_error(JNIEnv *env, const char *message) {
    JNI_ENTER(self, env);
    vm_abort("FATAL ERROR in native method: %s", message);
}

void jni_install_exceptions(JniFunctions *table) {
    table->Throw = throw_object;
    table->ThrowNew = throw_with_message;
    table->ExceptionOccurred = exception_occurred;
    table->ExceptionCheck = exception_check;
    table->ExceptionClear = exception_clear;
    table->ExceptionDescribe = print_and_clear;
    table->FatalError = fatal_error;
}
