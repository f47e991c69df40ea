/* Arrays and direct buffers. Get<Type>ArrayElements copies, since native code may keep the result for long; a
 * critical section pins the array instead. */
#include "native/functions/families.h"

#include "vm/interpreter/call.h"

#include <stdlib.h>
#include <string.h>

static KnownClass direct_buffer = {.name = "sun/nio/ch/DirectBuffer"};
static KnownField buffer_address = {.class = "java/nio/Buffer", .name = "address"};
static KnownField buffer_capacity = {.class = "java/nio/Buffer", .name = "capacity"};

static const char OUT_OF_BOUNDS[] = "java/lang/ArrayIndexOutOfBoundsException";

static Array *jni_array(jarray reference) { return (Array *)jni_object(reference); }
static size_t bytes_of(const Array *array, jsize count) { return (size_t)count << array->object.class->element_shift; }

static jsize get_array_length(JNIEnv *env, jarray array) {
    JNI_ENTER(self, env);
    return jni_array(array)->length;
}

static jobjectArray new_object_array(JNIEnv *env, jsize length, jclass reference, jobject initial) {
    JNI_ENTER(self, env);
    Class *component = jni_class(reference);
    if (!class_initialize(self, component))
        return NULL;
    Array *array = array_new_of(self, component, length);
    if (array != NULL && initial != NULL)
        for (jsize i = 0; i < length; i++)
            array_references(array)[i] = jni_object(initial);
    return jni_local(self, array);
}

static bool check_index(Thread *self, const Array *array, jsize index) {
    if ((uint32_t)index < (uint32_t)array->length)
        return true;
    throw_new(self, OUT_OF_BOUNDS, "Index %d out of bounds for length %d", index, array->length);
    return false;
}

static jobject get_object_array_element(JNIEnv *env, jobjectArray reference, jsize index) {
    JNI_ENTER(self, env);
    Array *array = jni_array(reference);
    return check_index(self, array, index) ? jni_local(self, value_load(&array_references(array)[index], 'L').ref)
                                           : NULL;
}

static void set_object_array_element(JNIEnv *env, jobjectArray reference, jsize index, jobject value) {
    JNI_ENTER(self, env);
    Array *array = jni_array(reference);
    if (!check_index(self, array, index))
        return;
    Object *element = jni_object(value);
    Class *component = array->object.class->component;
    if (element == NULL || class_is_subtype(element->class, component))
        value_store(&array_references(array)[index], 'L', slot_ref(element));
    else
        throw_new(self, "java/lang/ArrayStoreException", "type mismatch: can not store %s to %s[%d]",
                  class_java_name(element->class), class_java_name(component), index);
}

static jarray new_primitive_array(JNIEnv *env, char kind, jsize length) {
    JNI_ENTER(self, env);
    return jni_local(self, array_new_of(self, class_primitive(kind), length));
}

static jarray new_boolean_array(JNIEnv *env, jsize length) { return new_primitive_array(env, 'Z', length); }
static jarray new_byte_array(JNIEnv *env, jsize length) { return new_primitive_array(env, 'B', length); }
static jarray new_char_array(JNIEnv *env, jsize length) { return new_primitive_array(env, 'C', length); }
static jarray new_short_array(JNIEnv *env, jsize length) { return new_primitive_array(env, 'S', length); }
static jarray new_int_array(JNIEnv *env, jsize length) { return new_primitive_array(env, 'I', length); }
static jarray new_long_array(JNIEnv *env, jsize length) { return new_primitive_array(env, 'J', length); }
static jarray new_float_array(JNIEnv *env, jsize length) { return new_primitive_array(env, 'F', length); }
static jarray new_double_array(JNIEnv *env, jsize length) { return new_primitive_array(env, 'D', length); }

static void *get_array_elements(JNIEnv *env, jarray reference, jboolean *is_copy) {
    JNI_ENTER(self, env);
    Array *array = jni_array(reference);
    size_t size = bytes_of(array, array->length);
    void *copy = malloc(size + 1);
    if (copy == NULL) {
        throw_out_of_memory(self, "no native memory for a copy of an array");
        return NULL;
    }
    jni_report_copy(is_copy, true);
    return memcpy(copy, array->elements, size);
}

static void release_array_elements(JNIEnv *env, jarray reference, void *copy, jint mode) {
    JNI_ENTER(self, env);
    Array *array = jni_array(reference);
    if (mode != JNI_ABORT)
        memcpy(array->elements, copy, bytes_of(array, array->length));
    if (mode != JNI_COMMIT)
        free(copy);
}

