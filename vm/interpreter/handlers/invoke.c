/* vm/interpreter/handlers/invoke.c: calls and returns, once linked. link_call.c says which site gets which handler. */
#include "vm/interpreter/invoke.h"

#include "vm/classes/dispatch.h"
#include "vm/exceptions.h"
#include "vm/interpreter/intrinsic.h"
#include "vm/library.h"

SLOW_PATH void op_stack_overflow(PARAMETERS) {
    save_state(ip, frame, self);
    throw_stack_overflow(self);
    return resume(self);
}

SHARED_HANDLER(op_check_stack) {
    if (rarely(callee_frame(ip, frame) > self->stack_limit)) {
        ip = frame[HEADER_CALL_SITE].ip;
        frame -= ip->frame_size;
        return op_stack_overflow(STATE);
    }
    return next(STATE);
}

INLINE void invoke_static(PARAMETERS, Arity arity) {
    last = LEFT;
    return enter(STATE, pass_arguments(STATE, arity), ip->operand.code);
}

HANDLER(op_invokestatic) { return invoke_static(STATE, ARITY_ONE); }
HANDLER(op_invokestatic_two) { return invoke_static(STATE, ARITY_TWO); }
HANDLER(op_invokestatic_three) { return invoke_static(STATE, ARITY_THREE); }
HANDLER(op_invokestatic_many) { return invoke_static(STATE, ARITY_MANY); }

const Handler static_calls[ARITY_COUNT] = {op_invokestatic, op_invokestatic_two, op_invokestatic_three,
                                           op_invokestatic_many};

/* Any call with a receiver and only one possible target: a constructor, super, private or final method. */
INLINE void invoke_special(PARAMETERS, Arity arity) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    return invoke_static(STATE, arity);
}

HANDLER(op_invokespecial) { return invoke_special(STATE, ARITY_ONE); }
HANDLER(op_invokespecial_two) { return invoke_special(STATE, ARITY_TWO); }
HANDLER(op_invokespecial_three) { return invoke_special(STATE, ARITY_THREE); }
HANDLER(op_invokespecial_many) { return invoke_special(STATE, ARITY_MANY); }

const Handler special_calls[ARITY_COUNT] = {op_invokespecial, op_invokespecial_two, op_invokespecial_three,
                                            op_invokespecial_many};

/* An inline cache: the operand is good for receivers of the class whose id is in `number`. To retire a cache,
 * op_cache_missed zeroes `number` and then replaces the operand. Reading in the opposite order, with acquire, means
 * that a thread which sees the new operand also sees the zero, which matches no class. */
INLINE Slot cached_operand(const Instruction *ip) {
    return slot_long(__atomic_load_n(&ip->operand.constant.j, __ATOMIC_ACQUIRE));
}

INLINE bool cache_misses(const Instruction *ip, const Class *receiver) {
    return rarely(receiver->id != (uint32_t)__atomic_load_n(&ip->number, __ATOMIC_RELAXED));
}

INLINE void invoke_cached(PARAMETERS, Arity arity) {
    Code *code = cached_operand(ip).code;
    const Class *class;
    last = LEFT;
    if (traps_reading_class(last.ref, &class))
        return op_trapped(STATE);
    if (cache_misses(ip, class))
        return op_cache_missed(STATE);
    return enter(STATE, pass_arguments(STATE, arity), code);
}

HANDLER(op_invokecached) { return invoke_cached(STATE, ARITY_ONE); }
HANDLER(op_invokecached_two) { return invoke_cached(STATE, ARITY_TWO); }
HANDLER(op_invokecached_three) { return invoke_cached(STATE, ARITY_THREE); }
HANDLER(op_invokecached_many) { return invoke_cached(STATE, ARITY_MANY); }

const Handler cached_calls[ARITY_COUNT] = {op_invokecached, op_invokecached_two, op_invokecached_three,
                                           op_invokecached_many};

/* A cached call of a getter, whose operand is the field's offset; or, with kind 'V', of a method that returns the
 * operand. */
INLINE void invoke_trivial(PARAMETERS, char kind) {
    Object *receiver = LEFT.ref;
    Slot operand = cached_operand(ip);
    const Class *class;
    if (traps_reading_class(receiver, &class))
        return op_trapped(STATE);
    if (cache_misses(ip, class))
        return op_cache_missed(STATE);
    return put_any(STATE, kind == 'V' ? operand : value_load(object_at(receiver, (size_t)operand.j), kind));
}

