/* runtime-lib/natives.h: how a native method that Bobbin itself implements is written and bound.
 *
 *     static void Thread_sleep(Thread *self, int64_t millis) { ... }
 *     NATIVES(Thread_natives, "java/lang/Thread", {"sleep", "(J)V", Thread_sleep}, {"registerNatives", NULL, NULL});
 *
 *  1. A native takes `self`, the receiver unless it is static, then its Java parameters, as bool, int8_t, uint16_t,
 *     int16_t, int32_t, int64_t, float, double, and Object * or Array *. It runs in guest mode, in a frame of its own.
 *     It may return an int32_t for any narrower type.
 *  2. The linker gathers every NATIVES into one table. An entry that this JDK does not declare is never looked up.
 *  3. A native that the table lacks is looked for in the JDK's and the program's libraries, and called through JNI. */
#pragma once

#include "vm/classes/class.h"

typedef struct {
    const char *name;
    const char *descriptor; /* NULL matches any. */
    void *function;         /* NULL does nothing and returns zero. */
} NativeMethod;

typedef struct {
    const char *class_name;
    const NativeMethod *methods; /* Ended by a NULL name. */
} NativeClass;

#define NATIVES(variable, class_name, ...)                                                                             \
    __attribute__((used, section("bobbin_natives"))) static const NativeClass *const variable = &(const NativeClass) { \
        class_name, (const NativeMethod[]) {                                                                           \
            __VA_ARGS__, { NULL, NULL, NULL }                                                                          \
        }                                                                                                              \
    }

bool natives_bind(Thread *self, Method *method);
void natives_print(void); /* The table, an entry a line: class, name, and descriptor or "*". */
