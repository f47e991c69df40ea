/* runtime-lib/intrinsics/intrinsics.h: the library methods that run without a frame; see vm/interpreter/intrinsic.h.
 * A row that names a method which this JDK lacks is never found. */
#pragma once

#include "vm/classes/class.h"
#include "vm/interpreter/intrinsic.h"

Intrinsic intrinsics_find(const Method *method);

typedef struct {
    const char *class_name; /* NULL for the same class as in the row above. */
    const char *name, *descriptor;
    Intrinsic intrinsic;
} IntrinsicRow;

/* Each ends in a row without a name. */
extern const IntrinsicRow number_intrinsics[], object_intrinsics[], string_intrinsics[], array_intrinsics[];

void string_intrinsics_start(void);
Intrinsic unsafe_intrinsic(const Method *method);
/* System.arraycopy, unless it would throw or must test each element. */
bool arrays_try_copy(Thread *self, const Slot *arguments, Slot *result);

static inline bool leaf_returns(Slot *result, Slot value) {
    *result = value;
    return true;
}

/* Whether `count` elements from `start` on lie within an array that is not null. */
static inline bool array_has_range(const Array *array, int64_t start, int64_t count) {
    return array != NULL && start >= 0 && count >= 0 && start + count <= array->length;
}
