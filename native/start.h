/* native/start.h: what JNI needs from the layers above it. */
#pragma once

#include "vm/classes/known.h"

#include <jni.h>

typedef struct {
    jint version; /* The newest that this JDK knows. */

    /* From a java.lang.reflect.Method, Constructor or Field, and back. */
    Method *(*reflected_method)(const Object *executable);
    Field *(*reflected_field)(const Object *field);
    Object *(*reflect_method)(Thread *self, Method *method);
    Object *(*reflect_field)(Thread *self, Field *field);

    KnownMethod *direct_buffer_constructor; /* DirectByteBuffer's, from an address and an int or long capacity. */

    void (*destroy_vm)(Thread *self); /* DestroyJavaVM: waits for the other non-daemon threads, and runs the hooks. */
} JniHooks;

extern JniHooks jni_hooks;

void jni_start(JniHooks hooks); /* Once, before the first collection or JNI call. */
bool jni_supports_version(jint version);
