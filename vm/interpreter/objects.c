/* vm/interpreter/objects.c: making objects, testing their types, and throwing them. */
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

/* Also the whole of `new` for a class with a finalizer. */
SLOW_PATH SHARED_HANDLER(op_new_slow) {
    save_state(ip, frame, self);
    return resume_with(self, slot_ref(object_new(self, ip->operand.class)));
}

SHARED_HANDLER(op_new) {
    Object *object = heap_try_allocate(self, ip->operand.class, (uint32_t)ip->number);
    if (rarely(object == NULL))
        return op_new_slow(STATE);
    return put_ref(STATE, object);
}

/* `number` is the target's display_index, so a test against a class is one comparison. */
INLINE bool is_in_display(const Instruction *ip, const Object *object) {
    return object->class->display[ip->number] == ip->operand.class;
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

SLOW_PATH static void op_checkcast_search(PARAMETERS) {
    if (!class_is_subtype_slow(LEFT.ref->class, ip->operand.class))
        return op_cast_failed(ip, frame, self, slot_long(0), 0);
    return put(ip, frame, self, last, 0, LEFT);
}

INLINE void checkcast(PARAMETERS, Slot object) {
    if (object.ref == NULL || is_in_display(ip, object.ref))
        return put(STATE, object);
    return ip->number == DISPLAY_SIZE ? op_checkcast_search(STATE) : op_cast_failed(STATE);
}

HANDLER(op_checkcast) { return checkcast(STATE, LEFT); }
HANDLER(op_checkcast_last) { return checkcast(STATE, last); }

const Forms checkcast_forms = {op_checkcast, op_checkcast_last};

SLOW_PATH static void op_instanceof_search(PARAMETERS) {
    return put_int(ip, frame, self, last, 0, class_is_subtype_slow(LEFT.ref->class, ip->operand.class));
}

HANDLER(op_instanceof) {
    Object *object = LEFT.ref;
    if (object == NULL)
        return put_int(STATE, false);
    if (ip->number == DISPLAY_SIZE)
        return op_instanceof_search(STATE);
    return put_int(STATE, is_in_display(ip, object));
}

const Forms instanceof_forms = {op_instanceof};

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
