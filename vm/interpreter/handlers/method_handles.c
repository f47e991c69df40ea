/* vm/interpreter/handlers/method_handles.c: the few primitives on which the library builds method handles. None has a
 * frame of its own, and none converts an argument. Each keeps its argument count in `number`. */
#include "vm/classes/dispatch.h"
#include "vm/exceptions.h"
#include "vm/interpreter/invoke.h"
#include "vm/interpreter/link.h"
#include "vm/translator/translator.h"

HandleOffsets handle_offsets;

INLINE Method *member_target(const Object *member_name) {
    return (Method *)value_load(object_at(member_name, handle_offsets.target), 'J').ref;
}

/* Gets the method in `last` ready, and tries the instruction again. */
SLOW_PATH static void op_prepare_target(PARAMETERS) {
    Method *target = (Method *)last.ref;
    save_state(ip, frame, self);
    if (!method_is_static(target) || class_initialize(self, target->class))
        method_code(self, target);
    return resume(self);
}

INLINE void enter_method(PARAMETERS, Slot *callee, Method *target) {
    Code *code = atomic_load_explicit(&target->code, memory_order_acquire);
    if (rarely(code == NULL))
        return op_prepare_target(ip, frame, self, slot_ref(target), real, NULL);
    return enter(STATE, callee, code);
}

/* A linked invokedynamic, MethodHandle.invoke or VarHandle access: a static call with one argument added. */
SHARED_HANDLER(op_invoke_appended) {
    const AppendedCall *call = ip->operand.address;
    last = LEFT;
    Slot *callee = pass_counted_arguments(STATE);
    if (call->has_receiver && traps_on_null(callee[0].ref))
        return op_trapped(STATE);
    callee[ip->number] = slot_ref(*call->appendix);
    last = callee[0]; /* The appendix itself, if the site has no argument. */
    return enter(STATE, callee, call->code);
}

/* MethodHandle.invokeBasic: calls handle.form.vmentry. The library may replace a handle's form at any time. */
SHARED_HANDLER(op_invoke_basic) {
    last = LEFT;
    Slot *callee = pass_counted_arguments(STATE);
    if (traps_on_null(callee[0].ref))
        return op_trapped(STATE);
    Object *form = value_load_volatile(object_at(callee[0].ref, handle_offsets.form), 'L').ref;
    Object *entry = value_load_volatile(object_at(form, handle_offsets.entry), 'L').ref;
    return enter_method(STATE, callee, member_target(entry));
}

/* linkToStatic and linkToSpecial: the final argument is a MemberName that says what to call with the others. */
SHARED_HANDLER(op_link_to_method) {
    last = LEFT;
    Slot *callee = pass_counted_arguments(STATE);
    Method *target = member_target(callee[ip->number - 1].ref);
    if (rarely(!method_is_static(target) && callee[0].ref == NULL))
        return op_trapped(STATE);
    return enter_method(STATE, callee, target);
}

SLOW_PATH static void op_select_target(PARAMETERS) {
    save_state(ip, frame, self);
    link_select(self, LEFT.ref->class, (Method *)last.ref);
    return resume(self);
}

/* linkToVirtual and linkToInterface. */
SHARED_HANDLER(op_link_to_selected) {
    last = LEFT;
    Slot *callee = pass_counted_arguments(STATE);
    if (rarely(callee[0].ref == NULL))
        return op_trapped(STATE);
    Method *declared = member_target(callee[ip->number - 1].ref);
    Code *code = dispatch_cached(callee[0].ref->class, declared);
    if (rarely(code == NULL))
        return op_select_target(ip, frame, self, slot_ref(declared), real, NULL);
    return enter(STATE, callee, code);
}
