/* vm/interpreter/handlers/arrays.c: making arrays, and reading and writing their elements. `left` is the array, `right`
 * the index and `third` the value. Types of one width share their handlers. */
#include "classfile/descriptor.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

#include <string.h>

SLOW_PATH static void op_out_of_bounds(PARAMETERS) {
    save_state(ip, frame, self);
    throw_new(self, "java/lang/ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %d", last.i,
              ((Array *)LEFT.ref)->length);
    return resume(self);
}

INLINE bool traps_reading_length(const void *array, uint64_t *length) {
    return traps_reading(array, offsetof(Array, length), sizeof(int32_t), length);
}

INLINE void *element_at(Array *array, int32_t index, char kind) {
    return array->elements + (uint32_t)index * kind_size(kind);
}

INLINE void load_element(PARAMETERS, char kind, Slot reference, int32_t index) {
    Array *array = (Array *)reference.ref;
    uint64_t length;
    if (traps_reading_length(array, &length))
        return op_trapped(STATE);
    if (rarely((uint32_t)index >= (uint32_t)length)) /* A negative index wraps to a huge one. */
        return op_out_of_bounds(ip, frame, self, slot_int(index), real, NULL);
    if (kind == 'D')
        return put_double(STATE, value_load_double(element_at(array, index, kind)));
    return put(STATE, value_load(element_at(array, index, kind), kind));
}

HANDLER(op_baload) { return load_element(STATE, 'B', LEFT, RIGHT.i); }
HANDLER(op_baload_last) { return load_element(STATE, 'B', last, RIGHT.i); }
HANDLER(op_baload_right_last) { return load_element(STATE, 'B', LEFT, last.i); }

HANDLER(op_caload) { return load_element(STATE, 'C', LEFT, RIGHT.i); }
HANDLER(op_caload_last) { return load_element(STATE, 'C', last, RIGHT.i); }
HANDLER(op_caload_right_last) { return load_element(STATE, 'C', LEFT, last.i); }

HANDLER(op_saload) { return load_element(STATE, 'S', LEFT, RIGHT.i); }

HANDLER(op_iaload) { return load_element(STATE, 'I', LEFT, RIGHT.i); }
HANDLER(op_iaload_last) { return load_element(STATE, 'I', last, RIGHT.i); }
HANDLER(op_iaload_right_last) { return load_element(STATE, 'I', LEFT, last.i); }
HANDLER(op_iaload_constant) { return load_element(STATE, 'I', LEFT, ip->immediate); }

HANDLER(op_aaload) { return load_element(STATE, 'L', LEFT, RIGHT.i); }
HANDLER(op_aaload_last) { return load_element(STATE, 'L', last, RIGHT.i); }
HANDLER(op_aaload_right_last) { return load_element(STATE, 'L', LEFT, last.i); }
HANDLER(op_aaload_constant) { return load_element(STATE, 'L', LEFT, ip->immediate); }

HANDLER(op_daload) { return load_element(STATE, 'D', LEFT, RIGHT.i); }
HANDLER(op_daload_last) { return load_element(STATE, 'D', last, RIGHT.i); }
HANDLER(op_daload_right_last) { return load_element(STATE, 'D', LEFT, last.i); }
HANDLER(op_daload_constant) { return load_element(STATE, 'D', LEFT, ip->immediate); }

/* The rest of aastore, when the value's class is not in easy sight of the array's component type. */
SLOW_PATH static void op_aastore_checked(PARAMETERS) {
    Array *array = (Array *)LEFT.ref;
    Object *value = THIRD.ref;
    save_state(ip, frame, self);
    if (class_is_subtype(value->class, array->object.class->component))
        value_store(element_at(array, RIGHT.i, 'L'), 'L', THIRD);
    else
        throw_new(self, "java/lang/ArrayStoreException", "%s", class_java_name(value->class));
    return resume_after(self);
}

INLINE bool surely_fits(const Object *value, const Array *array) {
    const Class *component = array->object.class->component;
    return value == NULL || value->class->display[component->display_index] == component;
}

INLINE void store_element(PARAMETERS, char kind, Slot value) {
    Array *array = (Array *)LEFT.ref;
    int32_t index = RIGHT.i;
    uint64_t length;
    if (traps_reading_length(array, &length))
        return op_trapped(STATE);
    if (rarely((uint32_t)index >= (uint32_t)length)) /* A negative index wraps to a huge one. */
        return op_out_of_bounds(ip, frame, self, slot_int(index), real, NULL);
    if (kind == 'L' && rarely(!surely_fits(value.ref, array)))
        return op_aastore_checked(STATE);
    if (kind == 'B' && (uint32_t)value.i > 1 && rarely(array->object.class->component->kind == 'Z'))
        value.i &= 1; /* bastore serves boolean arrays too. */
    value_store(element_at(array, index, kind), kind, value);
    return next(STATE);
}

