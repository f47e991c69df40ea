/* java.lang.System. The messages of arraycopy are HotSpot's, since programs print them. */
#include "runtime-lib/intrinsics/intrinsics.h"
#include "runtime-lib/natives.h"
#include "threads/clock.h"
#include "vm/classes/known.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"

static const char STORE_EXCEPTION[] = "java/lang/ArrayStoreException";
static const char INDEX_EXCEPTION[] = "java/lang/ArrayIndexOutOfBoundsException";

static const char *element_name(const Array *array) {
    const Class *component = array->object.class->component;
    return class_is_primitive(component) ? component->name : "object array";
}

static void throw_type_mismatch(Thread *self, const char *source, const char *destination) {
    throw_new(self, STORE_EXCEPTION, "arraycopy: type mismatch: can not copy %s[] into %s[]", source, destination);
}

static bool check_types(Thread *self, const Array *source, const Array *destination) {
    if (source == NULL || destination == NULL) {
        throw_null_pointer(self);
        return false;
    }
    const Class *from = source->object.class, *to = destination->object.class;
    if (!class_is_array(from))
        throw_new(self, STORE_EXCEPTION, "arraycopy: source type %s is not an array", class_java_name(from));
    else if (!class_is_array(to))
        throw_new(self, STORE_EXCEPTION, "arraycopy: destination type %s is not an array", class_java_name(to));
    else if (from->component->kind != to->component->kind)
        throw_type_mismatch(self, element_name(source), element_name(destination));
    return self->exception == NULL;
}

static void throw_out_of_bounds(Thread *self, const char *which, int64_t index, const Array *array) {
    throw_new(self, INDEX_EXCEPTION, "arraycopy: %s index %lld out of bounds for %s[%d]", which, (long long)index,
              element_name(array), array->length);
}

static bool check_bounds(Thread *self, const Array *source, int64_t from, const Array *destination, int64_t to,
                         int32_t length) {
    if (from < 0)
        throw_out_of_bounds(self, "source", from, source);
    else if (to < 0)
        throw_out_of_bounds(self, "destination", to, destination);
    else if (length < 0)
        throw_new(self, INDEX_EXCEPTION, "arraycopy: length %d is negative", length);
    else if (from + length > source->length)
        throw_out_of_bounds(self, "last source", from + length, source);
    else if (to + length > destination->length)
        throw_out_of_bounds(self, "last destination", to + length, destination);
    return self->exception == NULL;
}

/* The arrays differ in class, so they cannot overlap. The elements before a misfit stay copied. */
static void copy_checking_each(Thread *self, Object **to, const Class *to_type, Object **from, const Class *from_type,
                               size_t count) {
    for (size_t i = 0; i < count && self->exception == NULL; i++) {
        Slot element = value_load(&from[i], 'L');
        if (element.ref == NULL || class_is_subtype(element.ref->class, to_type))
            value_store(&to[i], 'L', element);
        else if (!class_is_subtype(to_type, from_type))
            throw_type_mismatch(self, class_java_name(from_type), class_java_name(to_type));
        else
            throw_new(self, STORE_EXCEPTION,
                      "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the "
                      "destination array, %s",
                      class_java_name(from_type), class_java_name(to_type));
    }
}

static void System_arraycopy(Thread *self, Array *source, int32_t from, Array *destination, int32_t to,
                             int32_t length) {
    Slot arguments[] = {slot_ref(source), slot_int(from), slot_ref(destination), slot_int(to), slot_int(length)};
    if (!arrays_try_copy(self, arguments, NULL) && check_types(self, source, destination) &&
        check_bounds(self, source, from, destination, to, length))
        copy_checking_each(self, array_references(destination) + to, destination->object.class->component,
                           array_references(source) + from, source->object.class->component, (size_t)length);
}

static int32_t System_identityHashCode(Thread *self, Object *object) {
    return object == NULL ? 0 : object_identity_hash(self, object);
}

static int64_t System_nanoTime(Thread *self) { return clock_now(); }
static int64_t System_currentTimeMillis(Thread *self) { return clock_wall() / NANOS_PER_MILLI; }

/* These fields are final, so only a native can set them. */
static KnownField system_in = {.class = "java/lang/System", .name = "in"};
static KnownField system_out = {.class = "java/lang/System", .name = "out"};
static KnownField system_err = {.class = "java/lang/System", .name = "err"};

static void System_setIn0(Thread *self, Object *stream) { field_set(NULL, &system_in, slot_ref(stream)); }
static void System_setOut0(Thread *self, Object *stream) { field_set(NULL, &system_out, slot_ref(stream)); }
static void System_setErr0(Thread *self, Object *stream) { field_set(NULL, &system_err, slot_ref(stream)); }

NATIVES(System_natives, "java/lang/System", {"registerNatives", NULL, NULL}, {"arraycopy", NULL, System_arraycopy},
        {"identityHashCode", NULL, System_identityHashCode}, {"nanoTime", NULL, System_nanoTime},
        {"currentTimeMillis", NULL, System_currentTimeMillis}, {"setIn0", NULL, System_setIn0},
        {"setOut0", NULL, System_setOut0}, {"setErr0", NULL, System_setErr0});
