/* jdk.internal.misc.Unsafe: the layout of objects, and classes. Java has checked the arguments for null. */
#include "native/env.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"
#include <stdlib.h>

/* NULL, with an exception, unless the field is static or not as the caller expects. */
static const Field *checked_field(Thread *self, Object *reflected, bool is_static) {
    const Field *field = member_field_of(reflected);
    if (((field->access & ACC_STATIC) != 0) == is_static)
        return field;
    throw_new(self, "java/lang/IllegalArgumentException", NULL);
    return NULL;
}

static int64_t Unsafe_objectFieldOffset0(Thread *self, Object *unsafe, Object *reflected) {
    const Field *field = checked_field(self, reflected, false);
    return field != NULL ? field->offset : 0;
}

static int64_t Unsafe_objectFieldOffset1(Thread *self, Object *unsafe, Object *mirror, Object *name) {
    SCOPED_HOLDER(names);
    Symbol field_name = string_to_symbol(&names, name);
    const Field *field = class_declared_field(mirror_class(mirror), field_name, NULL);
    if (field == NULL) {
        throw_new(self, "java/lang/InternalError", "%s", field_name);
        return 0;
    }
    return field_unsafe_offset(field);
}

static int64_t Unsafe_staticFieldOffset0(Thread *self, Object *unsafe, Object *reflected) {
    const Field *field = checked_field(self, reflected, true);
    return field != NULL ? field_unsafe_offset(field) : 0;
}

static Object *Unsafe_staticFieldBase0(Thread *self, Object *unsafe, Object *reflected) {
    const Field *field = checked_field(self, reflected, true);
    return field != NULL ? class_mirror(self, field->class) : NULL;
}

static const Class *checked_array_class(Thread *self, Object *mirror) {
    const Class *class = mirror_class(mirror);
    if (class_is_array(class))
        return class;
    throw_new(self, "java/lang/IllegalArgumentException", "%s is not an array class", class_java_name(class));
    return NULL;
}

static int32_t Unsafe_arrayBaseOffset0(Thread *self, Object *unsafe, Object *mirror) {
    return checked_array_class(self, mirror) != NULL ? offsetof(Array, elements) : 0;
}

static int32_t Unsafe_arrayIndexScale0(Thread *self, Object *unsafe, Object *mirror) {
    const Class *class = checked_array_class(self, mirror);
    return class != NULL ? 1 << class->element_shift : 0;
}

/* True also while the initialiser runs: a method handle keeps its own barrier until this turns false. */
static bool Unsafe_shouldBeInitialized0(Thread *self, Object *unsafe, Object *mirror) {
    const Class *class = mirror_class(mirror);
    return class->file != NULL && class->state != CLASS_INITIALIZED;
}

static void Unsafe_ensureClassInitialized0(Thread *self, Object *unsafe, Object *mirror) {
    class_initialize(self, mirror_class(mirror));
}

static Object *Unsafe_allocateInstance(Thread *self, Object *unsafe, Object *mirror) {
    if (mirror != NULL)
        return jni_allocate_instance(self, mirror_class(mirror));
    throw_null_pointer(self);
    return NULL;
}

static void Unsafe_throwException(Thread *self, Object *unsafe, Object *exception) {
    if (exception == NULL)
        throw_null_pointer(self);
    else
        self->exception = exception;
}

static int32_t Unsafe_getLoadAverage0(Thread *self, Object *unsafe, Array *averages, int32_t count) {
    return getloadavg((double *)averages->elements, count);
}

NATIVES(Unsafe_natives, "jdk/internal/misc/Unsafe", {"registerNatives", NULL, NULL},
        {"objectFieldOffset0", NULL, Unsafe_objectFieldOffset0},
        {"objectFieldOffset1", NULL, Unsafe_objectFieldOffset1},
        {"staticFieldOffset0", NULL, Unsafe_staticFieldOffset0}, {"staticFieldBase0", NULL, Unsafe_staticFieldBase0},
        {"arrayBaseOffset0", NULL, Unsafe_arrayBaseOffset0}, {"arrayIndexScale0", NULL, Unsafe_arrayIndexScale0},
        {"shouldBeInitialized0", NULL, Unsafe_shouldBeInitialized0},
        {"ensureClassInitialized0", NULL, Unsafe_ensureClassInitialized0},
        {"allocateInstance", NULL, Unsafe_allocateInstance}, {"throwException", NULL, Unsafe_throwException},
        {"getLoadAverage0", NULL, Unsafe_getLoadAverage0});
