/* native/binding.h: joins native methods to C functions. Nothing here reaches a safepoint.
 * A binding lives as long as its method's class. The caller stores it in method->native, with release order. */
#pragma once

#include "classfile/buffer.h"
#include "vm/classes/class.h"

/* `function` takes a JNIEnv * and jobjects, and runs in a safe region. */
const NativeBinding *jni_bind(Method *method, void *function);
/* `function` takes a Thread * and plain pointers to objects, and runs in guest mode. NULL just returns zero. */
const NativeBinding *native_bind_direct(Method *method, void *function);

/* These append the symbols under which a library exports the method. The short one is looked for first. */
void jni_short_name(Buffer *out, const Method *method); /* Java_java_lang_Object_wait */
void jni_long_name(Buffer *out, const Method *method);  /* Java_java_lang_Object_wait__J */

bool binding_is_jni(const NativeBinding *binding); /* False for NULL. */
