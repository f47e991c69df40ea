/* runtime-lib/intrinsics/objects.c: the small questions that code asks of objects, classes, threads and indices. */
#include "runtime-lib/intrinsics/intrinsics.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

HANDLER(op_get_class) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    Object *mirror = atomic_load_explicit(&LEFT.ref->class->mirror, memory_order_acquire);
    return rarely(mirror == NULL) ? op_invoke_once(STATE) : put_ref(STATE, mirror);
}

HANDLER(op_current_thread) { return put_ref(STATE, self->current); }
HANDLER(op_current_carrier) { return put_ref(STATE, self->object); }

HANDLER(op_require_non_null) { return rarely(LEFT.ref == NULL) ? op_invoke_once(STATE) : put(STATE, LEFT); }

HANDLER(op_check_index) { return rarely(LEFT.i < 0 || LEFT.i >= RIGHT.i) ? op_invoke_once(STATE) : put(STATE, LEFT); }

static bool System_identityHashCode(Thread *self, const Slot *arguments, Slot *result) {
    return leaf_returns(result, slot_int(arguments[0].ref != NULL ? object_identity_hash(self, arguments[0].ref) : 0));
}

static bool is_instance(const Slot *arguments) {
    return arguments[1].ref != NULL && class_is_subtype(arguments[1].ref->class, mirror_class(arguments[0].ref));
}

static bool Class_isInstance(Thread *self, const Slot *arguments, Slot *result) {
    return leaf_returns(result, slot_int(is_instance(arguments)));
}

static bool Class_cast(Thread *self, const Slot *arguments, Slot *result) {
    return (arguments[1].ref == NULL || is_instance(arguments)) && leaf_returns(result, arguments[1]);
}

const IntrinsicRow object_intrinsics[] = {
    {"java/lang/Object", "getClass", "()Ljava/lang/Class;", {.forms = {op_get_class}}},
    {"java/lang/Class", "isInstance", "(Ljava/lang/Object;)Z", {.leaf = Class_isInstance}},
    {NULL, "cast", "(Ljava/lang/Object;)Ljava/lang/Object;", {.leaf = Class_cast}},
    {"java/lang/Thread", "currentThread", "()Ljava/lang/Thread;", {.forms = {op_current_thread}}},
    {NULL, "currentCarrierThread", "()Ljava/lang/Thread;", {.forms = {op_current_carrier}}},
    {"java/util/Objects", "requireNonNull", "(Ljava/lang/Object;)Ljava/lang/Object;", {.forms = {op_require_non_null}}},
    {NULL, "checkIndex", "(II)I", {.forms = {op_check_index}}},
    {"jdk/internal/util/Preconditions",
     "checkIndex",
     "(IILjava/util/function/BiFunction;)I",
     {.forms = {op_check_index}}},
    {"java/lang/System", "identityHashCode", "(Ljava/lang/Object;)I", {.leaf = System_identityHashCode}},
    {NULL, "arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V", {.leaf = arrays_try_copy}},
    {0},
};
