/* native/functions/families.h: the JNI function table, which each file of this folder fills a part of.
 *
 * JNI repeats many functions once for each Java type. But a method, field or array knows its own type, and the calling
 * conventions of x86-64 and arm64 carry values in only two ways: an integer or pointer in the low bits of a general
 * register, a float or double in the low bits of a vector register. So a family needs at most two functions, one in
 * terms of Word and one in terms of Real. */
#pragma once

#include "native/env.h"
#include "native/start.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"

typedef int64_t Word;
typedef double Real; /* Only ever copied, so it can hold a float's bits. */

typedef struct JNINativeInterface_ JniFunctions;

void jni_install_arrays(JniFunctions *table);
void jni_install_classes(JniFunctions *table);
void jni_install_exceptions(JniFunctions *table);
void jni_install_fields(JniFunctions *table);
void jni_install_methods(JniFunctions *table);
void jni_install_references(JniFunctions *table);
void jni_install_strings(JniFunctions *table);
void jni_install_threads(JniFunctions *table);

/* Puts `function` in every slot from `first` to `last`. */
static inline void jni_install_range(void *first, void *last, void *function) {
    for (void **slot = first; slot <= (void **)last; slot++)
        *slot = function;
}

static inline Class *jni_class(jclass reference) { return mirror_class(jni_object(reference)); }

static inline jclass jni_local_class(Thread *self, Class *class) {
    return class != NULL ? jni_local(self, class_mirror(self, class)) : NULL;
}

/* Between a value as Java holds it and as native code does: they differ for references. */
static inline Slot jni_value_out(Thread *self, Slot value, char kind) {
    return kind == 'L' ? slot_ref(jni_local(self, value.ref)) : value;
}

static inline Slot jni_value_in(Slot value, char kind) {
    return kind == 'L' ? slot_ref(jni_object((jobject)value.ref)) : value;
}

static inline void jni_report_copy(jboolean *is_copy, bool copied) {
    if (is_copy != NULL)
        *is_copy = copied;
}