SHARED_HANDLER(op_cached_get_byte) { return invoke_trivial(STATE, 'B'); }
SHARED_HANDLER(op_cached_get_int) { return invoke_trivial(STATE, 'I'); }
SHARED_HANDLER(op_cached_get_long) { return invoke_trivial(STATE, 'J'); }
SHARED_HANDLER(op_cached_constant) { return invoke_trivial(STATE, 'V'); }

/* A call that has met more than one class. Testing for a few before asking the dispatch table saves few loads, but the
 * processor predicts the tests, and so starts on the callee without waiting for the receiver's class. */
INLINE void invoke_virtual(PARAMETERS, Arity arity) {
    const VirtualCall *call = ip->operand.address;
    const Class *class;
    last = LEFT;
    if (traps_reading_class(last.ref, &class))
        return op_trapped(STATE);
    uint32_t id = class->id;
#pragma GCC unroll 4
    for (int index = 0; index < KNOWN_RECEIVERS; index++)
        if (atomic_load_explicit(&call->class_ids[index], memory_order_acquire) == id)
            return enter(STATE, pass_arguments(STATE, arity), call->codes[index]);
    Code *code = dispatch_cached(class, call->declared);
    if (rarely(code == NULL || atomic_load_explicit(&call->class_ids[KNOWN_RECEIVERS - 1], memory_order_relaxed) == 0))
        return op_select(STATE);
    if (rarely(call->subinterface != NULL) && *class_interface_place(class, call->subinterface) == NULL)
        return op_select(STATE);
    return enter(STATE, pass_arguments(STATE, arity), code);
}

HANDLER(op_invokevirtual) { return invoke_virtual(STATE, ARITY_ONE); }
HANDLER(op_invokevirtual_two) { return invoke_virtual(STATE, ARITY_TWO); }
HANDLER(op_invokevirtual_three) { return invoke_virtual(STATE, ARITY_THREE); }
HANDLER(op_invokevirtual_many) { return invoke_virtual(STATE, ARITY_MANY); }

const Handler virtual_calls[ARITY_COUNT] = {op_invokevirtual, op_invokevirtual_two, op_invokevirtual_three,
                                            op_invokevirtual_many};

/* A call of an intrinsic C function, which needs no frame. */
SHARED_HANDLER(op_invoke_leaf) {
    LeafFunction leaf = ip->operand.address;
    last = LEFT;
    Slot *arguments = pass_counted_arguments(STATE), *result = arguments - 1;
    if (rarely(!leaf(self, arguments, result)))
        return op_invoke_once(ip, frame, self, slot_long(0), 0, NULL);
    return put_any(ip, frame, self, slot_long(0), 0, then, *result);
}

SHARED_HANDLER(op_invoke_instance_leaf) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    return op_invoke_leaf(STATE);
}

/* Pops the frame. The call site says where the result goes, and gives a method that returns nothing a spare slot. */
INLINE void leave(PARAMETERS, char kind, Slot value) {
    ip = frame[HEADER_CALL_SITE].ip;
    frame -= ip->frame_size;
    return kind == 'V' ? next(STATE) : kind == 'D' ? put_double(STATE, value.d) : put(STATE, value);
}

HANDLER(op_return) { return leave(STATE, 'J', LEFT); }
HANDLER(op_return_last) { return leave(STATE, 'J', last); }
HANDLER(op_return_constant) { return leave(STATE, 'J', CONSTANT); }
HANDLER(op_return_boolean) { return leave(STATE, 'Z', slot_int(LEFT.i & 1)); }
HANDLER(op_return_boolean_last) { return leave(STATE, 'Z', slot_int(last.i & 1)); }
HANDLER(op_return_double) { return leave(STATE, 'D', LEFT); }
HANDLER(op_return_double_last) { return leave(STATE, 'D', slot_double(real)); }
SHARED_HANDLER(op_return_void) { return leave(STATE, 'V', last); }

const Forms return_forms = {op_return, op_return_last, NULL, op_return_constant};
const Forms boolean_return_forms = {op_return_boolean, op_return_boolean_last},
            double_return_forms = {op_return_double, op_return_double_last};

/* The body of a native method. A native may move the thread elsewhere, as call_instead and a fiber's switch do. */
SHARED_HANDLER(op_native) {
    Method *method = ip->operand.method;
    save_state(ip, frame, self);
    const NativeBinding *binding = atomic_load_explicit(&method->native, memory_order_acquire);
    if (rarely(binding == NULL)) {
        library.bind_native(self, method);
        return resume(self);
    }
    Slot result = binding->invoke(self, method, frame);
    if (rarely(self->exception != NULL || self->ip != ip || self->frame != frame))
        return resume(self);
    return put_any(STATE, result);
}
