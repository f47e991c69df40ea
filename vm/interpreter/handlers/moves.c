/* vm/interpreter/handlers/moves.c: copying between slots, which is all that loads, stores and the stack bytecodes come
 * to. */
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

SHARED_HANDLER(op_nop) { return next(STATE); }
SHARED_HANDLER(op_move) { return put(STATE, LEFT); }
SHARED_HANDLER(op_constant) { return put(STATE, CONSTANT); }

SHARED_HANDLER(op_clear_slots) {
    for (int32_t index = 0; index < ip->number; index++)
        frame[ip->left + index] = slot_ref(NULL);
    return next(STATE);
}

/* Copies the top `count` slots to below the `skipped` slots beneath them. `left` is the deepest slot involved. */
INLINE void duplicate(PARAMETERS, int count, int skipped) {
    Slot *slots = &LEFT;
    for (int index = count + skipped - 1; index >= 0; index--)
        slots[index + count] = slots[index];
    for (int index = 0; index < count; index++)
        slots[index] = slots[index + count + skipped];
    return next(STATE);
}

HANDLER(op_dup) { return duplicate(STATE, 1, 0); }
HANDLER(op_dup_x1) { return duplicate(STATE, 1, 1); }
HANDLER(op_dup_x2) { return duplicate(STATE, 1, 2); }
HANDLER(op_dup2) { return duplicate(STATE, 2, 0); }
HANDLER(op_dup2_x1) { return duplicate(STATE, 2, 1); }
HANDLER(op_dup2_x2) { return duplicate(STATE, 2, 2); }

HANDLER(op_swap) {
    Slot *slots = &LEFT, deeper = slots[0];
    slots[0] = slots[1];
    slots[1] = deeper;
    return next(STATE);
}

const Handler shuffle_handlers[BC_SWAP + 1] = {
    [BC_DUP] = op_dup,         [BC_DUP_X1] = op_dup_x1,   [BC_DUP_X2] = op_dup_x2, [BC_DUP2] = op_dup2,
    [BC_DUP2_X1] = op_dup2_x1, [BC_DUP2_X2] = op_dup2_x2, [BC_SWAP] = op_swap,
};
