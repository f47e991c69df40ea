/* java.lang.reflect.Array */
#include "classfile/descriptor.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include <string.h>

static const char illegal_argument[] = "java/lang/IllegalArgumentException";

static bool check_array(Thread *self, const Array *array) {
    if (array == NULL)
        throw_null_pointer(self);
    else if (!class_is_array(array->object.class))
        throw_new(self, illegal_argument, "Argument is not an array");
    return self->exception == NULL;
}

static char element_kind(const Array *array) { return array->object.class->component->kind; }

/* The element's address, or NULL after throwing. */
static void *element_at(Thread *self, Array *array, int32_t index, bool must_be_primitive) {
    if (!check_array(self, array))
        return NULL;
    if (must_be_primitive && element_kind(array) == 'L')
        throw_new(self, illegal_argument, "Argument is not an array of primitive type");
    else if ((uint32_t)index >= (uint32_t)array->length)
        throw_new(self, "java/lang/ArrayIndexOutOfBoundsException", NULL);
    else
        return array->elements + ((size_t)index << array->object.class->element_shift);
    return NULL;
}

static int32_t Array_getLength(Thread *self, Array *array) { return check_array(self, array) ? array->length : 0; }

static Object *Array_get(Thread *self, Array *array, int32_t index) {
    const void *element = element_at(self, array, index, false);
    return element != NULL ? box_new(self, element_kind(array), value_load(element, element_kind(array))) : NULL;
}

static void Array_set(Thread *self, Array *array, int32_t index, Object *object) {
    void *element = element_at(self, array, index, false);
    if (element == NULL)
        return;
    char kind = element_kind(array);
    Slot value = slot_ref(object);
    if (kind == 'L' && object != NULL && !class_is_subtype(object->class, array->object.class->component))
        throw_new(self, illegal_argument, "array element type mismatch");
    else if (kind != 'L' && !box_unbox(object, kind, &value))
        throw_new(self, illegal_argument, object != NULL ? "argument type mismatch" : NULL);
    else
        value_store(element, kind, value);
}

static Slot get_as(Thread *self, Array *array, int32_t index, char kind) {
    const void *element = element_at(self, array, index, true);
    if (element == NULL)
        return slot_long(0);
    Slot value = value_load(element, element_kind(array));
    if (!value_widen(&value, element_kind(array), kind))
        throw_new(self, illegal_argument, "argument type mismatch");
    return value;
}

static void set_from(Thread *self, Array *array, int32_t index, char kind, Slot value) {
    void *element = element_at(self, array, index, true);
    if (element == NULL)
        return;
    if (value_widen(&value, kind, element_kind(array)))
        value_store(element, element_kind(array), value);
    else
        throw_new(self, illegal_argument, "argument type mismatch");
}

static int32_t Array_getBoolean(Thread *self, Array *array, int32_t at) { return get_as(self, array, at, 'Z').i; }
static int32_t Array_getByte(Thread *self, Array *array, int32_t at) { return get_as(self, array, at, 'B').i; }
static int32_t Array_getChar(Thread *self, Array *array, int32_t at) { return get_as(self, array, at, 'C').i; }
static int32_t Array_getShort(Thread *self, Array *array, int32_t at) { return get_as(self, array, at, 'S').i; }
static int32_t Array_getInt(Thread *self, Array *array, int32_t at) { return get_as(self, array, at, 'I').i; }
static int64_t Array_getLong(Thread *self, Array *array, int32_t at) { return get_as(self, array, at, 'J').j; }
static float Array_getFloat(Thread *self, Array *array, int32_t at) { return get_as(self, array, at, 'F').f; }
static double Array_getDouble(Thread *self, Array *array, int32_t at) { return get_as(self, array, at, 'D').d; }

static void Array_setBoolean(Thread *self, Array *array, int32_t at, bool value) {
    set_from(self, array, at, 'Z', slot_int(value));
}

static void Array_setByte(Thread *self, Array *array, int32_t at, int8_t value) {
    set_from(self, array, at, 'B', slot_int(value));
}

static void Array_setChar(Thread *self, Array *array, int32_t at, uint16_t value) {
    set_from(self, array, at, 'C', slot_int(value));
}

static void Array_setShort(Thread *self, Array *array, int32_t at, int16_t value) {
    set_from(self, array, at, 'S', slot_int(value));
}

static void Array_setInt(Thread *self, Array *array, int32_t at, int32_t value) {
    set_from(self, array, at, 'I', slot_int(value));
}

static void Array_setLong(Thread *self, Array *array, int32_t at, int64_t value) {
    set_from(self, array, at, 'J', slot_long(value));
}

static void Array_setFloat(Thread *self, Array *array, int32_t at, float value) {
    set_from(self, array, at, 'F', slot_float(value));
}

static void Array_setDouble(Thread *self, Array *array, int32_t at, double value) {
    set_from(self, array, at, 'D', slot_double(value));
}

/* The class with `dimensions` more than the mirror's, or NULL after throwing. */
static Class *array_class_for(Thread *self, const Object *mirror, int32_t dimensions) {
    if (mirror == NULL) {
        throw_null_pointer(self);
        return NULL;
    }
    Class *class = mirror_class(mirror);
    if (class->kind == 'V' || dimensions == 0 || strspn(class->name, "[") + dimensions > DESCRIPTOR_MAX_DIMENSIONS) {
        throw_new(self, illegal_argument, NULL);
        return NULL;
    }
    while (dimensions-- > 0)
        class = class_array_of(class);
    return class;
}

static Array *Array_newArray(Thread *self, Object *component, int32_t length) {
    Class *class = array_class_for(self, component, 1);
    return class != NULL ? array_new(self, class, length) : NULL;
}

static Array *Array_multiNewArray(Thread *self, Object *component, Array *dimensions) {
    Class *class = check_array(self, dimensions) ? array_class_for(self, component, dimensions->length) : NULL;
    if (class == NULL)
        return NULL;
    int32_t lengths[DESCRIPTOR_MAX_DIMENSIONS]; /* A copy, since `dimensions` may move. */
    memcpy(lengths, dimensions->elements, dimensions->length * sizeof(int32_t));
    return array_new_multiple(self, class, dimensions->length, lengths);
}

NATIVES(Array_natives, "java/lang/reflect/Array", {"getLength", NULL, Array_getLength}, {"get", NULL, Array_get},
        {"set", NULL, Array_set}, {"getBoolean", NULL, Array_getBoolean}, {"getByte", NULL, Array_getByte},
        {"getChar", NULL, Array_getChar}, {"getShort", NULL, Array_getShort}, {"getInt", NULL, Array_getInt},
        {"getLong", NULL, Array_getLong}, {"getFloat", NULL, Array_getFloat}, {"getDouble", NULL, Array_getDouble},
        {"setBoolean", NULL, Array_setBoolean}, {"setByte", NULL, Array_setByte}, {"setChar", NULL, Array_setChar},
        {"setShort", NULL, Array_setShort}, {"setInt", NULL, Array_setInt}, {"setLong", NULL, Array_setLong},
        {"setFloat", NULL, Array_setFloat}, {"setDouble", NULL, Array_setDouble}, {"newArray", NULL, Array_newArray},
        {"multiNewArray", NULL, Array_multiNewArray});