HANDLER(op_bastore) { return store_element(STATE, 'B', THIRD); }
HANDLER(op_bastore_constant) { return store_element(STATE, 'B', CONSTANT); }

HANDLER(op_castore) { return store_element(STATE, 'C', THIRD); }
HANDLER(op_castore_constant) { return store_element(STATE, 'C', CONSTANT); }

HANDLER(op_iastore) { return store_element(STATE, 'I', THIRD); }
HANDLER(op_iastore_right_last) { return store_element(STATE, 'I', last); }
HANDLER(op_iastore_constant) { return store_element(STATE, 'I', CONSTANT); }

HANDLER(op_lastore) { return store_element(STATE, 'J', THIRD); }
HANDLER(op_lastore_constant) { return store_element(STATE, 'J', CONSTANT); }

HANDLER(op_aastore) { return store_element(STATE, 'L', THIRD); }

const Forms array_forms[BC_SASTORE + 1] = {
    [BC_BALOAD] = {op_baload, op_baload_last, op_baload_right_last},
    [BC_CALOAD] = {op_caload, op_caload_last, op_caload_right_last},
    [BC_SALOAD] = {op_saload},
    [BC_IALOAD] = {op_iaload, op_iaload_last, op_iaload_right_last, op_iaload_constant},
    [BC_FALOAD] = {op_iaload, op_iaload_last, op_iaload_right_last, op_iaload_constant},
    [BC_AALOAD] = {op_aaload, op_aaload_last, op_aaload_right_last, op_aaload_constant},
    [BC_LALOAD] = {op_aaload, op_aaload_last, op_aaload_right_last, op_aaload_constant},
    [BC_DALOAD] = {op_daload, op_daload_last, op_daload_right_last, op_daload_constant},
    [BC_BASTORE] = {op_bastore, NULL, NULL, op_bastore_constant},
    [BC_CASTORE] = {op_castore, NULL, NULL, op_castore_constant},
    [BC_SASTORE] = {op_castore, NULL, NULL, op_castore_constant},
    [BC_IASTORE] = {op_iastore, NULL, op_iastore_right_last, op_iastore_constant},
    [BC_FASTORE] = {op_iastore, NULL, op_iastore_right_last, op_iastore_constant},
    [BC_LASTORE] = {op_lastore, NULL, NULL, op_lastore_constant},
    [BC_DASTORE] = {op_lastore, NULL, NULL, op_lastore_constant},
    [BC_AASTORE] = {op_aastore, NULL, NULL, op_lastore_constant}, /* Null fits any array. */
};

INLINE void array_length(PARAMETERS, Slot reference) {
    uint64_t length;
    if (traps_reading_length(reference.ref, &length))
        return op_trapped(STATE);
    return put_long(STATE, (int64_t)length);
}

HANDLER(op_arraylength) { return array_length(STATE, LEFT); }
HANDLER(op_arraylength_last) { return array_length(STATE, last); }

const Forms arraylength_forms = {op_arraylength, op_arraylength_last};

SLOW_PATH static void op_newarray_slow(PARAMETERS) {
    save_state(ip, frame, self);
    return resume_with(self, slot_ref(array_new(self, ip->operand.class, LEFT.i)));
}

/* anewarray too. */
SHARED_HANDLER(op_newarray) {
    Array *array = heap_try_allocate_array(self, ip->operand.class, LEFT.i);
    if (rarely(array == NULL))
        return op_newarray_slow(STATE);
    return put_ref(STATE, array);
}

/* Gives a new array its first `number` bytes. */
SHARED_HANDLER(op_fill_array) {
    memcpy(((Array *)LEFT.ref)->elements, ip->operand.address, ip->number);
    return next(STATE);
}

SLOW_PATH static Array *new_from_lengths(Thread *self, Class *class, int dimensions, const Slot *slots) {
    int32_t lengths[DESCRIPTOR_MAX_DIMENSIONS];
    for (int index = 0; index < dimensions; index++)
        lengths[index] = slots[index].i;
    return array_new_multiple(self, class, dimensions, lengths);
}

/* The lengths are in `number` slots from `left` on. */
SHARED_HANDLER(op_multianewarray) {
    save_state(ip, frame, self);
    return resume_with(self, slot_ref(new_from_lengths(self, ip->operand.class, ip->number, &LEFT)));
}
