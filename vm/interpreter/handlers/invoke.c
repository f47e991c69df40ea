/* vm/interpreter/invoke.c: calls and returns, once linked. link_call.c says which site gets which handler. */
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
        const Instruction *site = frame[HEADER_CALL_SITE].ip;
        return op_stack_overflow(site, frame - site->frame_size, self, last, real, NULL);
    }
    return next(STATE);
}

INLINE void invoke_static(PARAMETERS, Arity arity) {
    return enter(STATE, pass_arguments(ip, frame, arity), ip->operand.code);
}

HANDLER(op_invokestatic) { return invoke_static(STATE, ARITY_ONE); }
HANDLER(op_invokestatic_three) { return invoke_static(STATE, ARITY_THREE); }
HANDLER(op_invokestatic_many) { return invoke_static(STATE, ARITY_MANY); }

const Handler static_calls[ARITY_COUNT] = {op_invokestatic, op_invokestatic_three, op_invokestatic_many};

/* Any call with a receiver and only one possible target: a constructor, super, private or final method. */
INLINE void invoke_special(PARAMETERS, Arity arity) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    return invoke_static(STATE, arity);
}

HANDLER(op_invokespecial) { return invoke_special(STATE, ARITY_ONE); }
HANDLER(op_invokespecial_three) { return invoke_special(STATE, ARITY_THREE); }
HANDLER(op_invokespecial_many) { return invoke_special(STATE, ARITY_MANY); }

const Handler special_calls[ARITY_COUNT] = {op_invokespecial, op_invokespecial_three, op_invokespecial_many};

/* An inline cache: the operand is good for receivers of the class whose id is in `number`. To retire a cache,
 * op_cache_missed zeroes `number` and then replaces the operand. Reading in the opposite order, with acquire, means
 * that a thread which sees the new operand also sees the zero, which matches no class. */
INLINE Slot cached_operand(const Instruction *ip) {
    return slot_long(__atomic_load_n(&ip->operand.constant.j, __ATOMIC_ACQUIRE));
}

INLINE bool cache_misses(const Instruction *ip, const Object *receiver) {
    return rarely(receiver->class->id != (uint32_t)__atomic_load_n(&ip->number, __ATOMIC_RELAXED));
}

INLINE void invoke_cached(PARAMETERS, Arity arity) {
    Object *receiver = LEFT.ref;
    Code *code = cached_operand(ip).code;
    if (traps_on_null(receiver))
        return op_trapped(STATE);
    if (cache_misses(ip, receiver))
        return op_cache_missed(STATE);
    return enter(STATE, pass_arguments(ip, frame, arity), code);
}

HANDLER(op_invokecached) { return invoke_cached(STATE, ARITY_ONE); }
HANDLER(op_invokecached_three) { return invoke_cached(STATE, ARITY_THREE); }
HANDLER(op_invokecached_many) { return invoke_cached(STATE, ARITY_MANY); }

const Handler cached_calls[ARITY_COUNT] = {op_invokecached, op_invokecached_three, op_invokecached_many};

/* A cached call of a getter, whose operand is the field's offset; or, with kind 'V', of a method that returns the
 * operand. */
INLINE void invoke_trivial(PARAMETERS, char kind) {
    Object *receiver = LEFT.ref;
    Slot operand = cached_operand(ip);
    if (traps_on_null(receiver))
        return op_trapped(STATE);
    if (cache_misses(ip, receiver))
        return op_cache_missed(STATE);
    return put_any(STATE, kind == 'V' ? operand : value_load(object_at(receiver, (size_t)operand.j), kind));
}

SHARED_HANDLER(op_cached_get_byte) { return invoke_trivial(STATE, 'B'); }
SHARED_HANDLER(op_cached_get_int) { return invoke_trivial(STATE, 'I'); }
SHARED_HANDLER(op_cached_get_long) { return invoke_trivial(STATE, 'J'); }
SHARED_HANDLER(op_cached_constant) { return invoke_trivial(STATE, 'V'); }

/* A virtual or interface call that has met more than one class asks the receiver's dispatch table. */
INLINE void invoke_virtual(PARAMETERS, Arity arity) {
    Object *receiver = LEFT.ref;
    if (traps_on_null(receiver))
        return op_trapped(STATE);
    Code *code = dispatch_cached(receiver->class, ip->operand.method);
    if (rarely(code == NULL))
        return op_select(STATE);
    return enter(STATE, pass_arguments(ip, frame, arity), code);
}

HANDLER(op_invokevirtual) { return invoke_virtual(STATE, ARITY_ONE); }
HANDLER(op_invokevirtual_three) { return invoke_virtual(STATE, ARITY_THREE); }
HANDLER(op_invokevirtual_many) { return invoke_virtual(STATE, ARITY_MANY); }

const Handler virtual_calls[ARITY_COUNT] = {op_invokevirtual, op_invokevirtual_three, op_invokevirtual_many};

/* A call of an intrinsic C function, which needs no frame. */
SHARED_HANDLER(op_invoke_leaf) {
    LeafFunction leaf = ip->operand.address;
    Slot *arguments = pass_counted_arguments(ip, frame), *result = arguments - 1;
    if (rarely(!leaf(self, arguments, result)))
        return op_invoke_once(ip, frame, self, slot_long(0), 0, NULL);
    return put_any(ip, frame, self, slot_long(0), 0, then, *result);
}

SHARED_HANDLER(op_invoke_instance_leaf) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    return op_invoke_leaf(STATE);
}

/* The call site says where the result goes, and gives a method that returns nothing a spare slot. */
INLINE void leave(PARAMETERS, Slot value) {
    const Instruction *site = frame[HEADER_CALL_SITE].ip;
    return put_any(site, frame - site->frame_size, self, last, real, NULL, value);
}

HANDLER(op_return) { return leave(STATE, LEFT); }
HANDLER(op_return_last) { return leave(STATE, last); }
HANDLER(op_return_constant) { return leave(STATE, CONSTANT); }
SHARED_HANDLER(op_return_boolean) { return leave(STATE, slot_int(LEFT.i & 1)); }

const Forms return_forms = {op_return, op_return_last, NULL, op_return_constant};

SHARED_HANDLER(op_return_void) {
    const Instruction *site = frame[HEADER_CALL_SITE].ip;
    return next(site, frame - site->frame_size, self, last, real, NULL);
}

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
    return put(ip, frame, self, result, 0, then, result);
}
