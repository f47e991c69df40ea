/* runtime-lib/intrinsics/arrays.c: copying, filling, comparing and hashing arrays. */
#include "runtime-lib/intrinsics/intrinsics.h"
#include "vm/heap/heap.h"

#include <string.h>

/* memmove may copy byte by byte, and a racing thread must never see half a reference. */
static void move_references(Object **to, Object **from, size_t count) {
    if (to < from)
        for (size_t index = 0; index < count; index++)
            value_store(&to[index], 'L', value_load(&from[index], 'L'));
    else
        while (count-- > 0)
            value_store(&to[count], 'L', value_load(&from[count], 'L'));
}

bool arrays_try_copy(Thread *self, const Slot *arguments, Slot *result) {
    Array *source = (Array *)arguments[0].ref, *destination = (Array *)arguments[2].ref;
    int32_t from = arguments[1].i, to = arguments[3].i, count = arguments[4].i;
    if (source == NULL || destination == NULL)
        return false;
    const Class *class = source->object.class, *wanted = destination->object.class;
    if (!class_is_array(class) || (class != wanted && !(class_is_array(wanted) && class_is_subtype(class, wanted))) ||
        !array_has_range(source, from, count) || !array_has_range(destination, to, count))
        return false;
    int shift = class->element_shift;
    void *input = source->elements + ((size_t)from << shift), *output = destination->elements + ((size_t)to << shift);
    if (class->shape == SHAPE_REFERENCE_ARRAY)
        move_references(output, input, (size_t)count);
    else
        memmove(output, input, (size_t)count << shift);
    return true;
}

/* Arrays.copyOfRange, for any array whose copy has its own class. */
static bool copy_range(Thread *self, const Array *original, int32_t from, int32_t to, Slot *result) {
    if (!array_has_range(original, from, 0) || to < from)
        return false;
    Array *copy = heap_try_allocate_array(self, original->object.class, to - from);
    if (copy == NULL)
        return false;
    int32_t count = (to < original->length ? to : original->length) - from;
    *result = slot_ref(copy);
    return arrays_try_copy(self, (Slot[]){slot_ref(original), slot_int(from), *result, slot_int(0), slot_int(count)},
                           result);
}

static bool Arrays_copyOf(Thread *self, const Slot *arguments, Slot *result) {
    return copy_range(self, (Array *)arguments[0].ref, 0, arguments[1].i, result);
}

static bool Arrays_copyOfRange(Thread *self, const Slot *arguments, Slot *result) {
    return copy_range(self, (Array *)arguments[0].ref, arguments[1].i, arguments[2].i, result);
}

__attribute__((always_inline)) static inline void fill(Array *array, char kind, Slot value) {
    for (size_t index = 0, length = (size_t)array->length; index < length; index++)
        value_store(array->elements + index * kind_size(kind), kind, value);
}

static bool Arrays_fill(Thread *self, const Slot *arguments, Slot *result) {
    Array *array = (Array *)arguments[0].ref;
    if (array == NULL)
        return false;
    switch (array->object.class->element_shift) {
    case 0: memset(array->elements, arguments[1].i, (size_t)array->length); break;
    case 1: fill(array, 'C', arguments[1]); break;
    case 2: fill(array, 'I', arguments[1]); break;
    default: fill(array, 'J', arguments[1]);
    }
    return true;
}

/* (one, its offset, other, its offset, length, log2 of the element size). The complement of zero means "no mismatch,
 * and nothing left for the caller to compare". */
static bool ArraysSupport_vectorizedMismatch(Thread *self, const Slot *arguments, Slot *result) {
    const uint8_t *one = unsafe_address(arguments[0].ref, arguments[1].j);
    const uint8_t *other = unsafe_address(arguments[2].ref, arguments[3].j);
    size_t length = (size_t)arguments[4].i << arguments[5].i, index = 0;
    while (index + 8 <= length && memcmp(one + index, other + index, 8) == 0)
        index += 8;
    while (index < length && one[index] == other[index])
        index++;
    return leaf_returns(result, slot_int(index < length ? (int32_t)(index >> arguments[5].i) : ~0));
}

const IntrinsicRow array_intrinsics[] = {
    {"java/util/Arrays", "copyOf", "([BI)[B", {.leaf = Arrays_copyOf}},
    {NULL, "copyOf", "([CI)[C", {.leaf = Arrays_copyOf}},
    {NULL, "copyOf", "([II)[I", {.leaf = Arrays_copyOf}},
    {NULL, "copyOf", "([Ljava/lang/Object;I)[Ljava/lang/Object;", {.leaf = Arrays_copyOf}},
    {NULL, "copyOfRange", "([BII)[B", {.leaf = Arrays_copyOfRange}},
    {NULL, "copyOfRange", "([III)[I", {.leaf = Arrays_copyOfRange}},
    {NULL, "fill", "([ZZ)V", {.leaf = Arrays_fill}},
    {NULL, "fill", "([BB)V", {.leaf = Arrays_fill}},
    {NULL, "fill", "([CC)V", {.leaf = Arrays_fill}},
    {NULL, "fill", "([II)V", {.leaf = Arrays_fill}},
    {NULL, "fill", "([JJ)V", {.leaf = Arrays_fill}},
    {NULL, "fill", "([DD)V", {.leaf = Arrays_fill}},
    {"jdk/internal/util/ArraysSupport",
     "vectorizedMismatch",
     "(Ljava/lang/Object;JLjava/lang/Object;JII)I",
     {.leaf = ArraysSupport_vectorizedMismatch}},
    {0},
};
