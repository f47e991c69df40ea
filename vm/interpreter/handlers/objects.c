/* vm/interpreter/handlers/objects.c: making objects, testing their types, and throwing them. */
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

/* Also the whole of `new` for a class with a finalizer. */
DEFINE_HANDLER(SLOW_PATH, op_new_slow) {
    save_state(ip, frame, self);
    return resume_with(self, slot_ref(object_new(self, ip->operand.class)));
}

SHARED_HANDLER(op_new) {
    Object *object = heap_try_allocate(self, ip->operand.class, (uint32_t)ip->number);
    if (rarely(object == NULL))
        return op_new_slow(STATE);
    return put_ref(STATE, object);
}

SLOW_PATH static void throw_class_cast(Thread *self, const Class *from, const Class *to) {
    Buffer message = {0};
    buffer_printf(&message, "class %s cannot be cast to class %s (", class_java_name(from), class_java_name(to));
    class_describe_places(&message, from, to);
    buffer_append_char(&message, ')');
    throw_buffer(self, "java/lang/ClassCastException", &message);
}

SLOW_PATH static void op_cast_failed(PARAMETERS) {
    save_state(ip, frame, self);
    throw_class_cast(self, LEFT.ref->class, ip->operand.class);
    return resume(self);
}

/* For a class, `number` is its display_index. */
INLINE bool has_type(const Instruction *ip, const Object *object, TypeTest test) {
    switch (test) {
    case TEST_CLASS: return object->class->display[ip->number] == ip->operand.class;
    case TEST_INTERFACE: return *class_interface_place(object->class, ip->operand.class) != NULL;
    default: return object->class == ip->operand.class || class_is_subtype_slow(object->class, ip->operand.class);
    }
}

INLINE void checkcast(PARAMETERS, TypeTest test, Slot object) {
    if (object.ref != NULL && rarely(!has_type(ip, object.ref, test)))
        return op_cast_failed(STATE);
    return put(STATE, object);
}

HANDLER(op_checkcast) { return checkcast(STATE, TEST_CLASS, LEFT); }
HANDLER(op_checkcast_last) { return checkcast(STATE, TEST_CLASS, last); }
HANDLER(op_checkcast_interface) { return checkcast(STATE, TEST_INTERFACE, LEFT); }
HANDLER(op_checkcast_any) { return checkcast(ip, frame, self, slot_long(0), 0, then, TEST_ANY, LEFT); }

const Forms checkcast_forms[] = {{op_checkcast, op_checkcast_last}, {op_checkcast_interface}, {op_checkcast_any}};

INLINE void test_instance(PARAMETERS, TypeTest test) {
    return put_int(STATE, LEFT.ref != NULL && has_type(ip, LEFT.ref, test));
}

HANDLER(op_instanceof) { return test_instance(STATE, TEST_CLASS); }
HANDLER(op_instanceof_interface) { return test_instance(STATE, TEST_INTERFACE); }
HANDLER(op_instanceof_any) { return test_instance(ip, frame, self, last, 0, then, TEST_ANY); }

const Forms instanceof_forms[] = {{op_instanceof}, {op_instanceof_interface}, {op_instanceof_any}};

SHARED_HANDLER(op_athrow) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    save_state(ip, frame, self);
    self->exception = LEFT.ref;
    return resume(self);
}

/* All that is left of a call to an empty method. */
SHARED_HANDLER(op_null_check) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    return next(STATE);
}
