/* vm/heap/allocate.c: making objects, and refilling the buffers that they come from. */
#include "vm/heap/collector.h"

#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/interpreter/call.h"

#include <string.h>

enum {
    FIRST_BUFFER_SIZE = KILOBYTE,
    LARGEST_BUFFER_SIZE = 32 * KILOBYTE, /* It is still in the cache, from being zeroed, when it is filled. */
    LARGEST_LENGTH = INT32_MAX - 2,      /* As on HotSpot. */
};

static KnownMethod finalizer_register = {
    .class = "java/lang/ref/Finalizer", .name = "register", .descriptor = "(Ljava/lang/Object;)V"};

/* A thread's buffers start small after each collection and double, so it never holds much more than it has used. */
static size_t next_buffer_size(void) {
    static __thread size_t size;
    static __thread uint64_t collection;
    if (size == 0 || collection != collection_count())
        size = FIRST_BUFFER_SIZE;
    else
        size = size_min(2 * size, LARGEST_BUFFER_SIZE);
    collection = collection_count();
    return size;
}

static Object *allocate_slow(Thread *self, Class *class, size_t size) {
    Object *keeper = class->home->object; /* Until the object exists, nothing else may be keeping its class. */
    KEEP(self, keeper);
    exceptions_renew_reserve(self);
    if (stress_is_on && stress_should_collect(self))
        collect(self, CAUSE_STRESS);
    for (;;) {
        size_t spare = stress_is_on ? 0 : next_buffer_size();
        if (!space_claim(self, size, spare) && !collect_and_claim(self, size, spare)) {
            throw_out_of_memory(self, "Java heap space");
            return NULL;
        }
        Object *object = heap_try_allocate(self, class, size);
        if (object != NULL)
            return object;
    }
}

static inline Object *allocate(Thread *self, Class *class, size_t size) {
    Object *object = heap_try_allocate(self, class, size);
    return object != NULL ? object : allocate_slow(self, class, size);
}

static Object *register_finalizer(Thread *self, Object *object) {
    KEEP(self, object);
    call_known(self, &finalizer_register, (Slot[]){slot_ref(object)});
    return self->exception == NULL ? object : NULL;
}

Object *object_new(Thread *self, Class *class) {
    Object *object = allocate(self, class, class->instance_size);
    return object != NULL && class->has_finalizer ? register_finalizer(self, object) : object;
}

Object *object_clone(Thread *self, Object *original) {
    KEEP(self, original);
    Class *class = original->class;
    size_t size = size_in_heap(original);
    Object *copy = allocate(self, class, size);
    if (copy == NULL)
        return NULL;
    if (class->shape == SHAPE_PRIMITIVE_ARRAY)
        memcpy(copy + 1, original + 1, size - sizeof(Object));
    else /* Word by word: memcpy could tear a reference that another thread is writing. */
        for (size_t offset = sizeof(Object); offset < size; offset += WORD_SIZE)
            value_store(object_at(copy, offset), 'J', value_load(object_at(original, offset), 'J'));
    return class->has_finalizer ? register_finalizer(self, copy) : copy;
}

static bool check_length(Thread *self, int32_t length) {
    if (length < 0)
        throw_new(self, "java/lang/NegativeArraySizeException", "%d", length);
    return length >= 0;
}

Array *array_new(Thread *self, Class *array_class, int32_t length) {
    if (!check_length(self, length))
        return NULL;
    if (length > LARGEST_LENGTH) {
        throw_out_of_memory(self, "Requested array size exceeds VM limit");
        return NULL;
    }
    Array *array = (Array *)allocate(self, array_class, array_size(array_class, length));
    if (array != NULL)
        array->length = length;
    return array;
}

Array *array_new_of(Thread *self, Class *component, int32_t length) {
    return array_new(self, class_array_of(component), length);
}

static Array *array_new_nested(Thread *self, Class *array_class, int dimensions, const int32_t *lengths) {
    Array *array = array_new(self, array_class, lengths[0]);
    if (array == NULL || dimensions == 1 || lengths[0] == 0)
        return array;
    KEEP(self, array);
    int32_t i = 0;
    do {
        Array *element = array_new_nested(self, array_class->component, dimensions - 1, lengths + 1);
        array_references(array)[i] = (Object *)element;
    } while (++i < lengths[0] && self->exception == NULL);
    return self->exception == NULL ? array : NULL;
}

Array *array_new_multiple(Thread *self, Class *array_class, int dimensions, const int32_t *lengths) {
    for (int i = 0; i < dimensions; i++) /* Also those after a zero, for which no array is made. */
        if (!check_length(self, lengths[i]))
            return NULL;
    return array_new_nested(self, array_class, dimensions, lengths);
}

Array *array_new_bytes(Thread *self, const void *bytes, size_t length) {
    Array *array = array_new_of(self, class_primitive('B'), (int32_t)size_min(length, INT32_MAX));
    if (array != NULL && length > 0)
        memcpy(array->elements, bytes, length);
    return array;
}

/* Steps through all 32-bit values by an odd stride, and scrambles them. Any seed will do. */
static uint32_t next_hash(Thread *self) {
    uint32_t value = self->hash_seed += 0x9e3779b9;
    value = (value ^ value >> 16) * 0x85ebca6b;
    value = (value ^ value >> 13) * 0xc2b2ae35;
    return (value ^ value >> 16) & INT32_MAX;
}

int32_t object_identity_hash(Thread *self, Object *object) {
    if (object == NULL)
        return 0;
    uint32_t hash = atomic_load_explicit(&object->hash, memory_order_relaxed);
    while (hash == 0) {
        uint32_t fresh = next_hash(self);
        if (atomic_compare_exchange_strong(&object->hash, &hash, fresh)) /* Otherwise `hash` is the winner's. */
            hash = fresh;
    }
    return (int32_t)hash;
}
