/* vm/interpreter/invoke.h: pushing a frame, for every handler that calls. A Java call never recurses in C. */
#pragma once

#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

void op_stack_overflow(PARAMETERS);

INLINE Slot *callee_frame(const Instruction *ip, Slot *frame) { return frame + ip->frame_size; }

/* Arguments are copied straight from wherever they are, so passing a local takes no instruction of its own. A slot
 * that the call does not name is zero, and does no harm if it is copied. The first argument is `last`. */
INLINE Slot *pass_arguments(PARAMETERS, Arity arity) {
    Slot *callee = callee_frame(ip, frame);
    callee[0] = last;
    if (arity >= ARITY_TWO)
        callee[1] = RIGHT;
    if (arity == ARITY_THREE)
        callee[2] = THIRD;
    if (arity == ARITY_MANY) {
        const uint16_t *list = argument_list(ip, frame);
        callee[2] = frame[list[2]];
        size_t index = NAMED_ARGUMENTS;
        do
            callee[index] = frame[list[index]];
        while (++index < list[-1]);
    }
    return callee;
}

/* For the handlers that keep their argument count in `number`. */
INLINE Slot *pass_counted_arguments(PARAMETERS) {
    return ip->number <= NAMED_ARGUMENTS ? pass_arguments(STATE, ARITY_THREE) : pass_arguments(STATE, ARITY_MANY);
}

/* Enters `code`, whose arguments have been passed. The stack's reserve has room for any frame but a large one, whose
 * method starts with op_check_stack. */
INLINE void enter(PARAMETERS, Slot *callee, Code *code) {
    if (rarely(callee > self->stack_limit))
        return op_stack_overflow(STATE);
    callee[HEADER_CODE].code = code;
    callee[HEADER_CALL_SITE].ip = ip;
    frame = callee;
    return jump(STATE, code->instructions);
}