/* True if there is anything to copy. */
static bool check_region(Thread *self, const Array *array, jsize start, jsize count) {
    if (count < 0)
        throw_new(self, OUT_OF_BOUNDS, "Length %d is negative", count);
    else if (start < 0 || start > array->length - count)
        throw_new(self, OUT_OF_BOUNDS, "Array region %d..%lld out of bounds for length %d", start,
                  (long long)start + count, array->length);
    return self->exception == NULL && count > 0;
}

static void get_array_region(JNIEnv *env, jarray reference, jsize start, jsize count, void *values) {
    JNI_ENTER(self, env);
    Array *array = jni_array(reference);
    if (check_region(self, array, start, count))
        memcpy(values, array->elements + bytes_of(array, start), bytes_of(array, count));
}

static void set_array_region(JNIEnv *env, jarray reference, jsize start, jsize count, const void *values) {
    JNI_ENTER(self, env);
    Array *array = jni_array(reference);
    if (check_region(self, array, start, count))
        memcpy(array->elements + bytes_of(array, start), values, bytes_of(array, count));
}

static void *get_primitive_array_critical(JNIEnv *env, jarray array, jboolean *is_copy) {
    JNI_ENTER(self, env);
    heap_pin(jni_object(array));
    jni_report_copy(is_copy, false);
    return jni_array(array)->elements;
}

static void release_primitive_array_critical(JNIEnv *env, jarray array, void *elements, jint mode) {
    JNI_ENTER(self, env);
    heap_unpin(jni_object(array));
}

static jobject new_direct_byte_buffer(JNIEnv *env, void *address, jlong capacity) {
    JNI_ENTER(self, env);
    Slot arguments[] = {slot_long((intptr_t)address), slot_long(capacity)};
    if (capacity >= 0 && capacity <= INT32_MAX)
        return jni_local(self, call_new(self, known_method(jni_hooks.direct_buffer_constructor), arguments));
    throw_new(self, "java/lang/IllegalArgumentException", "JNI NewDirectByteBuffer passed capacity %s: (%lld)",
              capacity < 0 ? "< 0" : "> Integer.MAX_VALUE", (long long)capacity);
    return NULL;
}

static bool is_direct_buffer(const Object *object) {
    return object != NULL && class_is_subtype(object->class, known_class(&direct_buffer));
}

static void *get_direct_buffer_address(JNIEnv *env, jobject reference) {
    JNI_ENTER(self, env);
    Object *buffer = jni_object(reference);
    return is_direct_buffer(buffer) ? (void *)field_get(buffer, &buffer_address).j : NULL;
}

static jlong get_direct_buffer_capacity(JNIEnv *env, jobject reference) {
    JNI_ENTER(self, env);
    Object *buffer = jni_object(reference);
    return is_direct_buffer(buffer) ? field_get(buffer, &buffer_capacity).i : -1;
}

void jni_install_arrays(JniFunctions *table) {
    table->GetArrayLength = get_array_length;
    table->NewObjectArray = new_object_array;
    table->GetObjectArrayElement = get_object_array_element;
    table->SetObjectArrayElement = set_object_array_element;
    table->NewBooleanArray = new_boolean_array;
    table->NewByteArray = new_byte_array;
    table->NewCharArray = new_char_array;
    table->NewShortArray = new_short_array;
    table->NewIntArray = new_int_array;
    table->NewLongArray = new_long_array;
    table->NewFloatArray = new_float_array;
    table->NewDoubleArray = new_double_array;
    jni_install_range(&table->GetBooleanArrayElements, &table->GetDoubleArrayElements, get_array_elements);
    jni_install_range(&table->ReleaseBooleanArrayElements, &table->ReleaseDoubleArrayElements, release_array_elements);
    jni_install_range(&table->GetBooleanArrayRegion, &table->GetDoubleArrayRegion, get_array_region);
    jni_install_range(&table->SetBooleanArrayRegion, &table->SetDoubleArrayRegion, set_array_region);
    table->GetPrimitiveArrayCritical = get_primitive_array_critical;
    table->ReleasePrimitiveArrayCritical = release_primitive_array_critical;
    table->NewDirectByteBuffer = new_direct_byte_buffer;
    table->GetDirectBufferAddress = get_direct_buffer_address;
    table->GetDirectBufferCapacity = get_direct_buffer_capacity;
}
